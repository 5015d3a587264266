//! What has happened to a player, perhaps while they were away.

use serde::{Deserialize, Serialize};

use crate::base::calendar::{Day, Time};
use crate::features::dares::{DareStatus, RunResult};
use crate::features::tournaments::TournamentId;
use crate::model::InviteCode;
use crate::rules::Discipline;

#[derive(Clone)]
pub struct News {
    pub id: i64,
    pub at: Time,
    pub read: bool,
    pub discipline: Discipline,
    /// Whoever brought it about, under the name that they have now.
    pub other: Option<String>,
    pub what: Happening,
}

/// Stored as JSON, so a field may be added but never renamed. It holds no name, so that none outlives an erasure.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Happening {
    Dared {
        code: InviteCode,
    },
    /// With the player's own run and then the rival's, if there were two.
    DareSettled {
        code: InviteCode,
        status: DareStatus,
        is_own: bool,
        runs: Option<[RunResult; 2]>,
    },
    DailyClosed {
        day: Day,
        place: u32,
        of: u32,
        /// How many others have the same place.
        #[serde(default)]
        shared_with: u32,
    },
    PlaceLost {
        score: i64,
    },
    TournamentEnded {
        id: TournamentId,
        title: String,
        place: u32,
        of: u32,
        #[serde(default)]
        has_no_winner: bool,
    },
}

impl Happening {
    /// First place, and not for want of a rival or of a point.
    pub fn is_victory(&self) -> bool {
        match *self {
            Self::DareSettled { status, .. } => status == DareStatus::Won,
            Self::DailyClosed { place, of, .. } => place == 1 && of > 1,
            Self::TournamentEnded { place, has_no_winner, .. } => place == 1 && !has_no_winner,
            Self::Dared { .. } | Self::PlaceLost { .. } => false,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Dared { .. } => "dared",
            Self::DareSettled { .. } => "dare_settled",
            Self::DailyClosed { .. } => "daily_closed",
            Self::PlaceLost { .. } => "place_lost",
            Self::TournamentEnded { .. } => "tournament_ended",
        }
    }
}
