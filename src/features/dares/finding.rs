//! Finding dares, and reading them as one of their players sees them.

use rusqlite::{Params, params};

use super::model::{Audience, Bar, Dare, DareStatus, OpenDare, RunResult, State, has_dares};
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::db::{Db, Json, Named, Sql, Store};
use crate::model::{InviteCode, Player, PlayerId};
use crate::rules::Variant;

const MOST_LISTED: u32 = 100;
/// For each variant. It is well over what one player can have left, so that there is one for them too.
const OPEN_LOOKED_AT: u32 = 16;
const MOST_WAITING_IN_A_GAME: u32 = 5;

const FOR_ANYONE: &str = "SELECT deal_id FROM dares INDEXED BY dares_for_anyone
    WHERE state = 'waiting' AND audience = 'anyone' AND game = ?1 AND variant = ?2 AND ranked = ?3
    AND expires_at > ?5 AND from_id IS NOT ?4
    AND (SELECT owner.program = coalesce(taker.program, 0)
         FROM players AS owner LEFT JOIN players AS taker ON taker.id = ?4 WHERE owner.id = from_id)
    AND NOT EXISTS (SELECT 1 FROM ignores WHERE player_id = ?4 AND ignored_id = from_id)
    AND NOT EXISTS (SELECT 1 FROM dare_bars WHERE dare_bars.deal_id = dares.deal_id AND player_id = ?4)
    ORDER BY given_up, expires_at, deal_id LIMIT ?6";
const FOR_PLAYER: &str = "SELECT deal_id FROM dares WHERE to_id = ?1 AND state = 'waiting' AND expires_at > ?2
    AND NOT EXISTS (SELECT 1 FROM ignores WHERE player_id = ?1 AND ignored_id = from_id) ORDER BY deal_id LIMIT ?3";
const LEFT_BY: &str =
    "SELECT deal_id FROM dares WHERE from_id = ? AND expires_at IS NOT NULL ORDER BY deal_id DESC LIMIT ?";
const TAKEN_BY: &str = "SELECT deal_id FROM dares WHERE to_id = ?1 AND expires_at IS NOT NULL
    AND (second_run IS NOT NULL OR NOT EXISTS (SELECT 1 FROM ignores WHERE player_id = ?1 AND ignored_id = from_id))
    ORDER BY deal_id DESC LIMIT ?2";
const STILL_WAITING: &str = "from_id = ?1 AND state IN ('running', 'waiting') AND coalesce(expires_at > ?2, 1)";

/// A dare as it is stored.
pub struct Row {
    pub deal: i64,
    pub code: InviteCode,
    pub variant: Variant,
    pub ranked: bool,
    pub from: PlayerId,
    pub to: Option<PlayerId>,
    pub state: State,
    pub first_run: i64,
    pub results: [Option<RunResult>; 2],
    pub expires: Option<Time>,
    pub audience: Audience,
}

/// Newest first.
pub async fn dares(store: &Store, player: PlayerId) -> Result<Vec<Dare>> {
    store
        .read(move |db| {
            let mut deals: Vec<i64> = db.all(LEFT_BY, params![player, MOST_LISTED], |row| row.get(0))?;
            deals.extend(db.all(TAKEN_BY, params![player, MOST_LISTED], |row| row.get::<_, i64>(0))?);
            deals.sort_by_key(|&deal| std::cmp::Reverse(deal));
            deals.truncate(MOST_LISTED as usize);
            seen_each(db, deals, Some(player))
        })
        .await
}

pub fn unknown_code() -> Refusal {
    Refusal::new(Code::UnknownCode, "No dare has that code.")
}

fn find(db: &Db, condition: &str, params: impl Params) -> Result<Option<Row>> {
    let sql = format!(
        "SELECT deal_id, code, game, variant, ranked, from_id, to_id, state, first_run, first_result, second_result,
         audience, expires_at FROM dares WHERE {condition}"
    );
    let Some(columns) = db.one(&sql, params, |row| row.try_into())? else { return Ok(None) };
    let (deal, code, game, variant, ranked, from, to, Named(state), first_run, first, second, Named(audience), expires) =
        columns;
    let [game, variant]: [String; 2] = [game, variant];
    let variant = db.catalog.find(&game, Some(&variant))?;
    let results = [first, second].map(|result: Option<Json<RunResult>>| result.map(|Json(result)| result));
    Ok(Some(Row { deal, code, variant, ranked, from, to, state, first_run, results, audience, expires }))
}

pub fn by_deal(db: &Db, deal: i64) -> Result<Option<Row>> {
    find(db, "deal_id = ?", [deal])
}

pub fn by_code(db: &Db, code: &InviteCode) -> Result<Option<Row>> {
    find(db, "code = ? AND expires_at IS NOT NULL", [code])
}

pub fn by_run(db: &Db, run: i64) -> Result<Option<Row>> {
    find(db, "first_run = ?1 OR second_run = ?1", [run])
}

/// The open dare whose turn it is to go to this player.
pub fn for_anyone(db: &Db, variant: Variant, ranked: bool, player: Option<PlayerId>) -> Result<Option<Row>> {
    let (game, variant) = variant.ids();
    let deal = db.value(FOR_ANYONE, params![game, variant, ranked, player, db.now, 1])?;
    deal.map_or(Ok(None), |deal| by_deal(db, deal))
}

/// The dares that name this player and wait for them, oldest first.
pub fn waiting_for(db: &Db, player: PlayerId) -> Result<Vec<Dare>> {
    seen_each(db, db.all(FOR_PLAYER, params![player, db.now, MOST_LISTED], |row| row.get(0))?, Some(player))
}

