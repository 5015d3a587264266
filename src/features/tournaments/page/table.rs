//! A tournament's standings and its clock, for entrants and for the projector.

use std::time::Duration;

use crate::features::tournaments::following::Following;
use crate::features::tournaments::model::Tournament;
use crate::features::tournaments::standings::{Placing, Standings};
use crate::features::tournaments::words;
use crate::fronts::screen::{Context, Scroll};
use crate::model::PlayerId;
use crate::term::palette::{GOOD, MUTED, PLAIN, PLUM, PRIZE, STRONG, WHITE};
use crate::term::{Canvas, Rect};

/// Narrower than this, wins, draws and losses are left out.
const WIDE: u16 = 36;

/// Those of the tournament that the session follows.
pub fn standings_of<'a>(context: &Context<'a>) -> Option<&'a Standings> {
    Some(&Following::of(context.room)?.standings)
}

/// `starts in 5 min`, asking for a frame when that changes.
pub fn ticking(canvas: &mut Canvas, tournament: &Tournament, context: &Context) -> String {
    if let Some(left) = words::countdown(tournament, context.time).map(|left| left.as_secs()) {
        canvas.redraw_in(Duration::from_secs(if left <= 60 { 1 } else { (left - 1) % 60 + 1 }));
    }
    words::timing(tournament, context.time)
}

/// `4:59` or `1:04:59`, asking for a frame each second.
pub fn clock(canvas: &mut Canvas, tournament: &Tournament, context: &Context) -> Option<String> {
    let left = words::countdown(tournament, context.time)?.as_secs();
    canvas.redraw_in(Duration::from_millis(500));
    Some(match left / 3600 {
        0 => format!("{}:{:02}", left / 60, left % 60),
        hours => format!("{hours}:{:02}:{:02}", left / 60 % 60, left % 60),
    })
}

pub fn draw_scrolled(canvas: &mut Canvas, area: Rect, standings: &Standings, scroll: &Scroll, context: &Context) {
    let hidden = scroll.first(standings.entries.len(), area.height.saturating_sub(1).into());
    draw(canvas, area, standings, hidden, context.me.id());
}

/// As many as fit after the first `skipped`. The viewer's own row takes the last one's place if it is further down.
pub fn draw(canvas: &mut Canvas, area: Rect, standings: &Standings, skipped: usize, viewer: Option<PlayerId>) {
    if standings.entries.is_empty() {
        canvas.line(area, 0).put("Nobody has entered.", MUTED);
        return;
    }
    let heading = if area.width >= WIDE { "won drawn lost  points" } else { "points" };
    canvas.right(area, 0, heading, MUTED);
    let room = usize::from(area.height.saturating_sub(1));
    let mut shown: Vec<_> = standings.entries.iter().skip(skipped).take(room).collect();
    let own = standings.of(viewer);
    if let Some((last, own)) = shown.last_mut().zip(own).filter(|(last, own)| own.rank > last.rank) {
        *last = own;
    }
    let rank_width = standings.entries.len().to_string().len();
    for (line, entry) in area.rows().skip(1).zip(shown) {
        draw_row(canvas, line, entry, rank_width, own == Some(entry), standings.tournament.is_open());
    }
}

fn draw_row(canvas: &mut Canvas, line: Rect, entry: &Placing, rank_width: usize, is_own: bool, is_open: bool) {
    let Placing { rank, name, score, .. } = entry;
    let chip = canvas.look.chip(WHITE, PLUM);
    let style = |ordinary| if is_own { chip } else { ordinary };
    let leads = *rank <= 3 && score.points > 0;
    canvas.fill(line, ' ', style(PLAIN));
    if line.width >= WIDE {
        canvas.right(
            line,
            0,
            &format!("{:>3} {:>5} {:>4}        ", score.wins, score.draws, score.losses),
            style(MUTED),
        );
    }
    canvas.right(line, 0, &score.points.to_string(), style(if leads { PRIZE } else { STRONG }));
    let mut pen = canvas.line(line, 0);
    pen.put(&format!("{rank:>rank_width$} "), style(if leads { PRIZE } else { MUTED }));
    pen.put(name, style(if leads { STRONG } else { PLAIN }));
    if is_open && score.is_doubled() {
        pen.put(" x2", style(GOOD));
    }
}
