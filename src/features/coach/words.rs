//! A review, as text and as JSON.

use std::sync::Arc;

use serde_json::json;

use super::commands::{Reviewed, review_of};
use crate::base::text::listed;
use crate::fronts::line::{LineHooks, Printout, Remark};
use crate::fronts::shared::sentences;
use crate::model::Fixture;
use crate::rules::{Review, Seat};
use crate::session::Session;

/// So many of the graph's points are read out.
const POINTS_TOLD: usize = 10;

pub struct Hooks;

impl LineHooks for Hooks {
    fn after_match(&self, session: Arc<Session>, fixture: Arc<Fixture>, seat: Seat) -> Remark {
        Box::pin(async move {
            let Reviewed { review, .. } = review_of(session, fixture.id.clone()).await?;
            Ok(Some(format!("{} For more: review {}", review.seats[seat].summary, fixture.id)))
        })
    }
}

pub fn solution_in_words(Review { solution, .. }: &Review) -> Option<String> {
    (!solution.is_empty()).then(|| format!("The solution: {}.", listed(solution)))
}

pub fn printout(Reviewed { fixture, review, .. }: &Reviewed) -> Printout {
    let Review { graph, seats, notes, solution, .. } = review.as_ref();
    let names = fixture.names();
    let mut lines = vec![format!("{}: {}.", fixture.title(), sentences::line_up(fixture))];
    for (name, seat) in names.iter().zip(seats) {
        lines.push(format!("{name}: {}", seat.summary));
        lines.extend(seat.findings.iter().map(|(label, finding)| format!("  {label}: {finding}.")));
    }
    let last = graph.curve.len() - 1;
    let told = POINTS_TOLD.min(last).max(1);
    let samples = (0..=told).map(|index| graph.unit.show(graph.curve[index * last / told]));
    lines.push(format!("{}, for {}, from start to end: {}.", graph.title, names[Seat::FIRST], listed(samples)));
    lines.extend(notes.iter().map(|note| format!("{}: {}", names[note.seat], note.text)));
    lines.extend(solution_in_words(review));
    let (mistakes, swings): (Vec<_>, Vec<_>) = notes.iter().partition(|note| note.better.is_some());
    let (game, variant) = fixture.variant.ids();
    let json = json!({"match": fixture.id, "game": game, "variant": variant, "players": names, "graph": graph,
                      "seats": seats, "notes": mistakes, "swings": swings, "solution": solution});
    Printout::new(lines.join("\n"), &json)
}
