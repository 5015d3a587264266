//! Who a session is: the connection that it came by, what it has proved, and the player that this makes it.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use super::code::ResumeCode;
use super::name::Name;
use super::online::Version;
use super::player::{Player, PlayerId};
use crate::term::Preferences;

/// What the fingerprint of a browser's cookie begins with. That of an SSH key begins with `SHA256:`.
pub const BROWSER_KEY_PREFIX: &str = "web:";

pub fn is_browser_key(fingerprint: &str) -> bool {
    fingerprint.starts_with(BROWSER_KEY_PREFIX)
}

/// What a door knows of a client.
#[derive(Debug, Clone)]
pub struct Connection {
    pub number: u64,
    pub address: IpAddr,
    pub user: String,
    /// It came by the web's door, with or without a cookie.
    pub is_web: bool,
    /// The fingerprint of the key that they proved, or of their browser's cookie.
    pub key: Option<String>,
    /// The arcade is full, and they are let in only to return to a seat.
    pub over_capacity: bool,
    pub conduct: Arc<Mutex<Conduct>>,
    /// What holds for a player who has chosen nothing.
    pub preferences: Preferences,
}

impl Connection {
    /// Before the client has said anything.
    pub fn new(number: u64, address: IpAddr, over_capacity: bool) -> Self {
        Self {
            number,
            address,
            user: String::new(),
            is_web: false,
            key: None,
            over_capacity,
            conduct: Arc::default(),
            preferences: Preferences::default(),
        }
    }

    pub fn has_browser_key(&self) -> bool {
        self.key.as_deref().is_some_and(is_browser_key)
    }
}

/// What one connection has to answer for, as a guest could be someone new in each of its sessions.
#[derive(Debug, Default)]
pub struct Conduct {
    pub is_kicked: bool,
    /// Whoever its sessions have been, oldest first. Their bans and mutes hold for all of it.
    pub players: Vec<PlayerId>,
}

#[cfg(test)]
impl Connection {
    pub fn for_tests(key: Option<&str>) -> Self {
        let unknown = Self::new(rand::random(), [127, 0, 0, 1].into(), false);
        Self { user: key.unwrap_or("guest").into(), key: key.map(Into::into), ..unknown }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Credential {
    Key(String),
    Guest(ResumeCode),
}

/// A player who is signed in.
#[derive(Debug)]
pub struct Account {
    pub player: Player,
    /// False while the name is one that the arcade picked.
    pub name_chosen: bool,
    /// None until they have chosen any.
    pub preferences: Option<Preferences>,
    /// Their fingerprints. Browsers are not among them.
    pub ssh_keys: Vec<String>,
    pub ignored: Vec<PlayerId>,
    /// While this lives the player counts as connected, so a guest keeps their name.
    pub version: Arc<Version>,
    /// Set for a guest who has not played, and so is known only in memory.
    pub passing: Option<Arc<Player>>,
}

#[derive(Clone)]
pub enum Naming {
    /// Picked by the player, and remembered as their choice.
    Chosen(Name),
    /// Given with `--name`: this or nothing, but the full screen will still ask.
    Exact(Name),
    /// This, or a free name like it.
    Like(Name),
}

impl Naming {
    pub fn name(&self) -> &Name {
        let (Self::Chosen(name) | Self::Exact(name) | Self::Like(name)) = self;
        name
    }
}

#[derive(Debug, Clone)]
pub struct Identity {
    pub connection: Connection,
    /// A guest's, though the connection has a key, in a second terminal that plays as a second player.
    pub credential: Credential,
    /// None until the session does something that needs a player.
    pub account: Option<Arc<Account>>,
}

impl Identity {
    pub fn of(connection: Connection) -> Self {
        match connection.key.clone() {
            Some(key) => Self { connection, credential: Credential::Key(key), account: None },
            None => Self::guest(connection),
        }
    }

    pub fn guest(connection: Connection) -> Self {
        Self { connection, credential: Credential::Guest(ResumeCode::random()), account: None }
    }

    pub fn player(&self) -> Option<&Player> {
        self.account.as_ref().map(|account| &account.player)
    }

    pub fn id(&self) -> Option<PlayerId> {
        self.player().map(|player| player.id)
    }

    pub fn key(&self) -> Option<&str> {
        match &self.credential {
            Credential::Key(key) => Some(key),
            Credential::Guest(_) => None,
        }
    }

    pub fn has_key(&self) -> bool {
        self.key().is_some()
    }

    /// The session's own key, or for a browser those that it is linked to. A cookie alone is too easy to replace.
    pub fn ssh_keys(&self) -> impl Iterator<Item = &str> {
        let own = self.key().filter(|key| !is_browser_key(key));
        let linked = self.account.iter().filter(move |_| own.is_none()).flat_map(|account| &account.ssh_keys);
        own.into_iter().chain(linked.map(String::as_str))
    }

    pub fn resume_code(&self) -> Option<&ResumeCode> {
        match &self.credential {
            Credential::Key(_) => None,
            Credential::Guest(code) => Some(code),
        }
    }

    pub fn is_stored(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.passing.is_none())
    }

    pub fn has_chosen_name(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.name_chosen)
    }

    pub fn ignores(&self, other: PlayerId) -> bool {
        self.account.as_ref().is_some_and(|account| account.ignored.contains(&other))
    }

    /// Neither ignores the other.
    pub fn can_meet(&self, other: &Self) -> bool {
        let shuns = |one: &Self, other: &Self| other.id().is_some_and(|player| one.ignores(player));
        !shuns(self, other) && !shuns(other, self) && self.is_program() == other.is_program()
    }

    pub fn is_program(&self) -> bool {
        self.player().is_some_and(|player| player.program)
    }

    /// The player's name, or else one like the SSH user name.
    pub fn likely_name(&self) -> Name {
        Name::salvaged(&self.player().map_or_else(|| self.connection.user.clone(), |player| player.name.get()))
    }
}
