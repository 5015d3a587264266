//! Beside or beneath the map: the purses, and the log.

use super::ghost::Comparison;
use super::log::Log;
use crate::base::text::count;
use crate::games::dungeon::rules::View;
use crate::games::dungeon::tally::{LAST_LEVEL, Status, Tally};
use crate::games::dungeon::text;
use crate::games::seats::{draw_plaque, ghost_badge, seat_badge};
use crate::rules::{Ghost, Scene, Seat};
use crate::term::palette::{BAD, BLACK, BLOOD, GOOD, MUTED, PLAIN, PRIZE, SILVER, STONE, STRONG, WHITE, WOOD, on};
use crate::term::{Canvas, Rect, Style, below};

const LOW_POINTS: i64 = 30;

fn purse_style(tally: &Tally) -> Style {
    if tally.points <= LOW_POINTS { BAD } else { PRIZE }
}

/// The runner who is shown, and then any rival or ghost. Returns the room that is left.
pub fn draw_beside(
    canvas: &mut Canvas,
    area: Rect,
    view: &View,
    scene: &Scene,
    seat: Seat,
    comparison: &Comparison,
) -> Rect {
    let tally = &view.runs[seat].tally;
    seat_badge(canvas, area, 0, seat).fit(&scene.names[seat], STRONG);
    let scale = i32::from(area.width / 19).min(i32::from(area.height / 26));
    let plaque = draw_plaque(canvas, below(area, 2), seat, tally.points, scale);
    let mut free = below(area, if plaque > 0 { plaque + 3 } else { 1 });
    canvas.line(free, 0).put(&count(tally.points, "point"), purse_style(tally));
    let level = format!("Level {} of {LAST_LEVEL}", tally.level);
    canvas.line(free, 1).put(&if tally.status == Status::Playing { level } else { text::state(tally) }, PLAIN);
    canvas.line(free, 2).put(&count(tally.kills, "kill"), MUTED).end(&count(tally.turns, "turn"), MUTED);
    if tally.level > 1 {
        canvas.line(free, 3).put(&count(tally.arrows, "arrow"), PLAIN).end(&"↑".repeat(tally.arrows.into()), STRONG);
    }
    free = below(free, 4 + u16::from(tally.level > 1));
    if view.runs.len() > 1 {
        let rival = &view.runs[seat.other()].tally;
        seat_badge(canvas, free, 0, seat.other()).fit(&scene.names[seat.other()], STRONG);
        canvas.line(free, 1).put(&count(rival.points, "point"), STRONG);
        canvas.line(free, 2).put(&text::state(rival), PLAIN).end(&count(rival.turns, "turn"), MUTED);
        free = below(free, 4);
    }
    if let Some(ghost) = scene.ghost {
        draw_ghost(canvas, free, ghost, comparison.in_words(tally, ghost));
        free = below(free, 5);
    }
    free
}

/// Beside the map and not on it, where it would show the way.
fn draw_ghost(canvas: &mut Canvas, area: Rect, ghost: &Ghost, (lead, style): (String, Style)) {
    ghost_badge(canvas, area, 0).put(&ghost.name.get(), STRONG).end(if ghost.over { "done" } else { "ghost" }, MUTED);
    canvas.line(area, 1).put(&count(ghost.view.figure("points"), "point"), STRONG);
    let level = format!("level {}", ghost.view.figure("level"));
    canvas.line(area, 2).put(&level, PLAIN).end(&count(ghost.turns, "turn"), MUTED);
    canvas.line(area, 3).put(&lead, style);
}

/// Like `draw_beside`, on one row.
pub fn draw_beneath(canvas: &mut Canvas, area: Rect, view: &View, scene: &Scene, seat: Seat) -> Rect {
    let tally = &view.runs[seat].tally;
    let mut line = seat_badge(canvas, area, 0, seat);
    line.put(&count(tally.points, "point"), purse_style(tally)).put(&format!(" Level {}", tally.level), PLAIN);
    if tally.arrows > 0 {
        line.put(&format!(" ↑{}", tally.arrows), STRONG);
    }
    let corner = Rect { x: area.right() - 11, width: 11, ..area };
    if view.runs.len() > 1 {
        let Tally { points, level, .. } = view.runs[seat.other()].tally;
        seat_badge(canvas, corner, 0, seat.other()).put(&format!("{points} L{level}"), PLAIN);
    } else if let Some(Ghost { view, .. }) = scene.ghost {
        ghost_badge(canvas, corner, 0).put(&format!("{} L{}", view.figure("points"), view.figure("level")), PLAIN);
    } else {
        canvas.line(area, 0).end(&count(tally.turns, "turn"), MUTED);
    }
    below(area, 1)
}

pub fn draw_log(canvas: &mut Canvas, area: Rect, log: &Log) {
    for (row, line) in (0..area.height).zip(&log.0) {
        let style = match line.points {
            _ if row > 1 => MUTED,
            _ if line.is_bad => BAD,
            1.. => GOOD,
            _ => PLAIN,
        };
        let points = if line.points == 0 { String::new() } else { format!("{:+}", line.points) };
        canvas.line(area, row).put(&line.words(), style).end(&points, style);
    }
}

/// On one row, for a board in pixels.
pub fn draw_legend(canvas: &mut Canvas, area: Rect) {
    let signs = [
        ("►", on(WHITE, BLOOD), "monster"),
        ("●", on(BLACK, STONE), "hole"),
        (" ", on(BLACK, BLACK), "wall"),
        ("■", on(SILVER, WOOD), "case"),
    ];
    let mut line = canvas.line(area, 0);
    for (sign, style, meaning) in signs {
        line.put(sign, style).skip(1).put(meaning, MUTED).skip(2);
    }
}
