//! What the monsters do after each move. There is no chance in it, so a player can work it all out.

use super::monster::{Kind, Monster};
use super::state::{Event, Floor, Witness};
use super::terrain::Distances;
use crate::games::underground::Tile;
use crate::rules::{Direction, Pos};

/// How far from the hero archers and bombers like to be.
const SAFE_DISTANCE: u8 = 3;
const BOMBERS_REACH: u16 = 4;

impl Floor {
    /// Oldest first.
    pub(super) fn monsters_act(&mut self, witness: Witness) {
        let distances = self.board.terrain.distances(self.board.player);
        let mut next = 0;
        // A charge or a blast takes monsters out of the list, so the next is found by its age.
        while let Some(index) = self.board.monsters.iter().position(|monster| monster.id >= next) {
            let monster = self.board.monsters[index];
            next = monster.id + 1;
            if !monster.is_stunned {
                self.monster_acts(index, &distances, witness);
            }
        }
    }

    fn monster_acts(&mut self, index: usize, distances: &Distances, witness: Witness) {
        let monster = self.board.monsters[index];
        let is_threat = monster.threatens(&self.board.terrain, self.board.player);
        if is_threat {
            self.hurt(Some(monster), witness);
        }
        match (monster.kind, monster.facing) {
            (Kind::Bomb, _) => self.go_off(monster, witness),
            (Kind::Ram, Some(way)) => self.charge(monster, way, witness),
            (Kind::Ram, None) => self.stalk(index, distances),
            (Kind::Bomber, _) if let Some(at) = self.place_for_bomb(&monster) => self.board.add(Kind::Bomb, at),
            _ if is_threat => {}
            _ => self.walk(index, distances),
        }
    }

    fn go_off(&mut self, bomb: Monster, witness: Witness) {
        let terrain = self.board.terrain;
        witness(Event::Blast(bomb.at));
        self.remove(bomb, witness);
        self.kill(|monster| bomb.threatens(&terrain, monster.at), witness);
    }

    /// The nearest cell beside the hero from which a blast would hit no monster. There is one bomb at a time.
    fn place_for_bomb(&self, bomber: &Monster) -> Option<Pos> {
        let board = &self.board;
        if bomber.at.manhattan(board.player) > BOMBERS_REACH || board.living_monsters() < board.monsters.len() {
            return None;
        }
        let places = Direction::ALL.map(|way| board.player.towards(way)).into_iter().filter(|&at| board.is_vacant(at));
        let bomb_at = |at| Monster { kind: Kind::Bomb, at, ..*bomber };
        let spares_monsters =
            |&at: &Pos| board.monsters.iter().all(|other| !bomb_at(at).threatens(&board.terrain, other.at));
        places.filter(spares_monsters).min_by_key(|at| at.manhattan(bomber.at))
    }

    /// A ram steps until the hero is in a lane, and takes aim at once.
    fn stalk(&mut self, index: usize, distances: &Distances) {
        if self.lane_to_hero(&self.board.monsters[index]).is_none() {
            self.walk(index, distances);
        }
        self.board.monsters[index].facing = self.lane_to_hero(&self.board.monsters[index]);
    }

    fn lane_to_hero(&self, ram: &Monster) -> Option<Direction> {
        let player = self.board.player;
        ram.at.way_to(player).filter(|&way| self.board.terrain.lane(ram.at, way).any(|at| at == player))
    }

    /// It runs until the hero or a wall stops it, or a hole takes it.
    fn charge(&mut self, mut ram: Monster, way: Direction, witness: Witness) {
        let (terrain, player) = (self.board.terrain, self.board.player);
        for at in terrain.lane(ram.at, way).take_while(|&at| at != player) {
            if let Some(&trampled) = self.board.monster(at) {
                self.remove(trampled, witness);
            }
            ram.at = at;
        }
        ram.facing = None;
        self.board.monsters.iter_mut().filter(|monster| monster.id == ram.id).for_each(|monster| *monster = ram);
        let beyond = ram.at.towards(way);
        if terrain.tile(beyond) == Tile::Hole {
            self.remove(Monster { at: beyond, ..ram }, witness);
        }
    }

    /// The step that helps most, if any does. Of equal ones it is the first of up, right, down and left.
    fn walk(&mut self, index: usize, distances: &Distances) {
        let monster = self.board.monsters[index];
        let mut best = (self.discomfort(monster, monster.at, distances), None);
        for way in Direction::ALL {
            let to = monster.at.towards(way);
            let discomfort = self.discomfort(monster, to, distances);
            if discomfort < best.0 && self.board.is_vacant(to) {
                best = (discomfort, Some(way));
            }
        }
        if let (_, Some(way)) = best {
            let facing = (monster.kind == Kind::Guard).then_some(way);
            self.board.monsters[index] = Monster { at: monster.at.towards(way), facing, ..monster };
        }
    }

    /// How little a monster would like to stand at a place.
    fn discomfort(&self, monster: Monster, at: Pos, distances: &Distances) -> u8 {
        let Some(steps) = distances.of(at) else { return u8::MAX };
        let player = self.board.player;
        match monster.kind {
            Kind::Archer if (Monster { at, ..monster }).threatens(&self.board.terrain, player) => {
                (at.manhattan(player) as u8).abs_diff(SAFE_DISTANCE)
            }
            Kind::Archer => 2 + steps.abs_diff(SAFE_DISTANCE),
            Kind::Bomber => steps.abs_diff(SAFE_DISTANCE),
            Kind::Ram if self.lane_to_hero(&Monster { at, ..monster }).is_some() && steps > 1 => 0,
            _ => steps,
        }
    }
}
