//! Who plays whom next in a league. There are no rounds: any two who are free, and have a game left, play it.

use std::cmp::Reverse;

use super::bots;
use super::table::CrossTable;
use crate::model::PlayerId;

/// Each pair is in the order of its seats. A bot is always free, but plays each rival one game at a time.
pub fn pair(table: &CrossTable, is_free: impl Fn(PlayerId) -> bool, playing: &[[PlayerId; 2]]) -> Vec<[PlayerId; 2]> {
    let ids = &table.entrants;
    let is_bot = |row: usize| bots::level_of(ids[row]).is_some();
    let mut free: Vec<_> = (0..ids.len()).filter(|&row| is_bot(row) || is_free(ids[row])).collect();
    // Whoever has most left goes first, as the league cannot end before they do.
    free.sort_by_cached_key(|&row| (is_bot(row), Reverse(table.left_for(row))));
    let mut pairs: Vec<[PlayerId; 2]> = Vec::new();
    while !free.is_empty() {
        let row = free.remove(0);
        let is_under_way =
            |column: usize| playing.iter().any(|pair| pair.contains(&ids[row]) && pair.contains(&ids[column]));
        let rivals =
            free.iter().copied().filter(|&column| table.left_between(row, column) > 0 && !is_under_way(column));
        // Bots can wait until nobody else is free.
        let Some(column) = rivals.min_by_key(|&column| (is_bot(column), Reverse(table.left_between(row, column))))
        else {
            continue;
        };
        free.retain(|&other| other != column || is_bot(other));
        pairs.push(seated([ids[row], ids[column]], table.left_between(row, column)));
    }
    pairs
}

/// They change seats each game. With an odd number of games, who has the first seat once more depends on the pair.
fn seated(mut pair: [PlayerId; 2], games_left: u32) -> [PlayerId; 2] {
    pair.sort_unstable();
    if (pair[0].0 + pair[1].0 + i64::from(games_left)) % 2 != 0 {
        pair.reverse();
    }
    pair
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::base::calendar::Time;
    use crate::features::tournaments::league::table::LeagueResults;
    use crate::features::tournaments::scoring::CountedMatch;
    use crate::model::{Player, SeatResult};
    use crate::rules::Level;

    #[test]
    fn in_whatever_order_games_end_each_two_play_as_often_from_each_seat() {
        let mut random = rand::rngs::ChaCha8Rng::seed_from_u64(1);
        let people = (1..=7).map(|id| Player::guest(PlayerId(id), Default::default()));
        let entrants: Vec<_> = people.chain(Level::ALL.iter().copied().map(bots::entrant)).collect();
        let mut results = LeagueResults::default();
        let mut playing: Vec<[PlayerId; 2]> = Vec::new();
        let mut times = HashMap::<_, u32>::new();
        loop {
            let (_, table) = results.rank(entrants.clone(), &HashSet::new(), 4);
            let pairs = pair(&table, |player| !playing.as_flattened().contains(&player), &playing);
            playing.extend(pairs);
            let people: Vec<_> = playing.as_flattened().iter().filter(|player| player.0 > 0).collect();
            assert_eq!(people.len(), HashSet::<&&PlayerId>::from_iter(&people).len());
            if playing.is_empty() {
                break;
            }
            let players = playing.swap_remove(random.random_range(0..playing.len()));
            *times.entry(players).or_default() += 1;
            let won = [SeatResult::Won, SeatResult::Lost];
            results.add(&CountedMatch { order: 0, ended: Time(0), players, results: won, stalled: None });
        }
        assert_eq!((times.len(), HashSet::from_iter(times.into_values())), (10 * 9, HashSet::from([2])));
    }
}
