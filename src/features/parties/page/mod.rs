//! A party on the full screen. One page serves its players, its leader and its projector.

mod bars;
mod gathering;
mod leading;
mod party;
mod replay;
mod results;
mod round;

pub use party::Hooks;
