//! A party in words. The JSON is a promise: fields may only be added.

use serde::Serialize;

use super::model::{Party, PartyCode, Plan, Status};
use super::standings::{Entry, Standings};
use crate::base::shared_name::SharedName;
use crate::base::text::{count, listed, padded};
use crate::config::PublicAddress;
use crate::fronts::line::Printout;
use crate::fronts::shared::sentences;
use crate::model::{Kind, PlayerId};

pub const RULE: &str = "Everyone plays the same deal at once, each on their own board. A round gives you a point for \
                        each player below you, and one for finishing. Equal totals go to the faster player.";

pub const ORDERS: &str = "The leader can type start, kick NAME, lock and unlock.";

/// A person who listens gets the first so many, and their own place.
pub const ENTRIES_IN_TEXT: usize = 5;

#[derive(Serialize)]
#[serde(tag = "event", rename = "party")]
struct PartyEvent<'a> {
    code: &'a PartyCode,
    status: Status,
    round: u32,
    rounds: u32,
    game: &'a str,
    variant: &'a str,
    leader: Option<&'a SharedName>,
    locked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    entries: Vec<EntryInJson<'a>>,
}

#[derive(Serialize)]
struct EntryInJson<'a> {
    rank: u32,
    name: &'a SharedName,
    kind: Kind,
    points: u32,
    done: bool,
    score: Option<i64>,
    here: bool,
}

pub fn json(standings: &Standings, address: &PublicAddress) -> String {
    let party = &standings.party;
    let (game, variant) = party.variant.ids();
    let entries = standings.entries.iter().map(|Entry { rank, member, is_here, is_done, .. }| EntryInJson {
        rank: *rank,
        name: &member.name,
        kind: member.kind,
        points: member.tally.points,
        done: *is_done,
        score: member.tally.last.and_then(|last| last.score),
        here: *is_here,
    });
    let event = PartyEvent {
        code: &party.code,
        status: party.status,
        round: party.round,
        rounds: party.plan.rounds,
        game,
        variant,
        leader: standings.leader.as_ref().map(|leader| &leader.name),
        locked: party.is_locked,
        url: sentences::invite_url(address, &party.code),
        entries: entries.collect(),
    };
    Printout::new("", &event).json
}

/// `Memory 4x4` or `each game in turn`
pub fn games(plan: Plan) -> String {
    plan.only.map_or("each game in turn".into(), |variant| variant.title())
}

/// `3 rounds of each game in turn`
pub fn plan(plan: Plan) -> String {
    format!("{} of {}", count(plan.rounds, "round"), games(plan))
}

/// `Round 1 of 3: Memory 4x4`
pub fn round(party: &Party) -> String {
    format!("Round {} of {}: {}", party.round, party.plan.rounds, party.variant.title())
}

/// `ann wins`, `ann and bo win` or `3 players win`
fn win(winners: &[&Entry]) -> Option<String> {
    match winners {
        [] => None,
        [only] => Some(format!("{} wins", only.member.label())),
        [one, other] => Some(format!("{} and {} win", one.member.label(), other.member.label())),
        _ => Some(format!("{} players win", winners.len())),
    }
}

pub fn verdict(standings: &Standings) -> Option<String> {
    win(&standings.winners()).map(|win| win + "!")
}

/// `ann wins round 2, with 14 turns.`
pub fn verdict_of_round(standings: &Standings) -> String {
    let Party { round, variant, .. } = &*standings.party;
    let winners = standings.winners_of_round();
    let score = winners.first().and_then(|first| first.member.tally.last?.score);
    let with = score.map_or(String::new(), |score| format!(", with {}", variant.unit.of(score)));
    win(&winners).map_or(format!("Nobody scored in round {round}."), |win| format!("{win} round {round}{with}."))
}

pub fn own_place(own: &Entry, standings: &Standings) -> String {
    let tally = own.member.tally;
    let gained = tally.last.map_or(String::new(), |last| format!(" (+{})", last.points));
    format!(
        "You are number {} of {}, with {}{gained}.",
        own.rank,
        standings.entries.len(),
        count(tally.points, "point")
    )
}

/// How it stands, with at most so many entries besides the reader's own place.
pub fn text(standings: &Standings, most: usize, reader: Option<PlayerId>) -> String {
    let party = &standings.party;
    let names = || listed(standings.entries.iter().map(|entry| entry.member.label()));
    let mut lines = vec![match party.status {
        Status::Gathering if standings.entries.is_empty() => return "Nobody has come yet.".into(),
        Status::Gathering => return format!("Here: {}.", names()),
        Status::Playing => format!("{}.", round(party)),
        Status::Between | Status::Finished => verdict_of_round(standings),
    }];
    for (entry, tenths) in standings.entries.iter().zip(&standings.tenths_done).take(most) {
        let Entry { rank, member, .. } = entry;
        let how = match (party.status, member.tally.last) {
            (Status::Playing, _) if entry.is_done => ", done".into(),
            (Status::Playing, _) if entry.has_run => format!(", {}% of the way", tenths * 10),
            (Status::Playing, _) | (_, None) => String::new(),
            (_, Some(last)) => format!(" (+{})", last.points),
        };
        lines.push(format!("{rank}. {} {}{how}", padded(&member.label(), 12), count(member.tally.points, "point")));
    }
    lines.extend(standings.of(reader).filter(|_| party.status != Status::Playing).map(|own| own_place(own, standings)));
    lines.extend(verdict(standings));
    lines.join("\n")
}

/// What a person is told of a change. Empty if there is nothing to tell.
pub fn news(before: Option<&Standings>, now: &Standings, reader: Option<PlayerId>) -> String {
    let party = &now.party;
    let is_new_stage =
        before.is_none_or(|before| (before.party.status, before.party.round) != (party.status, party.round));
    let mut lines = Vec::new();
    match before {
        _ if is_new_stage && party.status == Status::Playing => {
            lines.push(format!("{}. {}", round(party), party.variant.point));
        }
        Some(before) if !is_new_stage => lines.extend(comings_and_goings(before, now)),
        _ => lines.push(text(now, ENTRIES_IN_TEXT, reader)),
    }
    if before.is_some_and(|before| before.party.is_locked != party.is_locked) {
        lines.push(format!("The party is {}.", if party.is_locked { "locked" } else { "open again" }));
    }
    let has_new_leader = before.is_none_or(|before| before.leader != now.leader);
    match &now.leader {
        Some(_) if now.is_led_by(reader) && (has_new_leader || is_new_stage && party.is_at_rest()) => {
            let again = if party.status == Status::Finished { "play again" } else { "begin a round" };
            lines.push(format!("You lead. Type start to {again}, or help."));
        }
        Some(leader) if has_new_leader => lines.push(format!("{} leads.", leader.label())),
        _ => {}
    }
    lines.join("\n")
}

fn comings_and_goings(before: &Standings, now: &Standings) -> Vec<String> {
    let those = |holds: fn(&Entry) -> bool, one: &Standings, other: &Standings, verb| {
        let held = |entry: &Entry| other.entries.iter().any(|same| same.member.id == entry.member.id && holds(same));
        let changed = one.entries.iter().filter(|entry| holds(entry) && !held(entry));
        let names = listed(changed.map(|entry| entry.member.label()));
        (!names.is_empty()).then(|| format!("{verb}: {names}."))
    };
    let came = those(|entry| entry.is_here, now, before, "Come in");
    let went = those(|entry| entry.is_here, before, now, "Left");
    [came, went, those(|entry| entry.is_done, now, before, "Done")].into_iter().flatten().collect()
}
