//! Tournaments and their standings in words. The JSON is a promise: fields may only be added.

use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::league;
use super::model::{Stage, Tournament, TournamentId};
use super::scoring::Placing;
use super::series::Every;
use super::standings::Standings;
use crate::base::calendar::Time;
use crate::base::text::{count, padded, span};
use crate::base::zone::Zone;
use crate::config::PublicAddress;
use crate::fronts::line::{Printout, listing};
use crate::model::PlayerId;
use crate::session::Arcade;

const RULE: &str = "You are paired again after each match, with someone near you in the standings. A win is 2 \
                        points and a draw 1. After two wins in a row, points are doubled until you fail to win. \
                        If you leave, you keep your points.";
const RULE_OF_FORFEITS: &str = "If your rival forfeits before their third move, you get 2 points, but only once \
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
    format: &'static str,
    programs: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<u32>,
    every: Option<Every>,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
}

#[derive(Serialize)]
struct StandingsEvent<'a> {
    event: &'a str,
    #[serde(flatten)]
    summary: Summary<'a>,
    entries: Vec<&'a Placing>,
    /// For each entry, its points against each.
    #[serde(skip_serializing_if = "Option::is_none")]
    cross_table: Option<Vec<Vec<u32>>>,
}

/// Where and when a tournament is told of.
pub struct Setting<'a> {
    /// None while the server is stopped.
    pub address: Option<&'a PublicAddress>,
    pub zone: Zone,
    pub now: Time,
}

impl<'a> Setting<'a> {
    pub fn of(arcade: &'a Arcade) -> Self {
        Self { address: Some(&arcade.address), zone: arcade.house().config.zone(), now: arcade.clock.time() }
    }

    /// `starts in 5 min, at 2027-01-08 15:00 CET, every week`
    pub fn timing(&self, tournament: &Tournament) -> String {
        let word = if self.now < tournament.starts { "at" } else { "from" };
        let again = tournament.series.as_ref().map_or(String::new(), |series| format!(", {}", series.every.in_words()));
        format!("{}, {word} {}{again}", timing(tournament, self.now), self.zone.show(tournament.starts))
    }
}

pub fn rule(tournament: &Tournament) -> String {
    let rule = tournament.league.map_or(RULE.into(), league::words::rule);
    match tournament.is_for_programs {
        true => rule + " A program has 10 seconds for each move.",
        false => rule + " Make your first move within 20 seconds.",
    }
}

pub fn all_rules(tournament: &Tournament) -> String {
    let of_forfeits = if tournament.league.is_some() { league::words::RULE_OF_FORFEITS } else { RULE_OF_FORFEITS };
    format!("{}\n{of_forfeits}", rule(tournament))
}

fn summary<'a>(tournament: &'a Tournament, address: Option<&PublicAddress>) -> Summary<'a> {
    let (game, variant) = tournament.variant.ids();
    Summary {
        tournament: &tournament.id,
        title: &tournament.title,
        game,
        variant,
        status: tournament.stage,
        starts: tournament.starts,
        ends: tournament.ends,
        entrants: tournament.entrants,
        format: format_of(tournament),
        programs: tournament.is_for_programs,
        games: tournament.league.map(|league| league.games),
        every: tournament.series.as_ref().map(|series| series.every),
        url: address.and_then(|address| url(tournament, address)),
    }
}

pub fn format_of(tournament: &Tournament) -> &'static str {
    if tournament.league.is_some() { "league" } else { "arena" }
}

fn heading(tournament: &Tournament, setting: &Setting) -> String {
    let Tournament { id, title, variant, entrants, .. } = tournament;
    let whom = if tournament.is_for_programs { " for programs" } else { "" };
    let list = if tournament.is_by_invitation { ", by invitation" } else { "" };
    format!(
        "{id} {title}: {}{whom}{list}, {}, {}",
        variant.title(),
        count(entrants, "entrant"),
        setting.timing(tournament)
    )
}

pub fn list(tournaments: &[Tournament], setting: &Setting) -> Printout {
    let text = listing("", tournaments.iter().map(|each| heading(each, setting)), "There is no tournament yet.");
    let summaries: Vec<_> = tournaments.iter().map(|each| summary(each, setting.address)).collect();
    Printout::new(text, &json!({"tournaments": summaries}))
}

/// All of them, and a league's cross table.
pub fn standings(standings: &Standings, setting: &Setting) -> Printout {
    let mut text = text(standings, u32::MAX, None, setting);
    let mut event = event_of(standings, u32::MAX, None, setting.address);
    if let Some(table) = standings.cross_table.as_ref().filter(|_| standings.leader().is_some()) {
        text += &format!("\n\n{}", league::words::cross_table(table, &standings.entries));
        event.cross_table =
            Some(table.records.iter().map(|row| row.iter().map(|each| each.points()).collect()).collect());
    }
    Printout::new(text, &event)
}

/// For someone who follows the tournament.
pub fn event(standings: &Standings, reader: Option<PlayerId>, as_json: bool, setting: &Setting) -> String {
    let most = |shown| if standings.tournament.is_open() { shown } else { u32::MAX };
    if as_json {
        Printout::new("", &event_of(standings, most(ENTRIES_IN_JSON), reader, setting.address)).json
    } else {
        text(standings, most(ENTRIES_IN_TEXT), reader, setting)
    }
}

fn event_of<'a>(
    standings: &'a Standings,
    most: u32,
    reader: Option<PlayerId>,
    address: Option<&PublicAddress>,
) -> StandingsEvent<'a> {
    let entries = standings.entries.iter().filter(|entry| entry.rank <= most || Some(entry.player) == reader).collect();
    StandingsEvent { event: "standings", summary: summary(&standings.tournament, address), entries, cross_table: None }
}

fn text(standings: &Standings, most: u32, reader: Option<PlayerId>, setting: &Setting) -> String {
    let line = |entry @ Placing { rank, score, .. }: &Placing| {
        let points = count(score.points, "point");
        let record = format!("{} won, {} drawn, {} lost", score.wins, score.draws, score.losses);
        let of_all = entry.in_league.map_or(String::new(), |in_league| format!(", of {} games", in_league.of));
        format!("{rank}. {} {points}: {record}{of_all}", padded(&entry.label(), 12))
    };
    let lines = standings.entries.iter().take(most as usize).map(line);
    let mut text = listing(&heading(&standings.tournament, setting), lines, "Nobody has entered.");
    text.extend(standings.winner().map(|first| format!("\n{} wins!", first.label())));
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
        (Stage::Cancelled, _) if tournament.has_lacked_entrants => "cancelled, with too few entrants".into(),
        (Stage::Cancelled, _) => "cancelled".into(),
        (Stage::Finished, _) => "finished".into(),
        (_, Some(left)) if now < tournament.starts => format!("starts in {left}"),
        (_, Some(_)) if tournament.league.is_some() => "under way".into(),
        (_, Some(left)) => format!("{left} left"),
        (_, None) => "last matches".into(),
    }
}

pub fn url(tournament: &Tournament, address: &PublicAddress) -> Option<String> {
    address.url(&tournament.path())
}

pub fn join_line(tournament: &Tournament, address: &PublicAddress) -> String {
    format!("{} enter {}", address.ssh(if tournament.is_for_programs { "" } else { "-t " }, ""), tournament.id)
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
