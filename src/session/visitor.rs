//! One session: who it is, where it is, and what happens to it. Both fronts act through this.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{oneshot, watch};
use tracing::Instrument;

use super::arcade::{Arcade, full};
use super::command::{Change, Command, Entrance, Query};
use super::entering::{self, LastMatch};
use super::following::{Following, Role};
use super::place::{Hearer, Place};
use super::presence::Presence;
use super::report::Report;
use super::seating::Entered;
use super::{changes, plan, queries, resuming};
use crate::base::meter;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::sync::if_any;
use crate::features::news::News;
use crate::features::tournaments::Standings;
use crate::lobby::{Activity, Bulletin, Challenge, Front, Notice, Offer, Probe};
use crate::matches::{Replay, Snapshot, Table, Update};
use crate::model::{Caller, ChatLine, HeldMatch, Identity, InviteCode, MatchId, Name};
use crate::players::is_expected;
use crate::rules::Seat;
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
    News(Box<News>),
    /// Those of the tournament that the session follows have changed.
    Standings,
    /// Something that the lobby shows has changed.
    Bulletin,
    Dismissed(Refusal),
}

/// An answer to come. Dropping it withdraws the question.
pub type Awaited = oneshot::Receiver<Result<Report, Refusal>>;

pub struct Visitor {
    presence: Arc<Presence>,
    place: Place,
    following: Option<Box<Following>>,
    /// From a `--name` that came with no command. It is taken by the first command that needs a name and succeeds.
    wanted_name: Option<Name>,
    preferences: Preferences,
    bulletins: watch::Receiver<Arc<Bulletin>>,
}

impl Visitor {
    pub async fn admit(
        arcade: Arc<Arcade>,
        caller: Caller,
        front: Front,
        probe: Probe,
        command: &Command,
    ) -> Result<Self, Refusal> {
        let bulletins = arcade.lobby.bulletins();
        let presence = Presence::arrive(arcade, caller, front, probe).await?;
        let identity = presence.identity();
        if identity.caller.over_capacity {
            let returning = match command {
                Command::Enter(Entrance::Resume(Some(code))) => Some(resuming::find_guest(&presence, code).await?),
                Command::Enter(Entrance::Resume(None)) | Command::Arcade(_) => identity.id(),
                _ => None,
            };
            presence.arcade.store.held_match(returning.ok_or_else(full)?).await?.ok_or_else(full)?;
        }
        let mut visitor = Self {
            presence: Arc::new(presence),
            place: Place::Lobby,
            following: None,
            wanted_name: None,
            preferences: Preferences::default(),
            bulletins,
        };
        visitor.recall_preferences();
        Ok(visitor)
    }

    fn recall_preferences(&mut self) {
        if let Some(account) = &self.identity().account {
            self.preferences = account.preferences;
        }
    }

    pub fn arcade(&self) -> &Arc<Arcade> {
        &self.presence.arcade
    }

    pub fn identity(&self) -> Arc<Identity> {
        self.presence.identity()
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
        self.presence.mailbox.challenges()
    }

    pub fn seat(&self) -> Option<Seat> {
        self.place.seat()
    }

    pub fn snapshot(&self) -> Option<&Arc<Snapshot>> {
        self.place.snapshot()
    }

    pub fn offer(&self) -> Option<&Offer> {
        self.place.offer()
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

    pub async fn held_match(&self) -> Result<Option<HeldMatch>, Refusal> {
        match self.identity().id() {
            Some(player) => self.arcade().store.held_match(player).await,
            None => Ok(None),
        }
    }

    /// Whether leaving now leaves something to come back to. A guest needs their code for a tournament too.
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
        !self.presence.mailbox.dismissal().is_some_and(is_final)
    }

    pub async fn check_invitation(&self, code: &InviteCode) -> Result<(), Refusal> {
        plan::find_invitation(self.arcade(), &self.identity(), code).await.map(drop)
    }

