//! A dare's life: it is left, stands, is taken, and is settled; or it is declined, expires or is withdrawn.

use rusqlite::params;

use super::dares::{self, Row};
use super::error::Result;
use super::handle::{Db, Store};
use super::news::{self, Item};
use super::ratings::{self, Side};
use super::sanctions;
use super::sql::{Json, Sql};
use super::writer::Weight;
use super::{deals, players};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::model::{
    DARE_LIFE, Dare, DareStatus, Dared, Fate, Fixture, Happening, InviteCode, PlayerId, RatingChange, RunResult,
};
use crate::rules::{Header, Seat};

/// A run's part in a dare, from before its match is stored until after.
pub(super) enum Part {
    Leaves { deal: i64, audience: &'static str, to: Option<PlayerId> },
    Answers { deal: i64 },
}

/// A run that has just ended.
pub(super) struct EndedRun {
    pub row: i64,
    pub player: PlayerId,
    pub result: RunResult,
    pub has_moved: bool,
    /// It ran out, so its player has not seen it end.
    pub has_expired: bool,
}

impl Store {
    /// None if no dare has this code.
    pub async fn decline_dare(&self, code: InviteCode, player: Option<PlayerId>) -> Result<Option<Dare>, Refusal> {
        self.write(Weight::Lasting, move |db| {
            let Some(dare) = dares::by_code(db, &code)? else { return Ok(None) };
            dare.check_open_to(db, player)?;
            if dare.to.is_none() {
                refuse(Code::Usage, "That dare is for anyone. Only one that names you can be declined.")?;
            }
            end_unanswered(db, &dare, DareStatus::Declined)?;
            dares::by_deal(db, dare.deal)?.map_or(Ok(None), |dare| dare.seen_by(db, player))
        })
        .await
    }
}

/// An answer's header is changed to the dare's.
pub(super) fn begin(db: &Db, dared: &Dared, player: PlayerId, ranked: bool, header: &mut Header) -> Result<Part> {
    let (audience, to) = match dared {
        Dared::Answer(code) => {
            return take(db, dares::by_code(db, code)?.ok_or_else(dares::unknown_code)?, player, header);
        }
        Dared::Anyone => match dares::for_anyone(db, header.discipline, ranked, Some(player))? {
            Some(waiting) => return take(db, waiting, player, header),
            None => ("anyone", None),
        },
        Dared::Invite => ("code", None),
        Dared::Player(named) => {
            if dares::ignores(db, named.id, Some(player))? || sanctions::is_banned(db, named.id)? {
                refuse(Code::Declined, format!("{} takes no dares from you.", named.name))?;
            }
            if dares::ignores(db, player, Some(named.id))? {
                refuse(Code::Declined, format!("You ignore {}, who therefore could not answer.", named.name))?;
            }
            players::keep_guest(db, named)?;
            ("player", Some(named.id))
        }
    };
    dares::check_room(db, player, header.discipline, to)?;
    Ok(Part::Leaves { deal: deals::open(db, header, None)?, audience, to })
}

fn take(db: &Db, dare: Row, player: PlayerId, header: &mut Header) -> Result<Part> {
    dare.check_open_to(db, Some(player))?;
    if !deals::share(db, dare.deal, header)? {
        Err(dares::unknown_code())?;
    }
    deals::set_closing(db, dare.deal, None)?;
    Ok(Part::Answers { deal: dare.deal })
}

impl Part {
    pub fn deal(&self) -> i64 {
        let (Self::Leaves { deal, .. } | Self::Answers { deal }) = self;
        *deal
    }

    /// Once the run has its row.
    pub fn store(self, db: &Db, run: i64, fixture: &Fixture, player: PlayerId) -> Result<()> {
        let (game, variant) = fixture.discipline.ids();
        match self {
            Self::Leaves { deal, audience, to } => {
                db.run(
                    "INSERT INTO dares
                     (deal_id, code, game, variant, ranked, audience, from_id, to_id, state, first_run)
                     VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'running', ?)",
                    params![deal, InviteCode::random(), game, variant, fixture.ranked, audience, player, to, run],
                )?;
                // Settled before the run, or ignoring would be a way to take back a bad one.
                let sql = "INSERT INTO dare_bars SELECT ?1, ignored_id, 'ignored' FROM ignores
                           WHERE player_id = ?2 AND ?3 IS NULL";
                db.change(sql, params![deal, player, to])
            }
            Self::Answers { deal } => db.change(
                "UPDATE dares SET state = 'taken', to_id = ?, second_run = ? WHERE deal_id = ?",
                params![player, run, deal],
            ),
        }
    }
}

/// Returns how this player's rating has moved.
pub(super) fn end_run(db: &Db, fixture: &Fixture, run: &EndedRun) -> Result<Option<RatingChange>> {
    let Some(dare) = dares::by_run(db, run.row)? else { return Ok(None) };
    match (dare.state.as_str(), dare.results[0]) {
        ("running", _) if run.has_moved => stand(db, &dare, run.result)?,
        ("taken", _) if is_no_answer(&dare, fixture, run) => give_back(db, &dare, run.player)?,
        ("taken", Some(first)) => return settle(db, &dare, first, run, fixture.terms.rated),
        _ => withdraw(db, &dare)?,
    }
    Ok(None)
}

fn is_no_answer(dare: &Row, fixture: &Fixture, run: &EndedRun) -> bool {
    let is_guest = fixture.seats[Seat::FIRST].person().is_some_and(|player| player.guest);
    // A guest risks no rating, so the dare's own player could be rid of a bad run by giving up as one.
    let is_given_up_by_guest = is_guest && run.result.fate == Fate::GivenUp && dare.is_for_anyone();
    is_given_up_by_guest || !run.has_moved && !dare.names_its_player()
}

