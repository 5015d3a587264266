//! The dozen columns around one boat, large enough to count. The boat keeps its place, and the river goes by.

use super::art::{BOATS, CURRENTS, ROCKS, TALL_BOATS};
use super::boats::Boat;
use super::scenery::{label_style, paint_finish};
use crate::games::boat_race::river::{self, Column, END, Feature, River, START};
use crate::games::boat_race::rules::{Move, View};
use crate::games::screen::mark_move;
use crate::rules::{Scene, Seat};
use crate::term::palette::{self, BLACK, DEEP, FOAM, LEAF, NIGHT, PLAIN, TREASURE, WATER, WHITE, on};
use crate::term::{Key, Painter, Patch, Sprite};

const MOST_COLUMNS: i32 = 13;
/// A label such as `#8` has a cell free on either side.
const NARROWEST_COLUMN: i32 = 4;
const FACES: i16 = 6;

#[derive(Clone, Copy)]
pub struct CloseUp {
    /// The upper bank has the columns' numbers, and the lower one the rolls that lead to them.
    banks: [Patch; 2],
    water: Patch,
    column_width: i32,
    /// Where the column of the boat that is followed begins.
    berth: i32,
    /// That boat's position.
    followed: f32,
}

impl CloseUp {
    pub fn fit(picture: Patch, followed: f32) -> Self {
        let column_width = (picture.width / MOST_COLUMNS).max(NARROWEST_COLUMN);
        let columns_astern = if picture.width / column_width < MOST_COLUMNS { 1 } else { 2 };
        let bank = Patch { height: 2, ..picture };
        Self {
            banks: [bank, Patch { y: picture.bottom() - 2, ..bank }],
            water: Patch { y: 2, height: picture.height - 4, ..picture },
            column_width,
            berth: picture.width % column_width / 2 + columns_astern * column_width,
            followed,
        }
    }

    /// The strip of water at a position, which may be out of sight.
    fn place(self, position: impl Into<f32>) -> Patch {
        let x = self.berth + ((position.into() - self.followed) * self.column_width as f32).round() as i32;
        Patch { x, width: self.column_width, ..self.water }
    }

    fn shows(self, place: Patch) -> bool {
        place.x >= 0 && place.right() <= self.water.width
    }

    /// Each boat has a lane of its own, so that it hides nothing and nothing hides it.
    fn lane(self, place: Patch, seat: Seat) -> Patch {
        let height = self.lane_height();
        Patch { y: [place.y, place.bottom() - height][seat], height, ..place }
    }

    fn lane_height(self) -> i32 {
        (self.water.height / 2 + 1) / 3 * 2
    }

    /// Between the lanes, for a trap or a current.
    fn midstream(self, place: Patch) -> Patch {
        Patch { y: place.y + self.lane_height(), height: place.height - 2 * self.lane_height(), ..place }
    }

    pub fn paint_river(self, painter: &mut Painter, river: &River) {
        painter.still("close-up", |painter| self.paint_water(painter));
        self.paint_ends(painter);
        for column in (START..=END).filter(|&column| self.shows(self.place(column))) {
            self.number(painter, column);
            river.at(column).into_iter().for_each(|feature| self.paint_feature(painter, feature));
        }
    }

    /// In stripes, one for each column.
    fn paint_water(self, painter: &mut Painter) {
        painter.fill(painter.whole(), LEAF);
        painter.fill(self.water, NIGHT);
        let edges = (self.berth % self.column_width..self.water.width).step_by(self.column_width as usize);
        for (index, x) in edges.enumerate() {
            let stripe = Patch { x, width: self.column_width, ..self.water };
            if !painter.look.has_shades() {
                let middle = self.midstream(stripe);
                painter.label_across(stripe, middle.bottom() - 2, "~", on(FOAM, NIGHT));
            } else if index % 2 == 0 {
                painter.fill(stripe, DEEP);
            }
        }
        if !painter.look.has_colour() {
            self.banks.into_iter().for_each(|bank| painter.hatch(bank, '─', PLAIN));
        }
    }

    fn paint_ends(self, painter: &mut Painter) {
        let land = Patch { width: self.place(START).x, ..self.water };
        painter.fill(land, LEAF);
        if !painter.look.has_colour() && land.width > 0 {
            painter.hatch(land, '░', PLAIN);
        }
        let finish = self.place(END);
        if self.shows(finish) {
            paint_finish(painter, finish, (finish.width / 3).max(1));
        }
    }

    fn number(self, painter: &mut Painter, column: Column) {
        let plain = on(if painter.look.has_shades() { WHITE } else { BLACK }, LEAF);
        let place = self.place(column);
        match column {
            // It is wider than a narrow column, and has the land to spread over.
            START => painter.label(place.right() - 5, 0, "Start", plain.bold()),
            END => painter.label_across(place, 0, "End", plain.bold()),
            _ => painter.label_across(place, 0, &column.to_string(), plain),
        }
    }

