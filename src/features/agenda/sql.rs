//! All that the lobby has to say to one player, in one read.

use rusqlite::params;

use super::model::{Agenda, Habit};
use crate::base::refusal::Refusal;
use crate::db::{Db, Result, Sql, Store};
use crate::features::boards::{self, Board, Filter, TOP_FIVE};
use crate::features::{dailies, dares, news, tournaments};
use crate::matches;
use crate::model::PlayerId;
use crate::rules::{AnyGame, Discipline, Level};

/// How far back a player's last choice at a game is looked for.
const MATCHES_LOOKED_AT: u32 = 50;

impl Store {
    pub async fn agenda(&self, player: Option<PlayerId>, key: Option<String>) -> Result<Agenda, Refusal> {
        self.read(move |db| {
            let mut agenda = Agenda {
                dailies: dailies::dailies(db, player, key.as_deref())?,
                dares: dares::waiting_for(db, player)?,
                tournament: tournaments::open(db)?.into_iter().next(),
                ..Agenda::default()
            };
            for &game in db.catalog.0 {
                let board = Board::of(Discipline::default_of(game));
                agenda.top_fives.push(boards::top(db, board, Filter::default(), TOP_FIVE)?);
            }
            let Some(player) = player else { return Ok(agenda) };
            agenda.held = matches::held_match(db, player)?;
            agenda.unread = news::of_player(db, player)?.into_iter().filter(|news| !news.read).collect();
            for &game in db.catalog.0 {
                agenda.habits.extend(habit(db, player, game)?);
            }
            Ok(agenda)
        })
        .await
    }
}

/// How a player last chose to play a game, of the ways that can be had again at any time.
fn habit(db: &Db, player: PlayerId, game: &'static dyn AnyGame) -> Result<Option<(Discipline, Habit)>> {
    let id = game.about().id;
    let sql = "SELECT variant, format, (SELECT max(bot) FROM seats WHERE match_id = id) FROM matches
        WHERE id IN (SELECT match_id FROM seats WHERE player_id = ? ORDER BY match_id DESC LIMIT ?) AND game = ?
        AND (format IN ('duel', 'bot', 'solo')
             OR ? AND EXISTS (SELECT 1 FROM dares WHERE first_run = id AND audience = 'anyone'))
        ORDER BY id DESC LIMIT 1";
    let wanted = params![player, MATCHES_LOOKED_AT, id, dares::has_room(db, player, id)?];
    let last: Option<(String, String, Option<String>)> = db.one(sql, wanted, |row| row.try_into())?;
    let Some((variant, format, bot)) = last else { return Ok(None) };
    let habit = match format.as_str() {
        "solo" => Habit::Solo,
        "dare" => Habit::Dare,
        _ => Habit::Bot(bot.as_deref().and_then(Level::named).unwrap_or(Level::Normal)),
    };
    Ok(Some((db.catalog.find(id, Some(&variant))?, habit)))
}
