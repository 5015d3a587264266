//! Every way into a match. All that a new match changes in the store is one transaction, and only a shutdown stops
//! what follows.

use std::sync::Arc;

use super::entrance::Entrance;
use super::plan::{Company, Plan, withdrawn};
use super::resuming::resume;
use super::seating::{Entered, at_table, keep_place};
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::lobby::SessionId;
use crate::matches::{Begun, NewMatch, Replay, Rival, Snapshot, Table};
use crate::model::{Format, Identity, Name, PlayerId, Run};
use crate::players::Applicant;
use crate::rules::{Header, Seat, Seed};
use crate::session::arcade::{Exclusive, Guarded};
use crate::session::deals::check_unsealed;
use crate::session::presence::{Presence, Turn};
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
    meeting: Option<Exclusive>,
}

pub async fn enter(
    presence: Arc<Presence>,
    entrance: Entrance,
    name: Option<Name>,
    last: Option<LastMatch>,
) -> Result<Entered> {
    let arcade = &presence.arcade;
    let turn;
    let plan = match entrance {
        Entrance::Resume(code) => return resume(&presence, code).await,
        Entrance::Feature { way_in, .. } => return way_in.enter(presence, name).await,
        Entrance::Watch(id) => {
            check_unsealed(arcade, &id).await?;
            return Ok(Entered::AtTable(arcade.matches.attach(&id, None).await?));
        }
        Entrance::Replay(id) => {
            let stored = finished_match(arcade, id).await?;
            let _lane = arcade.slow_lane.acquire().await;
            return Ok(Entered::Replay(Box::new(tokio::task::block_in_place(|| Replay::new(stored))?)));
        }
        Entrance::Play { discipline, opponent, ranked, .. } => {
            turn = presence.take_turn(None).await?;
            Plan::play(&presence, discipline, opponent, ranked).await?
        }
        Entrance::Join { code, .. } => {
            turn = presence.take_turn(None).await?;
            Plan::join(arcade, &turn.identity, code).await?
        }
        Entrance::Accept(challenger) => {
            turn = presence.take_turn(None).await?;
            Plan::accept(&presence, &turn.identity, challenger)?
        }
        Entrance::Rematch => {
            turn = presence.take_turn(None).await?;
            let Some(last) = last else { return refuse(Code::NoMatch, "There is no finished match to play again.") };
            Plan::rematch(arcade, &last.snapshot, last.seat)?
        }
    };
    let applicant = plan.approve(&presence, &turn, name).await?;
    carry_out(&presence, &plan, applicant).await
}

/// For a feature's way in.
pub async fn begin_run(presence: &Presence, turn: &Turn, run: Run, name: Option<Name>) -> Result<Entered> {
    let plan = Plan::run(run);
    let applicant = plan.approve(presence, turn, name).await?;
    carry_out(presence, &plan, applicant).await
}

async fn carry_out(presence: &Presence, plan: &Plan, applicant: Applicant) -> Result<Entered> {
    let arcade = &presence.arcade;
    let own = applicant.identity.id();
    let meeting = match &plan.company {
        Company::Here { format, rival } => {
            let kept = if plan.is_practice() { keep_place(presence).await } else { None };
            let begun = store_match(presence, plan, &applicant, format.clone(), rival.clone(), None).await?;
            let table = start(presence, plan, &applicant.identity, begun, None, kept.is_some()).await?;
            return Ok(at_table(presence, table, kept));
        }
        Company::Seek(wish) => plan.offer(wish).meeting(own),
        Company::Answer(ticket) => ticket.meeting(),
    };
    let wanted = if let Company::Answer(ticket) = &plan.company { Some(ticket.player) } else { None };
    let mut exclusive = None;
    if let Some(meeting) = meeting {
        exclusive = Some(arcade.lock(Guarded::Meeting(meeting.clone())).await);
        if let Some((ticket, identity)) =
            arcade.lobby.ticket_at(&meeting, wanted, &applicant.identity).filter(|(found, _)| Some(found.player) != own)
        {
            let rival = Rival::Partner(Applicant { identity: identity.clone(), naming: None });
            let spared = ticket.sets_match_aside.then_some(ticket.player);
            match store_match(presence, plan, &applicant, Format::Duel, Some(rival), spared).await {
                Ok(begun) => {
                    let partner = Partner { session: ticket.session, identity, meeting: exclusive };
                    let table = start(presence, plan, &applicant.identity, begun, Some(partner), false).await?;
                    return Ok(Entered::AtTable(table));
                }
                // They began another match in the same instant, and so wait no longer.
                Err(refusal) if refusal.code == Code::OpponentLeft => arcade.lobby.note_seated(ticket.player),
                Err(refusal) => return Err(refusal),
            }
        }
    }
    let Company::Seek(wish) = &plan.company else { return Err(withdrawn()) };
    let player = presence.enrol(applicant).await?;
    arcade.lobby.wait(presence.session, player.id, plan.offer(wish), plan.sets_match_aside);
    drop(exclusive);
    Ok(Entered::Waiting(plan.offer(wish)))
}

async fn store_match(
    presence: &Presence,
    plan: &Plan,
    applicant: &Applicant,
    format: Format,
    rival: Option<Rival>,
    spared_partner: Option<PlayerId>,
) -> Result<Begun> {
    let header = Header::generate(plan.discipline, 1 + usize::from(rival.is_some()), Seed::random());
    let spared_self = applicant.identity.id().filter(|_| plan.sets_match_aside);
    let new = NewMatch {
        header,
        format,
        ranked: plan.ranked,
        applicant: applicant.clone(),
        seat: plan.seat,
        rival,
        spared: spared_self.into_iter().chain(spared_partner).collect(),
    };
    presence.arcade.store.begin_match(new).await
}

/// Seats the players of a match that has just been stored. `identity` is who this session was before that.
async fn start(
    presence: &Presence,
    plan: &Plan,
    identity: &Identity,
    begun: Begun,
    partner: Option<Partner>,
    keeps_place: bool,
) -> Result<Table> {
    let arcade = &presence.arcade;
    let own = presence.adopt(presence.session, identity, begun.account).id;
    arcade.limits.matches.charge(&presence.identity());
    if plan.brings_a_guest() {
        arcade.limits.new_guests.charge(&presence.identity());
    }
    if let (Some(partner), Some(account)) = (&partner, begun.partner) {
        arcade.limits.matches.charge(&partner.identity);
        if !partner.identity.is_stored() {
            presence.adopt(partner.session, &partner.identity, account);
        }
    }
    if !keeps_place {
        arcade.lobby.stop_waiting(presence.session);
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
    drop(partner.and_then(|partner| partner.meeting));
    arcade.matches.end_given_up(begun.given_up).await;
    let shutting_down = || Refusal::new(Code::ShuttingDown, "The arcade is shutting down.");
    own_table.ok_or_else(shutting_down)
}
