//! Bans, mutes, renaming and erasing, and the audit log that records each in the same transaction.

use std::fmt;
use std::net::IpAddr;

use ipnet::IpNet;
use rusqlite::{Connection, params};
use serde::Serialize;

use super::players::give_name;
use super::{Naming, Result, Sql, Store, Weight};
use crate::calendar::Time;
use crate::player::{Name, PlayerId};
use crate::refusal::{Refusal, refuse};

/// Not a valid name, so nobody can take it.
pub const ERASED_NAME: &str = "(erased)";
const AUDIT_SHOWN: u32 = 1000;

/// Something that an operator did.
pub struct Act {
    pub operator: String,
    pub action: &'static str,
    /// By id, so that erasing a player takes their name out of the log too.
    pub player: Option<PlayerId>,
    pub detail: String,
}

impl Act {
    pub(super) fn log(&self, db: &Connection) -> Result<()> {
        let sql = "INSERT INTO audit (at, operator, action, player_id, detail) VALUES (?, ?, ?, ?, ?)";
        Ok(db.run(sql, params![Time::now(), self.operator, self.action, self.player, self.detail]).map(drop)?)
    }
}

#[derive(Serialize)]
pub struct Audited {
    pub at: Time,
    pub operator: String,
    pub action: String,
    pub player: Option<String>,
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Penalty {
    Ban,
    Mute,
}

impl Penalty {
    pub fn name(self) -> &'static str {
        ["ban", "mute"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    Player(PlayerId, String),
    Key(String),
    Network(IpNet),
}

impl Target {
    pub fn covers(&self, player: Option<PlayerId>, key: Option<&str>, address: IpAddr) -> bool {
        match self {
            Self::Player(id, _) => player == Some(*id),
            Self::Key(fingerprint) => key == Some(fingerprint),
            Self::Network(network) => network.contains(&address),
        }
    }

    pub fn player(&self) -> Option<PlayerId> {
        if let Self::Player(id, _) = self { Some(*id) } else { None }
    }

    /// Its text, unless it is a player.
    pub fn impersonal(&self) -> Option<String> {
        self.player().is_none().then(|| self.to_string())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(_, text) | Self::Key(text) => text.fmt(formatter),
            Self::Network(network) => network.fmt(formatter),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Sanction {
    pub penalty: Penalty,
    pub target: Target,
    pub until: Option<Time>,
    pub reason: String,
}

impl Sanction {
    pub fn is_in_force(&self) -> bool {
        self.until.is_none_or(|until| until > Time::now())
    }

    /// ` until 2027-01-01T00:00:00Z: spam`, or as much of that as there is.
    pub fn terms(&self) -> String {
        let until = self.until.map_or(String::new(), |until| format!(" until {until}"));
        if self.reason.is_empty() { until } else { format!("{until}: {}", self.reason) }
    }

    pub fn refusal(&self) -> Refusal {
        match self.penalty {
            Penalty::Ban => Refusal::new("banned", format!("You are banned from this arcade{}.", self.terms())),
            Penalty::Mute => Refusal::new("muted", format!("You are muted{}.", self.terms())),
        }
    }
}

impl Store {
    pub fn check_sanctions(
        &self,
        penalty: Penalty,
        player: Option<PlayerId>,
        key: Option<&str>,
        address: IpAddr,
    ) -> Result<(), Refusal> {
        let applies = |each: &&Sanction| {
            each.penalty == penalty && each.target.covers(player, key, address) && each.is_in_force()
        };
        self.latest.borrow().sanctions.iter().find(applies).map_or(Ok(()), |sanction| Err(sanction.refusal()))
    }

    /// Replaces any like it on the same target.
    pub async fn impose(&self, sanction: Sanction, act: Act) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| {
            let Sanction { penalty, target, until, reason } = &sanction;
            lift(db, *penalty, target)?;
            let sql = "INSERT INTO sanctions (kind, player_id, target, until, reason) VALUES (?, ?, ?, ?, ?)";
            db.run(sql, params![penalty.name(), target.player(), target.impersonal(), until, reason])?;
            act.log(db)
        })
        .await
    }

    pub async fn lift(&self, penalty: Penalty, target: Target, act: Act) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| match lift(db, penalty, &target)? {
            0 => refuse("no_sanction", format!("There is no {} on {target}.", penalty.name()))?,
            _ => act.log(db),
        })
        .await
    }

    pub async fn impose_name(&self, player: PlayerId, name: Name, act: Act) -> Result<(), Refusal> {
        let visits = self.visits.clone();
        self.write(Weight::Lasting, move |db| {
            give_name(db, &visits, player, &Naming::Chosen(name)).and_then(|_| act.log(db))
        })
        .await
    }

    /// The row stays, nameless, so that the player's opponents keep their history.
    pub async fn erase(&self, player: PlayerId, act: Act) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| {
            db.run(
                "DELETE FROM daily_attempts WHERE fingerprint IN (SELECT fingerprint FROM keys WHERE player_id = ?)",
                [player],
            )?;
            for table in ["keys", "ignores", "scores", "ratings", "sanctions"] {
                db.run(&format!("DELETE FROM {table} WHERE player_id = ?"), [player])?;
            }
            db.run("UPDATE audit SET detail = '' WHERE player_id = ?", [player])?;
            let sql = "UPDATE players SET name = ?, erased = 1, case_key = NULL, look_key = NULL, preferences = NULL,
                       resume_hash = NULL WHERE id = ?";
            db.run(sql, params![ERASED_NAME, player])?;
            act.log(db)
        })
        .await
    }

    /// For an act that changes nothing else in the store.
    pub async fn log_act(&self, act: Act) -> Result<(), Refusal> {
        self.write(Weight::Lasting, move |db| act.log(db)).await
    }

    /// The latest acts, oldest first.
    pub async fn audit(&self) -> Result<Vec<Audited>, Refusal> {
        let sql = "SELECT at, operator, action, name, detail FROM audit LEFT JOIN players ON players.id = player_id
                   WHERE audit.id > (SELECT max(id) FROM audit) - ? ORDER BY audit.id";
        let read = |row: &rusqlite::Row| {
            let (at, operator, action, player, detail) = row.try_into()?;
            Ok(Audited { at, operator, action, player, detail })
        };
        self.read(move |db| Ok(db.all(sql, [AUDIT_SHOWN], read)?)).await
    }
}

fn lift(db: &Connection, penalty: Penalty, target: &Target) -> Result<usize> {
    let sql = "DELETE FROM sanctions WHERE kind = ? AND player_id IS ? AND target IS ?";
    Ok(db.run(sql, params![penalty.name(), target.player(), target.impersonal()])?)
}

pub(super) fn in_force(db: &Connection) -> Result<Vec<Sanction>> {
    let sql = "SELECT kind = 'ban', player_id, coalesce(name, target), until, reason
               FROM sanctions LEFT JOIN players ON players.id = player_id WHERE coalesce(until > ?, 1) ORDER BY sanctions.id";
    Ok(db.all(sql, [Time::now()], |row| {
        let (is_ban, player, text, until, reason): (bool, Option<PlayerId>, String, _, _) = row.try_into()?;
        let target = match player {
            Some(player) => Target::Player(player, text),
            None => text.parse().map_or(Target::Key(text), Target::Network),
        };
        Ok(Sanction { penalty: if is_ban { Penalty::Ban } else { Penalty::Mute }, target, until, reason })
    })?)
}
