//! Acting on players: kicks, mutes, bans, renaming and erasing.

use std::sync::Arc;
use std::time::Duration;

use super::operator::{Done, Operator, done, operator_text};
use super::request::Answer;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::text::{self, count};
use crate::config::parse_network;
use crate::model::{Name, Penalty, Player, PlayerId, Sanction, Target};
use crate::session::Exclusive;
use crate::store::ERASED_NAME;

impl Operator<'_> {
    /// The player of that name, stored so that the audit log can refer to them.
    async fn player(&self, name: &str) -> Result<Player, Refusal> {
        let player = self.store().find_player(name).await?;
        if player.guest {
            self.store().keep_guest(player.clone()).await?;
        }
        Ok(player)
    }

    pub(super) async fn player_target(&self, name: &str) -> Result<Target, Refusal> {
        let player = self.player(name).await?;
        Ok(Target::Player(player.id, player.name))
    }

    pub(super) async fn target(&self, text: &str) -> Result<Target, Refusal> {
        let is_hash = |hash: &str| {
            hash.len() == 43 && hash.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
        };
        if let Some(network) = parse_network(text) {
            Ok(Target::Network(network))
        } else if text.strip_prefix("SHA256:").is_some_and(is_hash) {
            Ok(Target::Key(text.into()))
        } else if text.contains([':', '.', '/']) {
            let text = text::quoted(text);
            refuse(Code::Usage, format!("{text} is not a name, a SHA256: fingerprint, an address or a network."))
        } else {
            self.player_target(text).await
        }
    }

    /// Returns how many sessions were ended.
    fn dismiss(&self, target: &Target, why: &Refusal) -> usize {
        let Ok(arcade) = self.arcade() else { return 0 };
        arcade.lobby.dismiss(why, |_, identity| {
            target.covers(identity.id(), identity.caller.key.as_deref(), identity.caller.address)
        })
    }

    async fn hold_back(&self, player: PlayerId) -> Option<Exclusive> {
        Some(self.arcade().ok()?.lock_player(player).await)
    }

    pub(super) async fn kick(&self, name: &str) -> Done {
        self.arcade()?;
        let target = self.player_target(name).await?;
        let ended =
            self.dismiss(&target, &Refusal::new(Code::Kicked, "An operator has kicked you out of this session."));
        if ended == 0 {
            return refuse(Code::NotOnline, format!("{target} is not online."));
        }
        self.store().log_act(self.act("kick", target.player(), "")).await?;
        done(format!("Ended {}.", count(ended, "session")))
    }

    pub(super) async fn impose(
        &self,
        penalty: Penalty,
        target: Target,
        span: Option<Duration>,
        reason: Option<String>,
    ) -> Done {
        let reason = reason.as_deref().map(operator_text).transpose()?.unwrap_or_default();
        let sanction = Sanction {
            penalty,
            target: target.clone(),
            until: span.map(|span| self.backend.clock.time().plus(span)),
            reason,
        };
        let detail = target.impersonal().unwrap_or_default() + &sanction.details();
        self.store().impose(sanction.clone(), self.act(penalty.name(), target.player(), &detail)).await?;
        if penalty == Penalty::Mute {
            return done(format!("Muted {target}{}.", sanction.details()));
        }
        let ended = self.dismiss(&target, &sanction.refusal());
        done(format!("Banned {target}{}. Ended {}.", sanction.details(), count(ended, "session")))
    }

    pub(super) async fn lift(&self, penalty: Penalty, target: Target) -> Done {
        let action = if penalty == Penalty::Ban { "unban" } else { "unmute" };
        self.store()
            .lift(penalty, target.clone(), self.act(action, target.player(), &target.impersonal().unwrap_or_default()))
            .await?;
        done(format!("Lifted the {} on {target}.", penalty.name()))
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

    pub(super) async fn rename(&self, old: &str, name: Name) -> Done {
        let (player, former) = self.bearers(old).await?;
        let _held_back = self.hold_back(player.id).await;
        let act = self.act("player rename", Some(player.id), &format!("from {}", player.name));
        let account = self.store().impose_name(player.id, former.clone(), name.clone(), act).await?;
        if let Ok(arcade) = self.arcade() {
            arcade.matches.rename(&account.player);
            arcade.lobby.update(Arc::new(account));
            arcade.lobby.rename_speakers(&player.name, name.as_str());
        }
        done(format!("{} is now {name}{}.", player.name, with_former(", along with", &former)))
    }

    pub(super) async fn erase(&self, name: &str) -> Done {
        let (Player { id, name, guest }, former) = self.bearers(name).await?;
        let whom = format!("{name}{}", with_former(" and", &former));
        if !self.agreed {
            return Ok(Answer::Warning(format!(
                "This deletes the name, keys, scores and ratings of {whom}, and any ban on that name. \
                 It cannot be undone."
            )));
        }
        let held_back = self.hold_back(id).await;
        self.store().erase(id, former, self.act("player erase", Some(id), "")).await?;
        self.dismiss(
            &Target::Player(id, name.clone()),
            &Refusal::new(Code::Erased, "An operator has erased your player."),
        );
        drop(held_back);
        if let Ok(arcade) = self.arcade() {
            arcade.lobby.rename_speakers(&name, ERASED_NAME);
            arcade.matches.rename(&Player { id, name: ERASED_NAME.into(), guest });
            if let Some(held) = self.store().held_match(id).await? {
                arcade.matches.abandon(&held.id, Some(id)).await?;
            }
        }
        self.store().finish_erasing().await?;
        if self.store().forget_earlier_states().await {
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
