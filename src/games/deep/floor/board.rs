//! All that is on a floor, and the picture in letters that a setup stores of it.

use tinyvec::ArrayVec;

use super::monster::{Kind, Monster};
use super::terrain::{MOST_COLUMNS, MOST_ROWS, Terrain};
use crate::games::underground::Tile;
use crate::rules::{Direction, Pos};

const MOST_MONSTERS: usize = 22;
/// After so many moves on a floor, monsters come in that pay nothing.
pub const ARRIVALS_FROM: u8 = 30;
const MOVES_BETWEEN_ARRIVALS: u8 = 3;
/// After so many, every move hurts. Without that, a player who kills each arrival could stay for ever.
pub const FLOOD_FROM: u8 = 60;

pub const HERO: char = '@';
pub const CASE: char = '$';
/// A guard is drawn as the way that it faces.
const GUARDS: [char; 4] = ['^', '>', 'v', '<'];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub terrain: Terrain,
    pub player: Pos,
    /// Oldest first.
    pub monsters: ArrayVec<[Monster; MOST_MONSTERS]>,
    pub case: Option<Pos>,
    /// Where the player came in, and where late monsters do.
    pub entrance: Pos,
    /// Made on this floor.
    pub moves: u8,
}

impl Board {
    /// The picture has its rows between slashes, and may come from a stranger's record.
    pub fn drawn(picture: &str) -> Result<Self, &'static str> {
        let rows: Vec<_> = picture.splitn(MOST_ROWS as usize + 1, '/').collect();
        let columns = rows[0].len();
        if rows.len() > MOST_ROWS as usize || columns > MOST_COLUMNS as usize {
            return Err("a room is too large");
        }
        if rows.iter().any(|row| row.len() != columns) {
            return Err("a room's rows are not all of one length");
        }
        let times_drawn = |glyph| picture.matches(glyph).count();
        if times_drawn(HERO) != 1 || times_drawn(CASE) > 1 || times_drawn(Tile::Exit.glyph()) > 1 {
            return Err("a room has one hero, and at most one case and one flight of stairs");
        }
        let terrain = Terrain::of_walls((columns as i16, rows.len() as i16));
        let nowhere = Pos::default();
        let mut board =
            Self { terrain, player: nowhere, monsters: ArrayVec::new(), case: None, entrance: nowhere, moves: 0 };
        for (at, glyph) in terrain.positions().zip(rows.concat().chars()) {
            board.place(at, glyph)?;
        }
        Ok(board)
    }

    fn place(&mut self, at: Pos, glyph: char) -> Result<(), &'static str> {
        let tile = Tile::of_glyph(glyph);
        self.terrain.dig(at, tile.unwrap_or(Tile::Floor));
        match glyph {
            _ if tile.is_some() => {}
            HERO => (self.player, self.entrance) = (at, at),
            CASE => self.case = Some(at),
            _ => {
                let facing = Direction::ALL.into_iter().find(|&way| GUARDS[way as usize] == glyph);
                let unshielded = Kind::LIVING.into_iter().find(|&kind| kind != Kind::Guard && kind.glyph() == glyph);
                let kind = facing.map(|_| Kind::Guard).or(unshielded).ok_or("a room has something unknown in it")?;
                let monster = Monster { id: self.monsters.len() as u8, kind, at, facing, ..Monster::default() };
                if self.monsters.try_push(monster).is_some() {
                    return Err("a room has too many monsters");
                }
            }
        }
        Ok(())
    }

    pub fn glyph_of(kind: Kind, facing: Direction) -> char {
        if kind == Kind::Guard { GUARDS[facing as usize] } else { kind.glyph() }
    }

    /// What stands for a place in a picture.
    pub fn glyph(&self, at: Pos) -> char {
        match self.monster(at) {
            Some(monster) => Self::glyph_of(monster.kind, monster.facing.unwrap_or(Direction::Left)),
            None if at == self.player => HERO,
            None if self.case == Some(at) => CASE,
            None => self.terrain.tile(at).glyph(),
        }
    }

    pub fn monster(&self, at: Pos) -> Option<&Monster> {
        self.monsters.iter().find(|monster| monster.at == at)
    }

    pub fn living_monsters(&self) -> usize {
        self.monsters.iter().filter(|monster| monster.is_alive()).count()
    }

    /// A monster could step there.
    pub fn is_vacant(&self, at: Pos) -> bool {
        self.terrain.is_floor(at) && at != self.player && self.monster(at).is_none()
    }

    pub fn is_on_stairs(&self) -> bool {
        self.terrain.stairs == Some(self.player)
    }

    pub fn is_flooded(&self) -> bool {
        self.moves >= FLOOD_FROM
    }

    /// To end a move on any other cell never costs a heart.
    pub fn is_marked(&self, at: Pos) -> bool {
        let is_threatened = self.monsters.iter().any(|monster| monster.threatens(&self.terrain, at));
        self.terrain.is_floor(at) && (is_threatened || self.is_flooded())
    }

    /// One that is due stays away if the entrance is blocked.
    pub(super) fn admit_arrival(&mut self) {
        let is_due = self.moves >= ARRIVALS_FROM && self.moves.is_multiple_of(MOVES_BETWEEN_ARRIVALS);
        if is_due && self.is_vacant(self.entrance) {
            self.add(Kind::Biter, self.entrance);
        }
    }

    /// It pays nothing, and is seen before it acts. It stays away if the floor is full.
    pub(super) fn add(&mut self, kind: Kind, at: Pos) {
        let id = self.monsters.last().map_or(0, |youngest| youngest.id + 1);
        self.monsters.try_push(Monster { id, kind, at, facing: None, pays: false, is_stunned: true });
    }
}
