//! Painting a level: its ground, its cases and its monsters.

use super::art::{EXITS, MONSTERS, SEALED_CASES};
use crate::games::dungeon::map::{Case, Map, Monster};
use crate::games::underground::{CASES, Letters, SMALLEST_SPRITE, Tile, Tiles};
use crate::rules::{Direction, Pos};
use crate::term::palette::{self, BLACK, PLAIN, SLATE, STONE, TREASURE, WHITE, on};
use crate::term::{Color, Painter, Patch, Sprite};

/// The floor and the joints in it, from beside the torch outwards, each as far as a squared distance.
const LIGHT: [(i16, Color, Color); 3] = [
    (2, palette::PAPER, palette::TORCHLIT),
    (10, palette::TORCHLIT, palette::FLOOR),
    (i16::MAX, palette::FLOOR, palette::GLOOM),
];

pub fn paint_ground(painter: &mut Painter, tiles: Tiles, board: &Map) {
    for at in board.terrain.0.positions() {
        let tile = tiles.tile(at);
        match board.terrain.0[at] {
            Tile::Wall => {
                let has_face = board.terrain.tile(at.towards(Direction::Down)) != Some(Tile::Wall);
                paint_wall(painter, tile, has_face);
            }
            ground => {
                paint_floor(painter, tiles, at, board.player);
                match ground {
                    Tile::Hole => paint_hole(painter, tiles, tile),
                    Tile::Exit => paint_exit(painter, tiles, tile),
                    _ => {}
                }
            }
        }
    }
}

fn paint_floor(painter: &mut Painter, tiles: Tiles, at: Pos, torch: Pos) {
    let tile = tiles.tile(at);
    if !painter.look.has_colour() {
        return painter.label_across(tile, Tiles::foot(tile), ".", PLAIN);
    }
    let distance = (at.0 - torch.0).pow(2) + (at.1 - torch.1).pow(2);
    let (_, floor, joint) = LIGHT.into_iter().find(|light| distance <= light.0).unwrap_or(LIGHT[0]);
    painter.fill(tile, floor);
    if !painter.look.has_pixels() {
        painter.label_across(tile, Tiles::foot(tile), ".", on(BLACK, floor));
    } else if !painter.look.has_shades() {
        painter.fill(
            Patch::new(tile.right() - 1, tile.bottom() - 1, 1, 1),
            if floor == palette::FLOOR { WHITE } else { palette::SILVER },
        );
    } else if tile.height >= 8 {
        painter.fill(Patch { y: tile.bottom() - 1, height: 1, ..tile }, joint);
        painter.fill(Patch { x: tile.right() - 1, width: 1, ..tile }, joint);
    } else {
        let length = tile.height / 3;
        painter.fill(Patch::new(tile.right() - length, tile.bottom() - 1, length, 1), joint);
    }
}

/// Black, with a course of bricks where its side shows.
fn paint_wall(painter: &mut Painter, tile: Patch, has_face: bool) {
    if !painter.look.has_colour() {
        return painter.hatch(tile, '▒', PLAIN);
    }
    if !painter.look.has_pixels() {
        return painter.hatch(tile, '█', on(palette::SHADOW, BLACK));
    }
    painter.fill(tile, BLACK);
    let courses = if has_face && tile.height >= SMALLEST_SPRITE { (tile.height / 5).max(1) } else { 0 };
    for course in 0..courses {
        let y = tile.bottom() - 1 - 2 * course;
        let length = (tile.width / 2).max(4);
        for x in (tile.x - course % 2 * length / 2..tile.right()).step_by(length as usize) {
            let left = x.max(tile.x);
            painter.fill(Patch::new(left, y, (x + length - 1).min(tile.right()) - left, 1), palette::SHADOW);
        }
    }
}

