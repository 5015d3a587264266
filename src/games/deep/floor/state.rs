//! A floor with the hero on it, and the kills, hurts and gold that either side's turn can bring.

use super::board::Board;
use super::hero::{Hero, Relic};
use super::monster::Monster;
use crate::rules::Pos;

/// Times the floor's number.
const GOLD_A_KILL: u32 = 10;
const KILLS_A_CASE: u32 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Floor {
    /// From 1. A riddle's room is 0, and so pays nothing.
    pub number: u8,
    pub board: Board,
    pub hero: Hero,
}

/// Something that a move brought about.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Event {
    /// The monster is where it fell.
    Killed(Monster),
    /// By a monster, or else by the flood.
    Hurt(Option<Monster>),
    OpenedCase,
    Blast(Pos),
}

/// Is told each event in order. A search passes one that forgets them.
pub type Witness<'a> = &'a mut dyn FnMut(Event);

impl Floor {
    /// What a kill pays here.
    pub fn bounty(&self) -> u32 {
        GOLD_A_KILL * u32::from(self.number) * if self.hero.has(Relic::Idol) { 2 } else { 1 }
    }

    pub fn gold_in_case(&self) -> u32 {
        KILLS_A_CASE * self.bounty()
    }

    /// Takes a monster or a bomb off the board.
    pub(super) fn remove(&mut self, monster: Monster, witness: Witness) {
        self.board.monsters.retain(|other| other.id != monster.id);
        if monster.is_alive() {
            self.hero.gold += if monster.pays { self.bounty() } else { 0 };
            witness(Event::Killed(monster));
        }
    }

    pub(super) fn kill(&mut self, is_hit: impl Fn(&Monster) -> bool, witness: Witness) {
        while let Some(&monster) = self.board.monsters.iter().find(|monster| monster.is_alive() && is_hit(monster)) {
            self.remove(monster, witness);
        }
    }

    pub(super) fn hurt(&mut self, by: Option<Monster>, witness: Witness) {
        if self.hero.hearts > 0 {
            self.hero.hearts -= 1;
            witness(Event::Hurt(by));
        }
    }
}
