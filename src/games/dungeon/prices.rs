//! What things cost and pay.

pub const STARTING_POINTS: i64 = 100;
pub const STEP_PRICE: i64 = 1;
pub const JUMP_PRICE: i64 = 5;
pub const HOLE_JUMP_PRICE: i64 = 10;
pub const STRIKE_PRICE: i64 = 5;
pub const SHOT_PRICE: i64 = 10;
pub const KEY_PRICE: i64 = 5;
pub const KILL_REWARD: i64 = 30;

pub fn opening_price(amount: u16) -> i64 {
    KEY_PRICE + i64::from(amount) / 10
}

pub fn bite(level: u8) -> i64 {
    15 * i64::from(level)
}
