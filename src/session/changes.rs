//! Changing a player: their name, their keys, whom they ignore, and what they say.
//!
//! Each of these checks first, then makes one write, and then tells the lobby.

use std::sync::Arc;

use super::erasure::erase;
use super::handle::Session;
use super::questions::{Whoami, own_key};
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::text;
use crate::db::Weight;
use crate::model::{ChatLine, HeldMatch, LinkCode, Naming, Penalty, Player};
use crate::players::{Act, make_program, set_ignored};

pub const MAX_CHAT_CHARS: usize = 200;

pub async fn rename(session: Arc<Session>, naming: Naming) -> Result<Whoami> {
    let locked = session.lock(None).await?;
    let sign_up = session.check_sign_up(&locked, Some(naming), false)?;
    let player = session.sign_up(sign_up).await?;
    Ok(Whoami { name: player.name.get(), key: locked.identity.key().map(Into::into), program: player.program })
}

/// The line, once its speaker is known to be allowed to say it.
pub async fn chat_line(session: Arc<Session>, text: String) -> Result<ChatLine> {
    let text = text::clean(&text);
    if text.is_empty() {
        return refuse(Code::Usage, "There is nothing to say.");
    }
    if text.chars().count() > MAX_CHAT_CHARS {
        return refuse(Code::ChatTooLong, format!("A chat line is at most {MAX_CHAT_CHARS} characters."));
    }
    let locked = session.lock(None).await?;
    session.check_remark(&locked.identity, &text)?;
    let sign_up = session.check_sign_up(&locked, session.naming(&locked, None), false)?;
    let from = session.sign_up(sign_up).await?;
    session.arcade.limits.remarks.charge(&session.identity());
    Ok(ChatLine { from, text })
}

/// Returns their name, as they spell it.
pub async fn ignore(session: Arc<Session>, whom: String, ignored: bool) -> Result<String> {
    let locked = session.lock(None).await?;
    let other = session.arcade.store.find_player(&whom).await?;
    if Some(other.id) == locked.identity.id() {
        return refuse(Code::Usage, "You cannot ignore yourself.");
    }
    let name = other.name.get();
    session
        .write_for_player(&locked, None, Weight::Light, move |db, player| set_ignored(db, player, &other, ignored))
        .await?;
    Ok(name)
}

pub async fn become_program(session: Arc<Session>) -> Result<Whoami> {
    let arcade = &session.arcade;
    let locked = session.lock(None).await?;
    let Some(key) = locked.identity.key() else {
        return refuse(Code::NeedsKey, "A guest cannot be a program. Give it an SSH key of its own.");
    };
    if let Some(player) = locked.identity.id()
        && arcade.store.held_match(player).await?.is_some_and(|held| !held.yields)
    {
        return Err(HeldMatch::in_the_way());
    }
    let player = session.write_for_player(&locked, None, Weight::Lasting, make_program).await?;
    arcade.lobby.end_wait(player.id, Refusal::new(Code::Expired, "You are a program now, and wait among programs."));
    arcade.store.tidy().await?;
    Ok(Whoami { name: player.name.get(), key: Some(key.into()), program: true })
}

pub async fn issue_link(session: Arc<Session>) -> Result<LinkCode> {
    let locked = session.lock(None).await?;
    own_key(&locked.identity)?;
    let sign_up = session.check_sign_up(&locked, session.naming(&locked, None), false)?;
    let player = session.sign_up(sign_up).await?;
    Ok(session.arcade.lobby.issue_link(player.id))
}

pub async fn link(session: Arc<Session>, code: LinkCode) -> Result<Whoami> {
    let arcade = &session.arcade;
    let identity = session.identity();
    let key = own_key(&identity)?;
    let unknown = || Refusal::new(Code::UnknownCode, "That link code is unknown, used or expired.");
    arcade.limits.check_guesses(&identity)?;
    let Some(player) = arcade.lobby.link_owner(&code) else {
        arcade.limits.charge_guess(&identity, code.hash());
        return Err(unknown());
    };
    let _locked = session.lock(Some(player)).await?;
    // Another key may have used the code while this one waited for the lock.
    arcade.lobby.link_owner(&code).ok_or_else(unknown)?;
    session.check_sanctions(Penalty::Ban, Some(player))?;
    let account = arcade.store.link_key(player, key.into()).await?;
    let Player { name, program, .. } = account.player.clone();
    arcade.lobby.spend_link(player);
    let why = key_linked();
    arcade.lobby.dismiss(&why, |id, other| id != session.id && other.connection.key == identity.connection.key);
    arcade.lobby.identify(session.id, identity.credential.clone(), Arc::new(account));
    session.want_name(None);
    Ok(Whoami { name: name.get(), key: Some(key.into()), program })
}

/// For the sessions that a key had open before it was linked.
pub fn key_linked() -> Refusal {
    Refusal::new(Code::KeyChanged, "This key has been linked to another player. Connect again.")
}

pub async fn unlink(session: Arc<Session>, key: String) -> Result<()> {
    let locked = session.lock(None).await?;
    let asking = own_key(&locked.identity)?;
    let Some(player) = locked.identity.id() else { return refuse(Code::UnknownKey, "That is not one of your keys.") };
    session.arcade.store.unlink_key(player, key.clone(), asking.into()).await?;
    let why = Refusal::new(Code::KeyChanged, "This key has been removed from its player.");
    session.arcade.lobby.dismiss(&why, |_, identity| identity.connection.key.as_ref() == Some(&key));
    // Their browsers may have been admitted by that key.
    session.arcade.lobby.update(Arc::new(session.arcade.store.sign_in(player).await?));
    Ok(())
}

pub async fn erase_self(session: Arc<Session>) -> Result<()> {
    let arcade = &session.arcade;
    let identity = session.identity();
    let Some(player) = identity.player().filter(|_| identity.is_stored()) else {
        return refuse(Code::UnknownPlayer, "Nothing is stored about you, so there is nothing to erase.");
    };
    // Or this would be a way out of a mute.
    if session.check_sanctions(Penalty::Mute, Some(player.id)).is_err() {
        return refuse(Code::Muted, "While you are muted, only the host can erase you.");
    }
    let act = Act { operator: "the player".into(), action: "erase-me", player: Some(player.id), detail: String::new() };
    let why = Refusal::new(Code::Erased, "You have erased your player.");
    erase(&arcade.store, Some(arcade), player.id, Vec::new(), act, &why).await?;
    Ok(())
}
