//! A tournament's standings, which are a fold over its results.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::code::MatchId;
use super::player::{Player, PlayerId};
use super::tournament::Tournament;

const WIN: u32 = 2;
const DRAW: u32 = 1;
/// After this many wins in a row, points are doubled until a match is not won.
const WINS_TO_DOUBLE: u32 = 2;

/// A match of a tournament that has a result.
pub struct Bout {
    /// Rises in the order in which the matches ended.
    pub order: u32,
    pub players: [PlayerId; 2],
    pub winner: Option<PlayerId>,
}

#[derive(Default, Clone, Copy, PartialEq, Serialize)]
pub struct Haul {
    pub points: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    #[serde(skip)]
    wins_in_a_row: u32,
    /// The order of the match that brought the points to where they are.
    #[serde(skip)]
    reached: u32,
    #[serde(skip)]
    pub last_rival: Option<PlayerId>,
}

impl Haul {
    pub fn scores_double(&self) -> bool {
        self.wins_in_a_row >= WINS_TO_DOUBLE
    }
}

/// The results so far.
#[derive(Default, Clone)]
pub struct Tally {
    hauls: HashMap<PlayerId, Haul>,
    /// The order of the last result that was added.
    pub counted: u32,
}

impl Tally {
    pub fn add(&mut self, &Bout { order, players: [first, second], winner }: &Bout) {
        self.counted = order;
        for (player, rival) in [(first, second), (second, first)] {
            let haul = self.hauls.entry(player).or_default();
            let factor = if haul.scores_double() { 2 } else { 1 };
            let (points, count) = match winner {
                Some(winner) if winner == player => (WIN, &mut haul.wins),
                Some(_) => (0, &mut haul.losses),
                None => (DRAW, &mut haul.draws),
            };
            *count += 1;
            haul.points += points * factor;
            haul.wins_in_a_row = if winner == Some(player) { haul.wins_in_a_row + 1 } else { 0 };
            haul.last_rival = Some(rival);
            if points > 0 {
                haul.reached = order;
            }
        }
    }

    /// `entrants` are in the order in which they entered, which settles the ties among those without a point.
    pub fn rank(&self, entrants: Vec<Player>) -> Vec<Placing> {
        let haul_of = |player: &Player| self.hauls.get(&player.id).copied().unwrap_or_default();
        let mut entrants: Vec<_> = entrants.into_iter().map(|player| (haul_of(&player), player)).collect();
        entrants.sort_by_key(|(haul, _)| (Reverse(haul.points), Reverse(haul.wins), haul.reached));
        let place = |(rank, (haul, Player { id, name, guest }))| Placing { rank, player: id, name, guest, haul };
        (1..).zip(entrants).map(place).collect()
    }
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Placing {
    pub rank: u32,
    #[serde(skip)]
    pub player: PlayerId,
    pub name: String,
    pub guest: bool,
    #[serde(flatten)]
    pub haul: Haul,
}

#[derive(Clone, PartialEq)]
pub struct Standings {
    pub tournament: Tournament,
    /// Best first.
    pub entries: Vec<Placing>,
    /// The matches under way, those of the best players first.
    pub live: Vec<MatchId>,
    /// Whoever is in one of those.
    pub playing: HashSet<PlayerId>,
}

impl Standings {
    pub fn of(&self, player: Option<PlayerId>) -> Option<&Placing> {
        self.entries.iter().find(|entry| Some(entry.player) == player)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each result is two players and the winner, who is 0 for a draw. Returns each player and their points, in order.
    fn ranked(results: &[[i64; 3]]) -> Vec<(i64, u32)> {
        let mut tally = Tally::default();
        for (order, &[first, second, winner]) in (1..).zip(results) {
            let winner = (winner > 0).then_some(PlayerId(winner));
            tally.add(&Bout { order, players: [first, second].map(PlayerId), winner });
        }
        let entrants = (1..=4).map(|id| Player { id: PlayerId(id), name: String::new(), guest: false }).collect();
        tally.rank(entrants).iter().map(|entry| (entry.player.0, entry.haul.points)).collect()
    }

    #[test]
    fn points_double_after_two_wins_until_a_match_is_not_won() {
        let [win, draw, loss] = [1, 0, 2].map(|winner| [1, 2, winner]);
        assert_eq!(ranked(&[win, win, win, win])[0], (1, 2 + 2 + 4 + 4));
        assert_eq!(ranked(&[win, win, draw, win])[..2], [(1, 2 + 2 + 2 + 2), (2, 1)]);
        assert_eq!(ranked(&[win, win, loss, win, win])[0], (1, 2 + 2 + 2 + 2));
    }

    #[test]
    fn ties_go_to_more_wins_and_then_to_whoever_got_there_first() {
        assert_eq!(ranked(&[[1, 2, 0], [1, 2, 0], [4, 1, 4], [3, 4, 3]]), [(4, 2), (3, 2), (1, 2), (2, 2)]);
    }
}
