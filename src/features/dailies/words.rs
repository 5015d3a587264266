//! The dailies in words. The JSON is a promise: fields may only be added.

use serde_json::{Value, json};

use super::model::{Attempt, Dailies, Daily, Streak};
use crate::base::calendar::Time;
use crate::base::text::{count, span};
use crate::config::PublicAddress;
use crate::fronts::line::{LineHooks, Printout, WayToPlay};
use crate::house::how_to_get_a_key;
use crate::model::fields;
use crate::rules::Variant;
use crate::session::Section;

pub struct Hooks;

impl LineHooks for Hooks {
    fn way_to_play(&self) -> Option<WayToPlay> {
        Some(WayToPlay { flag: "--daily", field: "daily", suits: |variant| variant.daily, is_for: None })
    }
}

fn daily_json(daily: &Daily) -> Value {
    let (game, variant) = daily.variant.ids();
    let (status, best) = match daily.attempt {
        Attempt::Unused => ("open", None),
        Attempt::Unfinished => ("unfinished", None),
        Attempt::Used(best) => ("played", best),
    };
    json!({"game": game, "variant": variant, "status": status, "score": best.map(|best| best.score),
           "rank": best.map(|best| best.rank), "yesterday": daily.yesterdays_winners.first()})
}

pub fn list(dailies: &Dailies, now: Time) -> Printout {
    let mut lines = vec![format!("{}. {} {}", dailies.today, streak(dailies), next_deals(now))];
    for daily @ Daily { variant, attempt, .. } in &dailies.games {
        let mut line = format!("{}: {}.", variant.title(), self::attempt(*variant, *attempt));
        if let Some((names, first)) = daily.who_won_yesterday() {
            line += &format!(" Yesterday {names} won: replay {}", first.match_id);
        }
        lines.push(line);
    }
    lines.push("Begin one with: play GAME --daily".into());
    let games: Value = dailies.games.iter().map(daily_json).collect();
    let json = json!({"day": dailies.today.to_string(), "next": dailies.today.end(), "streak": dailies.days_in_a_row(),
                      "dailies": games});
    Printout::new(lines.join("\n"), &json)
}

pub fn why_a_key_is_needed(address: &PublicAddress) -> String {
    let on_the_web = address.url("").map_or(String::new(), |url| format!("\nOr play in a browser, at {url}"));
    format!(
        "A daily run is one attempt for each SSH key, and you are a guest. {}{on_the_web}",
        how_to_get_a_key(address)
    )
}

pub fn attempt(variant: Variant, attempt: Attempt) -> String {
    match attempt {
        Attempt::Unused => "not played".into(),
        Attempt::Unfinished => "unfinished".into(),
        Attempt::Used(Some(best)) => format!("{}, #{}", variant.unit.of(best.score), best.rank),
        Attempt::Used(None) => "no score".into(),
    }
}

pub fn streak(dailies: &Dailies) -> String {
    match dailies.days_in_a_row() {
        0 if let Some(days) = dailies.streak.broken_length(dailies.today) => {
            format!("Your streak of {days} days has ended.")
        }
        0 => "No streak yet.".into(),
        days if dailies.streak.last_day == Some(dailies.today) => format!("Streak: {}.", count(days, "day")),
        days => format!("Streak: {}. Play to keep it.", count(days, "day")),
    }
}

pub fn next_deals(now: Time) -> String {
    format!("New deals in {}.", span(now.day().end().since(now)))
}

pub fn section(dailies: &Dailies) -> Section {
    let Streak { runs, longest, .. } = dailies.streak;
    let streak = dailies.days_in_a_row();
    let days = count(streak, "day");
    let mut rows = vec![("Streak".into(), format!("{days}, best {longest}")), ("Played".into(), runs.to_string())];
    for daily in dailies.games.iter().filter(|daily| daily.attempt != Attempt::Unused) {
        rows.push((daily.variant.about().title.into(), attempt(daily.variant, daily.attempt)));
    }
    let sentence = format!("{} played. Streak: {days}, and at best {longest}.", count(runs, "daily run"));
    let games: Value = dailies.games.iter().map(daily_json).collect();
    Section {
        heading: "Dailies",
        rows,
        help: None,
        sentences: Vec::from_iter((runs > 0).then_some(sentence)),
        fields: fields(json!({"streak": streak, "longest_streak": longest, "daily_runs": runs, "dailies": games})),
    }
}
