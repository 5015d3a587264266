//! Which actions are legal, and what each does before the monsters act.

use super::action::Action;
use super::hero::Relic;
use super::monster::{BOW_RANGE, Monster};
use super::state::{Event, Floor, Witness};
use crate::games::underground::Tile;
use crate::rules::{Direction, Pos};

/// In steps from where the hero lands.
const BOOTS_REACH: u16 = 2;
const GAUNTLET_THROW: usize = 3;

impl Floor {
    /// Why an action is illegal, if it is.
    pub fn objection(&self, action: Action) -> Option<&'static str> {
        let board = &self.board;
        let beside = |way| board.player.towards(way);
        match action {
            _ if action.takes_breath() && self.hero.breath > 0 => Some("You are out of breath."),
            Action::Step(way) => self.objection_to_landing(beside(way)),
            Action::Jump(way) if board.terrain.tile(beside(way)) == Tile::Wall => Some("A wall is in the way."),
            Action::Jump(way) => self.objection_to_landing(beside(way).towards(way)),
            Action::Shove(way) => board.monster(beside(way)).is_none().then_some("No monster is on that side."),
            Action::Shoot(_) if self.hero.arrows == 0 => Some("You have no arrow until the next floor."),
            Action::Shoot(way) => self.aim(way).err(),
            Action::Wait => None,
        }
    }

    fn objection_to_landing(&self, at: Pos) -> Option<&'static str> {
        match self.board.terrain.tile(at) {
            Tile::Wall => Some("A wall is in the way."),
            Tile::Hole => Some("That is a hole."),
            Tile::Floor | Tile::Exit => self.board.monster(at).map(|_| "A monster is there."),
        }
    }

    /// The first monster that an arrow would kill.
    fn aim(&self, way: Direction) -> Result<&Monster, &'static str> {
        let board = &self.board;
        let mut in_line = board.terrain.line(board.player, way).filter_map(|at| board.monster(at));
        if self.hero.has(Relic::Harpoon) {
            let can_be_hit = |monster: &&Monster| monster.is_alive() && !monster.is_shielded_from(board.player);
            return in_line.find(can_be_hit).ok_or("Nothing in that line can be hit.");
        }
        let first = in_line.next().filter(|monster| BOW_RANGE.contains(&monster.at.manhattan(board.player)));
        match first.ok_or("An arrow hits the first monster in line, 2 to 4 cells away.")? {
            monster if !monster.is_alive() => Err("A bomb is in the way."),
            monster if monster.is_shielded_from(board.player) => Err("That guard's shield faces you."),
            monster => Ok(monster),
        }
    }

    /// The cell that an action lands on or hits.
    pub fn target(&self, action: Action) -> Pos {
        let player = self.board.player;
        match action {
            Action::Step(way) | Action::Shove(way) => player.towards(way),
            Action::Jump(way) => player.towards(way).towards(way),
            Action::Shoot(way) => self.aim(way).map_or(player, |monster| monster.at),
            Action::Wait => player,
        }
    }

    /// For a legal action.
    pub(super) fn hero_acts(&mut self, action: Action, witness: Witness) {
        let hero = &mut self.hero;
        let can_cut_corners = hero.has(Relic::Scythe) && hero.breath == 0;
        hero.breath = if action.takes_breath() { hero.moves_to_breathe() } else { hero.breath.saturating_sub(1) };
        match action {
            Action::Step(way) => self.step(way, can_cut_corners, witness),
            Action::Jump(way) => self.jump(way, witness),
            Action::Shove(way) => self.shove(way, witness),
            Action::Shoot(way) => self.shoot(way, witness),
            Action::Wait => {}
        }
    }

    fn land(&mut self, at: Pos, witness: Witness) {
        self.board.player = at;
        if self.board.case.take_if(|case| *case == at).is_some() {
            self.hero.gold += self.gold_in_case();
            witness(Event::OpenedCase);
        }
    }

    fn step(&mut self, way: Direction, can_cut_corners: bool, witness: Witness) {
        let at = self.board.player.towards(way);
        self.land(at, witness);
        self.kill(|monster| monster.at.manhattan(at) == 1 && !monster.is_shielded_from(at), witness);
        let is_at_corner = |monster: &Monster| monster.at.0.abs_diff(at.0) == 1 && monster.at.1.abs_diff(at.1) == 1;
        if can_cut_corners && self.board.monsters.iter().any(|monster| monster.is_alive() && is_at_corner(monster)) {
            self.kill(is_at_corner, witness);
            self.hero.breath = self.hero.moves_to_breathe();
        }
    }

    fn jump(&mut self, way: Direction, witness: Witness) {
        let over = self.board.player.towards(way);
        let at = over.towards(way);
        self.land(at, witness);
        if self.hero.has(Relic::Spurs) {
            self.kill(|monster| monster.at == over, witness);
        }
        if self.hero.has(Relic::Boots) {
            for monster in &mut self.board.monsters {
                monster.is_stunned |= monster.at.manhattan(at) <= BOOTS_REACH;
            }
        }
    }

    fn shove(&mut self, way: Direction, witness: Witness) {
        let beside = self.board.player.towards(way);
        let Some(index) = self.board.monsters.iter().position(|monster| monster.at == beside) else { return };
        let has_gauntlet = self.hero.has(Relic::Gauntlet);
        self.board.monsters[index].is_stunned = true;
        for _ in 0..if has_gauntlet { GAUNTLET_THROW } else { 1 } {
            let monster = self.board.monsters[index];
            let next = monster.at.towards(way);
            if self.board.terrain.tile(next) == Tile::Hole {
                return self.remove(Monster { at: next, ..monster }, witness);
            }
            if !self.board.is_vacant(next) {
                return self.kill(|other| has_gauntlet && other.id == monster.id, witness);
            }
            self.board.monsters[index].at = next;
        }
    }

    fn shoot(&mut self, way: Direction, witness: Witness) {
        let first = self.target(Action::Shoot(way));
        self.hero.arrows -= 1;
        self.kill(|monster| monster.at == first, witness);
        if self.hero.has(Relic::Harpoon) {
            let terrain = self.board.terrain;
            let is_behind = |at: Pos| terrain.line(first, way).any(|further| further == at);
            self.kill(|monster| is_behind(monster.at) && !monster.is_shielded_from(first), witness);
        }
    }
}
