//! An entrant's score and place, and how an arena's results make them.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use serde::Serialize;

use crate::base::calendar::Time;
use crate::base::shared_name::SharedName;
use crate::model::{Kind, Player, PlayerId, SeatResult, label};

pub const WIN: u32 = 2;
pub const DRAW: u32 = 1;
/// After this many wins in a row, points are doubled until a match is not won.
const WINS_TO_DOUBLE: u32 = 2;
/// Each forfeit makes the wait for the next match this much longer than the one before.
const WAIT_FOR_A_FORFEIT: Duration = Duration::from_secs(10);

/// A match of a tournament that has a result.
pub struct CountedMatch {
    /// Rises in the order in which the matches ended.
    pub order: u32,
    pub ended: Time,
    pub players: [PlayerId; 2],
    pub results: [SeatResult; 2],
    /// Whoever ran out of time, or stayed away.
    pub stalled: Option<PlayerId>,
}

/// Best first. It settles ties among those without a point.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turnout {
    Played,
    OnlyForfeited,
    #[default]
    NeverPaired,
}

#[derive(Default, Clone, Copy, PartialEq, Serialize)]
pub struct TournamentScore {
    pub points: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    #[serde(skip)]
    wins_in_a_row: u32,
    #[serde(skip)]
    forfeits: u32,
    #[serde(skip)]
    turnout: Turnout,
    /// The order of the match that brought the points to where they are.
    #[serde(skip)]
    reached: u32,
    #[serde(skip)]
    pub last_rival: Option<PlayerId>,
    /// After a forfeit, they are not paired before this.
    #[serde(skip)]
    free_at: Option<Time>,
}

impl TournamentScore {
    /// With nothing doubled.
    pub fn plain(wins: u32, draws: u32, losses: u32) -> Self {
        Self { points: WIN * wins + DRAW * draws, wins, draws, losses, ..Self::default() }
    }

    pub fn is_doubled(&self) -> bool {
        self.wins_in_a_row >= WINS_TO_DOUBLE
    }

    /// What is left of the wait after a forfeit.
    pub fn wait(&self, now: Time) -> Option<Duration> {
        self.free_at.filter(|&time| time > now).map(|time| time.since(now))
    }

    fn add(&mut self, result: SeatResult, counted_match: &CountedMatch) {
        let factor = if self.is_doubled() { 2 } else { 1 };
        let (points, count, wins_in_a_row) = match result {
            SeatResult::Won => (WIN * factor, &mut self.wins, self.wins_in_a_row + 1),
            SeatResult::Walkover => (WIN, &mut self.wins, self.wins_in_a_row),
            SeatResult::Drew => (DRAW * factor, &mut self.draws, 0),
            SeatResult::Lost | SeatResult::Forfeited | SeatResult::ForfeitedEarly => (0, &mut self.losses, 0),
        };
        *count += 1;
        self.points += points;
        self.wins_in_a_row = wins_in_a_row;
        if points > 0 {
            self.reached = counted_match.order;
        }
        if matches!(result, SeatResult::Forfeited | SeatResult::ForfeitedEarly) {
            self.forfeits += 1;
            self.free_at = Some(counted_match.ended.plus(WAIT_FOR_A_FORFEIT * self.forfeits));
        }
        let turnout = if result == SeatResult::ForfeitedEarly { Turnout::OnlyForfeited } else { Turnout::Played };
        self.turnout = self.turnout.min(turnout);
    }
}

/// An arena's results so far.
#[derive(Default, Clone)]
pub struct ArenaResults {
    scores: HashMap<PlayerId, TournamentScore>,
    /// Who has had a walkover from whom. A second one counts for nothing.
    walkovers: HashSet<(PlayerId, PlayerId)>,
}

impl ArenaResults {
    pub fn add(&mut self, counted_match: &CountedMatch) {
        let [first, second] = counted_match.players;
        for ((player, rival), result) in [(first, second), (second, first)].into_iter().zip(counted_match.results) {
            let score = self.scores.entry(player).or_default();
            score.last_rival = Some(rival);
            if result != SeatResult::Walkover || self.walkovers.insert((player, rival)) {
                score.add(result, counted_match);
            }
        }
    }

