//! Planning a new match. A plan may be refused, and stores nothing.

use super::arcade::Arcade;
use super::command::Opponent;
use super::presence::{Presence, Turn, naming_for};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::game::{Discipline, Seat};
use crate::lobby::{Meeting, Offer, Ticket, Wish};
use crate::matches::{Series, Snapshot};
use crate::model::{Format, HeldMatch, Identity, InviteCode, Name, Penalty, PlayerId};
use crate::store::{Applicant, Rival};

/// The match that is wanted.
pub struct Plan {
    pub discipline: Discipline,
    pub ranked: bool,
    pub seat: Seat,
    pub series: Series,
    pub company: Company,
}

pub enum Company {
    /// Nobody has to be waited for.
    Here { format: Format, rival: Option<Rival> },
    /// Whoever waits for the same, or else a wait.
    Seek(Wish),
    /// This ticket's owner, or nobody.
    Answer(Ticket),
}

impl Plan {
    fn new(discipline: Discipline, ranked: bool, company: Company) -> Self {
        Self { discipline, ranked, seat: Seat::by_coin(), series: Series::default(), company }
    }

    pub async fn play(
        arcade: &Arcade,
        identity: &Identity,
        discipline: Discipline,
        opponent: Opponent,
        ranked: bool,
    ) -> Result<Self, Refusal> {
        let seat = Seat::by_coin();
        let company = match opponent {
            Opponent::Anyone => Company::Seek(Wish::Anyone),
            Opponent::Invited => Company::Seek(Wish::Invite(InviteCode::random())),
            Opponent::Challenged(name) => Company::Seek(Wish::Challenge(arcade.store.find_player(&name).await?.id)),
            Opponent::Bot(level) => Company::Here { format: Format::Bot, rival: Some(Rival::Bot(level)) },
            Opponent::Nobody => Company::Here { format: Format::Solo, rival: None },
            Opponent::Companion(name) => {
                Company::Here { format: Format::OneKeyboard { host: seat }, rival: Some(Rival::Companion(name)) }
            }
            Opponent::Daily if identity.has_key() => {
                Company::Here { format: Format::Daily(arcade.clock.today()), rival: None }
            }
            Opponent::Daily => {
                let message = "The daily challenge is one attempt for each SSH key, so guests cannot play it.";
                return refuse(Code::NeedsKey, message);
            }
        };
        Ok(Self { seat, ..Self::new(discipline, ranked, company) })
    }

    pub fn join(arcade: &Arcade, identity: &Identity, code: InviteCode) -> Result<Self, Refusal> {
        let ticket = find_invite(arcade, identity, &code)?;
        if Some(ticket.player) == identity.id() {
            return Err(own_match(arcade, "That is your own invite."));
        }
        Ok(Self::answer(ticket))
    }

    pub fn accept(arcade: &Arcade, identity: &Identity, challenger: PlayerId) -> Result<Self, Refusal> {
        let is_to_us = |ticket: &Ticket| identity.id().is_some_and(|own| ticket.offer.wish == Wish::Challenge(own));
        let ticket = arcade.lobby.ticket_of(challenger).filter(is_to_us).ok_or_else(withdrawn)?;
        Ok(Self::answer(ticket))
    }

    fn answer(ticket: Ticket) -> Self {
        Self::new(ticket.offer.discipline, ticket.offer.ranked, Company::Answer(ticket))
    }

    /// The same again with the seats swapped. `seat` is the player's in the last match.
    pub fn rematch(last: &Snapshot, seat: Seat) -> Result<Self, Refusal> {
        let fixture = &last.fixture;
        if !fixture.terms.repeatable {
            return refuse(Code::DailyPlayed, "There is one attempt a day.");
        }
        if fixture.terms.clocked && last.attendance[seat.other()].absent {
            return Err(last.has_left(seat.other()));
        }
        let company = if fixture.terms.clocked {
            Company::Seek(Wish::Rematch(fixture.id.clone()))
        } else {
            let rival = fixture.seats.get(usize::from(seat.other().number())).cloned().map(Rival::Same);
            Company::Here { format: fixture.format.swapped(), rival }
        };
        Ok(Self {
            seat: seat.other(),
            series: last.series.swapped(),
            ..Self::new(fixture.discipline, fixture.ranked, company)
        })
    }

    pub fn offer(&self, wish: &Wish) -> Offer {
        Offer { discipline: self.discipline, ranked: self.ranked, wish: wish.clone() }
    }

    pub fn brings_a_guest(&self) -> bool {
        matches!(self.company, Company::Here { rival: Some(Rival::Companion(_)), .. })
    }

    /// Checks that this player may go ahead now, and says under what name.
    pub async fn approve(&self, presence: &Presence, turn: &Turn, name: Option<Name>) -> Result<Applicant, Refusal> {
        let arcade = &presence.arcade;
        let identity = &turn.identity;
        if let Company::Seek(wish) = &self.company {
            check_wish(presence, identity, wish)?;
        }
        arcade.limits.matches.check(identity)?;
        if self.brings_a_guest() {
            arcade.limits.new_guests.check(identity)?;
        }
        if let Some(player) = identity.id()
            && arcade.store.held_match(player).await?.is_some_and(|held| !held.yields)
        {
            return Err(HeldMatch::in_the_way());
        }
        presence.apply(turn, naming_for(identity, name), true)
    }
}

fn check_wish(presence: &Presence, identity: &Identity, wish: &Wish) -> Result<(), Refusal> {
    let arcade = &presence.arcade;
    let own_ticket = identity.id().and_then(|player| arcade.lobby.ticket_of(player));
    if own_ticket.is_some_and(|ticket| ticket.session != presence.session) {
        return Err(own_match(arcade, "You are already waiting in another session."));
    }
    let Wish::Challenge(challenged) = *wish else { return Ok(()) };
    presence.check_sanctions(Penalty::Mute, identity.id())?;
    if Some(challenged) == identity.id() {
        return Err(own_match(arcade, "You cannot challenge yourself."));
    }
    if !arcade.lobby.is_online(challenged) {
        return refuse(Code::NotOnline, "That player is not online.");
    }
    arcade.limits.remarks.take(identity)
}

pub fn find_invite(arcade: &Arcade, identity: &Identity, code: &InviteCode) -> Result<Ticket, Refusal> {
    arcade.limits.check_guesses(identity)?;
    let Some((ticket, _)) = arcade.lobby.ticket_at(&Meeting::Invite(code.clone())) else {
        arcade.limits.charge_guess(identity, code.hash());
        return refuse(Code::UnknownCode, "That invite is unknown, used or expired. Ask for a new one.");
    };
    Ok(ticket)
}

pub fn withdrawn() -> Refusal {
    Refusal::new(Code::Expired, "That offer no longer stands.")
}

fn own_match(arcade: &Arcade, cause: &str) -> Refusal {
    let way_in = match arcade.config.authorized_keys {
        Some(_) => "another key".into(),
        None => arcade.address.ssh("", "guest@"),
    };
    Refusal::new(Code::OwnMatch, format!("{cause} To be the second player, connect with: {way_in}"))
}
