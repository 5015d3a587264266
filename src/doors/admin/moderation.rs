//! Acting on players: kicks, mutes and bans.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::operator::{Done, Operator, done, operator_text};
use super::request::DRY_RUN;
use crate::base::rate::origin;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::sync::lock;
use crate::base::text::{self, count, listed};
use crate::config::parse_network;
use crate::model::{Caller, Identity, NewGuests, Penalty, Player, Sanction, Target};

const NAMES_SHOWN: usize = 10;

impl Operator<'_> {
    /// The player of that name, stored so that the audit log can refer to them.
    pub(super) async fn player(&self, name: &str) -> Result<Player, Refusal> {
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

    /// Whoever is online and covered.
    fn covered(&self, target: &Target) -> Vec<Arc<Identity>> {
        let members = self.arcade().map(|arcade| arcade.lobby.members()).unwrap_or_default();
        members.into_iter().map(|member| member.identity).filter(|identity| covers(target, identity)).collect()
    }

    /// A guest could be someone new in another session, so what is done to one is done to their connection.
    fn guests_callers(&self, target: &Target) -> Vec<Caller> {
        let guests = self.covered(target).into_iter().filter(|identity| !identity.has_key());
        guests.map(|guest| guest.caller.clone()).collect()
    }

    /// Returns how many sessions were ended.
    fn dismiss(&self, target: &Target, why: &Refusal) -> usize {
        let Ok(arcade) = self.arcade() else { return 0 };
        let connections: HashSet<_> = self.guests_callers(target).iter().map(|caller| caller.connection).collect();
        let is_on_one = |identity: &Identity| !identity.has_key() && connections.contains(&identity.caller.connection);
        arcade.lobby.dismiss(why, |_, identity| covers(target, identity) || is_on_one(identity))
    }

    /// `2 people: ann, bo`
    fn crowd(&self, target: &Target) -> String {
        let mut seen = HashSet::new();
        let mut people = self.covered(target);
        people.retain(|identity| identity.id().is_none_or(|player| seen.insert(player)));
        let names: Vec<_> = people.iter().filter_map(|identity| Some(identity.player()?.name.clone())).collect();
        let crowd = count(people.len(), "person");
        if (1..=NAMES_SHOWN).contains(&names.len()) { format!("{crowd}: {}", listed(names)) } else { crowd }
    }

    pub(super) fn preview_ban(&self, target: &Target) -> Done {
        done(format!("Banning {target} would throw out {}.\n{DRY_RUN}", self.crowd(target)))
    }

    pub(super) async fn kick(&self, name: &str) -> Done {
        self.arcade()?;
        let player = self.store().find_player(name).await?;
        // Only the audit log needs a guest to be stored, and a kick does not wait for that to be possible.
        drop(self.store().keep_guest(player.clone()).await);
        let target = Target::Player(player.id, player.name);
        for caller in self.guests_callers(&target) {
            lock(&caller.conduct).is_kicked = true;
        }
        let ended =
            self.dismiss(&target, &Refusal::new(Code::Kicked, "An operator has kicked you out of this session."));
        if ended == 0 {
            return refuse(Code::NotOnline, format!("{target} is not online."));
        }
        self.logged(self.act("kick", target.player(), ""), format!("Ended {}.", count(ended, "session"))).await
    }

    pub(super) async fn impose(
        &self,
        penalty: Penalty,
        target: Target,
        span: Option<Duration>,
        reason: Option<String>,
    ) -> Done {
        let reason = reason.as_deref().map(operator_text).transpose()?.unwrap_or_default();
        let until = span.map(|span| self.backend.clock.time().plus(span));
        let new_guests = self.new_guests_like(&target).filter(|_| penalty == Penalty::Mute);
        let sanction = Sanction { penalty, target: target.clone(), until, reason, new_guests };
        let detail = target.impersonal().unwrap_or_default() + &sanction.details();
        let act = self.act(penalty.name(), target.player(), &detail);
        let thrown_out = match penalty {
            Penalty::Ban => self.covered(&target).iter().filter_map(|identity| identity.id()).collect(),
            Penalty::Mute => Vec::new(),
        };
        self.store().impose(sanction.clone(), thrown_out, act).await?;
        if penalty == Penalty::Mute {
            let others =
                new_guests.map(|_| "\nThey are a guest, so new guests from their address are muted for as long.");
            return done(format!("Muted {target}{}.{}", sanction.details(), others.unwrap_or_default()));
        }
        let crowd = self.crowd(&target);
        let ended = count(self.dismiss(&target, &sanction.refusal()), "session");
        done(format!("Banned {target}{}. Ended {ended}.\nThat threw out {crowd}.", sanction.details()))
    }

    /// Whom a guest could come back as.
    fn new_guests_like(&self, target: &Target) -> Option<NewGuests> {
        let player = target.player()?;
        let is_it = |sanction: &&Sanction| sanction.target.player() == Some(player);
        let already = self.store().sanctions().iter().filter(is_it).find_map(|each| each.new_guests);
        let address = self.arcade().ok().and_then(|arcade| arcade.lobby.address_of_guest(player));
        already.or(address.map(|address| NewGuests { from: origin(address), after: self.store().last_player_id() }))
    }

    pub(super) async fn lift(&self, penalty: Penalty, target: Target) -> Done {
        let action = if penalty == Penalty::Ban { "unban" } else { "unmute" };
        self.store()
            .lift(penalty, target.clone(), self.act(action, target.player(), &target.impersonal().unwrap_or_default()))
            .await?;
        done(format!("Lifted the {} on {target}.", penalty.name()))
    }
}

fn covers(target: &Target, identity: &Identity) -> bool {
    target.covers(identity.id(), identity.caller.key.as_deref(), identity.caller.address)
}
