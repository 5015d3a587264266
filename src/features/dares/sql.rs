//! A dare's life: it is left, stands, is taken, and is settled; or it is declined, expires or is withdrawn.

use rusqlite::params;

use super::ending::describe;
use super::finding::{self, Row, unknown_code};
use super::happenings::{DareSettled, Dared};
use super::model::{Aim, Audience, DARE_LIFE, Dare, DareRun, DareStatus, Fate, RunResult, State};
use crate::base::refusal::{Code, Result, refuse};
use crate::db::{ChoreStep, Db, Json, Named, Pruning, Removal, Sql, SqlHooks, StoredFormat, step};
use crate::features::news::{self, Happening, Item};
use crate::features::ratings::{self, RatedSeat};
use crate::matches::deals;
use crate::model::{Commit, Ending, Fixture, Format, InviteCode, MatchId, Player, PlayerId, Run};
use crate::players;
use crate::rules::{Header, Reason, Seat};

/// A run that has just been stored.
struct NewRun {
    row: i64,
    player: PlayerId,
    ranked: bool,
}

/// A run that has just ended.
struct EndedRun {
    row: i64,
    player: PlayerId,
    result: RunResult,
    has_moved: bool,
    /// It ran out, so its player has not seen it end.
    has_expired: bool,
}

pub struct Hooks;

impl SqlHooks for Hooks {
    fn match_began(&self, db: &Db, row: i64, fixture: &Fixture, header: &mut Header) -> Result<()> {
        let Some((DareRun { aim: Some(aim), .. }, player)) = dare_run(fixture) else { return Ok(()) };
        begin(db, aim, &NewRun { row, player, ranked: fixture.ranked }, header)
    }

    fn match_ended(&self, db: &Db, row: i64, fixture: &Fixture, last: &Commit, ending: &mut Ending) -> Result<()> {
        let Some((_, player)) = dare_run(fixture) else { return Ok(()) };
        let run = EndedRun {
            row,
            player,
            result: RunResult::of(fixture, last, ending.result.reason),
            has_moved: last.everyone_has_moved,
            has_expired: matches!(ending.result.reason, Reason::Abandoned | Reason::Aborted),
        };
        end_run(db, fixture, &run, ending)
    }

    fn match_voided(&self, db: &Db, row: i64) -> Result<()> {
        finding::by_run(db, row)?.map_or(Ok(()), |dare| withdraw(db, &dare))
    }

    fn describe_ending(&self, db: &Db, row: i64, fixture: &Fixture, ending: &mut Ending) -> Result<()> {
        let Some((_, player)) = dare_run(fixture) else { return Ok(()) };
        match finding::by_run(db, row)?.map_or(Ok(None), |dare| dare.seen_by(db, Some(player)))? {
            Some(dare) => describe(&dare, ending),
            None => ending.headline = ending.headline.or(Some("No dare was left.")),
        }
        Ok(())
    }

    fn format_of(&self, _: &Db, stored: &StoredFormat) -> Result<Option<Format>> {
        let format = stored.expiry.map(|expires| Format::of(DareRun { aim: None, expires }));
        Ok(format.filter(|format| format.name() == stored.name))
    }

    fn ghost_of(&self, db: &Db, row: i64) -> Result<Option<MatchId>> {
        db.value("SELECT matches.code FROM dares JOIN matches ON id = first_run WHERE second_run = ?", [row])
    }

    fn is_a_ghost(&self, db: &Db, row: i64) -> Result<bool> {
        db.exists("SELECT 1 FROM dares WHERE first_run = ? AND second_run IS NOT NULL", [row])
    }

    fn run_to_join(&self, db: &Db, code: &InviteCode, player: Option<PlayerId>) -> Result<Option<Run>> {
        let Some(dare) = finding::by_code(db, code)? else { return Ok(None) };
        dare.check_open_to(db, player)?;
        let format = DareRun::begin(Aim::Answer(dare.code), db.now);
        Ok(Some(Run { variant: dare.variant, ranked: dare.ranked, format }))
    }

