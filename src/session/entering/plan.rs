//! Planning a new match. A plan may be refused, and stores nothing.

use super::entrance::Opponent;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::house::House;
use crate::lobby::{QueueKey, Ticket, Wait, WaitFor};
use crate::matches::{SecondSeat, Series, Snapshot};
use crate::model::{Format, HeldMatch, Identity, InviteCode, Name, PlayerId, Run, Terms};
use crate::players::SignUp;
use crate::rules::{Seat, Variant};
use crate::session::arcade::Arcade;
use crate::session::handle::{Locked, Session, own_match};

/// The match that is wanted.
pub struct Plan {
    pub variant: Variant,
    pub ranked: bool,
    pub seat: Seat,
    pub series: Series,
    pub start: Start,
    /// A solo or bot match that is unfinished is set aside for this one, and not given up.
    pub sets_match_aside: bool,
}

/// What a code leads to.
pub enum Joinable {
    Live(Ticket),
    Run(Run),
}

pub enum Start {
    /// Nobody has to be waited for.
    Here { format: Format, rival: Option<SecondSeat> },
    /// Whoever waits for the same, or else a wait.
    Seek(WaitFor),
    /// This ticket's owner, or nobody.
    Answer(Ticket),
}

impl Plan {
    fn new(variant: Variant, ranked: bool, start: Start) -> Self {
        Self { variant, ranked, seat: Seat::by_coin(), series: Series::default(), start, sets_match_aside: false }
    }

    pub fn run(Run { variant, ranked, format }: Run) -> Self {
        Self::new(variant, ranked, Start::Here { format, rival: None })
    }

    pub async fn play(session: &Session, variant: Variant, opponent: Opponent, ranked: bool) -> Result<Self> {
        let arcade = &session.arcade;
        let seat = Seat::by_coin();
        let start = match opponent {
            Opponent::Anyone => Start::Seek(WaitFor::Anyone),
            Opponent::Invited => Start::Seek(WaitFor::Invite(InviteCode::random())),
            Opponent::Challenged(name) => Start::Seek(WaitFor::Challenge(arcade.store.find_player(&name).await?.id)),
            Opponent::Bot(level) => Start::Here { format: Format::Bot, rival: Some(SecondSeat::Bot(level)) },
            Opponent::Nobody => Start::Here { format: Format::Solo, rival: None },
            Opponent::Companion(name) => {
                Start::Here { format: Format::OneKeyboard { host: seat }, rival: Some(SecondSeat::Companion(name)) }
            }
        };
        let sets_match_aside = session.is_full_screen() && matches!(start, Start::Seek(_));
        Ok(Self { seat, sets_match_aside, ..Self::new(variant, ranked, start) })
    }

    pub async fn join(arcade: &Arcade, identity: &Identity, code: InviteCode) -> Result<Self> {
        let ticket = match find_invitation(arcade, identity, &code).await? {
            Joinable::Live(ticket) => ticket,
            Joinable::Run(run) => return Ok(Self::run(run)),
        };
        Ok(Self::new(ticket.wait.variant, ticket.wait.ranked, Start::Answer(ticket)))
    }

    /// A challenge, or a match that the queue has offered.
    pub fn accept(session: &Session, identity: &Identity, challenger: PlayerId) -> Result<Self> {
        let lobby = &session.arcade.lobby;
        let queue_challenge = lobby.ticket_of_session(session.id).and_then(|own| own.queue_challenge);
        let is_from_queue = queue_challenge.is_some_and(|challenge| challenge.from == challenger);
        let is_to_us = |ticket: &Ticket| identity.id().is_some_and(|own| ticket.wait.whom == WaitFor::Challenge(own));
        let ticket =
            lobby.ticket_of(challenger).filter(|ticket| is_from_queue || is_to_us(ticket)).ok_or_else(withdrawn)?;
        // If they are playing too, this player now waits for them, and they are asked in their turn.
        let Wait { variant, ranked, .. } = ticket.wait;
        let start =
            if is_from_queue && ticket.is_on_standby { Start::Seek(WaitFor::Anyone) } else { Start::Answer(ticket) };
        Ok(Self { sets_match_aside: session.is_full_screen(), ..Self::new(variant, ranked, start) })
    }

