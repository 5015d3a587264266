//! Matches and their entries: beginning, appending, ending and loading.

use std::sync::Arc;
use std::time::Duration;

use rusqlite::{Connection, params};

use super::{Ending, Fixture, Format, Occupant, Result, Sql, Store, StoredMatch, Weight, ratings, scores};
use crate::calendar::{Day, Time};
use crate::code::MatchId;
use crate::game::{Catalog, Entry, Hash, Header, Level, MatchResult, Reason, Seat, Seed, Standing};
use crate::player::{Player, PlayerId};
use crate::refusal::{Refusal, refuse};

/// How long a match without clocks waits for its player.
const PARKED_FOR: Duration = Duration::from_secs(7 * 86_400);

/// One step of a match. With the last, the result, scores and ratings go in the same transaction.
pub struct Commit {
    /// The entry, and its number from 1. A number that is taken fails the commit.
    pub entry: Option<(u32, Entry)>,
    pub standings: Vec<Standing>,
    pub end: Option<(MatchResult, Hash)>,
}

fn expiry(format: Format) -> Option<Time> {
    match format {
        Format::Duel => None,
        Format::Daily(day) => Some(day.closing()),
        _ => Some(Time::now().plus(PARKED_FOR)),
    }
}

impl Store {
    /// Returns the header that the match is to use: for a daily run, the one that the day's first run brought.
    pub async fn begin_match(&self, fixture: Arc<Fixture>, mut header: Header) -> Result<Header, Refusal> {
        self.write(Weight::Light, move |db| {
            for (seat, player) in fixture.holders() {
                if db.exists("SELECT 1 FROM held_seats WHERE player_id = ?", [player])? {
                    refuse("already_playing", format!("{} is already in another match.", fixture.seats[seat].name()))?;
                }
                if let Some(day) = fixture.format.day() {
                    attempt_daily(db, day, player, &mut header)?;
                }
            }
            insert_match(db, &fixture, &header)?;
            Ok(header)
        })
        .await
    }

    pub async fn commit(&self, fixture: Arc<Fixture>, commit: Commit) -> Result<Option<Ending>, Refusal> {
        let weight = if commit.end.is_some() { Weight::Lasting } else { Weight::Light };
        self.write(weight, move |db| {
            let id = unfinished_row(db, &fixture.id)?;
            if let Some((seq, entry)) = &commit.entry {
                db.run("INSERT INTO entries VALUES (?, ?, ?, ?)", params![id, seq, entry.seat.number(), entry.text])?;
            }
            for (_, player) in fixture.holders().filter(|&(seat, _)| !commit.standings[seat].in_play) {
                db.run("DELETE FROM held_seats WHERE player_id = ? AND match_id = ?", params![player, id])?;
            }
            let Some((result, digest)) = commit.end else { return Ok(None) };
            close(db, id, &result, digest)?;
            record_verdicts(db, id, &result)?;
            let places = scores::award(db, id, &fixture, &commit.standings)?;
            Ok(Some(Ending { ratings: ratings::update(db, id, &fixture, &result)?, result, digest, places }))
        })
        .await
    }

    /// Aborts a match that cannot go on, keeping its journal as it is.
    pub async fn void_match(&self, code: MatchId) -> Result<(), Refusal> {
        let catalog = self.catalog;
        self.write(Weight::Lasting, move |db| {
            let id = unfinished_row(db, &code)?;
            let players: Option<u8> = db.value("SELECT count(*) FROM seats WHERE match_id = ?", [id])?;
            let result = MatchResult::void(players.unwrap_or(0).into());
            let stored = load(db, catalog, &code);
            let digest =
                stored.map_or(Hash([0; 32]), |stored| result.digest(stored.header.commitment(), &stored.entries));
            db.run("DELETE FROM held_seats WHERE match_id = ?", [id])?;
            close(db, id, &result, digest)
        })
        .await
    }

    /// Starts the wait for a match's player afresh.
    pub async fn keep_match(&self, fixture: Arc<Fixture>) -> Result<(), Refusal> {
        let sql = "UPDATE matches SET expires_at = ? WHERE code = ? AND ended_at IS NULL";
        self.write(Weight::Light, move |db| Ok(db.run(sql, params![expiry(fixture.format), fixture.id]).map(drop)?))
            .await
    }