    fn deal_due(&self, db: &Db, deal: i64) -> Result<Vec<ChoreStep>> {
        Ok(finding::by_deal(db, deal)?.map(|_| step(move |db| expire(db, deal))).into_iter().collect())
    }

    fn player_removed(&self, db: &Db, player: PlayerId, why: Removal) -> Result<()> {
        if why == Removal::ThrownOut { Ok(()) } else { withdraw_all(db, player) }
    }

    fn became_program(&self, db: &Db, player: PlayerId) -> Result<()> {
        withdraw_all(db, player)
    }

    fn player_renamed(&self, db: &Db, player: PlayerId) -> Result<()> {
        let sql = "SELECT to_id FROM dares WHERE from_id = ?1 AND to_id IS NOT NULL
                   UNION SELECT from_id FROM dares WHERE to_id = ?1";
        db.all(sql, [player], |row| row.get(0).map(|rival| db.online.concern(rival))).map(drop)
    }

    fn keys_joined(&self, db: &Db, former: PlayerId, player: PlayerId) -> Result<()> {
        // Nobody dares themselves.
        db.run("UPDATE dares SET to_id = ?2 WHERE to_id = ?1 AND from_id != ?2", [former, player])?;
        withdraw_all(db, former)?;
        db.change("UPDATE OR IGNORE dare_bars SET player_id = ? WHERE player_id = ?", [player, former])
    }

    /// The other may now answer the dares that were left while they were ignored.
    fn stopped_ignoring(&self, db: &Db, player: PlayerId, other: PlayerId) -> Result<()> {
        db.change(
            "DELETE FROM dare_bars WHERE player_id = ?2 AND why = 'ignored'
             AND EXISTS (SELECT 1 FROM dares WHERE dares.deal_id = dare_bars.deal_id AND from_id = ?1)",
            params![player, other],
        )
    }

    fn refers_to(&self, db: &Db, player: PlayerId) -> Result<bool> {
        db.exists("SELECT 1 FROM dares WHERE to_id = ?", [player])
    }

    /// The two runs of a dare go together or not at all.
    fn prune(&self, db: &Db, plan: &mut Pruning) -> Result<()> {
        let sql = "SELECT first_run, second_run FROM dares WHERE second_run IS NOT NULL";
        for runs in db.all(sql, [], |row| Ok([row.get(0)?, row.get(1)?]))? {
            let were_going = runs.map(|run: i64| plan.matches.remove(&run));
            plan.pairs.extend((were_going == [true; 2]).then_some(runs));
        }
        Ok(())
    }
}

/// None if no dare has this code.
pub fn decline(db: &Db, code: InviteCode, player: Option<PlayerId>) -> Result<Option<Dare>> {
    let Some(dare) = finding::by_code(db, &code)? else { return Ok(None) };
    dare.check_open_to(db, player)?;
    if dare.to.is_none() {
        refuse(Code::Usage, "That dare is for anyone. Only one that names you can be declined.")?;
    }
    end_unanswered(db, &dare, DareStatus::Declined)?;
    finding::by_deal(db, dare.deal)?.map_or(Ok(None), |dare| dare.seen_by(db, player))
}

fn begin(db: &Db, aim: &Aim, run: &NewRun, header: &mut Header) -> Result<()> {
    let NewRun { row, player, ranked } = *run;
    let (audience, to) = match aim {
        Aim::Answer(code) => return take(db, finding::by_code(db, code)?.ok_or_else(unknown_code)?, run, header),
        Aim::Anyone => match finding::for_anyone(db, header.variant, ranked, Some(player))? {
            Some(waiting) => return take(db, waiting, run, header),
            None => (Audience::Anyone, None),
        },
        Aim::Invite => (Audience::Code, None),
        Aim::Player(named) => {
            check_welcome(db, player, named)?;
            players::keep_guest(db, named)?;
            (Audience::Player, Some(named.id))
        }
    };
    finding::check_room(db, player, header.variant, to)?;
    let deal = deals::open(db, row, header, None, None)?;
    let (game, variant) = header.variant.ids();
    db.run(
        "INSERT INTO dares (deal_id, code, game, variant, ranked, audience, from_id, to_id, state, first_run)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'running', ?)",
        params![deal, InviteCode::random(), game, variant, ranked, Named(audience), player, to, row],
    )?;
    // Settled before the run, or ignoring would be a way to take back a bad one.
    let sql = "INSERT INTO dare_bars SELECT ?1, ignored_id, 'ignored' FROM ignores WHERE player_id = ?2 AND ?3 IS NULL";
    db.change(sql, params![deal, player, to])
}

