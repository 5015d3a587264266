//! How a tournament ends: its first three on a podium, and then everyone.

use super::table;
use crate::base::text::count;
use crate::features::tournaments::standings::{Placing, Standings};
use crate::fronts::screen::{Context, Scroll, marquee};
use crate::term::palette::{BLACK, DUSK, GRAPE, NIGHT, PRIZE, SILVER, TREASURE, WHITE, WOOD, on};
use crate::term::{Canvas, Color, LETTER_HEIGHT, Painter, Patch, Rect, below, big_scale, big_width, centred, rows};

/// For each place: its column from the left, its height in eighths of the highest, and its colour.
const STEPS: [(i32, i32, Color); 3] = [(1, 8, TREASURE), (0, 7, SILVER), (2, 6, WOOD)];
const TABLE_WIDTH: u16 = 48;

pub fn draw(canvas: &mut Canvas, area: Rect, standings: &Standings, scroll: &Scroll, context: &Context) {
    let first = standings.winner();
    let is_painted = first.is_some() && canvas.look.has_pixels();
    let [picture, words] = rows(area, if is_painted { area.height * 3 / 5 } else { 1 });
    if is_painted {
        paint(canvas, picture, &standings.entries);
    }
    if let Some(first) = first {
        canvas.centre(words, 0, &format!("★ {} wins! ★", first.name), PRIZE);
    }
    // A large window shows the table in several columns.
    let table = below(words, 1);
    let rows_each = usize::from(table.height.saturating_sub(1).max(1));
    let needed = standings.entries.len().div_ceil(rows_each).max(1);
    let columns = (table.width / (TABLE_WIDTH + 4)).clamp(1, needed.min(8) as u16);
    let table = centred(table, columns * (TABLE_WIDTH + 4) - 4, table.height);
    let hidden = scroll.first(standings.entries.len(), rows_each * usize::from(columns));
    for column in 0..columns {
        let part = Rect { x: table.x + column * (TABLE_WIDTH + 4), width: TABLE_WIDTH.min(table.width), ..table };
        table::draw(
            canvas,
            part,
            standings,
            hidden + usize::from(column) * rows_each,
            context.me.id().filter(|_| columns == 1),
        );
    }
}

fn paint(canvas: &mut Canvas, area: Rect, entries: &[Placing]) {
    let mut painter = Painter::new(canvas, area);
    let whole = painter.whole();
    for (band, colour) in (0..).zip([NIGHT, DUSK, GRAPE]) {
        painter.fill(Patch::new(0, whole.height * band / 3, whole.width, whole.height), colour);
    }
    for side in [Rect { width: area.width / 2, ..area }, area] {
        marquee::throw_confetti(canvas, side, 1.0);
    }
    let mut painter = Painter::new(canvas, area);
    let width = (whole.width / 3).min(whole.height.max(18));
    let left = (whole.width - 3 * width) / 2;
    let first_three: Vec<_> = entries.iter().filter(|entry| entry.score.points > 0).zip(STEPS).collect();
    let highest = (whole.height * 3 / 5).max(12);
    // The names are all of one size, so that none outshines the winner's.
    let scales = first_three.iter().map(|(entry, _)| big_scale(&entry.name, width - 4, whole.height - highest - 3));
    let scale = scales.min().flatten().map(|scale| scale.min(2));
    for (entry, (column, eighths, colour)) in first_three {
        // Even, so that its top is that of a row of text.
        let height = highest * eighths / 8 / 2 * 2;
        let step = Patch::new(left + column * width, whole.height - height, width, height);
        painter.fill(step, colour);
        painter.big_in(Patch { y: step.y + 1, height: height - 3, ..step }, &entry.rank.to_string(), BLACK);
        painter.label_across(step, whole.height - 2, &count(entry.score.points, "point"), on(BLACK, colour));
        let Some((scale, name_width)) = scale.zip(big_width(&entry.name)) else {
            painter.label_across(step, step.y - 2, &entry.name, on(WHITE, BLACK).bold());
            continue;
        };
        let above = Patch { y: step.y - LETTER_HEIGHT * scale - 2, height: LETTER_HEIGHT * scale, ..step };
        let name = above.resized(name_width * scale, above.height);
        painter.fill(name.inset(-1), NIGHT);
        painter.big(name.x, name.y, &entry.name, scale, WHITE);
    }
}