    pub async fn load_match(&self, code: MatchId) -> Result<StoredMatch, Refusal> {
        let catalog = self.catalog;
        self.read(move |db| load(db, catalog, &code)).await
    }

    /// The player's unfinished match, and whether another may take its place.
    pub async fn held_match(&self, player: PlayerId) -> Result<Option<(MatchId, bool)>, Refusal> {
        let sql = "SELECT code, format NOT IN ('duel', 'daily') OR coalesce(expires_at <= ?2, 0)
                   FROM held_seats JOIN matches ON id = match_id WHERE player_id = ?1";
        self.read(move |db| Ok(db.one(sql, params![player, Time::now()], |row| row.try_into())?)).await
    }

    pub async fn latest_match(&self, player: PlayerId) -> Result<Option<MatchId>, Refusal> {
        let sql = "SELECT code FROM matches WHERE id = (SELECT max(match_id) FROM seats WHERE player_id = ?)";
        self.read(move |db| Ok(db.value(sql, [player])?)).await
    }

    /// The matches with clocks that were being played when the server stopped.
    pub async fn interrupted_duels(&self) -> Result<Vec<MatchId>, Refusal> {
        let sql = "SELECT code FROM matches WHERE ended_at IS NULL AND expires_at IS NULL";
        self.read(move |db| Ok(db.all(sql, [], |row| row.get(0))?)).await
    }

    /// Matches that have waited long enough, and those where only a bot was left playing.
    pub async fn expired_matches(&self) -> Result<Vec<MatchId>, Refusal> {
        let sql = "SELECT code FROM matches WHERE ended_at IS NULL AND expires_at IS NOT NULL
                   AND (expires_at <= ? OR NOT EXISTS (SELECT 1 FROM held_seats WHERE match_id = id))";
        self.read(move |db| Ok(db.all(sql, [Time::now()], |row| row.get(0))?)).await
    }

    /// Refuses a player who has had their attempt at a day's challenge.
    pub async fn check_attempt(&self, player: PlayerId, day: Day) -> Result<(), Refusal> {
        self.read(move |db| check_attempt(db, player, day)).await
    }
}

fn unfinished_row(db: &Connection, code: &MatchId) -> Result<i64> {
    let id = db.value("SELECT id FROM matches WHERE code = ? AND ended_at IS NULL", [code])?;
    Ok(id.ok_or_else(|| Refusal::new("match_over", "The match is over."))?)
}

fn check_attempt(db: &Connection, player: PlayerId, day: Day) -> Result<()> {
    let sql = "SELECT 1 FROM keys CROSS JOIN daily_attempts USING (fingerprint) WHERE player_id = ? AND day = ?";
    if db.exists(sql, params![player, day])? {
        refuse("daily_played", "You have had today's attempt. A new challenge opens at midnight UTC.")?;
    }
    Ok(())
}

fn attempt_daily(db: &Connection, day: Day, player: PlayerId, header: &mut Header) -> Result<()> {
    check_attempt(db, player, day)?;
    db.run("INSERT INTO daily_attempts SELECT ?, fingerprint FROM keys WHERE player_id = ?", params![day, player])?;
    let offered = params![day, header.rules_version, header.seed.0, header.setup];
    db.run("INSERT OR IGNORE INTO daily_setups VALUES (?, ?, ?, ?)", offered)?;
    let sql = "SELECT rules_version, seed, setup FROM daily_setups WHERE day = ?";
    if let Some(chosen) = db.one(sql, [day], |row| row.try_into())? {
        (header.rules_version, header.seed.0, header.setup) = chosen;
    }
    Ok(())
}

fn insert_match(db: &Connection, fixture: &Fixture, header: &Header) -> Result<()> {
    let ((game, variant), format) = (fixture.discipline.ids(), fixture.format);
    db.run(
        "INSERT INTO matches (code, game, variant, format, ranked, host_seat, day, started_at, expires_at,
                              rules_version, seed, setup) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            fixture.id,
            game,
            variant,
            format.name(),
            fixture.ranked,
            format.host().map(Seat::number),
            format.day(),
            Time::now(),
            expiry(format),
            header.rules_version,
            header.seed.0,
            header.setup
        ],
    )?;
    let id = db.last_insert_rowid();
    for (seat, occupant) in (0..).zip(&fixture.seats) {
        let (player, bot) = match occupant {
            Occupant::Person(player) => (Some(player.id), None),
            Occupant::Bot(level) => (None, Some(level.name())),
        };
        db.run(
            "INSERT INTO seats (match_id, seat, player_id, bot) VALUES (?, ?, ?, ?)",
            params![id, seat, player, bot],
        )?;
    }
    for (_, player) in fixture.holders() {
        db.run("INSERT INTO held_seats VALUES (?, ?)", params![player, id])?;
    }
    Ok(())
}

