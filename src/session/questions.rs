//! The core's questions. None changes a player, a wait or a match that could go on.
//! A name that is None means the asker's own.

use std::sync::Arc;

use super::arcade::Arcade;
use super::deals::check_unsealed;
use super::handle::Session;
use super::profile::{Profile, Subject};
use crate::base::refusal::{Code, Refusal, Result};
use crate::lobby::OnlinePlayer;
use crate::model::{Fixture, Identity, MatchId, Name, Played, Player, PlayerId, StoredMatch};
use crate::players::LinkedKey;
use crate::rules::Record;

const MAX_LISTED: usize = 200;
const RECENT_RESULTS: usize = 12;

pub struct Live {
    pub matches: Vec<Arc<Fixture>>,
    pub recent: Vec<Played>,
}

pub struct Who {
    pub online: usize,
    pub people: Vec<OnlinePlayer>,
}

pub struct History {
    /// None for someone who has never played.
    pub player: Option<Player>,
    pub matches: Vec<Played>,
}

pub struct Whoami {
    pub name: String,
    pub key: Option<String>,
    pub program: bool,
}

pub async fn live(session: Arc<Session>) -> Result<Live> {
    let matches = session.arcade.matches.live().watchable(MAX_LISTED);
    Ok(Live { matches, recent: recent_results(session.arcade.clone(), ()).await?.to_vec() })
}

pub async fn recent_results(arcade: Arc<Arcade>, (): ()) -> Result<Arc<[Played]>> {
    Ok(arcade.store.recent_results(RECENT_RESULTS).await?.into())
}

pub async fn who(session: Arc<Session>) -> Result<Who> {
    let lobby = &session.arcade.lobby;
    Ok(Who { online: lobby.headcount(), people: lobby.people(MAX_LISTED) })
}

pub async fn profile(session: Arc<Session>, name: Option<String>) -> Result<Profile> {
    let (name, subject) = match named_or_own(&session, name).await? {
        Some(player) => (player.name.get(), Subject { player: player.id, key: None }),
        None => {
            let Whoami { name, key, .. } = whoami(session.clone()).await?;
            (name, Subject { player: PlayerId::NOBODY, key })
        }
    };
    Profile::of(&session.arcade.store, &session.arcade.hooks, name, subject).await
}

pub async fn history(session: Arc<Session>, name: Option<String>, skip: u32, limit: u32) -> Result<History> {
    let Some(player) = named_or_own(&session, name).await? else {
        return Ok(History { player: None, matches: Vec::new() });
    };
    let is_own = session.identity().id() == Some(player.id);
    let matches = session.arcade.store.history(player.id, is_own, skip, limit).await?;
    Ok(History { player: Some(player), matches })
}

pub async fn record(session: Arc<Session>, id: MatchId) -> Result<Record> {
    let StoredMatch { fixture, header, entries, ending, .. } = finished_match(&session.arcade, id).await?;
    let ending = ending.ok_or_else(still_live)?;
    Ok(Record::new(fixture.id.as_str(), &header, fixture.names(), entries, ending.result, ending.digest))
}

pub async fn whoami(session: Arc<Session>) -> Result<Whoami> {
    let identity = session.identity();
    let name = match identity.player() {
        Some(player) => player.name.get(),
        None => free_name(session.clone(), session.wanted_name().unwrap_or(identity.likely_name())).await?.to_string(),
    };
    Ok(Whoami { name, key: identity.key().map(Into::into), program: identity.is_program() })
}

/// The name that the asker would get by asking for this one.
pub async fn free_name(session: Arc<Session>, like: Name) -> Result<Name> {
    if session.identity().player().is_some() { Ok(like) } else { session.arcade.store.free_name(like).await }
}

/// The guest of this name, if they have gone and left a match unfinished.
pub async fn absent_guest(session: Arc<Session>, name: Name) -> Result<Option<String>> {
    session.arcade.store.absent_guest(name).await
}

pub async fn keys(session: Arc<Session>) -> Result<Vec<LinkedKey>> {
    let identity = session.identity();
    own_key(&identity)?;
    session.arcade.store.keys(identity.id().unwrap_or(PlayerId::NOBODY)).await
}

pub async fn named_or_own(session: &Session, name: Option<String>) -> Result<Option<Player>> {
    match name {
        Some(name) => Ok(Some(session.arcade.store.find_player(&name).await?)),
        None => Ok(session.identity().player().cloned()),
    }
}

pub fn own_key(identity: &Identity) -> Result<&str> {
    identity.key().ok_or_else(|| Refusal::new(Code::NeedsKey, "A guest has no keys. Connect with an SSH key."))
}

/// A match that anyone may study, seed and all.
pub async fn finished_match(arcade: &Arcade, id: MatchId) -> Result<StoredMatch> {
    check_unsealed(arcade, &id).await?;
    let stored = arcade.store.load_match(id).await?;
    if stored.ending.is_none() {
        return Err(still_live());
    }
    Ok(stored)
}

fn still_live() -> Refusal {
    Refusal::new(Code::MatchLive, "That match is not over, so its seed is still a secret.")
}
