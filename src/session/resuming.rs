//! Going back to a match, or to a tournament, as a key or by a guest's code.

use std::sync::Arc;

use super::following::{Following, Role};
use super::presence::Presence;
use super::seating::{Entered, at_table, keep_place};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::db::Store;
use crate::features::tournaments::{Stage, TournamentId};
use crate::model::{Credential, HeldMatch, MatchId, Penalty, PlayerId, ResumeCode};

/// The guest whose seat a resume code is for. It is too long to guess, so a right one works whatever others have tried.
pub async fn find_guest(presence: &Presence, code: &ResumeCode) -> Result<PlayerId, Refusal> {
    let limits = &presence.arcade.limits;
    let Some(guest) = presence.arcade.store.find_guest(code.clone()).await? else {
        limits.check_guesses(&presence.identity())?;
        limits.charge_guess(&presence.identity(), code.hash());
        return refuse(Code::UnknownCode, "No seat has that resume code.");
    };
    presence.check_sanctions(Penalty::Ban, Some(guest))?;
    Ok(guest)
}

pub async fn resume(presence: &Arc<Presence>, code: Option<ResumeCode>) -> Result<Entered, Refusal> {
    let arcade = &presence.arcade;
    let guest = match &code {
        Some(code) => Some(find_guest(presence, code).await?),
        None => None,
    };
    let turn = presence.take_turn(guest).await?;
    let hint = if turn.identity.has_key() { "" } else { " A guest needs the code: resume CODE." };
    let nothing = || Refusal::new(Code::NoMatch, format!("You have no match to resume.{hint}"));
    let player = guest.or(turn.identity.id()).ok_or_else(nothing)?;
    let held = arcade.store.held_match(player).await?;
    // A program with a key has `enter` for going on with a tournament, and here gets the one match.
    let can_follow = code.is_some() || presence.is_full_screen();
    let (id, tournament) = match can_follow {
        true => whereabouts(&arcade.store, player, held.as_ref()).await?,
        false => (arcade.store.latest_match(player).await?, None),
    };
    let following = match tournament {
        Some(id) => Some(Box::new(Following::new(presence.clone(), &id, Role::Entrant).await?)),
        None => None,
    };
    let is_practice = code.is_none() && held.is_some_and(|held| held.is_practice);
    let kept = if is_practice { keep_place(presence).await } else { None };
    let account = if code.is_some() { Some(arcade.store.sign_in_guest(player).await?) } else { None };
    let table = match id {
        Some(id) => Some(arcade.matches.attach(&id, Some(player)).await?),
        None => None,
    };
    if following.is_none() && table.is_none() {
        return Err(nothing());
    }
    if let Some((code, account)) = code.zip(account) {
        presence.answer_for(&turn.identity.caller, player);
        arcade.lobby.identify(presence.session, Credential::Guest(code), Arc::new(account));
    }
    match following {
        Some(following) => Ok(Entered::Tournament(following, table)),
        None => Ok(at_table(presence, table.ok_or_else(nothing)?, kept)),
    }
}

/// The match and the tournament that a player goes back to.
async fn whereabouts(
    store: &Store,
    player: PlayerId,
    held: Option<&HeldMatch>,
) -> Result<(Option<MatchId>, Option<TournamentId>), Refusal> {
    let latest = store.latest_match(player).await?;
    let mut its_tournament = None;
    if let Some(latest) = &latest
        && let Some(id) = store.tournament_of(latest.clone()).await?
        && store.is_entrant(id.clone(), player).await?
    {
        its_tournament = Some(id);
    }
    // A match that waits comes first, unless it is only practice and a tournament is on.
    let entered = store.entered_by(player).await?;
    let entered = entered.filter(|entered| held.is_none_or(|held| held.is_practice && entered.stage == Stage::Running));
    Ok(match entered {
        Some(entered) if its_tournament.as_ref() != Some(&entered.id) => (None, Some(entered.id)),
        _ => (latest, its_tournament),
    })
}
