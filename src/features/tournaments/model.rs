//! An arena tournament: what is played, and when.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::base::calendar::Time;
use crate::base::refusal::{Code, Result, refuse};
use crate::features::news::{Happening, Mark};
use crate::model::{Fields, Format, RandomCode, Terms, Way, fields};
use crate::rules::Variant;

pub type TournamentId = RandomCode<6>;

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
    pub variant: Variant,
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

    pub fn check_open(&self) -> Result<()> {
        let Self { id, title, .. } = self;
        match self.stage {
            Stage::Scheduled | Stage::Running => Ok(()),
            Stage::Finished => refuse(Code::TournamentOver, format!("{title} has ended. See: standings {id}")),
            Stage::Cancelled => refuse(Code::TournamentOver, format!("{title} was cancelled.")),
        }
    }
}

/// One of a tournament's matches.
pub struct ArenaMatch(pub TournamentId);

impl Way for ArenaMatch {
    fn name(&self) -> &'static str {
        Format::Duel.name()
    }

    fn terms(&self, variant: Variant, ranked: bool) -> Terms {
        Terms { first_move: Some(FIRST_MOVE_TIME), repeatable: false, ..Terms::of(variant, &Format::Duel, ranked) }
    }

    fn again(&self, _: Time) -> Result<Format> {
        refuse(Code::NoMatch, "A tournament has no rematches.")
    }

    fn fields(&self) -> Fields {
        fields(json!({"tournament": self.0}))
    }
}

/// An entrant's final place.
#[derive(Serialize, Deserialize)]
pub struct TournamentEnded {
    pub id: TournamentId,
    pub title: String,
    pub place: u32,
    pub of: u32,
    #[serde(default)]
    pub has_no_winner: bool,
}

impl Happening for TournamentEnded {
    const KIND: &str = "tournament_ended";

    fn in_words(&self, _: Variant, _: &str) -> String {
        let Self { title, place, of, .. } = self;
        match place {
            _ if self.has_no_winner => format!("{title} has ended. Nobody scored a point."),
            1 => format!("You won {title}, in a field of {of}."),
            _ => format!("You were number {place} of {of} in {title}."),
        }
    }

    fn mark(&self) -> Mark {
        if self.place == 1 && !self.has_no_winner { Mark::Victory } else { Mark::Plain }
    }
}