/// The first few dares for anyone at each variant, in the order in which they are given out.
pub fn open_to_anyone(db: &Db) -> Result<Vec<OpenDare>> {
    let mut open = Vec::new();
    for variant in db.catalog.variants().filter(|each| has_dares(each)) {
        let (game, variant) = variant.ids();
        let wanted = params![game, variant, true, None::<PlayerId>, db.now, OPEN_LOOKED_AT];
        for deal in db.all(FOR_ANYONE, wanted, |row| row.get(0))? {
            let Some(row) = by_deal(db, deal)? else { continue };
            let barred = db.all("SELECT player_id FROM dare_bars WHERE deal_id = ?", [deal], |row| row.get(0))?;
            open.extend(row.seen_by(db, None)?.map(|dare| OpenDare { dare, barred }));
        }
    }
    Ok(open)
}

fn seen_each(db: &Db, deals: Vec<i64>, player: Option<PlayerId>) -> Result<Vec<Dare>> {
    let mut dares = Vec::new();
    for deal in deals {
        if let Some(row) = by_deal(db, deal)? {
            dares.extend(row.seen_by(db, player)?);
        }
    }
    Ok(dares)
}

pub fn has_room(db: &Db, player: PlayerId, game: &str) -> Result<bool> {
    let sql = format!("SELECT count(*) FROM dares WHERE {STILL_WAITING} AND game = ?3");
    Ok(db.value(&sql, params![player, db.now, game])? < Some(MOST_WAITING_IN_A_GAME))
}

pub fn check_room(db: &Db, player: PlayerId, variant: Variant, to: Option<PlayerId>) -> Result<()> {
    let about = variant.about();
    if !has_room(db, player, about.id)? {
        let message = format!("You have {MOST_WAITING_IN_A_GAME} dares waiting at {}, which is the most.", about.title);
        refuse(Code::TooManyDares, message)?;
    }
    let sql = format!("SELECT 1 FROM dares WHERE {STILL_WAITING} AND to_id = ?3");
    if db.exists(&sql, params![player, db.now, to])? {
        refuse(Code::TooManyDares, "A dare of yours already waits for that player.")?;
    }
    Ok(())
}

fn player_of(db: &Db, player: Option<PlayerId>) -> Result<Option<Player>> {
    db.one("SELECT id, name, guest, program FROM players WHERE id = ?", [player], |row| db.player(row))
}

impl Row {
    /// For the one who left it. It expires on time, whenever that is written down.
    fn status(&self, now: Time) -> DareStatus {
        match self.state {
            State::Waiting if self.expires.is_some_and(|expiry| expiry <= now) => DareStatus::Expired,
            State::Running | State::Waiting | State::Taken => DareStatus::Waiting,
            State::Over(status) => status,
        }
    }

    pub fn concern_its_players(&self, db: &Db) {
        self.to.into_iter().chain([self.from]).for_each(|player| db.online.concern(player));
    }

    pub fn check_open_to(&self, db: &Db, player: Option<PlayerId>) -> Result<()> {
        if player == Some(self.from) {
            refuse(Code::OwnMatch, "That is your own dare.")?;
        }
        let cause = match self.status(db.now) {
            DareStatus::Expired => "That dare has expired, or was withdrawn.",
            DareStatus::Declined => "That dare was declined.",
            _ if self.state != State::Waiting => "That dare has been taken already.",
            _ if self.to.is_some() && self.to != player => "That dare is for somebody else.",
            _ => return self.check_bars(db, player),
        };
        refuse(Code::UnknownCode, cause)
    }

    fn check_bars(&self, db: &Db, player: Option<PlayerId>) -> Result<()> {
        let sql = "SELECT why FROM dare_bars WHERE deal_id = ? AND player_id = ?";
        let cause = match db.value(sql, params![self.deal, player])? {
            None => return Ok(()),
            Some(Named(Bar::Seen)) => "You have seen that dare's deal, so it waits for somebody else.",
            Some(Named(Bar::Ignored)) => "The player who left that dare takes no answer from you.",
        };
        refuse(Code::Declined, cause)
    }

    /// None until it stands.
    pub fn seen_by(&self, db: &Db, player: Option<PlayerId>) -> Result<Option<Dare>> {
        let Some(expires) = self.expires else { return Ok(None) };
        let is_own = player == Some(self.from);
        let status = if is_own { self.status(db.now) } else { self.status(db.now).for_the_other() };
        let answer = "SELECT matches.code FROM dares JOIN matches ON id = second_run WHERE dares.deal_id = ?";
        Ok(Some(Dare {
            code: self.code.clone(),
            variant: self.variant,
            from: player_of(db, Some(self.from))?.ok_or(rusqlite::Error::QueryReturnedNoRows)?,
            to: player_of(db, self.to)?,
            is_own,
            is_by_code: self.audience == Audience::Code,
            is_being_answered: self.state == State::Taken,
            status,
            expires,
            rival_run: self.results[usize::from(is_own)].filter(|_| status.has_result()),
            answer: if status.has_result() { db.value(answer, [self.deal])? } else { None },
        }))
    }
}

/// A run that was left for a stranger.
pub fn was_for_anyone(db: &Db, run: i64) -> Result<bool> {
    db.exists("SELECT 1 FROM dares WHERE first_run = ? AND audience = 'anyone'", [run])
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_use_indexes() {
        crate::db::assert_indexed(&[FOR_ANYONE, FOR_PLAYER, LEFT_BY, TAKEN_BY]);
    }
}
