//! A tournament's standings, which are a fold over its results.

use super::league::table::{CrossTable, LeagueResults};
use super::model::{Stage, Tournament};
use super::scoring::{ArenaResults, CountedMatch, Placing};
use crate::model::{MatchId, PlayerId};

/// The results so far, as the tournament's format keeps them.
#[derive(Default, Clone)]
pub struct Tally {
    pub arena: ArenaResults,
    pub league: LeagueResults,
    /// The order of the last result that was added.
    pub counted: u32,
}

impl Tally {
    pub fn add(&mut self, counted_match: &CountedMatch, tournament: &Tournament) {
        self.counted = counted_match.order;
        match tournament.league {
            Some(_) => self.league.add(counted_match),
            None => self.arena.add(counted_match),
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Standings {
    pub tournament: Tournament,
    /// Best first.
    pub entries: Vec<Placing>,
    /// The matches under way, those of the best players first.
    pub live: Vec<MatchId>,
    /// The two in each of those.
    pub pairs_playing: Vec<[PlayerId; 2]>,
    /// For a league.
    pub cross_table: Option<CrossTable>,
}

impl Standings {
    pub fn of(&self, player: Option<PlayerId>) -> Option<&Placing> {
        self.entries.iter().find(|entry| Some(entry.player) == player)
    }

    /// A lead takes a point, and so an opponent, though that one may since have been banned or erased.
    pub fn leader(&self) -> Option<&Placing> {
        self.entries.first().filter(|first| first.score.points > 0)
    }

    pub fn winner(&self) -> Option<&Placing> {
        self.leader().filter(|_| self.tournament.stage == Stage::Finished)
    }
}
