//! What everyone in a party is shown of it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::model::{Member, MemberId, Party, Status};
use super::runs::Run;
use crate::model::{Player, PlayerId};
use crate::rules::{AnyView, Variant};

/// From a round's end to its replay. The last to finish see their own ending meanwhile.
pub const PAUSE: Duration = Duration::from_millis(2500);
pub const REPLAY: Duration = Duration::from_secs(10);

/// In `Results`, any replay ends at `from`, and the standings follow. The next round is due at `until`.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Gathering,
    Count { until: Instant },
    Round { until: Instant },
    Results { from: Instant, until: Instant },
}

/// A round that is over. It is kept only in memory, so after a restart the standings come without it.
pub struct Replay {
    pub opening: AnyView,
    pub runs: HashMap<MemberId, Run>,
    /// The turns after which half of the runs were over, and all of them.
    pub middle_turn: u32,
    pub last_turn: u32,
    /// That any run had at any time, and at least 1.
    pub greatest_figure: i64,
}

impl Replay {
    pub fn new(opening: AnyView, runs: HashMap<MemberId, Run>) -> Self {
        let mut turns: Vec<_> = runs.values().map(|run| run.turns).filter(|&turns| turns > 0).collect();
        turns.sort_unstable();
        Self {
            middle_turn: turns.get(turns.len() / 2).copied().unwrap_or(1),
            last_turn: turns.last().copied().unwrap_or(1),
            greatest_figure: runs.values().filter_map(|run| run.trail.greatest_figure()).fold(1, i64::max),
            opening,
            runs,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub rank: u32,
    pub member: Member,
    pub is_here: bool,
    /// They have a run in the latest round.
    pub has_run: bool,
    pub is_done: bool,
}

pub struct Standings {
    pub party: Arc<Party>,
    pub phase: Phase,
    pub leader: Option<Player>,
    /// What the next round plays, if anything can be played.
    pub next: Option<Variant>,
    /// Best first: those who are here, and those who have played.
    pub entries: Vec<Entry>,
    /// For each entry, in the open round.
    pub tenths_done: Vec<u8>,
    pub replay: Option<Arc<Replay>>,
}

impl Standings {
    /// Whether more has changed than how far the runs have come.
    pub fn has_news_since(&self, earlier: &Self) -> bool {
        (&self.party, self.phase, &self.leader, self.next, &self.entries)
            != (&earlier.party, earlier.phase, &earlier.leader, earlier.next, &earlier.entries)
    }

    pub fn index_of(&self, player: Option<PlayerId>) -> Option<usize> {
        player.and(self.entries.iter().position(|entry| entry.member.player == player))
    }

    pub fn of(&self, player: Option<PlayerId>) -> Option<&Entry> {
        self.entries.get(self.index_of(player)?)
    }

    pub fn is_led_by(&self, player: Option<PlayerId>) -> bool {
        self.leader.as_ref().is_some_and(|leader| Some(leader.id) == player)
    }

    /// How many runs of the latest round are over, and how many there are.
    pub fn runs_done(&self) -> (usize, usize) {
        let count = |holds: fn(&&Entry) -> bool| self.entries.iter().filter(holds).count();
        (count(|entry| entry.is_done), count(|entry| entry.has_run))
    }

    /// A win takes a point.
    pub fn winners(&self) -> Vec<&Entry> {
        let is_over = self.party.status == Status::Finished;
        self.entries.iter().take_while(|entry| is_over && entry.rank == 1 && entry.member.tally.points > 0).collect()
    }

    pub fn winners_of_round(&self) -> Vec<&Entry> {
        let has_won = |entry: &&Entry| entry.member.tally.last.is_some_and(|last| last.place == 1 && last.points > 0);
        self.entries.iter().filter(has_won).collect()
    }
}
