//! One session's standing in the arcade: who it is, where it is, and what happens to it. Both fronts act through this.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::command::{Command, Entrance};
use super::{Arcade, Caller};
use crate::calendar::Time;
use crate::code::ResumeCode;
use crate::game::{Discipline, Seat};
use crate::lobby::{Bulletin, Hall, Lobby, Member, Notice, Notices, Probe, SessionId, Wish};
use crate::matches::{ChatLine, Snapshot, Table, Update};
use crate::player::{Name, Player, PlayerId};
use crate::rate::{origin, too_soon};
use crate::refusal::Refusal;
use crate::store::{Account, Credential, Naming, Penalty};
use crate::term::Preferences;
use crate::timer::if_any;

/// How long a key's other session has to show that it is alive, before it is taken for a dead link.
const ROLL_CALL: Duration = Duration::from_secs(1);

pub enum Event {
    /// A match was found, and its first snapshot follows.
    Seated,
    Snapshot(Arc<Snapshot>),
    Chat(Arc<ChatLine>),
    /// The table is gone, though its match did not end.
    Unseated(Refusal),
    WaitOver(Refusal),
    Challenged(Player, Discipline),
    Announcement(String),
    /// Something that the lobby shows has changed.
    News,
    Dismissed(Refusal),
}

/// A place on the lobby's roster, given up when dropped.
struct Presence {
    lobby: Lobby,
    session: SessionId,
    notices: Notices,
}

pub struct Visitor {
    pub arcade: Arc<Arcade>,
    pub(super) caller: Caller,
    pub(super) credential: Credential,
    /// None until the visitor does something that needs a player.
    pub(super) account: Option<Account>,
    /// From `--name`, until it is used.
    pub(super) wanted_name: Option<Name>,
    pub preferences: Preferences,
    probe: Probe,
    presence: Option<Presence>,
    bulletins: watch::Receiver<Arc<Bulletin>>,
    pub(super) table: Option<Table>,
    /// The table's latest.
    pub snapshot: Option<Arc<Snapshot>>,
    pub waiting: Option<(Discipline, Wish)>,
    /// Those who have challenged this player, oldest first.
    pub challenges: Vec<(Player, Discipline)>,
}

impl Visitor {
    pub fn admit(
        arcade: Arc<Arcade>,
        caller: Caller,
        command: &Result<Command, Refusal>,
        wanted_name: Option<Name>,
        probe: Probe,
    ) -> impl Future<Output = Result<Self, Refusal>> + use<> {
        let returning = match command {
            Ok(Command::Arcade) => Some(None),
            Ok(Command::Enter(Entrance::Resume(code))) => Some(code.clone()),
            _ => None,
        };
        let mut visitor = Self {
            credential: caller.key.clone().map_or_else(|| Credential::Guest(ResumeCode::random()), Credential::Key),
            bulletins: arcade.lobby.bulletin.clone(),
            arcade,
            caller,
            account: None,
            wanted_name,
            preferences: Preferences::default(),
            probe,
            presence: None,
            table: None,
            snapshot: None,
            waiting: None,
            challenges: Vec::new(),
        };
        async move {
            visitor.check_sanctions(Penalty::Ban)?;
            if visitor.has_key() {
                visitor.sign_in(visitor.credential.clone()).await?;
            }
            if visitor.caller.over_capacity {
                if let Some(Some(code)) = &returning {
                    visitor.sign_in_with_code(code.clone()).await?;
                }
                if returning.is_none() || visitor.held_match().await?.is_none() {
                    return Err(super::full());
                }
            }
            Ok(visitor)
        }
    }

    pub fn player(&self) -> Option<&Player> {
        self.account.as_ref().map(|account| &account.player)
    }

    pub fn has_key(&self) -> bool {
        matches!(self.credential, Credential::Key(_))
    }

