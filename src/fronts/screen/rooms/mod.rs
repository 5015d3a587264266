//! What the pages of all rooms have in common.

pub mod podium;
pub(super) mod rivals;
pub mod standings;
pub mod wall;
