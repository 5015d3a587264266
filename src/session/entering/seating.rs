//! Where an entrance leaves a session, and keeping its place in the queue while it plays meanwhile.

use super::room::Room;
use crate::lobby::{Offer, Wish};
use crate::matches::{Replay, Table};
use crate::session::arcade::{Exclusive, Guarded};
use crate::session::presence::Presence;

pub enum Entered {
    Waiting(Offer),
    AtTable(Table),
    /// At a solo or bot match, and still waiting for a person.
    OnStandby(Table, Offer),
    Replay(Box<Replay>),
    /// With the table of one of that room's matches, to go on with.
    Room(Box<dyn Room>, Option<Table>),
}

pub struct KeptPlace {
    offer: Offer,
    _meeting: Exclusive,
}

/// A full screen's place in the queue, if it has one. Nobody is paired with it while this lives.
pub async fn keep_place(presence: &Presence) -> Option<KeptPlace> {
    let lobby = &presence.arcade.lobby;
    let ticket = lobby.ticket_of_session(presence.session).filter(|_| presence.is_full_screen())?;
    let meeting = presence.arcade.lock(Guarded::Meeting(ticket.meeting()?)).await;
    let offer = lobby.ticket_of_session(presence.session)?.offer;
    (!matches!(offer.wish, Wish::Rematch(_))).then_some(KeptPlace { offer, _meeting: meeting })
}

pub fn at_table(presence: &Presence, table: Table, kept: Option<KeptPlace>) -> Entered {
    let Some(kept) = kept else { return Entered::AtTable(table) };
    presence.arcade.lobby.stand_by(presence.session);
    Entered::OnStandby(table, kept.offer)
}
