//! Sentences that both fronts use for dares, dailies and news.

use std::time::Duration;

use crate::base::calendar::Time;
use crate::base::text::count;
use crate::config::PublicAddress;
use crate::matches::Snapshot;
use crate::model::{Attempt, DARE_LIFE, Dailies, Dare, DareStatus, Fate, Happening, News, RunResult};
use crate::rules::{Discipline, Seat, Square, Unit};

pub const DARE_RULE: &str = "Two people play the same deal, each in their own time. \
                             The second has the first one's ghost beside them, and the better run wins.";

/// `6 days`, `3 h 20 min` or `12 min`, rounded up to the minute.
pub fn span(span: Duration) -> String {
    let minutes = span.as_secs().div_ceil(60);
    match minutes {
        ..60 => format!("{minutes} min"),
        60..2880 => format!("{} h {} min", minutes / 60, minutes % 60),
        2880.. => count((minutes + 720) / 1440, "day"),
    }
}

pub fn run(discipline: Discipline, run: RunResult) -> String {
    match run.fate {
        Fate::Finished => discipline.variant.unit.of(run.score),
        Fate::Lost => "a lost run".into(),
        Fate::GivenUp => "a run given up".into(),
    }
}

pub fn news(News { discipline, other, what, .. }: &News) -> String {
    let game = discipline.title();
    let other = other.as_deref().unwrap_or("Somebody");
    match *what {
        Happening::Dared { ref code } => format!("{other} dares you to {game}. The code is {code}."),
        Happening::DareSettled { status, is_own, runs: Some(runs), .. } => {
            let [own, rivals] = runs.map(|each| run(*discipline, each));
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

/// What happens next to a dare that has just been left. The line to paste follows it.
pub fn prospect(dare: &Dare) -> String {
    let days = span(DARE_LIFE);
    match dare.rival() {
        Some(rival) => format!("{rival} will be told, and has {days} to answer:"),
        None if dare.is_by_code => format!("Send a friend this line. It works once, within {days}:"),
        None => "The next stranger gets it, or a friend with this line:".into(),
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

/// Four lines to paste to friends, once a daily run has ended.
pub fn share(snapshot: &Snapshot, address: &PublicAddress, in_unicode: bool) -> Option<String> {
    let fixture = &snapshot.fixture;
    let day = fixture.terms.day()?;
    let ending = snapshot.ending.as_ref()?;
    let variant = fixture.discipline.variant;
    let turns = count(ending.result.turns[0], "turn");
    let mut score = match (snapshot.state.has_succeeded(Seat::FIRST), ending.result.forfeited) {
        (true, _) => match (variant.unit, variant.par) {
            (Unit::Points, _) => format!("{} in {turns}", Unit::Points.of(ending.result.scores[0])),
            (Unit::Turns, Some(par)) => format!("{turns} (par {par:.1})"),
            (Unit::Turns, None) => turns,
        },
        (false, None) => format!("Lost after {turns}"),
        (false, Some(_)) => format!("Gave up after {turns}"),
    };
    score.extend(ending.streak.filter(|&days| days > 1).map(|days| format!(", {days} days in a row")));
    // Each has a shape of its own, for readers who cannot tell the colours apart.
    let glyphs = if in_unicode { ['🟩', '🟡', '➖', '🔻'] } else { ['#', '+', '.', '-'] };
    let squares = if snapshot.squares.is_empty() { &[Square::Still] } else { &snapshot.squares[..] };
    let lines = [
        format!("Arcade daily {day}: {}", fixture.discipline.title()),
        score,
        squares.iter().map(|&square| glyphs[square as usize]).collect(),
        format!("{} play {} --daily", address.ssh("-t ", ""), fixture.discipline.about().id),
    ];
    Some(lines.join("\n"))
}