    fn paint_feature(self, painter: &mut Painter, feature: Feature) {
        let room = self.midstream(self.place(feature.column));
        let [picture, label] = [Patch { height: room.height - 2, ..room }, Patch { y: room.bottom() - 2, ..room }];
        let drawings = if feature.is_trap() { ROCKS } else { CURRENTS };
        let sprite = Sprite::fitting(&drawings, picture.width - 1, picture.height).coloured(palette::LIME);
        if sprite.height() <= picture.height {
            painter.sprite(picture.resized(sprite.width(), 0).x, label.y - sprite.height(), sprite);
        }
        let text = match feature.is_trap() {
            _ if room.width <= NARROWEST_COLUMN => feature.label(),
            true => format!("←{} ", feature.label()),
            false => format!(" {}→", feature.label()),
        };
        painter.label_across(label, label.y, &text, label_style(feature, painter.look));
    }

    /// One that is out of sight is pointed to, if it `matters`.
    pub fn paint_boat(self, painter: &mut Painter, boat: &Boat, matters: bool) {
        let lane = self.lane(self.place(boat.position), boat.lane);
        let hull = lane.bottom() - 2;
        let style = boat.style(painter.look);
        if !self.shows(lane) {
            let lead = boat.column() - self.followed.round() as Column;
            match lead {
                _ if !matters => {}
                1.. => painter.label(self.water.width, hull, &format!(" {} {lead} ahead → ", boat.sign), style),
                _ => painter.label(0, hull, &format!(" ← {} {} behind ", boat.sign, -lead), style),
            }
            return;
        }
        if !painter.look.has_pixels() {
            painter.label_across(lane, hull - 2, "|\\", on(WHITE, NIGHT));
            return painter.label_across(lane, hull, &format!("◥{}_◤", boat.sign), style);
        }
        let drawings = [BOATS[0], TALL_BOATS[0], TALL_BOATS[1], BOATS[2], BOATS[3]];
        let sprite = Sprite::fitting(&drawings, lane.width, lane.height).coloured(boat.colour);
        painter.sprite(lane.resized(sprite.width(), 0).x, lane.bottom() - sprite.height(), sprite);
        // The largest drawing has a keel beneath the row that bears the sign.
        let keel = if sprite.height() / sprite.scale() > 8 { 2 * sprite.scale() } else { 0 };
        painter.label_across(lane, hull - keel, boat.sign, style);
    }

    /// Beneath each column that a roll could reach, the face of the die that does, in the colours of what is there.
    pub fn mark_rolls(self, painter: &mut Painter, river: &River, from: Column) {
        let y = self.banks[1].y;
        let ink = if painter.look.has_shades() { WHITE } else { BLACK };
        painter.label_across(self.place(from), y, "roll", on(ink, LEAF));
        for face in (1..=FACES).filter(|face| from + face <= END) {
            let text = if self.column_width > NARROWEST_COLUMN { format!(" {face} ") } else { face.to_string() };
            let plain = painter.look.chip(BLACK, WHITE);
            let style = river.at(from + face).map_or(plain, |feature| label_style(feature, painter.look));
            painter.label_across(self.place(from + face), y, &text, style);
        }
    }

    /// In the boat's lane, each column where it could land.
    pub fn mark_landings(self, painter: &mut Painter, view: &View, chosen: i16) {
        for (row, _) in view.choices() {
            let place = self.place(landing_of(view, row));
            let lane = self.lane(place, view.mover());
            let (arrows, style) = match row == chosen {
                true => (["▼▼", "▲▲"][view.mover()], painter.look.chip(BLACK, TREASURE)),
                false => ("··", on(WHITE, WATER)),
            };
            painter.label_across(lane, [lane.bottom() - 2, lane.y][view.mover()], arrows, style);
            painter.label_across(place, self.banks[1].y, ["-1", "keep", "+1"][(row + 1) as usize], style);
            painter.clickable(place, Key::Pick((row + 1) as usize));
        }
    }

    /// Those that a review or a lesson points at.
    pub fn mark_moves(self, painter: &mut Painter, view: &View, scene: &Scene) {
        for (marked, is_better) in scene.marked() {
            let Move::Row(row) = marked else { continue };
            let lane = self.lane(self.place(landing_of(view, row)), view.mover());
            // One above the other, since they are only a column apart.
            mark_move(painter, lane, lane.y + if is_better { 2 } else { 0 }, is_better, scene);
        }
    }
}

/// For a way to row the roll that waits.
fn landing_of(view: &View, row: i16) -> Column {
    river::landing(view.boats[view.mover()], view.waiting_roll().unwrap_or(0) + row)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_window_the_longest_roll_and_an_oar_are_in_sight() {
        for (width, rows) in (40..=300).flat_map(|width| (10..=80).step_by(7).map(move |rows| (width, rows))) {
            let close_up = CloseUp::fit(Patch::new(0, 0, width, 2 * rows), 50.0);
            assert!((49..=50 + FACES + 1).all(|column| close_up.shows(close_up.place(column))), "{width}x{rows}");
            assert!(close_up.midstream(close_up.water).height >= 2 && close_up.lane_height() >= 4, "{width}x{rows}");
        }
    }
}
