//! One session: who it is, where it is, and what happens to it. Both fronts act through this.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;

use super::arcade::{Arcade, full};
use super::changes;
use super::entering::room::RoomEvent;
use super::handle::Session;
use super::place::{Hearer, Place};
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::sync::if_any;
use crate::lobby::{Activity, Bulletin, Challenge, Front, Notice, Notification, Probe, Wait};
use crate::matches::{Replay, Snapshot, Table, Update, only_watching};
use crate::model::{ChatLine, Connection, HeldMatch, Identity, MatchId, PlayerId};
use crate::players::is_expected;
use crate::rules::Seat;
use crate::session::entering::enter::{self, LastMatch};
use crate::session::entering::entrance::Entrance;
use crate::session::entering::room::Room;
use crate::session::entering::seating::Entered;
use crate::session::entering::{plan, resuming};
use crate::term::Preferences;

/// How long a key's other session has to show that it is alive, before it is taken for a dead link.
const ROLL_CALL: Duration = Duration::from_secs(1);

pub enum Event {
    /// A match was found, and its first snapshot follows.
    Seated,
    Snapshot(Arc<Snapshot>),
    Chat(Arc<ChatLine>),
    /// Moves had been refused for the store's fault, and can be made again.
    Recovered,
    /// The table is gone, though its match did not end.
    Unseated(Refusal),
    WaitOver(Refusal),
    Challenged(Challenge),
    Announcement(String),
    Notification(Arc<Notification>),
    /// Those of the session's room have changed.
    Standings,
    /// Something that the lobby shows has changed, or a name has.
    Bulletin,
    Dismissed(Refusal),
}

pub fn taken_over() -> Refusal {
    Refusal::new(Code::TakenOver, "The arcade is open in another tab or terminal.")
}

pub struct Visitor {
    session: Arc<Session>,
    place: Place,
    preferences: Preferences,
    bulletins: watch::Receiver<Arc<Bulletin>>,
}

impl Visitor {
    /// When the arcade is full, only an `entrance` that resumes a match gets in.
    pub async fn admit(
        arcade: Arc<Arcade>,
        connection: Connection,
        front: Front,
        probe: Probe,
        entrance: Option<&Entrance>,
    ) -> Result<Self> {
        let bulletins = arcade.lobby.bulletins();
        let session = Session::arrive(arcade, connection, front, probe).await?;
        let identity = session.identity();
        if identity.connection.over_capacity {
            let returning = match entrance {
                Some(Entrance::Resume(Some(code))) => Some(resuming::find_guest(&session, code).await?),
                Some(Entrance::Resume(None)) => identity.id(),
                _ => None,
            };
            session.arcade.store.held_match(returning.ok_or_else(full)?).await?.ok_or_else(full)?;
        }
        let preferences = identity.connection.preferences;
        let mut visitor = Self { session: Arc::new(session), place: Place::Lobby, preferences, bulletins };
        visitor.recall_preferences();
        Ok(visitor)
    }

    fn recall_preferences(&mut self) {
        if let Some(chosen) = self.identity().account.as_ref().and_then(|account| account.preferences) {
            self.preferences = chosen;
        }
    }

    pub fn arcade(&self) -> &Arc<Arcade> {
        &self.session.arcade
    }

    /// What questions and changes are given.
    pub fn session(&self) -> Arc<Session> {
        self.session.clone()
    }

    pub fn identity(&self) -> Arc<Identity> {
        self.session.identity()
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences
    }

    pub fn bulletin(&self) -> Arc<Bulletin> {
        self.bulletins.borrow().clone()
    }

    /// Oldest first. There are none for someone in a match that cannot be set aside.
    pub fn challenges(&self) -> Vec<Challenge> {
        if self.place.activity() == Activity::Playing {
            return Vec::new();
        }
        self.session.mailbox.challenges()
    }

    pub fn seat(&self) -> Option<Seat> {
        self.place.seat()
    }

    pub fn snapshot(&self) -> Option<&Arc<Snapshot>> {
        self.place.snapshot()
    }

    pub fn wait(&self) -> Option<&Wait> {
        self.place.wait()
    }

    pub fn awaits_rematch(&self) -> bool {
        self.place.awaits_rematch()
    }

    pub fn replay(&self) -> Option<&Replay> {
        match &self.place {
            Place::Replaying(replay) => Some(replay),
            _ => None,
        }
    }

