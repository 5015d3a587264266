//! The news that dares tell.

use serde::{Deserialize, Serialize};

use super::model::{DareStatus, RunResult};
use crate::features::news::{Happening, Mark};
use crate::model::InviteCode;
use crate::rules::Variant;

#[derive(Serialize, Deserialize)]
pub struct Dared {
    pub code: InviteCode,
}

impl Happening for Dared {
    const KIND: &str = "dared";

    fn in_words(&self, variant: Variant, other: &str) -> String {
        format!("{other} dares you to {}. The code is {}.", variant.title(), self.code)
    }

    fn mark(&self) -> Mark {
        Mark::Request
    }
}

#[derive(Serialize, Deserialize)]
pub struct DareSettled {
    pub code: InviteCode,
    pub status: DareStatus,
    pub is_own: bool,
    /// The player's own run and then the rival's, if there were two.
    pub runs: Option<[RunResult; 2]>,
}

impl Happening for DareSettled {
    const KIND: &str = "dare_settled";

    fn in_words(&self, variant: Variant, other: &str) -> String {
        let game = variant.title();
        let result = self.runs.map(|runs| {
            let [own, rivals] = runs.map(|run| run.in_words(variant));
            format!("you {}, {own} to {rivals}", self.status.name())
        });
        match result {
            Some(result) if self.is_own => format!("{other} answered your {game} dare: {result}."),
            Some(result) => format!("Your answer to {other}'s {game} dare ran out: {result}."),
            None if self.status == DareStatus::Declined => format!("{other} declined your {game} dare."),
            None if self.is_own => format!("Your {game} dare has expired unanswered."),
            None => format!("{other}'s {game} dare has expired, as you did not answer it."),
        }
    }

    fn mark(&self) -> Mark {
        if self.status == DareStatus::Won { Mark::Victory } else { Mark::Plain }
    }
}
