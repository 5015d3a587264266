//! Sentences that both fronts use for dares, dailies and news.

use crate::base::calendar::Time;
use crate::base::text::{count, span};
use crate::config::PublicAddress;
use crate::features::dailies::{Attempt, Dailies};
use crate::features::dares::{Dare, DareStatus};
use crate::features::news::{Happening, News};
use crate::rules::Discipline;

pub const DARE_RULE: &str = "Two people play the same deal, each in their own time. \
                             The second has the first one's ghost beside them, and the better run wins.";

pub fn news(News { discipline, other, what, .. }: &News) -> String {
    let game = discipline.title();
    let other = other.as_deref().unwrap_or("Somebody");
    match *what {
        Happening::Dared { ref code } => format!("{other} dares you to {game}. The code is {code}."),
        Happening::DareSettled { status, is_own, runs: Some(runs), .. } => {
            let [own, rivals] = runs.map(|each| each.in_words(*discipline));
            let result = format!("you {}, {own} to {rivals}", status.name());
            if is_own {
                format!("{other} answered your {game} dare: {result}.")
            } else {
                format!("Your answer to {other}'s {game} dare ran out: {result}.")
            }
        }
        Happening::DareSettled { status: DareStatus::Declined, .. } => format!("{other} declined your {game} dare."),
        Happening::DareSettled { .. } => format!("Your {game} dare has expired unanswered."),
        Happening::DailyClosed { day, of: 1, .. } => format!("Only you finished the daily {game} of {day}."),
        Happening::DailyClosed { day, place, of, shared_with } => {
            let level = match shared_with {
                0 => String::new(),
                others => format!(", level with {}", count(others, "other")),
            };
            match place {
                1 => format!("You won the daily {game} of {day}, in a field of {of}{level}."),
                _ => format!("You were number {place} of {of} in the daily {game} of {day}{level}."),
            }
        }
        Happening::TournamentEnded { ref title, of, .. } if what.is_victory() => {
            format!("You won {title}, in a field of {of}.")
        }
        Happening::TournamentEnded { ref title, has_no_winner: true, .. } => {
            format!("{title} has ended. Nobody scored a point.")
        }
        Happening::TournamentEnded { ref title, place, of, .. } => {
            format!("You were number {place} of {of} in {title}.")
        }
        Happening::PlaceLost { score } => {
            format!("{other} pushed your {} out of the {game} Top 5.", discipline.variant.unit.of(score))
        }
    }
}

/// How a dare stands, to follow its game in a list.
pub fn standing(dare: &Dare, now: Time) -> String {
    let left = span(dare.expires.since(now));
    match (dare.status, dare.rival()) {
        (_, Some(rival)) if dare.is_being_answered => format!("under way, vs {rival}"),
        (DareStatus::Yours, _) => format!("{} dares you, {left} left", dare.from),
        (DareStatus::Waiting, Some(rival)) => format!("waiting for {rival}"),
        (DareStatus::Waiting, None) if dare.is_by_code => format!("waiting for a friend, {left} left"),
        (DareStatus::Waiting, None) => format!("waiting for a stranger, {left} left"),
        (status, Some(rival)) => format!("{} vs {rival}", status.name()),
        (status, None) => status.name().into(),
    }
}

pub fn why_dailies_need_a_key(address: &PublicAddress) -> String {
    format!("A daily run is one attempt for each SSH key, and you are a guest. {}", how_to_get_a_key(address))
}

pub fn how_to_get_a_key(address: &PublicAddress) -> String {
    let command = address.ssh("", "");
    format!("If you have no key, leave and make one with: ssh-keygen -t ed25519. Then come back with: {command}")
}

pub fn attempt(discipline: Discipline, attempt: Attempt) -> String {
    match attempt {
        Attempt::Unused => "not played".into(),
        Attempt::Unfinished => "unfinished".into(),
        Attempt::Used(Some(best)) => format!("{}, #{}", discipline.variant.unit.of(best.score), best.rank),
        Attempt::Used(None) => "no score".into(),
    }
}

pub fn streak(dailies: &Dailies) -> String {
    match dailies.days_in_a_row() {
        0 => "No streak yet.".into(),
        days if dailies.streak.last_day == Some(dailies.today) => format!("Streak: {}.", count(days, "day")),
        days => format!("Streak: {}. Play to keep it.", count(days, "day")),
    }
}

pub fn next_deals(now: Time) -> String {
    format!("New deals in {}.", span(now.day().end().since(now)))
}
