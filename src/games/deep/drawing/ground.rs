//! Painting what does not move: the floor and its marks, walls, holes, the stairs and the case.

use super::art::STAIRS;
use crate::games::deep::floor::{ARRIVALS_FROM, Board};
use crate::games::underground::{CASES, Letters, Tile, Tiles};
use crate::rules::Pos;
use crate::term::palette::{self, BLACK, BLOOD, CAVE, EMBER, PLAIN, SHADOW, SLATE, STONE, WHITE, on};
use crate::term::{Painter, Patch, Sprite};

/// The entrance is shown from so many moves before monsters use it.
const MOVES_OF_NOTICE: u8 = 5;

pub fn paint(painter: &mut Painter, tiles: Tiles, board: &Board) {
    for at in board.terrain.positions() {
        let tile = tiles.tile(at);
        match board.terrain.tile(at) {
            Tile::Wall => paint_wall(painter, tile),
            Tile::Hole => paint_hole(painter, tiles, at),
            Tile::Exit => paint_stairs(painter, tiles, at),
            // Nobody can land where a monster stands, so a mark there would only blur it.
            Tile::Floor if board.is_marked(at) && board.monster(at).is_none() => {
                paint_mark(painter, tiles, at, at != board.player && board.case != Some(at));
            }
            Tile::Floor => paint_floor(painter, tiles, at),
        }
    }
    if let Some(at) = board.case {
        paint_case(painter, tiles, at);
    }
    if board.moves + MOVES_OF_NOTICE >= ARRIVALS_FROM {
        let tile = tiles.tile(board.entrance);
        painter.label(tile.x, tile.y, "»»", painter.look.chip(BLACK, palette::LIME));
    }
}

/// A chequerboard, so that cells can be counted. With few colours, each has a dot instead.
pub fn paint_floor(painter: &mut Painter, tiles: Tiles, at: Pos) {
    let tile = tiles.tile(at);
    let colour = if (at.0 + at.1) % 2 == 0 { CAVE } else { SHADOW };
    painter.fill(tile, colour);
    if !painter.look.has_shades() || !painter.look.has_pixels() {
        painter.label_across(tile, tile.middle().1, "·", on(palette::SILVER, colour));
    }
}

/// Hatched, so that it needs no colour. The hatching is left out where something stands, to keep its outline clear.
pub fn paint_mark(painter: &mut Painter, tiles: Tiles, at: Pos, is_bare: bool) {
    let tile = tiles.tile(at);
    if !tiles.has_sprites && is_bare {
        return tiles.letter(painter, tile, Letters { short: "//", long: ["///", "///"], ink: WHITE, ground: EMBER });
    }
    painter.fill(tile, EMBER);
    if !is_bare {
        return;
    }
    // It stops short of the edges, so that a row of marked cells can be counted.
    let length = tile.width.min(tile.height) - 2;
    let slash = tile.resized(length, length);
    let colour = if painter.look.has_shades() { BLOOD } else { BLACK };
    for step in 0..length {
        painter.fill(Patch::new(slash.right() - 1 - step, slash.y + step, 1, 1), colour);
    }
}

/// A block with a lit top and a dark foot.
pub fn paint_wall(painter: &mut Painter, tile: Patch) {
    if !painter.look.has_colour() {
        return painter.hatch(tile, '▒', PLAIN);
    }
    if !painter.look.has_shades() || !painter.look.has_pixels() {
        return painter.hatch(tile, '▒', on(palette::SILVER, BLACK));
    }
    let depth = (tile.height / 6).max(1);
    painter.fill(tile, BLACK);
    let block = Patch { width: tile.width - 1, height: tile.height - 1, ..tile };
    painter.fill(block, SLATE);
    painter.fill(Patch { height: depth, ..block }, STONE);
    painter.fill(Patch { width: depth, ..block }, STONE);
}

/// Black, in a round blue rim.
pub fn paint_hole(painter: &mut Painter, tiles: Tiles, at: Pos) {
    let tile = tiles.tile(at);
    if !tiles.has_sprites {
        let letters = Letters { short: "()", long: ["/~\\", "\\_/"], ink: WHITE, ground: palette::NIGHT };
        return tiles.letter(painter, tile, letters);
    }
    paint_floor(painter, tiles, at);
    let rim = (tile.height / 6).max(1);
    painter.rounded(tile, 2 * rim, palette::WATER);
    painter.fill(tile.inset(rim), BLACK);
    painter.fill(Patch { height: rim, ..tile.inset(rim) }, palette::NIGHT);
}

pub fn paint_stairs(painter: &mut Painter, tiles: Tiles, at: Pos) {
    let tile = tiles.tile(at);
    painter.fill(tile, BLACK);
    let letters = Letters { short: "▼▼", long: ["▼▼", "DOWN"], ink: BLACK, ground: palette::MEADOW };
    tiles.picture(painter, tile, Sprite::fitting(&STAIRS, tile.width, tile.height), letters);
}

pub fn paint_case(painter: &mut Painter, tiles: Tiles, at: Pos) {
    let tile = tiles.tile(at);
    let letters = Letters { short: "$$", long: ["[$]", "gold"], ink: BLACK, ground: palette::TREASURE };
    tiles.figure(painter, tile, Sprite::fitting(&CASES, tile.width, tile.height), (7, "$"), letters);
}
