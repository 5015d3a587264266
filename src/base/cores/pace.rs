//! How much animation there is time for. When moves wait or frames are late, some motions are left out.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::base::metrics::METRICS;
use crate::base::sync::lock;

/// Everyone's frames fall due on the same beats, as waking a core for each would cost about as much as drawing it.
const BEAT: Duration = Duration::from_millis(20);
const BEATS_TO_A_FRAME: f64 = 3.0;
/// The pace is judged again this often.
const SPELL: Duration = Duration::from_millis(200);
/// A move is stored in a small part of this, unless it has to wait for a core.
const SLOW_MOVE: Duration = Duration::from_millis(4);
/// No more than one move in so many may be slow.
const MOVES_TO_A_SLOW_ONE: u32 = 25;
/// Once motions have had to go, they come back only while no more than one move in so many takes even half as long.
const MOVES_TO_A_DELAYED_ONE: u32 = 50;
/// Frames may be no later than this on average.
const TOO_LATE: Duration = BEAT;
/// Fewer moves or frames than this in a spell say nothing of the server.
const FEWEST: u32 = 20;
/// After a bad spell, this part of the motions that were shown still are.
const KEPT: f32 = 0.75;
/// Of all motions, so many more are shown after each good spell. It is few, so that a try which fails does little harm.
const RECOVERY: f32 = 0.01;

pub struct Pace {
    first_beat: Instant,
    state: Mutex<State>,
}

struct State {
    /// The share of motions that are shown, from 0 to 1.
    share: f32,
    /// Each motion that is asked for adds the share to this, and each that is shown takes 1.
    owed: f32,
    spell_began: Instant,
    spell: Spell,
    last_spell: Spell,
}

#[derive(Default)]
struct Spell {
    moves: u32,
    slow_moves: u32,
    delayed_moves: u32,
    frames: u32,
    lateness: Duration,
}

impl Spell {
    fn had_slow_moves(&self) -> bool {
        self.moves >= FEWEST && self.slow_moves * MOVES_TO_A_SLOW_ONE > self.moves
    }

    fn had_delayed_moves(&self) -> bool {
        self.moves >= FEWEST && self.delayed_moves * MOVES_TO_A_DELAYED_ONE > self.moves
    }

    fn had_late_frames(&self) -> bool {
        self.frames >= FEWEST && self.lateness > TOO_LATE * self.frames
    }
}

impl Pace {
    pub fn new(now: Instant) -> Self {
        let state =
            State { share: 1.0, owed: 0.0, spell_began: now, spell: Spell::default(), last_spell: Spell::default() };
        Self { first_beat: now, state: Mutex::new(state) }
    }

    /// False if there is no time for it. It then counts as one thinned frame.
    pub fn begin_motion(&self, now: Instant) -> bool {
        let mut state = lock(&self.state);
        state.judge(now);
        state.owed += state.share;
        let is_shown = state.owed >= 1.0;
        if is_shown {
            state.owed -= 1.0;
        } else {
            METRICS.count_animation_frame(true);
        }
        is_shown
    }

    /// Counts a frame of a motion, and says when the one after it is due.
    pub fn next_frame(&self, shown_at: Instant) -> Instant {
        METRICS.count_animation_frame(false);
        let beats = (shown_at - self.first_beat).div_duration_f64(BEAT);
        self.first_beat + BEAT.mul_f64(beats.round() + BEATS_TO_A_FRAME)
    }

    /// Notes how late a frame of a motion is sent. One that is early was sent for some other reason.
    pub fn note_frame(&self, due: Instant, now: Instant) {
        if let Some(lateness) = now.checked_duration_since(due) {
            let spell = &mut lock(&self.state).spell;
            spell.frames += 1;
            spell.lateness += lateness;
        }
    }

    /// Notes how long a move has taken to be stored.
    pub fn note_move(&self, waited: Duration, now: Instant) {
        let mut state = lock(&self.state);
        state.judge(now);
        state.spell.moves += 1;
        state.spell.slow_moves += u32::from(waited > SLOW_MOVE);
        state.spell.delayed_moves += u32::from(waited > SLOW_MOVE / 2);
    }
}

