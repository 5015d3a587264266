//! A tournament: what is played, and when.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::series::Series;
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Result, refuse};
use crate::features::news::{Happening, Mark};
use crate::model::{Fields, Format, RandomCode, Terms, Way, fields};
use crate::rules::{Level, Variant};

pub type TournamentId = RandomCode<6>;

const MOST_IN_AN_ARENA: u32 = 5000;
const MOST_IN_A_LEAGUE: u32 = 64;
/// Whoever makes no first move in this time loses the match, and is paused.
const FIRST_MOVE_TIME: Duration = Duration::from_secs(20);
/// What a program has for each move, and for being away in a match.
const PROGRAMS_TIME: Duration = Duration::from_secs(10);
/// What the matches under way get once the time is up.
pub const OVERTIME: Duration = Duration::from_secs(5 * 60);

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
    /// With any bots.
    pub entrants: u32,
    /// None for an arena.
    pub league: Option<League>,
    /// Otherwise it is only for people.
    pub is_for_programs: bool,
    pub is_by_invitation: bool,
    pub series: Option<Series>,
    /// A league that was cancelled at its start, or later, for want of entrants.
    pub has_lacked_entrants: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct League {
    /// Between each two.
    pub games: u32,
    pub has_bots: bool,
}

impl Tournament {
    pub fn bots(&self) -> &'static [Level] {
        if self.league.is_some_and(|league| league.has_bots) { self.variant.bots } else { &[] }
    }

    pub fn most_entrants(&self) -> u32 {
        if self.league.is_some() { MOST_IN_A_LEAGUE } else { MOST_IN_AN_ARENA }
    }

    /// Bots alone make no league.
    pub fn is_too_small_a_league(&self) -> bool {
        self.league.is_some() && (self.entrants < 2 || self.entrants as usize == self.bots().len())
    }

    /// A league's entries close at its start.
    pub fn takes_entries(&self) -> bool {
        self.stage == Stage::Scheduled || self.stage == Stage::Running && self.league.is_none()
    }

    /// So the lobby may invite everyone to it.
    pub fn is_open_to_any_person(&self) -> bool {
        self.takes_entries() && !self.is_for_programs && !self.is_by_invitation
    }

    pub fn path(&self) -> String {
        format!("/t/{}", self.id)
    }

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
            Stage::Cancelled if self.has_lacked_entrants => {
                refuse(Code::TournamentOver, format!("{title} was cancelled. A league needs two entrants."))
            }
            Stage::Cancelled => refuse(Code::TournamentOver, format!("{title} was cancelled.")),
        }
    }
}

/// One of a tournament's matches.
pub struct TournamentMatch {
    pub id: TournamentId,
    pub is_for_programs: bool,
}

impl Way for TournamentMatch {
    fn name(&self) -> &'static str {
        Format::Duel.name()
    }

    fn terms(&self, variant: Variant, ranked: bool) -> Terms {
        Terms {
            first_move: Some(if self.is_for_programs { PROGRAMS_TIME } else { FIRST_MOVE_TIME }),
            is_between_programs: self.is_for_programs,
            repeatable: false,
            ..Terms::of(variant, &Format::Duel, ranked)
        }
    }

    fn again(&self, _: Time) -> Result<Format> {
        refuse(Code::NoMatch, "A tournament has no rematches.")
    }

    fn fields(&self) -> Fields {
        fields(json!({"tournament": self.id}))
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