    /// For news that has been shown without being asked for. If this fails, it is shown again.
    pub async fn mark_read(&self, news: Vec<i64>) {
        drop(self.arcade().store.mark_read(news).await);
    }

    /// Whether the same key has another full screen open, and alive.
    pub async fn has_twin(&self) -> bool {
        let identity = self.identity();
        let Some(key) = identity.key() else { return false };
        let twins = self.arcade().lobby.twins_of(self.presence.session, key);
        if twins.is_empty() {
            return false;
        }
        let first_answer = futures_util::future::select_all(twins.iter().map(|probe| probe()));
        self.arcade().clock.timeout(ROLL_CALL, first_answer).await.is_some()
    }

    /// Leaves the key's own player to its other session.
    pub fn become_guest(&mut self) {
        let identity = self.identity();
        if let Some(player) = identity.id() {
            self.presence.answer_for(&identity.caller, player);
        }
        self.arcade().lobby.make_guest(self.presence.session);
    }

    pub fn want_name(&mut self, name: Option<Name>) {
        self.wanted_name = name.or(self.wanted_name.take());
    }

    /// Gives up any table and any wait, as a dropped link would.
    pub fn step_away(&mut self) {
        self.following = None;
        self.change_place(|place| *place = Place::Lobby);
    }

    /// For a session that goes on in line mode.
    pub fn leave_full_screen(&mut self) {
        self.step_away();
        self.arcade().lobby.leave_full_screen(self.presence.session);
    }

    /// The one way in which the place changes, so that the lobby always knows of it.
    fn change_place(&mut self, change: impl FnOnce(&mut Place)) {
        let was_waiting = self.place.offer().is_some();
        let activity = self.place.activity();
        change(&mut self.place);
        let lobby = &self.presence.arcade.lobby;
        if was_waiting && self.place.offer().is_none() {
            lobby.stop_waiting(self.presence.session);
        }
        if activity != self.place.activity() {
            lobby.set_activity(self.presence.session, self.place.activity());
        }
    }

    /// A refusal leaves the visitor where they were. At a table, the first snapshot follows as an event.
    pub async fn enter(&mut self, mut entrance: Entrance) -> Result<(), Refusal> {
        let is_rematch = matches!(entrance, Entrance::Rematch);
        let is_new_seat = entrance.takes_a_new_seat();
        let is_guests_return = matches!(entrance, Entrance::Resume(Some(_)));
        let name = entrance.take_name().or(self.wanted_name.clone());
        let ended = self.snapshot().filter(|snapshot| snapshot.ending.is_some());
        let last = ended.zip(self.seat()).map(|(snapshot, seat)| LastMatch { snapshot: snapshot.clone(), seat });
        let was_stored = self.identity().is_stored();
        let entered = self.arcade().carry_out(entering::enter(self.presence.clone(), entrance, name, last)).await?;
        self.wanted_name.take_if(|_| is_new_seat);
        if is_guests_return {
            self.recall_preferences();
        } else if !was_stored {
            self.save_early_preferences().await;
        }
        let mut following = None;
        self.change_place(|place| match (entered, &mut *place) {
            (Entered::Waiting(offer), Place::AtTable(sitting)) if is_rematch => sitting.offer = Some(offer),
            (Entered::Waiting(offer), _) => *place = Place::Waiting(offer),
            (Entered::AtTable(table), _) => *place = Place::at(table, None),
            (Entered::OnStandby(table, offer), _) => *place = Place::at(table, Some(offer)),
            (Entered::Replay(replay), _) => *place = Place::Replaying(replay),
            (Entered::Tournament(followed, table), _) => {
                following = Some(followed);
                *place = table.map_or(Place::BetweenMatches, |table| Place::at(table, None));
            }
        });
        self.following = following;
        if !self.is_at_table() {
            self.following.iter().for_each(|following| following.be_free(Duration::ZERO));
        }
        if let Some(sitting) = self.place.sitting().filter(|_| self.awaits_rematch()) {
            // If the table has gone, that comes as an event, and ends the wait.
            drop(sitting.table.offer_rematch().await);
        }
        Ok(())
    }

