//! Where a session is. It is in exactly one place, so a table, a wait and a snapshot cannot disagree.

use std::sync::Arc;

use crate::lobby::{Activity, Wait, WaitFor};
use crate::matches::{Replay, Snapshot, Table};
use crate::model::PlayerId;
use crate::rules::Seat;
use crate::session::entering::room::Room;

pub enum Place {
    Lobby,
    Waiting(Wait),
    /// At none of its tables.
    InRoom(Box<dyn Room>),
    AtTable(Box<Sitting>),
    Replaying(Box<Replay>),
}

/// Whom a chat line would reach.
#[derive(Clone, Copy, PartialEq)]
pub enum Hearer {
    Lobby,
    Rival(PlayerId),
    Room,
    /// Nobody but whoever is at this keyboard.
    Table,
}

pub struct Sitting {
    pub table: Table,
    /// The table's latest. None until its first has come.
    pub snapshot: Option<Arc<Snapshot>>,
    /// What the session waits for here: a rematch, or a person while it plays a bot or alone.
    pub wait: Option<Wait>,
    /// The one that the session goes back to afterwards.
    pub room: Option<Box<dyn Room>>,
}

impl Sitting {
    pub fn is_over(&self) -> bool {
        self.snapshot.as_ref().is_some_and(|snapshot| snapshot.ending.is_some())
    }
}

impl Place {
    pub fn at(table: Table, wait: Option<Wait>, room: Option<Box<dyn Room>>) -> Self {
        Self::AtTable(Box::new(Sitting { table, snapshot: None, wait, room }))
    }

    /// Takes a table, and stays in any room.
    pub fn sit_at(&mut self, table: Table) {
        *self = Self::at(table, None, self.leave());
    }

    /// To the room, or else to the lobby.
    pub fn leave_table(&mut self) {
        *self = self.leave().map_or(Self::Lobby, Self::InRoom);
    }

    fn leave(&mut self) -> Option<Box<dyn Room>> {
        match std::mem::replace(self, Self::Lobby) {
            Self::InRoom(room) => Some(room),
            Self::AtTable(sitting) => sitting.room,
            _ => None,
        }
    }

    pub fn room(&self) -> Option<&dyn Room> {
        match self {
            Self::InRoom(room) => Some(&**room),
            _ => self.sitting()?.room.as_deref(),
        }
    }

    pub fn table_and_room(&mut self) -> (Option<&mut Table>, Option<&mut dyn Room>) {
        match self {
            Self::InRoom(room) => (None, Some(&mut **room)),
            Self::AtTable(sitting) => (Some(&mut sitting.table), sitting.room.as_deref_mut()),
            _ => (None, None),
        }
    }

    pub fn sitting(&self) -> Option<&Sitting> {
        match self {
            Self::AtTable(sitting) => Some(sitting),
            _ => None,
        }
    }

    pub fn sitting_mut(&mut self) -> Option<&mut Sitting> {
        match self {
            Self::AtTable(sitting) => Some(sitting),
            _ => None,
        }
    }

    pub fn seat(&self) -> Option<Seat> {
        self.sitting()?.table.seat
    }

    pub fn snapshot(&self) -> Option<&Arc<Snapshot>> {
        self.sitting()?.snapshot.as_ref()
    }

    /// What the session is waiting for.
    pub fn wait(&self) -> Option<&Wait> {
        match self {
            Self::Waiting(wait) => Some(wait),
            _ => self.sitting()?.wait.as_ref(),
        }
    }

    pub fn awaits_rematch(&self) -> bool {
        self.wait().is_some_and(|wait| matches!(wait.whom, WaitFor::Rematch(_)))
    }

    /// Outside a room that has its own, chat goes to the table until its match is over, and then for as long as there is a rival to hear it.
    pub fn hearer(&self) -> Hearer {
        if self.room().and_then(Room::chat).is_some() {
            return Hearer::Room;
        }
        let Some(sitting) = self.sitting() else { return Hearer::Lobby };
        let rival = self.snapshot().zip(self.seat()).and_then(|(snapshot, seat)| {
            let has_left = sitting.is_over() && snapshot.attendance[seat.other()].absent;
            snapshot.fixture.holders().find(|&(other, _)| other != seat && !has_left)
        });
        match rival {
            Some((_, rival)) => Hearer::Rival(rival),
            None if sitting.is_over() => Hearer::Lobby,
            None => Hearer::Table,
        }
    }

    pub fn activity(&self) -> Activity {
        let in_play = |seat| self.snapshot().is_none_or(|snapshot| snapshot.state.in_play(seat));
        if self.seat().is_some_and(in_play) {
            let is_practice = self.snapshot().is_some_and(|snapshot| snapshot.fixture.terms.is_practice());
            return if is_practice { Activity::Practising } else { Activity::Playing };
        }
        match self {
            Self::Lobby => Activity::Free,
            Self::AtTable(sitting) if sitting.is_over() && sitting.wait.is_none() => Activity::Free,
            Self::AtTable(_) | Self::Waiting(_) | Self::InRoom(_) | Self::Replaying(_) => Activity::Occupied,
        }
    }
}
