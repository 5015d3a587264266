//! Ratings in line mode. The JSON is a promise: fields may only be added.

use serde_json::json;

use super::model::Rated;
use crate::base::text::padded;
use crate::fronts::line::{Printout, listing};
use crate::rules::About;

pub fn list(game: &About, of_programs: bool, entries: &[Rated]) -> Printout {
    let lines = entries.iter().map(|entry| format!("{}. {} {}", entry.rank, padded(&entry.name, 12), entry.rating));
    let heading =
        format!("Ratings{}: {} (? is provisional)", if of_programs { " of programs" } else { "" }, game.title);
    Printout::new(listing(&heading, lines, "Nobody is rated yet."), &json!({"game": game.id, "entries": entries}))
}
