//! The river on screen: folded into four reaches on a narrow window, one track on a wide one.

use super::river::{self, Column, END, START};
use super::rules::{BoatRace, Move, View, Voyage};
use super::text;
use crate::base::text::count;
use crate::game::{Scene, Seat};
use crate::games::screen::{GHOST_SIGN, Response, Screen, draw_ghost_name, lead_of, seat_style};
use crate::term::palette::{self, ACCENT, BAD, GOOD, MUTED, PLAIN, STRONG, on};
use crate::term::{Canvas, Hint, Key, Rect, centred};

/// The die tumbles, the boat sails, and then it is pushed: each ends at these milliseconds.
const TUMBLE_MS: u16 = 150;
const SAIL_MS: u16 = 330;
const PUSH_MS: u16 = 480;
const PANEL_WIDTH: u16 = 77;

#[derive(Default)]
pub struct RiverScreen {
    /// The highlighted way to row.
    row: i16,
}

/// Where the river's columns are on screen.
struct Track {
    area: Rect,
    columns_per_reach: u16,
    cell_width: u16,
    /// Rows of open water beside the lanes and the features.
    margin: u16,
    banks: bool,
}

/// Rows of a reach, from its top.
struct Lanes {
    water: std::ops::Range<u16>,
    boats: [u16; 2],
    features: u16,
}

impl Track {
    /// The track, and the space beneath it.
    fn fit(area: Rect) -> (Self, Rect) {
        let (columns_per_reach, cell_width, margin, banks) = match area.width {
            202.. => (100, 2, 1, true),
            102.. => (100, 1, 1, true),
            _ => (25, 3, 0, area.height >= 26),
        };
        let mut track = Self { area, columns_per_reach, cell_width, margin, banks };
        if track.columns_per_reach == 100 && area.height >= 28 {
            track.margin = 2;
        }
        let height = track.reach_height() * (100 / columns_per_reach);
        let gap = if area.height >= height + 6 { 2 } else { 1 };
        let whole = centred(area, columns_per_reach * cell_width + 2, height + gap + 3);
        track.area = Rect { height, ..whole };
        (track, centred(Rect { y: whole.y + height + gap, height: 3, ..whole }, PANEL_WIDTH, 3))
    }

    /// A strength goes under its glyph where there is no room beside it.
    fn stacked(&self) -> bool {
        self.cell_width == 1
    }

    fn lanes(&self) -> Lanes {
        let top = 1 + u16::from(self.banks && self.margin > 0);
        let first = top + self.margin;
        let features = first + 1 + self.margin;
        let second = features + 1 + u16::from(self.stacked()) + self.margin;
        Lanes { water: top..second + 1 + self.margin, boats: [first, second], features }
    }

    fn reach_height(&self) -> u16 {
        self.lanes().water.end + u16::from(self.banks)
    }

    /// The reach that holds a column, and the column's offset in it.
    fn place(&self, column: Column) -> (Rect, u16) {
        let index = (column - START) as u16;
        let height = self.reach_height();
        let reach = Rect { y: self.area.y + index / self.columns_per_reach * height, height, ..self.area };
        (reach, 1 + index % self.columns_per_reach * self.cell_width)
    }

    /// Where three characters go to be centred on a column.
    fn sprite(&self, column: Column) -> (Rect, u16) {
        let (reach, x) = self.place(column);
        (reach, x - u16::from(self.cell_width < 3))
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let lanes = self.lanes();
        for first in (START..=END).step_by(self.columns_per_reach.into()) {
            self.draw_water(canvas, self.place(first).0, &lanes);
        }
        for column in (5..END).step_by(5) {
            let (reach, x) = self.place(column);
            if self.cell_width == 3 || column % 10 == 0 {
                canvas.line(reach, 0).at(x + u16::from(self.cell_width == 3)).put(&column.to_string(), MUTED);
            }
        }
        canvas.line(self.place(START).0, 0).at(1).put("Start", STRONG);
        let (last_reach, finish) = self.place(END);
        canvas.right(last_reach, 0, "End ", STRONG);
        for row in lanes.water.clone() {
            canvas.line(last_reach, row).at(finish).put("▀▄▀▄", on(palette::PAPER, palette::INK));
        }
        for feature in &view.river.0 {
            let (reach, x) = self.place(feature.column);
            let style = STRONG.fg(if feature.is_trap() { palette::CORAL } else { palette::LIME });
            let strength = feature.push.abs().to_string();
            let x = x + u16::from(self.cell_width == 3);
            canvas.line(reach, lanes.features).at(x).put(feature.glyph(), style);
            let (x, row) = if self.stacked() { (x, lanes.features + 1) } else { (x + 1, lanes.features) };
            canvas.line(reach, row).at(x).put(&strength, style);
        }
    }

