//! Every way into a match. All that a new match changes in the store is one transaction, and only a shutdown stops
//! what follows.

use std::sync::Arc;

use super::entrance::Entrance;
use super::plan::{Plan, Start, withdrawn};
use super::resuming::resume;
use super::seating::{Entered, at_table, keep_place};
use crate::base::cores::meter;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::lobby::SessionId;
use crate::matches::{Begun, NewMatch, Replay, SecondSeat, Snapshot, Table};
use crate::model::{Format, Identity, Name, PlayerId, Run};
use crate::players::SignUp;
use crate::rules::Seat;
use crate::session::arcade::{Exclusive, Guarded};
use crate::session::deals::{check_unsealed, deal};
use crate::session::handle::{Locked, Session};
use crate::session::questions::finished_match;

/// A match that has ended, and the session's seat at it.
pub struct LastMatch {
    pub snapshot: Arc<Snapshot>,
    pub seat: Seat,
}

/// Someone who waits for this match. Nobody else can be paired with them while this lives.
struct Partner {
    session: SessionId,
    identity: Arc<Identity>,
    queue_key: Option<Exclusive>,
}

pub async fn enter(
    session: Arc<Session>,
    entrance: Entrance,
    name: Option<Name>,
    last: Option<LastMatch>,
) -> Result<Entered> {
    let arcade = &session.arcade;
    let locked;
    let plan = match entrance {
        Entrance::Resume(code) => return resume(&session, code).await,
        Entrance::Feature { way_in, .. } => return way_in.enter(session, name).await,
        Entrance::Watch(id) => {
            check_unsealed(arcade, &id).await?;
            return Ok(Entered::AtTable(arcade.matches.attach(&id, None).await?));
        }
        Entrance::Replay(id) => {
            let stored = finished_match(arcade, id).await?;
            meter::wait_turn().await;
            return Ok(Entered::Replay(Box::new(tokio::task::block_in_place(|| Replay::new(stored))?)));
        }
        Entrance::Play { variant, opponent, ranked, .. } => {
            locked = session.lock(None).await?;
            Plan::play(&session, variant, opponent, ranked).await?
        }
        Entrance::Join { code, .. } => {
            locked = session.lock(None).await?;
            Plan::join(arcade, &locked.identity, code).await?
        }
        Entrance::Accept(challenger) => {
            locked = session.lock(None).await?;
            Plan::accept(&session, &locked.identity, challenger)?
        }
        Entrance::Rematch => {
            locked = session.lock(None).await?;
            let Some(last) = last else { return refuse(Code::NoMatch, "There is no finished match to play again.") };
            Plan::rematch(arcade, &last.snapshot, last.seat)?
        }
    };
    let sign_up = plan.approve(&session, &locked, name).await?;
    carry_out(&session, &plan, sign_up).await
}

/// For a feature's way in.
pub async fn begin_run(session: &Session, locked: &Locked, run: Run, name: Option<Name>) -> Result<Entered> {
    let plan = Plan::run(run);
    let sign_up = plan.approve(session, locked, name).await?;
    carry_out(session, &plan, sign_up).await
}

async fn carry_out(session: &Session, plan: &Plan, sign_up: SignUp) -> Result<Entered> {
    let arcade = &session.arcade;
    let own = sign_up.identity.id();
    let queue_key = match &plan.start {
        Start::Here { format, rival } => {
            let kept = if plan.is_practice() { keep_place(session).await } else { None };
            let begun = store_match(session, plan, &sign_up, format.clone(), rival.clone(), None).await?;
            let table = start(session, plan, &sign_up.identity, begun, None, kept.is_some()).await?;
            return Ok(at_table(session, table, kept));
        }
        Start::Seek(whom) => plan.wait(whom).queue_key(own),
        Start::Answer(ticket) => ticket.queue_key(),
    };
    let wanted = if let Start::Answer(ticket) = &plan.start { Some(ticket.player) } else { None };
    let mut exclusive = None;
    if let Some(queue_key) = queue_key {
        exclusive = Some(arcade.lock(Guarded::QueueKey(queue_key.clone())).await);
        if let Some((ticket, identity)) =
            arcade.lobby.ticket_at(&queue_key, wanted, &sign_up.identity).filter(|(found, _)| Some(found.player) != own)
        {
            let rival = SecondSeat::Partner(SignUp { identity: identity.clone(), naming: None });
            let spared = ticket.sets_match_aside.then_some(ticket.player);
            match store_match(session, plan, &sign_up, Format::Duel, Some(rival), spared).await {
                Ok(begun) => {
                    let partner = Partner { session: ticket.session, identity, queue_key: exclusive };
                    let table = start(session, plan, &sign_up.identity, begun, Some(partner), false).await?;
                    return Ok(Entered::AtTable(table));
                }
                // They began another match in the same instant, and so wait no longer.
                Err(refusal) if refusal.code == Code::OpponentLeft => arcade.lobby.note_seated(ticket.player),
                Err(refusal) => return Err(refusal),
            }
        }
    }
    let Start::Seek(whom) = &plan.start else { return Err(withdrawn()) };
    let player = session.sign_up(sign_up).await?;
    arcade.lobby.wait(session.id, player.id, plan.wait(whom), plan.sets_match_aside);
    drop(exclusive);
    Ok(Entered::Waiting(plan.wait(whom)))
}

async fn store_match(
    session: &Session,
    plan: &Plan,
    sign_up: &SignUp,
    format: Format,
    rival: Option<SecondSeat>,
    spared_partner: Option<PlayerId>,
) -> Result<Begun> {
    let players = 1 + usize::from(rival.is_some());
    let header = deal(&session.arcade, plan.variant, format.clone(), sign_up.identity.id(), players).await?;
    let spared_self = sign_up.identity.id().filter(|_| plan.sets_match_aside);
    let new = NewMatch {
        header,
        format,
        ranked: plan.ranked,
        sign_up: sign_up.clone(),
        seat: plan.seat,
        rival,
        spared: spared_self.into_iter().chain(spared_partner).collect(),
    };
    session.arcade.store.begin_match(new).await
}

/// Seats the players of a match that has just been stored. `identity` is who this session was before that.
async fn start(
    session: &Session,
    plan: &Plan,
    identity: &Identity,
    begun: Begun,
    partner: Option<Partner>,
    keeps_place: bool,
) -> Result<Table> {
    let arcade = &session.arcade;
    let own = session.adopt(session.id, identity, begun.account).id;
    arcade.limits.matches.charge(&session.identity());
    if plan.brings_a_guest() {
        arcade.limits.new_guests.charge(&session.identity());
    }
    if let (Some(partner), Some(account)) = (&partner, begun.partner) {
        arcade.limits.matches.charge(&partner.identity);
        if !partner.identity.is_stored() {
            session.adopt(partner.session, &partner.identity, account);
        }
    }
    if !keeps_place {
        arcade.lobby.stop_waiting(session.id);
    }
    let mut own_table = None;
    for (player, table) in arcade.matches.start(begun.stored, plan.series).await {
        match &partner {
            Some(partner) if player != own => arcade.lobby.seat(partner.session, table),
            _ => own_table = Some(table),
        }
        if !keeps_place {
            arcade.lobby.note_seated(player);
        }
    }
    drop(partner.and_then(|partner| partner.queue_key));
    arcade.matches.end_given_up(begun.given_up).await;
    own_table.ok_or_else(Refusal::shutting_down)
}
