//! What a dare adds to the ending of either of its runs.

use serde_json::json;

use super::model::{DARE_LIFE, Dare, DareStatus, Fate};
use crate::base::text::span;
use crate::model::{Ending, GhostResult, Invitation, SeatResult};

pub fn describe(dare: &Dare, ending: &mut Ending) {
    let mut json = json!({"code": dare.code, "status": dare.status});
    if let Some((run, rival)) = dare.rival_run.zip(dare.rival()) {
        json["rival_score"] = json!(run.score);
        ending.ghost = Some(GhostResult {
            player: rival.clone(),
            result: match dare.status {
                DareStatus::Won => SeatResult::Won,
                DareStatus::Drew => SeatResult::Drew,
                _ => SeatResult::Lost,
            },
            score: (run.fate == Fate::Finished).then_some(run.score),
            run: run.in_words(dare.variant),
        });
    }
    if dare.status == DareStatus::Waiting {
        ending.headline = Some("Your dare stands.");
        ending.invitation = Some(Invitation {
            code: dare.code.clone(),
            prospect: prospect(dare),
            greeting: format!("I dare you to {}", dare.variant.title()),
            must_be_sent: dare.is_by_code,
        });
    }
    ending.fields.insert("dare".into(), json);
}

/// What happens next to a dare that has just been left. The line to paste follows it.
fn prospect(dare: &Dare) -> String {
    let days = span(DARE_LIFE);
    match dare.rival() {
        Some(_) => format!("They will be told, and have {days} to answer:"),
        None if dare.is_by_code => format!("Send this to a friend. It works once, within {days}:"),
        None => "The next stranger gets it, or a friend with this:".into(),
    }
}
