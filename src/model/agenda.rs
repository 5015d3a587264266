//! What waits for one player in the lobby.

use super::board::Score;
use super::daily::Dailies;
use super::dare::Dare;
use super::fixture::HeldMatch;
use super::news::News;
use super::tournament::Tournament;
use crate::rules::{Discipline, Level};

#[derive(Default)]
pub struct Agenda {
    pub held: Option<HeldMatch>,
    pub dailies: Dailies,
    /// Of those that can be entered, the first to start.
    pub tournament: Option<Tournament>,
    /// Those that name the player, and then a stranger's for each variant.
    pub dares: Vec<Dare>,
    /// Newest first.
    pub unread: Vec<News>,
    /// The player's last choice, for each game that they have played.
    pub habits: Vec<(Discipline, Habit)>,
    /// For each game's default variant, in the catalog's order.
    pub top_fives: Vec<Vec<Score>>,
}

/// A way to play that needs nobody else to be here.
#[derive(Clone, Copy)]
pub enum Habit {
    Bot(Level),
    Solo,
    Dare,
}
