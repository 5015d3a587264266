//! An item of news, as another feature tells it and as it is stored.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::calendar::Time;
use crate::model::PlayerId;
use crate::rules::Variant;

/// Stored as JSON, so a field may be added but never renamed. It holds no name, so that none outlives an erasure.
pub trait Happening: Serialize + DeserializeOwned {
    /// As it is stored, and as programs see it.
    const KIND: &str;

    /// `other` is whoever brought it about, under the name that they have now.
    fn in_words(&self, variant: Variant, other: &str) -> String;

    fn mark(&self) -> Mark {
        Mark::Plain
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Plain,
    /// First place, and not for want of a rival or of a point.
    Victory,
    /// Somebody waits for an answer.
    Request,
}

/// What is to be told.
pub struct Item<T> {
    pub variant: Variant,
    pub other: Option<PlayerId>,
    /// Nothing of one kind is told twice about a deal.
    pub deal: Option<i64>,
    pub what: T,
}

pub struct Stored {
    pub id: i64,
    pub player: PlayerId,
    pub at: Time,
    pub read: bool,
    pub variant: Variant,
    pub other: Option<String>,
    pub kind: String,
    pub detail: String,
}
