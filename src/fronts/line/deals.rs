//! Dares, dailies and news, as text and as JSON. The JSON is a promise: fields may only be added.

use serde_json::{Value, json};

use super::printout::{Printout, listing};
use crate::base::calendar::Time;
use crate::features::dailies::{Attempt, Dailies, Daily};
use crate::features::dares::{Dare, DareStatus};
use crate::features::news::News;
use crate::session::tidings;

pub fn dare_json(dare: &Dare) -> Value {
    let (game, variant) = dare.discipline.ids();
    json!({"code": dare.code, "game": game, "variant": variant, "from": dare.from, "to": dare.to,
           "status": dare.status, "expires": dare.expires, "match": dare.answer})
}

pub fn dares(dares: &[Dare], now: Time) -> Printout {
    let line = |dare: &Dare| {
        let next = match (dare.status, &dare.answer) {
            (DareStatus::Yours, _) if dare.is_being_answered => " Go back to it with: resume".into(),
            (DareStatus::Yours, _) => format!(" Answer with: join {}", dare.code),
            (_, Some(answer)) => format!(" See it with: replay {answer}"),
            _ => String::new(),
        };
        format!("{} {}: {}.{next}", dare.code, dare.discipline.title(), tidings::standing(dare, now))
    };
    let text = listing("", dares.iter().map(line), "No dares yet. Leave one, or answer one, with: play GAME --dare");
    Printout::new(text, &json!({"dares": dares.iter().map(dare_json).collect::<Value>()}))
}

pub fn news(items: &[News]) -> Printout {
    let line =
        |item: &News| format!("{} {}{}", item.at.day(), if item.read { "" } else { "New: " }, tidings::news(item));
    let json =
        |item: &News| json!({"at": item.at, "kind": item.what.kind(), "text": tidings::news(item), "read": item.read});
    Printout::new(
        listing("", items.iter().map(line), "No news."),
        &json!({"news": items.iter().map(json).collect::<Value>()}),
    )
}

pub fn daily_json(daily: &Daily) -> Value {
    let (game, variant) = daily.discipline.ids();
    let (status, best) = match daily.attempt {
        Attempt::Unused => ("open", None),
        Attempt::Unfinished => ("unfinished", None),
        Attempt::Used(best) => ("played", best),
    };
    json!({"game": game, "variant": variant, "status": status, "score": best.map(|best| best.score),
           "rank": best.map(|best| best.rank), "yesterday": daily.yesterdays_winners.first()})
}

pub fn dailies(dailies: &Dailies, now: Time) -> Printout {
    let mut lines = vec![format!("{}. {} {}", dailies.today, tidings::streak(dailies), tidings::next_deals(now))];
    for daily @ Daily { discipline, attempt, .. } in &dailies.games {
        let mut line = format!("{}: {}.", discipline.title(), tidings::attempt(*discipline, *attempt));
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
