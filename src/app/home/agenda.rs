//! What the home page shows: an overview that everyone shares, and what waits for one player.

use std::collections::HashMap;
use std::sync::Arc;

use rusqlite::params;

use crate::app::list::NEWS;
use crate::base::refusal::Result;
use crate::db::Db;
use crate::features::boards::{self, Board, Filter, Score, TOP_FIVE};
use crate::features::dailies::{self, Dailies};
use crate::features::dares::{self, Dare, OpenDare};
use crate::features::news::{self, News};
use crate::features::tournaments::{self, Tournament};
use crate::matches;
use crate::model::{HeldMatch, Identity, PlayerId};
use crate::rules::{AnyGame, Catalog, Level, Variant};
use crate::session::{Arcade, Session, close_overdue_if_quick};

/// How far back a player's last choice at a game is looked for.
const MATCHES_LOOKED_AT: u32 = 50;

#[derive(Default)]
pub struct Overview {
    /// Of those that can be entered, the first to start.
    pub tournament: Option<Tournament>,
    pub open_dares: Vec<OpenDare>,
    pub top_fives: HashMap<Variant, Vec<Score>>,
}

#[derive(Default)]
pub struct Agenda {
    pub held: Option<HeldMatch>,
    pub dailies: Dailies,
    /// Those that name the player.
    pub dares: Vec<Dare>,
    /// Newest first.
    pub unread: Vec<News>,
    /// The player's last choice, for each game that they have played.
    pub habits: Vec<(Variant, Habit)>,
}

/// A way to play that needs nobody else to be here.
#[derive(Clone, Copy)]
pub enum Habit {
    Bot(Level),
    Solo,
    Dare,
}

pub async fn overview(arcade: Arc<Arcade>, (): ()) -> Result<Arc<Overview>> {
    close_overdue_if_quick(&arcade).await;
    let read = |db: &Db| {
        let top_five = |variant| Ok((variant, boards::top(db, Board::of(variant), Filter::default(), TOP_FIVE)?));
        Ok(Arc::new(Overview {
            tournament: tournaments::open_ones(db)?.into_iter().find(Tournament::is_open_to_any_person),
            open_dares: dares::open_to_anyone(db)?,
            top_fives: db.catalog.variants().map(top_five).collect::<Result<_>>()?,
        }))
    };
    arcade.store.read(read).await
}

pub async fn agenda(session: Arc<Session>) -> Result<Box<Agenda>> {
    close_overdue_if_quick(&session.arcade).await;
    let identity = session.identity();
    let offered = session.arcade.house().offered;
    session.arcade.store.read(move |db| read(db, &identity, offered)).await.map(Box::new)
}

fn read(db: &Db, identity: &Identity, offered: Catalog) -> Result<Agenda> {
    let dailies = dailies::today(db, offered, identity.id(), identity.key())?;
    let Some(player) = identity.id() else { return Ok(Agenda { dailies, ..Agenda::default() }) };
    let mut dares = dares::waiting_for(db, player)?;
    dares.retain(|dare| offered.has(dare.variant));
    let mut habits = Vec::new();
    for &game in db.catalog.0 {
        habits.extend(habit(db, player, game)?);
    }
    Ok(Agenda {
        held: matches::held_match(db, player)?,
        unread: news::unread(db, &NEWS, player)?,
        dailies,
        dares,
        habits,
    })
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
