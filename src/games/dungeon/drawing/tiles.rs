//! Painting a level, with tiles as large as the window allows.
//!
//! Everything on a tile is a sprite with a label. Where there are no sprites, it is a block of colour with letters.

use super::art::{CASES, EXITS, HEROES, MONSTERS, SEALED_CASES};
use crate::games::dungeon::map::{Case, Map, Monster, Tile};
use crate::games::seats::seat_colour;
use crate::rules::{Direction, Pos, Seat};
use crate::term::palette::{self, BLACK, PLAIN, SLATE, STONE, TREASURE, WHITE, on};
use crate::term::{Color, Look, Painter, Patch, Size, Sprite};

const SMALLEST_SPRITE: i32 = 4;
const LARGEST_TILE: i32 = 20;
/// The floor and the joints in it, from beside the torch outwards, each as far as a squared distance.
const LIGHT: [(i16, Color, Color); 3] = [
    (2, palette::PAPER, palette::TORCHLIT),
    (10, palette::TORCHLIT, palette::FLOOR),
    (i16::MAX, palette::FLOOR, palette::GLOOM),
];

#[derive(Clone, Copy)]
pub struct Tiles {
    /// Of the whole map. On a phone it is no multiple of the columns, so that the map can reach both edges.
    width: i32,
    columns: i32,
    rows: i32,
    tile_height: i32,
    has_sprites: bool,
}

/// What stands for a thing where there are no sprites: on one row, and on two.
struct Letters<'a> {
    short: &'a str,
    long: [&'a str; 2],
    ink: Color,
    ground: Color,
}

impl Tiles {
    pub fn fit(room: Size, (columns, rows): (i16, i16), look: Look) -> Self {
        let [columns, rows] = [columns, rows].map(i32::from);
        let most_across = i32::from(room.width) / columns;
        let most_down = (2 * i32::from(room.height) / rows).min(LARGEST_TILE);
        if most_across.min(most_down) < SMALLEST_SPRITE {
            let tile_height = if look.has_pixels() { most_down.clamp(2, 4) } else { (most_down / 2 * 2).clamp(2, 4) };
            return Self {
                width: i32::from(room.width).min(4 * columns),
                columns,
                rows,
                tile_height,
                has_sprites: false,
            };
        }
        // Nearly square, and a whole number of rows high, so that every label lies alike.
        let tile_height = most_down.min(most_across + most_across / 5) / 2 * 2;
        let width = columns * most_across.min(tile_height + tile_height / 4);
        Self { width, columns, rows, tile_height, has_sprites: look.has_pixels() }
    }

    /// In cells.
    pub fn size(self) -> Size {
        Size::new(self.width as u16, ((self.rows * self.tile_height + 1) / 2) as u16)
    }

    pub fn tile(self, Pos(x, y): Pos) -> Patch {
        let [left, right] = [x, x + 1].map(|edge| i32::from(edge) * self.width / self.columns);
        Patch::new(left, i32::from(y) * self.tile_height, right - left, self.tile_height)
    }

    /// The pixel row of the last whole row of cells in a tile.
    pub fn foot(tile: Patch) -> i32 {
        tile.bottom() / 2 * 2 - 2
    }

    pub fn paint_ground(self, painter: &mut Painter, board: &Map) {
        for at in board.terrain.0.positions() {
            let tile = self.tile(at);
            match board.terrain.0[at] {
                Tile::Wall => {
                    let has_face = board.terrain.tile(at.towards(Direction::Down)) != Some(Tile::Wall);
                    self.paint_wall(painter, tile, has_face);
                }
                ground => {
                    self.paint_floor(painter, at, board.player);
                    match ground {
                        Tile::Hole => self.paint_hole(painter, tile),
                        Tile::Exit => self.paint_exit(painter, tile),
                        _ => {}
                    }
                }
            }
        }
    }

