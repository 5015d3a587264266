//! The end of a match: who won and why, the scores, and what they earned.

use super::context::Context;
use crate::game::{Seat, Square};
use crate::games::screen::{draw_ghost_name, seat_style};
use crate::matches::Snapshot;
use crate::model::DareStatus;
use crate::session::{tidings, words};
use crate::term::palette::{ACCENT, BAD, GOOD, MUTED, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Rect, Style, centred};

/// Just enough for the digest.
const WIDTH: u16 = 70;

/// Draws nothing while the match goes on.
pub fn draw(canvas: &mut Canvas, area: Rect, snapshot: &Snapshot, own: Option<Seat>, context: &Context) {
    let Some(ending) = &snapshot.ending else { return };
    let outcomes: Vec<_> = Seat::all(snapshot.names.len())
        .map(|seat| (seat, words::outcome_of(&snapshot.fixture, ending, seat)))
        .collect();
    let score_rows: u16 = outcomes.iter().map(|(_, (_, earned))| 1 + u16::from(!earned.is_empty())).sum();
    let dare = ending.dare.as_ref();
    let has_second_line = dare.is_some() || !snapshot.squares.is_empty();
    let inside = canvas.dialog(centred(area, WIDTH, score_rows + 11 + u16::from(has_second_line)), "");
    let (headline, why) = words::verdict(snapshot, ending, own);
    // A win is cheered for everyone but the loser, and so is a solo game that was seen through.
    let is_a_win = ending.result.winner.is_some_and(|winner| snapshot.you(own).is_none_or(|you| you == winner));
    let is_cheered = match dare.filter(|dare| dare.status.has_result()) {
        Some(dare) => dare.status == DareStatus::Won,
        None => is_a_win || words::is_solo_success(snapshot),
    };
    if is_cheered {
        canvas.centre(inside, 1, &format!("★  {headline}  ★"), PRIZE);
    } else {
        canvas.centre(inside, 1, &headline, STRONG);
    }
    canvas.centre(inside, 2, &why, PLAIN);
    let table = centred(inside, 46, inside.height);
    let mut row = 4;
    for (seat, (score, earned)) in outcomes {
        canvas
            .line(table, row)
            .put(seat.letter(), seat_style(seat).reversed())
            .skip(1)
            .put(&snapshot.names[seat], seat_style(seat));
        canvas.right(table, row, &score, STRONG);
        let has_lost =
            ending.result.winner == Some(seat.other()) || dare.is_some_and(|dare| dare.status == DareStatus::Lost);
        canvas.right(table, row + 1, &earned.join(" · "), if has_lost { PLAIN } else { GOOD });
        row += 1 + u16::from(!earned.is_empty());
    }
    if let Some((dare, run)) = dare.and_then(|dare| Some((dare, dare.rival_run?))) {
        draw_ghost_name(canvas, table, row, dare.rival().unwrap_or_default());
        canvas.right(table, row, &tidings::run(dare.discipline, run), STRONG);
        canvas.centre(inside, row + 2, if own.is_some() { "Press r for another dare." } else { "" }, PLAIN);
    } else if let Some(dare) = dare.filter(|dare| dare.status == DareStatus::Waiting) {
        canvas.centre(inside, row + 1, &tidings::prospect(dare), PLAIN);
        canvas.centre(inside, row + 2, &words::invite_line(context.address, &dare.code), ACCENT);
    } else if !snapshot.squares.is_empty() {
        draw_squares(canvas, inside, row + 1, &snapshot.squares);
        canvas.centre(inside, row + 2, "This is left in your terminal, to share, when you leave.", PLAIN);
    } else if let Some(own) = own.filter(|_| snapshot.fixture.terms.clocked) {
        let (text, style) = rematch_line(snapshot, own);
        canvas.centre(inside, row + 1, &text, style);
    } else if own.is_some() && snapshot.fixture.terms.repeatable {
        canvas.centre(inside, row + 1, "Press r to play again.", PLAIN);
    }
    row += u16::from(has_second_line);
    canvas.centre(inside, row + 3, &format!("match {}, with the digest", snapshot.fixture.id), MUTED);
    canvas.centre(inside, row + 4, &ending.digest.to_string(), MUTED);
}

/// Each kind has its own height, so that colour tells nothing alone.
fn draw_squares(canvas: &mut Canvas, area: Rect, row: u16, squares: &[Square]) {
    let mut line = canvas.line(area, row);
    line.at(area.width.saturating_sub(3 * squares.len() as u16) / 2 + 1);
    for square in squares {
        let (glyphs, style) = match square {
            Square::Fast => ("██", GOOD),
            Square::Slow => ("▄▄", PRIZE),
            Square::Still => ("··", MUTED),
            Square::Back => ("▼▼", BAD),
        };
        line.put(glyphs, style).skip(1);
    }
}

fn rematch_line(snapshot: &Snapshot, own: Seat) -> (String, Style) {
    let rival = snapshot.attendance[own.other()];
    let name = &snapshot.names[own.other()];
    if rival.absent {
        (snapshot.has_left(own.other()).message, MUTED)
    } else if snapshot.attendance[own].wants_rematch {
        (format!("Waiting for {name} to accept the rematch…"), PLAIN)
    } else if rival.wants_rematch {
        (format!("{name} wants a rematch! Press r."), ACCENT)
    } else {
        ("Press r for a rematch.".into(), PLAIN)
    }
}