fn close(db: &Connection, id: i64, result: &MatchResult, digest: Hash) -> Result<()> {
    let sql = "UPDATE matches SET ended_at = ?, result = ?, digest = ? WHERE id = ?";
    Ok(db.run(sql, params![Time::now(), serde_json::json!(result).to_string(), digest.0, id]).map(drop)?)
}

fn record_verdicts(db: &Connection, id: i64, result: &MatchResult) -> Result<()> {
    if result.scores.len() == 2 && result.reason != Reason::Aborted {
        let sql =
            "UPDATE seats SET verdict = CASE WHEN ?2 IS NULL THEN 'drew' WHEN ?2 = seat THEN 'won' ELSE 'lost' END
                   WHERE match_id = ?1";
        db.run(sql, params![id, result.winner.map(Seat::number)])?;
    }
    Ok(())
}

fn unreadable(code: &MatchId) -> Refusal {
    Refusal::new("damaged_match", format!("Match {code} is stored in a form that cannot be read."))
}

/// A match without its setup and journal: its row, who played, and how it ended.
pub(super) fn load_summary(
    db: &Connection,
    catalog: Catalog,
    code: &MatchId,
) -> Result<(i64, Fixture, Option<Ending>)> {
    type Columns = (i64, String, String, String, bool, Option<u8>, Option<Day>, Option<String>, Option<[u8; 32]>);
    let sql = "SELECT id, game, variant, format, ranked, host_seat, day, result, digest FROM matches WHERE code = ?";
    let found: Option<Columns> = db.one(sql, [code], |row| row.try_into())?;
    let (id, game, variant, format, ranked, host, day, result, digest) =
        found.ok_or_else(|| Refusal::new("unknown_match", format!("No match has the id {code}.")))?;
    let host = host.and_then(|seat| Seat::try_from(seat).ok()).map(|host| Format::OneKeyboard { host });
    let mut formats = [Format::Duel, Format::Bot, Format::Solo].into_iter().chain(host).chain(day.map(Format::Daily));
    let sql = "SELECT player_id, name, guest, bot, rating_before, rating_after
               FROM seats LEFT JOIN players ON id = player_id WHERE match_id = ? ORDER BY seat LIMIT 2";
    let mut ratings = [None; 2];
    let mut seats = Vec::new();
    db.all(sql, [id], |row| {
        ratings[seats.len()] = row.get::<_, Option<f64>>(4)?.zip(row.get(5)?);
        let bot: Option<String> = row.get(3)?;
        seats.push(match Level::ALL.iter().find(|level| Some(level.name()) == bot.as_deref()) {
            Some(&level) => Occupant::Bot(level),
            None => Occupant::Person(Player { id: row.get(0)?, name: row.get(1)?, guest: row.get(2)? }),
        });
        Ok(())
    })?;
    let fixture = Fixture {
        id: code.clone(),
        discipline: catalog.find(&game, Some(&variant)).map_err(|_| unreadable(code))?,
        format: formats.find(|known| known.name() == format).ok_or_else(|| unreadable(code))?,
        ranked,
        seats,
    };
    let result = result.map(|json| serde_json::from_str(&json)).transpose().map_err(|_| unreadable(code))?;
    let ending =
        result.zip(digest).map(|(result, digest)| Ending { result, digest: Hash(digest), places: [None; 2], ratings });
    Ok((id, fixture, ending))
}

fn load(db: &Connection, catalog: Catalog, code: &MatchId) -> Result<StoredMatch> {
    let (id, fixture, ending) = load_summary(db, catalog, code)?;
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
    let header = Header { discipline: fixture.discipline, rules_version, players: fixture.seats.len(), seed, setup };
    Ok(StoredMatch { fixture, header, entries, ending })
}
