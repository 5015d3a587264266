//! Dares in words. The JSON is a promise: fields may only be added.

use serde_json::{Value, json};

use super::model::{self, Dare, DareStatus};
use crate::base::calendar::Time;
use crate::base::text::span;
use crate::config::PublicAddress;
use crate::fronts::line::{LineHooks, Printout, WayToPlay, listing};
use crate::fronts::shared::sentences;
use crate::model::{Ending, Fields, InviteCode, Player};

pub const DARE_RULE: &str = "Two people play the same deal, each in their own time. \
                             The second has the first one's ghost beside them, and the better run wins.";

pub struct Hooks;

impl LineHooks for Hooks {
    fn complete_end(&self, fields: &mut Fields, ending: &Ending, address: &PublicAddress) {
        let Some(dare) = fields.get_mut("dare") else { return };
        add_link(dare, address);
        if let Some(ghost) = &ending.ghost {
            dare["rival"] = json!(ghost.player.name);
        }
    }

    fn way_to_play(&self) -> Option<WayToPlay> {
        Some(WayToPlay {
            flag: "--dare",
            field: "dares",
            suits: model::has_dares,
            is_for: Some("someone who is not here"),
        })
    }
}

fn add_link(dare: &mut Value, address: &PublicAddress) {
    if let Some(url) = dare["code"].as_str().and_then(|code| sentences::invite_url(address, &InviteCode::typed(code))) {
        dare["url"] = url.into();
    }
}

fn dare_json(dare: &Dare, address: &PublicAddress) -> Value {
    let (game, variant) = dare.variant.ids();
    let (from, to) = (&dare.from.name, dare.to.as_ref().map(|to| &to.name));
    let mut json = json!({"code": dare.code, "game": game, "variant": variant, "from": from, "to": to,
           "status": dare.status, "expires": dare.expires, "match": dare.answer});
    add_link(&mut json, address);
    json
}

pub fn list(dares: &[Dare], address: &PublicAddress, now: Time) -> Printout {
    let line = |dare: &Dare| {
        let next = match (dare.status, &dare.answer) {
            (DareStatus::Yours, _) if dare.is_being_answered => " Go back to it with: resume".into(),
            (DareStatus::Yours, _) => format!(" Answer with: join {}", dare.code),
            (_, Some(answer)) => format!(" See it with: replay {answer}"),
            _ => String::new(),
        };
        format!("{} {}: {}.{next}", dare.code, dare.variant.title(), standing(dare, now))
    };
    let text = listing("", dares.iter().map(line), "No dares yet. Leave one, or answer one, with: play GAME --dare");
    Printout::new(text, &json!({"dares": dares.iter().map(|dare| dare_json(dare, address)).collect::<Value>()}))
}

pub fn declined(dare: &Dare, address: &PublicAddress) -> Printout {
    Printout::new(format!("You have declined {}'s dare.", dare.from.label()), &dare_json(dare, address))
}

/// How a dare stands, to follow its game in a list.
pub fn standing(dare: &Dare, now: Time) -> String {
    let left = span(dare.expires.since(now));
    match (dare.status, dare.rival().map(Player::label)) {
        (_, Some(rival)) if dare.is_being_answered => format!("under way, vs {rival}"),
        (DareStatus::Yours, _) => format!("{} dares you, {left} left", dare.from.label()),
        (DareStatus::Waiting, Some(rival)) => format!("waiting for {rival}"),
        (DareStatus::Waiting, None) if dare.is_by_code => format!("waiting for a friend, {left} left"),
        (DareStatus::Waiting, None) => format!("waiting for a stranger, {left} left"),
        (status, Some(rival)) => format!("{} vs {rival}", status.name()),
        (status, None) => status.name().into(),
    }
}