impl State {
    /// Ends the spell, if its time is up.
    fn judge(&mut self, now: Instant) {
        let spells = now.saturating_duration_since(self.spell_began).div_duration_f32(SPELL).floor();
        if spells < 1.0 {
            return;
        }
        // One stall of the disk is no reason to leave anything out.
        let moves_wait = self.spell.had_slow_moves() && self.last_spell.had_slow_moves();
        let share = if moves_wait || self.spell.had_late_frames() {
            self.share * KEPT
        } else if self.share < 1.0 && self.spell.had_delayed_moves() {
            self.share - RECOVERY
        } else {
            self.share + RECOVERY
        };
        // Spells in which nothing happened count as good ones.
        self.share = (share + RECOVERY * (spells - 1.0)).clamp(0.0, 1.0);
        self.last_spell = std::mem::take(&mut self.spell);
        self.spell_began = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Happening<'a> = &'a dyn Fn(&Pace, Instant);

    /// Of a hundred motions, how many are shown after these spells.
    fn shown_after<const N: usize>(spells: [Happening; N], rest: Duration) -> usize {
        let mut now = Instant::now();
        let pace = Pace::new(now);
        for spell in spells {
            pace.begin_motion(now);
            spell(&pace, now);
            now += SPELL;
        }
        (0..100).filter(|_| pace.begin_motion(now + rest)).count()
    }

    fn moves(count: u32, slow: u32) -> impl Fn(&Pace, Instant) {
        move |pace, now| (0..count).for_each(|index| pace.note_move(SLOW_MOVE * if index < slow { 2 } else { 0 }, now))
    }

    fn frames(count: u32, late_ms: u64) -> impl Fn(&Pace, Instant) {
        move |pace, now| (0..count).for_each(|_| pace.note_frame(now, now + Duration::from_millis(late_ms)))
    }

    #[test]
    fn moves_that_keep_waiting_take_more_motions_away_with_each_spell() {
        let waiting = moves(500, 50);
        assert_eq!(shown_after([&waiting; 2], Duration::ZERO), 75);
        assert_eq!(shown_after([&waiting; 3], Duration::ZERO), 57);
        assert_eq!(shown_after([&moves(500, 5); 3], Duration::ZERO), 100);
    }

    #[test]
    fn late_frames_do_so_too() {
        assert_eq!(shown_after([&frames(500, 30); 2], Duration::ZERO), 57);
        assert_eq!(shown_after([&frames(500, 10); 2], Duration::ZERO), 100);
    }

    #[test]
    fn neither_one_stall_nor_one_player_takes_any_motion_away() {
        assert_eq!(shown_after([&moves(500, 500), &moves(500, 0)], Duration::ZERO), 100);
        assert_eq!(shown_after([&moves(5, 5); 3], Duration::ZERO), 100);
        assert_eq!(shown_after([&frames(5, 900); 3], Duration::ZERO), 100);
    }

    #[test]
    fn a_few_slow_moves_keep_motion_from_coming_back_but_take_none_from_a_server_that_has_all() {
        let (overload, few_slow, none_slow) = (frames(500, 900), moves(500, 15), moves(500, 0));
        assert!(shown_after([&overload, &few_slow, &few_slow, &few_slow], Duration::ZERO) < 75);
        assert!(shown_after([&overload, &none_slow, &none_slow, &none_slow], Duration::ZERO) > 75);
        assert_eq!(shown_after([&few_slow; 4], Duration::ZERO), 100);
    }

    #[test]
    fn motion_comes_back_by_degrees() {
        let overload = frames(500, 900);
        let shown = |seconds| shown_after([&overload; 30], Duration::from_secs(seconds));
        assert!(shown(0) <= 1);
        assert!((10..=11).contains(&shown(2)));
        assert_eq!(shown(21), 100);
    }
}
