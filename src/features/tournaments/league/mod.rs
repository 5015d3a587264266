//! Leagues: everyone plays everyone as often, so speed earns nothing.

pub mod bots;
pub mod pairing;
pub mod table;
pub mod words;
