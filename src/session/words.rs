//! Sentences that both fronts use.

use crate::base::text::count;
use crate::config::PublicAddress;
use crate::game::{About, Reason, Seat, Unit};
use crate::lobby::{INVITE_LIFE, LINK_LIFE};
use crate::matches::{Series, Snapshot};
use crate::model::{
    Board, DareStatus, Deal, Ending, Fixture, Identity, InviteCode, LinkCode, Occupant, Played, PlayerId, Profile,
    RatingChange, TOP_FIVE,
};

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
    match fixture.terms.deal {
        Some(Deal::Dare) => format!("Dare: {}", fixture.discipline.title()),
        _ => Board { discipline: fixture.discipline, day: fixture.terms.day() }.title(),
    }
}

pub fn is_solo_success(snapshot: &Snapshot) -> bool {
    snapshot.names.len() == 1 && snapshot.state.has_succeeded(Seat::FIRST)
}

/// Who won, and why.
pub fn verdict(snapshot: &Snapshot, ending: &Ending, seat: Option<Seat>) -> (String, String) {
    let result = &ending.result;
    let you = snapshot.you(seat);
    let who = |seat: Seat| if you == Some(seat) { "You" } else { &snapshot.names[seat] };
    let dare = ending.dare.as_ref();
    let rival = dare.and_then(|dare| dare.rival()).unwrap_or_default();
    let status = dare.map(|dare| dare.status);
    let winner = result.winner.or((status == Some(DareStatus::Won)).then_some(Seat::FIRST));
    let headline = match winner {
        Some(winner) if you == Some(winner) => "You win!".into(),
        Some(winner) => format!("{} wins.", who(winner)),
        None if status == Some(DareStatus::Lost) => format!("{rival} wins."),
        None if status == Some(DareStatus::Drew) => "A draw.".into(),
        None if status == Some(DareStatus::Waiting) => "Your dare stands.".into(),
        None if dare.is_none() && snapshot.fixture.terms.deal == Some(Deal::Dare) => "No dare was left.".into(),
        None if result.reason == Reason::Aborted => "Aborted, with no result.".into(),
        None if result.scores.len() > 1 => "A draw.".into(),
        None if is_solo_success(snapshot) => "Well done!".into(),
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
    let unit = fixture.discipline.unit(fixture.seats.len());
    let result = &ending.result;
    let score = match (unit, fixture.discipline.variant.par) {
        (Unit::Turns, Some(par)) => format!("{} (par {par:.1})", unit.of(result.scores[seat])),
        (Unit::Turns, None) => unit.of(result.scores[seat]),
        (Unit::Points, _) => format!("{} in {}", unit.of(result.scores[seat]), count(result.turns[seat], "turn")),
    };
    let place = ending.places[seat].map(|place| match place {
        _ if fixture.terms.day().is_some() => format!("number {place} so far today"),
        1..=TOP_FIVE => format!("number {place} in the Top 5"),
        _ => format!("ranked {place}"),
    });
    let rating = ending.ratings[seat]
        .map(|RatingChange { before, after }| format!("rating {after:.0} ({:+.0})", after.round() - before.round()));
    let streak = ending.streak.filter(|&days| days > 1).map(|days| format!("{days} days in a row"));
    (score, place.into_iter().chain(rating).chain(streak).collect())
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
    let result = &ending.result;
    let seat = fixture.seat_with(player).unwrap_or(Seat::FIRST);
    let is_solo = fixture.seats.len() == 1;
    if let Some(dare) = ending.dare.as_ref().filter(|dare| dare.status.has_result()) {
        return (dare.status.name(), format!("a dare vs {}", dare.rival().unwrap_or_default()));
    }
    let word = match result.winner {
        Some(winner) if winner == seat => "won",
        Some(_) => "lost",
        None if result.reason == Reason::Aborted => "aborted",
        None if !is_solo => "drew",
        None if result.forfeited.is_some() => "gave up",
        None => fixture.format.name(),
    };
    if is_solo {
        return (word, fixture.discipline.variant.unit.of(result.scores[0]));
    }
    (word, format!("vs {}", labelled(fixture, &fixture.seats[seat.other()])))
}

/// A match in a few words, for anyone: `ann beat bot (hard)`.
pub fn gist(Played { fixture, ending, .. }: &Played) -> String {
    let name = |seat: Seat| labelled(fixture, &fixture.seats[seat]);
    let own = name(Seat::FIRST);
    let dare = ending.dare.as_ref().map(|dare| (dare.status, dare.rival().unwrap_or_default()));
    match (ending.result.winner, dare) {
        (Some(winner), _) => format!("{} beat {}", name(winner), name(winner.other())),
        (_, Some((DareStatus::Won, rival))) => format!("{own} beat {rival}'s ghost"),
        (_, Some((DareStatus::Lost, rival))) => format!("{own} lost to {rival}'s ghost"),
        _ if fixture.seats.len() > 1 => format!("{own} drew with {}", name(Seat::SECOND)),
        _ => format!("{own}, {}", fixture.discipline.variant.unit.of(ending.result.scores[0])),
    }
}

pub fn record_of(profile: &Profile) -> String {
    format!("{} won, {} lost, {} drawn", profile.wins, profile.losses, profile.draws)
}

pub fn link_instructions(address: &PublicAddress, code: &LinkCode) -> String {
    format!(
        "Within {} minutes, run this with your other key:\n{} link {code}\nDo not share this code: \
         whoever uses it becomes you.",
        LINK_LIFE.as_secs() / 60,
        address.ssh("", "")
    )
}

pub fn invite_instructions() -> String {
    format!("Send your friend this line. It works once, within {} minutes.", INVITE_LIFE.as_secs() / 60)
}

pub fn invite_line(address: &PublicAddress, code: &InviteCode) -> String {
    format!("{} join {code}", address.ssh("-t ", ""))
}

/// For someone who leaves a match unfinished. `options` are those of `ssh`, such as `-t `.
pub fn way_back(address: &PublicAddress, identity: &Identity, options: &str) -> String {
    let command = match identity.resume_code() {
        Some(code) => format!("{} resume {code}", address.ssh(options, "guest@")),
        None => format!("{} resume", address.ssh(options, "")),
    };
    format!("Your seat is kept. Come back with: {command}")
}

pub const RECOVERED: &str = "The arcade can save moves again, and any clocks have started afresh. Play on.";
