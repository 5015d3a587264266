//! Planning a new match. A plan may be refused, and stores nothing.

use super::entrance::Opponent;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::house::House;
use crate::lobby::{Meeting, Offer, Ticket, Wish};
use crate::matches::{Rival, Series, Snapshot};
use crate::model::{Format, HeldMatch, Identity, InviteCode, Name, PlayerId, Run, Terms};
use crate::players::Applicant;
use crate::rules::{Discipline, Seat};
use crate::session::arcade::Arcade;
use crate::session::presence::{Presence, Turn, own_match};

/// The match that is wanted.
pub struct Plan {
    pub discipline: Discipline,
    pub ranked: bool,
    pub seat: Seat,
    pub series: Series,
    pub company: Company,
    /// A solo or bot match that is unfinished is set aside for this one, and not given up.
    pub sets_match_aside: bool,
}

/// What a code leads to.
pub enum Joinable {
    Live(Ticket),
    Run(Run),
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
        Self { discipline, ranked, seat: Seat::by_coin(), series: Series::default(), company, sets_match_aside: false }
    }

    pub fn run(Run { discipline, ranked, format }: Run) -> Self {
        Self::new(discipline, ranked, Company::Here { format, rival: None })
    }

    pub async fn play(presence: &Presence, discipline: Discipline, opponent: Opponent, ranked: bool) -> Result<Self> {
        let arcade = &presence.arcade;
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
        };
        let sets_match_aside = presence.is_full_screen() && matches!(company, Company::Seek(_));
        Ok(Self { seat, sets_match_aside, ..Self::new(discipline, ranked, company) })
    }

    pub async fn join(arcade: &Arcade, identity: &Identity, code: InviteCode) -> Result<Self> {
        let ticket = match find_invitation(arcade, identity, &code).await? {
            Joinable::Live(ticket) => ticket,
            Joinable::Run(run) => return Ok(Self::run(run)),
        };
        if Some(ticket.player) == identity.id() {
            return Err(own_match(arcade, "That is your own invite."));
        }
        Ok(Self::new(ticket.offer.discipline, ticket.offer.ranked, Company::Answer(ticket)))
    }

    /// A challenge, or a match that the queue has offered.
    pub fn accept(presence: &Presence, identity: &Identity, challenger: PlayerId) -> Result<Self> {
        let lobby = &presence.arcade.lobby;
        let call = lobby.ticket_of_session(presence.session).and_then(|own| own.call);
        let is_called = call.is_some_and(|call| call.from == challenger);
        let is_to_us = |ticket: &Ticket| identity.id().is_some_and(|own| ticket.offer.wish == Wish::Challenge(own));
        let ticket =
            lobby.ticket_of(challenger).filter(|ticket| is_called || is_to_us(ticket)).ok_or_else(withdrawn)?;
        // If they are playing too, this player now waits for them, and they are asked in their turn.
        let Offer { discipline, ranked, .. } = ticket.offer;
        let company =
            if is_called && ticket.is_on_standby { Company::Seek(Wish::Anyone) } else { Company::Answer(ticket) };
        Ok(Self { sets_match_aside: presence.is_full_screen(), ..Self::new(discipline, ranked, company) })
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
            return refuse(Code::Declined, format!("{} has declined.", last.names[seat.other()]));
        }
        let company = if fixture.terms.clocked {
            Company::Seek(Wish::Rematch(fixture.id.clone()))
        } else {
            let rival = fixture.seats.get(usize::from(seat.other().number())).cloned().map(Rival::Same);
            Company::Here { format, rival }
        };
        Ok(Self {
            seat: seat.other(),
            series: last.series.swapped(),
            sets_match_aside: fixture.terms.clocked,
            ..Self::new(fixture.discipline, fixture.ranked, company)
        })
    }

    pub fn offer(&self, wish: &Wish) -> Offer {
        Offer { discipline: self.discipline, ranked: self.ranked, wish: wish.clone() }
    }

    pub fn is_practice(&self) -> bool {
        let Company::Here { format, .. } = &self.company else { return false };
        Terms::of(self.discipline, format, self.ranked).is_practice()
    }

    pub fn brings_a_guest(&self) -> bool {
        matches!(self.company, Company::Here { rival: Some(Rival::Companion(_)), .. })
    }

    /// Checks that this player may go ahead now, and says under what name.
    pub async fn approve(&self, presence: &Presence, turn: &Turn, name: Option<Name>) -> Result<Applicant> {
        let arcade = &presence.arcade;
        let identity = &turn.identity;
        House::check_offered(arcade.house().offered, self.discipline)?;
        if let Company::Here { rival: Some(Rival::Companion(name)), .. } = &self.company {
            arcade.house().check_name(name)?;
            // Spectators would read the name.
            presence.check_voice(identity)?;
        }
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
        presence.apply(turn, presence.naming(turn, name), true)
    }
}

fn check_wish(presence: &Presence, identity: &Identity, wish: &Wish) -> Result<()> {
    let arcade = &presence.arcade;
    let own_ticket = identity.id().and_then(|player| arcade.lobby.ticket_of(player));
    if own_ticket.is_some_and(|ticket| ticket.session != presence.session) {
        return Err(own_match(arcade, "You are already waiting in another session."));
    }
    let Wish::Challenge(challenged) = *wish else { return Ok(()) };
    presence.check_approach(identity, challenged, "challenge")?;
    if !arcade.lobby.is_online(challenged) {
        return refuse(Code::NotOnline, "That player is not online.");
    }
    arcade.limits.remarks.take(identity)
}

pub async fn find_invitation(arcade: &Arcade, identity: &Identity, code: &InviteCode) -> Result<Joinable> {
    arcade.limits.check_guesses(identity)?;
    if let Some((ticket, _)) = arcade.lobby.ticket_at(&Meeting::Invite(code.clone()), None, identity) {
        return Ok(Joinable::Live(ticket));
    }
    let (wanted, player) = (code.clone(), identity.id());
    let run = arcade.store.read(move |db| db.ask_hooks(|hook| hook.run_to_join(db, &wanted, player)));
    let Some(run) = run.await? else {
        arcade.limits.charge_guess(identity, code.hash());
        return refuse(Code::UnknownCode, "That invite is unknown, used or expired. Ask for a new one.");
    };
    Ok(Joinable::Run(run))
}

pub fn withdrawn() -> Refusal {
    Refusal::new(Code::Expired, "That offer no longer stands.")
}
