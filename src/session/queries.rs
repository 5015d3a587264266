//! Answering questions. Nothing here changes a player, a wait or a match that could go on.

use super::arcade::Arcade;
use super::coaching;
use super::command::Query;
use super::deals::{check_unsealed, close_overdue};
use super::report::{Leaderboard, Report};
use crate::base::refusal::{Code, Refusal};
use crate::features::agenda::Profile;
use crate::features::news::News;
use crate::features::tournaments::Tally;
use crate::model::{Identity, MatchId, Name, Player, StoredMatch};
use crate::rules::Record;

const MAX_LISTED: usize = 200;
const RECENT_RESULTS: usize = 12;

pub async fn answer(arcade: &Arcade, asker: &Identity, query: Query) -> Result<Report, Refusal> {
    let store = &arcade.store;
    let offered = arcade.house().offered;
    let key = asker.key().map(String::from);
    if matches!(query, Query::Agenda(_) | Query::Dares | Query::News) {
        // While the store cannot be written, what it holds can still be shown.
        drop(close_overdue(arcade).await);
    }
    Ok(match query {
        Query::Top { board, filter, limit } => {
            Report::Leaderboard(Leaderboard { board, filter, limit, entries: store.top(board, filter, limit).await? })
        }
        Query::OwnBest(board) => match asker.id() {
            Some(player) => Report::OwnBest(store.best(board, player).await?),
            None => Report::OwnBest(None),
        },
        Query::Ratings { game, limit } => Report::Ratings { game, entries: store.ratings(game.id, limit).await? },
        Query::Live => Report::Live {
            matches: arcade.matches.live().watchable(MAX_LISTED),
            recent: store.recent_results(RECENT_RESULTS).await?,
        },
        Query::Who => Report::Who { online: arcade.lobby.headcount(), people: arcade.lobby.people(MAX_LISTED) },
        Query::Profile(name) => match subject(arcade, asker, name).await? {
            Some(player) => {
                let form = coaching::form_of(arcade, player.id).await?;
                Report::Profile { profile: Profile { form, ..store.profile(player.id).await? }, name: player.name }
            }
            None => {
                let profile = Profile { dailies: store.dailies(None, key).await?, ..Profile::default() };
                Report::Profile { name: name_of(arcade, asker).await?, profile }
            }
        },
        Query::History { name, skip, limit } => match subject(arcade, asker, name).await? {
            Some(player) => {
                let is_own = asker.id() == Some(player.id);
                Report::History { matches: store.history(player.id, is_own, skip, limit).await?, player: Some(player) }
            }
            None => Report::History { player: None, matches: Vec::new() },
        },
        Query::Record(id) => Report::Record(Box::new(record(arcade, id).await?)),
        Query::Review(id) => Report::Review(Box::new(coaching::review_for(arcade, asker, id).await?)),
        Query::Games => Report::Games(offered),
        Query::Rules(discipline) => Report::Rules(discipline),
        Query::Whoami => Report::Whoami { name: name_of(arcade, asker).await?, key },
        Query::FreeName(like) => Report::FreeName(free_name(arcade, asker, like).await?),
        Query::Keys => match (own_key(asker)?, asker.id()) {
            (_, Some(player)) => Report::Keys(store.keys(player).await?),
            (_, None) => Report::Keys(Vec::new()),
        },
        Query::Agenda(_) => {
            let mut agenda = store.agenda(asker.id(), key).await?;
            agenda.dailies.games.retain(|daily| offered.has(daily.discipline));
            agenda.dares.retain(|dare| offered.has(dare.discipline));
            Report::Agenda(Box::new(agenda))
        }
        Query::Dailies(_) => {
            let mut dailies = store.dailies(asker.id(), key).await?;
            dailies.games.retain(|daily| offered.has(daily.discipline));
            Report::Dailies(dailies)
        }
        Query::Tournaments => Report::Tournaments(store.tournaments().await?),
        Query::Standings(id) => Report::Standings(Box::new(store.standings(id, Tally::default()).await?.0)),
        Query::Dares => match asker.id() {
            Some(player) => Report::Dares(store.dares(player).await?),
            None => Report::Dares(Vec::new()),
        },
        Query::News => Report::News(read_news(arcade, asker).await?),
        Query::AbsentGuest(name) => Report::AbsentGuest(store.absent_guest(name).await?),
        Query::Help => Report::Help,
    })
}

pub fn own_key(identity: &Identity) -> Result<&str, Refusal> {
    identity.key().ok_or_else(|| Refusal::new(Code::NeedsKey, "A guest has no keys. Connect with an SSH key."))
}

/// A match that anyone may study, seed and all.
pub async fn finished_match(arcade: &Arcade, id: MatchId) -> Result<StoredMatch, Refusal> {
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

async fn record(arcade: &Arcade, id: MatchId) -> Result<Record, Refusal> {
    let StoredMatch { fixture, header, entries, ending, .. } = finished_match(arcade, id).await?;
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

async fn read_news(arcade: &Arcade, asker: &Identity) -> Result<Vec<News>, Refusal> {
    let Some(player) = asker.id() else { return Ok(Vec::new()) };
    let news = arcade.store.news(player).await?;
    let unread = news.iter().filter(|item| !item.read).map(|item| item.id).collect();
    // While the store cannot be written, they stay unread.
    drop(arcade.store.mark_read(unread).await);
    Ok(news)
}
