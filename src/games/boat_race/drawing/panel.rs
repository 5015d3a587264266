//! Beneath the river: the die, where each boat is, and what is to be done.

use super::art::{DIE_SIZE, PIPS};
use crate::base::text::count;
use crate::games::boat_race::river::{self, Column, END, Feature};
use crate::games::boat_race::rules::{OARS, View};
use crate::games::boat_race::text;
use crate::games::seats::{draw_plaque, ghost_badge, lead_of, name_style, seat_badge};
use crate::rules::{Scene, Seat};
use crate::term::palette::{ACCENT, BAD, BLACK, BLOOD, GOOD, MUTED, PLAIN, STRONG, TREASURE, WHITE};
use crate::term::{Canvas, Key, Margin, Painter, Patch, Pen, Rect, columns, last_columns, last_rows, width};

/// Narrower than this, the two boats share a row and the die is a number.
const FULL_WIDTH: u16 = 60;
const PLAQUE_WIDTH: u16 = 16;

/// What the panel shows just now, which in mid-motion is not yet what the view says.
pub struct Panel<'a> {
    pub view: &'a View,
    pub scene: &'a Scene<'a>,
    pub columns: Vec<Column>,
    pub die: Option<i16>,
    /// The highlighted way to row, while there is one to choose.
    pub choice: Option<i16>,
    pub is_moving: bool,
}

/// The rows that it takes of a game's area.
pub fn height(area: Rect) -> u16 {
    match area.height {
        _ if area.width < FULL_WIDTH => 2 + u16::from(area.height > 18),
        ..19 => 2,
        19..44 => 4,
        44..75 => 8,
        75.. => 11,
    }
}

