//! A host's orders about people: announcements, kicks, mutes and bans.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use clap::Subcommand;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::sql;
use crate::base::rate::origin;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::sync::lock;
use crate::base::text::{self, count, listed};
use crate::config::parse_network;
use crate::fronts::host::{DRY_RUN, Done, JsonFlag, Operator, done, operator_text};
use crate::fronts::line::{Printout, listing};
use crate::model::{BROWSER_KEY_PREFIX, Connection, Identity, NewGuests, Penalty, Sanction, Target};

const NAMES_SHOWN: usize = 10;

#[derive(Clone, Subcommand, Serialize, Deserialize)]
pub enum ModerationAct {
    /// Show a line of text to everyone who is online
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// End a player's sessions
    Kick { name: String },
    /// Stop a player from chatting, challenging and changing their name
    Mute {
        name: String,
        /// For how long, such as 30m or 1h; otherwise until unmuted
        #[arg(long = "for", value_name = "TIME", value_parser = humantime::parse_duration)]
        span: Option<Duration>,
    },
    /// Let a player chat again
    Unmute { name: String },
    /// Keep a player, a key or a network out, and end their sessions
    Ban {
        #[arg(value_name = "NAME|FINGERPRINT|CIDR")]
        target: String,
        /// For how long, such as 12h or 7d; otherwise until unbanned
        #[arg(long = "for", value_name = "TIME", value_parser = humantime::parse_duration)]
        span: Option<Duration>,
        /// Shown to whoever is banned
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
        /// Only say how many people it would throw out
        #[arg(long)]
        dry_run: bool,
    },
    /// Lift a ban
    Unban {
        #[arg(value_name = "NAME|FINGERPRINT|CIDR")]
        target: String,
    },
    /// List the bans and mutes in force
    Bans(JsonFlag),
    /// Empty the lobby's chat
    #[command(subcommand)]
    Chat(ChatAct),
}

#[derive(Clone, Subcommand, Serialize, Deserialize)]
pub enum ChatAct {
    /// Take every line out of the lobby's chat
    Clear,
}

impl ModerationAct {
    pub fn needs_server(&self) -> bool {
        matches!(self, Self::Announce { .. } | Self::Kick { .. } | Self::Chat(_))
    }
}

pub async fn obey(operator: &Operator<'_>, act: ModerationAct) -> Done {
    match act {
        ModerationAct::Announce { text } => announce(operator, &text.join(" ")).await,
        ModerationAct::Kick { name } => kick(operator, &name).await,
        ModerationAct::Mute { name, span } => {
            impose(operator, Penalty::Mute, player_target(operator, &name).await?, span, None).await
        }
        ModerationAct::Unmute { name } => lift(operator, Penalty::Mute, player_target(operator, &name).await?).await,
        ModerationAct::Ban { target, dry_run: true, .. } => {
            preview_ban(operator, &find_target(operator, &target).await?)
        }
        ModerationAct::Ban { target, span, reason, .. } => {
            impose(operator, Penalty::Ban, find_target(operator, &target).await?, span, reason).await
        }
        ModerationAct::Unban { target } => lift(operator, Penalty::Ban, find_target(operator, &target).await?).await,
        ModerationAct::Chat(ChatAct::Clear) => clear_chat(operator).await,
        ModerationAct::Bans(output) => done(bans(operator).into_form(output.json)),
    }
}

async fn announce(operator: &Operator<'_>, text: &str) -> Done {
    let lobby = &operator.arcade()?.lobby;
    let text = operator_text(text)?;
    let sessions = count(lobby.announce(&text), "session");
    operator.logged(operator.act("announce", None, &text), format!("Announced to {sessions}.")).await
}

async fn clear_chat(operator: &Operator<'_>) -> Done {
    let lines = count(operator.arcade()?.lobby.clear_chat(), "line");
    operator.logged(operator.act("chat clear", None, ""), format!("Cleared {lines} of chat.")).await
}

fn bans(operator: &Operator<'_>) -> Printout {
    let now = operator.store().clock().time();
    let sanctions: Vec<_> = operator.store().sanctions().iter().filter(|each| each.is_in_force(now)).cloned().collect();
    let lines = sanctions.iter().map(|each| {
        let others = each.new_guests.map_or(String::new(), |guests| format!(" and new guests from {}", guests.from));
        format!("{} {}{others}{}", each.penalty.name(), each.target, each.details(&operator.zone()))
    });
    let [bans, mutes] = [Penalty::Ban, Penalty::Mute].map(|penalty| {
        let chosen = sanctions.iter().filter(|each| each.penalty == penalty);
        chosen
            .map(|each| json!({"target": each.target.to_string(), "until": each.until, "reason": each.reason}))
            .collect::<Value>()
    });
    Printout::new(listing("", lines, "Nobody is banned or muted."), &json!({"bans": bans, "mutes": mutes}))
}

async fn player_target(operator: &Operator<'_>, name: &str) -> Result<Target> {
    let player = operator.player(name).await?;
    Ok(Target::Player(player.id, player.name.get()))
}

async fn find_target(operator: &Operator<'_>, text: &str) -> Result<Target> {
    let is_hash =
        |hash: &str| hash.len() == 43 && hash.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte));
    if let Some(network) = parse_network(text) {
        Ok(Target::Network(network))
    } else if text.strip_prefix("SHA256:").or(text.strip_prefix(BROWSER_KEY_PREFIX)).is_some_and(is_hash) {
        Ok(Target::Key(text.into()))
    } else if text.contains([':', '.', '/']) {
        let text = text::quoted(text);
        refuse(Code::Usage, format!("{text} is not a name, a SHA256: or web: fingerprint, an address or a network."))
    } else {
        player_target(operator, text).await
    }
}

