//! Where an entrance leaves a session, and keeping its place in the queue while it plays meanwhile.

use super::room::Room;
use crate::lobby::{Wait, WaitFor};
use crate::matches::{Replay, Table};
use crate::session::arcade::{Exclusive, Guarded};
use crate::session::handle::Session;

pub enum Entered {
    Waiting(Wait),
    AtTable(Table),
    /// At a solo or bot match, and still waiting for a person.
    OnStandby(Table, Wait),
    Replay(Box<Replay>),
    /// With the table of one of that room's matches, to go on with.
    Room(Box<dyn Room>, Option<Table>),
}

pub struct KeptPlace {
    wait: Wait,
    _queue_key: Exclusive,
}

/// A full screen's place in the queue, if it has one. Nobody is paired with it while this lives.
pub async fn keep_place(session: &Session) -> Option<KeptPlace> {
    let lobby = &session.arcade.lobby;
    let ticket = lobby.ticket_of_session(session.id).filter(|_| session.is_full_screen())?;
    let queue_key = session.arcade.lock(Guarded::QueueKey(ticket.queue_key()?)).await;
    let wait = lobby.ticket_of_session(session.id)?.wait;
    (!matches!(wait.whom, WaitFor::Rematch(_))).then_some(KeptPlace { wait, _queue_key: queue_key })
}

pub fn at_table(session: &Session, table: Table, kept: Option<KeptPlace>) -> Entered {
    let Some(kept) = kept else { return Entered::AtTable(table) };
    session.arcade.lobby.stand_by(session.id);
    Entered::OnStandby(table, kept.wait)
}
