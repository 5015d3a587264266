//! Above a board that others play at the same time: the clock, how many have finished, and the nearest ghosts.

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use crate::base::text::clock_face;
use crate::games::seats::GHOST_SIGN;
use crate::matches::Snapshot;
use crate::rules::Ghost;
use crate::session::Rivals;
use crate::term::palette::{BAD, BLACK, BLOOD, GOOD, MUTED, PLAIN, STRONG, TREASURE, WHITE};
use crate::term::{Canvas, Rect, Style, below, width};

/// The least that a game's screen needs.
const BOARD_ROWS: u16 = 17;
const MOST_ROWS: u16 = 3;
/// Until the last so many seconds the clock goes in steps, as each tick costs every player a frame.
const LAST_SECONDS: u64 = 30;
const STEP_SECONDS: u64 = 5;

/// Returns the room that is left for the board. A window with no row to spare has only the clock, over the header.
pub fn draw(canvas: &mut Canvas, area: Rect, rivals: &Rivals, snapshot: &Snapshot, now: Instant) -> Rect {
    let (clock, clock_style) = clock(canvas, rivals.ends_at.saturating_duration_since(now));
    let most_rows = area.height.saturating_sub(BOARD_ROWS).min(MOST_ROWS);
    if most_rows == 0 {
        let header = Rect { y: area.y - 1, ..area };
        canvas.right(header, 0, &clock, clock_style);
        return area;
    }
    // The board must keep its size as the figures grow, so the rows go by the most that those can take.
    let most_columns = |ghost: &Ghost| width(&ghost.name.get()) + 1 + 5 * ghost.view.figures().count() as u16;
    let wanted = 22 + rivals.ghosts.iter().map(most_columns).sum::<u16>();
    let strip = Rect { height: wanted.div_ceil(area.width).min(most_rows), ..area };
    let finished = format!(" {} of {} done", rivals.finished, rivals.runs);
    canvas.line(strip, 0).put(&clock, clock_style).put(&finished, MUTED);
    let (mut row, mut column) = (0, width(&clock) + width(&finished) + 2);
    for ghost in &rivals.ghosts {
        let figures = ghost.view.in_brief();
        let columns = width(&ghost.name.get()) + width(&figures) + 2;
        if column + columns > strip.width {
            (row, column) = (row + 1, 0);
        }
        let own = snapshot.state.headway.iter().flat_map(|own| own.trace.figures());
        let style = match ghost.view.figures().cmp(own) {
            Ordering::Greater => BAD,
            Ordering::Equal => PLAIN,
            Ordering::Less => GOOD,
        };
        let mut line = canvas.line(strip, row);
        line.at(column).put(GHOST_SIGN, MUTED).put(&ghost.name.get(), STRONG).skip(1).put(&figures, style);
        column += columns + 2;
    }
    below(area, strip.height)
}

/// It asks for a frame when it changes.
fn clock(canvas: &mut Canvas, left: Duration) -> (String, Style) {
    let seconds = left.as_millis().div_ceil(1000) as u64;
    let (step, style) = match seconds {
        ..=LAST_SECONDS => (1, canvas.look.chip(WHITE, BLOOD)),
        _ => (STEP_SECONDS, canvas.look.chip(BLACK, TREASURE)),
    };
    let shown = seconds.next_multiple_of(step);
    if shown > 0 {
        canvas.redraw_in(left - Duration::from_secs(shown - step));
    }
    (format!(" {} ", clock_face(shown)), style)
}