/// Whoever is online and covered.
fn covered(operator: &Operator<'_>, target: &Target) -> Vec<Arc<Identity>> {
    let entries = operator.arcade().map(|arcade| arcade.lobby.entries()).unwrap_or_default();
    entries.into_iter().map(|entry| entry.identity).filter(|identity| covers(target, identity)).collect()
}

/// A guest could be someone new in another session, so what is done to one is done to their connection.
fn guests_connections(operator: &Operator<'_>, target: &Target) -> Vec<Connection> {
    let guests = covered(operator, target).into_iter().filter(|identity| !identity.has_key());
    guests.map(|guest| guest.connection.clone()).collect()
}

/// Returns how many sessions were ended.
fn dismiss(operator: &Operator<'_>, target: &Target, why: &Refusal) -> usize {
    let Ok(arcade) = operator.arcade() else { return 0 };
    let connections: HashSet<_> =
        guests_connections(operator, target).iter().map(|connection| connection.number).collect();
    let is_on_one = |identity: &Identity| !identity.has_key() && connections.contains(&identity.connection.number);
    arcade.lobby.dismiss(why, |_, identity| covers(target, identity) || is_on_one(identity))
}

/// `2 people: ann, bo`
fn crowd(operator: &Operator<'_>, target: &Target) -> String {
    let mut seen = HashSet::new();
    let mut people = covered(operator, target);
    people.retain(|identity| identity.id().is_none_or(|player| seen.insert(player)));
    let names: Vec<_> = people.iter().filter_map(|identity| Some(identity.player()?.name.clone())).collect();
    let crowd = count(people.len(), "person");
    if (1..=NAMES_SHOWN).contains(&names.len()) { format!("{crowd}: {}", listed(names)) } else { crowd }
}

fn preview_ban(operator: &Operator<'_>, target: &Target) -> Done {
    done(format!("Banning {target} would throw out {}.\n{DRY_RUN}", crowd(operator, target)))
}

async fn kick(operator: &Operator<'_>, name: &str) -> Done {
    operator.arcade()?;
    let player = operator.store().find_player(name).await?;
    // Only the audit log needs a guest to be stored, and a kick does not wait for that to be possible.
    drop(operator.store().keep_guest(player.clone()).await);
    let target = Target::Player(player.id, player.name.get());
    for connection in guests_connections(operator, &target) {
        lock(&connection.conduct).is_kicked = true;
    }
    let ended =
        dismiss(operator, &target, &Refusal::new(Code::Kicked, "An operator has kicked you out of this session."));
    if ended == 0 {
        return refuse(Code::NotOnline, format!("{target} is not online."));
    }
    operator.logged(operator.act("kick", target.player(), ""), format!("Ended {}.", count(ended, "session"))).await
}

async fn impose(
    operator: &Operator<'_>,
    penalty: Penalty,
    target: Target,
    span: Option<Duration>,
    reason: Option<String>,
) -> Done {
    let reason = reason.as_deref().map(operator_text).transpose()?.unwrap_or_default();
    let until = span.map(|span| operator.store().clock().time().plus(span));
    let new_guests = new_guests_like(operator, &target).filter(|_| penalty == Penalty::Mute);
    let sanction = Sanction { penalty, target: target.clone(), until, reason, new_guests };
    let detail = target.impersonal().unwrap_or_default() + &sanction.details(&operator.zone());
    let act = operator.act(penalty.name(), target.player(), &detail);
    let thrown_out = match penalty {
        Penalty::Ban => covered(operator, &target).iter().filter_map(|identity| identity.id()).collect(),
        Penalty::Mute => Vec::new(),
    };
    let imposed = sanction.clone();
    operator.store().write_logged(act, |db| sql::impose(db, imposed, thrown_out)).await?;
    if penalty == Penalty::Mute {
        let others = new_guests.map(|_| "\nThey are a guest, so new guests from their address are muted for as long.");
        return done(format!("Muted {target}{}.{}", sanction.details(&operator.zone()), others.unwrap_or_default()));
    }
    let crowd = crowd(operator, &target);
    let ended = count(dismiss(operator, &target, &sanction.refusal()), "session");
    done(format!("Banned {target}{}. Ended {ended}.\nThat threw out {crowd}.", sanction.details(&operator.zone())))
}

/// Whom a guest could come back as.
fn new_guests_like(operator: &Operator<'_>, target: &Target) -> Option<NewGuests> {
    let player = target.player()?;
    let is_it = |sanction: &&Sanction| sanction.target.player() == Some(player);
    let already = operator.store().sanctions().iter().filter(is_it).find_map(|each| each.new_guests);
    let address = operator.arcade().ok().and_then(|arcade| arcade.lobby.address_of_guest(player));
    already.or(address.map(|address| NewGuests { from: origin(address), after: operator.store().online().last_id() }))
}

async fn lift(operator: &Operator<'_>, penalty: Penalty, target: Target) -> Done {
    let action = if penalty == Penalty::Ban { "unban" } else { "unmute" };
    let act = operator.act(action, target.player(), &target.impersonal().unwrap_or_default());
    let lifted = format!("Lifted the {} on {target}.", penalty.name());
    operator.store().write_logged(act, move |db| sql::lift(db, penalty, &target)).await?;
    done(lifted)
}

fn covers(target: &Target, identity: &Identity) -> bool {
    let covers = |key| target.covers(identity.id(), key, identity.connection.address);
    covers(identity.connection.key.as_deref()) || identity.ssh_keys().map(Some).any(covers)
}
