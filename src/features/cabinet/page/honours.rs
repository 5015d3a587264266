//! Beside the shelves: medals, the calendar of dailies, and bests.

use super::art::MEDAL;
use crate::features::cabinet::model::{Cabinet, Calendar, WEEKS_SHOWN};
use crate::rules::Medal;
use crate::term::palette::{ACCENT, AMBER, BLACK, MUTED, PLAIN, SILVER, SLATE, STRONG, TREASURE, WHITE, on};
use crate::term::{Canvas, Painter, Patch, Rect, below, width};

pub const WIDTH: u16 = 24;
const MEDAL_ROWS: u16 = 4;
/// With its heading, and the names of the days.
const CALENDAR_ROWS: u16 = WEEKS_SHOWN as u16 + 2;

pub fn draw(canvas: &mut Canvas, area: Rect, cabinet: &Cabinet) {
    let gap = u16::from(area.height > MEDAL_ROWS + CALENDAR_ROWS + 2 + cabinet.bests.len() as u16);
    draw_medals(canvas, area, cabinet.medals);
    let rest = below(area, MEDAL_ROWS + gap);
    draw_calendar(canvas, rest, &cabinet.calendar);
    draw_bests(canvas, below(rest, CALENDAR_ROWS + gap), cabinet);
}

fn draw_medals(canvas: &mut Canvas, area: Rect, medals: [(Medal, u32); 3]) {
    let mut painter = Painter::new(canvas, Rect { height: MEDAL_ROWS, ..area });
    for (x, (medal, won)) in (0..).step_by(usize::from(WIDTH / 3)).zip(medals) {
        let place = Patch::new(x, 0, 6, MEDAL.height());
        let metal = if won > 0 { [AMBER, SILVER, TREASURE][medal as usize] } else { SLATE };
        painter.sprite_in(place, MEDAL.coloured(metal));
        let style = if won > 0 { painter.look.chip(BLACK, metal) } else { on(WHITE, metal) };
        painter.label_across(place, place.bottom() - 4, &won.to_string(), style);
        painter.label_across(place, place.bottom(), medal.name(), MUTED);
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
        let (title, with_unit) = (variant.title(), variant.unit.of(*score));
        let score = if width(&title) + width(&with_unit) < area.width { with_unit } else { score.to_string() };
        canvas.line(area, row).put(&title, MUTED).end(&score, PLAIN);
    }
}
