//! Who is attached to a match. It never waits for any of them.

use std::task::Poll;

use tokio::sync::{broadcast, mpsc, oneshot};

use super::table::{Handle, Message, Table, Update};
use crate::rules::Seat;

/// A reader this many updates behind skips to the latest.
const BACKLOG: usize = 64;
/// Every match keeps room for this many, so it is less.
const PLAYERS_BACKLOG: usize = 32;

pub struct Audience {
    handle: mpsc::WeakSender<Message>,
    pub players: broadcast::Sender<Update>,
    /// Made for the first spectator. They hear after the players, and none of their chat.
    spectators: Option<broadcast::Sender<Update>>,
    chairs: [Option<oneshot::Sender<()>>; 2],
}

impl Audience {
    pub fn new(handle: &Handle) -> Self {
        Self {
            handle: handle.downgrade(),
            players: broadcast::Sender::new(PLAYERS_BACKLOG),
            spectators: None,
            chairs: [None, None],
        }
    }

    /// Whoever had the seat is told that they have lost it. None only while the server shuts down.
    pub fn admit(&mut self, seat: Option<Seat>, first: Option<Update>) -> Option<Table> {
        let handle = self.handle.upgrade()?;
        let Some(taken) = seat else {
            let updates = self.spectators.get_or_insert_with(|| broadcast::Sender::new(BACKLOG)).subscribe();
            return Some(Table { seat, handle, chair: None, first, updates });
        };
        let (ours, theirs) = oneshot::channel();
        if let Some(previous) = self.chairs[taken].replace(ours) {
            let _ = previous.send(());
        }
        Some(Table { seat, handle, chair: Some(theirs), first, updates: self.players.subscribe() })
    }

    pub fn is_seated(&self, seat: Seat) -> bool {
        self.chairs[seat].is_some()
    }

    pub fn has_players(&self) -> bool {
        self.chairs.iter().any(Option::is_some)
    }

    pub fn watchers(&self) -> usize {
        self.spectators.as_ref().map_or(0, broadcast::Sender::receiver_count)
    }

    /// The next seat whose session lets go of it.
    pub async fn departure(&mut self) -> Seat {
        let seat = std::future::poll_fn(|context| {
            let mut has_left =
                |seat: &Seat| self.chairs[*seat].as_mut().is_some_and(|chair| chair.poll_closed(context).is_ready());
            Seat::all(2).find(&mut has_left).map_or(Poll::Pending, Poll::Ready)
        })
        .await;
        self.chairs[seat] = None;
        seat
    }

    pub fn tell_everyone(&self, update: &Update) {
        // Sending fails only when nobody listens.
        for channel in [Some(&self.players), self.spectators.as_ref()].into_iter().flatten() {
            drop(channel.send(update.clone()));
        }
    }
}
