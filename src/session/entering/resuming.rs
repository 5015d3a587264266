//! Going back to a match, or to a room, as a key or by a guest's code.

use std::sync::Arc;

use super::seating::{Entered, at_table, keep_place};
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::model::{Credential, Penalty, PlayerId, ResumeCode};
use crate::session::handle::Session;
use crate::session::hooks::{Rejoined, Returning};

/// The guest whose seat a resume code is for. It is too long to guess, so a right one works whatever others have tried.
pub async fn find_guest(session: &Session, code: &ResumeCode) -> Result<PlayerId> {
    let limits = &session.arcade.limits;
    let Some(guest) = session.arcade.store.find_guest(code.clone()).await? else {
        limits.check_guesses(&session.identity())?;
        limits.charge_guess(&session.identity(), code.hash());
        return refuse(Code::UnknownCode, "No seat has that resume code.");
    };
    session.check_sanctions(Penalty::Ban, Some(guest))?;
    Ok(guest)
}

pub async fn resume(session: &Arc<Session>, code: Option<ResumeCode>) -> Result<Entered> {
    let arcade = &session.arcade;
    let guest = match &code {
        Some(code) => Some(find_guest(session, code).await?),
        None => None,
    };
    let locked = session.lock(guest).await?;
    let hint = if locked.identity.has_key() { "" } else { " A guest needs the code: resume CODE." };
    let nothing = || Refusal::new(Code::NoMatch, format!("You have no match to resume.{hint}"));
    let player = guest.or(locked.identity.id()).ok_or_else(nothing)?;
    let held = arcade.store.held_match(player).await?;
    let rejoined = rejoin(session, Returning { player, held: held.clone(), is_by_code: code.is_some() }).await?;
    let (room, id) = match rejoined {
        Some(Rejoined { room, table }) => (Some(room), table),
        None => (None, arcade.store.latest_match(player).await?),
    };
    let is_practice = code.is_none() && held.is_some_and(|held| held.is_practice);
    let kept = if is_practice { keep_place(session).await } else { None };
    let account = if code.is_some() { Some(arcade.store.sign_in_guest(player).await?) } else { None };
    let table = match id {
        Some(id) => Some(arcade.matches.attach(&id, Some(player)).await?),
        None => None,
    };
    if room.is_none() && table.is_none() {
        return Err(nothing());
    }
    if let Some((code, account)) = code.zip(account) {
        session.answer_for(&locked.identity.connection, player);
        arcade.lobby.identify(session.id, Credential::Guest(code), Arc::new(account));
    }
    match room {
        Some(room) => Ok(Entered::Room(room, table)),
        None => Ok(at_table(session, table.ok_or_else(nothing)?, kept)),
    }
}

async fn rejoin(session: &Arc<Session>, returning: Returning) -> Result<Option<Rejoined>> {
    for hook in &session.arcade.hooks {
        if let Some(rejoined) = hook.rejoin(session.clone(), returning.clone()).await? {
            return Ok(Some(rejoined));
        }
    }
    Ok(None)
}
