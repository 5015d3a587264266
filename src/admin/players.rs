//! Looking players up, giving them keys, renaming and erasing them.

use std::sync::Arc;

use serde_json::{Value, json};

use super::csv;
use super::operator::{Done, Operator, done};
use super::request::{Answer, PlayerAct, TableOutput};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::text::{count, padded};
use crate::line::{self, Printout, listing};
use crate::model::{Listed, Name, Player, PlayerId};
use crate::session::{self, Exclusive};

impl Operator<'_> {
    pub(super) async fn on_players(&self, request: PlayerAct) -> Done {
        match request {
            PlayerAct::List(output) => self.list_players(output).await,
            PlayerAct::Show { name, output } => done(self.show_player(&name).await?.into_form(output.json)),
            PlayerAct::AddKey { name, fingerprint, .. } => self.add_key(&name, fingerprint).await,
            PlayerAct::Rename { old, new } => self.rename(&old, new.parse()?).await,
            PlayerAct::Erase { name, .. } => self.erase(&name).await,
        }
    }

    async fn list_players(&self, output: TableOutput) -> Done {
        let players = self.store().players().await?;
        if output.csv {
            return done(csv::table(
                &["name", "guest", "keys", "matches", "wins", "losses", "draws", "last_played"],
                &players,
            ));
        }
        let lines = players.iter().map(|Listed { name, guest, keys, matches, wins, .. }| {
            let kind = if *guest { "guest".into() } else { count(keys, "key") };
            format!("{} {kind:<7} {}, {wins} won", padded(name, 13), count(matches, "match"))
        });
        done(
            Printout::new(listing("", lines, "Nobody has played yet."), &json!({"players": players}))
                .into_form(output.json),
        )
    }

    /// Their profile, and what only an operator may see.
    async fn show_player(&self, name: &str) -> Result<Printout, Refusal> {
        let player = self.store().find_player(name).await?;
        let keys = self.store().keys(player.id).await?;
        let Printout { mut text, json } = line::profile(&player.name, &self.store().profile(player.id).await?);
        text.extend(keys.iter().map(|key| format!("\nKey {}, added {}", key.fingerprint, key.added.day())));
        text.extend(player.guest.then_some("\nA guest."));
        let mut json: Value = serde_json::from_str(&json).expect("a printout's JSON is our own");
        json["guest"] = player.guest.into();
        json["keys"] = json!(keys);
        Ok(Printout::new(text, &json))
    }

    async fn add_key(&self, name: &str, key: String) -> Done {
        let Player { id, name, guest } = self.store().find_player(name).await?;
        if guest {
            return refuse(Code::NeedsKey, format!("{name} is a guest, and so has no key to replace."));
        }
        let _held_back = self.hold_back(id).await;
        self.store().add_key(id, key.clone(), self.act("player add-key", Some(id), &key)).await?;
        if let Ok(arcade) = self.arcade() {
            let why = session::key_linked();
            arcade.lobby.dismiss(&why, |_, identity| identity.caller.key.as_ref() == Some(&key));
        }
        done(format!("{name} can now connect with the key {key}."))
    }

    async fn hold_back(&self, player: PlayerId) -> Option<Exclusive> {
        Some(self.arcade().ok()?.lock_player(player).await)
    }

    /// Everyone who shows under a name: whoever holds it, or else had it last, and the guests who had it before.
    async fn bearers(&self, name: &str) -> Result<(Player, Vec<PlayerId>), Refusal> {
        let holder = self.player(name).await;
        let mut former = self.store().former_guests(name).await?;
        let player = match holder {
            Err(refusal) if refusal.code == Code::UnknownPlayer => former.pop().ok_or(refusal)?,
            holder => holder?,
        };
        Ok((player, former.into_iter().map(|guest| guest.id).collect()))
    }

    async fn rename(&self, old: &str, name: Name) -> Done {
        let (player, former) = self.bearers(old).await?;
        let _held_back = self.hold_back(player.id).await;
        let act = self.act("player rename", Some(player.id), &format!("from {}", player.name));
        let account = self.store().impose_name(player.id, former.clone(), name.clone(), act).await?;
        if let Ok(arcade) = self.arcade() {
            arcade.show_renamed(account.player.clone());
            arcade.lobby.update(Arc::new(account));
            arcade.lobby.rename_speakers(&player.name, name.as_str());
        }
        done(format!("{} is now {name}{}.", player.name, with_former(", along with", &former)))
    }

    async fn erase(&self, name: &str) -> Done {
        let (player, former) = self.bearers(name).await?;
        let whom = format!("{}{}", player.name, with_former(" and", &former));
        if !self.agreed {
            return Ok(Answer::Warning(format!(
                "This deletes the name, keys, scores and ratings of {whom}, and any ban on that name. \
                 It cannot be undone."
            )));
        }
        let act = self.act("player erase", Some(player.id), "");
        let why = Refusal::new(Code::Erased, "An operator has erased your player.");
        if session::erase(self.store(), self.arcade().ok(), &player, former, act, &why).await? {
            return done(format!("Erased {whom}."));
        }
        done(format!("Erased {whom}. The name leaves the database's files as soon as nothing is reading them."))
    }
}

fn with_former(joining: &str, former: &[PlayerId]) -> String {
    if former.is_empty() {
        String::new()
    } else {
        format!("{joining} {} of that name", count(former.len(), "earlier guest"))
    }
}