    fn paint_floor(self, painter: &mut Painter, at: Pos, torch: Pos) {
        let tile = self.tile(at);
        if !painter.look.has_colour() {
            return painter.label_across(tile, Self::foot(tile), ".", PLAIN);
        }
        let distance = (at.0 - torch.0).pow(2) + (at.1 - torch.1).pow(2);
        let (_, floor, joint) = LIGHT.into_iter().find(|light| distance <= light.0).unwrap_or(LIGHT[0]);
        painter.fill(tile, floor);
        if !painter.look.has_pixels() {
            painter.label_across(tile, Self::foot(tile), ".", on(BLACK, floor));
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
    fn paint_wall(self, painter: &mut Painter, tile: Patch, has_face: bool) {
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
    fn paint_hole(self, painter: &mut Painter, tile: Patch) {
        if !self.has_sprites {
            let long = ["/~\\", "\\_/"];
            return self.letter(painter, tile, Letters { short: "()", long, ink: WHITE, ground: SLATE });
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

    fn paint_exit(self, painter: &mut Painter, tile: Patch) {
        let letters = Letters { short: "EX", long: ["▼", "OUT"], ink: BLACK, ground: palette::MEADOW };
        self.figure(painter, tile, Sprite::fitting(&EXITS, tile.width, tile.height), (7, "OUT"), letters);
    }

    pub fn paint_case(self, painter: &mut Painter, case: Case, can_open: bool) {
        let tile = self.tile(case.at);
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
        self.figure(painter, tile, sprite, (7, &label), letters);
    }

    /// `tile` may lie between two places.
    pub fn paint_monster(self, painter: &mut Painter, tile: Patch, monster: &Monster) {
        let bend = ['▲', '►', '▼', '◄'][monster.bend as usize];
        let (ground, sides) = if monster.held { (palette::PLUM, ['!', '!']) } else { (palette::BLOOD, ['(', ')']) };
        let short = format!("{bend}{}", if monster.held { '!' } else { bend });
        let body = format!("{}{bend}{}", sides[0], sides[1]);
        let letters = Letters { short: &short, long: ["o o", &body], ink: WHITE, ground };
        let sprite = Sprite::fitting(&MONSTERS, tile.width, tile.height).coloured(ground);
        self.figure(painter, tile, sprite, (5, &short), letters);
        if tile.height >= 8 {
            paint_pointer(painter, tile, monster.bend, ground);
        }
    }

    pub fn paint_hero(self, painter: &mut Painter, tile: Patch, seat: Seat, faces_left: bool, is_bitten: bool) {
        if is_bitten {
            painter.fill(tile, palette::BLOOD);
        }
        let ground = if is_bitten { palette::CORAL } else { seat_colour(seat) };
        let head = if is_bitten { "*@*" } else { "@" };
        let short = format!("@{}", seat.letter());
        let body = format!("/{}\\", seat.letter());
        let letters = Letters { short: &short, long: [head, &body], ink: BLACK, ground };
        let sprite = Sprite::fitting(&HEROES, tile.width, tile.height).coloured(ground).mirrored(faces_left);
        if !self.has_sprites && !painter.look.has_colour() {
            painter.hatch(tile, ' ', PLAIN.reversed());
        }
        self.figure(painter, tile, sprite, (5, if tile.height < 6 { &short } else { seat.letter() }), letters);
    }

    /// `label` has how many tenths of the way down the sprite it goes.
    fn figure(self, painter: &mut Painter, tile: Patch, sprite: Sprite, label: (i32, &str), letters: Letters) {
        if !self.has_sprites {
            return self.letter(painter, tile, letters);
        }
        let place = tile.resized(sprite.width(), sprite.height());
        let place = Patch { y: place.y / 2 * 2, ..place };
        painter.sprite(place.x, place.y, sprite);
        let (tenths, text) = label;
        let y = place.y + place.height * tenths / 10;
        painter.label_across(place, y, text, on(letters.ink, letters.ground).bold());
    }

    fn letter(self, painter: &mut Painter, tile: Patch, Letters { short, long, ink, ground }: Letters) {
        painter.fill(tile, ground);
        let style = on(ink, ground).bold();
        if tile.height < 4 || tile.width < 3 || painter.look.has_pixels() {
            return painter.label_across(tile, Self::foot(tile), short, style);
        }
        let top = tile.y + (tile.height - 4) / 4 * 2;
        if !painter.look.has_colour() {
            painter.label_across(tile, Self::foot(tile), " ", PLAIN);
        }
        painter.label_across(tile, top, long[0], style);
        painter.label_across(tile, top + 2, long[1], style);
    }

    /// On a tile that an action can reach: its price, if it is armed, and whether it would be bitten.
    pub fn mark_target(self, painter: &mut Painter, at: Pos, price: Option<i64>, bites: bool) {
        let tile = self.tile(at);
        let style = painter.look.chip(BLACK, if bites { palette::CORAL } else { palette::LIME });
        let text = match (price, bites) {
            (Some(price), _) => format!("{}{price}", if bites { '!' } else { '-' }),
            (None, _) if tile.width >= 10 => "step bites".into(),
            (None, _) if tile.width >= 6 => "!bite".into(),
            (None, _) => "!!".into(),
        };
        // A monster's bend stays in sight.
        painter.label_across(tile, if tile.height >= 4 { tile.y } else { Self::foot(tile) }, &text, style);
    }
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
