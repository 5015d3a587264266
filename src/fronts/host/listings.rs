//! What an operator can look at.

use std::time::Duration;

use serde_json::json;

use super::operator::Operator;
use crate::base::metrics::METRICS;
use crate::base::refusal::Result;
use crate::base::text::{count, listed, padded};
use crate::fronts::line::{Printout, listing};
use crate::lobby::{Front, RosterEntry};
use crate::model::{Connection, Player};

impl Operator<'_> {
    pub async fn status(&self) -> Result<Printout> {
        let arcade = self.arcade()?;
        self.store().check_health().await?;
        let sessions = METRICS.sessions.get();
        let players = arcade.lobby.headcount();
        let matches = arcade.matches.live().count();
        let uptime = (arcade.clock.now() - self.launch()?.at).as_secs();
        let version = env!("CARGO_PKG_VERSION");
        let connections = METRICS.connections.get();
        let counts = [count(connections, "connection"), count(players, "player"), count(matches, "live match")];
        let text = format!(
            "arcade {version} is running, up {}: {}.",
            humantime::format_duration(Duration::from_secs(uptime)),
            listed(counts)
        );
        let json = json!({"version": version, "uptime_seconds": uptime, "connections": connections,
                          "sessions": sessions,
                          "players": players, "matches": matches});
        Ok(Printout::new(text, &json))
    }

    pub fn who(&self) -> Result<Printout> {
        let mut lines = Vec::new();
        let mut sessions = Vec::new();
        let zone = self.zone();
        for RosterEntry { identity, since, front, .. } in self.arcade()?.lobby.entries() {
            let Connection { key, address, .. } = &identity.connection;
            let name = identity.player().map(|player| player.name.get());
            let column = padded(&identity.player().map_or("(no name yet)".into(), Player::label), 13);
            lines.push(format!("{column} {address:<15} {} {}", zone.show(since), key.as_deref().unwrap_or("guest")));
            sessions.push(json!({"name": name, "guest": !identity.has_key(), "program": identity.is_program(),
                                 "fingerprint": key, "address": address,
                                 "since": since, "full_screen": front == Front::FullScreen}));
        }
        Ok(Printout::new(listing("", lines, "Nobody is online."), &json!({"sessions": sessions})))
    }

    pub async fn audit(&self) -> Result<Printout> {
        let acts = self.store().audit().await?;
        let zone = self.zone();
        let lines = acts.iter().map(|act| {
            let subject = act.player.as_ref().map_or(String::new(), |name| format!(" {name}"));
            format!("{} {}: {}{subject} {}", zone.show(act.at), act.operator, act.action, act.detail)
                .trim_end()
                .to_owned()
        });
        Ok(Printout::new(listing("", lines, "Nothing has been done yet."), &json!({"entries": acts})))
    }
}
