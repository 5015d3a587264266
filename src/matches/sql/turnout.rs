//! Who has played on which days.

use foldhash::{HashMap, HashSet};
use rusqlite::params;
use rusqlite::types::ValueRef;

use crate::base::calendar::Time;
use crate::base::refusal::Result;
use crate::db::{Db, Sql};
use crate::model::{Fixture, PlayerId};
use crate::rules::{Entry, Reason};

const QUARTER_HOUR_SECONDS: i64 = 15 * 60;

/// Days are counted from the first that was asked for.
pub struct Turnout {
    pub days: Vec<Totals>,
    /// In the order of the catalog.
    pub games: Vec<Totals>,
    pub newcomers: Vec<Newcomer>,
}

#[derive(Default, Clone, Copy)]
pub struct Totals {
    pub players: u32,
    pub matches: u32,
}

/// Someone whose first move ever was on one of the days.
pub struct Newcomer {
    pub first_day: usize,
    pub second_day: Option<usize>,
    pub is_guest: bool,
}

/// What has been counted of one player so far.
struct Counted {
    first_moved_at: Time,
    is_guest: bool,
    last_day: Option<usize>,
    /// The first day on which they moved, after that of their first move ever.
    second_day: Option<usize>,
    /// A move of theirs from their first day is still stored.
    is_new: bool,
    /// A bit for each that they have played.
    games: u64,
}

pub(super) fn note_entry(db: &Db, row: i64, fixture: &Fixture, entry: &Entry) -> Result<()> {
    let is_move = Reason::of_forfeit(&entry.text).is_none();
    let Some(player) = fixture.seats[entry.seat].player().filter(|_| is_move) else { return Ok(()) };
    let at = db.now.0 - db.now.0 % QUARTER_HOUR_SECONDS;
    let game = fixture.variant.about().id;
    if db.run("INSERT OR IGNORE INTO turnout VALUES (?, ?, ?, ?)", params![row, player.id, at, game])? > 0 {
        db.run(
            "UPDATE players SET first_moved_at = ? WHERE id = ? AND first_moved_at IS NULL",
            params![at, player.id],
        )?;
    }
    Ok(())
}

/// `midnights` begin the days, the last of which is today. A match counts on the first of them on which a person moved in
/// it. Programs are left out.
pub fn turnout(db: &Db, midnights: &[Time]) -> Result<Turnout> {
    let day_of = |time| midnights.partition_point(|&midnight| midnight <= time).checked_sub(1);
    let game_ids: Vec<ValueRef> = db.catalog.0.iter().map(|game| game.about().id.into()).collect();
    let mut days = vec![Totals::default(); midnights.len()];
    let mut games = vec![Totals::default(); game_ids.len()];
    let mut people = everyone_who_has_moved(db)?;
    let mut matches = HashSet::<i64>::default();
    let mut statement = db.prepare("SELECT player_id, match_id, game FROM turnout WHERE at >= ? AND at < ?")?;
    for (day, &midnight) in midnights.iter().enumerate() {
        let next_midnight = midnights.get(day + 1).copied().unwrap_or(Time(i64::MAX));
        let mut rows = statement.query([midnight, next_midnight])?;
        while let Some(row) = rows.next()? {
            let game_id = row.get_ref(2)?;
            let game = game_ids.iter().position(|&id| id == game_id);
            let Some((person, game)) = people.get_mut(&row.get(0)?).zip(game) else { continue };
            days[day].players += u32::from(person.last_day.replace(day) != Some(day));
            games[game].players += u32::from(person.games & 1 << game == 0);
            person.games |= 1 << game;
            if person.first_moved_at < midnight {
                person.second_day.get_or_insert(day);
            } else {
                person.is_new = true;
            }
            if matches.insert(row.get(1)?) {
                days[day].matches += 1;
                games[game].matches += 1;
            }
        }
    }
    let as_newcomer = |Counted { first_moved_at, is_guest, is_new, second_day, .. }| {
        let first_day = day_of(first_moved_at).filter(|_| is_new)?;
        Some(Newcomer { first_day, second_day, is_guest })
    };
    Ok(Turnout { days, games, newcomers: people.into_values().filter_map(as_newcomer).collect() })
}

fn everyone_who_has_moved(db: &Db) -> Result<HashMap<PlayerId, Counted>> {
    let sql = "SELECT id, guest, first_moved_at FROM players WHERE first_moved_at IS NOT NULL AND NOT program";
    let people = db.all(sql, [], |row| {
        let (player, is_guest, first_moved_at) = row.try_into()?;
        Ok((player, Counted { first_moved_at, is_guest, last_day: None, second_day: None, is_new: false, games: 0 }))
    })?;
    Ok(people.into_iter().collect())
}
