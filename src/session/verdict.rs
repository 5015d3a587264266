//! How a match ended, in the words that both fronts use.

use std::time::Instant;

use crate::matches::Snapshot;
use crate::model::{Dare, DareStatus, Deal, Ending, Fate, Fixture, RatingChange, TOP_FIVE};
use crate::rules::{Reason, Recap, Seat};

/// For whoever is looking.
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Triumph,
    Even,
    Defeat,
}

pub struct Verdict {
    /// `You win!`
    pub headline: String,
    /// By how much, or why.
    pub detail: String,
    pub mood: Mood,
    /// For each seat, how far it came.
    pub standings: Vec<String>,
}

impl Verdict {
    pub fn of(snapshot: &Snapshot, ending: &Ending, seat: Option<Seat>, now: Instant) -> Self {
        let scene = snapshot.scene(seat, now);
        let recap = snapshot.fixture.discipline.game.recap(snapshot.view(seat), &scene);
        let (headline, mood) = headline(snapshot, ending, scene.you, &recap);
        let result = &ending.result;
        let detail = match (result.forfeited, result.reason) {
            (Some(seat), Reason::Timeout) => format!("{} ran out of time.", scene.who(seat)),
            (Some(seat), Reason::Abandoned) => format!("{} left the match.", scene.who(seat)),
            (Some(seat), _) => format!("{} resigned.", scene.who(seat)),
            (None, Reason::Aborted) if result.turns.contains(&0) => "A player made no first move.".into(),
            (None, Reason::Aborted) => String::new(),
            (None, _) => {
                let gap = ending.dare.as_ref().and_then(|dare| gap_to_ghost(snapshot, ending, dare));
                recap.margin + &gap.unwrap_or_default()
            }
        };
        Self { headline, detail, mood, standings: recap.standings }
    }
}

fn headline(snapshot: &Snapshot, ending: &Ending, you: Option<Seat>, recap: &Recap) -> (String, Mood) {
    let result = &ending.result;
    let dare = ending.dare.as_ref();
    let status = dare.map(|dare| dare.status);
    let wins = |name: &str| (format!("{name} wins."), if you.is_some() { Mood::Defeat } else { Mood::Triumph });
    let even = |words: &str| (words.into(), Mood::Even);
    match result.winner.or((status == Some(DareStatus::Won)).then_some(Seat::FIRST)) {
        Some(winner) if you == Some(winner) => ("You win!".into(), Mood::Triumph),
        Some(winner) => wins(&snapshot.names[winner]),
        None if status == Some(DareStatus::Lost) => wins(dare.and_then(Dare::rival).unwrap_or_default()),
        None if status == Some(DareStatus::Drew) => even("A draw."),
        None if status == Some(DareStatus::Waiting) => even("Your dare stands."),
        None if dare.is_none() && snapshot.ghost.is_some() => even("The dare goes back."),
        None if dare.is_none() && snapshot.fixture.terms.deal == Some(Deal::Dare) => even("No dare was left."),
        None if result.reason == Reason::Aborted => even("Aborted, with no result."),
        None if result.scores.len() > 1 => even("A draw."),
        None if !snapshot.state.has_succeeded(Seat::FIRST) => ("Game over.".into(), Mood::Defeat),
        None if recap.is_triumph => (format!("{}!", recap.verdict), Mood::Triumph),
        None => even(&format!("{}.", recap.verdict)),
    }
}

/// ` That is 3 turns better than mira.`
fn gap_to_ghost(snapshot: &Snapshot, ending: &Ending, dare: &Dare) -> Option<String> {
    let run = dare.rival_run.filter(|run| run.fate == Fate::Finished && snapshot.state.has_succeeded(Seat::FIRST))?;
    let gap = Some((ending.result.scores[Seat::FIRST] - run.score).abs()).filter(|&gap| gap > 0)?;
    let side = if dare.status == DareStatus::Won { "better" } else { "worse" };
    Some(format!(" That is {} {side} than {}.", dare.discipline.variant.unit.of(gap), dare.rival()?))
}

/// Whatever a seat has earned: its place, a personal best, its rating and its streak.
pub fn earned(fixture: &Fixture, ending: &Ending, seat: Seat) -> Vec<String> {
    let place = ending.places[seat].map(|place| match place {
        _ if fixture.terms.day().is_some() => format!("number {place} so far today"),
        1..=TOP_FIVE => format!("number {place} in the Top 5"),
        _ => format!("ranked {place}"),
    });
    let best = ending.places[seat].zip(ending.earlier_bests[seat]).map(|(place, earlier)| {
        let score = fixture.discipline.variant.unit.of(earlier.score);
        if place <= earlier.rank { format!("a personal best (was {score})") } else { format!("best ever {score}") }
    });
    let rating = ending.ratings[seat]
        .map(|RatingChange { before, after }| format!("rating {after:.0} ({:+.0})", after.round() - before.round()));
    let streak = ending.streak.filter(|&days| days > 1).map(|days| format!("{days} days in a row"));
    [place, best, rating, streak].into_iter().flatten().collect()
}
