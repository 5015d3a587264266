//! Chat, ignoring, challenges, preferences and keys.

use super::visitor::{Event, Visitor};
use crate::code::LinkCode;
use crate::game::Discipline;
use crate::lobby::{Hall, SessionId};
use crate::matches::ChatLine;
use crate::player::{Player, PlayerId};
use crate::refusal::{Refusal, refuse};
use crate::store::{Credential, LinkedKey, Penalty};
use crate::term::Preferences;
use crate::text;

pub const MAX_CHAT_CHARS: usize = 200;

impl Visitor {
    /// To the match if the visitor is at one, and otherwise to the lobby.
    pub async fn say(&mut self, text: &str) -> Result<(), Refusal> {
        let text = text::clean(text);
        if self.table.is_some() && self.seat().is_none() {
            return refuse("spectator", "Spectators can only watch.");
        } else if text.is_empty() {
            return refuse("usage", "There is nothing to say.");
        } else if text.chars().count() > MAX_CHAT_CHARS {
            return refuse("chat_too_long", format!("A chat line is at most {MAX_CHAT_CHARS} characters."));
        }
        let line = ChatLine { from: self.named_player().await?, text };
        self.check_sanctions(Penalty::Mute)?;
        self.allow_remark(line.from.id)?;
        match &self.table {
            Some(table) => table.say(line).await,
            None => self.arcade.lobby.ask(|hall| hall.say(line)).await,
        }
    }

    pub fn ignores(&self, other: PlayerId) -> bool {
        self.account.as_ref().is_some_and(|account| account.ignored.contains(&other))
    }

    pub async fn set_ignored(&mut self, other: PlayerId, ignored: bool) -> Result<(), Refusal> {
        let player = self.named_player().await?.id;
        if other == player {
            return refuse("usage", "You cannot ignore yourself.");
        }
        self.arcade.store.set_ignored(player, other, ignored).await?;
        self.arcade.lobby.ask(move |hall| hall.note_ignoring(player, other, ignored)).await?;
        self.note_ignoring(other, ignored);
        Ok(())
    }

    pub(super) fn note_ignoring(&mut self, other: PlayerId, ignored: bool) {
        if let Some(account) = &mut self.account {
            account.ignored.retain(|&listed| listed != other);
            account.ignored.extend(ignored.then_some(other));
        }
    }

    pub(super) fn on_challenge(&mut self, challenger: Player, discipline: Discipline) -> Option<Event> {
        if self.ignores(challenger.id) {
            self.decline(challenger.id, "has declined");
            None
        } else if self.is_playing() {
            self.decline(challenger.id, "is in a match");
            None
        } else {
            self.challenges.retain(|(earlier, _)| earlier.id != challenger.id);
            self.challenges.push((challenger.clone(), discipline));
            Some(Event::Challenged(challenger, discipline))
        }
    }

    pub fn decline(&mut self, challenger: PlayerId, excuse: &str) {
        self.challenges.retain(|(listed, _)| listed.id != challenger);
        if let Some(Player { id, name, .. }) = self.player().cloned() {
            let why = Refusal::new("declined", format!("{name} {excuse}."));
            self.arcade.lobby.tell(move |hall| hall.decline(id, challenger, why));
        }
    }

    /// They hold for this session even if they cannot be saved.
    pub async fn prefer(&mut self, preferences: Preferences) -> Result<(), Refusal> {
        self.preferences = preferences;
        match self.player() {
            Some(player) => self.arcade.store.save_preferences(player.id, preferences).await,
            None => Ok(()),
        }
    }

    pub fn key(&self) -> Result<String, Refusal> {
        match &self.credential {
            Credential::Key(key) => Ok(key.clone()),
            Credential::Guest(_) => refuse("needs_key", "A guest has no keys. Connect with an SSH key."),
        }
    }

    pub async fn keys(&self) -> Result<Vec<LinkedKey>, Refusal> {
        self.key()?;
        match self.player() {
            Some(player) => self.arcade.store.keys(player.id).await,
            None => Ok(Vec::new()),
        }
    }

    pub async fn issue_link(&mut self) -> Result<LinkCode, Refusal> {
        self.key()?;
        let player = self.named_player().await?.id;
        self.arcade.lobby.ask(move |hall| hall.issue_link(player)).await
    }

    pub async fn redeem_link(&mut self, code: LinkCode) -> Result<(), Refusal> {
        let key = self.key()?;
        self.check_guesses()?;
        let redeemed = self.arcade.lobby.ask(move |hall| hall.redeem_link(&code)).await?;
        let (player, put_back) = redeemed.map_err(|refusal| self.wrong_guess(refusal))?;
        self.arcade.store.link_key(player, key.clone()).await.inspect_err(|_| self.arcade.lobby.tell(put_back))?;
        self.dismiss_sessions_of(key, "This key has been linked to another player. Connect again.", self.session())
            .await?;
        self.sign_in(self.credential.clone()).await.map(drop)
    }

    pub async fn unlink(&mut self, key: String) -> Result<(), Refusal> {
        let asking = self.key()?;
        let player = self.player().ok_or_else(|| Refusal::new("unknown_key", "That is not one of your keys."))?.id;
        self.arcade.store.unlink_key(player, key.clone(), asking).await?;
        self.dismiss_sessions_of(key, "This key has been removed from its player.", None).await
    }

    async fn dismiss_sessions_of(&self, key: String, why: &str, spared: Option<SessionId>) -> Result<(), Refusal> {
        let why = Refusal::new("key_changed", why);
        let dismiss = move |hall: &mut Hall| {
            hall.dismiss(&why, |session, member| Some(session) != spared && member.key.as_ref() == Some(&key));
        };
        self.arcade.lobby.ask(dismiss).await
    }
}
