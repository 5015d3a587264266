//! Sentences that both fronts use for tournaments.

use std::time::Duration;

use crate::base::calendar::Time;
use crate::base::text::{count, span};
use crate::config::PublicAddress;
use crate::features::tournaments::{Placing, Stage, Standings, Tournament};

pub const RULE: &str = "You are paired again after each match, with someone near you in the standings. A win is 2 \
                        points and a draw 1. After two wins in a row, points are doubled until you fail to win. \
                        Make your first move within 20 seconds. If you leave, you keep your points.";
pub const RULE_OF_FORFEITS: &str = "If your rival forfeits before their third move, you get 2 points, but only once \
                                    for each rival, and never doubled. Whoever forfeits waits 10 seconds for the \
                                    next match, and 10 more each time.";
pub const PAUSED: &str = "Your time ran out, so you are paused. Your points are kept.";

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
