//! Reviews, and a player's form. They are worked out one at a time on a thread apart, so they hold up no move.

use std::sync::Arc;

use super::arcade::Arcade;
use super::deals::check_unsealed;
use super::report::Reviewed;
use crate::base::meter::Payer;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::features::coach::Form;
use crate::matches::{Replay, unplayable};
use crate::model::{Identity, MatchId, PlayerId, StoredMatch};
use crate::rules::{Reason, review};

pub async fn review_for(arcade: &Arcade, asker: &Identity, id: MatchId) -> Result<Reviewed, Refusal> {
    arcade.limits.reviews.take(asker)?;
    let stored = arcade.store.load_match(id.clone()).await?;
    if !stored.header.discipline.game.has_reviews() {
        return refuse(Code::UnsupportedMode, format!("{} has no reviews.", stored.header.discipline.about().title));
    }
    // Its own player has seen the deal already.
    let own = asker.id().and_then(|player| stored.fixture.seat_of(player));
    if own.is_none() {
        check_unsealed(arcade, &id).await?;
    }
    match &stored.ending {
        None => return refuse(Code::MatchLive, "That match is not over, so it cannot be reviewed yet."),
        Some(ending) if ending.result.reason == Reason::Aborted => {
            return refuse(Code::MatchAborted, "That match was aborted, so there is nothing to review.");
        }
        Some(_) => {}
    }
    let on_show = arcade.reviews.clone();
    apart(arcade, move || {
        let (header, entries) = (stored.header.clone(), stored.entries.clone());
        let replay = Replay::new(stored)?;
        let review = match on_show.get(&id) {
            Some(shared) => shared,
            None => review(&header, &entries, true).map_err(|cause| unplayable(&id, &cause))?.into(),
        };
        on_show.insert(id, &review);
        let positions = review.notes.iter().map(|note| replay.at(note.seq as usize)).collect();
        Ok(Reviewed { fixture: replay.at(0).fixture.clone(), own, review, positions })
    })
    .await
}

async fn apart<T: Send + 'static>(
    arcade: &Arcade,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    // The thread holds the turn, as it goes on even if its asker leaves.
    let turn = Arc::clone(&arcade.review_lane).lock_owned().await;
    let payer = Payer::current();
    let done = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        payer.pays_for(work)
    });
    done.await.unwrap_or_else(|_| refuse(Code::InternalError, "Something went wrong in this review."))
}

/// A match is reviewed for this only once, and the store keeps what was found.
pub async fn form_of(arcade: &Arcade, player: PlayerId) -> Result<Vec<Form>, Refusal> {
    let recent_matches = arcade.store.recent_matches(player).await?;
    let mut form = Vec::new();
    for (game, unit) in arcade.catalog.0.iter().filter_map(|game| Some((game.about(), game.lapse_unit()?))) {
        let mut lapses = Vec::new();
        for recent in
            recent_matches.iter().filter(|recent| recent.discipline.about() == game).take(2 * Form::MOST_MATCHES)
        {
            match recent.lapse {
                Some(lapse) => lapses.push(lapse),
                // One match that cannot be read is no reason to hide the others.
                None => lapses.extend(find_lapse(arcade, player, recent.id.clone()).await.ok()),
            }
        }
        form.extend(Form::of(game, unit, &lapses));
    }
    Ok(form)
}

async fn find_lapse(arcade: &Arcade, player: PlayerId, id: MatchId) -> Result<f64, Refusal> {
    let StoredMatch { fixture, header, entries, .. } = arcade.store.load_match(id.clone()).await?;
    let seat = fixture.seat_with(player).ok_or_else(|| unplayable(&id, "the player has no seat in it"))?;
    let judge = move || review(&header, &entries, false).map_err(|cause| unplayable(&fixture.id, &cause));
    let lapse = apart(arcade, judge).await?.seats[seat].lapse;
    // If the store cannot keep it, it is found again next time.
    drop(arcade.store.keep_lapse(id, player, lapse).await);
    Ok(lapse)
}
