//! A tournament's standings and its clock, for entrants and for the projector.

use std::time::Duration;

use crate::base::text::clock_face;
use crate::features::tournaments::following::Following;
use crate::features::tournaments::model::Tournament;
use crate::features::tournaments::scoring::Placing;
use crate::features::tournaments::standings::Standings;
use crate::features::tournaments::words;
use crate::fronts::screen::Context;
use crate::fronts::screen::rooms::standings::{Ranking, Row};
use crate::model::PlayerId;
use crate::term::Canvas;
use crate::term::palette::GOOD;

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

/// The same, with the time of day for one that is yet to start.
pub fn ticking_with_time(canvas: &mut Canvas, tournament: &Tournament, context: &Context) -> String {
    let ticking = ticking(canvas, tournament, context);
    if context.time < tournament.starts {
        return format!("{ticking}, at {}", context.config.zone().show(tournament.starts));
    }
    ticking
}

/// `4:59` or `1:04:59`, asking for a frame each second.
pub fn clock(canvas: &mut Canvas, tournament: &Tournament, context: &Context) -> Option<String> {
    let left = words::countdown(tournament, context.time)?.as_secs();
    canvas.redraw_in(Duration::from_millis(500));
    Some(clock_face(left))
}

impl Ranking for Standings {
    fn count(&self) -> usize {
        self.entries.len()
    }

    fn row(&self, index: usize) -> Row {
        let Placing { rank, name, kind, score, .. } = &self.entries[index];
        Row {
            rank: *rank,
            name: name.get(),
            kind: *kind,
            mark: (self.tournament.is_open() && score.is_doubled()).then(|| ("x2".into(), GOOD)),
            details: format!("{:>3} {:>5} {:>4}", score.wins, score.draws, score.losses),
            points: score.points,
        }
    }

    fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.entries.iter().position(|entry| entry.player == player)
    }

    fn heading(&self) -> &'static str {
        "won drawn lost"
    }

    fn verdict(&self) -> Option<String> {
        self.winner().map(|first| format!("{} wins!", first.name))
    }
}