fn stand(db: &Db, dare: &Row, result: RunResult) -> Result<()> {
    let expiry = db.now.plus(DARE_LIFE);
    db.run(
        "UPDATE dares SET state = 'waiting', expires_at = ?, given_up = ?, first_result = ? WHERE deal_id = ?",
        params![expiry, result.fate == Fate::GivenUp, Json(result), dare.deal],
    )?;
    deals::set_closing(db, dare.deal, Some(expiry))?;
    match dare.to {
        Some(to) if !dares::ignores(db, to, Some(dare.from))? => {
            tell(db, dare, to, Happening::Dared { code: dare.code.clone() })
        }
        _ => Ok(()),
    }
}

/// The dare waits again, but not for whoever has now seen its deal.
fn give_back(db: &Db, dare: &Row, player: PlayerId) -> Result<()> {
    db.run("UPDATE dares SET state = 'waiting', to_id = NULL, second_run = NULL WHERE deal_id = ?", [dare.deal])?;
    db.run("INSERT OR REPLACE INTO dare_bars VALUES (?, ?, 'seen')", params![dare.deal, player])?;
    deals::set_closing(db, dare.deal, dare.expires)
}

fn settle(db: &Db, dare: &Row, first: RunResult, answer: &EndedRun, is_rated: bool) -> Result<Option<RatingChange>> {
    let status = first.against(answer.result);
    let sql = "UPDATE dares SET state = ?, second_result = ? WHERE deal_id = ?";
    db.run(sql, params![status.name(), Json(answer.result), dare.deal])?;
    db.run("DELETE FROM dare_bars WHERE deal_id = ?", [dare.deal])?;
    deals::close(db, dare.deal)?;
    for (run, own, rival) in [(dare.first_run, first, answer.result), (answer.row, answer.result, first)] {
        db.run("UPDATE seats SET verdict = ? WHERE match_id = ?", params![own.on_profile(rival), run])?;
    }
    let settled = |status, is_own, runs| Happening::DareSettled { code: dare.code.clone(), status, is_own, runs };
    tell(db, dare, dare.from, settled(status, true, Some([first, answer.result])))?;
    if answer.has_expired {
        tell(db, dare, answer.player, settled(status.for_the_other(), false, Some([answer.result, first])))?;
    }
    if !is_rated || !answer.has_moved {
        return Ok(None);
    }
    let sides = [(dare.first_run, dare.from), (answer.row, answer.player)];
    let sides = sides.map(|(row, player)| Side { row, seat: Seat::FIRST, player });
    let winner = match status {
        DareStatus::Won => Some(dare.from),
        DareStatus::Lost => Some(answer.player),
        _ => None,
    };
    Ok(ratings::update(db, dare.discipline.about().id, sides, winner)?[1])
}

fn tell(db: &Db, dare: &Row, player: PlayerId, what: Happening) -> Result<()> {
    let other = if player == dare.from { dare.to } else { Some(dare.from) };
    news::tell(db, player, Item { discipline: dare.discipline, other, deal: Some(dare.deal), what })
}

fn end(db: &Db, dare: &Row, status: DareStatus) -> Result<()> {
    db.run("UPDATE dares SET state = ? WHERE deal_id = ?", params![status.name(), dare.deal])?;
    // There is nothing left to answer.
    db.run("UPDATE news SET read = 1 WHERE deal_id = ? AND kind = 'dared'", [dare.deal])?;
    db.run("DELETE FROM dare_bars WHERE deal_id = ?", [dare.deal])?;
    deals::close(db, dare.deal)
}

fn end_unanswered(db: &Db, dare: &Row, status: DareStatus) -> Result<()> {
    end(db, dare, status)?;
    tell(db, dare, dare.from, Happening::DareSettled { code: dare.code.clone(), status, is_own: true, runs: None })
}

/// It ends with no result. A run of it that is open goes on, and comes back here when it ends.
fn withdraw(db: &Db, dare: &Row) -> Result<()> {
    end(db, dare, DareStatus::Expired)
}

pub(super) fn expire(db: &Db, deal: i64) -> Result<()> {
    match dares::by_deal(db, deal)? {
        Some(dare) if dare.state == "waiting" => end_unanswered(db, &dare, DareStatus::Expired),
        // It was taken or declined at the last moment.
        _ => Ok(()),
    }
}

/// For a run that cannot go on, through no fault of its player's.
pub(super) fn void_run(db: &Db, run: i64) -> Result<()> {
    dares::by_run(db, run)?.map_or(Ok(()), |dare| withdraw(db, &dare))
}

/// Someone who is no longer ignored may answer the dares that were left while they were.
pub(super) fn lift_bars(db: &Db, player: PlayerId, other: PlayerId) -> Result<()> {
    db.change(
        "DELETE FROM dare_bars WHERE player_id = ?2 AND why = 'ignored'
         AND EXISTS (SELECT 1 FROM dares WHERE dares.deal_id = dare_bars.deal_id AND from_id = ?1)",
        params![player, other],
    )
}

/// Those that a player has left, and those that wait for them.
pub(super) fn withdraw_all(db: &Db, player: PlayerId) -> Result<()> {
    let sql = "SELECT deal_id FROM dares WHERE from_id = ?1 AND state IN ('running', 'waiting', 'taken')
               UNION SELECT deal_id FROM dares WHERE to_id = ?1 AND state IN ('running', 'waiting')";
    for deal in db.all(sql, [player], |row| row.get(0))? {
        if let Some(dare) = dares::by_deal(db, deal)? {
            withdraw(db, &dare)?;
        }
    }
    Ok(())
}
