//! A league's results between each two entrants, and the places that follow from them.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::bots;
use crate::features::tournaments::scoring::{CountedMatch, DRAW, InLeague, Placing, TournamentScore, WIN};
use crate::model::{Kind, Player, PlayerId, SeatResult};

/// Whoever runs out of time or stays away so many times in a row is out, and keeps nobody else waiting.
const STALLS_TO_BE_OUT: u32 = 3;
/// Two who are equal come this many standard deviations apart once in twenty leagues.
const BEYOND_LUCK: f64 = 1.96;

/// One entrant's games.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Record {
    wins: u32,
    draws: u32,
    losses: u32,
}

impl Record {
    pub fn played(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> u32 {
        WIN * self.wins + DRAW * self.draws
    }

    fn plus(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses }
    }
}

/// The results so far.
#[derive(Default, Clone)]
pub struct LeagueResults {
    /// Of the first against the second.
    records: HashMap<[PlayerId; 2], Record>,
    stalls_in_a_row: HashMap<PlayerId, u32>,
}

impl LeagueResults {
    pub fn add(&mut self, &CountedMatch { players: [first, second], results, stalled, .. }: &CountedMatch) {
        for (pair, result) in [[first, second], [second, first]].into_iter().zip(results) {
            let record = self.records.entry(pair).or_default();
            match result {
                SeatResult::Won | SeatResult::Walkover => record.wins += 1,
                SeatResult::Drew => record.draws += 1,
                SeatResult::Lost | SeatResult::Forfeited | SeatResult::ForfeitedEarly => record.losses += 1,
            }
            let stalls = self.stalls_in_a_row.entry(pair[0]).or_default();
            *stalls = if stalled == Some(pair[0]) { *stalls + 1 } else { 0 };
        }
    }

    /// `entrants` are in the order in which they entered, which settles the ties that nothing else does.
    /// Games against someone who is no entrant any more count for nobody, so that all have played the same.
    pub fn rank(
        &self,
        mut entrants: Vec<Player>,
        defaulted: &HashSet<PlayerId>,
        games: u32,
    ) -> (Vec<Placing>, CrossTable) {
        let is_out =
            |player| defaulted.contains(&player) || self.stalls_in_a_row.get(&player) >= Some(&STALLS_TO_BE_OUT);
        let record = |own: PlayerId, other: PlayerId| {
            let played = self.records.get(&[own, other]).copied().unwrap_or_default();
            let left = games.saturating_sub(played.played());
            match (is_out(own), is_out(other)) {
                _ if own == other => Record::default(),
                (true, _) => Record { losses: played.losses + left, ..played },
                (false, true) => Record { wins: played.wins + left, ..played },
                (false, false) => played,
            }
        };
        let against = |own, others: &[PlayerId]| {
            others.iter().fold(Record::default(), |sum, &other| sum.plus(record(own, other)))
        };
        let ids: Vec<_> = entrants.iter().map(|player| player.id).collect();
        let totals: HashMap<_, _> = ids.iter().map(|&id| (id, against(id, &ids))).collect();
        entrants.sort_by_cached_key(|Player { id, .. }| {
            let total = totals[id];
            let level: Vec<_> = ids.iter().copied().filter(|other| totals[other].points() == total.points()).collect();
            Reverse((total.points(), against(*id, &level).points(), total.wins))
        });
        let ids: Vec<_> = entrants.iter().map(|player| player.id).collect();
        let place = |(index, player): (usize, Player)| {
            let (id, total) = (player.id, totals[&player.id]);
            let is_clear_of = |next: &PlayerId| is_beyond_luck(total, totals[next], record(id, *next).played());
            let of = games * (ids.len() as u32 - 1);
            let in_league =
                InLeague { played: total.played(), of, is_clear_of_next: ids.get(index + 1).is_some_and(is_clear_of) };
            let placing =
                Placing::of(index as u32 + 1, player, TournamentScore::plain(total.wins, total.draws, total.losses));
            let kind = bots::level_of(id).map_or(placing.kind, |_| Kind::Bot);
            Placing { kind, in_league: Some(in_league), ..placing }
        };
        let placings = entrants.into_iter().enumerate().map(place).collect();
        let records = ids.iter().map(|&own| ids.iter().map(|&other| record(own, other)).collect()).collect();
        (placings, CrossTable { entrants: ids, records, games })
    }
}

