//! The host's settings, with the files that they name read and the games that they name found.

use std::collections::HashSet;
use std::sync::Arc;

use crate::base::refusal::{Code, Result, refuse};
use crate::base::text::{count, listed};
use crate::config::{Chat, Config, KeyList, PublicAddress, read_text};
use crate::model::{Blocklist, Connection, Identity, Name};
use crate::rules::{Catalog, Variant};

pub struct House {
    pub config: Arc<Config>,
    /// The games that can be begun.
    pub offered: Catalog,
    pub blocklist: Blocklist,
    moderators: Option<KeyList>,
}

impl House {
    pub fn new(config: Config, catalog: Catalog) -> Result<Self> {
        let read = |key, file: Option<&std::path::Path>| {
            file.map(read_text).transpose().map_err(|error| config.bad_value(key, format!("{error:#}")))
        };
        let words = read("blocked_words", config.blocked_words.as_deref())?;
        read("moderator_keys", config.moderator_keys.as_deref())?;
        if let Some(&listening) = config.web_listen.first() {
            config.web_address_at(listening)?;
        }
        Ok(Self {
            offered: Self::offered(&config, catalog)?,
            blocklist: Blocklist::of(&words.unwrap_or_default()),
            moderators: config.moderator_keys.clone().map(KeyList::new),
            config: Arc::new(config),
        })
    }

    pub fn offered(config: &Config, catalog: Catalog) -> Result<Catalog> {
        let Some(ids) = &config.games.0 else { return Ok(catalog) };
        for id in ids {
            catalog.game(id).map_err(|unknown| config.bad_value("games", unknown))?;
        }
        let games = catalog.0.iter().copied().filter(|game| ids.iter().any(|id| id == game.about().id));
        // A catalog is copied everywhere, so each reading of the settings leaves these few bytes behind.
        Ok(Catalog(games.collect::<Vec<_>>().leak()))
    }

    /// As a settings file.
    pub fn describe(&self) -> String {
        let files = self.config.files.iter().map(|file| format!("# Read from {}\n", file.display()));
        files.chain(self.config.lines()).chain(self.describe_files()).collect()
    }

    /// What the files hold, as comments.
    pub fn describe_files(&self) -> Vec<String> {
        let keys = |list: &KeyList| count(list.fingerprints().len(), "key");
        let admitted = self.config.authorized_keys.clone().map(KeyList::new);
        let words = self.config.blocked_words.as_ref().map(|_| count(self.blocklist.words(), "word"));
        let lines = [
            admitted.map(|list| format!("# authorized_keys admits {}\n", keys(&list))),
            self.moderators.as_ref().map(|list| format!("# moderator_keys has {}\n", keys(list))),
            words.map(|words| format!("# blocked_words has {words}\n")),
        ];
        lines.into_iter().flatten().collect()
    }

    pub fn admits_guests(&self) -> bool {
        self.config.guests && self.config.authorized_keys.is_none()
    }

    pub fn is_moderator(&self, connection: &Connection) -> bool {
        connection.key.as_ref().is_some_and(|key| self.moderators_keys().contains(key))
    }

    pub fn moderators_keys(&self) -> Arc<HashSet<String>> {
        self.moderators.as_ref().map(KeyList::fingerprints).unwrap_or_default()
    }

    pub fn check_offered(offered: Catalog, variant: Variant) -> Result<()> {
        if offered.has(variant) {
            return Ok(());
        }
        let others = listed(offered.0.iter().map(|game| game.about().id));
        refuse(Code::GameOff, format!("{} is not on offer here now. Try: {others}.", variant.about().title))
    }

    pub fn check_name(&self, name: &Name) -> Result<()> {
        if self.blocklist.blocks(name.as_str()) {
            return refuse(Code::InvalidName, "That name has a word that is blocked here. Choose another.");
        }
        Ok(())
    }

    pub fn check_chat(&self, speaker: &Identity, line: &str) -> Result<()> {
        match self.config.chat {
            Chat::Off => refuse(Code::ChatOff, "Chat is turned off here."),
            Chat::Keys if speaker.ssh_keys().next().is_none() => {
                refuse(Code::NeedsKey, "Only players with an SSH key may chat here.")
            }
            _ if self.blocklist.blocks(line) => refuse(Code::BlockedWord, "That has a word that is blocked here."),
            _ => Ok(()),
        }
    }
}

pub fn how_to_get_a_key(address: &PublicAddress) -> String {
    let command = address.ssh("", "");
    format!("If you have no key, leave and make one with: ssh-keygen -t ed25519. Then come back with: {command}")
}
