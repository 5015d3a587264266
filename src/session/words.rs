//! Sentences and listings that the full screen, line mode and the operator's commands all use.

use serde::Serialize;

use crate::code::LinkCode;
use crate::config::PublicAddress;
use crate::game::{About, Reason, Seat, Unit, Variant};
use crate::lobby::LINK_LIFE;
use crate::matches::{Series, Snapshot};
use crate::player::PlayerId;
use crate::store::{Board, Ending, Fixture, Occupant, Played, Profile, Score, TOP_FIVE};
use crate::text::{count, padded};

/// A result for people and for programs.
pub struct Report {
    pub text: String,
    pub json: String,
}

impl Report {
    pub fn new(text: impl Into<String>, json: &impl Serialize) -> Self {
        Self { text: text.into(), json: serde_json::to_string(json).expect("reports are plain data") }
    }

    pub fn into_form(self, json: bool) -> String {
        if json { self.json } else { self.text }
    }
}

/// A heading and its lines, or what to say when there are none.
pub fn listing(heading: &str, lines: impl IntoIterator<Item = String>, when_empty: &str) -> String {
    let body = lines.into_iter().collect::<Vec<_>>().join("\n");
    format!("{heading}\n{}", if body.is_empty() { when_empty } else { &body }).trim_start_matches('\n').into()
}

pub fn leaderboard(board: Board, limit: u32, entries: &[Score]) -> Report {
    #[derive(Serialize)]
    struct Json<'a> {
        game: &'a str,
        variant: &'a str,
        unit: Unit,
        #[serde(skip_serializing_if = "Option::is_none")]
        day: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        par: Option<f64>,
        entries: &'a [Score],
    }
    let ((game, variant), &Variant { unit, par, .. }) = (board.discipline.ids(), board.discipline.variant);
    let line = |entry: &Score| {
        let guest = if entry.guest { " (guest)" } else { "" };
        format!("{}. {} {}{guest}", entry.rank, padded(&entry.name, 12), unit.of(entry.score))
    };
    let heading =
        format!("Top {limit}: {}{}", board.title(), par.map_or(String::new(), |par| format!(" (par {par:.1})")));
    let json = Json { game, variant, unit, day: board.day.map(|day| day.to_string()), par, entries };
    Report::new(listing(&heading, entries.iter().map(line), "No scores yet."), &json)
}

pub fn rules(about: &About) -> String {
    format!("{}\nMoves: {}.", about.rules, about.moves)
}

/// `ann vs bot (hard)`
pub fn line_up(fixture: &Fixture) -> String {
    fixture.seats.iter().map(|occupant| labelled(fixture, occupant)).collect::<Vec<_>>().join(" vs ")
}

fn labelled(fixture: &Fixture, occupant: &Occupant) -> String {
    match occupant {
        Occupant::Bot(level) if fixture.discipline.variant.bots.len() > 1 => format!("bot ({})", level.name()),
        _ => occupant.name().into(),
    }
}

pub fn match_title(fixture: &Fixture) -> String {
    Board { discipline: fixture.discipline, day: fixture.format.day() }.title()
}

/// A game that is lost alone ends with no score at all.
pub fn is_solo_success(Ending { result, .. }: &Ending) -> bool {
    result.reason == Reason::Finished && matches!(result.scores[..], [score] if score > 0)
}

/// Who won, and why.
pub fn verdict(snapshot: &Snapshot, ending: &Ending, seat: Option<Seat>) -> (String, String) {
    let (result, you) = (&ending.result, snapshot.you(seat));
    let who = |seat: Seat| if you == Some(seat) { "You" } else { &snapshot.names[seat] };
    let headline = match result.winner {
        _ if result.reason == Reason::Aborted => "Aborted, with no result.".into(),
        Some(winner) if you == Some(winner) => "You win!".into(),
        Some(winner) => format!("{} wins.", who(winner)),
        None if result.scores.len() > 1 => "A draw.".into(),
        None if is_solo_success(ending) => "Well done!".into(),
        None => "Game over.".into(),
    };
    let why = result.forfeited.map(|seat| match result.reason {
        Reason::Timeout => format!("{} ran out of time.", who(seat)),
        Reason::Abandoned => format!("{} left the match.", who(seat)),
        _ => format!("{} resigned.", who(seat)),
    });
    (headline, why.unwrap_or_default())
}

/// One seat's score, and then whatever it has earned.
pub fn outcome_of(fixture: &Fixture, ending: &Ending, seat: Seat) -> (String, Vec<String>) {
    let (unit, result) = (fixture.discipline.unit(fixture.seats.len()), &ending.result);
    let score = match (unit, fixture.discipline.variant.par) {
        (Unit::Turns, Some(par)) => format!("{} (par {par:.1})", unit.of(result.scores[seat])),
        (Unit::Turns, None) => unit.of(result.scores[seat]),
        (Unit::Points, _) => format!("{} in {}", unit.of(result.scores[seat]), count(result.turns[seat], "turn")),
    };
    let place = ending.places[seat].map(|place| match place {
        1..=TOP_FIVE => format!("number {place} in the Top 5"),
        _ => format!("ranked {place}"),
    });
    let rating = ending.ratings[seat]
        .map(|(before, after)| format!("rating {after:.0} ({:+.0})", after.round() - before.round()));
    (score, place.into_iter().chain(rating).collect())
}

/// `2-1`, with draws after it, once there has been a rematch.
pub fn series(snapshot: &Snapshot) -> Option<String> {
    let Series { wins: [first, second], draws } = snapshot.series;
    let earlier = (first + second + draws).saturating_sub(snapshot.ending.is_some().into());
    let drawn = if draws > 0 { format!(", {draws} drawn") } else { String::new() };
    (earlier > 0).then(|| format!("series {first}-{second}{drawn}"))
}

/// How a match went for one of its players: a word, and against whom or with what score.
pub fn played(Played { fixture, ending, .. }: &Played, player: PlayerId) -> (&'static str, String) {
    let mut seats = Seat::all(fixture.seats.len());
    let seat = seats
        .find(|&seat| fixture.seats[seat].person().is_some_and(|person| person.id == player))
        .unwrap_or(Seat::FIRST);
    let solo = fixture.seats.len() == 1;
    let word = match ending.result.winner {
        _ if ending.result.reason == Reason::Aborted => "aborted",
        _ if solo && ending.result.forfeited.is_some() => "gave up",
        _ if solo => fixture.format.name(),
        Some(winner) if winner == seat => "won",
        Some(_) => "lost",
        None => "drew",
    };
    match solo {
        true => (word, fixture.discipline.variant.unit.of(ending.result.scores[0])),
        false => (word, format!("vs {}", labelled(fixture, &fixture.seats[seat.other()]))),
    }
}

pub fn record_of(profile: &Profile) -> String {
    format!("{} won, {} lost, {} drawn", profile.wins, profile.losses, profile.draws)
}

pub fn link_instructions(address: &PublicAddress, code: &LinkCode) -> String {
    format!(
        "Within {} minutes, run this with your other key:\n{} link {code}\nDo not share this code: whoever uses it becomes you.",
        LINK_LIFE.as_secs() / 60,
        address.ssh("", "")
    )
}
