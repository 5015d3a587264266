//! Reviews. They are worked out one at a time on a thread apart, so they hold up no move.

use std::sync::Arc;

use crate::base::cores::apart;
use crate::base::refusal::{Code, Result, refuse};
use crate::base::sync::WeakMap;
use crate::matches::{Replay, Snapshot, unplayable};
use crate::model::{Fixture, MatchId, StoredMatch};
use crate::rules::{Note, Progress, Reason, Review, Seat, review};
use crate::session::{Allowance, Arcade, Session, check_unsealed};

const REVIEWS_A_MINUTE: u32 = 60;

struct Reviews {
    allowance: Allowance,
    /// Everyone at a match asks for its review when it ends. Each is kept with whether bots have played its deal.
    on_show: WeakMap<(MatchId, bool), Review>,
}

impl Reviews {
    fn of(arcade: &Arcade) -> Arc<Self> {
        arcade.state(|| Self {
            allowance: Allowance::per_minute(
                REVIEWS_A_MINUTE,
                "You are asking for reviews too fast",
                "Guests at your address are asking for reviews too fast",
                arcade.clock.clone(),
            ),
            on_show: WeakMap::default(),
        })
    }
}

pub struct Reviewed {
    pub fixture: Arc<Fixture>,
    /// The asker's, if they played in it.
    pub own: Option<Seat>,
    pub review: Arc<Review>,
    /// The most that any seat took.
    pub turns: u32,
    /// For each note: the match as it stood when that move was chosen, and then after each move of its way out.
    pub positions: Vec<Vec<Arc<Snapshot>>>,
    /// The first position, and the one after each move of the solution.
    pub solving: Vec<Arc<Snapshot>>,
}

/// Of a finished match. It takes long unless somebody has it on show, so it belongs on the thread apart.
pub fn shared_review(arcade: &Arcade, stored: &StoredMatch, with_bots: bool) -> Result<Arc<Review>> {
    let StoredMatch { fixture, header, entries, .. } = stored;
    let on_show = &Reviews::of(arcade).on_show;
    let key = (fixture.id.clone(), with_bots && fixture.variant.game.has_medals());
    let review = match on_show.get(&key) {
        Some(shared) => shared,
        None => review(header, entries, with_bots).map_err(|cause| unplayable(&fixture.id, &cause))?.into(),
    };
    on_show.insert(key, &review);
    Ok(review)
}

/// For the word on a result. Bots take most of a review's time, so they play only if there may be a medal to tell of.
pub async fn gist_of(session: Arc<Session>, id: MatchId) -> Result<Arc<Review>> {
    let stored = find_match(&session, id).await?;
    let arcade = session.arcade.clone();
    apart(move || {
        let has_succeeded = |last: Progress| last.seats().any(|seat| last.standing(seat).qualifies);
        let may_have_medal = stored.fixture.variant.game.has_medals()
            && Progress::replay(&stored.header, &stored.entries, |_| {}).is_ok_and(has_succeeded);
        shared_review(&arcade, &stored, may_have_medal)
    })
    .await
}

/// One that the session may have reviewed.
async fn find_match(session: &Session, id: MatchId) -> Result<StoredMatch> {
    let arcade = &session.arcade;
    Reviews::of(arcade).allowance.take(&session.identity())?;
    let stored = arcade.store.load_match(id.clone()).await?;
    if !stored.header.variant.game.has_reviews() {
        return refuse(Code::UnsupportedMode, format!("{} has no reviews.", stored.header.variant.about().title));
    }
    // Its own player has seen the deal already.
    if own_seat(session, &stored).is_none() {
        check_unsealed(arcade, &id).await?;
    }
    match stored.ending.as_ref().map(|ending| ending.result.reason) {
        None => refuse(Code::MatchLive, "That match is not over, so it cannot be reviewed yet."),
        Some(Reason::Aborted) => refuse(Code::MatchAborted, "That match was aborted, so there is nothing to review."),
        Some(_) => Ok(stored),
    }
}

fn own_seat(session: &Session, stored: &StoredMatch) -> Option<Seat> {
    stored.fixture.seat_of(session.identity().id()?)
}

pub async fn review_of(session: Arc<Session>, id: MatchId) -> Result<Reviewed> {
    let stored = find_match(&session, id).await?;
    let own = own_seat(&session, &stored);
    let turns = stored.ending.iter().flat_map(|ending| &ending.result.turns).copied().max().unwrap_or(0);
    let arcade = session.arcade.clone();
    apart(move || {
        let review = shared_review(&arcade, &stored, true)?;
        let replay = Replay::new(stored)?;
        let positions = |note: &Note| replay.otherwise(note.seq as usize, note.seat, &note.way_out);
        let positions = review.notes.iter().map(positions).collect();
        let solving = replay.otherwise(0, Seat::FIRST, &review.solution);
        Ok(Reviewed { fixture: replay.at(0).fixture.clone(), own, review, turns, positions, solving })
    })
    .await
}