impl Panel<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if area.height < 4 {
            return self.draw_compact(canvas, area);
        }
        let scale = i32::from(area.height) * 2 / DIE_SIZE;
        let has_plaques = scale > 1 && area.width >= 80 + 2 * (PLAQUE_WIDTH + 4) * scale as u16;
        let plaques = if has_plaques { PLAQUE_WIDTH * scale as u16 } else { 0 };
        let [die, rest] = columns(area.inner(Margin::new(1, 0)), (DIE_SIZE * scale) as u16);
        let [words, rest] = columns(rest, rest.width - 2 * (plaques + 1));
        let [first, second] = columns(rest, plaques);
        self.draw_die(canvas, die, scale);
        let words = Rect { x: words.x + 1, y: words.y + (area.height - 2) / 2, height: 3, ..words };
        for (row, seat) in (0..).zip(Seat::all(self.columns.len())) {
            let mut line = self.name(canvas, words, row, seat);
            line.tab(17).put(&format!("column {}", self.columns[seat]), PLAIN);
            line.at(29).put(&count(self.view.turns[seat], "turn"), MUTED).at(39);
            self.oars(&mut line, seat);
            if has_plaques {
                let plaque = [first, second][seat];
                draw_plaque(canvas, Rect { y: plaque.y + 1, ..plaque }, seat, self.columns[seat].into(), scale);
            }
        }
        if let Some(ghost) = self.scene.ghost {
            let column = ghost.view.figure("column");
            let place = if column == i64::from(END) { "finished".into() } else { format!("column {column}") };
            let (lead, style) = lead_of(ghost, "column", self.view.boats[Seat::FIRST].into());
            let mut line = ghost_badge(canvas, words, 1);
            line.put(&ghost.name.get(), STRONG).tab(17).put(&place, PLAIN);
            line.at(29).put(&count(ghost.turns, "turn"), MUTED).at(39).put(&lead, style);
        }
        self.draw_prompt(canvas, Rect { y: words.y + 2, height: 1, ..words });
    }

    fn draw_compact(&self, canvas: &mut Canvas, area: Rect) {
        let halves = columns(area, area.width / 2);
        for seat in Seat::all(self.columns.len()) {
            let oars = if self.view.rowing.is_some() { u16::from(OARS) + 1 } else { 0 };
            let name_width = (width(&self.scene.names[seat]) + 4).min(halves[seat].width - 4 - oars);
            let rest = last_columns(halves[seat], halves[seat].width - name_width);
            self.name(canvas, Rect { width: name_width, ..halves[seat] }, 0, seat);
            let mut line = canvas.line(Rect { width: rest.width.min(4 + oars), ..rest }, 0);
            self.oars(line.put(&format!(" {}", self.columns[seat]), PLAIN).skip(1), seat);
        }
        if let Some(ghost) = self.scene.ghost {
            let column = ghost.view.figure("column").to_string();
            ghost_badge(canvas, halves[1], 0).fit(&ghost.name.get(), STRONG).skip(1).put(&column, PLAIN);
        }
        let [die, prompt] = columns(last_rows(area, 1), 3);
        let style = canvas.look.chip(WHITE, BLOOD);
        canvas.line(die, 0).put(&self.die.map_or(" ? ".into(), |face| format!(" {face} ")), style);
        canvas.clickable(die, Key::Enter);
        self.draw_prompt(canvas, prompt);
    }

    fn name<'c>(&self, canvas: &'c mut Canvas, area: Rect, row: u16, seat: Seat) -> Pen<'c> {
        let mut line = seat_badge(canvas, area, row, seat);
        line.fit(&self.scene.names[seat], name_style(self.scene.movers.contains(&seat)));
        line
    }

    fn oars(&self, line: &mut Pen, seat: Seat) {
        if self.view.rowing.is_some() {
            let left = self.view.oars(seat);
            line.repeat('●', left.into(), STRONG).repeat('○', (OARS - left).into(), MUTED);
            if line.room() > 4 {
                line.put(" oars", MUTED);
            }
        }
    }

    fn draw_die(&self, canvas: &mut Canvas, area: Rect, scale: i32) {
        canvas.clickable(area, Key::Enter);
        let style = canvas.look.chip(WHITE, BLOOD);
        let mut painter = Painter::new(canvas, area);
        let die = Patch::new(0, painter.whole().height - DIE_SIZE * scale, DIE_SIZE * scale, DIE_SIZE * scale);
        if painter.look.has_pixels() {
            painter.rounded(die, scale, BLOOD);
        } else {
            painter.hatch(die, ' ', style);
        }
        let Some(face) = self.die else {
            if !painter.big_in(die.inset(scale), "?", WHITE) {
                painter.label_across(die, die.middle().1, "?", style);
            }
            return;
        };
        for (row, pips) in (0..).zip(PIPS[face as usize - 1]) {
            for (column, _) in (0..).zip(pips.chars()).filter(|&(_, pip)| pip != ' ') {
                let pip = Patch::new((1 + 2 * column) * scale, die.y + (1 + 2 * row) * scale, scale, scale);
                if painter.look.has_pixels() {
                    painter.fill(pip, WHITE);
                } else {
                    painter.label(pip.x, pip.y, "●", style);
                }
            }
        }
    }

    fn draw_prompt(&self, canvas: &mut Canvas, line: Rect) {
        if let Some(chosen) = self.choice {
            return self.draw_choices(canvas, line, chosen);
        }
        let turn = self.scene.whose_turn();
        let room = line.width.saturating_sub(width(&turn) + 1);
        let event = Some(text::last_event(self.view, self.scene)).filter(|event| width(event) <= room);
        let event = event.unwrap_or_else(|| text::last_fate(self.view));
        let mut pen = canvas.line(line, 0);
        pen.put(&turn, if self.scene.may_move() { ACCENT } else { STRONG }).skip((!turn.is_empty()).into());
        if !self.is_moving {
            pen.fit(&event, PLAIN);
        }
    }

    fn draw_choices(&self, canvas: &mut Canvas, line: Rect, chosen: i16) {
        let view = self.view;
        let roll = view.waiting_roll().unwrap_or(0);
        let is_roomy = line.width >= 64;
        let question = if line.width >= 46 { format!("Rolled {roll}. ") } else { String::new() };
        canvas.line(line, 0).put(&question, ACCENT);
        let mut x = line.x + width(&question);
        for (row, to) in view.choices() {
            let feature = view.river.at(river::landing(view.boats[view.mover()], roll + row));
            let outcome = match feature.map(Feature::is_trap) {
                Some(true) if is_roomy => format!(": trap to {to}"),
                Some(false) if is_roomy => format!(": current to {to}"),
                Some(true) => ": trap".into(),
                _ => format!(": to {to}"),
            };
            let way = ["-1", "keep", "+1"][(row + 1) as usize];
            let marker = if row == chosen { "▸" } else { " " };
            let label = format!("{marker}{way}{outcome} ");
            let style = match feature {
                _ if row == chosen => canvas.look.chip(BLACK, TREASURE),
                Some(feature) if feature.is_trap() => BAD,
                Some(_) => GOOD,
                None => STRONG,
            };
            let button = Rect { x, width: width(&label), ..line }.intersection(line);
            canvas.line(button, 0).put(&label, style);
            canvas.clickable(button, Key::Pick((row + 1) as usize));
            x += width(&label);
        }
    }
}
