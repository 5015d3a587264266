//! A dare, its two runs, and which of them wins.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::calendar::Time;
use crate::base::refusal::{Code, Refusal, Result};
use crate::features::boards;
use crate::model::{
    Commit, Fixture, Format, Identity, InviteCode, MatchId, Player, PlayerId, SeatResult, Terms, Way, sealed,
};
use crate::rules::{AboutVariant, Reason, Seat, Variant};

/// How long either run may take.
const RUN_LIFE: Duration = Duration::from_secs(86_400);
/// How long a dare waits to be taken.
pub const DARE_LIFE: Duration = Duration::from_secs(7 * 86_400);

/// Whom a dare is for.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Audience {
    /// The next stranger.
    Anyone,
    /// Whoever has its code.
    Code,
    Player,
}

/// How far a dare has come. A result is that of the player who left it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// Its first run is being played.
    Running,
    Waiting,
    /// Its second run is being played.
    Taken,
    #[serde(untagged)]
    Over(DareStatus),
}

/// Why a player may not answer a dare.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bar {
    /// Its player ignored them when leaving it.
    Ignored,
    /// They have seen its deal.
    Seen,
}

/// What a player sets out to do with a run.
#[derive(Clone)]
pub enum Aim {
    /// Answer a stranger's dare if one waits, or else leave one for a stranger.
    Anyone,
    /// Leave one for whoever has its code.
    Invite,
    Player(Player),
    Answer(InviteCode),
}

/// Either run of a dare.
pub struct DareRun {
    /// Known only as the run begins.
    pub aim: Option<Aim>,
    pub expires: Time,
}

impl DareRun {
    pub fn begin(aim: Aim, now: Time) -> Format {
        Format::of(Self { aim: Some(aim), expires: now.plus(RUN_LIFE) })
    }
}

impl Way for DareRun {
    fn name(&self) -> &'static str {
        "dare"
    }

    fn terms(&self, variant: Variant, ranked: bool) -> Terms {
        let terms = Terms::of_deal(variant, ranked, self.expires);
        Terms { rated: ranked && variant.rated, scored: false, may_have_ghost: true, ..terms }
    }

    fn again(&self, now: Time) -> Result<Format> {
        Ok(Self::begin(Aim::Anyone, now))
    }

    fn next_called(&self) -> &'static str {
        "another dare"
    }

    fn title(&self, variant: Variant) -> String {
        format!("Dare: {}", variant.title())
    }

    fn introduction(&self) -> Option<&'static str> {
        Some("You play first. Whoever answers gets this deal, with your ghost beside them.")
    }

    fn why_sealed(&self) -> Refusal {
        sealed(Code::MatchLive, "A dare's run", "the dare is over")
    }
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
    pub fn of(fixture: &Fixture, last: &Commit, reason: Reason) -> Self {
        let standing = &last.standings[Seat::FIRST];
        let (fate, merit) = match reason {
            Reason::Finished if standing.qualifies => (Fate::Finished, boards::merit(fixture.variant, standing)),
            Reason::Finished => (Fate::Lost, -last.reach),
            _ => (Fate::GivenUp, 0),
        };
        Self { fate, merit, score: standing.score, gave_up_early: last.has_given_up_early }
    }

    pub fn in_words(self, variant: Variant) -> String {
        match self.fate {
            Fate::Finished => variant.unit.of(self.score),
            Fate::Lost => "a lost run".into(),
            Fate::GivenUp => "a run given up".into(),
        }
    }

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
    pub variant: Variant,
    pub from: Player,
    /// None until somebody is named, or has taken it.
    pub to: Option<Player>,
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
    pub fn rival(&self) -> Option<&Player> {
        if self.is_own { self.to.as_ref() } else { Some(&self.from) }
    }
}

/// A variant of skill that can be played alone.
pub fn has_dares(variant: &AboutVariant) -> bool {
    variant.solo && variant.rated
}

/// A dare for anyone, as every lobby is told of it.
pub struct OpenDare {
    pub dare: Dare,
    pub barred: Vec<PlayerId>,
}

impl OpenDare {
    pub fn is_for(&self, identity: &Identity) -> bool {
        let from = self.dare.from.id;
        let is_shut_out = identity.id().is_some_and(|player| player == from || self.barred.contains(&player));
        !is_shut_out && !identity.ignores(from)
    }
}
