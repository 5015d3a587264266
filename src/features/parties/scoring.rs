//! How a round's runs rank, what they earn, and how the totals rank.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

/// Best first. Within a kind, lower is better.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Merit {
    Finished(i64),
    /// Lost, given up or out of time, by how far it came.
    Unfinished(Reverse<i64>),
    #[default]
    NoMove,
}

#[derive(Debug, Clone, Copy)]
pub struct RunResult {
    pub merit: Merit,
    /// Only a finished run has one.
    pub score: Option<i64>,
    /// What was left of the round's clock when it finished.
    pub spare_ms: u64,
}

/// How one member's round went.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    pub place: u32,
    pub points: u32,
    pub score: Option<i64>,
}

/// Stored as JSON, so a field may be added but never renamed.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub points: u32,
    /// The more of this, the lower the total time. A round that was missed or not finished counts as its whole clock.
    spare_ms: u64,
    pub has_played: bool,
    /// None if they were not in the last round.
    pub last: Option<Placing>,
    /// Before the last round, unless that was their first.
    pub earlier_rank: Option<u32>,
}

impl Tally {
    /// Lower is better.
    pub fn order(&self) -> impl Ord + Copy + use<> {
        Reverse((self.points, self.spare_ms))
    }
}

/// From 1. Those that are equal share one.
pub fn ranks<K: Ord + Copy>(keys: impl Iterator<Item = K> + Clone) -> Vec<u32> {
    let mut sorted: Vec<_> = keys.clone().collect();
    sorted.sort_unstable();
    keys.map(|key| 1 + sorted.partition_point(|&other| other < key) as u32).collect()
}

/// Each tally after a round, in which its member had this result or else no run.
pub fn add_round(members: &[(Tally, Option<RunResult>)]) -> Vec<Tally> {
    let merits: Vec<_> = members.iter().filter_map(|(_, result)| Some(result.as_ref()?.merit)).collect();
    let placing = |result: RunResult| {
        let above = merits.iter().filter(|&&other| other < result.merit).count() as u32;
        let below = merits.iter().filter(|&&other| other > result.merit).count() as u32;
        Placing { place: 1 + above, points: below + u32::from(result.score.is_some()), score: result.score }
    };
    let earlier_ranks = ranks(members.iter().map(|(tally, _)| tally.order()));
    let add = |(&(tally, result), rank): (&(Tally, Option<RunResult>), u32)| {
        let last = result.map(placing);
        Tally {
            points: tally.points + last.map_or(0, |last| last.points),
            spare_ms: tally.spare_ms + result.map_or(0, |result| result.spare_ms),
            has_played: tally.has_played || last.is_some(),
            earlier_rank: tally.has_played.then_some(rank),
            last,
        }
    };
    members.iter().zip(earlier_ranks).map(add).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finished(turns: i64, spare_ms: u64) -> Option<RunResult> {
        Some(RunResult { merit: Merit::Finished(turns), score: Some(turns), spare_ms })
    }

    fn without_score(merit: Merit) -> Option<RunResult> {
        Some(RunResult { merit, score: None, spare_ms: 0 })
    }

    fn first_round(results: &[Option<RunResult>]) -> Vec<Tally> {
        add_round(&results.iter().map(|&result| (Tally::default(), result)).collect::<Vec<_>>())
    }

    #[test]
    fn a_run_earns_a_point_for_each_below_it_and_one_for_finishing() {
        let [far, near] = [90, 10].map(|reach| without_score(Merit::Unfinished(Reverse(reach))));
        let idle = without_score(Merit::NoMove);
        let tallies = first_round(&[near, finished(30, 0), idle, finished(20, 0), far, finished(30, 0), None, idle]);
        let places: Vec<_> = tallies.iter().map(|tally| tally.last.map_or(0, |last| last.place)).collect();
        assert_eq!(places, [5, 2, 6, 1, 4, 2, 0, 6]);
        assert_eq!(tallies.iter().map(|tally| tally.points).collect::<Vec<_>>(), [2, 5, 0, 7, 3, 5, 0, 0]);
    }

    #[test]
    fn equal_totals_go_to_the_lower_time_and_are_otherwise_shared() {
        let tallies = first_round(&[finished(20, 1000), finished(20, 5000), finished(20, 1000), finished(21, 9000)]);
        assert_eq!(ranks(tallies.iter().map(Tally::order)), [2, 1, 2, 4]);
    }

    #[test]
    fn a_second_round_adds_up_and_remembers_where_each_stood() {
        let [ann, bo, late] = first_round(&[finished(20, 0), finished(25, 0), None])[..] else { panic!() };
        let tallies = add_round(&[(ann, finished(40, 0)), (bo, finished(20, 0)), (late, finished(30, 0))]);
        let seen: Vec<_> = tallies.iter().map(|tally| (tally.points, tally.earlier_rank)).collect();
        assert_eq!(seen, [(3, Some(1)), (4, Some(2)), (2, None)]);
    }
}
