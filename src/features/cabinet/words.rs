//! Feats and medals in line mode. The JSON is a promise: fields may only be added.

use serde_json::{Value, json};

use super::model::{Cabinet, Trophy, tally};
use crate::base::text::listed;
use crate::config::PublicAddress;
use crate::fronts::line::Printout;
use crate::model::{Fields, fields};
use crate::rules::Medal;
use crate::session::Section;

pub const ONLY_FOR_KEYS: &str = "A guest earns no feats. Connect with an SSH key, and they are kept for you.";

pub fn feats(cabinet: &Cabinet, address: &PublicAddress) -> Printout {
    let mut lines = vec![format!("Feats: {}.", tally(&cabinet.trophies))];
    for shelf in cabinet.shelves() {
        lines.push(format!("{}, {}:", shelf[0].shelf_title(), tally(shelf)));
        lines.extend(
            shelf.iter().map(|trophy| format!("  {}: {} {}", trophy.feat.title, trophy.feat.text, state(trophy))),
        );
    }
    let next = cabinet.next.map(|index| cabinet.trophies[index].feat);
    if cabinet.owner.as_ref().is_some_and(|owner| owner.guest) {
        lines.push(ONLY_FOR_KEYS.into());
    } else {
        lines.extend(next.map(|feat| format!("Next within reach: {}.", feat.title)));
    }
    let url = cabinet.path().and_then(|path| address.url(&path));
    lines.extend(url.iter().map(|url| format!("On the web: {url}")));
    let feats: Value = cabinet.trophies.iter().map(trophy_json).collect();
    Printout::new(lines.join("\n"), &json!({"feats": feats, "next": next.map(|feat| feat.id), "url": url}))
}

pub fn state(trophy: &Trophy) -> String {
    trophy.earned.as_ref().map_or("Not yet.".into(), |earned| format!("Earned {}.", earned.at.day()))
}

fn trophy_json(Trophy { game, feat, earned }: &Trophy) -> Value {
    let earned = earned.as_ref();
    json!({"id": feat.id, "game": game.map(|game| game.id), "title": feat.title, "text": feat.text,
           "earned": earned.map(|earned| earned.at.to_string()), "match": earned.map(|earned| &earned.by)})
}

/// It has no rows, as the full screen has the cabinet itself.
pub fn section(trophies: &[Trophy], medals: [(Medal, u32); 3]) -> Section {
    let earned: Vec<_> = trophies.iter().filter(|trophy| trophy.earned.is_some()).map(|trophy| trophy.feat).collect();
    let mut sentences = Vec::new();
    if !earned.is_empty() {
        sentences.push(format!("Feats, {}: {}.", tally(trophies), listed(earned.iter().map(|feat| feat.title))));
    }
    if medals.iter().any(|&(_, won)| won > 0) {
        sentences.push(format!("Medals: {}.", listed(medals.map(|(medal, won)| format!("{won} {}", medal.name())))));
    }
    let medals: Fields = medals.iter().map(|&(medal, won)| (medal.name().into(), won.into())).collect();
    let feats: Vec<_> = earned.iter().map(|feat| feat.id).collect();
    Section { sentences, fields: fields(json!({"feats": feats, "medals": medals})), ..Section::default() }
}
