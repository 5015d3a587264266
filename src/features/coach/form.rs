//! Whether a player is improving, for their profile.

use serde_json::{Value, json};

use super::model::Form;
use super::sql;
use crate::base::cores::apart;
use crate::base::refusal::Result;
use crate::db::Store;
use crate::matches::unplayable;
use crate::model::{MatchId, PlayerId, StoredMatch, fields};
use crate::rules::review;
use crate::session::{Pending, Section, SessionHooks, Subject};

const HELP: &str = "Form is what better play would have saved in your last five matches, against the five before: \
                    turns in Boat Race, slips in ten pairs in Memory, points in the Dungeon, and hearts in ten floors \
                    of the Deep. Less is better.";

pub struct Hooks;

impl SessionHooks for Hooks {
    fn profile<'a>(&self, store: &'a Store, subject: Subject) -> Pending<'a, Section> {
        Box::pin(async move { Ok(section(&form_of(store, subject.player).await?)) })
    }
}

fn section(form: &[Form]) -> Section {
    let json = |each: &Form| {
        json!({"game": each.game.id, "unit": each.unit, "recent": each.recent, "earlier": each.earlier,
               "matches": each.matches, "trend": each.trend()})
    };
    Section {
        heading: "Form: what better play would save",
        rows: form.iter().map(|each| (each.game.title.into(), each.in_short())).collect(),
        help: Some(HELP),
        sentences: form.iter().map(|each| format!("Form at {}: {}.", each.game.title, each.in_words())).collect(),
        fields: fields(json!({"form": form.iter().map(json).collect::<Value>()})),
    }
}

/// A match is reviewed for this only once, and the store keeps what was found.
async fn form_of(store: &Store, player: PlayerId) -> Result<Vec<Form>> {
    let recent_matches = sql::recent_matches(store, player).await?;
    let mut form = Vec::new();
    for (game, unit) in store.catalog().0.iter().filter_map(|game| Some((game.about(), game.lapse_unit()?))) {
        let mut lapses = Vec::new();
        for recent in recent_matches.iter().filter(|recent| recent.variant.about() == game).take(2 * Form::MOST_MATCHES)
        {
            match recent.lapse {
                Some(lapse) => lapses.push(lapse),
                // One match that cannot be read is no reason to hide the others.
                None => lapses.extend(find_lapse(store, player, recent.id.clone()).await.ok()),
            }
        }
        form.extend(Form::of(game, unit, &lapses));
    }
    Ok(form)
}

async fn find_lapse(store: &Store, player: PlayerId, id: MatchId) -> Result<f64> {
    let StoredMatch { fixture, header, entries, .. } = store.load_match(id.clone()).await?;
    let seat = fixture.seat_with(player).ok_or_else(|| unplayable(&id, "the player has no seat in it"))?;
    let judge = move || review(&header, &entries, false).map_err(|cause| unplayable(&fixture.id, &cause));
    let lapse = apart(judge).await?.seats[seat].lapse;
    // If the store cannot keep it, it is found again next time.
    drop(sql::keep_lapse(store, id, player, lapse).await);
    Ok(lapse)
}
