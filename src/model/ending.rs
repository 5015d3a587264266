//! How a match ended, and what the features have added to that.

use super::code::InviteCode;
use super::player::Player;
use super::seat_result::SeatResult;
use super::terms::Fields;
use crate::rules::{Feat, Hash, MatchResult};

#[derive(Clone)]
pub struct Ending {
    pub result: MatchResult,
    pub digest: Hash,
    /// For each seat, such as `ranked 12`. Most of it is known only as the match ends.
    pub earned: [Vec<String>; 2],
    /// For each seat, those that this match was the first to earn.
    pub feats: [Vec<Feat>; 2],
    /// For a run alone, in place of the game's own verdict.
    pub headline: Option<&'static str>,
    pub ghost: Option<GhostResult>,
    pub invitation: Option<Invitation>,
    pub share: Option<Share>,
    /// For the `end` of line mode.
    pub fields: Fields,
}

impl Ending {
    pub fn new(result: MatchResult, digest: Hash) -> Self {
        Self {
            result,
            digest,
            earned: Default::default(),
            feats: Default::default(),
            headline: None,
            ghost: None,
            invitation: None,
            share: None,
            fields: Fields::new(),
        }
    }
}

/// How a run compares with somebody else's run of the same deal.
#[derive(Clone)]
pub struct GhostResult {
    pub player: Player,
    /// For this run: won, lost or drew.
    pub result: SeatResult,
    /// The other run's, if it earned one.
    pub score: Option<i64>,
    /// The other run in a few words.
    pub run: String,
}

/// A code by which somebody else can play the same deal.
#[derive(Clone)]
pub struct Invitation {
    pub code: InviteCode,
    /// What happens next. The line to paste follows it.
    pub prospect: String,
    /// What goes before that line when it is sent to a friend.
    pub greeting: String,
    /// Nobody comes unless the player passes the line on.
    pub must_be_sent: bool,
}

/// The words around a run's score and squares, to paste to friends.
#[derive(Clone)]
pub struct Share {
    pub heading: String,
    /// To follow the score.
    pub note: Option<String>,
    /// What a friend types to play it too.
    pub command: String,
    /// Where on the web they can.
    pub path: String,
}
