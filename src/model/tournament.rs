//! An arena tournament: what is played, and when.

use std::time::Duration;

use serde::Serialize;

use super::code::TournamentId;
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::rules::Discipline;

/// Whoever makes no first move in this time loses the match, and is paused.
pub const FIRST_MOVE_TIME: Duration = Duration::from_secs(20);
/// What the matches under way get once the time is up.
const OVERTIME: Duration = Duration::from_secs(5 * 60);

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Scheduled,
    Running,
    Finished,
    Cancelled,
}

#[derive(Clone, PartialEq)]
pub struct Tournament {
    pub id: TournamentId,
    pub title: String,
    pub discipline: Discipline,
    pub starts: Time,
    /// No match starts from then on.
    pub ends: Time,
    /// As it was when this was read.
    pub stage: Stage,
    pub entrants: u32,
}

impl Tournament {
    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Scheduled | Stage::Running)
    }

    pub fn starts_matches(&self, now: Time) -> bool {
        self.stage == Stage::Running && now < self.ends
    }

    /// When matches that are still being played count as they stand. Time that the server was down is not theirs to
    /// lose, so a server that came up late gives them the whole overtime.
    pub fn deadline(&self, up_since: Time) -> Time {
        self.ends.max(up_since).plus(OVERTIME)
    }

    pub fn check_open(&self) -> Result<(), Refusal> {
        let Self { id, title, .. } = self;
        match self.stage {
            Stage::Scheduled | Stage::Running => Ok(()),
            Stage::Finished => refuse(Code::TournamentOver, format!("{title} has ended. See: standings {id}")),
            Stage::Cancelled => refuse(Code::TournamentOver, format!("{title} was cancelled.")),
        }
    }
}