fn check_welcome(db: &Db, player: PlayerId, named: &Player) -> Result<()> {
    if players::ignores(db, named.id, Some(player))? || players::is_banned(db, named.id)? {
        refuse(Code::Declined, format!("{} takes no dares from you.", named.name))?;
    }
    if players::ignores(db, player, Some(named.id))? {
        refuse(Code::Declined, format!("You ignore {}, who therefore could not answer.", named.name))?;
    }
    Ok(())
}

fn take(db: &Db, dare: Row, run: &NewRun, header: &mut Header) -> Result<()> {
    dare.check_open_to(db, Some(run.player))?;
    if !deals::share(db, dare.deal, run.row, header)? {
        Err(unknown_code())?;
    }
    dare.concern_its_players(db);
    deals::set_closing(db, dare.deal, None)?;
    let sql = "UPDATE dares SET state = 'taken', to_id = ?, second_run = ? WHERE deal_id = ?";
    db.change(sql, params![run.player, run.row, dare.deal])
}

fn end_run(db: &Db, fixture: &Fixture, run: &EndedRun, ending: &mut Ending) -> Result<()> {
    let Some(dare) = finding::by_run(db, run.row)? else { return Ok(()) };
    match (dare.state, dare.results[0]) {
        (State::Running, _) if run.has_moved => stand(db, &dare, run.result),
        (State::Taken, _) if is_no_answer(&dare, fixture, run) => {
            ending.headline = Some("The dare goes back.");
            give_back(db, &dare, run.player)
        }
        (State::Taken, Some(first)) => settle(db, &dare, first, run, fixture.terms.rated),
        _ => withdraw(db, &dare),
    }
}

fn is_no_answer(dare: &Row, fixture: &Fixture, run: &EndedRun) -> bool {
    let is_guest = fixture.seats[Seat::FIRST].player().is_some_and(|player| player.guest);
    // A guest risks no rating, so the dare's own player could be rid of a bad run by giving up as one.
    let is_given_up_by_guest = is_guest && run.result.fate == Fate::GivenUp && dare.audience == Audience::Anyone;
    is_given_up_by_guest || !run.has_moved && dare.audience != Audience::Player
}

fn stand(db: &Db, dare: &Row, result: RunResult) -> Result<()> {
    let expiry = db.now.plus(DARE_LIFE);
    db.run(
        "UPDATE dares SET state = 'waiting', expires_at = ?, given_up = ?, first_result = ? WHERE deal_id = ?",
        params![expiry, result.fate == Fate::GivenUp, Json(result), dare.deal],
    )?;
    deals::set_closing(db, dare.deal, Some(expiry))?;
    tell_dared(db, dare, Dared { code: dare.code.clone() })
}

fn tell_dared(db: &Db, dare: &Row, what: impl Happening) -> Result<()> {
    match dare.to {
        Some(to) if !players::ignores(db, to, Some(dare.from))? => tell(db, dare, to, what),
        _ => Ok(()),
    }
}

/// The dare waits again, but not for whoever has now seen its deal.
fn give_back(db: &Db, dare: &Row, player: PlayerId) -> Result<()> {
    dare.concern_its_players(db);
    db.run("UPDATE dares SET state = 'waiting', to_id = NULL, second_run = NULL WHERE deal_id = ?", [dare.deal])?;
    db.run("INSERT OR REPLACE INTO dare_bars VALUES (?, ?, 'seen')", params![dare.deal, player])?;
    deals::set_closing(db, dare.deal, dare.expires)
}