    /// The same again with the seats swapped. `seat` is the player's in the last match.
    pub fn rematch(arcade: &Arcade, last: &Snapshot, seat: Seat) -> Result<Self> {
        let fixture = &last.fixture;
        let format = fixture.format.again(arcade.clock.time())?;
        if fixture.terms.clocked && last.attendance[seat.other()].absent {
            return Err(last.has_left(seat.other()));
        }
        let [own, rival] = [seat, seat.other()].map(|seat| fixture.holders().find(|&(held, _)| held == seat));
        if own.zip(rival).is_some_and(|((_, own), (_, rival))| arcade.lobby.ignores(rival, own)) {
            return refuse(Code::Declined, format!("{} has declined.", last.name(seat.other())));
        }
        let start = if fixture.terms.clocked {
            Start::Seek(WaitFor::Rematch(fixture.id.clone()))
        } else {
            let rival = fixture.seats.get(usize::from(seat.other().number())).cloned().map(SecondSeat::Same);
            Start::Here { format, rival }
        };
        Ok(Self {
            seat: seat.other(),
            series: last.series.swapped(),
            sets_match_aside: fixture.terms.clocked,
            ..Self::new(fixture.variant, fixture.ranked, start)
        })
    }

    pub fn wait(&self, whom: &WaitFor) -> Wait {
        Wait { variant: self.variant, ranked: self.ranked, whom: whom.clone() }
    }

    pub fn is_practice(&self) -> bool {
        let Start::Here { format, .. } = &self.start else { return false };
        Terms::of(self.variant, format, self.ranked).is_practice()
    }

    pub fn brings_a_guest(&self) -> bool {
        matches!(self.start, Start::Here { rival: Some(SecondSeat::Companion(_)), .. })
    }

    /// Checks that this player may go ahead now, and says under what name.
    pub async fn approve(&self, session: &Session, locked: &Locked, name: Option<Name>) -> Result<SignUp> {
        let arcade = &session.arcade;
        let identity = &locked.identity;
        House::check_offered(arcade.house().offered, self.variant)?;
        if let Start::Here { rival: Some(SecondSeat::Companion(name)), .. } = &self.start {
            arcade.house().check_name(name)?;
            // Spectators would read the name.
            session.check_voice(identity)?;
        }
        if let Start::Seek(whom) = &self.start {
            check_wait(session, identity, whom)?;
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
        session.check_sign_up(locked, session.naming(locked, name), true)
    }
}

fn check_wait(session: &Session, identity: &Identity, whom: &WaitFor) -> Result<()> {
    let arcade = &session.arcade;
    let own_ticket = identity.id().and_then(|player| arcade.lobby.ticket_of(player));
    if own_ticket.is_some_and(|ticket| ticket.session != session.id) {
        return Err(own_match(arcade, "You are already waiting in another session."));
    }
    let WaitFor::Challenge(challenged) = *whom else { return Ok(()) };
    session.check_approach(identity, challenged, "challenge")?;
    if !arcade.lobby.is_online(challenged) {
        return refuse(Code::NotOnline, "That player is not online.");
    }
    arcade.limits.remarks.take(identity)
}

pub async fn find_invitation(arcade: &Arcade, identity: &Identity, code: &InviteCode) -> Result<Joinable> {
    arcade.limits.check_guesses(identity)?;
    if let Some((ticket, _)) = arcade.lobby.ticket_at(&QueueKey::Invite(code.clone()), None, identity) {
        if Some(ticket.player) == identity.id() {
            return Err(own_match(arcade, "That is your own invite."));
        }
        return Ok(Joinable::Live(ticket));
    }
    let (wanted, player) = (code.clone(), identity.id());
    let run = arcade.store.read(move |db| db.ask_hooks(|hook| hook.run_to_join(db, &wanted, player)));
    let Some(run) = run.await? else {
        arcade.limits.charge_guess(identity, code.hash());
        return Err(unknown_invite());
    };
    Ok(Joinable::Run(run))
}

pub fn unknown_invite() -> Refusal {
    Refusal::new(Code::UnknownCode, "That invite is unknown, used or expired. Ask for a new one.")
}

pub fn withdrawn() -> Refusal {
    Refusal::new(Code::Expired, "That offer no longer stands.")
}