    fn draw_water(&self, canvas: &mut Canvas, reach: Rect, lanes: &Lanes) {
        let water = Rect { y: reach.y + lanes.water.start, height: lanes.water.len() as u16, ..reach };
        canvas.fill(water, ' ', on(palette::WAVE, palette::WATER));
        if self.cell_width == 3 {
            // A ripple to a column, so that a roll can be counted off.
            for x in (2..reach.width).step_by(3) {
                canvas.line(reach, lanes.features).at(x).put("~", PLAIN);
            }
        } else {
            let open = lanes.water.clone().filter(|row| !(lanes.features..=lanes.features + 1).contains(row));
            for row in open.filter(|row| !lanes.boats.contains(row)) {
                for x in (row * 5 % 11..reach.width - 4).step_by(11) {
                    canvas.line(reach, row).at(x).put("~~", PLAIN);
                }
            }
        }
        let grass = PLAIN.fg(palette::BANK);
        if self.banks && canvas.look.unicode {
            canvas.line(reach, lanes.water.end).repeat('▀', reach.width, grass);
            if lanes.water.start > 1 {
                canvas.line(reach, 1).repeat('▄', reach.width, grass);
            }
        }
    }

    /// In the second lane, which a race alone leaves free.
    fn draw_ghost(&self, canvas: &mut Canvas, column: Column) {
        let (reach, x) = self.sprite(column);
        let hull = on(palette::AQUA, palette::WATER);
        canvas.line(reach, self.lanes().boats[Seat::SECOND]).at(x).put("◥", hull).put(GHOST_SIGN, hull).put("◤", hull);
    }

    fn draw_boat(&self, canvas: &mut Canvas, seat: Seat, column: Column) {
        let (reach, x) = self.sprite(column);
        let paint = [palette::AMBER, palette::AQUA][seat];
        let row = self.lanes().boats[seat];
        let hull = on(paint, palette::WATER).bold();
        canvas.line(reach, row).at(x).put("◥", hull).put(seat.letter(), hull.reversed()).put("◤", hull);
        if self.margin > 0 {
            canvas.line(reach, row - 1).at(x + 1).put("▲", STRONG.fg(palette::PAPER));
        }
    }
}

/// Where a boat is drawn, part of the way through its voyage.
fn sailing(last: Voyage, scene: &Scene) -> Column {
    let between = |from: Column, to: Column, part: f32| from + (f32::from(to - from) * part).round() as Column;
    let landed = between(last.from, last.landing(), scene.progress(TUMBLE_MS, SAIL_MS));
    between(landed, last.to, scene.progress(SAIL_MS, PUSH_MS))
}

fn draw_die(canvas: &mut Canvas, area: Rect, face: Option<i16>) {
    const PIPS: [[&str; 3]; 6] = [
        ["     ", "  ●  ", "     "],
        ["●    ", "     ", "    ●"],
        ["●    ", "  ●  ", "    ●"],
        ["●   ●", "     ", "●   ●"],
        ["●   ●", "  ●  ", "●   ●"],
        ["●   ●", "●   ●", "●   ●"],
    ];
    let die = Rect { width: 7, height: 3, ..area };
    canvas.fill(die, ' ', if canvas.look.has_colour() { on(palette::INK, palette::PAPER) } else { PLAIN.reversed() });
    for (row, pips) in (0..).zip(face.map_or(["", "?", ""], |face| PIPS[face as usize - 1])) {
        canvas.centre(die, row, pips, PLAIN);
    }
    canvas.clickable(die, Key::Enter);
}

impl RiverScreen {
    fn draw_choices(&self, canvas: &mut Canvas, view: &View, track: &Track, area: Rect) {
        let seat = view.mover();
        let roll = view.waiting_roll().unwrap_or(0);
        let mut x = 0;
        for (row, to) in view.choices() {
            let label = format!("{} to {to}", ["row -1", "keep", "row +1"][(row + 1) as usize]);
            let landing = river::landing(view.boats[seat], roll + row);
            let style = view.river.at(landing).map_or(STRONG, |feature| if feature.is_trap() { BAD } else { GOOD });
            let marker = if row == self.row { "▸" } else { " " };
            canvas.line(area, 2).at(x).put(marker, ACCENT).put(&label, style);
            canvas.clickable(Rect::new(area.x + x, area.y + 2, 15, 1), Key::Pick((row + 1) as usize));
            x += 16;
            let (reach, offset) = track.place(landing);
            let (glyph, style) = if row == self.row {
                (["▼", "▲"][seat], STRONG.fg(palette::PAPER))
            } else {
                ("·", PLAIN.fg(palette::AQUA))
            };
            canvas.line(reach, track.lanes().boats[seat]).at(offset + track.cell_width / 3).put(glyph, style);
        }
    }
}