    pub fn hearer(&self) -> Hearer {
        self.place.hearer()
    }

    pub fn is_at_table(&self) -> bool {
        self.place.sitting().is_some()
    }

    /// Seated in a match, with moves still to make.
    pub fn is_playing(&self) -> bool {
        self.place.activity().is_playing()
    }

    /// Waiting for a match, or at one that is not over.
    pub fn is_engaged(&self) -> bool {
        self.place.activity() != Activity::Free
    }

    pub async fn held_match(&self) -> Result<Option<HeldMatch>> {
        match self.identity().id() {
            Some(player) => self.arcade().store.held_match(player).await,
            None => Ok(None),
        }
    }

    /// Whether leaving now leaves something to come back to. A guest needs their code for a place in a room too.
    pub async fn has_seat_kept(&self) -> bool {
        let identity = self.identity();
        let Some(player) = identity.id().filter(|_| self.may_return()) else { return false };
        matches!(self.held_match().await, Ok(Some(_)))
            || !identity.has_key() && self.arcade().store.read(move |db| is_expected(db, player)).await == Ok(true)
    }

    /// False once the session has been dismissed for good, when it would be a lie to say that its seat is kept.
    pub fn may_return(&self) -> bool {
        let is_final =
            |why: Refusal| matches!(why.code, Code::Erased | Code::Banned | Code::KeyChanged | Code::NotAuthorized);
        !self.session.mailbox.dismissal().is_some_and(is_final)
    }

    /// What can be refused before a newcomer is asked for their name.
    pub async fn check(&self, entrance: &Entrance) -> Result<()> {
        match entrance {
            Entrance::Join { code, .. } => plan::find_invitation(self.arcade(), &self.identity(), code).await.map(drop),
            Entrance::Feature { way_in, .. } => way_in.check(self.session()).await,
            _ => Ok(()),
        }
    }

    /// Whether the same key has another full screen open, and alive.
    pub async fn has_twin(&self) -> bool {
        let identity = self.identity();
        let Some(key) = identity.key() else { return false };
        self.any_answers(self.arcade().lobby.twins_of(self.session.id, key)).await
    }

    /// Whether the player has moved on to another tab, or to a match in a terminal.
    pub async fn plays_elsewhere(&self) -> bool {
        self.any_answers(self.arcade().lobby.others_at_play(self.session.id, &self.identity())).await
    }

    async fn any_answers(&self, twins: Vec<Probe>) -> bool {
        if twins.is_empty() {
            return false;
        }
        let first_answer = futures_util::future::select_all(twins.iter().map(|probe| probe()));
        self.arcade().clock.timeout(ROLL_CALL, first_answer).await.is_some()
    }

    /// Closes the other tabs in which this browser plays, so that two never fight over a seat.
    pub fn take_over_from_twins(&self) {
        let lobby = &self.arcade().lobby;
        let identity = self.identity();
        let Some(key) = identity.key() else { return };
        let twins = lobby.twins_at_play(self.session.id, key);
        if !twins.is_empty() {
            lobby.dismiss(&taken_over(), |session, _| twins.contains(&session));
        }
    }

    /// Leaves the key's own player to its other session.
    pub fn become_guest(&mut self) {
        let identity = self.identity();
        if let Some(player) = identity.id() {
            self.session.answer_for(&identity.connection, player);
        }
        self.arcade().lobby.make_guest(self.session.id);
    }

    /// Gives up any table and any wait, as a dropped link would.
    pub fn step_away(&mut self) {
        self.change_place(|place| *place = Place::Lobby);
    }

    /// For a session that goes on in line mode.
    pub fn leave_full_screen(&mut self) {
        self.step_away();
        self.arcade().lobby.leave_full_screen(self.session.id);
    }

    /// The one way in which the place changes, so that the lobby always knows of it.
    fn change_place(&mut self, change: impl FnOnce(&mut Place)) {
        let was_waiting = self.place.wait().is_some();
        let activity = self.place.activity();
        change(&mut self.place);
        let lobby = &self.session.arcade.lobby;
        if was_waiting && self.place.wait().is_none() {
            lobby.stop_waiting(self.session.id);
        }
        if activity != self.place.activity() {
            lobby.set_activity(self.session.id, self.place.activity());
        }
    }

