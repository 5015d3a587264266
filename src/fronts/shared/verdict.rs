//! How a match ended, in the words that both fronts use.

use std::time::Instant;

use crate::base::text::count;
use crate::config::PublicAddress;
use crate::matches::Snapshot;
use crate::model::{Ending, GhostResult, SeatResult, Share};
use crate::rules::{Catalog, Reason, Recap, Seat, Square, Variant, WayOn};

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
        let recap = snapshot.fixture.variant.game.recap(snapshot.view(seat), &scene);
        let (headline, mood) = headline(snapshot, ending, scene.you, &recap);
        let result = &ending.result;
        let forfeit = |seat: Seat, reason| match reason {
            Reason::Timeout => format!("{} ran out of time.", scene.who(seat)),
            Reason::Abandoned => format!("{} left the match.", scene.who(seat)),
            _ => format!("{} resigned.", scene.who(seat)),
        };
        let detail = match (result.forfeited, result.reason) {
            // In a race, the other runner may have given up before.
            (Some(seat), reason)
                if result.scores.len() > 1
                    && let Some(first) = snapshot.state.forfeit(seat.other()) =>
            {
                format!("{} {}", forfeit(seat.other(), first), forfeit(seat, reason))
            }
            (Some(seat), reason) => forfeit(seat, reason),
            (None, Reason::Aborted) if result.turns.contains(&0) => "A player made no first move.".into(),
            (None, Reason::Aborted) => String::new(),
            (None, _) => {
                let gap = ending.ghost.as_ref().and_then(|ghost| gap_to_ghost(snapshot, ending, ghost));
                // After the winner's name, the margin would pass for theirs.
                let whose = match (ending.ghost.as_ref().map(|ghost| ghost.result), scene.you) {
                    (Some(SeatResult::Lost), Some(_)) => "Your run: ".into(),
                    (Some(SeatResult::Lost), None) => format!("{}'s run: ", snapshot.name(Seat::FIRST)),
                    _ => String::new(),
                };
                whose + &recap.margin + &gap.unwrap_or_default()
            }
        };
        Self { headline, detail, mood, standings: recap.standings }
    }
}

fn headline(snapshot: &Snapshot, ending: &Ending, you: Option<Seat>, recap: &Recap) -> (String, Mood) {
    let result = &ending.result;
    let wins = |name: &str| (format!("{name} wins."), if you.is_some() { Mood::Defeat } else { Mood::Triumph });
    let even = |words: &str| (words.into(), Mood::Even);
    let has_beaten_ghost = ending.ghost.as_ref().is_some_and(|ghost| ghost.result == SeatResult::Won);
    match result.winner.or(has_beaten_ghost.then_some(Seat::FIRST)) {
        Some(winner) if you == Some(winner) => ("You win!".into(), Mood::Triumph),
        Some(winner) => wins(&snapshot.name(winner)),
        None if let Some(ghost) = &ending.ghost => match ghost.result {
            SeatResult::Drew => even("A draw."),
            _ => wins(&ghost.player.label()),
        },
        None if let Some(headline) = ending.headline => even(headline),
        None if result.reason == Reason::Aborted => even("Aborted, with no result."),
        None if result.scores.len() > 1 => even("A draw."),
        None if !snapshot.state.has_succeeded(Seat::FIRST) => ("Game over.".into(), Mood::Defeat),
        None if recap.is_triumph => (format!("{}!", recap.verdict), Mood::Triumph),
        None => even(&format!("{}.", recap.verdict)),
    }
}

/// ` That is 3 turns better than mira.`
fn gap_to_ghost(snapshot: &Snapshot, ending: &Ending, ghost: &GhostResult) -> Option<String> {
    let score = ghost.score.filter(|_| snapshot.state.has_succeeded(Seat::FIRST))?;
    let gap = Some((ending.result.scores[Seat::FIRST] - score).abs()).filter(|&gap| gap > 0)?;
    let side = if ghost.result == SeatResult::Won { "better" } else { "worse" };
    Some(format!(" That is {} {side} than {}.", snapshot.fixture.variant.unit.of(gap), ghost.player.label()))
}

/// What a player's ending leads to, if that is on offer.
pub fn way_on(snapshot: &Snapshot, seat: Seat, offered: Catalog) -> Option<(Variant, WayOn)> {
    let way = snapshot.fixture.variant.way_on.filter(|_| snapshot.was_played())?;
    let next = offered.find(way.game, Some(way.variant)).ok()?;
    (!way.must_be_earned || snapshot.state.has_succeeded(seat)).then_some((next, way))
}

/// A few lines to paste to friends, once a run that is meant for sharing has ended.
pub fn share(snapshot: &Snapshot, address: &PublicAddress, in_unicode: bool) -> Option<String> {
    let fixture = &snapshot.fixture;
    let ending = snapshot.ending.as_ref()?;
    let Share { heading, note, command, path } = ending.share.as_ref()?;
    let variant = fixture.variant;
    let turns = ending.result.turns[0];
    let turns = if variant.unit.is_fewer_better() { variant.unit.of(turns.into()) } else { count(turns, "turn") };
    let mut score = match (snapshot.state.has_succeeded(Seat::FIRST), ending.result.forfeited) {
        (true, _) => match variant.par {
            Some(par) => format!("{turns} (par {par:.1})"),
            None if variant.unit.is_fewer_better() => turns,
            None => format!("{} in {turns}", variant.unit.of(ending.result.scores[0])),
        },
        (false, None) => format!("Lost after {turns}"),
        (false, Some(_)) => format!("Gave up after {turns}"),
    };
    score.extend(note.as_ref().map(|note| format!(", {note}")));
    let squares = if snapshot.squares.is_empty() { &[Square::Still] } else { &snapshot.squares[..] };
    let mut lines =
        vec![heading.clone(), score, row_of(squares, in_unicode), format!("{} {command}", address.ssh("-t ", ""))];
    lines.extend(address.url(path));
    Some(lines.join("\n"))
}

/// Each kind has a shape of its own, for readers who cannot tell the colours apart.
fn row_of(squares: &[Square], in_unicode: bool) -> String {
    let [fast, slow, still, back] = if in_unicode { ["🟩", "🟡", "➖", "🔻"] } else { ["#", "+", ".", "-"] };
    let written = |square: &Square| match square {
        Square::Fast => fast.into(),
        Square::Slow => slow.into(),
        Square::Still => still.into(),
        Square::Back => back.into(),
        Square::Failed(reach) => format!("{back}{reach} "),
        Square::Solved(reach) => format!("{fast}{reach} "),
    };
    squares.iter().map(written).collect::<String>().trim_end().into()
}
