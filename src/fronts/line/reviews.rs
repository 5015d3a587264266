//! A review, as text and as JSON.

use serde_json::json;

use super::printout::Printout;
use crate::base::text::listed;
use crate::rules::{Review, Seat};
use crate::session::{Reviewed, words};

/// So many of the graph's points are read out.
const POINTS_TOLD: usize = 10;

pub fn printout(Reviewed { fixture, review, .. }: &Reviewed) -> Printout {
    let Review { graph, seats, notes } = review.as_ref();
    let names = fixture.names();
    let mut lines = vec![format!("{}: {}.", fixture.title(), words::line_up(fixture))];
    for (name, seat) in names.iter().zip(seats) {
        lines.push(format!("{name}: {}", seat.summary));
        lines.extend(seat.findings.iter().map(|(label, finding)| format!("  {label}: {finding}.")));
    }
    let last = graph.points.len() - 1;
    let told = POINTS_TOLD.min(last).max(1);
    let samples = (0..=told).map(|index| graph.unit.show(graph.points[index * last / told]));
    lines.push(format!("{}, for {}, from start to end: {}.", graph.title, names[Seat::FIRST], listed(samples)));
    lines.extend(notes.iter().map(|note| format!("{}: {}", names[note.seat], note.text)));

    let (mistakes, swings): (Vec<_>, Vec<_>) = notes.iter().partition(|note| note.better.is_some());
    let (game, variant) = fixture.discipline.ids();
    let json = json!({"match": fixture.id, "game": game, "variant": variant, "players": names, "graph": graph,
                      "seats": seats, "notes": mistakes, "swings": swings});
    Printout::new(lines.join("\n"), &json)
}
