//! A board's tiles, as large as the window allows, and the hero who stands on them.
//!
//! Everything on a tile is a sprite, perhaps with a label. Where there are no sprites, it is a block of colour with letters.

use super::art::HEROES;
use crate::games::seats::seat_colour;
use crate::rules::{Pos, Seat};
use crate::term::palette::{self, BLACK, PLAIN, on};
use crate::term::{Color, Look, Painter, Patch, Size, Sprite};

const SMALLEST_SPRITE: i32 = 4;
const LARGEST_TILE: i32 = 20;

#[derive(Clone, Copy)]
pub struct Tiles {
    /// Of the whole map. On a phone it is no multiple of the columns, so that the map can reach both edges.
    width: i32,
    columns: i32,
    rows: i32,
    tile_height: i32,
    pub has_sprites: bool,
}

/// What stands for a thing where there are no sprites: on one row, and on two.
pub struct Letters<'a> {
    pub short: &'a str,
    pub long: [&'a str; 2],
    pub ink: Color,
    pub ground: Color,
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

    /// There are pixels, but too few on a tile for a sprite.
    pub fn is_miniature(self, look: Look) -> bool {
        look.has_pixels() && !self.has_sprites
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

    pub fn paint_hero(self, painter: &mut Painter, tile: Patch, seat: Seat, faces_left: bool, is_hurt: bool) {
        if is_hurt {
            painter.fill(tile, palette::BLOOD);
        }
        let ground = if is_hurt { palette::CORAL } else { seat_colour(seat) };
        let head = if is_hurt { "*@*" } else { "@" };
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
    pub fn figure(self, painter: &mut Painter, tile: Patch, sprite: Sprite, label: (i32, &str), letters: Letters) {
        let style = on(letters.ink, letters.ground).bold();
        if let Some(place) = self.picture(painter, tile, sprite, letters) {
            let (tenths, text) = label;
            painter.label_across(place, place.y + place.height * tenths / 10, text, style);
        }
    }

    /// A sprite, or else its letters. Returns where the sprite went.
    pub fn picture(self, painter: &mut Painter, tile: Patch, sprite: Sprite, letters: Letters) -> Option<Patch> {
        if !self.has_sprites {
            self.letter(painter, tile, letters);
            return None;
        }
        let place = tile.resized(sprite.width(), sprite.height());
        let place = Patch { y: place.y / 2 * 2, ..place };
        painter.sprite(place.x, place.y, sprite);
        Some(place)
    }

    pub fn letter(self, painter: &mut Painter, tile: Patch, Letters { short, long, ink, ground }: Letters) {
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
}
