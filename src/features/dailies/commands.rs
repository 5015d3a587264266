//! Beginning today's run, and asking how the dailies stand.

use std::sync::Arc;

use super::model::{Dailies, DailyRun};
use super::{sql, words};
use crate::base::refusal::{Code, Result, refuse};
use crate::db::Store;
use crate::model::{Format, Name, PlayerId, Run};
use crate::rules::Variant;
use crate::session::{Entered, Pending, Section, Session, SessionHooks, Subject, WayIn, begin_run};

pub struct Hooks;

impl SessionHooks for Hooks {
    fn profile<'a>(&self, store: &'a Store, Subject { player, key }: Subject) -> Pending<'a, Section> {
        let player = Some(player).filter(|&player| player != PlayerId::NOBODY);
        Box::pin(store.read(move |db| Ok(words::section(&sql::today(db, db.catalog, player, key.as_deref())?))))
    }
}

/// Today's attempt at a variant.
pub struct NewRun(pub Variant);

impl WayIn for NewRun {
    fn only_chance(&self) -> Option<Variant> {
        Some(self.0)
    }

    fn enter(&self, session: Arc<Session>, name: Option<Name>) -> Pending<'_, Entered> {
        Box::pin(async move {
            let locked = session.lock(None).await?;
            if !locked.identity.has_key() {
                return refuse(Code::NeedsKey, words::why_a_key_is_needed(&session.arcade.address));
            }
            let format = Format::of(DailyRun(session.arcade.clock.today()));
            begin_run(&session, &locked, Run { variant: self.0, ranked: true, format }, name).await
        })
    }
}

pub async fn list(session: Arc<Session>) -> Result<Dailies> {
    let identity = session.identity();
    let offered = session.arcade.house().offered;
    session.arcade.store.read(move |db| sql::today(db, offered, identity.id(), identity.key())).await
}
