//! What a screen or a narration knows besides the view.

use std::str::FromStr;
use std::time::{Duration, Instant};

use super::about::AboutVariant;
use super::seat::Seat;
use super::trail::Ghost;

#[derive(Clone)]
pub struct Scene<'a> {
    pub variant: &'static AboutVariant,
    pub names: Vec<String>,
    /// Whose moves the keys make. None for a spectator or a replay.
    pub seat: Option<Seat>,
    /// Who is addressed as "you". Nobody is when two people share the keyboard.
    pub you: Option<Seat>,
    /// The seats that have a move now.
    pub movers: &'a [Seat],
    /// The seat whose move or forfeit led to this view.
    pub last_mover: Option<Seat>,
    /// Set in a run that is played against an earlier one.
    pub ghost: Option<&'a Ghost>,
    /// Others who play the same deal now. A game may show them on its board, if that gives nothing away.
    pub rivals: &'a [Ghost],
    /// Set in a review and in a lesson.
    pub marks: Option<&'a Marks>,
    /// The game may name a good move. Otherwise it gives only general hints.
    pub is_advised: bool,
    pub now: Instant,
    /// How long the last move has been on show, while its motion is still wanted.
    pub motion: Option<Duration>,
}

/// Moves of one seat for a screen to point out, in the game's notation.
pub struct Marks {
    pub seat: Seat,
    pub chosen: Option<String>,
    pub better: Option<String>,
}

impl<'a> Scene<'a> {
    /// As a spectator has it, with nobody to move.
    pub fn still(variant: &'static AboutVariant, names: Vec<String>, now: Instant) -> Self {
        Self {
            variant,
            names,
            seat: None,
            you: None,
            movers: &[],
            last_mover: None,
            ghost: None,
            rivals: &[],
            marks: None,
            is_advised: false,
            now,
            motion: None,
        }
    }

    pub fn may_move(&self) -> bool {
        self.seat.is_some_and(|seat| self.movers.contains(&seat))
    }

    /// The moves to point out, each with whether it is the better one.
    pub fn marked<Move: FromStr>(&self) -> Vec<(Move, bool)> {
        let moves = self.marks.into_iter().flat_map(|marks| [(&marks.chosen, false), (&marks.better, true)]);
        moves.filter_map(|(text, is_better)| Some((text.as_ref()?.parse().ok()?, is_better))).collect()
    }

    /// The subject of a sentence.
    pub fn who(&self, seat: Seat) -> &str {
        if self.you == Some(seat) { "You" } else { &self.names[seat] }
    }

    /// The object of a sentence.
    pub fn whom(&self, seat: Seat) -> &str {
        if self.you == Some(seat) { "you" } else { &self.names[seat] }
    }

    /// For games where one seat moves at a time.
    pub fn whose_turn(&self) -> String {
        if self.you.is_some() && self.may_move() {
            return "Your turn.".into();
        }
        self.movers.first().map_or(String::new(), |&mover| format!("{}'s turn.", self.names[mover]))
    }

    /// How far, from 0 to 1, the motion has come through the stretch between two moments. 1 when there is none.
    pub fn progress(&self, from_ms: u16, to_ms: u16) -> f32 {
        let elapsed_ms = self.motion.map_or(f32::MAX, |elapsed| elapsed.as_secs_f32() * 1000.0);
        ((elapsed_ms - f32::from(from_ms)) / f32::from(to_ms - from_ms)).clamp(0.0, 1.0)
    }
}
