//! What is on a floor, for help. Each is painted as a room of one tile.

use super::figures::paint_monster;
use super::ground;
use crate::games::deep::floor::{Kind, Monster};
use crate::games::screen::Legend;
use crate::games::underground::Tiles;
use crate::rules::{Direction, Pos};
use crate::term::{Painter, Size};

const HERE: Pos = Pos(0, 0);

pub const ALL: &[Legend] = &[
    Legend { paint: |painter| monster(painter, Kind::Biter), meaning: "Biter: hurts what is beside it" },
    Legend { paint: |painter| monster(painter, Kind::Archer), meaning: "Archer: hurts 2 to 4 cells along a line" },
    Legend { paint: |painter| monster(painter, Kind::Guard), meaning: "Guard: a biter with a shield on one side" },
    Legend { paint: |painter| monster(painter, Kind::Ram), meaning: "Ram: takes aim, then charges" },
    Legend { paint: |painter| monster(painter, Kind::Bomber), meaning: "Bomber: throws a bomb beside you" },
    Legend { paint: |painter| monster(painter, Kind::Bomb), meaning: "Bomb: blasts 8 cells around" },
    Legend {
        paint: |painter| ground::paint_mark(painter, one_tile(painter), HERE, true),
        meaning: "A marked cell: it costs a heart",
    },
    Legend {
        paint: |painter| ground::paint_hole(painter, one_tile(painter), HERE),
        meaning: "A hole: shove monsters in",
    },
    Legend {
        paint: |painter| ground::paint_case(painter, one_tile(painter), HERE),
        meaning: "The case: worth five kills",
    },
    Legend {
        paint: |painter| ground::paint_stairs(painter, one_tile(painter), HERE),
        meaning: "The stairs: go down, or leave",
    },
];

fn one_tile(painter: &Painter) -> Tiles {
    Tiles::fit(Size::new(4, 2), (1, 1), painter.look)
}

fn monster(painter: &mut Painter, kind: Kind) {
    let tiles = one_tile(painter);
    let monster = Monster { kind, facing: (kind == Kind::Guard).then_some(Direction::Left), ..Monster::default() };
    ground::paint_floor(painter, tiles, HERE);
    paint_monster(painter, tiles, tiles.tile(HERE), &monster, false);
}
