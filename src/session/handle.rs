//! A session: its place on the lobby's roster, and the lock under which it changes anything.

use std::sync::{Arc, Mutex};

use super::arcade::{Arcade, Exclusive, Guarded};
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::sync::lock;
use crate::db::{Db, Weight};
use crate::house::how_to_get_a_key;
use crate::lobby::{Front, Mailbox, Probe, SessionId};
use crate::model::{Account, Connection, Identity, Name, Naming, Penalty, Player, PlayerId};
use crate::players::{self, SignUp, store_player};

const PLAYERS_ANSWERED_FOR: usize = 16;

/// The session leaves the roster when this is dropped. A command that is being carried out holds it too.
pub struct Session {
    pub arcade: Arc<Arcade>,
    pub id: SessionId,
    pub mailbox: Arc<Mailbox>,
    /// From a `--name` that came with no command. It is taken by the first command that needs a name and succeeds.
    wanted_name: Mutex<Option<Name>>,
}

/// While this lives, no other session changes this key or this player, so `identity` stays true.
pub struct Locked {
    pub identity: Arc<Identity>,
    _locks: Vec<Exclusive>,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.arcade.lobby.depart(self.id);
    }
}

impl Session {
    /// On the roster first and signed in second, so that it misses nothing that another session does meanwhile.
    pub async fn arrive(arcade: Arc<Arcade>, mut connection: Connection, front: Front, probe: Probe) -> Result<Self> {
        let house = arcade.house();
        if connection.key.is_none() && !house.admits_guests() {
            return refuse(Code::NeedsKey, format!("This arcade has no guests. {}", how_to_get_a_key(&arcade.address)));
        }
        if lock(&connection.conduct).is_kicked {
            return refuse(Code::Kicked, "An operator has kicked you out of this connection.");
        }
        // A player who gives no name gets one like this.
        if house.check_name(&Name::salvaged(&connection.user)).is_err() {
            connection.user.clear();
        }
        let (id, mailbox) = arcade.lobby.arrive(Identity::of(connection), front, probe)?;
        let session = Self { arcade, id, mailbox, wanted_name: Mutex::default() };
        let identity = session.identity();
        session.check_sanctions(Penalty::Ban, None)?;
        if let Some(key) = identity.key() {
            let arcade = &session.arcade;
            let _key = arcade.lock(Guarded::Key(key.into())).await;
            if let Some(player) = arcade.store.find_key_owner(key.into()).await? {
                let _player = arcade.lock_player(player).await;
                session.check_sanctions(Penalty::Ban, Some(player))?;
                let account = arcade.store.sign_in(player).await?;
                arcade.lobby.identify(id, identity.credential.clone(), Arc::new(account));
            }
        }
        // A browser gets one answer without an SSH key, which is how it links itself to one.
        if front != Front::OneAnswer && !house.admits_guests() && session.identity().ssh_keys().next().is_none() {
            return refuse(Code::NeedsKey, "This arcade has no guests. Link this browser to an SSH key first.");
        }
        Ok(session)
    }

    pub fn identity(&self) -> Arc<Identity> {
        self.mailbox.identity()
    }

    pub fn wanted_name(&self) -> Option<Name> {
        lock(&self.wanted_name).clone()
    }

    pub fn want_name(&self, name: Option<Name>) {
        *lock(&self.wanted_name) = name;
    }

    /// How to name a player who asked for a name with `--name`, now or earlier. None if there is nothing to change.
    pub(super) fn naming(&self, locked: &Locked, name: Option<Name>) -> Option<Naming> {
        let is_new = |name: &Name| locked.identity.player().is_none_or(|player| player.name.get() != name.as_str());
        name.or(self.wanted_name()).filter(is_new).map(Naming::Exact)
    }

    /// Only there can a match be offered in the middle of another.
    pub fn is_full_screen(&self) -> bool {
        self.arcade.lobby.is_full_screen(self.id)
    }

    pub fn check_sanctions(&self, penalty: Penalty, player: Option<PlayerId>) -> Result<()> {
        let connection = &self.identity().connection;
        let check =
            |player| self.arcade.store.check_sanctions(penalty, player, connection.key.as_deref(), connection.address);
        let earlier = lock(&connection.conduct).players.clone();
        check(player)?;
        earlier.into_iter().try_for_each(|player| check(Some(player)))
    }

    /// For whatever others get to read: chat, and challenges.
    pub fn check_voice(&self, identity: &Identity) -> Result<()> {
        self.check_sanctions(Penalty::Mute, identity.id())?;
        self.arcade.store.check_new_guest(identity)
    }

    /// For a player's own words, which others will read.  Once they stand, charge them to `limits.remarks`.
    pub fn check_remark(&self, identity: &Identity, text: &str) -> Result<()> {
        self.check_voice(identity)?;
        self.arcade.house().check_chat(identity, text)?;
        self.arcade.limits.remarks.check(identity)
    }

