//! One position of a review on the game's own screen, from which a way out or a solution can be played.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::features::coach::commands::Reviewed;
use crate::features::coach::words::solution_in_words;
use crate::fronts::screen::{Context, Picture};
use crate::matches::Snapshot;
use crate::rules::{Marks, Seat};

/// Time to see where the next move goes, and to watch it.
const MOVE_SHOWN: Duration = Duration::from_millis(1100);

/// A line of a review's list.
pub struct Item<'a> {
    pub text: String,
    pub seat: Seat,
    pub seq: u32,
    /// None for the solution.
    chosen: Option<&'a String>,
    better: Option<&'a String>,
    moves: &'a [String],
    /// The position, and the one after each of the moves.
    snapshots: &'a [Arc<Snapshot>],
}

impl<'a> Item<'a> {
    /// Any solution, this seat's mistakes, and everyone's luck.
    pub fn all_for(seat: Seat, Reviewed { review, positions, solving, .. }: &'a Reviewed) -> Vec<Self> {
        let solution = solution_in_words(review).map(|text| Self {
            text,
            seat: Seat::FIRST,
            seq: 0,
            chosen: None,
            better: review.solution.first(),
            moves: &review.solution,
            snapshots: solving,
        });
        let notes = review.notes.iter().zip(positions).filter(|(note, _)| note.seat == seat || note.better.is_none());
        let notes = notes.map(|(note, snapshots)| Self {
            text: note.text.clone(),
            seat: note.seat,
            seq: note.seq,
            chosen: Some(&note.chosen),
            better: note.better.as_ref(),
            moves: &note.way_out,
            snapshots,
        });
        solution.into_iter().chain(notes).collect()
    }

    pub fn is_mistake(&self) -> bool {
        self.chosen.is_some() && self.better.is_some()
    }

    pub fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }
}

pub struct Position {
    pub picture: Picture,
    /// Of the item's moves.
    made: usize,
    /// Set while they are being played.
    pub next_at: Option<Instant>,
}

impl Position {
    /// A solution begins to play at once.
    pub fn of(item: &Item, context: &Context) -> Self {
        let marks = Marks { seat: item.seat, chosen: item.chosen.cloned(), better: item.better.cloned() };
        let next_at = item.chosen.is_none().then_some(context.now + MOVE_SHOWN);
        Self { picture: Picture::marked(item.snapshots[0].clone(), marks, context), made: 0, next_at }
    }

    /// The next move, or after the last the first position again.
    pub fn play_on(&mut self, item: &Item, context: &Context) {
        let Some(snapshot) = item.snapshots.get(self.made + 1) else {
            *self = Self::of(item, context);
            return;
        };
        self.made += 1;
        let better = item.moves.get(self.made).cloned();
        self.next_at = better.is_some().then_some(context.now + MOVE_SHOWN);
        self.picture.show_marked(snapshot.clone(), Marks { seat: item.seat, chosen: None, better }, context);
    }

    pub fn is_at_start(&self) -> bool {
        self.made == 0
    }
}