    /// A refusal leaves the visitor where they were. At a table, the first snapshot follows as an event.
    pub async fn enter(&mut self, mut entrance: Entrance) -> Result<()> {
        let is_rematch = matches!(entrance, Entrance::Rematch);
        let is_guests_return = matches!(entrance, Entrance::Resume(Some(_)));
        let name = entrance.take_name();
        let ended = self.snapshot().filter(|snapshot| snapshot.ending.is_some());
        let last = ended.zip(self.seat()).map(|(snapshot, seat)| LastMatch { snapshot: snapshot.clone(), seat });
        let was_stored = self.identity().is_stored();
        let entered = self.arcade().carry_out(enter::enter(self.session.clone(), entrance, name, last)).await?;
        if is_guests_return {
            self.recall_preferences();
        } else if !was_stored {
            self.save_early_preferences().await;
        }
        self.change_place(|place| match (entered, &mut *place) {
            (Entered::Waiting(wait), Place::AtTable(sitting)) if is_rematch => sitting.wait = Some(wait),
            (Entered::Waiting(wait), _) => *place = Place::Waiting(wait),
            (Entered::AtTable(table), _) => *place = Place::at(table, None, None),
            (Entered::OnStandby(table, wait), _) => *place = Place::at(table, Some(wait), None),
            (Entered::Replay(replay), _) => *place = Place::Replaying(replay),
            (Entered::Room(room, Some(table)), _) => *place = Place::at(table, None, Some(room)),
            (Entered::Room(room, None), _) => *place = Place::InRoom(room),
        });
        if let Place::InRoom(room) = &self.place {
            room.be_free(Duration::ZERO);
        }
        if let Some(sitting) = self.place.sitting().filter(|_| self.awaits_rematch()) {
            // If the table has gone, that comes as an event, and ends the wait.
            drop(sitting.table.offer_rematch().await);
        }
        Ok(())
    }

    pub fn room(&self) -> Option<&dyn Room> {
        self.place.room()
    }

    pub fn never_idles(&self) -> bool {
        self.room().is_some_and(Room::never_idles)
    }

    /// Leaves a room's table for standings that have its result. The next match comes no sooner than `rest`.
    pub async fn return_to_room(&mut self, rest: Duration) {
        let (_, Some(room)) = self.place.table_and_room() else { return };
        room.catch_up().await;
        room.be_free(rest);
        self.change_place(Place::leave_table);
    }

    /// Ends a pause in a room.
    pub fn play_on(&mut self) {
        if let (_, Some(room)) = self.place.table_and_room() {
            room.play_on();
        }
    }

    /// Watches a match, and stays in its room.
    pub async fn look_in(&mut self, id: &MatchId) -> Result<()> {
        let table = self.arcade().matches.attach(id, None).await?;
        self.change_place(|place| place.sit_at(table));
        Ok(())
    }