fn settle(db: &Db, dare: &Row, first: RunResult, answer: &EndedRun, is_rated: bool) -> Result<()> {
    let status = first.against(answer.result);
    let sql = "UPDATE dares SET state = ?, second_result = ? WHERE deal_id = ?";
    db.run(sql, params![Named(status), Json(answer.result), dare.deal])?;
    db.run("DELETE FROM dare_bars WHERE deal_id = ?", [dare.deal])?;
    deals::close(db, dare.deal)?;
    for (run, own, rival) in [(dare.first_run, first, answer.result), (answer.row, answer.result, first)] {
        db.run("UPDATE seats SET verdict = ? WHERE match_id = ?", params![own.on_profile(rival), run])?;
    }
    let settled = |status, is_own, runs| DareSettled { code: dare.code.clone(), status, is_own, runs };
    tell(db, dare, dare.from, settled(status, true, Some([first, answer.result])))?;
    if answer.has_expired {
        tell(db, dare, answer.player, settled(status.for_the_other(), false, Some([answer.result, first])))?;
    }
    if !is_rated || !answer.has_moved {
        return Ok(());
    }
    let sides = [(dare.first_run, dare.from), (answer.row, answer.player)];
    let sides = sides.map(|(row, player)| RatedSeat { row, seat: Seat::FIRST, player });
    let winner = match status {
        DareStatus::Won => Some(dare.from),
        DareStatus::Lost => Some(answer.player),
        _ => None,
    };
    ratings::update(db, dare.variant.about().id, sides, winner)
}

fn tell(db: &Db, dare: &Row, player: PlayerId, what: impl Happening) -> Result<()> {
    let other = if player == dare.from { dare.to } else { Some(dare.from) };
    news::tell(db, player, Item { variant: dare.variant, other, deal: Some(dare.deal), what })
}

fn end(db: &Db, dare: &Row, status: DareStatus) -> Result<()> {
    dare.concern_its_players(db);
    db.run("UPDATE dares SET state = ? WHERE deal_id = ?", params![Named(status), dare.deal])?;
    // There is nothing left to answer.
    news::withdraw(db, dare.deal, Dared::KIND)?;
    db.run("DELETE FROM dare_bars WHERE deal_id = ?", [dare.deal])?;
    deals::close(db, dare.deal)
}

fn end_unanswered(db: &Db, dare: &Row, status: DareStatus) -> Result<()> {
    end(db, dare, status)?;
    tell(db, dare, dare.from, DareSettled { code: dare.code.clone(), status, is_own: true, runs: None })
}

/// It ends with no result. A run of it that is open goes on, and comes back here when it ends.
fn withdraw(db: &Db, dare: &Row) -> Result<()> {
    end(db, dare, DareStatus::Expired)
}

fn expire(db: &Db, deal: i64) -> Result<()> {
    match finding::by_deal(db, deal)? {
        Some(dare) if dare.state == State::Waiting => {
            end_unanswered(db, &dare, DareStatus::Expired)?;
            let missed =
                DareSettled { code: dare.code.clone(), status: DareStatus::Expired, is_own: false, runs: None };
            tell_dared(db, &dare, missed)
        }
        // It was taken or declined at the last moment.
        _ => Ok(()),
    }
}

/// Those that a player has left, and those that wait for them.
fn withdraw_all(db: &Db, player: PlayerId) -> Result<()> {
    let sql = "SELECT deal_id FROM dares WHERE from_id = ?1 AND state IN ('running', 'waiting', 'taken')
               UNION SELECT deal_id FROM dares WHERE to_id = ?1 AND state IN ('running', 'waiting')";
    for deal in db.all(sql, [player], |row| row.get(0))? {
        if let Some(dare) = finding::by_deal(db, deal)? {
            withdraw(db, &dare)?;
        }
    }
    Ok(())
}

fn dare_run(fixture: &Fixture) -> Option<(&DareRun, PlayerId)> {
    Some((fixture.format.downcast()?, fixture.holders().next()?.1))
}
