//! A dare: one deal for two people, who play it at different times.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::code::{InviteCode, MatchId};
use super::player::Player;
use super::seat_result::SeatResult;
use crate::base::calendar::Time;
use crate::rules::Discipline;

/// How long either run may take.
pub const RUN_LIFE: Duration = Duration::from_secs(86_400);
/// How long a dare waits to be taken.
pub const DARE_LIFE: Duration = Duration::from_secs(7 * 86_400);

/// Which dare a run belongs to.
#[derive(Clone)]
pub enum Dared {
    /// A stranger's that waits, or else a new one for a stranger.
    Anyone,
    /// A new one for whoever has its code.
    Invite,
    Player(Player),
    Answer(InviteCode),
}

/// As one of its players sees it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DareStatus {
    /// To answer.
    Yours,
    Waiting,
    Won,
    Lost,
    Drew,
    Declined,
    Expired,
}

impl DareStatus {
    pub fn name(self) -> &'static str {
        ["yours", "waiting", "won", "lost", "drew", "declined", "expired"][self as usize]
    }

    pub fn for_the_other(self) -> Self {
        match self {
            Self::Yours => Self::Waiting,
            Self::Waiting => Self::Yours,
            Self::Won => Self::Lost,
            Self::Lost => Self::Won,
            same => same,
        }
    }

    pub fn has_result(self) -> bool {
        matches!(self, Self::Won | Self::Lost | Self::Drew)
    }
}

/// Best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Finished,
    /// Played to an end that earns no score.
    Lost,
    /// Or left to expire.
    GivenUp,
}

/// Stored as JSON, so a field may be added but never renamed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    pub fate: Fate,
    /// Among runs of one fate, lower is better.
    pub merit: i64,
    pub score: i64,
    /// Too early for beating it to count as a win on a profile.
    #[serde(default)]
    pub gave_up_early: bool,
}

impl RunResult {
    pub fn on_profile(self, rival: Self) -> SeatResult {
        match self.against(rival) {
            DareStatus::Won if rival.gave_up_early => SeatResult::Walkover,
            DareStatus::Won => SeatResult::Won,
            DareStatus::Drew => SeatResult::Drew,
            _ => SeatResult::Lost,
        }
    }

    pub fn against(self, rival: Self) -> DareStatus {
        match (self.fate, self.merit).cmp(&(rival.fate, rival.merit)) {
            std::cmp::Ordering::Less => DareStatus::Won,
            std::cmp::Ordering::Equal => DareStatus::Drew,
            std::cmp::Ordering::Greater => DareStatus::Lost,
        }
    }
}

/// As one of its players sees it.
#[derive(Clone)]
pub struct Dare {
    pub code: InviteCode,
    pub discipline: Discipline,
    pub ranked: bool,
    pub from: String,
    /// None until somebody is named, or has taken it.
    pub to: Option<String>,
    /// This player left it.
    pub is_own: bool,
    /// Only its code leads to it.
    pub is_by_code: bool,
    pub is_being_answered: bool,
    pub status: DareStatus,
    pub expires: Time,
    /// Known only once it has a result.
    pub rival_run: Option<RunResult>,
    /// The second run, which has the first beside it. Known only once it has a result.
    pub answer: Option<MatchId>,
}

impl Dare {
    pub fn rival(&self) -> Option<&str> {
        if self.is_own { self.to.as_deref() } else { Some(&self.from) }
    }
}
