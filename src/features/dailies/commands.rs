//! Beginning today's run, and asking how the dailies stand.

use std::sync::Arc;

use super::model::{Dailies, DailyRun};
use super::{sql, words};
use crate::base::refusal::{Code, Result, refuse};
use crate::db::Store;
use crate::model::{Format, Name, PlayerId, Run};
use crate::rules::Discipline;
use crate::session::{Entered, Pending, Presence, Section, SessionHooks, Subject, WayIn, begin_run};

pub struct Hooks;

impl SessionHooks for Hooks {
    fn profile<'a>(&self, store: &'a Store, Subject { player, key }: Subject) -> Pending<'a, Section> {
        let player = Some(player).filter(|&player| player != PlayerId::NOBODY);
        Box::pin(store.read(move |db| Ok(words::section(&sql::today(db, db.catalog, player, key.as_deref())?))))
    }
}

/// Today's attempt at a variant.
pub struct NewRun(pub Discipline);

impl WayIn for NewRun {
    fn enter(&self, presence: Arc<Presence>, name: Option<Name>) -> Pending<'_, Entered> {
        Box::pin(async move {
            let turn = presence.take_turn(None).await?;
            if !turn.identity.has_key() {
                return refuse(Code::NeedsKey, words::why_a_key_is_needed(&presence.arcade.address));
            }
            let format = Format::of(DailyRun(presence.arcade.clock.today()));
            begin_run(&presence, &turn, Run { discipline: self.0, ranked: true, format }, name).await
        })
    }
}

pub async fn list(presence: Arc<Presence>) -> Result<Dailies> {
    let identity = presence.identity();
    let offered = presence.arcade.house().offered;
    presence.arcade.store.read(move |db| sql::today(db, offered, identity.id(), identity.key())).await
}
