//! One SSH channel: what a player can do, and its two fronts, the full screen and line mode.

mod command;
mod entering;
mod line;
mod social;
mod tui;
mod visitor;
mod wire;
pub mod words;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

pub use command::board;
use command::{Command, Invocation};
use ipnet::IpNet;
use tokio::sync::Semaphore;
use visitor::Visitor;
pub use wire::{Gone, Inbox, Outlet, Wire};

use crate::config::{Config, PublicAddress};
use crate::game::Catalog;
use crate::lobby::Lobby;
use crate::player::PlayerId;
use crate::rate::{HOUR, MINUTE, RateLimit};
use crate::refusal::Refusal;
use crate::store::Store;

/// Chat lines, challenges and changes of name: whatever one player can put in front of others.
const REMARKS: (u32, Duration) = (6, Duration::from_secs(12));
const WRONG_CODES_A_MINUTE: u32 = 10;

/// What all sessions share.
pub struct Arcade {
    pub config: Arc<Config>,
    pub store: Arc<Store>,
    pub lobby: Lobby,
    catalog: Catalog,
    address: PublicAddress,
    /// Frames that nobody is waiting for take turns here, one at a time, so that they never crowd out a move:
    /// animation, the lobby's news and spectators.
    slow_lane: Semaphore,
    new_players: RateLimit<IpNet>,
    new_matches: RateLimit<Starter>,
    remarks: RateLimit<PlayerId>,
    wrong_codes: RateLimit<IpNet>,
}

#[derive(PartialEq, Eq, Hash)]
enum Starter {
    Key(PlayerId),
    GuestConnection(u64),
}

impl Arcade {
    pub fn new(config: Arc<Config>, store: Arc<Store>, lobby: Lobby, catalog: Catalog, address: PublicAddress) -> Self {
        Self {
            slow_lane: Semaphore::new(1),
            new_players: RateLimit::new(config.players_per_hour, HOUR),
            new_matches: RateLimit::new(config.matches_per_minute, MINUTE),
            remarks: RateLimit::new(REMARKS.0, REMARKS.1),
            wrong_codes: RateLimit::new(WRONG_CODES_A_MINUTE, MINUTE),
            config,
            store,
            lobby,
            catalog,
            address,
        }
    }
}

/// Who is on the other end of a connection.
#[derive(Clone)]
pub struct Caller {
    pub connection: u64,
    pub address: IpAddr,
    pub user: String,
    /// The fingerprint of the key that they proved.
    pub key: Option<String>,
    /// The arcade is full, and they are let in only to return to a seat.
    pub over_capacity: bool,
}

/// What the client said before it asked for a session.
#[derive(Default)]
pub struct Opening {
    /// The terminal's name, if it asked for a PTY.
    pub term: Option<String>,
    pub environment: Vec<(String, String)>,
    pub command: String,
}

pub fn full() -> Refusal {
    Refusal::new("full", "The arcade is full. Try again in a few minutes.")
}

/// Runs a session to its end, and returns its exit status.
pub async fn serve(arcade: Arc<Arcade>, caller: Caller, opening: Opening, wire: Wire) -> Result<u32, Gone> {
    let Invocation { json, text, name, command } = Invocation::parse(&opening.command, arcade.catalog);
    let has_screen = opening.term.as_deref().is_some_and(|term| term != "dumb") && !json && !text;
    let visitor = Box::pin(Visitor::admit(arcade, caller, &command, name, wire.probe()));
    // Boxed, so that a session holds only the front that it uses.
    match (visitor.await, command) {
        (Ok(visitor), Ok(Command::Arcade)) if has_screen => Box::pin(tui::run(visitor, wire, opening, None)).await,
        (Ok(visitor), Ok(Command::Enter(way))) if has_screen => {
            Box::pin(tui::run(visitor, wire, opening, Some(way))).await
        }
        (visitor, command) => {
            let console = line::Console::new(wire, json, opening.term.is_some());
            Box::pin(line::run(command.and_then(|command| Ok((visitor?, command))), console)).await
        }
    }
}