    /// In the tournament that the session follows.
    pub fn role(&self) -> Option<Role> {
        self.following.as_ref().map(|following| following.role)
    }

    /// Waiting for a tournament's next match is no idling, and nor is being its projector.
    pub fn never_idles(&self) -> bool {
        let is_open = self.standings().is_some_and(|standings| standings.tournament.is_open());
        self.role() == Some(Role::Spectator) || self.role() == Some(Role::Entrant) && is_open
    }

    pub fn standings(&self) -> Option<&Arc<Standings>> {
        self.following.as_ref().map(|following| &following.standings)
    }

    /// Leaves a tournament's table for standings that have its result. The next match comes no sooner than `rest`.
    pub async fn leave_for_standings(&mut self, rest: Duration) {
        let Some(following) = &mut self.following else { return };
        following.catch_up().await;
        following.be_free(rest);
        self.change_place(|place| *place = Place::BetweenMatches);
    }

    /// Ends a pause.
    pub fn play_on(&mut self) {
        if let Some(following) = self.following.as_mut().filter(|following| following.role == Role::Paused) {
            following.role = Role::Entrant;
            following.be_free(Duration::ZERO);
        }
    }

    /// Watches a match, and goes on following its tournament.
    pub async fn look_in(&mut self, id: &MatchId) -> Result<(), Refusal> {
        let table = self.arcade().matches.attach(id, None).await?;
        self.change_place(|place| *place = Place::at(table, None));
        Ok(())
    }

    pub async fn ask(&self, query: Query) -> Result<Report, Refusal> {
        let query = match (query, &self.wanted_name) {
            (Query::Whoami, Some(wanted)) if self.identity().player().is_none() => {
                let name = self.arcade().store.free_name(wanted.clone()).await?.to_string();
                return Ok(Report::Whoami { name, key: self.identity().key().map(Into::into) });
            }
            (query, _) => query,
        };
        queries::answer(self.arcade(), &self.identity(), query).await
    }

    /// Like `ask`, for an answer that is waited for while other things go on.
    pub fn ask_later(&self, query: Query) -> Awaited {
        let (arcade, identity) = (self.arcade().clone(), self.identity());
        let (mut sender, awaited) = oneshot::channel();
        let answer = async move {
            let answer = tokio::select! {
                answer = queries::answer(&arcade, &identity, query) => answer,
                () = sender.closed() => return,
            };
            drop(sender.send(answer));
        };
        self.arcade().tasks.spawn(meter::charged(answer).in_current_span());
        awaited
    }

    pub async fn change(&mut self, change: Change) -> Result<Report, Refusal> {
        let arcade = self.arcade();
        let presence = self.presence.clone();
        let name = self.wanted_name.clone();
        let was_stored = self.identity().is_stored();
        let report = match change {
            Change::Move(text) => return self.table()?.play(&text).await.map(|()| Report::Done),
            Change::Resign => return self.table()?.resign().await.map(|()| Report::Done),
            Change::Decline(challenger) => {
                if let Some(player) = self.identity().id() {
                    arcade.lobby.decline(player, challenger);
                }
                return Ok(Report::Done);
            }
            Change::Prefer(preferences) => return self.prefer(preferences).await,
            Change::EraseSelf => return arcade.carry_out(changes::erase_self(presence)).await,
            Change::Moderate(order) => return arcade.carry_out(changes::moderate(presence, order)).await,
            Change::Unlink(key) => return arcade.carry_out(changes::unlink(presence, key)).await,
            Change::DeclineDare(code) => return arcade.carry_out(changes::decline_dare(presence, code)).await,
            Change::Say(text) => self.say(text).await?,
            Change::Rename(naming) => arcade.carry_out(changes::rename(presence, naming)).await?,
            Change::Ignore { name: whom, ignored } => {
                arcade.carry_out(changes::ignore(presence, whom, ignored, name)).await?
            }
            Change::IssueLink => arcade.carry_out(changes::issue_link(presence, name)).await?,
            Change::Link(code) => arcade.carry_out(changes::link(presence, code)).await?,
        };
        self.wanted_name = None;
        if !was_stored {
            self.save_early_preferences().await;
        }
        Ok(report)
    }

