//! Tournaments and their standings, as text and as JSON. The JSON is a promise: fields may only be added.

use serde::Serialize;
use serde_json::json;

use super::printout::{Printout, listing};
use crate::base::calendar::Time;
use crate::base::text::{count, padded};
use crate::features::tournaments::{Placing, Stage, Standings, Tournament, TournamentId};
use crate::model::PlayerId;
use crate::session::{place, timing};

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
}

#[derive(Serialize)]
struct StandingsEvent<'a> {
    event: &'a str,
    #[serde(flatten)]
    summary: Summary<'a>,
    entries: Vec<&'a Placing>,
}

fn summary(Tournament { id, title, discipline, starts, ends, stage, entrants }: &Tournament) -> Summary<'_> {
    let (game, variant) = discipline.ids();
    Summary { tournament: id, title, game, variant, status: *stage, starts: *starts, ends: *ends, entrants: *entrants }
}

fn heading(tournament: &Tournament, now: Time) -> String {
    let Tournament { id, title, discipline, entrants, .. } = tournament;
    format!("{id} {title}: {}, {}, {}", discipline.title(), timing(tournament, now), count(entrants, "entrant"))
}

pub fn list(tournaments: &[Tournament], now: Time) -> Printout {
    let text = listing("", tournaments.iter().map(|each| heading(each, now)), "There is no tournament yet.");
    Printout::new(text, &json!({"tournaments": tournaments.iter().map(summary).collect::<Vec<_>>()}))
}

pub fn standings(standings: &Standings, now: Time) -> Printout {
    Printout { text: text(standings, u32::MAX, None, now), json: json(standings, u32::MAX, None) }
}

/// For someone who follows the tournament.
pub(super) fn event(standings: &Standings, reader: Option<PlayerId>, as_json: bool, now: Time) -> String {
    let most = |shown| if standings.tournament.is_open() { shown } else { u32::MAX };
    if as_json {
        json(standings, most(ENTRIES_IN_JSON), reader)
    } else {
        text(standings, most(ENTRIES_IN_TEXT), reader, now)
    }
}

fn json(standings: &Standings, most: u32, reader: Option<PlayerId>) -> String {
    let entries = standings.entries.iter().filter(|entry| entry.rank <= most || Some(entry.player) == reader).collect();
    Printout::new("", &StandingsEvent { event: "standings", summary: summary(&standings.tournament), entries }).json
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