    /// `entrants` are in the order in which they entered, which settles the ties that nothing else does.
    pub fn rank(&self, entrants: Vec<Player>) -> Vec<Placing> {
        let score_of = |player: &Player| self.scores.get(&player.id).copied().unwrap_or_default();
        let mut entrants: Vec<_> = entrants.into_iter().map(|player| (score_of(&player), player)).collect();
        entrants.sort_by_key(|(score, _)| (Reverse(score.points), Reverse(score.wins), score.reached, score.turnout));
        (1..).zip(entrants).map(|(rank, (score, player))| Placing::of(rank, player, score)).collect()
    }
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Placing {
    pub rank: u32,
    #[serde(skip)]
    pub player: PlayerId,
    pub name: SharedName,
    pub guest: bool,
    pub kind: Kind,
    #[serde(flatten)]
    pub score: TournamentScore,
    #[serde(flatten)]
    pub in_league: Option<InLeague>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct InLeague {
    /// Games that are won or lost by default count too.
    pub played: u32,
    pub of: u32,
    /// Its lead over the next entrant is more than luck would give.
    pub is_clear_of_next: bool,
}

impl Placing {
    pub fn of(rank: u32, player: Player, score: TournamentScore) -> Self {
        let kind = player.kind();
        Self { rank, player: player.id, name: player.name, guest: player.guest, kind, score, in_league: None }
    }

    pub fn label(&self) -> String {
        label(&self.name.get(), self.kind == Kind::Program)
    }
}

#[cfg(test)]
mod tests {
    use super::SeatResult::{Drew, Forfeited, ForfeitedEarly, Lost, Walkover, Won};
    use super::*;

    type Played = ([i64; 2], [SeatResult; 2]);

    const WIN: Played = ([1, 2], [Won, Lost]);
    const DRAW: Played = ([1, 2], [Drew, Drew]);
    const LOSS: Played = ([1, 2], [Lost, Won]);

    fn walkover_from(rival: i64) -> Played {
        ([1, rival], [Walkover, ForfeitedEarly])
    }

    fn placings(played: &[Played]) -> Vec<Placing> {
        let mut tally = ArenaResults::default();
        for (order, &(players, results)) in (1..).zip(played) {
            tally.add(&CountedMatch { order, ended: Time(0), players: players.map(PlayerId), results, stalled: None });
        }
        tally.rank((1..=4).map(|id| Player::guest(PlayerId(id), Default::default())).collect())
    }

    /// Each player and their points, in order.
    fn ranked(played: &[Played]) -> Vec<(i64, u32)> {
        placings(played).iter().map(|entry| (entry.player.0, entry.score.points)).collect()
    }

    #[test]
    fn points_double_after_two_wins_until_a_match_is_not_won() {
        assert_eq!(ranked(&[WIN, WIN, WIN, WIN])[0], (1, 2 + 2 + 4 + 4));
        assert_eq!(ranked(&[WIN, WIN, DRAW, WIN])[..2], [(1, 2 + 2 + 2 + 2), (2, 1)]);
        assert_eq!(ranked(&[WIN, WIN, LOSS, WIN, WIN])[0], (1, 2 + 2 + 2 + 2));
    }

    #[test]
    fn a_walkover_is_two_points_once_for_each_rival_and_leaves_a_run_as_it_was() {
        assert_eq!(ranked(&[walkover_from(2); 12])[0], (1, 2));
        assert_eq!(ranked(&[walkover_from(2), walkover_from(3), walkover_from(4), WIN])[0], (1, 2 + 2 + 2 + 2));
        assert_eq!(ranked(&[WIN, WIN, walkover_from(3), WIN])[0], (1, 2 + 2 + 2 + 4));
    }

    #[test]
    fn each_forfeit_makes_the_wait_longer() {
        let wait = |played: &[Played]| placings(played)[1].score.wait(Time(0)).map(|wait| wait.as_secs());
        assert_eq!(wait(&[WIN]), None);
        assert_eq!(wait(&[walkover_from(2)]), Some(10));
        assert_eq!(wait(&[walkover_from(2), WIN, ([1, 2], [Won, Forfeited])]), Some(20));
    }

    #[test]
    fn ties_go_to_more_wins_and_then_to_whoever_got_there_first() {
        let played = [DRAW, DRAW, ([4, 1], [Won, Lost]), ([3, 4], [Won, Lost])];
        assert_eq!(ranked(&played), [(4, 2), (3, 2), (1, 2), (2, 2)]);
    }

    #[test]
    fn without_a_point_those_who_played_come_before_those_who_did_not() {
        assert_eq!(ranked(&[walkover_from(3), ([1, 4], [Won, Lost])]), [(1, 4), (4, 0), (3, 0), (2, 0)]);
    }
}
