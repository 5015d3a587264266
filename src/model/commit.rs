//! One step of a match, as it goes to the database.

use super::seat_result::{SeatResult, has_forfeited_early};
use crate::rules::{Entry, Feat, Hash, MatchResult, Progress, Seat, Standing};

/// One step of a match. With the last, the result and all that follows from it go in the same transaction.
pub struct Commit {
    /// The entry, and its number from 1. A number that is taken fails the commit.
    pub entry: Option<(u32, Entry)>,
    pub standings: Vec<Standing>,
    pub everyone_has_moved: bool,
    /// What a match of two comes to, once it is over.
    pub seat_results: Option<[SeatResult; 2]>,
    pub has_given_up_early: bool,
    /// How far a run alone has come.
    pub reach: i64,
    /// For each seat, what its play has shown. Whether that counts is for others to say.
    pub feats: Vec<Vec<Feat>>,
    pub end: Option<(MatchResult, Hash)>,
}

impl Commit {
    /// `next` is the match after the step.
    pub fn of(next: &Progress, entry: Option<Entry>) -> Self {
        Self {
            entry: entry.map(|entry| (next.seq(), entry)),
            standings: next.seats().map(|seat| next.standing(seat)).collect(),
            everyone_has_moved: next.everyone_has_moved(),
            seat_results: next.is_over().then(|| SeatResult::of_both(next)).flatten(),
            has_given_up_early: has_forfeited_early(next, Seat::FIRST),
            reach: next.reach(),
            feats: next.seats().map(|seat| next.feats(seat)).collect(),
            end: next.result().map(|result| (result.clone(), next.digest(&result))),
        }
    }
}