    /// Keeps what was chosen before there was a stored player to keep it with.
    async fn save_early_preferences(&mut self) {
        if self.identity().is_stored() && self.preferences != Preferences::default() {
            // They hold for this session whatever happens.
            drop(self.prefer(self.preferences).await);
        }
    }

    fn table(&self) -> Result<&Table, Refusal> {
        match self.place.sitting() {
            Some(sitting) => Ok(&sitting.table),
            None => refuse(Code::NoMatch, "You are not in a match."),
        }
    }

    /// To the match, or else to the lobby.
    async fn say(&self, text: String) -> Result<Report, Refusal> {
        let table = self.place.sitting().filter(|_| self.hearer() != Hearer::Lobby).map(|sitting| &sitting.table);
        if let Some(table) = table {
            table.own_seat()?;
        }
        let line = changes::chat_line(self.presence.clone(), text, self.wanted_name.clone());
        let line = self.arcade().carry_out(line).await?;
        match table {
            Some(table) => table.say(line).await?,
            None => self.arcade().lobby.say(line),
        }
        Ok(Report::Said)
    }

    /// They hold for this session even if they cannot be saved.
    async fn prefer(&mut self, preferences: Preferences) -> Result<Report, Refusal> {
        self.preferences = preferences;
        if let Some(player) = self.identity().id() {
            self.arcade().store.save_preferences(player, preferences).await?;
        }
        Ok(Report::Done)
    }

    /// Safe to cancel. The lobby's bulletins are heard only if they are wanted.
    pub async fn next_event(&mut self, wants_bulletins: bool) -> Event {
        loop {
            let following = self.following.as_deref_mut().filter(|_| !self.place.activity().is_playing());
            let table = self.place.sitting_mut().map(|sitting| &mut sitting.table);
            let event = tokio::select! {
                biased;
                notice = self.presence.mailbox.next() => self.on_notice(notice),
                update = if_any(table.map(Table::next)) => self.on_update(update),
                () = if_any(following.map(Following::next)) => Some(Event::Standings),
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
                self.change_place(|place| *place = Place::at(table, None));
                Event::Seated
            }
            Notice::WaitOver(why) => {
                self.offer()?;
                self.stop_waiting();
                Event::WaitOver(why)
            }
            Notice::Challenged(challenge) => Event::Challenged(challenge),
            Notice::Announcement(text) => Event::Announcement(text),
            Notice::News(news) => Event::News(news),
            Notice::Changed => Event::Bulletin,
            Notice::Dismissed(why) => Event::Dismissed(why),
        })
    }

    fn stop_waiting(&mut self) {
        self.change_place(|place| match place {
            Place::AtTable(sitting) => sitting.offer = None,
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
                if let Some((seat, following)) = self.seat().zip(self.following.as_mut()) {
                    following.note(&snapshot, seat);
                }
                let awaited = self.seat().filter(|_| self.awaits_rematch()).map(Seat::other);
                let Some(gone) = awaited.filter(|&rival| snapshot.attendance[rival].absent) else {
                    return Some(Event::Snapshot(snapshot));
                };
                self.stop_waiting();
                Some(Event::WaitOver(snapshot.has_left(gone)))
            }
            Update::Chat(line) => (!self.identity().ignores(line.from.id)).then_some(Event::Chat(line)),
            Update::Recovered => Some(Event::Recovered),
            Update::Closed(_) if self.role() == Some(Role::Spectator) => {
                self.change_place(|place| *place = Place::BetweenMatches);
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
