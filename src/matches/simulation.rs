//! The referee under random moves, drops, returns, timeouts, failed commits and restarts.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::referee::{Countdown, LAST_RUNNER_TIME, RESTART_WAIT, Referee, Step, Timing};
use crate::games::CATALOG;
use crate::rules::{Chance, Entry, Header, MatchResult, Progress, Reason, Seat, Variant};
use crate::testing::test_seed;

const TURN: Duration = Duration::from_secs(60);
const ABSENCE: Duration = Duration::from_secs(45);
const TIMING: Timing = Timing { turn: Some(TURN), absence: ABSENCE, first_move: None };
const SECOND: Duration = Duration::from_secs(1);

/// A referee, with the store and the clock that the server would give it.
struct World {
    header: Header,
    referee: Referee,
    /// What the players have been shown.
    shown: Progress,
    journal: Vec<Entry>,
    results: Vec<MatchResult>,
    now: Instant,
}

impl World {
    fn new(variant: Variant, number: u64) -> Self {
        let header = Header::generate(variant, 2, test_seed(number));
        let now = Instant::now();
        let shown = Progress::start(&header).unwrap();
        let referee = Referee::new(shown.clone(), Some(TIMING), now);
        Self { header, referee, shown, journal: Vec::new(), results: Vec::new(), now }
    }

    /// One in which both have moved.
    fn begun(game: &str) -> Self {
        let mut world = Self::new(CATALOG.find(game, None).unwrap(), 0);
        Seat::all(2).for_each(|seat| world.make_a_move(seat));
        world
    }

    fn commit(&mut self, step: Step) {
        self.journal.extend(step.entry.clone());
        self.results.extend(step.next.result());
        self.shown = step.next.clone();
        self.referee.accept(step, self.now);
    }

    fn make_a_move(&mut self, seat: Seat) {
        self.commit(self.referee.play(seat, &self.shown.moves(seat)[0]).unwrap());
    }

    fn wait(&mut self, span: Duration) {
        let end = self.now + span;
        while let Some(deadline) = self.referee.deadline().filter(|&deadline| deadline <= end) {
            self.now = self.now.max(deadline);
            if let Some(step) = self.referee.due(self.now) {
                self.commit(step);
            }
        }
        self.now = end;
    }

    fn set_present(&mut self, seat: Seat, present: bool) {
        self.referee.set_present(seat, present, self.now);
    }

    fn restart(&mut self) {
        self.now += Duration::from_secs(86_400);
        let replayed = Progress::replay(&self.header, &self.journal, |_| {}).unwrap();
        assert_eq!(replayed.view(None), self.shown.view(None));
        self.referee = Referee::recovered(replayed, TIMING, self.now);
    }

    /// The store takes nothing for a while.
    fn outage(&mut self, span: Duration) {
        self.referee.hold_clocks(self.now);
        assert_eq!(self.referee.deadline(), None);
        self.now += span;
        self.referee.restart_clocks(self.now);
    }

    fn stumble(&mut self, chance: &mut Chance, calm: usize) {
        let seat = chance.pick(&[Seat::FIRST, Seat::SECOND]).unwrap();
        let is_present = self.referee.is_present(seat);
        let step = match chance.below(calm) {
            0 => return self.set_present(seat, false),
            1 => return self.wait(SECOND * [20, 50, 70, 400][chance.below(4)]),
            2 if !self.shown.is_over() => return self.restart(),
            3 if chance.below(4) == 0 => self.referee.forfeit(seat, Reason::Resigned),
            4..8 => return self.set_present(seat, true),
            2.. if !is_present => return self.set_present(seat, calm > 20),
            _ => self.referee.play(seat, &chance.pick(&self.shown.moves(seat)).unwrap_or_default()),
        };
        match step {
            Ok(_) if chance.below(20) == 0 => self.outage(SECOND * 100),
            Ok(step) => self.commit(step),
            Err(_) => {}
        }
    }

    fn ending(&self) -> Option<(Reason, Option<Seat>)> {
        self.results.first().map(|result| (result.reason, result.winner))
    }
}

