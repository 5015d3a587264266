//! Answering questions. Nothing here changes a player, a wait or a match that could go on.

use super::arcade::Arcade;
use super::command::Query;
use super::report::{Agenda, Leaderboard, Report};
use crate::base::calendar::Day;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::game::Record;
use crate::model::{Identity, MatchId, Name, Player, Profile, StoredMatch};

const MAX_LISTED: usize = 200;

pub async fn answer(arcade: &Arcade, asker: &Identity, query: Query) -> Result<Report, Refusal> {
    let store = &arcade.store;
    Ok(match query {
        Query::Top { board, limit } => {
            Report::Leaderboard(Leaderboard { board, limit, entries: store.top(board, limit).await? })
        }
        Query::OwnBest(board) => match asker.id() {
            Some(player) => Report::OwnBest(store.best(board, player).await?),
            None => Report::OwnBest(None),
        },
        Query::Ratings { game, limit } => Report::Ratings { game, entries: store.ratings(game.id, limit).await? },
        Query::Live => Report::Live(arcade.matches.live().watchable(MAX_LISTED)),
        Query::Who => Report::Who { online: arcade.lobby.headcount(), people: arcade.lobby.people(MAX_LISTED) },
        Query::Profile(name) => match subject(arcade, asker, name).await? {
            Some(player) => Report::Profile { profile: store.profile(player.id).await?, name: player.name },
            None => Report::Profile { name: name_of(arcade, asker).await?, profile: Profile::default() },
        },
        Query::History { name, skip, limit } => match subject(arcade, asker, name).await? {
            Some(player) => {
                Report::History { matches: store.history(player.id, skip, limit).await?, player: Some(player) }
            }
            None => Report::History { player: None, matches: Vec::new() },
        },
        Query::Record(id) => Report::Record(Box::new(record(arcade, id).await?)),
        Query::Games => Report::Games(arcade.catalog),
        Query::Rules(about) => Report::Rules(about),
        Query::Whoami => Report::Whoami { name: name_of(arcade, asker).await?, key: asker.key().map(Into::into) },
        Query::FreeName(like) => Report::FreeName(free_name(arcade, asker, like).await?),
        Query::Keys => match (own_key(asker)?, asker.id()) {
            (_, Some(player)) => Report::Keys(store.keys(player).await?),
            (_, None) => Report::Keys(Vec::new()),
        },
        Query::Agenda(day) => Report::Agenda(agenda(arcade, asker, day).await?),
        Query::Help => Report::Help,
    })
}

pub fn own_key(identity: &Identity) -> Result<&str, Refusal> {
    identity.key().ok_or_else(|| Refusal::new(Code::NeedsKey, "A guest has no keys. Connect with an SSH key."))
}

/// A match that anyone may study, seed and all.
pub async fn finished_match(arcade: &Arcade, id: MatchId) -> Result<StoredMatch, Refusal> {
    let stored = arcade.store.load_match(id).await?;
    if let Some(opening) = stored.fixture.terms.sealed_until.filter(|&opening| arcade.clock.time() < opening) {
        return refuse(Code::DailySealed, format!("A daily run stays sealed until {opening}."));
    }
    if stored.ending.is_none() {
        return Err(still_live());
    }
    if let Some(day) = stored.fixture.terms.day {
        close_deal(arcade, day).await?;
    }
    Ok(stored)
}

/// Upkeep does this on the hour, but the date may have jumped. A seed is shown only once nobody can play it.
async fn close_deal(arcade: &Arcade, day: Day) -> Result<(), Refusal> {
    arcade.store.retire_deal(day).await?;
    for run in arcade.store.open_runs(day).await? {
        arcade.matches.abandon(&run, None).await?;
    }
    if !arcade.store.open_runs(day).await?.is_empty() {
        return refuse(Code::DailySealed, "A run of that day is still open, so the others stay sealed.");
    }
    Ok(())
}

fn still_live() -> Refusal {
    Refusal::new(Code::MatchLive, "That match is not over, so its seed is still a secret.")
}

async fn record(arcade: &Arcade, id: MatchId) -> Result<Record, Refusal> {
    let StoredMatch { fixture, header, entries, ending } = finished_match(arcade, id).await?;
    let ending = ending.ok_or_else(still_live)?;
    Ok(Record::new(fixture.id.as_str(), &header, fixture.names(), entries, ending.result, ending.digest))
}

/// The player who is named, or else the asker's own.
async fn subject(arcade: &Arcade, asker: &Identity, name: Option<String>) -> Result<Option<Player>, Refusal> {
    match name {
        Some(name) => Ok(Some(arcade.store.find_player(&name).await?)),
        None => Ok(asker.player().cloned()),
    }
}

async fn name_of(arcade: &Arcade, asker: &Identity) -> Result<String, Refusal> {
    match asker.player() {
        Some(player) => Ok(player.name.clone()),
        None => Ok(arcade.store.free_name(asker.likely_name()).await?.to_string()),
    }
}

async fn free_name(arcade: &Arcade, asker: &Identity, like: Name) -> Result<Name, Refusal> {
    if asker.player().is_some() { Ok(like) } else { arcade.store.free_name(like).await }
}

async fn agenda(arcade: &Arcade, asker: &Identity, day: Day) -> Result<Agenda, Refusal> {
    let Some(player) = asker.id() else { return Ok(Agenda::default()) };
    let held = arcade.store.held_match(player).await?;
    let has_played_daily = asker.has_key() && arcade.store.has_attempted(player, day).await?;
    Ok(Agenda { held, has_played_daily })
}
