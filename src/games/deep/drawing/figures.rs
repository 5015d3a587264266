//! Painting the monsters.

use super::art::{ARCHERS, BITERS, BOMBERS, BOMBS, GUARDS, RAMS};
use crate::games::deep::floor::{Kind, Monster};
use crate::games::underground::{Letters, Tiles};
use crate::rules::Direction;
use crate::term::palette::{self, BLACK, WHITE};
use crate::term::{Color, Painter, Patch, Sprite};

/// None is red, as a marked cell is, and none has a seat's colour.
pub fn colour_of(kind: Kind) -> Color {
    [palette::LIME, palette::PAPER, palette::LILAC, palette::GLOOM, palette::ROSE, palette::SILVER][kind as usize]
}

pub fn sprite_of(kind: Kind, width: i32, height: i32) -> Sprite {
    let drawings = [&BITERS, &ARCHERS, &GUARDS, &RAMS, &BOMBERS, &BOMBS][kind as usize];
    // A phone's tile of 5 by 6 has no column to spare.
    Sprite::fitting(drawings, if width == 5 { width } else { width - 1 }, height - 1).coloured(colour_of(kind))
}

/// `tile` may lie between two places.
pub fn paint_monster(painter: &mut Painter, tiles: Tiles, tile: Patch, monster: &Monster, looks_right: bool) {
    let facing = monster.facing.map_or("", |way| ["▲", "►", "▼", "◄"][way as usize]);
    let (head, name) = match monster.kind {
        Kind::Biter => ("(oo)".into(), "bite"),
        Kind::Archer => ("(->".into(), "bow"),
        Kind::Guard => (format!("[{facing}{facing}]"), "grd"),
        Kind::Ram => (format!("\\{}/", if facing.is_empty() { "o" } else { facing }), "ram"),
        Kind::Bomber => ("/\\".into(), "lob"),
        Kind::Bomb => ("(*)".into(), "BOMB"),
    };
    let letters = Letters { short: name, long: [&head, name], ink: BLACK, ground: colour_of(monster.kind) };
    let sprite = sprite_of(monster.kind, tile.width, tile.height).mirrored(looks_right);
    let Some(place) = tiles.picture(painter, tile, sprite, letters) else { return };
    match (monster.kind, monster.facing) {
        (Kind::Guard, Some(way)) => painter.detail(edge(place, way, sprite.scale()), WHITE),
        (Kind::Ram, Some(way)) => {
            let side = edge(tile, way, 2);
            painter.label_across(
                side,
                side.middle().1.min(side.bottom() - 1),
                facing,
                painter.look.chip(WHITE, palette::BLOOD),
            );
        }
        _ => {}
    }
}

/// The strip of a tile along one side.
fn edge(tile: Patch, side: Direction, depth: i32) -> Patch {
    match side {
        Direction::Up => Patch { height: depth, ..tile },
        Direction::Right => Patch { x: tile.right() - depth, width: depth, ..tile },
        Direction::Down => Patch { y: tile.bottom() - depth, height: depth, ..tile },
        Direction::Left => Patch { width: depth, ..tile },
    }
}
