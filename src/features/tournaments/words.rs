//! Tournaments and their standings in words. The JSON is a promise: fields may only be added.

use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::model::{Stage, Tournament, TournamentId};
use super::standings::{Placing, Standings};
use crate::base::calendar::Time;
use crate::base::text::{count, padded, span};
use crate::config::PublicAddress;
use crate::fronts::line::{Printout, listing};
use crate::model::PlayerId;

pub const RULE: &str = "You are paired again after each match, with someone near you in the standings. A win is 2 \
                        points and a draw 1. After two wins in a row, points are doubled until you fail to win. \
                        Make your first move within 20 seconds. If you leave, you keep your points.";
pub const RULE_OF_FORFEITS: &str = "If your rival forfeits before their third move, you get 2 points, but only once \
                                    for each rival, and never doubled. Whoever forfeits waits 10 seconds for the \
                                    next match, and 10 more each time.";
pub const PAUSED: &str = "Your time ran out, so you are paused. Your points are kept.";

/// Of standings that are not final, an event has the first so many and the reader's own.
const ENTRIES_IN_JSON: u32 = 100;
/// Fewer for a person, who may be listening to them between matches.
const ENTRIES_IN_TEXT: u32 = 5;

#[derive(Serialize)]
struct Summary<'a> {
    tournament: &'a TournamentId,
    title: &'a str,
    game: &'a str,
    variant: &'a str,
    status: Stage,
    starts: Time,
    ends: Time,
    entrants: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
}

#[derive(Serialize)]
struct StandingsEvent<'a> {
    event: &'a str,
    #[serde(flatten)]
    summary: Summary<'a>,
    entries: Vec<&'a Placing>,
}

/// There is no address while the server is stopped.
fn summary<'a>(tournament: &'a Tournament, address: Option<&PublicAddress>) -> Summary<'a> {
    let &Tournament { ref id, ref title, variant, starts, ends, stage, entrants } = tournament;
    let (game, variant) = variant.ids();
    let url = address.and_then(|address| url(tournament, address));
    Summary { tournament: id, title, game, variant, status: stage, starts, ends, entrants, url }
}

fn heading(tournament: &Tournament, now: Time) -> String {
    let Tournament { id, title, variant, entrants, .. } = tournament;
    format!("{id} {title}: {}, {}, {}", variant.title(), timing(tournament, now), count(entrants, "entrant"))
}

pub fn list(tournaments: &[Tournament], address: Option<&PublicAddress>, now: Time) -> Printout {
    let text = listing("", tournaments.iter().map(|each| heading(each, now)), "There is no tournament yet.");
    let summaries: Vec<_> = tournaments.iter().map(|each| summary(each, address)).collect();
    Printout::new(text, &json!({"tournaments": summaries}))
}

pub fn standings(standings: &Standings, address: Option<&PublicAddress>, now: Time) -> Printout {
    Printout { text: text(standings, u32::MAX, None, now), json: json(standings, u32::MAX, None, address) }
}

/// For someone who follows the tournament.
pub fn event(
    standings: &Standings,
    reader: Option<PlayerId>,
    as_json: bool,
    address: &PublicAddress,
    now: Time,
) -> String {
    let most = |shown| if standings.tournament.is_open() { shown } else { u32::MAX };
    if as_json {
        json(standings, most(ENTRIES_IN_JSON), reader, Some(address))
    } else {
        text(standings, most(ENTRIES_IN_TEXT), reader, now)
    }
}

fn json(standings: &Standings, most: u32, reader: Option<PlayerId>, address: Option<&PublicAddress>) -> String {
    let entries = standings.entries.iter().filter(|entry| entry.rank <= most || Some(entry.player) == reader).collect();
    let summary = summary(&standings.tournament, address);
    Printout::new("", &StandingsEvent { event: "standings", summary, entries }).json
}

fn text(standings: &Standings, most: u32, reader: Option<PlayerId>, now: Time) -> String {
    let line = |Placing { rank, name, score, .. }: &Placing| {
        let points = count(score.points, "point");
        format!(
            "{rank}. {} {points}: {} won, {} drawn, {} lost",
            padded(name, 12),
            score.wins,
            score.draws,
            score.losses
        )
    };
    let lines = standings.entries.iter().take(most as usize).map(line);
    let mut text = listing(&heading(&standings.tournament, now), lines, "Nobody has entered.");
    text.extend(standings.winner().map(|first| format!("\n{} wins!", first.name)));
    text.extend(standings.of(reader).map(|own| format!("\n{}", place(own, standings))));
    text
}

/// What is left until it starts, or else until its time is up. None after that.
pub fn countdown(tournament: &Tournament, now: Time) -> Option<Duration> {
    let next = [tournament.starts, tournament.ends].into_iter().find(|&time| time > now)?;
    tournament.is_open().then(|| next.since(now))
}

/// `starts in 5 min`, `40 s left` or `finished`.
pub fn timing(tournament: &Tournament, now: Time) -> String {
    let left = countdown(tournament, now)
        .map(|left| if left.as_secs() < 60 { format!("{} s", left.as_secs()) } else { span(left) });
    match (tournament.stage, left) {
        (Stage::Cancelled, _) => "cancelled".into(),
        (Stage::Finished, _) => "finished".into(),
        (_, Some(left)) if now < tournament.starts => format!("starts in {left}"),
        (_, Some(left)) => format!("{left} left"),
        (_, None) => "last matches".into(),
    }
}

pub fn url(tournament: &Tournament, address: &PublicAddress) -> Option<String> {
    address.url(&format!("/t/{}", tournament.id))
}

pub fn join_line(tournament: &Tournament, address: &PublicAddress) -> String {
    format!("{} enter {}", address.ssh("-t ", ""), tournament.id)
}

pub fn place(own: &Placing, standings: &Standings) -> String {
    let verb = if standings.tournament.is_open() { "are" } else { "were" };
    format!("You {verb} number {} of {}, with {}.", own.rank, standings.entries.len(), count(own.score.points, "point"))
}

/// Why an entrant is not being paired yet, if they have forfeited.
pub fn wait(own: Option<&Placing>, now: Time) -> Option<String> {
    let wait = own?.score.wait(now)?;
    Some(format!("You forfeited, so you sit out for {} s.", wait.as_secs()))
}
