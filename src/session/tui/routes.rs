//! The questions between connecting, or choosing a match, and being in it.

use super::dialog::{Deed, Dialog};
use super::page::{Nav, Outcome};
use super::prompt::Prompt;
use super::replay::ReplayPage;
use super::table::TablePage;
use super::waiting::Waiting;
use crate::session::command::Entrance;
use crate::session::entering::Entered;
use crate::session::visitor::Visitor;

/// Where a new session begins.
pub async fn first(visitor: &mut Visitor, entrance: Option<Entrance>) -> Outcome {
    if let Some(Entrance::Join(code)) = &entrance {
        visitor.inviter(code).await?;
    }
    let has_twin = visitor.join_lobby(true).await?;
    if !has_twin
        || !entrance.as_ref().is_none_or(Entrance::takes_a_new_seat)
        || visitor.arcade.config.authorized_keys.is_some()
    {
        return arrive(visitor, entrance).await;
    }
    let name = visitor.player().map_or("the same player".into(), |player| player.name.clone());
    let dialog = Dialog::new("Already here", "This key has the arcade open in another terminal.")
        .choice("Join as a second player, a guest", Deed::BecomeGuest(entrance.clone()))
        .choice(format!("Carry on here as {name}"), Deed::Arrive(entrance))
        .on_escape(Deed::Quit);
    Ok(Nav::open(dialog))
}

/// Once it is known who the visitor is.
pub async fn arrive(visitor: &mut Visitor, entrance: Option<Entrance>) -> Outcome {
    match entrance {
        None if visitor.held_match().await?.is_some() => enter(visitor, Entrance::Resume(None)).await,
        Some(entrance) if !entrance.takes_a_new_seat() => enter(visitor, entrance).await,
        entrance if !visitor.has_chosen_name() => Ok(Nav::Switch(Box::new(Prompt::welcome(visitor, entrance)))),
        None => visitor.named_player().await.map(|_| Nav::Home),
        Some(entrance) => go(visitor, entrance).await,
    }
}

/// Asks before a new match takes the place of an unfinished one.
pub async fn go(visitor: &mut Visitor, entrance: Entrance) -> Outcome {
    if !entrance.takes_a_new_seat() || !matches!(visitor.held_match().await?, Some((_, true))) {
        return enter(visitor, entrance).await;
    }
    let dialog = Dialog::new("Unfinished match", "You have a match waiting. Starting another gives that one up.")
        .choice("Go back to it", Deed::Enter(Entrance::Resume(None)))
        .choice("Give it up and start the new one", Deed::Enter(entrance));
    Ok(Nav::open(dialog))
}

pub async fn enter(visitor: &mut Visitor, entrance: Entrance) -> Outcome {
    Ok(match visitor.enter(entrance).await? {
        Entered::Waiting => Nav::Switch(Box::new(Waiting)),
        Entered::AtTable => Nav::Switch(Box::new(TablePage::default())),
        Entered::Replay(replay) => Nav::open(ReplayPage::new(*replay)),
    })
}
