//! What only a party's leader may do.

use std::sync::Arc;

use super::live::LiveParty;
use super::model::{MemberId, Plan, Role, unknown_party};
use super::sql;
use super::standings::Standings;
use crate::base::refusal::{Code, Result, refuse};
use crate::base::text::quoted;
use crate::db::{ChoreStep, Weight};
use crate::model::{PlayerId, is_same_name};
use crate::session::Session;

#[derive(Clone)]
pub enum Order {
    Start,
    Kick(String),
    Lock(bool),
    Plan(Plan),
    SitOut(bool),
}

impl Order {
    /// None if the word is no order.
    pub fn typed(word: &str, rest: &str) -> Option<Self> {
        Some(match word {
            "start" => Self::Start,
            "kick" => Self::Kick(rest.into()),
            "lock" => Self::Lock(true),
            "unlock" => Self::Lock(false),
            _ => return None,
        })
    }
}

/// When this returns, the standings show it.
pub async fn obey(session: Arc<Session>, live: Arc<LiveParty>, order: Order) -> Result<()> {
    let standings = live.latest().ok_or_else(|| unknown_party(&live.code))?;
    let asker = session.identity().id();
    if !standings.is_led_by(asker) {
        let leader = standings.leader.as_ref().map_or(String::new(), |leader| format!(", {},", leader.name));
        return refuse(Code::Forbidden, format!("Only the party's leader{leader} can do that."));
    }
    let code = live.code.clone();
    let offered = session.arcade.house().offered;
    let change: ChoreStep = match order {
        Order::Start if !standings.entries.iter().any(|entry| entry.is_here && entry.member.player.is_some()) => {
            return refuse(Code::NotOnline, "Nobody is here to play yet.");
        }
        Order::Start => Box::new(move |db| sql::open_round(db, &code, offered)),
        Order::Lock(is_locked) => Box::new(move |db| sql::set_locked(db, &code, is_locked)),
        Order::Plan(plan) => Box::new(move |db| sql::change_plan(db, &code, plan, offered)),
        Order::Kick(name) => {
            let member = to_kick(&standings, &name, asker)?;
            Box::new(move |db| sql::set_role(db, member, Role::Kicked))
        }
        Order::SitOut(sits_out) => Box::new(move |db| sql::sit_out(db, &code, asker, sits_out)),
    };
    session.arcade.store.write(Weight::Light, change).await?;
    live.catch_up().await;
    Ok(())
}

fn to_kick(standings: &Standings, name: &str, leader: Option<PlayerId>) -> Result<MemberId> {
    if name.is_empty() {
        return refuse(Code::Usage, "Usage: kick NAME");
    }
    let people = standings.party.members.iter().filter(|member| member.player.is_some());
    // A guest who has gone may have had the same name, so the latest to come is meant.
    match people.rev().find(|member| is_same_name(&member.name.get(), name)) {
        None => refuse(Code::UnknownPlayer, format!("Nobody in this party is called {}.", quoted(name))),
        Some(member) if member.player == leader => refuse(Code::Usage, "You cannot kick yourself out. Just leave."),
        Some(member) if member.is_founder => refuse(Code::Forbidden, format!("{} started this party.", member.name)),
        Some(member) => Ok(member.id),
    }
}