/// Round and gray, with its far side in shadow, so that it is neither a wall nor a box.
fn paint_hole(painter: &mut Painter, tiles: Tiles, tile: Patch) {
    if !tiles.has_sprites {
        let long = ["/~\\", "\\_/"];
        return tiles.letter(painter, tile, Letters { short: "()", long, ink: WHITE, ground: SLATE });
    }
    let mouth = tile.resized(tile.width - tile.width / 8, tile.height - tile.height / 6);
    painter.oval(mouth, STONE);
    let rim = (tile.height / 6).max(1);
    painter.oval(mouth.inset(rim).moved(0, rim / 2), SLATE);
    if painter.look.has_shades() {
        let depths = mouth.inset(if tile.height < 6 { rim } else { 2 * rim });
        painter.oval(depths.moved(0, rim / 2 + tile.height / 8), palette::SHADOW);
    } else {
        // The Linux console shows a gray ground as black.
        painter.label_across(tile, tile.middle().1, "()", on(WHITE, SLATE));
    }
}

fn paint_exit(painter: &mut Painter, tiles: Tiles, tile: Patch) {
    let letters = Letters { short: "EX", long: ["▼", "OUT"], ink: BLACK, ground: palette::MEADOW };
    tiles.figure(painter, tile, Sprite::fitting(&EXITS, tile.width, tile.height), (7, "OUT"), letters);
}

pub fn paint_case(painter: &mut Painter, tiles: Tiles, case: Case, can_open: bool) {
    let tile = tiles.tile(case.at);
    // Only one that can be opened is golden, and has the sign of money.
    let (drawings, sign, ink, ground) = match can_open {
        true => (CASES, '$', BLACK, TREASURE),
        false => (SEALED_CASES, '×', if painter.look.has_shades() { WHITE } else { BLACK }, palette::BARK),
    };
    let amount = case.amount.to_string();
    let lid = format!("[{sign}]");
    // Every amount is a number of hundreds.
    let letters = Letters { short: &format!("{sign}{}", case.amount / 100), long: [&lid, &amount], ink, ground };
    let sprite = Sprite::fitting(&drawings, tile.width, tile.height);
    let label = if can_open { format!("{sign}{amount}") } else { amount.clone() };
    tiles.figure(painter, tile, sprite, (7, &label), letters);
}

/// `tile` may lie between two places.
pub fn paint_monster(painter: &mut Painter, tiles: Tiles, tile: Patch, monster: &Monster) {
    let bend = ['▲', '►', '▼', '◄'][monster.bend as usize];
    let (ground, sides) = if monster.held { (palette::PLUM, ['!', '!']) } else { (palette::BLOOD, ['(', ')']) };
    let short = format!("{bend}{}", if monster.held { '!' } else { bend });
    let body = format!("{}{bend}{}", sides[0], sides[1]);
    let letters = Letters { short: &short, long: ["o o", &body], ink: WHITE, ground };
    let sprite = Sprite::fitting(&MONSTERS, tile.width, tile.height).coloured(ground);
    tiles.figure(painter, tile, sprite, (5, &short), letters);
    if tile.height >= 8 {
        paint_pointer(painter, tile, monster.bend, ground);
    }
}

/// On a tile that an action can reach: its price, if it is armed, and whether it would be bitten.
pub fn mark_target(painter: &mut Painter, tiles: Tiles, at: Pos, price: Option<i64>, bites: bool) {
    let tile = tiles.tile(at);
    let style = painter.look.chip(BLACK, if bites { palette::CORAL } else { palette::LIME });
    let text = match (price, bites) {
        (Some(price), _) => format!("{}{price}", if bites { '!' } else { '-' }),
        (None, _) if tile.width >= 10 => "step bites".into(),
        (None, _) if tile.width >= 6 => "!bite".into(),
        (None, _) => "!!".into(),
    };
    // A monster's bend stays in sight.
    painter.label_across(tile, if tile.height >= 4 { tile.y } else { Tiles::foot(tile) }, &text, style);
}

/// An arrowhead just outside a large tile, where a label's arrow would be too small to see.
fn paint_pointer(painter: &mut Painter, tile: Patch, bend: Direction, colour: Color) {
    let depth = tile.height / 5 + 1;
    for out in 0..depth {
        let across = tile.resized(2 * (depth - out), 2 * (depth - out));
        let strip = match bend {
            Direction::Up => Patch { y: tile.y - 1 - out, height: 1, ..across },
            Direction::Down => Patch { y: tile.bottom() + out, height: 1, ..across },
            Direction::Left => Patch { x: tile.x - 1 - out, width: 1, ..across },
            Direction::Right => Patch { x: tile.right() + out, width: 1, ..across },
        };
        painter.detail(strip, colour);
    }
}
