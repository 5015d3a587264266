//! The profile's section of the bots that a player has beaten.

use serde_json::json;

use super::sql;
use crate::base::text::listed;
use crate::db::Store;
use crate::model::fields;
use crate::rules::{About, Level};
use crate::session::{Pending, Section, SessionHooks, Subject};

pub struct Hooks;

impl SessionHooks for Hooks {
    fn profile<'a>(&self, store: &'a Store, Subject { player, .. }: Subject) -> Pending<'a, Section> {
        Box::pin(store.read(move |db| {
            let mut section = Section { heading: "Bots beaten", ..Section::default() };
            let mut json = Vec::new();
            for About { id, title, .. } in db.catalog.0.iter().map(|game| game.about()) {
                let levels: Vec<_> = sql::levels(db, player, id)?.into_iter().map(Level::name).collect();
                if levels.is_empty() {
                    section.rows.push((title.to_string(), "none yet".into()));
                    continue;
                }
                section.rows.push((title.to_string(), levels.join(" ")));
                section.sentences.push(format!("Bots beaten at {title}: {}.", listed(&levels)));
                json.push(json!({"game": id, "levels": levels}));
            }
            Ok(Section { fields: fields(json!({"bots_beaten": json})), ..section })
        }))
    }
}
