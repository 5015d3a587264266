//! Looking players up, giving them keys, renaming and erasing them.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Subcommand;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::csv;
use super::flags::{Consent, JsonFlag, TableFlags};
use super::operator::{Answer, Done, Operator, done};
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::text::{count, padded};
use crate::fronts::line::{Printout, listing, reports};
use crate::model::{Name, Player, PlayerId, is_same_name, label};
use crate::players::{ERASED_NAME, Listed};
use crate::session::{self, Exclusive, Profile, Subject};

#[derive(Clone, Subcommand, Serialize, Deserialize)]
pub enum PlayerAct {
    /// List everyone who is stored
    List(TableFlags),
    /// Print a player's keys and record
    Show {
        name: String,
        #[command(flatten)]
        output: JsonFlag,
    },
    /// Give a player another key, as when they have lost theirs
    AddKey {
        name: String,
        /// A public key, such as id_ed25519.pub
        keyfile: PathBuf,
        /// What the command line found in that file, which the server may not be able to read.
        #[arg(skip)]
        fingerprint: String,
    },
    /// Give a player another name
    Rename {
        old: String,
        new: String,
        /// Also the earlier guests of that name, when a player with a key has it
        #[arg(long)]
        guests: bool,
    },
    /// Delete a player's name, keys, scores and ratings; their opponents' history stays
    Erase {
        name: String,
        /// Also the earlier guests of that name, when a player with a key has it
        #[arg(long)]
        guests: bool,
        #[command(flatten)]
        consent: Consent,
    },
}

/// Whom a name on the command line stands for.
struct Bearers {
    /// Whoever holds it, or else had it last.
    player: Player,
    /// As it was before the operator acted.
    name: String,
    /// The stored guests who had it before, if they are meant too.
    former: Vec<PlayerId>,
    /// Guests who have only talked are not stored, so they are found in the chat.
    in_chat: Vec<Player>,
}

impl Bearers {
    /// `joining` comes before the guests, if there are any.
    fn former_guests(&self, joining: &str) -> String {
        match self.former.len() {
            0 => String::new(),
            guests => format!("{joining} {} of that name", count(guests, "earlier guest")),
        }
    }
}

