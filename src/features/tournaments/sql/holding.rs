//! Announcing a tournament, and closing it. A series' next one is made in the same transaction as its last one closes,
//! so no crash can double or lose one.

use std::time::Duration;

use rusqlite::params;

use super::reading::{ROW, find, open_ones};
use crate::base::refusal::{Code, Result, refuse};
use crate::base::zone::Zone;
use crate::db::{Db, Json, Sql, Store, step};
use crate::features::feed::{self, Event, PLAYER, TIME};
use crate::features::news::{self, Item};
use crate::features::tournaments::model::{OVERTIME, Tournament, TournamentEnded, TournamentId};
use crate::features::tournaments::scoring::Placing;
use crate::features::tournaments::standings::Standings;
use crate::model::{Kind, PlayerId};
use crate::rules::Catalog;

const MAX_OPEN: usize = 20;
/// A series' next one may begin this late, as its last one's overtime can run into it.
const MOST_LATE: Duration = OVERTIME.saturating_add(Duration::from_secs(60));

pub fn create(db: &Db, tournament: Tournament, invited: Vec<PlayerId>) -> Result<()> {
    if open_ones(db)?.len() >= MAX_OPEN {
        refuse(Code::TooMany, format!("At most {MAX_OPEN} tournaments can be open. Cancel one first."))?;
    }
    announce(db, &tournament, &invited)
}

fn announce(db: &Db, tournament: &Tournament, invited: &[PlayerId]) -> Result<()> {
    let Tournament { id, title, variant, starts, ends, league, is_for_programs, is_by_invitation, series, .. } =
        tournament;
    let (game, variant_id) = variant.ids();
    let (games, has_bots) = (league.map(|league| league.games), !tournament.bots().is_empty());
    let series = series.as_ref().map(Json);
    db.run(
        "INSERT INTO tournaments (code, title, game, variant, starts_at, ends_at, league_games, has_bots,
                                  is_for_programs, is_by_invitation, series) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, title, game, variant_id, starts, ends, games, has_bots, is_for_programs, is_by_invitation, series],
    )?;
    for player in invited {
        db.run(&format!("INSERT OR IGNORE INTO admissions VALUES ({ROW}, ?2, 1)"), params![id, player])?;
    }
    let text = format!("{title} starts at {TIME}. The game is {}.", variant.title());
    let event = Event::new(feed::Kind::TournamentScheduled, id, text);
    feed::tell(db, Event { time: Some(*starts), path: Some(tournament.path()), ..event })
}

/// Of a tournament's series, if it has one. A series ends with its game no longer being on offer.
fn announce_next(db: &Db, last: &Tournament, zone: &Zone, offered: Catalog) -> Result<Option<Tournament>> {
    let Some(series) = last.series.as_ref().filter(|_| offered.has(last.variant)) else { return Ok(None) };
    let span = last.ends.since(last.starts);
    let starts = series.next_start(last.starts, db.now.minus(MOST_LATE.min(span)), zone);
    let next = Tournament { id: TournamentId::random(), starts, ends: starts.plus(span), ..last.clone() };
    // Whoever was removed from the last one is on the list again.
    let sql = format!("SELECT player_id FROM admissions WHERE tournament_id = {ROW} AND ?2");
    announce(db, &next, &db.all(&sql, params![last.id, last.is_by_invitation], |row| row.get(0))?)?;
    find(db, &next.id).map(Some)
}

/// Returns the one that was cancelled, and any next of its series. With `ends_series`, any of a series names its open one.
pub fn cancel(
    db: &Db,
    id: TournamentId,
    ends_series: bool,
    zone: Zone,
    offered: Catalog,
) -> Result<(Tournament, Option<Tournament>)> {
    let mut tournament = find(db, &id)?;
    if ends_series && tournament.series.is_none() {
        refuse(Code::Usage, format!("{} is in no series. Leave out --series.", tournament.title))?;
    } else if ends_series {
        tournament = open_ones(db)?.into_iter().find(|open| open.series == tournament.series).unwrap_or(tournament);
    }
    tournament.check_open()?;
    db.run("UPDATE tournaments SET closed_at = ?, cancelled = 1 WHERE code = ?", params![db.now, tournament.id])?;
    let next = if ends_series { None } else { announce_next(db, &tournament, &zone, offered)? };
    feed::withdraw(db, tournament.id.as_str())?;
    Ok((tournament, next))
}

