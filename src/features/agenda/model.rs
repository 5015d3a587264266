//! What waits for one player in the lobby.

use crate::features::boards::Score;
use crate::features::dailies::Dailies;
use crate::features::dares::Dare;
use crate::features::news::News;
use crate::features::tournaments::Tournament;
use crate::model::HeldMatch;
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