#[test]
fn every_match_ends_exactly_once_with_the_result_that_its_journal_gives() {
    let variants: Vec<_> = CATALOG.variants().filter(|each| each.par.is_none_or(|par| par < 20.0)).collect();
    let mut endings = BTreeMap::<_, u32>::new();
    for number in 0..10_000 {
        let mut chance = test_seed(number).stream("simulation", 0);
        let mut world = World::new(chance.pick(&variants).unwrap(), number);
        let calm = [12, 40, 400][chance.below(3)];
        while world.results.is_empty() {
            world.stumble(&mut chance, calm);
        }
        (0..10).for_each(|_| world.stumble(&mut chance, 12));
        world.wait(RESTART_WAIT * 10);
        let [result] = &world.results[..] else { panic!("match {number} ended {} times", world.results.len()) };
        let mut replayed = Progress::replay(&world.header, &world.journal, |_| {}).unwrap();
        replayed.conclude(result);
        assert_eq!(replayed.result().as_ref(), Some(result), "match {number}");
        *endings.entry(result.reason.name()).or_default() += 1;
    }
    println!("{endings:?}");
    assert!(endings.len() == 5 && endings.values().all(|&matches| matches > 100), "{endings:?}");
}

#[test]
fn a_turn_clock_stands_while_its_player_is_away() {
    let mut world = World::begun("boat-race");
    world.wait(SECOND * 50);
    world.set_present(Seat::FIRST, false);
    world.wait(SECOND * 40);
    assert_eq!(world.referee.clock(Seat::FIRST, world.now), Some(Countdown::Standing(SECOND * 10)));
    world.set_present(Seat::FIRST, true);
    world.wait(SECOND * 9);
    assert_eq!(world.ending(), None);
    world.wait(SECOND);
    assert_eq!(world.ending(), Some((Reason::Timeout, Some(Seat::SECOND))));
}

#[test]
fn after_an_outage_every_clock_and_allowance_is_whole() {
    let mut world = World::begun("dungeon");
    world.commit(world.referee.forfeit(Seat::FIRST, Reason::Resigned).unwrap());
    world.wait(TURN - SECOND);
    world.set_present(Seat::SECOND, false);
    world.wait(ABSENCE - SECOND);
    world.outage(LAST_RUNNER_TIME * 2);
    world.wait(ABSENCE - SECOND);
    world.set_present(Seat::SECOND, true);
    world.wait(TURN - SECOND);
    assert_eq!(world.ending(), None);
    world.wait(SECOND);
    assert_eq!(world.results[0].reason, Reason::Timeout);
}

#[test]
fn absences_add_up() {
    let mut world = World::begun("boat-race");
    for (away, ending) in [(40, None), (5, Some((Reason::Abandoned, Some(Seat::FIRST))))] {
        world.set_present(Seat::SECOND, false);
        world.wait(SECOND * away);
        world.set_present(Seat::SECOND, true);
        assert_eq!(world.ending(), ending);
    }
}

#[test]
fn a_match_left_before_both_have_moved_is_aborted() {
    let mut world = World::new(CATALOG.featured(), 0);
    world.make_a_move(Seat::FIRST);
    world.set_present(Seat::SECOND, false);
    world.wait(ABSENCE);
    assert_eq!(world.ending(), Some((Reason::Aborted, None)));
}

#[test]
fn after_a_restart_clocks_wait_five_minutes_at_most() {
    for (one_returns, wait, ending) in [
        (false, RESTART_WAIT, (Reason::Aborted, None)),
        (true, RESTART_WAIT + ABSENCE, (Reason::Abandoned, Some(Seat::FIRST))),
    ] {
        let mut world = World::begun("boat-race");
        world.restart();
        world.set_present(Seat::FIRST, one_returns);
        world.wait(wait - SECOND);
        assert_eq!(world.ending(), None);
        world.wait(SECOND);
        assert_eq!(world.ending(), Some(ending));
    }
}

#[test]
fn the_last_runner_has_ten_minutes_however_briskly_they_move() {
    let mut world = World::begun("dungeon");
    world.referee = Referee::new(world.shown.clone(), Some(Timing { turn: None, ..TIMING }), world.now);
    world.commit(world.referee.forfeit(Seat::FIRST, Reason::Resigned).unwrap());
    assert_eq!(world.referee.clock(Seat::FIRST, world.now), None);
    world.wait(LAST_RUNNER_TIME - SECOND);
    world.make_a_move(Seat::SECOND);
    assert_eq!(world.ending(), None);
    world.wait(SECOND);
    assert_eq!(world.results[0].reason, Reason::Timeout);
}
