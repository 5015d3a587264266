//! The step that each player has reached. It outlasts the matches.

use rusqlite::params;

use crate::base::refusal::Result;
use crate::db::{Db, Dealing, Sql, SqlHooks};
use crate::model::{Commit, Ending, Fixture, Format, PlayerId};
use crate::rules::{Difficulty, Reason, Seat, Variant};

pub struct Hooks;

impl SqlHooks for Hooks {
    fn players_tables(&self) -> &'static [&'static str] {
        &["ladders"]
    }

    fn dealing(&self, db: &Db, variant: Variant, format: &Format, player: Option<PlayerId>) -> Result<Option<Dealing>> {
        let player = player.filter(|_| matches!(format, Format::Solo));
        player
            .map(|player| step_of(db, player, variant).map(|step| Dealing::New(Difficulty::nearest(step))))
            .transpose()
    }

    fn match_ended(&self, db: &Db, _: i64, fixture: &Fixture, last: &Commit, ending: &mut Ending) -> Result<()> {
        let is_on_ladder = fixture.variant.has_difficulty && matches!(fixture.format, Format::Solo);
        let Some((_, player)) = fixture.holders().next().filter(|_| is_on_ladder) else { return Ok(()) };
        let change = match ending.result.reason {
            Reason::Finished if last.standings[Seat::FIRST].qualifies => 1,
            Reason::Finished | Reason::Resigned => -1,
            // Its player has only gone on to something else.
            _ => return Ok(()),
        };
        let step = Difficulty::nearest(step_of(db, player, fixture.variant)? + change).step();
        ending.earned[Seat::FIRST].push(format!("the next has difficulty {} of {}", step + 1, Difficulty::STEPS));
        let (game, variant) = fixture.variant.ids();
        // Nothing goes in for a player who was erased while the match went on.
        let sql = "INSERT OR REPLACE INTO ladders SELECT id, ?, ?, ? FROM players WHERE id = ? AND NOT erased";
        db.change(sql, params![game, variant, step as i64, player])
    }
}

fn step_of(db: &Db, player: PlayerId, variant: Variant) -> Result<i64> {
    let (game, variant) = variant.ids();
    let sql = "SELECT step FROM ladders WHERE player_id = ? AND game = ? AND variant = ?";
    Ok(db.value(sql, params![player, game, variant])?.unwrap_or(0))
}
