//! Reading matches back.

use crate::base::calendar::{Day, Time};
use crate::base::refusal::{Code, Refusal, Result};
use crate::db::{Db, Sql, Store, StoredFormat};
use crate::model::{Ending, Fixture, Format, HeldMatch, MatchId, PlayerId, Side, StoredMatch};
use crate::rules::{Entry, Hash, Header, Level, Seat, Seed};

/// A match without its setup and journal.
pub struct Summary {
    row: i64,
    pub fixture: Fixture,
    pub ending: Option<Ending>,
}

impl Store {
    pub async fn load_match(&self, code: MatchId) -> Result<StoredMatch> {
        self.read(move |db| load(db, &code)).await
    }

    pub async fn match_summary(&self, code: MatchId) -> Result<Summary> {
        self.read(move |db| summary(db, &code)).await
    }

    pub async fn held_match(&self, player: PlayerId) -> Result<Option<HeldMatch>> {
        self.read(move |db| held_match(db, player)).await
    }

    /// The one that a player holds, or else their last.
    pub async fn latest_match(&self, player: PlayerId) -> Result<Option<MatchId>> {
        let sql = "SELECT code FROM matches WHERE id = coalesce(
            (SELECT match_id FROM held_seats WHERE player_id = ?1),
            (SELECT max(match_id) FROM seats WHERE player_id = ?1))";
        self.read(move |db| db.value(sql, [player])).await
    }

    /// The matches with clocks that were being played when the server stopped.
    pub async fn interrupted_duels(&self) -> Result<Vec<MatchId>> {
        let sql = "SELECT code FROM matches WHERE ended_at IS NULL AND expires_at IS NULL AND deal_id IS NULL";
        self.read(move |db| db.all(sql, [], |row| row.get(0))).await
    }

    /// Matches that have waited long enough, and those that hold nobody: given up, or left to a bot.
    pub async fn expired_matches(&self) -> Result<Vec<MatchId>> {
        let sql = "SELECT code FROM matches WHERE ended_at IS NULL AND expires_at IS NOT NULL
                   AND (expires_at <= ?
                        OR NOT EXISTS (SELECT 1 FROM held_seats WHERE match_id = id OR set_aside = id))";
        self.read(move |db| db.all(sql, [db.now], |row| row.get(0))).await
    }
}

pub fn held_match(db: &Db, player: PlayerId) -> Result<Option<HeldMatch>> {
    let sql = "SELECT code, expires_at FROM held_seats JOIN matches ON id = match_id WHERE player_id = ?";
    let found: Option<(MatchId, Option<Time>)> = db.one(sql, [player], |row| row.try_into())?;
    let Some((id, expiry)) = found else { return Ok(None) };
    let has_expired = expiry.is_some_and(|expiry| expiry <= db.now);
    let terms = match summary(db, &id) {
        Ok(summary) => Some(summary.fixture.terms).filter(|_| !has_expired),
        // A match that cannot be read must not keep its player out of all others.
        Err(refusal) if refusal.code != Code::StoreFailed => None,
        Err(failure) => return Err(failure),
    };
    let yields = terms.is_none_or(|terms| terms.yields);
    Ok(Some(HeldMatch { id, yields, is_practice: terms.is_some_and(|terms| terms.is_practice()) }))
}

fn unreadable(code: &MatchId) -> Refusal {
    Refusal::new(Code::DamagedMatch, format!("Match {code} is stored in a form that cannot be read."))
}

fn format_of(db: &Db, stored: &StoredFormat, host: Option<u8>) -> Result<Option<Format>> {
    let mut formats = vec![Format::Duel, Format::Bot, Format::Solo];
    formats.extend(host.and_then(|seat| Seat::try_from(seat).ok()).map(|host| Format::OneKeyboard { host }));
    let features = db.ask_hooks(|hook| hook.format_of(db, stored))?;
    Ok(features.or(formats.into_iter().find(|format| format.name() == stored.name)))
}

fn read_seat(db: &Db, row: &rusqlite::Row) -> rusqlite::Result<Side> {
    let bot: Option<String> = row.get("bot")?;
    match bot.as_deref().and_then(Level::named) {
        Some(level) => Ok(Side::Bot(level)),
        None => db.player(row).map(Side::Player),
    }
}

pub fn summary(db: &Db, code: &MatchId) -> Result<Summary> {
    type Columns =
        (i64, String, String, String, bool, Option<u8>, Option<Day>, Option<Time>, Option<String>, Option<[u8; 32]>);
    let sql = "SELECT id, game, variant, format, ranked, host_seat, day, expires_at, result, digest
               FROM matches WHERE code = ?";
    let found: Option<Columns> = db.one(sql, [code], |row| row.try_into())?;
    let (row, game, variant, name, ranked, host, day, expiry, result, digest) =
        found.ok_or_else(|| Refusal::new(Code::UnknownMatch, format!("No match has the id {code}.")))?;
    let sql = "SELECT player_id, name, guest, program, bot FROM seats LEFT JOIN players ON id = player_id
               WHERE match_id = ? ORDER BY seat LIMIT 2";
    let seats = db.all(sql, [row], |seat| read_seat(db, seat))?;
    let variant = db.catalog.find(&game, Some(&variant)).map_err(|_| unreadable(code))?;
    let format = format_of(db, &StoredFormat { row, name, day, expiry }, host)?.ok_or_else(|| unreadable(code))?;
    let fixture = Fixture::new(code.clone(), variant, format, ranked, seats);
    let mut ending = None;
    if let (Some(json), Some(digest)) = (result, digest) {
        let result = serde_json::from_str(&json).map_err(|_| unreadable(code))?;
        let ending = ending.insert(Ending::new(result, Hash(digest)));
        db.each_hook(|hook| hook.describe_ending(db, row, &fixture, ending))?;
    }
    Ok(Summary { row, fixture, ending })
}

/// The run that this one is played against, if there is one.
pub fn load_ghost(db: &Db, row: i64) -> Result<Option<Box<StoredMatch>>> {
    db.ask_hooks(|hook| hook.ghost_of(db, row))?.map(|ghost| load(db, &ghost).map(Box::new)).transpose()
}

pub fn load(db: &Db, code: &MatchId) -> Result<StoredMatch> {
    let Summary { row: id, fixture, ending } = summary(db, code)?;
    let sql = "SELECT rules_version, seed, setup FROM matches WHERE id = ?";
    let (rules_version, seed, setup): (u32, Vec<u8>, String) =
        db.one(sql, [id], |row| row.try_into())?.ok_or_else(|| unreadable(code))?;
    let seed = Seed(seed.try_into().map_err(|_| unreadable(code))?);
    let rows: Vec<(u32, u8, String)> =
        db.all("SELECT seq, seat, text FROM entries WHERE match_id = ? ORDER BY seq", [id], |row| row.try_into())?;
    let entry = |(expected, (seq, seat, text))| {
        Some(Entry { seat: Seat::try_from(seat).ok().filter(|_| seq == expected)?, text })
    };
    let entries = (1..).zip(rows).map(entry).collect::<Option<_>>().ok_or_else(|| unreadable(code))?;
    let header = Header { variant: fixture.variant, rules_version, players: fixture.seats.len(), seed, setup };
    Ok(StoredMatch { fixture, header, entries, ending, ghost: load_ghost(db, id)? })
}
