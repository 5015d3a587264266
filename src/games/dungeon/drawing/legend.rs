//! What is on a level, for help. Each is painted as a room of one tile.

use super::level;
use super::motion::Moment;
use crate::games::dungeon::map::Map;
use crate::games::dungeon::run::Run;
use crate::games::dungeon::tally::{LAST_LEVEL, Tally};
use crate::games::screen::Legend;
use crate::games::underground::Tiles;
use crate::rules::{Pos, Seat};
use crate::term::{Painter, Size};

pub const ALL: &[Legend] = &[
    Legend { paint: |painter| tile(painter, "@", 1), meaning: "You" },
    Legend {
        paint: |painter| tile(painter, "<", 1),
        meaning: "A monster, facing as its arrow points. Bites 15, 30, then 45",
    },
    Legend { paint: |painter| tile(painter, "#", 1), meaning: "A wall" },
    Legend { paint: |painter| tile(painter, "O", 1), meaning: "A hole: jump it, from level 2" },
    Legend { paint: |painter| tile(painter, "$", 1), meaning: "A sealed case, on levels 1 and 2" },
    Legend { paint: |painter| tile(painter, "$", LAST_LEVEL), meaning: "A case on level 3: stand on it and open it" },
    Legend { paint: |painter| tile(painter, "E", 1), meaning: "The exit, which ends the level at once" },
    Legend { paint: bitten, meaning: "A move that would be bitten" },
];

fn one_tile(painter: &Painter) -> Tiles {
    Tiles::fit(Size::new(4, 2), (1, 1), painter.look)
}

fn tile(painter: &mut Painter, picture: &str, level: u8) {
    // The hero waits on a second row, out of sight.
    let board = Map::drawn(&if picture == "@" { picture.into() } else { format!("{picture}/@") }, 200);
    let run = Run { tally: Tally { level, ..Tally::NEW }, board };
    let tiles = one_tile(painter);
    Moment { run: &run, seat: Seat::FIRST, faces_left: false, motion: None }.paint(painter, tiles);
}

fn bitten(painter: &mut Painter) {
    tile(painter, ".", 1);
    level::mark_target(painter, one_tile(painter), Pos(0, 0), None, true);
}