/// How a tournament comes to its end by itself.
pub enum Closing {
    /// With those who were away at the end of a league.
    Finished { defaulted: Vec<PlayerId> },
    /// A league has too few entrants.
    Cancelled,
    /// The server was down when it should have been played.
    Missed,
}

/// Does nothing if it has been cancelled meanwhile. Returns whether it is still there: one of a series that was missed,
/// or that nobody entered, leaves nothing behind.
pub fn close(db: &Db, id: TournamentId, closing: Closing, zone: Zone, offered: Catalog) -> Result<bool> {
    let tournament = find(db, &id)?;
    if !tournament.is_open() {
        return Ok(true);
    }
    announce_next(db, &tournament, &zone, offered)?;
    let was_wanted = tournament.entrants as usize > tournament.bots().len() && !matches!(closing, Closing::Missed);
    let was_played = db.exists(&format!("SELECT 1 FROM matches WHERE tournament_id = {ROW}"), [&id])?;
    if tournament.series.is_some() && !was_wanted && !was_played {
        feed::withdraw(db, id.as_str())?;
        db.run("DELETE FROM tournaments WHERE code = ?", [id])?;
        return Ok(false);
    }
    if let Closing::Finished { defaulted } = &closing {
        let sql = format!("UPDATE entrants SET has_defaulted = 1 WHERE tournament_id = {ROW} AND player_id = ?2");
        defaulted.iter().try_for_each(|player| db.change(&sql, params![id, player]))?;
    }
    let sql = "UPDATE tournaments SET closed_at = ?1, cancelled = ?2, places_untold = NOT ?2 WHERE code = ?3";
    db.run(sql, params![db.now, matches!(closing, Closing::Cancelled), id])?;
    Ok(true)
}

/// For the standings of one that is closed. It can be cut off and done again, and nobody is told twice.
pub async fn tell_places(store: &Store, standings: &Standings) -> Result<()> {
    let id = standings.tournament.id.clone();
    let code = id.clone();
    if !store.read(move |db| db.exists("SELECT 1 FROM tournaments WHERE code = ? AND places_untold", [code])).await? {
        return Ok(());
    }
    let Tournament { title, variant, entrants: of, .. } = &standings.tournament;
    let has_no_winner = standings.leader().is_none();
    let tell = |&Placing { player, rank: place, .. }: &Placing| {
        let what = TournamentEnded { id: id.clone(), title: title.clone(), place, of: *of, has_no_winner };
        let item = Item { variant: *variant, other: None, deal: None, what };
        step(move |db| tell_once(db, player, item))
    };
    let mut steps: Vec<_> = standings.entries.iter().filter(|entry| entry.kind != Kind::Bot).map(tell).collect();
    let event = ended(standings);
    steps.push(step(move |db| feed::tell(db, event)));
    steps.push(step(move |db| db.change("UPDATE tournaments SET places_untold = 0 WHERE code = ?", [id])));
    store.take_steps(steps).await
}

fn ended(standings @ Standings { tournament, .. }: &Standings) -> Event {
    let winner = standings.winner();
    let outcome = match winner {
        None => "Nobody scored a point.".into(),
        Some(bot) if bot.kind == Kind::Bot => format!("The {} won, in a field of {}.", bot.name, tournament.entrants),
        Some(_) => format!("{PLAYER} won, in a field of {}.", tournament.entrants),
    };
    let event =
        Event::new(feed::Kind::TournamentEnded, &tournament.id, format!("{} has ended. {outcome}", tournament.title));
    let player = winner.filter(|winner| winner.kind != Kind::Bot).map(|winner| winner.player);
    Event { player, path: Some(tournament.path()), ..event }
}

fn tell_once(db: &Db, player: PlayerId, item: Item<TournamentEnded>) -> Result<()> {
    let was_told = news::was_told(db, player, |earlier: TournamentEnded| earlier.id == item.what.id)?;
    if was_told { Ok(()) } else { news::tell(db, player, item) }
}