impl Operator<'_> {
    pub async fn on_players(&self, request: PlayerAct) -> Done {
        match request {
            PlayerAct::List(output) => self.list_players(output).await,
            PlayerAct::Show { name, output } => done(self.show_player(&name).await?.into_form(output.json)),
            PlayerAct::AddKey { name, fingerprint, .. } => self.add_key(&name, fingerprint).await,
            PlayerAct::Rename { old, new, guests } => self.rename(&old, new.parse()?, guests).await,
            PlayerAct::Erase { name, guests, .. } => self.erase(&name, guests).await,
        }
    }

    async fn list_players(&self, output: TableFlags) -> Done {
        let players = self.store().players().await?;
        if output.csv {
            return done(csv::table(
                &["name", "guest", "keys", "matches", "wins", "losses", "draws", "last_played", "program"],
                &players,
            ));
        }
        let lines = players.iter().map(|Listed { name, guest, program, keys, matches, wins, .. }| {
            let kind = if *guest { "guest".into() } else { count(keys, "key") };
            format!("{} {kind:<7} {}, {wins} won", padded(&label(name, *program), 13), count(matches, "match"))
        });
        done(
            Printout::new(listing("", lines, "Nobody has played yet."), &json!({"players": players}))
                .into_form(output.json),
        )
    }

    /// Their profile, and what only an operator may see.
    async fn show_player(&self, name: &str) -> Result<Printout> {
        let player = self.store().find_player(name).await?;
        let keys = self.store().keys(player.id).await?;
        let subject = Subject { player: player.id, key: None };
        let profile = Profile::of(self.store(), &self.backend.hooks, player.name.get(), subject).await?;
        let Printout { mut text, json } = reports::profile(&profile);
        text.extend(keys.iter().map(|key| format!("\nKey {}, added {}", key.fingerprint, key.added.day())));
        text.extend(player.guest.then_some("\nA guest."));
        let mut json: Value = serde_json::from_str(&json).expect("a printout's JSON is our own");
        json["guest"] = player.guest.into();
        json["keys"] = json!(keys);
        Ok(Printout::new(text, &json))
    }

    async fn add_key(&self, name: &str, key: String) -> Done {
        let Player { id, name, guest, .. } = self.store().find_player(name).await?;
        if guest {
            return refuse(Code::NeedsKey, format!("{name} is a guest, and so has no key to replace."));
        }
        let _held_back = self.hold_back(id).await;
        self.store().add_key(id, key.clone(), self.act("player add-key", Some(id), &key)).await?;
        if let Ok(arcade) = self.arcade() {
            let why = session::key_linked();
            arcade.lobby.dismiss(&why, |_, identity| identity.connection.key.as_ref() == Some(&key));
            arcade.lobby.update(Arc::new(self.store().sign_in(id).await?));
        }
        done(format!("{name} can now connect with the key {key}."))
    }

    async fn hold_back(&self, player: PlayerId) -> Option<Exclusive> {
        Some(self.arcade().ok()?.lock_player(player).await)
    }

    /// Earlier guests have nothing to do with a player who has a key, unless the operator says so with `guests`.
    async fn bearers(&self, name: &str, guests: bool) -> Result<Bearers> {
        let holder = self.player(name).await;
        let with_guests = guests || !holder.as_ref().is_ok_and(|holder| !holder.guest);
        let mut former = if with_guests { self.store().former_guests(name).await? } else { Vec::new() };
        let player = match holder {
            Err(refusal) if refusal.code == Code::UnknownPlayer => former.pop().ok_or(refusal)?,
            holder => holder?,
        };
        let name = player.name.get();
        let mut in_chat = self.arcade().map(|arcade| arcade.lobby.speakers()).unwrap_or_default();
        in_chat.retain(|speaker| with_guests && speaker.guest && is_same_name(&speaker.name.get(), &name));
        Ok(Bearers { name, player, in_chat, former: former.into_iter().map(|guest| guest.id).collect() })
    }

    fn rename_guests_in_chat(&self, bearers: &Bearers, name: &str) {
        bearers.in_chat.iter().for_each(|guest| self.store().names().give(guest.id, name));
    }

    async fn rename(&self, old: &str, name: Name, guests: bool) -> Done {
        let bearers = self.bearers(old, guests).await?;
        let player = &bearers.player;
        let _held_back = self.hold_back(player.id).await;
        let act = self.act("player rename", Some(player.id), &format!("from {}", player.name));
        let account = self.store().impose_name(player.id, bearers.former.clone(), name.clone(), act).await?;
        if let Ok(arcade) = self.arcade() {
            arcade.lobby.update(Arc::new(account));
        }
        self.rename_guests_in_chat(&bearers, name.as_str());
        done(format!("{} is now {name}{}.", bearers.name, bearers.former_guests(", along with")))
    }

    async fn erase(&self, name: &str, guests: bool) -> Done {
        let bearers = self.bearers(name, guests).await?;
        let player = &bearers.player;
        let whom = format!("{}{}", player.name, bearers.former_guests(" and"));
        if !self.agreed {
            return Ok(Answer::Warning(format!(
                "This deletes the name, keys, scores and ratings of {whom}, and any ban on that name. \
                 It cannot be undone."
            )));
        }
        let act = self.act("player erase", Some(player.id), "");
        let why = Refusal::new(Code::Erased, "An operator has erased your player.");
        let is_off_disk =
            session::erase(self.store(), self.arcade().ok(), player.id, bearers.former.clone(), act, &why).await?;
        self.rename_guests_in_chat(&bearers, ERASED_NAME);
        if is_off_disk {
            return done(format!("Erased {whom}."));
        }
        done(format!("Erased {whom}. The name leaves the database's files as soon as nothing is reading them."))
    }
}
