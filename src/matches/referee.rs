//! Clocks, absence and forfeits, for every game. It never reads the time, so it can be simulated.
//!
//! The referee only proposes steps. One takes effect through `accept`, once it is in the store.

use std::time::{Duration, Instant};

use crate::base::refusal::Result;
use crate::rules::{Entry, Progress, Reason, Seat};

/// After a restart, clocks wait this long for both players.
pub const RESTART_WAIT: Duration = Duration::from_secs(5 * 60);
/// For a match with a time for its first move, whose result others are waiting for.
const STRICT_RESTART_WAIT: Duration = Duration::from_secs(2 * 60);
/// What a runner has left once their rival's run is over.
pub const LAST_RUNNER_TIME: Duration = Duration::from_secs(10 * 60);

/// The clocks of a match between two people.
#[derive(Debug, Clone, Copy)]
pub struct Timing {
    pub turn: Option<Duration>,
    pub absence: Duration,
    /// It runs for the absent too, so walking away is never free.
    pub first_move: Option<Duration>,
}

impl Timing {
    fn restart_wait(self) -> Duration {
        if self.first_move.is_some() { STRICT_RESTART_WAIT } else { RESTART_WAIT }
    }

    fn whole_turn(self, has_moved: bool) -> Option<Countdown> {
        let first_move = self.first_move.filter(|_| !has_moved);
        self.turn.into_iter().chain(first_move).min().map(Countdown::Standing)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Countdown {
    Standing(Duration),
    RunningUntil(Instant),
}

impl Countdown {
    pub fn left(self, now: Instant) -> Duration {
        match self {
            Self::Standing(left) => left,
            Self::RunningUntil(end) => end.saturating_duration_since(now),
        }
    }

    pub fn deadline(self) -> Option<Instant> {
        if let Self::RunningUntil(end) = self { Some(end) } else { None }
    }

    fn set_running(&mut self, running: bool, now: Instant) {
        *self = if running { Self::RunningUntil(now + self.left(now)) } else { Self::Standing(self.left(now)) };
    }
}

#[derive(Clone, Copy)]
struct SeatClocks {
    present: bool,
    has_move: bool,
    turn: Option<Countdown>,
    absence: Option<Countdown>,
}

struct RestartWait {
    until: Instant,
    anyone_back: bool,
}

pub struct Step {
    pub next: Progress,
    pub entry: Option<Entry>,
}

pub struct Referee {
    progress: Progress,
    timing: Option<Timing>,
    seats: [SeatClocks; 2],
    restart_wait: Option<RestartWait>,
    /// The store takes no moves, so no clock runs.
    is_held: bool,
    /// Ends the play of whoever is left, whatever their own clocks say.
    last_runner: Option<Countdown>,
}

impl Referee {
    /// Everyone is present.
    pub fn new(progress: Progress, timing: Option<Timing>, now: Instant) -> Self {
        let absence = timing.map(|timing| Countdown::Standing(timing.absence));
        let seats = [Seat::FIRST, Seat::SECOND].map(|seat| {
            let turn = timing.and_then(|timing| timing.whole_turn(progress.has_moved(seat)));
            SeatClocks { present: true, has_move: false, turn, absence }
        });
        let mut referee = Self { progress, timing, seats, restart_wait: None, is_held: false, last_runner: None };
        referee.retime(now);
        referee
    }

    /// A duel that comes back from the store: nobody is here, and nobody is to blame.
    pub fn recovered(progress: Progress, timing: Timing, now: Instant) -> Self {
        let mut referee = Self::new(progress, Some(timing), now);
        // A runner who is done has nothing to come back for, and must not lose their result by it.
        let anyone_back = !referee.everyone_is_in_play();
        referee.restart_wait = Some(RestartWait { until: now + timing.restart_wait(), anyone_back });
        referee.seats.iter_mut().for_each(|seat| seat.present = false);
        referee.retime(now);
        referee
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn is_present(&self, seat: Seat) -> bool {
        self.seats[seat].present
    }

    pub fn has_move(&self, seat: Seat) -> bool {
        self.seats[seat].has_move
    }

    /// What a seat has left to move in.
    pub fn clock(&self, seat: Seat, now: Instant) -> Option<Countdown> {
        self.seats[seat]
            .turn
            .into_iter()
            .chain(self.last_runner)
            .min_by_key(|clock| clock.left(now))
            .filter(|_| self.has_move(seat))
    }

    /// How long an absent seat is still waited for.
    pub fn grace(&self, seat: Seat, now: Instant) -> Option<Countdown> {
        let absence = self.seats[seat].absence.filter(|_| !self.is_present(seat) && self.in_play(seat))?;
        Some(self.restart_wait.as_ref().map_or(absence, |wait| Countdown::RunningUntil(wait.until + absence.left(now))))
    }

    pub fn set_present(&mut self, seat: Seat, present: bool, now: Instant) {
        self.seats[seat].present = present;
        if let Some(wait) = &mut self.restart_wait {
            wait.anyone_back |= present;
        }
        self.retime(now);
    }

    /// Stops every clock until `restart_clocks`.
    pub fn hold_clocks(&mut self, now: Instant) {
        self.is_held = true;
        self.retime(now);
    }

    /// Makes every clock and allowance whole again, because time has passed in which nobody could play.
    pub fn restart_clocks(&mut self, now: Instant) {
        self.is_held = false;
        let Some(timing) = self.timing else { return };
        for seat in self.progress.seats() {
            self.seats[seat].turn = timing.whole_turn(self.progress.has_moved(seat));
            self.seats[seat].absence = Some(Countdown::Standing(timing.absence));
        }
        if let Some(wait) = &mut self.restart_wait {
            wait.until = now + timing.restart_wait();
        }
        self.last_runner = None;
        self.retime(now);
    }

    pub fn play(&self, seat: Seat, text: &str) -> Result<Step> {
        let mut next = self.progress.clone();
        next.play(seat, text).map(|entry| Step { next, entry: Some(entry) })
    }

    /// Walking away before both have moved costs nothing, and nor does giving up on someone who did.
    pub fn forfeit(&self, seat: Seat, reason: Reason) -> Result<Step> {
        let mut next = self.progress.clone();
        let entry = next.forfeit(seat, reason)?;
        let walked_away = reason != Reason::Resigned || !self.is_present(seat.other());
        // A runner who has already finished keeps their score.
        let has_begun = self.progress.everyone_has_moved()
            || self.progress.seats().any(|each| self.progress.standing(each).qualifies);
        Ok(if walked_away && !has_begun && !self.is_strict() { self.abort() } else { Step { next, entry } })
    }

    fn is_strict(&self) -> bool {
        self.timing.is_some_and(|timing| timing.first_move.is_some())
    }

    fn abort(&self) -> Step {
        let mut next = self.progress.clone();
        next.abort();
        Step { next, entry: None }
    }

    pub fn accept(&mut self, step: Step, now: Instant) {
        self.progress = step.next;
        if let Some(entry) = step.entry {
            self.seats[entry.seat].turn = self.timing.and_then(|timing| timing.whole_turn(true));
        }
        self.retime(now);
    }

    /// When `due` may next have something.
    pub fn deadline(&self) -> Option<Instant> {
        let wait = self.restart_wait.as_ref().filter(|_| !self.is_held).map(|wait| wait.until);
        self.first_to_run_out().map(|(end, ..)| end).into_iter().chain(wait).min()
    }

    /// The step that time has brought, if any.
    pub fn due(&mut self, now: Instant) -> Option<Step> {
        match &self.restart_wait {
            Some(wait) if wait.until <= now && !wait.anyone_back => return Some(self.abort()),
            Some(wait) if wait.until <= now => {
                self.restart_wait = None;
                self.retime(now);
            }
            _ => {}
        }
        let (_, seat, reason) = self.first_to_run_out().filter(|&(end, ..)| end <= now)?;
        self.forfeit(seat, reason).ok()
    }

    fn first_to_run_out(&self) -> Option<(Instant, Seat, Reason)> {
        let of_seat = |seat: Seat| {
            let SeatClocks { turn, absence, .. } = self.seats[seat];
            let clocks = [(turn, Reason::Timeout), (absence, Reason::Abandoned), (self.last_runner, Reason::Timeout)];
            clocks.into_iter().filter_map(move |(clock, reason)| Some((clock?.deadline()?, seat, reason)))
        };
        self.progress.seats().filter(|&seat| self.in_play(seat)).flat_map(of_seat).min_by_key(|&(end, ..)| end)
    }

    fn in_play(&self, seat: Seat) -> bool {
        self.progress.standing(seat).in_play
    }

    fn everyone_is_in_play(&self) -> bool {
        self.progress.seats().all(|seat| self.in_play(seat))
    }

    /// Starts and stops every clock to suit the match as it now stands.
    fn retime(&mut self, now: Instant) {
        if self.progress.seats().all(|seat| self.is_present(seat) || !self.in_play(seat)) {
            self.restart_wait = None;
        }
        let ticking = self.restart_wait.is_none() && !self.is_held;
        if self.timing.is_some() && !self.everyone_is_in_play() {
            self.last_runner.get_or_insert(Countdown::Standing(LAST_RUNNER_TIME)).set_running(ticking, now);
        }
        for seat in self.progress.seats() {
            let runs_in_absence = self.is_strict() && !self.progress.has_moved(seat);
            let clocks = &mut self.seats[seat];
            clocks.has_move = self.progress.has_move(seat);
            let turn_runs = clocks.has_move && (clocks.present || runs_in_absence);
            let absence_runs = !clocks.present;
            clocks.turn.iter_mut().for_each(|turn| turn.set_running(ticking && turn_runs, now));
            clocks.absence.iter_mut().for_each(|absence| absence.set_running(ticking && absence_runs, now));
        }
    }
}
