//! Who has played on which days, from the matches that are stored.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rusqlite::params;

use crate::base::calendar::Time;
use crate::base::refusal::Result;
use crate::db::{Db, Sql};
use crate::model::PlayerId;

const HAS_MOVED: &str =
    "EXISTS (SELECT 1 FROM entries WHERE entries.match_id = seats.match_id AND entries.seat = seats.seat)";

/// Days are counted from the first that was asked for.
#[derive(Default)]
pub struct Turnout {
    /// For each day.
    pub matches: Vec<u32>,
    pub people: Vec<Person>,
    pub games: BTreeMap<String, GameTurnout>,
}

pub struct Person {
    /// Those on which they played. There is at least one.
    pub days: BTreeSet<usize>,
    /// They had never played before the first of those.
    pub is_new: bool,
    pub is_guest: bool,
}

#[derive(Default)]
pub struct GameTurnout {
    pub matches: u32,
    pub people: BTreeSet<PlayerId>,
}

/// `midnights` begin the days, the last of which is today. A move has no time of its own, so a match in which someone has
/// moved counts for them on the day that it began, and on the day that it was played out. Programs are left out.
pub fn turnout(db: &Db, midnights: &[Time]) -> Result<Turnout> {
    let day_of = |time: Time| midnights.partition_point(|&midnight| midnight <= time).checked_sub(1);
    let sql = format!(
        "SELECT matches.id, started_at, ended_at, game, player_id, guest FROM matches INDEXED BY matches_by_start
         CROSS JOIN seats ON match_id = matches.id CROSS JOIN players ON players.id = player_id
         WHERE started_at >= ? AND NOT program AND {HAS_MOVED}"
    );
    let mut turnout = Turnout { matches: vec![0; midnights.len()], ..Turnout::default() };
    let mut people = HashMap::new();
    let (mut last_match, mut first_match) = (0, i64::MAX);
    let mut statement = db.prepare(&sql)?;
    let mut rows = statement.query([midnights[0]])?;
    while let Some(row) = rows.next()? {
        let (id, started, ended, game, player, is_guest): (i64, Time, Option<Time>, String, PlayerId, bool) =
            row.try_into()?;
        let Some(day) = day_of(started) else { continue };
        let person = people.entry(player).or_insert(Person { days: BTreeSet::new(), is_new: true, is_guest });
        person.days.insert(day);
        if let Some(last_day) = ended.and_then(day_of).filter(|&last_day| last_day != day)
            && db.exists("SELECT 1 FROM matches WHERE id = ? AND result ->> 'reason' = 'finished'", [id])?
        {
            person.days.insert(last_day);
        }
        let of_game = turnout.games.entry(game).or_default();
        of_game.people.insert(player);
        if std::mem::replace(&mut last_match, id) != id {
            of_game.matches += 1;
            turnout.matches[day] += 1;
        }
        first_match = first_match.min(id);
    }
    // A verdict is in the index, which saves looking up most people's moves.
    let has_played_before = format!(
        "SELECT 1 FROM pruned_matches WHERE player_id = ?1
         UNION ALL SELECT 1 FROM seats WHERE player_id = ?1 AND match_id < ?2 AND (verdict IS NOT NULL OR {HAS_MOVED})"
    );
    for (player, person) in people {
        turnout.people.push(Person { is_new: !db.exists(&has_played_before, params![player, first_match])?, ..person });
    }
    Ok(turnout)
}