/// It supposes the two to be equal, with each game as uncertain as theirs have been. `between` is how often they have met.
fn is_beyond_luck(one: Record, next: Record, between: u32) -> bool {
    let both = one.plus(next);
    let games = f64::from(both.played());
    let mean = f64::from(both.points()) / games;
    let variance = f64::from(WIN * WIN * both.wins + DRAW * DRAW * both.draws) / games - mean * mean;
    // A game between the two moves both of their scores at once.
    let deviation = (variance * (games + 2.0 * f64::from(between))).sqrt();
    f64::from(one.points() - next.points()) > BEYOND_LUCK * deviation
}

/// Rows and columns are both in the order of the standings.
#[derive(Clone, PartialEq)]
pub struct CrossTable {
    pub entrants: Vec<PlayerId>,
    /// Of a row's entrant against a column's.
    pub records: Vec<Vec<Record>>,
    pub games: u32,
}

impl CrossTable {
    pub fn left_between(&self, row: usize, column: usize) -> u32 {
        if row == column { 0 } else { self.games.saturating_sub(self.records[row][column].played()) }
    }

    pub fn left_for(&self, row: usize) -> u32 {
        (0..self.entrants.len()).map(|column| self.left_between(row, column)).sum()
    }

    /// Those who have games still to play.
    pub fn unfinished(&self) -> impl Iterator<Item = PlayerId> {
        (0..self.entrants.len()).filter(|&row| self.left_for(row) > 0).map(|row| self.entrants[row])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::calendar::Time;

    /// Each game is a winner and a loser, who is negative if they ran out of time.
    fn placings(games: u32, played: &[[i64; 2]], defaulted: &[i64]) -> Vec<Placing> {
        let mut results = LeagueResults::default();
        for &[winner, loser] in played {
            let players = [winner, loser.abs()].map(PlayerId);
            let stalled = (loser < 0).then_some(players[1]);
            let won = [SeatResult::Won, SeatResult::Lost];
            results.add(&CountedMatch { order: 0, ended: Time(0), players, results: won, stalled });
        }
        let entrants = (1..=4).map(|id| Player::guest(PlayerId(id), Default::default())).collect();
        results.rank(entrants, &defaulted.iter().copied().map(PlayerId).collect(), games).0
    }

    fn ranked(games: u32, played: &[[i64; 2]], defaulted: &[i64]) -> Vec<(i64, u32)> {
        placings(games, played, defaulted).iter().map(|each| (each.player.0, each.score.points)).collect()
    }

    #[test]
    fn nothing_is_doubled_and_a_tie_goes_to_the_result_between_the_two() {
        let played = [[1, 3], [1, 3], [1, 4], [2, 1], [2, 4], [2, 4], [4, 3], [1, 9]];
        assert_eq!(ranked(2, &played, &[]), [(2, 6), (1, 6), (4, 2), (3, 0)]);
    }

    #[test]
    fn whoever_defaults_or_stalls_three_times_in_a_row_loses_the_rest() {
        assert_eq!(ranked(2, &[[3, 1]], &[3, 4]), [(2, 8), (1, 6), (3, 2), (4, 0)]);
        assert_eq!(ranked(2, &[[1, -4], [1, -4], [2, -4]], &[]), [(1, 4), (2, 4), (3, 4), (4, 0)]);
        assert_eq!(ranked(2, &[[1, -4], [1, -4], [3, 4], [2, -4]], &[]), [(1, 4), (2, 2), (3, 2), (4, 0)]);
    }

    #[test]
    fn a_lead_is_beyond_luck_only_after_enough_games() {
        let is_clear =
            |games| placings(games, &vec![[1, 2]; games as usize], &[])[0].in_league.unwrap().is_clear_of_next;
        let duel = |wins, losses| {
            let [one, next] = [(wins, losses), (losses, wins)].map(|(wins, losses)| Record { wins, losses, draws: 0 });
            is_beyond_luck(one, next, wins + losses)
        };
        assert!(!is_clear(0));
        assert_eq!([duel(2, 0), duel(59, 41), duel(60, 40), duel(10, 0)], [false, false, true, true]);
    }
}
