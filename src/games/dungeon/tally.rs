//! A runner's purse, and how far they have come.

use serde::Serialize;

use super::moves::Move;
use super::prices::STARTING_POINTS;

pub const QUIVER: u8 = 5;
pub const LAST_LEVEL: u8 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Playing,
    Finished,
    Lost,
}

/// What one move did to the purse.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Receipt {
    #[serde(rename = "move")]
    pub action: Move,
    pub paid: i64,
    pub gained: i64,
    pub bitten: i64,
}

/// All of a run that its rival may always see, but for `last`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Tally {
    pub status: Status,
    pub level: u8,
    pub points: i64,
    pub turns: u32,
    pub kills: u32,
    pub arrows: u8,
    pub last: Option<Receipt>,
}

impl Tally {
    pub const NEW: Self =
        Self { status: Status::Playing, level: 1, points: STARTING_POINTS, turns: 0, kills: 0, arrows: 0, last: None };

    /// False if it ends the run.
    pub fn pay(&mut self, price: i64) -> bool {
        self.points = (self.points - price).max(0);
        if self.points == 0 {
            self.status = Status::Lost;
        }
        self.points > 0
    }

    pub fn is_playing(&self) -> bool {
        self.status == Status::Playing
    }
}
