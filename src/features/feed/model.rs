//! An event, as a feature tells it and as it is read.

use serde::{Deserialize, Serialize};

use crate::base::calendar::Time;
use crate::model::PlayerId;

// These are stored in events' texts. They are control characters, which no title can hold.
pub const PLAYER: char = '\u{1}';
pub const OTHER: char = '\u{2}';
pub const TIME: char = '\u{3}';

/// Its name is stored, so never to be changed.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    TournamentScheduled,
    TournamentEnded,
    DailyClosed,
    TopScore,
    /// For the host alone.
    Reported,
}

pub struct Event {
    pub kind: Kind,
    /// Such as a tournament's id. Nothing of one kind is told twice about it.
    pub subject: String,
    /// It holds no name, so that none outlives a renaming. `PLAYER`, `OTHER` and `TIME` stand for what follows.
    pub text: String,
    pub player: Option<PlayerId>,
    pub other: Option<PlayerId>,
    pub time: Option<Time>,
    /// Where on the web there is more.
    pub path: Option<String>,
}

impl Event {
    pub fn new(kind: Kind, subject: impl ToString, text: String) -> Self {
        Self { kind, subject: subject.to_string(), text, player: None, other: None, time: None, path: None }
    }
}

/// The JSON is a promise: fields may only be added.
#[derive(Serialize)]
pub struct Told {
    /// Each has a higher one than all before it.
    pub id: i64,
    pub at: Time,
    pub kind: Kind,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}
