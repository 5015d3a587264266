//! Leaving, listing and declining dares. One is answered with `join`, like an invite.

use std::sync::Arc;

use super::finding::{self, unknown_code};
use super::model::{Aim, Dare, DareRun};
use super::sql;
use crate::base::refusal::{Code, Result, refuse};
use crate::db::Weight;
use crate::model::{Identity, InviteCode, Name, Player, Run};
use crate::rules::Variant;
use crate::session::{Entered, Entrance, Pending, Session, WayIn, begin_run, close_overdue_if_quick};

/// Whom a player wants to dare.
#[derive(Clone)]
pub enum DareFor {
    /// If a stranger's dare waits, that is answered instead.
    Anyone,
    Invited,
    Named(String),
}

pub struct NewDare {
    pub variant: Variant,
    pub ranked: bool,
    pub whom: DareFor,
}

/// For the full screen, where every dare is ranked.
pub fn entrance(variant: Variant, whom: DareFor) -> Entrance {
    Entrance::by(NewDare { variant, ranked: true, whom }, None)
}

impl WayIn for NewDare {
    fn enter(&self, session: Arc<Session>, name: Option<Name>) -> Pending<'_, Entered> {
        Box::pin(async move {
            let locked = session.lock(None).await?;
            let aim = match &self.whom {
                DareFor::Anyone => Aim::Anyone,
                DareFor::Invited => Aim::Invite,
                DareFor::Named(name) => Aim::Player(approach(&session, &locked.identity, name).await?),
            };
            let format = DareRun::begin(aim, session.arcade.clock.time());
            begin_run(&session, &locked, Run { variant: self.variant, ranked: self.ranked, format }, name).await
        })
    }
}

async fn approach(session: &Session, identity: &Identity, name: &str) -> Result<Player> {
    let arcade = &session.arcade;
    let player = arcade.store.find_player(name).await?;
    if player.guest && !arcade.lobby.is_online(player.id) {
        let message =
            format!("{} was a guest, and has gone. Leave a dare by code instead: --dare --invite.", player.name);
        return refuse(Code::NotOnline, message);
    }
    session.check_approach(identity, player.id, "dare")?;
    arcade.limits.remarks.take(identity)?;
    Ok(player)
}

/// Newest first.
pub async fn list(session: Arc<Session>) -> Result<Vec<Dare>> {
    close_overdue_if_quick(&session.arcade).await;
    let Some(player) = session.identity().id() else { return Ok(Vec::new()) };
    finding::dares(&session.arcade.store, player).await
}

pub async fn decline(session: Arc<Session>, code: InviteCode) -> Result<Dare> {
    let arcade = &session.arcade;
    let locked = session.lock(None).await?;
    arcade.limits.check_guesses(&locked.identity)?;
    let (declined, player) = (code.clone(), locked.identity.id());
    let Some(dare) = arcade.store.write(Weight::Lasting, move |db| sql::decline(db, declined, player)).await? else {
        arcade.limits.charge_guess(&locked.identity, code.hash());
        return Err(unknown_code());
    };
    Ok(dare)
}
