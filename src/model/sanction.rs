//! Bans and mutes, and whom they cover.

use std::fmt;
use std::net::IpAddr;

use ipnet::IpNet;

use super::identity::Identity;
use super::player::PlayerId;
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Refusal};
use crate::base::zone::Zone;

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
    /// Set for the mute of a guest, who could come back as someone new.
    pub new_guests: Option<NewGuests>,
}

/// The guests who have come from one place since a certain moment. Those who were there before are not among them.
#[derive(Debug, Clone, Copy)]
pub struct NewGuests {
    pub from: IpNet,
    /// The last id that had been given out at that moment.
    pub after: PlayerId,
}

impl NewGuests {
    pub fn include(self, identity: &Identity) -> bool {
        let is_new = identity.id().is_none_or(|player| player > self.after);
        is_new && identity.ssh_keys().next().is_none() && self.from.contains(&identity.connection.address)
    }
}

impl Sanction {
    pub fn is_in_force(&self, now: Time) -> bool {
        self.until.is_none_or(|until| until > now)
    }

    /// ` until 2027-01-01 00:00 UTC: spam`, or as much of that as there is.
    pub fn details(&self, zone: &Zone) -> String {
        let until = self.until.map_or(String::new(), |until| format!(" until {}", zone.show(until)));
        if self.reason.is_empty() { until } else { format!("{until}: {}", self.reason) }
    }

    pub fn refusal(&self) -> Refusal {
        match self.penalty {
            Penalty::Ban => {
                Refusal::new(Code::Banned, format!("You are banned from this arcade{}.", self.details(&Zone::UTC)))
            }
            Penalty::Mute => Refusal::new(Code::Muted, format!("You are muted{}.", self.details(&Zone::UTC))),
        }
    }

    pub fn refusal_of_new_guest(&self) -> Refusal {
        let message =
            format!("New guests from your address are muted{}. Players with a key are not.", self.details(&Zone::UTC));
        Refusal::new(Code::Muted, message)
    }
}