    /// Runs an act that changes something, in a task of its own.
    pub async fn change<T: Send + 'static>(
        &mut self,
        act: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        let was_stored = self.identity().is_stored();
        let answer = self.arcade().carry_out(act).await?;
        if !was_stored {
            self.save_early_preferences().await;
        }
        Ok(answer)
    }

    pub async fn play(&self, text: &str) -> Result<()> {
        self.table()?.play(text).await
    }

    pub async fn resign(&self) -> Result<()> {
        self.table()?.resign().await
    }

    pub fn decline(&self, challenger: PlayerId) {
        if let Some(player) = self.identity().id() {
            self.arcade().lobby.decline(player, challenger);
        }
    }

    /// Keeps what was chosen before there was a stored player to keep it with.
    async fn save_early_preferences(&mut self) {
        if self.identity().is_stored() && self.preferences != self.identity().connection.preferences {
            // They hold for this session whatever happens.
            drop(self.prefer(self.preferences).await);
        }
    }

    fn table(&self) -> Result<&Table> {
        match self.place.sitting() {
            Some(sitting) => Ok(&sitting.table),
            None => refuse(Code::NoMatch, "You are not in a match."),
        }
    }

    /// To whoever `hearer` says.
    pub async fn say(&mut self, text: &str) -> Result<()> {
        let hearer = self.hearer();
        match hearer {
            Hearer::Rival(_) | Hearer::Table => drop(self.table()?.own_seat()?),
            Hearer::Room if self.room().is_some_and(Room::is_spectator) => return Err(only_watching()),
            Hearer::Room | Hearer::Lobby => {}
        }
        let line = self.change(changes::chat_line(self.session(), text.into())).await?;
        match hearer {
            Hearer::Rival(_) | Hearer::Table => self.table()?.say(line).await?,
            Hearer::Room => drop(self.room().and_then(Room::chat).map(|chat| chat.send(line.into()))),
            Hearer::Lobby => self.arcade().lobby.say(line),
        }
        Ok(())
    }

    /// They hold for this session even if they cannot be saved.
    pub async fn prefer(&mut self, preferences: Preferences) -> Result<()> {
        self.preferences = preferences;
        if let Some(player) = self.identity().id() {
            self.arcade().store.save_preferences(player, preferences).await?;
        }
        Ok(())
    }

    /// Safe to cancel. The lobby's bulletins are heard only if they are wanted.
    pub async fn next_event(&mut self, wants_bulletins: bool) -> Event {
        loop {
            let is_playing = self.is_playing();
            let (table, room) = self.place.table_and_room();
            let event = tokio::select! {
                biased;
                notice = self.session.mailbox.next() => self.on_notice(notice),
                update = if_any(table.map(Table::next)) => self.on_update(update),
                event = if_any(room.map(|room| room.next(is_playing))) => self.on_room_event(event),
                Ok(()) = self.bulletins.changed(), if wants_bulletins => Some(Event::Bulletin),
            };
            if let Some(event) = event {
                return event;
            }
        }
    }

    fn on_notice(&mut self, notice: Notice) -> Option<Event> {
        Some(match notice {
            Notice::Seated(table) => {
                self.change_place(|place| place.sit_at(table));
                Event::Seated
            }
            Notice::WaitOver(why) => {
                self.wait()?;
                self.stop_waiting();
                Event::WaitOver(why)
            }
            Notice::Challenged(challenge) => Event::Challenged(challenge),
            Notice::Announcement(text) => Event::Announcement(text),
            Notice::Notification(notification) => Event::Notification(notification),
            // It may be a name in them.
            Notice::Changed if matches!(self.place, Place::InRoom(_)) => Event::Standings,
            Notice::Changed => Event::Bulletin,
            Notice::Dismissed(why) => Event::Dismissed(why),
        })
    }

    fn on_room_event(&mut self, event: RoomEvent) -> Option<Event> {
        match event {
            RoomEvent::Standings => Some(Event::Standings),
            RoomEvent::Chat(line) => self.unless_ignored(line),
            RoomEvent::Closed(why) => {
                self.step_away();
                Some(Event::Unseated(why))
            }
        }
    }

    fn unless_ignored(&self, line: Arc<ChatLine>) -> Option<Event> {
        let identity = self.identity();
        if identity.ignores(line.from.id) {
            return None;
        }
        if let Some(hearer) = identity.id().filter(|&hearer| hearer != line.from.id) {
            self.arcade().lobby.note_heard(hearer, line.clone());
        }
        Some(Event::Chat(line))
    }

    fn stop_waiting(&mut self) {
        self.change_place(|place| match place {
            Place::AtTable(sitting) => sitting.wait = None,
            _ => *place = Place::Lobby,
        });
    }

    fn on_update(&mut self, update: Update) -> Option<Event> {
        match update {
            Update::Snapshot(snapshot) => {
                self.change_place(|place| {
                    if let Some(sitting) = place.sitting_mut() {
                        sitting.snapshot = Some(snapshot.clone());
                    }
                });
                if let Some((seat, room)) = self.seat().zip(self.place.table_and_room().1) {
                    room.note(&snapshot, seat);
                }
                let awaited = self.seat().filter(|_| self.awaits_rematch()).map(Seat::other);
                let Some(gone) = awaited.filter(|&rival| snapshot.attendance[rival].absent) else {
                    return Some(Event::Snapshot(snapshot));
                };
                self.stop_waiting();
                Some(Event::WaitOver(snapshot.has_left(gone)))
            }
            Update::Chat(line) => self.unless_ignored(line),
            Update::Recovered => {
                self.room().into_iter().for_each(Room::note_recovery);
                Some(Event::Recovered)
            }
            Update::Closed(_) if self.room().is_some_and(Room::is_spectator) => {
                self.change_place(Place::leave_table);
                Some(Event::Standings)
            }
            Update::Closed(why) => {
                let was_engaged = self.is_engaged();
                self.step_away();
                was_engaged.then_some(Event::Unseated(*why))
            }
        }
    }
}
