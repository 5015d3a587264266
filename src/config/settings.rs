//! Every setting, with its reason. Each has a flag, an `ARCADE_` variable and a key in arcade.toml.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ipnet::IpNet;

use super::address::{PublicAddress, WebAddress};
use super::value::{Chat, Games, Heading, LogFormat, Minutes, Value, Welcome};
use crate::base::refusal::{Code, Refusal};
use crate::base::zone::Zone;

pub const FILE_KEYS: [&str; 3] = ["authorized_keys", "moderator_keys", "blocked_words"];

macro_rules! settings {
    ($($(#[doc = $doc:literal])+ $key:ident: $type:ty = $default:expr,)*) => {
        #[derive(Clone)]
        pub struct Config {
            $($(#[doc = $doc])+ pub $key: $type,)*
            /// The files that were read, the one that wins first.
            pub files: Vec<PathBuf>,
            /// For each key that was given, the flag, variable or line that gave it.
            pub origins: HashMap<String, String>,
        }

        impl Default for Config {
            fn default() -> Self {
                Self { $($key: $default,)* files: Vec::new(), origins: HashMap::new() }
            }
        }

        /// Each key, and what it means.
        pub const KEYS: &[(&str, &str)] = &[$((stringify!($key), concat!($($doc),+))),*];

        impl Config {
            /// A relative path is taken from `base`.
            pub(super) fn set(&mut self, key: &str, text: &str, base: &Path) -> Result<(), String> {
                match key {
                    $(stringify!($key) => self.$key = Value::parse(text.trim(), base)?,)*
                    _ => return Err("there is no such setting".into()),
                }
                Ok(())
            }

            /// As lines of arcade.toml.
            pub fn lines(&self) -> Vec<String> {
                vec![$(format!("{} = {}\n", stringify!($key), self.$key.to_toml())),*]
            }
        }
    };
}

fn default_data_dir() -> PathBuf {
    directories::BaseDirs::new().map_or_else(|| "/var/lib".into(), |dirs| dirs.data_dir().to_owned()).join("arcade")
}

const fn at_least_one(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).expect("a default above zero")
}

settings! {
    /// Addresses to listen on. The default keeps the arcade to this machine.
    listen: Vec<SocketAddr> = vec![([127, 0, 0, 1], 2222).into()],
    /// Where the database, the host key and TopScore.txt are kept.
    data_dir: PathBuf = default_data_dir(),
    /// The host and port printed in invites, if not those of the first listen address.
    public_address: Option<PublicAddress> = None,
    /// Addresses on which to serve the arcade to browsers, such as 0.0.0.0:8080.
    web_listen: Vec<SocketAddr> = Vec::new(),
    /// The URL that links begin with, if not http:// and the first web_listen address.
    web_address: Option<WebAddress> = None,
    /// Web proxies in these networks are believed about the last entry of X-Forwarded-For.
    web_proxies: Vec<IpNet> = Vec::new(),
    /// Connections in all. A few more are let in, only to return to a held seat.
    max_connections: NonZeroU32 = at_least_one(10_000),
    /// Connections from one address, or one IPv6 /56. A classroom shares one.
    max_connections_per_address: NonZeroU32 = at_least_one(256),
    /// Connections not yet logged in. Past this the oldest is closed, so silent ones cannot block the door.
    max_pending_logins: NonZeroU32 = at_least_one(1024),
    /// New connections from one address in a minute; 0 turns it off.
    connections_per_minute: u32 = 240,
    /// Matches started by one key, or one guest connection, in a minute. Guests at one address share 8 times this. 0 is off.
    matches_per_minute: u32 = 12,
    /// New keys from one address in an hour, as keys cost nothing, and as many new guests; 0 turns it off.
    players_per_hour: u32 = 300,
    /// How long a connection may last without a running session.
    login_seconds: NonZeroU32 = at_least_one(30),
    /// Time for one move in a match between two people; 0 turns it off.
    turn_seconds: u32 = 60,
    /// A player's total allowance of absence in one match with a person.
    reconnect_seconds: u32 = 60,
    /// A session with no input for this long is warned and then closed; 0 turns it off.
    idle_minutes: Minutes = Minutes(30.0),
    /// A bot's pause before its move, so that people can follow it.
    bot_delay_ms: u32 = 700,
    /// Whether the full screen animates. Turning it off saves CPU and bandwidth on a crowded server.
    motion: bool = true,
    /// An address on which to serve /metrics and /healthz. It has no login, so keep it private.
    metrics_listen: Option<SocketAddr> = None,
    /// Peers in these networks must send a PROXY header, and no others may.
    trusted_proxies: Vec<IpNet> = Vec::new(),
    /// A file of public keys in OpenSSH's format. With it, only those keys get in.
    authorized_keys: Option<PathBuf> = None,
    /// The lobby's heading, of up to 30 columns.
    name: Heading = Heading("Arcade".into()),
    /// Up to 4 lines and 200 characters, shown under the heading.
    welcome: Option<Welcome> = None,
    /// The zone of the times that you give and are shown, such as Europe/Berlin, if not this machine's.
    time_zone: Option<Zone> = None,
    /// The games on offer: all, or a list such as boat-race,memory. Old matches still replay.
    games: Games = Games(None),
    /// Whether people without an SSH key may come in.
    guests: bool = true,
    /// Who may chat: everyone, keys or off.
    chat: Chat = Chat::Everyone,
    /// A file with a word on each line. They are refused in names and chat.
    blocked_words: Option<PathBuf> = None,
    /// A file of public keys in OpenSSH's format, which may use `ssh HOST admin`.
    moderator_keys: Option<PathBuf> = None,
    /// text or json.
    log_format: LogFormat = LogFormat::Text,
    /// error, warn, info, debug or trace.
    log_level: tracing::Level = tracing::Level::INFO,
}

impl Config {
    pub fn zone(&self) -> Zone {
        self.time_zone.clone().unwrap_or_else(Zone::of_machine)
    }

    pub fn time_to_log_in(&self) -> Duration {
        Duration::from_secs(self.login_seconds.get().into())
    }

    /// These settings, but for those that a running server cannot change, which stay as `running` has them.
    pub fn without_restart(&self, running: &Self) -> Self {
        let running = running.clone();
        Self {
            listen: running.listen,
            data_dir: running.data_dir,
            public_address: running.public_address,
            web_listen: running.web_listen,
            web_address: running.web_address,
            metrics_listen: running.metrics_listen,
            authorized_keys: running.authorized_keys,
            log_format: running.log_format,
            log_level: running.log_level,
            ..self.clone()
        }
    }

    /// Where browsers reach an arcade that serves them at this address.
    pub fn web_address_at(&self, listening: SocketAddr) -> Result<WebAddress, Refusal> {
        let host = match &self.public_address {
            _ if !listening.ip().is_unspecified() => Some(listening.into()),
            public => public.as_ref().map(|public| public.with_port(listening.port())),
        };
        let derived = host.and_then(|host: PublicAddress| WebAddress::parse(&format!("http://{host}")));
        let cause = "links need a name for this machine. Set web_address, or public_address";
        self.web_address.clone().or(derived).ok_or_else(|| self.bad_value("web_listen", cause))
    }

    /// The lines of these settings that `other` does not have.
    pub fn changes_from(&self, other: &Self) -> Vec<String> {
        let pairs = self.lines().into_iter().zip(other.lines());
        pairs.filter(|(own, others)| own != others).map(|(own, _)| own).collect()
    }

    /// A settings file with those that are not the defaults, for any data directory.
    pub fn to_text(&self) -> String {
        self.changes_from(&Self { data_dir: self.data_dir.clone(), ..Self::default() }).concat()
    }

    /// Each file that is named, with its key.
    pub fn named_files(&mut self) -> impl Iterator<Item = (&'static str, &mut PathBuf)> {
        let files = [&mut self.authorized_keys, &mut self.moderator_keys, &mut self.blocked_words];
        FILE_KEYS.into_iter().zip(files).filter_map(|(key, file)| Some((key, file.as_mut()?)))
    }

    /// The flag, variable or line that gave a key.
    pub fn origin(&self, key: &str) -> &str {
        self.origins.get(key).map_or("the defaults", String::as_str)
    }

    /// An error that says where a key was given.
    pub fn bad_value(&self, key: &str, cause: impl std::fmt::Display) -> Refusal {
        let origin = self.origin(key);
        let code = if origin.starts_with("--") { Code::Usage } else { Code::BadSetting };
        Refusal::new(code, format!("{origin}: bad value for {key}: {cause}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_file_gives_every_setting_with_its_meaning_and_default() {
        let example = include_str!("../../deploy/arcade.toml");
        let comments = example.replace("\n# ", " ");
        for ((key, meaning), default) in KEYS.iter().zip(Config::default().lines()) {
            assert!(comments.contains(meaning), "deploy/arcade.toml lacks:{meaning}");
            let expected = if *key == "data_dir" { "data_dir = " } else { &default };
            assert!(example.contains(expected), "deploy/arcade.toml lacks {expected}");
        }
        assert!(crate::config::sources::entries(example, Path::new("arcade.toml")).is_ok());
    }
}
