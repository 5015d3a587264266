//! Entering a tournament, watching one, going back to one, and looking them up.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::following::{Following, Role};
use super::model::{Stage, Tournament, TournamentId};
use super::running::director::direct;
use super::running::tallies;
use super::sql;
use super::standings::Standings;
use crate::base::refusal::Result;
use crate::db::{Store, Weight};
use crate::model::{HeldMatch, MatchId, Name, PlayerId};
use crate::session::{Arcade, Entered, Pending, Rejoined, Returning, Session, SessionHooks, WayIn};

pub struct Hooks;

impl SessionHooks for Hooks {
    fn run(&self, arcade: Arc<Arcade>) -> BoxFuture<'static, ()> {
        direct(arcade).boxed()
    }

    fn rejoin(&self, session: Arc<Session>, returning: Returning) -> Pending<'_, Option<Rejoined>> {
        Box::pin(async move {
            let Returning { player, held, is_by_code } = returning;
            // A program with a key has `enter` for going on, and here gets the one match.
            if !is_by_code && !session.is_full_screen() {
                return Ok(None);
            }
            let (table, tournament) = whereabouts(&session.arcade.store, player, held.as_ref()).await?;
            let Some(id) = tournament else { return Ok(None) };
            Ok(Some(Rejoined { room: Box::new(Following::new(session, &id, Role::Entrant).await?), table }))
        })
    }
}

/// The match and the tournament that a player goes back to.
async fn whereabouts(
    store: &Store,
    player: PlayerId,
    held: Option<&HeldMatch>,
) -> Result<(Option<MatchId>, Option<TournamentId>)> {
    let latest = store.latest_match(player).await?;
    let mut its_tournament = None;
    if let Some(latest) = &latest
        && let Some(id) = sql::tournament_of(store, latest.clone()).await?
        && sql::is_entrant(store, id.clone(), player).await?
    {
        its_tournament = Some(id);
    }
    // A match that waits comes first, unless it is only practice and a tournament is on.
    let entered = sql::entered_by(store, player).await?;
    let entered = entered.filter(|entered| held.is_none_or(|held| held.is_practice && entered.stage == Stage::Running));
    Ok(match entered {
        Some(entered) if its_tournament.as_ref() != Some(&entered.id) => (None, Some(entered.id)),
        _ => (latest, its_tournament),
    })
}

/// As an entrant, for all of its matches.
pub struct Enter(pub TournamentId);

impl WayIn for Enter {
    fn enter(&self, session: Arc<Session>, name: Option<Name>) -> Pending<'_, Entered> {
        enter(session, self.0.clone(), name).boxed()
    }

    fn check(&self, session: Arc<Session>) -> Pending<'_, ()> {
        Box::pin(async move { sql::get(&session.arcade.store, self.0.clone()).await?.check_open() })
    }

    fn gives_a_match_up(&self) -> bool {
        false
    }
}

/// A match of this tournament that the player had left unfinished goes on.
async fn enter(session: Arc<Session>, id: TournamentId, name: Option<Name>) -> Result<Entered> {
    let arcade = &session.arcade;
    let locked = session.lock(None).await?;
    sql::get(&arcade.store, id.clone()).await?.check_open()?;
    let mut unfinished = None;
    if let Some(player) = locked.identity.id()
        && let Some(held) = arcade.store.held_match(player).await?.filter(|held| !held.yields)
    {
        if sql::tournament_of(&arcade.store, held.id.clone()).await?.as_ref() != Some(&id) {
            return Err(HeldMatch::in_the_way());
        }
        unfinished = Some(held.id);
    }
    let entered = id.clone();
    let entry =
        session.write_for_player(&locked, name, Weight::Light, move |db, player| sql::enter(db, &entered, player));
    let player = entry.await?.id;
    arcade.lobby.stop_waiting(session.id);
    drop(locked);
    let following = Following::new(session.clone(), &id, Role::Entrant).await?;
    let table = match unfinished {
        Some(id) => Some(arcade.matches.attach(&id, Some(player)).await?),
        None => None,
    };
    Ok(Entered::Room(Box::new(following), table))
}

pub struct Watch(pub TournamentId);

impl WayIn for Watch {
    fn enter(&self, session: Arc<Session>, _: Option<Name>) -> Pending<'_, Entered> {
        Box::pin(async { Ok(Entered::Room(Box::new(Following::new(session, &self.0, Role::Spectator).await?), None)) })
    }

    fn takes_a_new_seat(&self) -> bool {
        false
    }
}

pub async fn list(arcade: Arc<Arcade>, (): ()) -> Result<Vec<Tournament>> {
    arcade.store.read(sql::list).await
}

pub async fn standings(session: Arc<Session>, id: TournamentId) -> Result<Standings> {
    tallies::standings(&session.arcade, id).await
}
