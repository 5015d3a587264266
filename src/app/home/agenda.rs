//! All that the lobby has to say to one player, in one read.

use std::sync::Arc;

use rusqlite::params;

use crate::app::list::NEWS;
use crate::base::refusal::Result;
use crate::db::Db;
use crate::features::boards::{self, Board, Filter, Score, TOP_FIVE};
use crate::features::dailies::{self, Dailies};
use crate::features::dares::{self, Dare};
use crate::features::news::{self, News};
use crate::features::tournaments::{self, Tournament};
use crate::matches;
use crate::model::{HeldMatch, Identity, PlayerId};
use crate::rules::{AnyGame, Catalog, Level, Variant};
use crate::session::{Session, close_overdue_if_possible};

/// How far back a player's last choice at a game is looked for.
const MATCHES_LOOKED_AT: u32 = 50;

#[derive(Default)]
pub struct Agenda {
    pub held: Option<HeldMatch>,
    pub dailies: Dailies,
    /// Of those that can be entered, the first to start.
    pub tournament: Option<Tournament>,
    /// Those that name the player, and then a stranger's for each variant.
    pub dares: Vec<Dare>,
    /// Newest first.
    pub unread: Vec<News>,
    /// The player's last choice, for each game that they have played.
    pub habits: Vec<(Variant, Habit)>,
    /// For each game's default variant, in the catalog's order.
    pub top_fives: Vec<Vec<Score>>,
}

/// A way to play that needs nobody else to be here.
#[derive(Clone, Copy)]
pub enum Habit {
    Bot(Level),
    Solo,
    Dare,
}

pub async fn agenda(session: Arc<Session>) -> Result<Box<Agenda>> {
    close_overdue_if_possible(&session.arcade).await;
    let identity = session.identity();
    let offered = session.arcade.house().offered;
    session.arcade.store.read(move |db| read(db, &identity, offered)).await.map(Box::new)
}

fn read(db: &Db, identity: &Identity, offered: Catalog) -> Result<Agenda> {
    let mut agenda = Agenda {
        dailies: dailies::today(db, offered, identity.id(), identity.key())?,
        dares: dares::waiting_for(db, identity.id())?,
        tournament: tournaments::open_ones(db)?.into_iter().next(),
        ..Agenda::default()
    };
    agenda.dares.retain(|dare| offered.has(dare.variant));
    for &game in db.catalog.0 {
        agenda.top_fives.push(boards::top(db, Board::of(Variant::default_of(game)), Filter::default(), TOP_FIVE)?);
    }
    let Some(player) = identity.id() else { return Ok(agenda) };
    agenda.held = matches::held_match(db, player)?;
    agenda.unread = news::unread(db, &NEWS, player)?;
    for &game in db.catalog.0 {
        agenda.habits.extend(habit(db, player, game)?);
    }
    Ok(agenda)
}

/// How a player last chose to play a game, of the ways that can be had again at any time.
fn habit(db: &Db, player: PlayerId, game: &'static dyn AnyGame) -> Result<Option<(Variant, Habit)>> {
    let id = game.about().id;
    let sql = "SELECT id, variant, format, (SELECT max(bot) FROM seats WHERE match_id = id) FROM matches
               WHERE id IN (SELECT match_id FROM seats WHERE player_id = ? ORDER BY match_id DESC LIMIT ?) AND game = ?
               ORDER BY id DESC";
    let mut statement = db.prepare_cached(sql)?;
    let mut latest = statement.query(params![player, MATCHES_LOOKED_AT, id])?;
    while let Some(row) = latest.next()? {
        let (row, variant, format, bot): (i64, String, String, Option<String>) = row.try_into()?;
        let habit = match format.as_str() {
            "solo" => Habit::Solo,
            "duel" | "bot" => Habit::Bot(bot.as_deref().and_then(Level::named).unwrap_or(Level::Normal)),
            _ if dares::was_for_anyone(db, row)? && dares::has_room(db, player, id)? => Habit::Dare,
            _ => continue,
        };
        return Ok(Some((db.catalog.find(id, Some(&variant))?, habit)));
    }
    Ok(None)
}
