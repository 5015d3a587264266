//! Where the features take part in the core's transactions.
//!
//! A hook runs inside the transaction that calls it, so a result counts exactly once, and a hook that fails undoes all
//! of it. A feature leaves out the hooks that it does not need.

use std::collections::BTreeSet;

use super::handle::{ChoreStep, Db};
use crate::base::calendar::{Day, Time};
use crate::base::refusal::Result;
use crate::model::{Commit, Ending, Fixture, Format, InviteCode, MatchId, PlayerId, Run};
use crate::rules::{Difficulty, Header, Variant};

/// A match is named by its `row`, which is its id in the table `matches`.
#[expect(unused_variables, reason = "the names say what each hook is given")]
pub trait SqlHooks: Sync {
    /// The tables in which each row is one player's own, by its `player_id`.
    /// The core deletes those rows with an erased player, and hands them over when a key is linked.
    /// Where a unique key makes two rows clash then, that of the player who stays is kept.
    fn players_tables(&self) -> &'static [&'static str] {
        &[]
    }

    /// For a variant whose deals have a difficulty: what a player's new match is to be dealt.
    fn dealing(&self, db: &Db, variant: Variant, format: &Format, player: Option<PlayerId>) -> Result<Option<Dealing>> {
        Ok(None)
    }

    /// A match has just been stored. A hook that gives it a shared deal changes its header.
    fn match_began(&self, db: &Db, row: i64, fixture: &Fixture, header: &mut Header) -> Result<()> {
        Ok(())
    }

    /// Enters all that follows from a result.
    fn match_ended(&self, db: &Db, row: i64, fixture: &Fixture, last: &Commit, ending: &mut Ending) -> Result<()> {
        Ok(())
    }

    /// A match cannot go on, through no fault of its players.
    fn match_voided(&self, db: &Db, row: i64) -> Result<()> {
        Ok(())
    }

    /// Adds what is stored about an ending: after `match_ended`, and whenever the match is read again.
    fn describe_ending(&self, db: &Db, row: i64, fixture: &Fixture, ending: &mut Ending) -> Result<()> {
        Ok(())
    }

    /// The format of a stored match, if it is played in this feature's way.
    fn format_of(&self, db: &Db, stored: &StoredFormat) -> Result<Option<Format>> {
        Ok(None)
    }

    /// The run that this one is played against.
    fn ghost_of(&self, db: &Db, row: i64) -> Result<Option<MatchId>> {
        Ok(None)
    }

    /// Another run is played against this one.
    fn is_a_ghost(&self, db: &Db, row: i64) -> Result<bool> {
        Ok(false)
    }

    /// The run alone that `join CODE` begins, if the code is this feature's.
    fn run_to_join(&self, db: &Db, code: &InviteCode, player: Option<PlayerId>) -> Result<Option<Run>> {
        Ok(None)
    }

    /// What closes a deal whose time is up, if it is this feature's. It may be cut off, and asked for again.
    fn deal_due(&self, db: &Db, deal: i64) -> Result<Vec<ChoreStep>> {
        Ok(Vec::new())
    }

    fn player_removed(&self, db: &Db, player: PlayerId, why: Removal) -> Result<()> {
        Ok(())
    }

    /// They leave whatever is for people.
    fn became_program(&self, db: &Db, player: PlayerId) -> Result<()> {
        Ok(())
    }

    /// By a host, an erasure, a link or themselves. Whoever is shown the name by this feature is concerned.
    fn player_renamed(&self, db: &Db, player: PlayerId) -> Result<()> {
        Ok(())
    }

    /// A key has been linked to `player`. Its `former` player had no matches, and whatever was theirs is handed over.
    fn keys_joined(&self, db: &Db, former: PlayerId, player: PlayerId) -> Result<()> {
        Ok(())
    }

    /// A player is about to get one more key.
    fn key_added(&self, db: &Db, player: PlayerId, key: &str) -> Result<()> {
        Ok(())
    }

    fn stopped_ignoring(&self, db: &Db, player: PlayerId, other: PlayerId) -> Result<()> {
        Ok(())
    }

    /// The player has earned something that outlasts their matches, so their key cannot become another's.
    /// Only this shows it if their matches were pruned before format 6.
    fn has_results(&self, db: &Db, player: PlayerId) -> Result<bool> {
        Ok(false)
    }

    /// A row refers to the player, who therefore cannot be forgotten.
    fn refers_to(&self, db: &Db, player: PlayerId) -> Result<bool> {
        Ok(false)
    }

    /// A place is kept for the player, so a guest keeps their name, and needs their resume code.
    fn expects(&self, db: &Db, player: PlayerId) -> Result<bool> {
        Ok(false)
    }

    /// Takes the matches that have to stay out of a plan for pruning, and adds the feature's own old rows.
    fn prune(&self, db: &Db, plan: &mut Pruning) -> Result<()> {
        Ok(())
    }

    /// A later deal may be given the same id.
    fn deal_pruned(&self, db: &Db, deal: i64) -> Result<()> {
        Ok(())
    }

    /// What clears away the rows that are of no more use. It is asked every ten minutes, and after an erasure.
    fn tidy(&self, db: &Db) -> Result<Vec<ChoreStep>> {
        Ok(Vec::new())
    }

    /// The text of the file that mirrors the database.
    fn mirror(&self, db: &Db) -> Result<Option<String>> {
        Ok(None)
    }
}

impl SqlHooks for () {}

pub enum Dealing {
    New(Difficulty),
    /// Somebody has had this deal already.
    Shared(Header),
}

/// The columns that say how a match is played.
pub struct StoredFormat {
    pub row: i64,
    pub name: String,
    pub day: Option<Day>,
    pub expiry: Option<Time>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Removal {
    /// They were online when a ban covered them. It may be of a whole network.
    ThrownOut,
    /// By name, or by a key of theirs.
    Banned,
    Erased,
}

/// What `arcade prune` would delete.
pub struct Pruning {
    pub before: Time,
    pub keep_top: Option<u32>,
    /// Each feature's own rows, with the word for one of them. They go before the matches.
    pub rows: Vec<(&'static str, Vec<ChoreStep>)>,
    pub matches: BTreeSet<i64>,
    /// More matches, which go two together or not at all.
    pub pairs: Vec<[i64; 2]>,
}
