//! One player's descent or riddle: what a move does beyond the floor that it is made on.

use serde::Serialize;

use super::dealing::{Deal, Level};
use super::floor::{Action, Event, Floor, Hero, Relic};
use super::moves::Move;

pub const MOST_TRIES: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Playing,
    /// Out alive, or solved.
    Finished,
    /// Dead, or out of tries.
    Lost,
    #[serde(rename = "lost")]
    GivenUp,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Run {
    pub status: Status,
    pub floor: Floor,
    /// Moves in a descent. In a riddle, the tries that are over.
    pub turns: u32,
    /// Set while the hero is on the stairs, and has to choose.
    pub offer: Option<[Relic; 3]>,
    pub riddle: Option<Riddle>,
    pub last: Option<Receipt>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Riddle {
    pub par: u8,
    /// In the room as it begins.
    pub monsters: u8,
    /// For each try that is over, how many of them fell.
    pub fallen: Vec<u8>,
}

/// What a move did.
#[derive(Debug, Clone, PartialEq)]
pub struct Receipt {
    pub chosen: Move,
    pub events: Vec<Event>,
    pub gained: u32,
    /// It ended a try at a riddle, and did not solve it.
    pub has_failed: bool,
}

impl Receipt {
    pub fn kills(&self) -> usize {
        self.events.iter().filter(|event| matches!(event, Event::Killed(_))).count()
    }

    pub fn hurts(&self) -> usize {
        self.events.iter().filter(|event| matches!(event, Event::Hurt(_))).count()
    }
}

impl Run {
    pub fn beginning(deal: &Deal) -> Self {
        let (floor, riddle) = match *deal {
            Deal::Descent(ref levels) => (Floor { number: 1, board: levels[0].board, hero: Hero::new() }, None),
            Deal::Riddle { ref room, par } => {
                (**room, Some(Riddle { par, monsters: room.board.living_monsters() as u8, fallen: Vec::new() }))
            }
        };
        Self { status: Status::Playing, floor, turns: 0, offer: None, riddle, last: None }
    }

    pub fn is_playing(&self) -> bool {
        self.status == Status::Playing
    }

    /// Why a move is illegal, if it is.
    pub fn objection(&self, chosen: Move) -> Option<&'static str> {
        let hero = &self.floor.hero;
        match (chosen, self.offer) {
            (Move::Act(action), None) => self.floor.objection(action),
            (Move::Act(_), Some(_)) => Some("You are on the stairs. Take a relic, or leave."),
            (Move::Take(index), Some(offer)) => {
                (!hero.can_take(offer[index])).then_some("That needs a heart to spare.")
            }
            (Move::Leave, Some(_)) => None,
            (Move::Take(_) | Move::Leave, None) => Some("That is for the stairs."),
            (Move::Retry, _) if self.riddle.is_none() => Some("Only a riddle can be tried again."),
            (Move::Retry, _) => (self.floor.board.moves == 0).then_some("The room is as it began."),
        }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        Move::all().filter(|&chosen| self.objection(chosen).is_none())
    }

    /// In this try at a riddle.
    pub fn moves_left(&self) -> Option<u8> {
        Some(self.riddle.as_ref()?.par - self.floor.board.moves)
    }

    pub fn is_last_try(&self) -> bool {
        self.riddle.as_ref().is_some_and(|riddle| riddle.fallen.len() + 1 == MOST_TRIES)
    }

    /// The hero would die of this action, or lose the last try by a hurt.
    pub fn is_fatal(&self, action: Action) -> bool {
        match self.riddle {
            Some(_) => self.is_last_try() && self.floor.hurts(action),
            None => self.floor.after(action).hero.hearts == 0,
        }
    }

    /// For a legal move.
    pub fn play(&mut self, chosen: Move, deal: &Deal) {
        let mut receipt = Receipt { chosen, events: Vec::new(), gained: 0, has_failed: false };
        if let Move::Act(action) = chosen {
            let gold = self.floor.hero.gold;
            (self.floor, receipt.events) = self.floor.story_of(action);
            receipt.gained = self.floor.hero.gold - gold;
        }
        match deal {
            Deal::Descent(levels) => self.descend(chosen, levels),
            Deal::Riddle { room, .. } => self.judge_try(&mut receipt, room),
        }
        self.last = Some(receipt);
    }

    fn descend(&mut self, chosen: Move, levels: &[Level]) {
        let Floor { number, board, hero } = &mut self.floor;
        self.turns += 1;
        match (chosen, self.offer.take()) {
            (Move::Take(index), Some(offer)) => {
                hero.take(offer[index]);
                self.floor =
                    Floor { number: *number + 1, board: levels[usize::from(*number)].board, hero: hero.rested() };
            }
            (Move::Leave, _) => self.status = Status::Finished,
            _ if hero.hearts == 0 => {
                hero.gold /= 2;
                self.status = Status::Lost;
            }
            _ if board.is_on_stairs() => match levels[usize::from(*number) - 1].offer {
                Some(offer) => self.offer = Some(offer),
                None => self.status = Status::Finished,
            },
            _ => {}
        }
    }

    fn judge_try(&mut self, receipt: &mut Receipt, room: &Floor) {
        let is_out_of_moves = self.moves_left() == Some(0);
        let Some(riddle) = &mut self.riddle else { return };
        let left = self.floor.board.living_monsters() as u8;
        let is_solved = left == 0 && receipt.hurts() == 0;
        receipt.has_failed = !is_solved && (receipt.hurts() > 0 || is_out_of_moves || receipt.chosen == Move::Retry);
        if !is_solved && !receipt.has_failed {
            return;
        }
        riddle.fallen.push(riddle.monsters - left);
        self.turns += 1;
        match riddle.fallen.len() {
            _ if is_solved => self.status = Status::Finished,
            MOST_TRIES => self.status = Status::Lost,
            _ => self.floor = *room,
        }
    }
}
