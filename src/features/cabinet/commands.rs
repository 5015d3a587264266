//! Asking for a cabinet, and its part of a profile.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::model::Cabinet;
use super::{backlog, sql, words};
use crate::base::refusal::Result;
use crate::db::Store;
use crate::session::{Arcade, Pending, Section, Session, SessionHooks, Subject, questions};

pub struct Hooks;

impl SessionHooks for Hooks {
    fn run(&'static self, arcade: Arc<Arcade>) -> BoxFuture<'static, ()> {
        backlog::work_off(arcade).boxed()
    }

    fn profile<'a>(&self, store: &'a Store, Subject { player, .. }: Subject) -> Pending<'a, Section> {
        store.read(move |db| Ok(words::section(&sql::trophies(db, player)?, sql::medals(db, player)?))).boxed()
    }
}

/// With no name, the asker's own.
pub async fn look_up(session: Arc<Session>, name: Option<String>) -> Result<Cabinet> {
    let owner = questions::named_or_own(&session, name).await?;
    let offered = session.arcade.house().offered;
    session.arcade.store.read(move |db| sql::cabinet(db, owner, offered)).await
}
