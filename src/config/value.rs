//! How each kind of setting is read from text, and written back.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;
use ipnet::IpNet;

use super::address::{PublicAddress, WebAddress};
use crate::base::text::{clean, columns, quoted};
use crate::base::zone::Zone;

pub trait Value: Sized {
    fn parse(text: &str, base: &Path) -> Result<Self, String>;
    fn to_toml(&self) -> toml::Value;
}

/// A value's type, what it must look like, how to read it and how to write it.
macro_rules! values {
    ($($type:ty, $expected:literal, $read:expr, $write:expr;)*) => {$(
        impl Value for $type {
            fn parse(text: &str, _base: &Path) -> Result<Self, String> {
                let read: fn(&str) -> Option<Self> = $read;
                read(text).ok_or_else(|| format!("expected {}, not \"{}\"", $expected, quoted(text)))
            }

            fn to_toml(&self) -> toml::Value {
                let write: fn(&Self) -> _ = $write;
                write(self).into()
            }
        }
    )*};
}

values! {
    u32, "a whole number, 0 or more", |text| text.parse().ok(), |number| *number;
    NonZeroU32, "a whole number, 1 or more", |text| text.parse().ok(), |number| number.get();
    bool, "true or false", |text| text.to_lowercase().parse().ok(), |flag| *flag;
    Minutes, "a number of minutes", Minutes::parse, |minutes| minutes.to_number();
    SocketAddr, "an address and port, such as 0.0.0.0:2222 or [::]:2222", parse_socket, ToString::to_string;
    IpNet, "an address or a network, such as 10.0.0.0/8", parse_network, ToString::to_string;
    PublicAddress, "a host, with a port unless it is 22", PublicAddress::parse, ToString::to_string;
    WebAddress, "http:// or https:// and a host, with no path", WebAddress::parse, ToString::to_string;
    LogFormat, "text or json", one_of, |format| format!("{format:?}").to_lowercase();
    Chat, "everyone, keys or off", one_of, |chat| format!("{chat:?}").to_lowercase();
    Heading, "1 to 30 columns of text", Heading::parse, |heading| heading.0.clone();
    Welcome, "at most 4 lines and 200 characters", Welcome::parse, |welcome| welcome.0.clone();
    Zone, "a time zone, such as Europe/Berlin or UTC", Zone::named, |zone| zone.name().to_owned();
    Games, "all, or at least one game", Games::parse, Games::to_value;
    tracing::Level, "error, warn, info, debug or trace", |text| text.parse().ok(), |level| level.as_str().to_lowercase();
}

impl Value for PathBuf {
    fn parse(text: &str, base: &Path) -> Result<Self, String> {
        if text.is_empty() {
            return Err("expected a path".into());
        }
        match (text.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => Ok(home.join(rest)),
            _ => std::path::absolute(base.join(text)).map_err(|error| error.to_string()),
        }
    }

    fn to_toml(&self) -> toml::Value {
        self.display().to_string().into()
    }
}

fn is_off(text: &str) -> bool {
    ["", "off", "none", "false"].contains(&text.to_lowercase().as_str())
}

impl<T: Value> Value for Option<T> {
    fn parse(text: &str, base: &Path) -> Result<Self, String> {
        (!is_off(text)).then(|| T::parse(text, base)).transpose()
    }

    fn to_toml(&self) -> toml::Value {
        self.as_ref().map_or("off".into(), T::to_toml)
    }
}

impl<T: Value> Value for Vec<T> {
    fn parse(text: &str, base: &Path) -> Result<Self, String> {
        text.split([',', ' ']).filter(|item| !is_off(item)).map(|item| T::parse(item, base)).collect()
    }

    fn to_toml(&self) -> toml::Value {
        toml::Value::Array(self.iter().map(T::to_toml).collect())
    }
}

/// `localhost` is the one name that is looked up, so that reading settings never waits for DNS.
fn parse_socket(text: &str) -> Option<SocketAddr> {
    text.parse().ok().or_else(|| text.starts_with("localhost:").then(|| text.to_socket_addrs().ok()?.min()).flatten())
}

pub fn parse_network(text: &str) -> Option<IpNet> {
    let single = || text.parse::<IpAddr>().ok().map(|address| address.to_canonical().into());
    text.parse::<IpNet>().ok().map(|network| network.trunc()).or_else(single)
}

#[derive(Debug, Clone, Copy)]
pub struct Minutes(pub f64);

impl Minutes {
    fn parse(text: &str) -> Option<Self> {
        text.parse().ok().filter(|minutes| (0.0..=f64::from(u32::MAX)).contains(minutes)).map(Self)
    }

    fn to_number(self) -> toml::Value {
        if self.0.fract() == 0.0 { (self.0 as i64).into() } else { self.0.into() }
    }

    /// None when it is turned off.
    pub fn span(self) -> Option<Duration> {
        (self.0 > 0.0).then(|| Duration::from_secs_f64(self.0 * 60.0))
    }
}

/// In any letter case.
fn one_of<T: ValueEnum>(text: &str) -> Option<T> {
    T::from_str(text, true).ok()
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
pub enum Chat {
    Everyone,
    Keys,
    Off,
}

#[derive(Clone)]
pub struct Heading(pub String);

impl Heading {
    fn parse(text: &str) -> Option<Self> {
        Some(clean(text)).filter(|text| (1..=30).contains(&columns(text))).map(Self)
    }
}

#[derive(Clone)]
pub struct Welcome(pub String);

impl Welcome {
    fn parse(text: &str) -> Option<Self> {
        let lines: Vec<_> = text.lines().map(clean).collect();
        Some(lines.join("\n")).filter(|text| lines.len() <= 4 && text.chars().count() <= 200).map(Self)
    }
}

/// Their ids, or None for all.
#[derive(Clone)]
pub struct Games(pub Option<Vec<String>>);

impl Games {
    fn parse(text: &str) -> Option<Self> {
        let ids: Vec<_> = text.split([',', ' ']).filter(|id| !id.is_empty()).map(str::to_lowercase).collect();
        (!ids.is_empty()).then(|| Self(Some(ids).filter(|ids| ids != &["all"])))
    }

    fn to_value(&self) -> toml::Value {
        self.0.clone().map_or("all".into(), Into::into)
    }
}
