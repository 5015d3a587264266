//! Closing the deals whose time is up, and telling their players.

use rusqlite::params;

use super::error::Result;
use super::handle::{Db, Store};
use super::news::{self, Item};
use super::sql::Sql;
use super::{daring, deals, scores};
use crate::base::calendar::Day;
use crate::base::refusal::Refusal;
use crate::model::{Board, Filter, Happening, MatchId, PlayerId};

pub(super) const EXPIRED_RUNS: &str =
    "SELECT code FROM matches WHERE ended_at IS NULL AND deal_id IS NOT NULL AND expires_at <= ?";
pub(super) const DUE_DEALS: &str = "SELECT id, game, variant, day FROM deals WHERE seed IS NOT NULL AND closes_at <= ?";

/// What has to be done before a deal can be seen as it now stands.
pub struct Overdue {
    pub runs: Vec<MatchId>,
    pub has_deals: bool,
}

impl Overdue {
    pub fn is_nothing(&self) -> bool {
        self.runs.is_empty() && !self.has_deals
    }
}

struct DueDeal {
    id: i64,
    /// Set for a daily.
    board: Option<Board>,
}

impl Store {
    pub async fn overdue(&self) -> Result<Overdue, Refusal> {
        self.read(|db| {
            let runs = db.all(EXPIRED_RUNS, [db.now], |row| row.get(0))?;
            Ok(Overdue { runs, has_deals: db.exists(DUE_DEALS, [db.now])? })
        })
        .await
    }

    /// It can be cut off and done again, and nobody is told twice.
    pub async fn close_due_deals(&self) -> Result<(), Refusal> {
        let due = self.read(due_deals).await?;
        for &DueDeal { id, board } in &due {
            let Some(board) = board else { continue };
            let places = self.read(move |db| final_places(db, id, board)).await?;
            self.in_slices(places, |db, (player, item)| news::tell(db, player, item).map(|()| 1)).await?;
            self.forget_attempts(board).await?;
        }
        let close = |db: &Db, deal: DueDeal| match deal.board {
            Some(_) => deals::close(db, deal.id).map(|()| 1),
            None => daring::expire(db, deal.id).map(|()| 1),
        };
        if self.in_slices(due, close).await? > 0 {
            self.settle().await?;
        }
        Ok(())
    }

    /// They are all that is kept of a key whose player has been erased.
    async fn forget_attempts(&self, board: Board) -> Result<usize, Refusal> {
        let game = board.discipline.about().id;
        let sql = "SELECT fingerprint FROM daily_attempts WHERE day = ? AND game = ?";
        let keys: Vec<String> =
            self.read(move |db| Ok(db.all(sql, params![board.day, game], |row| row.get(0))?)).await?;
        let sql = "DELETE FROM daily_attempts WHERE fingerprint = ? AND day = ? AND game = ?";
        self.in_slices(keys, move |db, key| Ok(db.run(sql, params![key, board.day, game])?)).await
    }
}

fn due_deals(db: &Db) -> Result<Vec<DueDeal>> {
    let rows: Vec<(i64, String, String, Option<Day>)> = db.all(DUE_DEALS, [db.now], |row| row.try_into())?;
    let mut due = Vec::new();
    for (id, game, variant, day) in rows {
        if !deals::has_open_run(db, id)? {
            let discipline = db.catalog.find(&game, Some(&variant))?;
            due.push(DueDeal { id, board: day.map(|_| Board { discipline, day }) });
        }
    }
    Ok(due)
}

fn final_places(db: &Db, deal: i64, board: Board) -> Result<Vec<(PlayerId, Item)>> {
    let scores = scores::top(db, board, Filter::default(), u32::MAX)?;
    let of = scores.len() as u32;
    let item = |place| {
        // Those who share a place fill the rows from it on.
        let shared_with = scores.partition_point(|score| score.rank <= place) as u32 - place;
        let what = Happening::DailyClosed { day: board.day.unwrap_or_default(), place, of, shared_with };
        Item { discipline: board.discipline, other: None, deal: Some(deal), what }
    };
    Ok(scores.iter().map(|score| (score.player, item(score.rank))).collect())
}
