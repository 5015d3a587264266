//! Beside the shelves: medals, the calendar of dailies, and bests.

use super::art::MEDAL;
use crate::features::cabinet::model::{Cabinet, Calendar, WEEKS_SHOWN};
use crate::rules::Medal;
use crate::term::palette::{ACCENT, BLACK, MUTED, PLAIN, SILVER, STRONG, TREASURE, WOOD};
use crate::term::{Canvas, Painter, Rect, below, columns};

pub const WIDTH: u16 = 24;
const MEDAL_ROWS: u16 = 3;
/// With its heading, and the names of the days.
const CALENDAR_ROWS: u16 = WEEKS_SHOWN as u16 + 2;
/// The rows that they take with a few bests.
pub const HEIGHT: u16 = MEDAL_ROWS + CALENDAR_ROWS + 4;

pub fn draw(canvas: &mut Canvas, area: Rect, cabinet: &Cabinet) {
    let gap = u16::from(area.height > HEIGHT + cabinet.bests.len() as u16);
    draw_medals(canvas, area, cabinet.medals);
    let rest = below(area, MEDAL_ROWS + gap);
    draw_calendar(canvas, rest, &cabinet.calendar);
    draw_bests(canvas, below(rest, CALENDAR_ROWS + gap), cabinet);
}

fn draw_medals(canvas: &mut Canvas, area: Rect, medals: [(Medal, u32); 3]) {
    let mut free = Rect { height: MEDAL_ROWS, ..area };
    for (medal, won) in medals {
        let [place, rest] = columns(free, area.width / 3);
        free = rest;
        if canvas.look.has_pixels() {
            Painter::new(canvas, place).sprite(0, 0, MEDAL.coloured([WOOD, SILVER, TREASURE][medal as usize]));
        }
        let beside = if canvas.look.has_pixels() { MEDAL.width() as u16 + 1 } else { 0 };
        canvas.line(place, 1).at(beside).put(&won.to_string(), if won > 0 { STRONG } else { MUTED });
        canvas.line(place, 0).put(medal.name(), MUTED);
    }
}

fn draw_calendar(canvas: &mut Canvas, area: Rect, calendar: &Calendar) {
    canvas.line(area, 0).put(&calendar.heading(), STRONG);
    canvas.line(area, 1).put(" M  T  W  T  F  S  S", MUTED);
    let played = canvas.look.chip(BLACK, TREASURE);
    for (row, week) in (2..).zip(calendar.weeks()) {
        let mut line = canvas.line(area, row);
        for day in week {
            let style = match calendar.was_played(day) {
                true => played,
                false if day == calendar.today => ACCENT,
                false => MUTED,
            };
            line.put(&format!("{:2}", day.of_month()), style).skip(1);
        }
    }
}

fn draw_bests(canvas: &mut Canvas, area: Rect, cabinet: &Cabinet) {
    canvas.line(area, 0).put("Bests", STRONG).end(if cabinet.bests.is_empty() { "none yet" } else { "" }, MUTED);
    for (row, (variant, score)) in (1..).zip(&cabinet.bests) {
        canvas.line(area, row).put(&variant.title(), MUTED).end(&score.to_string(), PLAIN);
    }
}