    pub fn has_chosen_name(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.name_chosen)
    }

    pub fn seat(&self) -> Option<Seat> {
        self.table.as_ref()?.seat
    }

    /// Seated in a match, with moves still to make.
    pub fn is_playing(&self) -> bool {
        self.seat().is_some_and(|seat| self.snapshot.as_ref().is_none_or(|snapshot| snapshot.state.in_play(seat)))
    }

    /// Waiting for a match, or at one that is not over.
    pub fn is_engaged(&self) -> bool {
        self.waiting.is_some()
            || self.table.is_some() && self.snapshot.as_ref().is_none_or(|last| last.ending.is_none())
    }

    pub fn bulletin(&self) -> Arc<Bulletin> {
        self.bulletins.borrow().clone()
    }

    pub fn resume_code(&self) -> Option<&ResumeCode> {
        if let Credential::Guest(code) = &self.credential { Some(code) } else { None }
    }

    /// What to type to get back into one's match.
    pub fn way_back(&self, options: &str) -> String {
        let code = self.resume_code().map_or(String::new(), |code| format!(" {code}"));
        format!("{} resume{code}", self.arcade.address.ssh(options, if self.has_key() { "" } else { "guest@" }))
    }

    pub(super) fn check_sanctions(&self, penalty: Penalty) -> Result<(), Refusal> {
        let player = self.player().map(|player| player.id);
        self.arcade.store.check_sanctions(penalty, player, self.caller.key.as_deref(), self.caller.address)
    }

    /// False if the credential is nobody's.
    pub(super) async fn sign_in(&mut self, credential: Credential) -> Result<bool, Refusal> {
        let Some(account) = self.arcade.store.sign_in(credential.clone()).await? else { return Ok(false) };
        self.arcade.store.check_sanctions(Penalty::Ban, Some(account.player.id), None, self.caller.address)?;
        (self.credential, self.preferences) = (credential, account.preferences);
        self.become_player(account).await.map(|()| true)
    }

    pub(super) async fn sign_in_with_code(&mut self, code: ResumeCode) -> Result<(), Refusal> {
        self.check_guesses()?;
        match self.sign_in(Credential::Guest(code)).await? {
            true => Ok(()),
            false => Err(self.wrong_guess(Refusal::new("unknown_code", "No seat has that resume code."))),
        }
    }

    async fn become_player(&mut self, account: Account) -> Result<(), Refusal> {
        let player = self.account.insert(account).player.clone();
        match self.session() {
            Some(session) => self.arcade.lobby.ask(move |hall| hall.identify(session, player)).await,
            None => Ok(()),
        }
    }

    /// Leaves the key's own player to its other session.
    pub async fn become_guest(&mut self) -> Result<(), Refusal> {
        (self.credential, self.account) = (Credential::Guest(ResumeCode::random()), None);
        self.presence = None;
        self.join_lobby(true).await.map(drop)
    }

    pub fn suggested_name(&self) -> Name {
        let current = self.player().map_or(&self.caller.user, |player| &player.name);
        self.wanted_name.clone().unwrap_or_else(|| Name::salvaged(current))
    }

    pub async fn take_name(&mut self, naming: Naming) -> Result<Player, Refusal> {
        self.wanted_name = None;
        let Some(current) = self.player().cloned() else {
            let account = self.sign_up(self.credential.clone(), naming).await?;
            let player = account.player.clone();
            tracing::info!(name = player.name, guest = player.guest, "new player");
            return self.become_player(account).await.map(|()| player);
        };
        self.allow_remark(current.id)?;
        let chosen = matches!(naming, Naming::Chosen(_));
        let renamed = Player { name: self.arcade.store.rename(current.id, naming).await?.to_string(), ..current };
        if let Some(account) = &mut self.account {
            (account.player, account.name_chosen) = (renamed.clone(), account.name_chosen || chosen);
        }
        let player = renamed.clone();
        self.arcade.lobby.ask(move |hall| hall.rename(&player)).await.map(|()| renamed)
    }

    pub(super) async fn sign_up(&self, credential: Credential, naming: Naming) -> Result<Account, Refusal> {
        let (limit, origin) = (&self.arcade.new_players, origin(self.caller.address));
        limit
            .check(&origin, Instant::now())
            .map_err(|wait| too_soon("Too many new players from your address", wait))?;
        let account = self.arcade.store.sign_up(credential, naming).await?;
        limit.charge(origin, Instant::now());
        Ok(account)
    }

    /// The visitor's player, made now if need be, under the name that they asked for or else one like their user name.
    pub(super) async fn named_player(&mut self) -> Result<Player, Refusal> {
        match (self.wanted_name.take(), self.player()) {
            (None, Some(player)) => Ok(player.clone()),
            (Some(name), Some(player)) if name.as_str() == player.name => Ok(player.clone()),
            (Some(name), _) => self.take_name(Naming::Exact(name)).await,
            (None, None) => self.take_name(Naming::Like(self.suggested_name())).await,
        }
    }

    pub(super) fn allow_remark(&self, player: PlayerId) -> Result<(), Refusal> {
        self.arcade.remarks.take(player, Instant::now()).map_err(|wait| too_soon("Slow down", wait))
    }

    pub(super) fn check_guesses(&self) -> Result<(), Refusal> {
        let checked = self.arcade.wrong_codes.check(&origin(self.caller.address), Instant::now());
        checked.map_err(|wait| too_soon("Too many wrong codes from your address", wait))
    }

    pub(super) fn wrong_guess(&self, refusal: Refusal) -> Refusal {
        self.arcade.wrong_codes.charge(origin(self.caller.address), Instant::now());
        refusal
    }

    /// Returns whether the same key has another full screen open, and alive.
    pub async fn join_lobby(&mut self, full_screen: bool) -> Result<bool, Refusal> {
        if self.presence.is_some() {
            return Ok(false);
        }
        let Caller { key, address, .. } = self.caller.clone();
        let member = Member {
            player: self.player().cloned(),
            key,
            address,
            full_screen,
            since: Time::now(),
            probe: self.probe.clone(),
        };
        let lobby = self.arcade.lobby.clone();
        let arrive = move |hall: &mut Hall| {
            hall.arrive(member).map(|(session, notices, twins)| (Presence { session, notices, lobby }, twins))
        };
        let (presence, twins) = self.arcade.lobby.ask(arrive).await??;
        self.presence = Some(presence);
        if twins.is_empty() || !full_screen || !self.has_key() {
            return Ok(false);
        }
        let first_answer = futures_util::future::select_all(twins.iter().map(|probe| probe()));
        Ok(tokio::time::timeout(ROLL_CALL, first_answer).await.is_ok())
    }

    pub(super) fn session(&self) -> Option<SessionId> {
        self.presence.as_ref().map(|presence| presence.session)
    }

    pub(super) async fn in_lobby<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Hall, SessionId) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let session = self.session().ok_or_else(dismissed)?;
        self.arcade.lobby.ask(move |hall| errand(hall, session)).await?
    }

    /// Gives up any table and any wait, as a dropped link would.
    pub fn step_away(&mut self) {
        (self.table, self.snapshot) = (None, None);
        self.stop_waiting();
    }

    fn stop_waiting(&mut self) {
        if let (Some(_), Some(session)) = (self.waiting.take(), self.session()) {
            self.arcade.lobby.tell(move |hall| hall.stop_waiting(session));
        }
    }

    /// Safe to cancel. The lobby's news is heard only if it is wanted.
    pub async fn next_event(&mut self, wants_news: bool) -> Event {
        loop {
            let event = tokio::select! {
                biased;
                notice = if_any(self.presence.as_mut().map(|presence| presence.notices.recv())) => match notice {
                    Some(notice) => self.on_notice(*notice),
                    None => Some(Event::Dismissed(dismissed())),
                },
                update = if_any(self.table.as_mut().map(Table::next)) => self.on_update(update),
                Ok(()) = self.bulletins.changed(), if wants_news => Some(Event::News),
            };
            if let Some(event) = event {
                return event;
            }
        }
    }

    fn on_notice(&mut self, notice: Notice) -> Option<Event> {
        Some(match notice {
            Notice::Seated(table) => {
                self.sit(table);
                Event::Seated
            }
            Notice::WaitOver(why) => self.waiting.take().map(|_| Event::WaitOver(why))?,
            Notice::Challenged(player, discipline) => return self.on_challenge(player, discipline),
            Notice::ChallengeWithdrawn(player) => {
                self.challenges.retain(|(challenger, _)| challenger.id != player);
                Event::News
            }
            Notice::Announcement(text) => Event::Announcement(text),
            Notice::Renamed(player) => {
                self.account.as_mut()?.player = player;
                Event::News
            }
            Notice::Ignoring(other, ignored) => {
                self.note_ignoring(other, ignored);
                Event::News
            }
            Notice::Dismissed(why) => Event::Dismissed(why),
        })
    }

    fn on_update(&mut self, update: Update) -> Option<Event> {
        match update {
            Update::Snapshot(snapshot) => {
                self.snapshot = Some(snapshot.clone());
                // Whoever waits while still at a table is waiting for its rematch.
                match self
                    .seat()
                    .map(Seat::other)
                    .filter(|&rival| self.waiting.is_some() && snapshot.attendance[rival].absent)
                {
                    Some(rival) => {
                        self.stop_waiting();
                        Some(Event::WaitOver(snapshot.has_left(rival)))
                    }
                    None => Some(Event::Snapshot(snapshot)),
                }
            }
            Update::Chat(line) => (!self.ignores(line.from.id)).then_some(Event::Chat(line)),
            Update::Closed(why) => {
                self.table = None;
                self.snapshot.as_ref().is_none_or(|last| last.ending.is_none()).then_some(Event::Unseated(why))
            }
        }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        let session = self.session;
        self.lobby.tell(move |hall| hall.depart(session));
    }
}

fn dismissed() -> Refusal {
    Refusal::new("dismissed", "The arcade has closed this session.")
}
