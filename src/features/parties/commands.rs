//! Starting a party, joining one, watching one, and going back to one.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::following::Following;
use super::live::LiveParty;
use super::model::{PartyCode, Plan, Role};
use super::running::directory;
use super::sql;
use crate::base::refusal::{Code, Result, refuse};
use crate::base::sync::lock;
use crate::db::Weight;
use crate::matches;
use crate::model::{HeldMatch, Name, PlayerId};
use crate::session::{Arcade, Entered, Entrance, Pending, Rejoined, Returning, Session, SessionHooks, WayIn};

pub struct Hooks;

impl SessionHooks for Hooks {
    /// The parties that were on when the server stopped go on. If the store fails, each does when somebody comes.
    fn run(&self, arcade: Arc<Arcade>) -> BoxFuture<'static, ()> {
        Box::pin(async move {
            for code in arcade.store.read(sql::codes).await.unwrap_or_default() {
                drop(directory::open(&arcade, &code).await);
            }
        })
    }

    fn rejoin(
        &self,
        session: Arc<Session>,
        Returning { player, held, .. }: Returning,
    ) -> Pending<'_, Option<Rejoined>> {
        Box::pin(async move {
            let arcade = &session.arcade;
            let Some(party) = arcade.store.read(move |db| sql::last_joined(db, player)).await? else { return Ok(None) };
            let run = party.member(player).and_then(|member| member.run.as_ref());
            // Another match that waits comes first, unless it is only practice and the rounds are under way.
            if held.is_some_and(|held| Some(&held.id) != run && (!held.is_practice || party.is_at_rest())) {
                return Ok(None);
            }
            let live = directory::open_to(arcade, &party.code, session.identity().connection.address).await?;
            Ok(Some(Rejoined { room: Box::new(Following::new(session, live, Some(player)).await?), table: None }))
        })
    }
}

pub struct Start {
    pub plan: Plan,
    pub role: Role,
}

/// With what most want. Its leader can change that while it gathers.
pub fn start_one() -> Entrance {
    Entrance::by(Start { plan: Plan::default(), role: Role::Player }, None)
}

impl WayIn for Start {
    fn enter(&self, session: Arc<Session>, name: Option<Name>) -> Pending<'_, Entered> {
        start(session, self.plan, self.role, name).boxed()
    }

    fn gives_a_match_up(&self) -> bool {
        false
    }
}

async fn start(session: Arc<Session>, plan: Plan, role: Role, name: Option<Name>) -> Result<Entered> {
    let arcade = &session.arcade;
    let locked = session.lock(None).await?;
    if let Some(player) = locked.identity.id() {
        check_leads_none(arcade, player).await?;
    }
    arcade.limits.matches.take(&locked.identity)?;
    let code = arcade.store.read(sql::unused_code).await?;
    let (new, offered) = (code.clone(), arcade.house().offered);
    let created = session.write_for_player(&locked, name, Weight::Light, move |db, player| {
        if role == Role::Player && matches::held_match(db, player)?.is_some_and(|held| !held.yields) {
            return Err(HeldMatch::in_the_way());
        }
        sql::create(db, &new, plan, offered, player, role)
    });
    let player = created.await?.id;
    let live = directory::open_to(arcade, &code, locked.identity.connection.address).await?;
    come_in(session.clone(), live, player).await
}

/// Someone who has left the party that they started may start another.
async fn check_leads_none(arcade: &Arc<Arcade>, player: PlayerId) -> Result<()> {
    let Some(code) = arcade.store.read(move |db| sql::founded_by(db, player)).await? else { return Ok(()) };
    if lock(&directory::open(arcade, &code).await?.state).here.contains_key(&player) {
        return refuse(
            Code::AlreadyPlaying,
            format!("You lead a party already. Leave it first, or go to it: join {code}"),
        );
    }
    Ok(())
}

async fn come_in(session: Arc<Session>, live: Arc<LiveParty>, player: PlayerId) -> Result<Entered> {
    session.arcade.lobby.stop_waiting(session.id);
    Ok(Entered::Room(Box::new(Following::new(session, live, Some(player)).await?), None))
}

pub struct Join(pub PartyCode);

impl WayIn for Join {
    fn enter(&self, session: Arc<Session>, name: Option<Name>) -> Pending<'_, Entered> {
        join(session, self.0.clone(), name).boxed()
    }

    fn check(&self, session: Arc<Session>) -> Pending<'_, ()> {
        Box::pin(async move {
            let (code, identity) = (self.0.clone(), session.identity());
            directory::find(&session.arcade, &code, identity.connection.address).await?;
            session.arcade.store.read(move |db| sql::check_door(db, &sql::get(db, &code)?, identity.id())).await
        })
    }

    fn gives_a_match_up(&self) -> bool {
        false
    }
}

async fn join(session: Arc<Session>, code: PartyCode, name: Option<Name>) -> Result<Entered> {
    let live = directory::find(&session.arcade, &code, session.identity().connection.address).await?;
    let locked = session.lock(None).await?;
    let gone: Vec<_> = lock(&live.state).gone.iter().copied().collect();
    let joined = session.write_for_player(&locked, name, Weight::Light, move |db, player| {
        let party = sql::get(db, &code)?;
        let run = party.member(player).and_then(|member| member.run.as_ref());
        if matches::held_match(db, player)?.is_some_and(|held| !held.yields && Some(&held.id) != run) {
            return Err(HeldMatch::in_the_way());
        }
        sql::join(db, &party, player, &gone)
    });
    let player = joined.await?.id;
    come_in(session.clone(), live, player).await
}

pub struct Watch(pub PartyCode);

impl WayIn for Watch {
    fn enter(&self, session: Arc<Session>, _: Option<Name>) -> Pending<'_, Entered> {
        Box::pin(async {
            let live = directory::find(&session.arcade, &self.0, session.identity().connection.address).await?;
            Ok(Entered::Room(Box::new(Following::new(session, live, None).await?), None))
        })
    }

    fn takes_a_new_seat(&self) -> bool {
        false
    }
}
