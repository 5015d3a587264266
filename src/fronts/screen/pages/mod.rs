//! The pages. None knows another, and none does I/O: each turns a key into an `Action`, and draws what it is told.

pub mod arena;
pub mod dailies;
pub mod dares;
pub mod dialog;
pub mod home;
pub mod keys;
pub mod lessons;
pub mod lists;
pub mod news;
pub mod profile;
pub mod projector;
pub mod prompt;
pub mod replay;
pub mod review;
pub mod rules;
pub mod scores;
pub mod settings;
pub mod setup;
pub mod table;
pub mod tournaments;
pub mod waiting;