impl Screen<BoatRace> for RiverScreen {
    fn observe(&mut self, _view: &View, _scene: &Scene) {
        self.row = 0;
    }

    fn draw(&self, view: &View, scene: &Scene, canvas: &mut Canvas, area: Rect) {
        let (track, panel) = Track::fit(area);
        track.draw(canvas, view);
        let voyage = view.last.filter(|_| view.waiting_roll().is_none());
        let motion_ms = match voyage {
            Some(last) if last.landing() != last.to => PUSH_MS,
            Some(_) => SAIL_MS,
            None => TUMBLE_MS,
        };
        if scene.progress(0, motion_ms) < 1.0 {
            canvas.animate();
        }
        let standings = Rect { x: panel.x + 8, width: panel.width - 8, ..panel };
        for (row, seat) in (0..).zip(Seat::all(view.boats.len())) {
            let column = voyage.filter(|last| last.seat == seat).map_or(view.boats[seat], |last| sailing(last, scene));
            track.draw_boat(canvas, seat, column);
            let mut line = canvas.line(standings, row);
            line.put(if scene.movers.contains(&seat) { "▸" } else { " " }, ACCENT);
            line.put(seat.letter(), seat_style(seat).reversed()).skip(1).put(&scene.names[seat], seat_style(seat));
            line.at(16).put(&format!("column {column}"), PLAIN).at(28).put(&count(view.turns[seat], "turn"), MUTED);
            if view.rowing.is_some() {
                line.at(38).put(&count(view.oars(seat), "oar"), MUTED);
            }
        }
        if let Some(ghost) = scene.ghost {
            let column = ghost.view.figure("column");
            track.draw_ghost(canvas, column as Column);
            draw_ghost_name(canvas, Rect { x: standings.x + 1, ..standings }, 1, &ghost.name);
            let place = if column == i64::from(END) { "finished".into() } else { format!("column {column}") };
            canvas.line(standings, 1).at(16).put(&place, PLAIN).at(28).put(&count(ghost.turns, "turn"), MUTED);
            let (lead, style) = lead_of(ghost, "column", view.boats[Seat::FIRST].into());
            canvas.right(standings, 1, &lead, style);
        }
        let tumble = scene.progress(0, TUMBLE_MS);
        let rolled = view.waiting_roll().or(view.last.map(|last| last.roll));
        let tumbling = tumble < 1.0 && voyage.is_none_or(|last| last.row.is_none());
        draw_die(
            canvas,
            panel,
            rolled.map(|face| if tumbling { (face + (tumble * 4.0) as i16) % 6 + 1 } else { face }),
        );
        canvas.right(standings, 0, &scene.whose_turn(), if scene.may_move() { ACCENT } else { MUTED });
        if scene.may_move() && view.waiting_roll().is_some() {
            self.draw_choices(canvas, view, &track, standings);
        } else if !canvas.is_animating() {
            canvas.line(standings, 2).at(1).put(&text::last_event(view, scene), PLAIN);
        }
    }

    fn key(&mut self, view: &View, scene: &Scene, key: &Key) -> Response<Move> {
        let choices = view.choices();
        let Some(&(lowest, _)) = choices.first().filter(|_| scene.may_move()) else {
            return if key.acts() { Response::Play(Move::Roll) } else { Response::Ignored };
        };
        if key.acts() {
            return Response::Play(Move::Row(self.row));
        }
        match key {
            Key::Left | Key::Char('-') => self.row = (self.row - 1).max(lowest),
            Key::Right | Key::Char('+') => self.row = (self.row + 1).min(1),
            Key::Pick(choice) => return Response::Play(Move::Row(*choice as i16 - 1)),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn hints(&self, view: &View, scene: &Scene) -> Vec<Hint> {
        if !scene.may_move() {
            return Vec::new();
        }
        match view.waiting_roll() {
            Some(_) => vec![Hint::new("←→", "choose a landing"), Hint::new("space", "sail")],
            None => vec![Hint::new("space", "roll")],
        }
    }
}
