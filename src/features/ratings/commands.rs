//! What can be asked about ratings.

use std::sync::Arc;

use serde_json::json;

use super::model::Rated;
use super::sql;
use crate::base::refusal::Result;
use crate::db::Store;
use crate::model::fields;
use crate::rules::About;
use crate::session::{Arcade, Pending, Section, SessionHooks, Subject};

pub struct Hooks;

impl SessionHooks for Hooks {
    fn profile<'a>(&self, store: &'a Store, Subject { player, .. }: Subject) -> Pending<'a, Section> {
        Box::pin(store.read(move |db| {
            let help = Some("A rating with a ? is provisional: it needs more matches to settle.");
            let mut section = Section { heading: "Ratings", help, ..Section::default() };
            let mut json = Vec::new();
            for About { id, title, .. } in db.catalog.0.iter().map(|game| game.about()) {
                let Some(rating) = sql::of_player(db, player, id)? else { continue };
                section.rows.push((title.to_string(), rating.to_string()));
                section.sentences.push(format!("{title} rating: {rating}"));
                json.push(json!({"game": id, "rating": rating.rating, "provisional": rating.provisional}));
            }
            Ok(Section { fields: fields(json!({"ratings": json})), ..section })
        }))
    }
}

/// Among people.
pub async fn strongest(arcade: Arc<Arcade>, (game, limit): (&'static About, u32)) -> Result<Vec<Rated>> {
    sql::ratings(&arcade.store, game.id, false, limit).await
}