    /// For a challenge, or anything else that is put to one player.
    pub fn check_approach(&self, identity: &Identity, named: PlayerId, verb: &str) -> Result<()> {
        self.check_voice(identity)?;
        if Some(named) == identity.id() {
            return Err(own_match(&self.arcade, &format!("You cannot {verb} yourself.")));
        }
        Ok(())
    }

    /// Makes a connection answer for a player. To make room it forgets one whom no operator has acted on.
    pub fn answer_for(&self, connection: &Connection, player: PlayerId) {
        let is_clear = |&player: &PlayerId| {
            let check = |penalty| self.arcade.store.check_sanctions(penalty, Some(player), None, connection.address);
            check(Penalty::Mute).and(check(Penalty::Ban)).is_ok()
        };
        let players = &mut lock(&connection.conduct).players;
        players.retain(|&known| known != player);
        if players.len() >= PLAYERS_ANSWERED_FOR
            && let Some(oldest) = players.iter().position(is_clear)
        {
            players.remove(oldest);
        }
        players.push(player);
    }

    /// `other` is a second player whom the command will change or become.
    pub async fn lock(&self, other: Option<PlayerId>) -> Result<Locked> {
        let mut locks = Vec::new();
        if let Some(key) = self.identity().key() {
            locks.push(self.arcade.lock(Guarded::Key(key.into())).await);
        }
        let mut players: Vec<_> = self.identity().id().into_iter().chain(other).collect();
        players.sort_unstable();
        players.dedup();
        for player in players {
            locks.push(self.arcade.lock_player(player).await);
        }
        match self.mailbox.dismissal() {
            Some(why) => Err(why),
            None => Ok(Locked { identity: self.identity(), _locks: locks }),
        }
    }

    /// One write for the session's player. A newcomer, or a guest who has not played, is stored in the same transaction.
    /// `name` is from the command's `--name`.
    pub async fn write_for_player(
        &self,
        locked: &Locked,
        name: Option<Name>,
        weight: Weight,
        work: impl FnOnce(&Db, PlayerId) -> Result<()> + Send + 'static,
    ) -> Result<Player> {
        let sign_up = self.check_sign_up(locked, self.naming(locked, name), true)?;
        let written = self.arcade.store.write(weight.max(sign_up.weight()), move |db| {
            let player = store_player(db, &sign_up)?.player.id;
            work(db, player)?;
            players::account(db, player)
        });
        Ok(self.adopt(self.id, &locked.identity, written.await?))
    }

    /// Checks that the session may become a player, or take a new name, for a command that needs one.
    /// `is_kept` says that the command stores even a guest.
    pub(super) fn check_sign_up(&self, locked: &Locked, naming: Option<Naming>, is_kept: bool) -> Result<SignUp> {
        let identity = &locked.identity;
        let limits = &self.arcade.limits;
        if let Some(Naming::Chosen(name) | Naming::Exact(name)) = &naming {
            self.arcade.house().check_name(name)?;
        }
        // A new name would be a way to say something.
        if let (Some(naming), Some(player)) = (&naming, identity.player())
            && naming.name().as_str() != player.name.get()
        {
            self.check_voice(identity)?;
        }
        if !identity.is_stored() && (is_kept || identity.has_key()) {
            limits.newcomers_like(identity).check(identity)?;
        }
        if naming.is_some() && identity.player().is_some() {
            limits.remarks.take(identity)?;
        }
        Ok(SignUp { identity: identity.clone(), naming })
    }

    /// The session's player, made or renamed now if need be.
    pub(super) async fn sign_up(&self, sign_up: SignUp) -> Result<Player> {
        if let (Some(player), None) = (sign_up.identity.player(), &sign_up.naming) {
            self.want_name(None);
            return Ok(player.clone());
        }
        let identity = sign_up.identity.clone();
        let account = self.arcade.store.sign_up(sign_up).await?;
        Ok(self.adopt(self.id, &identity, account))
    }

    /// Makes a session the player that the store has just made of it. `before` is who it was.
    pub(super) fn adopt(&self, session: SessionId, before: &Identity, account: Account) -> Player {
        let player = account.player.clone();
        self.want_name(None);
        self.answer_for(&before.connection, player.id);
        if !before.is_stored() && account.passing.is_none() {
            tracing::info!(name = player.name.get(), guest = player.guest, "new player");
            self.arcade.limits.newcomers_like(before).charge(before);
        }
        self.arcade.lobby.identify(session, before.credential.clone(), Arc::new(account));
        player
    }
}

pub fn own_match(arcade: &Arcade, cause: &str) -> Refusal {
    let way_in = if arcade.house().admits_guests() { arcade.address.ssh("", "guest@") } else { "another key".into() };
    Refusal::new(Code::OwnMatch, format!("{cause} To be the second player, connect with: {way_in}"))
}
