//! Sentences that both fronts use.

use std::time::Instant;

use crate::base::text::{clock_face, listed};
use crate::config::PublicAddress;
use crate::lobby::{INVITE_LIFE, LINK_LIFE};
use crate::matches::{Series, Snapshot};
use crate::model::{
    Ending, Fixture, Identity, InviteCode, Kind, LinkCode, MatchId, Played, PlayerId, RandomCode, SeatResult, Side,
    label,
};
use crate::players::Results;
use crate::rules::{About, Catalog, Reason, Seat, Variant};
use crate::session::Rivals;

pub fn rules(variant: Variant) -> String {
    let About { rules, moves, .. } = variant.about();
    format!("{}\n{rules}\nMoves: {moves}.", variant.point)
}

/// `Race boats, find pairs or raid a dungeon, against whoever else is here.`
pub fn pitch(catalog: Catalog) -> String {
    let mut pitches: Vec<_> = catalog.0.iter().map(|game| game.about().pitch).collect();
    let last = pitches.pop().unwrap_or_default();
    let all = if pitches.is_empty() { last.into() } else { format!("{} or {last}", listed(pitches)) };
    let mut letters = all.chars();
    let initial = letters.next().unwrap_or_default().to_uppercase();
    format!("{initial}{}, against whoever else is here.", letters.as_str())
}

/// `ann vs bot (hard)`
pub fn line_up(fixture: &Fixture) -> String {
    fixture.seats.iter().map(|side| labelled(fixture, side)).collect::<Vec<_>>().join(" vs ")
}

fn labelled(fixture: &Fixture, side: &Side) -> String {
    match side {
        Side::Bot(level) if fixture.variant.bots.len() > 1 => format!("bot ({})", level.name()),
        _ => label(&side.name(), side.kind() == Kind::Program),
    }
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
    if let Some(ghost) = &ending.ghost {
        return (ghost.result.name(), format!("a {} vs {}", fixture.format.name(), ghost.player.label()));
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
        return (word, fixture.variant.unit.of(result.scores[0]));
    }
    (word, format!("vs {}", labelled(fixture, &fixture.seats[seat.other()])))
}

/// A match in a few words, for anyone: `ann beat bot (hard)`.
pub fn gist(fixture: &Fixture, ending: &Ending) -> String {
    let name = |seat: Seat| labelled(fixture, &fixture.seats[seat]);
    let own = name(Seat::FIRST);
    let ghost = ending.ghost.as_ref().map(|ghost| (ghost.result, ghost.player.label()));
    match (ending.result.winner, ghost) {
        (Some(winner), _) => format!("{} beat {}", name(winner), name(winner.other())),
        (_, Some((SeatResult::Won, rival))) => format!("{own} beat {rival}'s ghost"),
        (_, Some((SeatResult::Lost, rival))) => format!("{own} lost to {rival}'s ghost"),
        _ if fixture.seats.len() > 1 => format!("{own} drew with {}", name(Seat::SECOND)),
        _ => format!("{own}, {}", fixture.variant.unit.of(ending.result.scores[0])),
    }
}

/// `Memory 4x4: ann beat bo`, and how if it was not played out.
pub fn headline(fixture: &Fixture, ending: &Ending) -> String {
    let outcome = match (ending.result.reason, ending.result.forfeited) {
        (Reason::Aborted, _) => format!("{}, with no result", line_up(fixture)),
        (_, Some(_)) if fixture.seats.len() == 1 => format!("{} gave up", line_up(fixture)),
        (_, Some(_)) if ending.result.winner.is_some() => format!("{}, by forfeit", gist(fixture, ending)),
        _ => gist(fixture, ending),
    };
    format!("{}: {outcome}", fixture.title())
}

/// `1:45 left, 2 of 8 finished. ann: column 34. bo: column 30.`
pub fn rivals(Rivals { ghosts, runs, finished, ends_at }: &Rivals, now: Instant) -> String {
    let left = clock_face(ends_at.saturating_duration_since(now).as_secs());
    let ghosts: String = ghosts.iter().map(|ghost| format!(" {}: {}.", ghost.name, ghost.view)).collect();
    format!("{left} left, {finished} of {runs} finished.{ghosts}")
}

pub fn record_of(Results { wins, losses, draws }: &Results) -> String {
    format!("{wins} won, {losses} lost, {draws} drawn")
}

pub fn link_instructions(address: &PublicAddress, code: &LinkCode) -> String {
    let minutes = LINK_LIFE.as_secs() / 60;
    let mut text =
        format!("Within {minutes} minutes, run this with your other key:\n{} link {code}", address.ssh("", ""));
    text.extend(address.url("").map(|url| format!("\nOr open {url} in a browser, choose Code, and type {code}")));
    text + "\nDo not share this code: whoever uses it becomes you."
}

/// What a friend is sent: a link if the web is on, or else a line to run.
pub fn thing_to_send(address: &PublicAddress) -> &'static str {
    if address.web.is_some() { "link" } else { "line" }
}

pub fn invite_instructions(address: &PublicAddress) -> String {
    let minutes = INVITE_LIFE.as_secs() / 60;
    format!("Send your friend this {}. It works once, within {minutes} minutes.", thing_to_send(address))
}

/// For any code that `join` takes.
pub fn invite_url<const N: usize>(address: &PublicAddress, code: &RandomCode<N>) -> Option<String> {
    address.url(&format!("/j/{code}"))
}

pub fn match_url(address: &PublicAddress, id: &MatchId) -> Option<String> {
    address.url(&format!("/m/{id}"))
}

/// Any link, and beneath it the `ssh` line.
pub fn invite_lines(address: &PublicAddress, code: &InviteCode) -> String {
    let link = invite_url(address, code).map_or(String::new(), |url| url + "\n");
    link + &join_line(address, code)
}

pub fn join_line<const N: usize>(address: &PublicAddress, code: &RandomCode<N>) -> String {
    format!("{} join {code}", address.ssh("-t ", ""))
}

/// For someone who leaves a match unfinished. `options` are those of `ssh`, such as `-t `.
pub fn way_back(address: &PublicAddress, identity: &Identity, options: &str) -> String {
    let command = match identity.resume_code() {
        Some(code) => format!("{} resume {code}", address.ssh(options, "guest@")),
        None if identity.connection.has_browser_key() => return "Your seat is kept.".into(),
        None => format!("{} resume", address.ssh(options, "")),
    };
    format!("Your seat is kept. Come back with: {command}")
}

pub const RECOVERED: &str = "The arcade can save moves again, and any clocks have started afresh. Play on.";
