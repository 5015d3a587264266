//! The parties that are on, and finding one by its code without letting codes be guessed.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ipnet::IpNet;

use super::director::Director;
use crate::base::rate::{RateLimit, origin, too_soon};
use crate::base::refusal::Result;
use crate::base::sync::{lock, outlive_panics};
use crate::features::parties::live::LiveParty;
use crate::features::parties::model::{Party, PartyCode, unknown_party};
use crate::features::parties::sql;
use crate::session::Arcade;

/// Far more than a class mistypes. There are a million codes.
const GUESSES: (u32, Duration) = (100, Duration::from_secs(10 * 60));

struct Directory {
    parties: Mutex<HashMap<PartyCode, Arc<LiveParty>>>,
    guesses: RateLimit<IpNet>,
    /// The same code again is no new guess.
    tried: RateLimit<(IpNet, PartyCode)>,
}

fn directory(arcade: &Arcade) -> Arc<Directory> {
    arcade.state(|| Directory {
        parties: Mutex::default(),
        guesses: RateLimit::new(GUESSES.0, GUESSES.1),
        tried: RateLimit::new(1, GUESSES.1),
    })
}

/// For a code that somebody has typed. Once an address has had it right, it gets in whatever else has been tried there.
pub async fn find(arcade: &Arc<Arcade>, code: &PartyCode, address: IpAddr) -> Result<Arc<LiveParty>> {
    let directory = directory(arcade);
    let running = lock(&directory.parties).get(code).cloned();
    let is_known = running.is_some_and(|live| lock(&live.state).addresses.contains(&origin(address)));
    let (guess, now) = ((origin(address), code.clone()), arcade.clock.now());
    if !is_known && directory.tried.check(&guess, now).is_ok() {
        let allowed = directory.guesses.take(origin(address), now);
        allowed.map_err(|wait| too_soon("Too many wrong codes from your address", wait))?;
        directory.tried.charge(guess, now);
    }
    open_to(arcade, code, address).await
}

/// For a code that is known to be right.
pub async fn open_to(arcade: &Arc<Arcade>, code: &PartyCode, address: IpAddr) -> Result<Arc<LiveParty>> {
    let live = open(arcade, code).await?;
    lock(&live.state).addresses.insert(origin(address));
    Ok(live)
}

async fn read(arcade: &Arcade, code: &PartyCode) -> Result<Party> {
    let wanted = code.clone();
    arcade.store.read(move |db| sql::find(db, &wanted)).await?.ok_or_else(|| unknown_party(code))
}

/// Starts its director, if it has none.
pub async fn open(arcade: &Arc<Arcade>, code: &PartyCode) -> Result<Arc<LiveParty>> {
    let directory = directory(arcade);
    if let Some(live) = lock(&directory.parties).get(code) {
        return Ok(live.clone());
    }
    let party = read(arcade, code).await?;
    let start = || {
        let live = Arc::new(LiveParty::new(code.clone()));
        let (arcade, directory, directed) = (arcade.clone(), directory.clone(), live.clone());
        tokio::spawn(async move {
            let direct = async |is_restart| {
                // After a panic, the party has moved on since it was opened.
                let latest = if is_restart { read(&arcade, &directed.code).await.ok() } else { None };
                Director::new(arcade.clone(), directed.clone(), latest.unwrap_or_else(|| party.clone())).run().await;
            };
            let mut has_started = false;
            outlive_panics("a party", || direct(std::mem::replace(&mut has_started, true))).await;
            lock(&directory.parties).remove(&directed.code);
            directed.answered.send_replace(u64::MAX);
        });
        live
    };
    Ok(lock(&directory.parties).entry(code.clone()).or_insert_with(start).clone())
}
