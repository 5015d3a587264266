//! Painting a level: its ground, its cases and its monsters.

use super::art::{EXITS, MONSTERS, SEALED_CASES};
use super::miniature;
use crate::games::dungeon::map::{Case, Map, Monster};
use crate::games::underground::{CASES, Letters, Tile, Tiles};
use crate::rules::{Direction, Pos};
use crate::term::palette::{self, BLACK, PLAIN, SLATE, STONE, TREASURE, WHITE, on};
use crate::term::{Color, Painter, Patch, Sprite};

/// The torch's light, from the outside in: how many tiles across it is, and the colour of the floor there.
const LIGHT: [(i32, Color); 2] = [(7, palette::ASH), (3, palette::BARK)];

pub fn paint_ground(painter: &mut Painter, tiles: Tiles, board: &Map) {
    paint_light(painter, tiles, board);
    for at in board.terrain.0.positions() {
        let tile = tiles.tile(at);
        match board.terrain.0[at] {
            Tile::Wall => paint_wall(painter, tile),
            Tile::Hole => paint_hole(painter, tiles, tile),
            Tile::Exit => paint_exit(painter, tiles, tile),
            Tile::Floor => mark_floor(painter, tile),
        }
    }
}

/// The floor is dark, but for a round pool about the hero.
fn paint_light(painter: &mut Painter, tiles: Tiles, board: &Map) {
    let (columns, rows) = board.terrain.0.size();
    let corner = tiles.tile(Pos(columns - 1, rows - 1));
    let floor = Patch::new(0, 0, corner.right(), corner.bottom());
    if !painter.look.has_shades() || !painter.look.has_pixels() {
        return painter.fill(floor, palette::NIGHT);
    }
    painter.fill(floor, palette::SHADOW);
    let torch = tiles.tile(board.player);
    for (across, colour) in LIGHT {
        painter.oval(torch.resized(across * floor.width / i32::from(columns), across * torch.height), colour);
    }
    painter.fill(Patch { y: floor.bottom(), ..floor }, BLACK);
}

/// So that tiles can be counted.
fn mark_floor(painter: &mut Painter, tile: Patch) {
    if !painter.look.has_pixels() {
        painter.label_across(tile, Tiles::foot(tile), ".", on(palette::SILVER, palette::NIGHT));
    } else if !painter.look.has_shades() {
        painter.label_across(tile, tile.middle().1, "·", on(palette::SILVER, palette::NIGHT));
    } else if tile.height >= 8 {
        painter.fill(Patch { y: tile.bottom() - 1, height: 1, ..tile }, palette::CAVE);
        painter.fill(Patch { x: tile.right() - 1, width: 1, ..tile }, palette::CAVE);
    } else {
        painter.fill(Patch::new(tile.right() - 1, tile.bottom() - 1, 1, 1), palette::CAVE);
    }
}

fn paint_wall(painter: &mut Painter, tile: Patch) {
    if painter.look.has_colour() {
        painter.fill(tile, BLACK);
    } else {
        painter.hatch(tile, '▒', PLAIN);
    }
}

/// A round gray rim about the dark, so that it is neither a wall nor a box.
fn paint_hole(painter: &mut Painter, tiles: Tiles, tile: Patch) {
    if tiles.is_miniature(painter.look) {
        return miniature::hole(painter, tile);
    }
    if !tiles.has_sprites {
        let long = ["/~\\", "\\_/"];
        return tiles.letter(painter, tile, Letters { short: "O", long, ink: WHITE, ground: SLATE });
    }
    painter.oval(tile, STONE);
    let depths = tile.inset(tile.height / 4);
    painter.rounded(depths, depths.height / 3, BLACK);
    if !painter.look.has_shades() {
        // The Linux console shows a gray ground as black.
        painter.label_across(tile, tile.middle().1, "()", on(WHITE, BLACK));
    }
}

fn paint_exit(painter: &mut Painter, tiles: Tiles, tile: Patch) {
    let letters = Letters { short: "OUT", long: ["▼", "OUT"], ink: BLACK, ground: palette::MEADOW };
    tiles.figure(painter, tile, Sprite::fitting(&EXITS, tile.width, tile.height), (7, "OUT"), letters);
}

pub fn paint_case(painter: &mut Painter, tiles: Tiles, case: Case, can_open: bool) {
    let tile = tiles.tile(case.at);
    if tiles.is_miniature(painter.look) {
        return miniature::case(painter, tile, can_open.then_some(case.amount));
    }
    // Only one that can be opened is golden, and has the sign of money.
    let (drawings, sign, ink, ground) = match can_open {
        true => (CASES, '$', BLACK, TREASURE),
        false => (SEALED_CASES, '?', if painter.look.has_shades() { WHITE } else { BLACK }, palette::WOOD),
    };
    let amount = case.amount.to_string();
    let lid = format!("[{sign}]");
    let letters = Letters { short: if can_open { &amount } else { "[]" }, long: [&lid, &amount], ink, ground };
    let sprite = Sprite::fitting(&drawings, tile.width, tile.height);
    let label = if can_open { format!("{sign}{amount}") } else { amount.clone() };
    tiles.figure(painter, tile, sprite, (7, &label), letters);
}

/// `tile` may lie between two places.
pub fn paint_monster(painter: &mut Painter, tiles: Tiles, tile: Patch, monster: &Monster) {
    let bend = ['▲', '►', '▼', '◄'][monster.bend as usize];
    let (ground, sides) = if monster.held { (palette::PLUM, ['!', '!']) } else { (palette::BLOOD, ['(', ')']) };
    if tiles.is_miniature(painter.look) {
        return miniature::monster(painter, tile, bend, ground);
    }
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
        (None, _) if tile.width >= 3 => "ow!".into(),
        (None, _) => "ow".into(),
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
