//! Who plays whom next in a tournament. It reads no clock and no store, so it can be simulated.

use std::cmp::Reverse;
use std::time::Duration;

use crate::model::PlayerId;

/// How long two who have just met wait for somebody else, before they meet again.
pub const SHORT_WAIT: Duration = Duration::from_secs(8);

/// An entrant who is free.
#[derive(Clone, Copy)]
pub struct Seeker {
    pub player: PlayerId,
    pub rank: u32,
    pub last_rival: Option<PlayerId>,
    pub waited: Duration,
}

fn have_just_met(one: &Seeker, other: &Seeker) -> bool {
    one.last_rival == Some(other.player) || other.last_rival == Some(one.player)
}

/// Whoever has waited longest goes first, and gets whoever is nearest to them in the standings.
/// `entrants` counts those who are not free too.
pub fn pair(mut seekers: Vec<Seeker>, entrants: usize) -> Vec<[PlayerId; 2]> {
    // Whole seconds, so that those who came together are taken from the top down.
    seekers.sort_by_key(|seeker| (seeker.waited.as_secs(), Reverse(seeker.rank)));
    let mut pairs = Vec::new();
    let mut left: Vec<Seeker> = Vec::new();
    while let Some(seeker) = seekers.pop() {
        let fresh = seekers.iter().enumerate().filter(|(_, other)| !have_just_met(&seeker, other));
        match fresh.min_by_key(|(_, other)| other.rank.abs_diff(seeker.rank)) {
            Some((index, _)) => pairs.push([seeker, seekers.remove(index)]),
            None => left.push(seeker),
        }
    }
    for two in left.as_chunks::<2>().0 {
        let [one, other] = *two;
        let can_split = |[a, b]: &[Seeker; 2]| !have_just_met(a, &one) && !have_just_met(b, &other);
        if let Some(index) = pairs.iter().rposition(can_split) {
            let displaced = std::mem::replace(&mut pairs[index][1], one);
            pairs.push([displaced, other]);
        } else if entrants == 2 || one.waited.min(other.waited) >= SHORT_WAIT {
            pairs.push([one, other]);
        }
    }
    pairs.into_iter().map(|pair| pair.map(|seeker| seeker.player)).collect()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// Each is a rank, which is also the player, and their last rival or 0.
    fn paired(seekers: &[(u32, i64)], waited: Duration, entrants: usize) -> Vec<[i64; 2]> {
        let seeker = |&(rank, last): &(u32, i64)| Seeker {
            player: PlayerId(rank.into()),
            rank,
            last_rival: (last > 0).then_some(PlayerId(last)),
            waited,
        };
        pair(seekers.iter().map(seeker).collect(), entrants).iter().map(|pair| pair.map(|player| player.0)).collect()
    }

    #[test]
    fn neighbours_meet_unless_they_have_just_met() {
        assert_eq!(paired(&[(9, 0), (1, 0), (8, 0), (2, 0)], Duration::ZERO, 9), [[1, 2], [8, 9]]);
        assert_eq!(paired(&[(1, 2), (2, 1), (3, 4), (4, 3)], Duration::ZERO, 4), [[1, 3], [2, 4]]);
        assert_eq!(paired(&[(1, 0), (2, 0), (3, 4), (4, 3)], Duration::ZERO, 4), [[1, 3], [2, 4]]);
    }

    #[test]
    fn two_meet_again_only_if_they_are_alone_or_nobody_comes() {
        let two = [(1, 2), (2, 1)];
        assert_eq!(paired(&two, Duration::ZERO, 2), [[1, 2]]);
        assert_eq!(paired(&two, SHORT_WAIT / 2, 3), [[0; 2]; 0]);
        assert_eq!(paired(&two, SHORT_WAIT, 3), [[1, 2]]);
    }

    #[test]
    fn in_a_simulated_hour_everyone_keeps_playing() {
        const PLAYERS: usize = 31;
        let mut random = <rand::rngs::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(1);
        // For each player: the second at which they are free, their last rival, and their matches.
        let mut players = [(0, None, 0); PLAYERS];
        for now in 0..3600u64 {
            let free = (0..PLAYERS).filter(|&index| players[index].0 <= now).map(|index| Seeker {
                player: PlayerId(index as i64),
                rank: index as u32,
                last_rival: players[index].1,
                waited: Duration::from_secs(now - players[index].0),
            });
            for [one, other] in pair(free.collect(), PLAYERS) {
                let free_at = now + random.random_range(20..60);
                for (player, rival) in [(one, other), (other, one)] {
                    let (since, last, matches) = players[player.0 as usize];
                    assert!(since <= now && now - since < 30, "a wait from {since} to {now}");
                    assert!(last != Some(rival) || now - since >= SHORT_WAIT.as_secs());
                    players[player.0 as usize] = (free_at, Some(rival), matches + 1);
                }
            }
        }
        assert!(players.iter().all(|&(.., matches)| matches > 70), "{players:?}");
    }
}
