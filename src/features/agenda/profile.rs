//! What is known of a player: ratings, bests and keys.

use crate::base::refusal::Refusal;
use crate::db::Store;
use crate::features::boards::{self, Best, Board};
use crate::features::bots_beaten;
use crate::features::coach::Form;
use crate::features::dailies::{self, Dailies};
use crate::features::ratings::{self, Rating};
use crate::model::PlayerId;
use crate::players::{Results, results_of};
use crate::rules::{About, Discipline, Level};

#[derive(Default)]
pub struct Profile {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub ratings: Vec<(&'static About, Rating)>,
    pub bests: Vec<(Discipline, Best)>,
    pub dailies: Dailies,
    /// Easiest first, for each game.
    pub bots_beaten: Vec<(&'static About, Vec<Level>)>,
    pub form: Vec<Form>,
}

impl Store {
    pub async fn profile(&self, player: PlayerId) -> Result<Profile, Refusal> {
        self.read(move |db| {
            let Results { wins, losses, draws } = results_of(db, player)?;
            let mut profile = Profile { wins, losses, draws, ..Profile::default() };
            for about in db.catalog.0.iter().map(|game| game.about()) {
                profile.ratings.extend(ratings::of_player(db, player, about.id)?.map(|rating| (about, rating)));
                profile.bots_beaten.push((about, bots_beaten::levels(db, player, about.id)?));
            }
            for discipline in db.catalog.disciplines() {
                profile.bests.extend(boards::best(db, Board::of(discipline), player)?.map(|best| (discipline, best)));
            }
            Ok(Profile { dailies: dailies::dailies(db, Some(player), None)?, ..profile })
        })
        .await
    }
}
