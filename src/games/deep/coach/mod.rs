//! Teaching the game, and judging a finished match.

mod descent_review;
pub mod lessons;
mod riddle_review;

use super::rules::Deep;
use super::view::View;
use crate::rules::{AboutVariant, Review, Seat, Steps};

pub fn review(_variant: &AboutVariant, opening: View, steps: &mut Steps<Deep>) -> Review {
    match opening.runs[Seat::FIRST].riddle {
        Some(_) => riddle_review::review(opening.runs.len(), steps),
        None => descent_review::review(opening.runs.len(), steps),
    }
}
