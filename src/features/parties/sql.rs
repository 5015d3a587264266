//! Parties and their members. A round's points are stored together with its end, so none is lost or given twice.

use std::collections::HashMap;

use rusqlite::params;

use super::model::{
    self, Bot, MAX_PLAYERS, Member, MemberId, Party, PartyCode, PartyRun, Plan, Role, Status, unknown_party,
};
use super::runs::Run;
use super::scoring::Tally;
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::db::{Db, Json, Named, Removal, Sql, SqlHooks, StoredFormat};
use crate::house::House;
use crate::matches::{self, deals};
use crate::model::{Fixture, Format, Kind, PlayerId};
use crate::players;
use crate::rules::{Catalog, Header, Seed, Variant};

const ROW: &str = "(SELECT id FROM parties WHERE code = ?1)";

pub struct Hooks;

impl SqlHooks for Hooks {
    fn players_tables(&self) -> &'static [&'static str] {
        &["party_members"]
    }

    fn match_began(&self, db: &Db, row: i64, fixture: &Fixture, header: &mut Header) -> Result<()> {
        let Some(PartyRun { party: Some(code) }) = fixture.format.downcast() else { return Ok(()) };
        let player = fixture.holders().next().map(|(_, player)| player);
        let sql = format!(
            "UPDATE party_members SET run = ?2 WHERE party_id = {ROW} AND player_id = ?3 AND is_dealt_in AND run IS NULL"
        );
        let is_dealt_in = db.run(&sql, params![code, fixture.id, player])? > 0;
        match db.value("SELECT deal_id FROM parties WHERE code = ?", [code])? {
            Some(deal) if is_dealt_in && deals::share(db, deal, row, header)? => Ok(()),
            _ => refuse(Code::RunOver, "You have no part in this round."),
        }
    }

    fn format_of(&self, db: &Db, stored: &StoredFormat) -> Result<Option<Format>> {
        if stored.name != PartyRun::NAME {
            return Ok(None);
        }
        let sql = "SELECT code FROM parties WHERE deal_id = (SELECT deal_id FROM matches WHERE id = ?)";
        Ok(Some(Format::of(PartyRun { party: db.value(sql, [stored.row])? })))
    }

    /// They leave their parties. What others have earned against them stands.
    fn player_removed(&self, db: &Db, player: PlayerId, _: Removal) -> Result<()> {
        db.change("DELETE FROM party_members WHERE player_id = ? AND role != 'kicked'", [player])
    }

    fn refers_to(&self, db: &Db, player: PlayerId) -> Result<bool> {
        db.exists("SELECT 1 FROM party_members WHERE player_id = ?", [player])
    }

    /// A guest who has nothing to come back to does not keep their name, so they can simply join again.
    fn expects(&self, db: &Db, player: PlayerId) -> Result<bool> {
        let sql = "SELECT 1 FROM party_members WHERE player_id = ? AND role != 'kicked'
                   AND (is_founder OR run IS NOT NULL OR tally ->> 'has_played')";
        db.exists(sql, [player])
    }
}

pub fn codes(db: &Db) -> Result<Vec<PartyCode>> {
    db.all("SELECT code FROM parties", [], |row| row.get(0))
}

/// None if there is no such party.
pub fn find(db: &Db, code: &PartyCode) -> Result<Option<Party>> {
    type Columns = (String, String, bool, u32, u32, Named<Status>, bool, Option<i64>);
    let sql = "SELECT game, variant, is_mixed, rounds, round, status, is_locked, deal_id FROM parties WHERE code = ?";
    let found: Option<Columns> = db.one(sql, [code], |row| row.try_into())?;
    let Some((game, variant, is_mixed, rounds, round, Named(status), is_locked, deal)) = found else { return Ok(None) };
    let variant = db.catalog.find(&game, Some(&variant))?;
    let sql = format!(
        "SELECT player_id, name, guest, program, party_members.id, bot, role, is_founder, is_dealt_in, run, tally
         FROM party_members LEFT JOIN players ON players.id = player_id
         WHERE party_id = {ROW} AND role != 'kicked' ORDER BY party_members.id"
    );
    let members = db.all(&sql, [code], |row| read_member(db, row))?;
    let bots = members.iter().filter(|member| member.bot.is_some()).count() as u32;
    let plan = Plan { only: (!is_mixed).then_some(variant), rounds, bots };
    Ok(Some(Party { code: code.clone(), plan, variant, round, status, is_locked, deal, members }))
}

fn read_member(db: &Db, row: &rusqlite::Row) -> rusqlite::Result<Member> {
    let bot = row.get::<_, Option<u32>>("bot")?.map(Bot);
    let (name, kind) = match bot {
        Some(bot) => (bot.name().as_str().into(), Kind::Bot),
        None => db.player(row).map(|player| (player.name.clone(), player.kind()))?,
    };
    Ok(Member {
        id: MemberId(row.get("id")?),
        player: row.get("player_id")?,
        role: row.get::<_, Named<_>>("role")?.0,
        is_founder: row.get("is_founder")?,
        is_dealt_in: row.get("is_dealt_in")?,
        run: row.get("run")?,
        tally: row.get::<_, Json<_>>("tally")?.0,
        bot,
        name,
        kind,
    })
}

pub fn get(db: &Db, code: &PartyCode) -> Result<Party> {
    find(db, code)?.ok_or_else(|| unknown_party(code))
}

pub fn unused_code(db: &Db) -> Result<PartyCode> {
    loop {
        let code = model::new_code();
        if !db.exists("SELECT 1 FROM parties WHERE code = ?", [&code])? {
            return Ok(code);
        }
    }
}

pub fn founded_by(db: &Db, player: PlayerId) -> Result<Option<PartyCode>> {
    db.value(
        "SELECT code FROM party_members JOIN parties ON parties.id = party_id WHERE player_id = ? AND is_founder",
        [player],
    )
}

/// Its founder gives up the lead of any other.
pub fn create(db: &Db, code: &PartyCode, plan: Plan, offered: Catalog, founder: PlayerId, role: Role) -> Result<()> {
    let (game, variant) = first_variant(plan, offered)?.ids();
    db.run(
        "INSERT INTO parties (code, game, variant, is_mixed, rounds) VALUES (?, ?, ?, ?, ?)",
        params![code, game, variant, plan.only.is_none(), plan.rounds],
    )?;
    db.run("DELETE FROM party_members WHERE player_id = ? AND role = 'host'", [founder])?;
    db.run("UPDATE party_members SET is_founder = 0 WHERE player_id = ?", [founder])?;
    join(db, &get(db, code)?, founder, &[])?;
    let sql = format!("UPDATE party_members SET is_founder = 1, role = ?2 WHERE party_id = {ROW}");
    db.run(&sql, params![code, Named(role)])?;
    set_bots(db, code, 0, plan.bots)
}

fn first_variant(plan: Plan, offered: Catalog) -> Result<Variant> {
    let variant = plan.only.or(model::in_turn(offered).next()).ok_or_else(model::nothing_to_play)?;
    House::check_offered(offered, variant)?;
    Ok(variant)
}

fn set_bots(db: &Db, code: &PartyCode, before: u32, wanted: u32) -> Result<()> {
    db.run(&format!("DELETE FROM party_members WHERE party_id = {ROW} AND bot >= ?2"), params![code, wanted])?;
    for bot in before..wanted {
        db.run(&format!("INSERT INTO party_members (party_id, bot) VALUES ({ROW}, ?2)"), params![code, bot])?;
    }
    Ok(())
}

/// Whoever is in it already may always come back. `player` is None for a newcomer to the arcade.
pub fn check_door(db: &Db, party: &Party, player: Option<PlayerId>) -> Result<()> {
    if player.is_some_and(|player| party.member(player).is_some()) {
        return Ok(());
    }
    let sql = format!("SELECT 1 FROM party_members WHERE party_id = {ROW} AND player_id = ?2");
    if db.exists(&sql, params![party.code, player])? {
        return refuse(Code::Forbidden, "You have been kicked out of that party.");
    }
    let founder = party.members.iter().find(|member| member.is_founder).and_then(|founder| founder.player);
    if party.is_locked || founder.map_or(Ok(false), |founder| players::ignores(db, founder, player))? {
        return refuse(Code::Forbidden, "That party is locked. Ask its leader to let you in.");
    }
    Ok(())
}

/// In a full party, the place of someone who has not played is given away if they are offline, or have `gone`.
pub fn join(db: &Db, party: &Party, player: PlayerId, gone: &[PlayerId]) -> Result<()> {
    check_door(db, party, Some(player))?;
    if party.member(player).is_none() {
        make_room(db, party, gone)?;
    }
    let sql = format!(
        "INSERT INTO party_members (party_id, player_id, came_after)
         VALUES ({ROW}, ?2, coalesce((SELECT max(id) FROM matches), 0))
         ON CONFLICT DO UPDATE SET came_after = excluded.came_after"
    );
    db.change(&sql, params![party.code, player])
}

fn make_room(db: &Db, party: &Party, gone: &[PlayerId]) -> Result<()> {
    let mut players = party.members.iter().filter(|member| member.role == Role::Player && member.bot.is_none());
    if players.clone().count() < MAX_PLAYERS {
        return Ok(());
    }
    let has_nothing = |member: &Member| !member.is_founder && !member.tally.has_played && member.run.is_none();
    let has_gone = |player| gone.contains(&player) || db.online.connected.get(&player).is_none();
    let spare = players.find(|member| has_nothing(member) && member.player.is_some_and(has_gone));
    let full = || Refusal::new(Code::Full, format!("That party is full, with {MAX_PLAYERS} players."));
    db.change("DELETE FROM party_members WHERE id = ?", [spare.ok_or_else(full)?.id.0])
}

/// The party that a player came into last, unless they have begun some other match since.
pub fn last_joined(db: &Db, player: PlayerId) -> Result<Option<Party>> {
    let sql = "SELECT code FROM party_members JOIN parties ON parties.id = party_id
               WHERE player_id = ?1 AND role != 'kicked' AND NOT EXISTS (
                   SELECT 1 FROM seats JOIN matches ON matches.id = match_id
                   WHERE seats.player_id = ?1 AND match_id > came_after AND format != ?2)
               ORDER BY run IS (SELECT matches.code FROM held_seats JOIN matches ON matches.id = match_id
                                WHERE held_seats.player_id = ?1) DESC, came_after DESC, party_members.id DESC";
    db.value(sql, params![player, PartyRun::NAME])?.map_or(Ok(None), |code| find(db, &code))
}

fn at_rest(db: &Db, code: &PartyCode) -> Result<Party> {
    let under_way = || Refusal::new(Code::AlreadyPlaying, "That can be changed once the last round is over.");
    Some(get(db, code)?).filter(Party::is_at_rest).ok_or_else(under_way)
}

pub fn sit_out(db: &Db, code: &PartyCode, leader: Option<PlayerId>, sits_out: bool) -> Result<()> {
    let party = at_rest(db, code)?;
    let Some(member) = leader.and_then(|leader| party.member(leader)).filter(|member| member.is_founder) else {
        return refuse(Code::Forbidden, "Only whoever started the party can sit out.");
    };
    if !sits_out && member.role == Role::Host {
        make_room(db, &party, &[])?;
    }
    set_role(db, member.id, if sits_out { Role::Host } else { Role::Player })?;
    gather_again(db, code)
}

pub fn change_plan(db: &Db, code: &PartyCode, plan: Plan, offered: Catalog) -> Result<()> {
    let party = at_rest(db, code)?;
    let (game, variant) = first_variant(plan, offered)?.ids();
    db.run(
        "UPDATE parties SET game = ?, variant = ?, is_mixed = ?, rounds = ? WHERE code = ?",
        params![game, variant, plan.only.is_none(), plan.rounds, code],
    )?;
    set_bots(db, code, party.plan.bots, plan.bots)?;
    gather_again(db, code)
}

/// Everyone stays, and has no points.
fn gather_again(db: &Db, code: &PartyCode) -> Result<()> {
    if db.run("UPDATE parties SET status = 'gathering', round = 0 WHERE code = ? AND status = 'finished'", [code])? > 0
    {
        db.run(&format!("UPDATE party_members SET tally = '{{}}' WHERE party_id = {ROW}"), [code])?;
    }
    Ok(())
}

pub fn set_locked(db: &Db, code: &PartyCode, is_locked: bool) -> Result<()> {
    db.change("UPDATE parties SET is_locked = ? WHERE code = ?", params![is_locked, code])
}

pub fn set_role(db: &Db, member: MemberId, role: Role) -> Result<()> {
    db.change("UPDATE party_members SET role = ?, is_dealt_in = 0 WHERE id = ?", params![Named(role), member.0])
}

/// The next round, or after the last the first again.
pub fn open_round(db: &Db, code: &PartyCode, offered: Catalog) -> Result<()> {
    let party = get(db, code)?;
    if party.status == Status::Playing {
        return refuse(Code::AlreadyPlaying, format!("Round {} has begun already.", party.round));
    }
    let variant = party.next_variant(offered)?;
    gather_again(db, code)?;
    let deal = deals::open_empty(db, &mut Header::generate(variant, 1, Seed::random()), None, None)?;
    let (game, variant) = variant.ids();
    db.run(
        "UPDATE parties SET status = 'playing', round = round + 1, game = ?, variant = ?, deal_id = ? WHERE code = ?",
        params![game, variant, deal, code],
    )?;
    db.change(&format!("UPDATE party_members SET is_dealt_in = (role = 'player') WHERE party_id = {ROW}"), [code])
}

/// The people's runs in the open round.
pub fn runs(db: &Db, party: &Party) -> Result<HashMap<MemberId, Run>> {
    let mut runs = HashMap::new();
    let began = round_began(db, &party.code)?;
    for (member, id) in party.members.iter().filter_map(|member| Some((member.id, member.run.as_ref()?))) {
        match matches::load(db, id) {
            Ok(stored) => {
                let ended: Option<Time> = db.value("SELECT ended_at FROM matches WHERE code = ?", [id])?;
                runs.insert(member, Run::stored(stored, ended.zip(began).map(|(ended, began)| ended.since(began))));
            }
            // A match that cannot be read must not keep the round from its end.
            Err(refusal) if refusal.code != Code::StoreFailed => {}
            Err(failure) => return Err(failure),
        }
    }
    Ok(runs)
}

/// None until the open round has a run.
pub fn round_began(db: &Db, code: &PartyCode) -> Result<Option<Time>> {
    let sql = format!("SELECT min(started_at) FROM party_members JOIN matches ON code = run WHERE party_id = {ROW}");
    db.value(&sql, [code])
}

/// All of its runs are over by now, so closing the deal lets them be seen.
pub fn close_round(db: &Db, code: &PartyCode, deal: i64, tallies: Vec<(MemberId, Tally)>) -> Result<()> {
    for (member, tally) in tallies {
        db.run("UPDATE party_members SET tally = ? WHERE id = ?", params![Json(tally), member.0])?;
    }
    db.run(&format!("UPDATE party_members SET run = NULL, is_dealt_in = 0 WHERE party_id = {ROW}"), [code])?;
    let sql = "UPDATE parties SET status = iif(round < rounds, 'between', 'finished'), deal_id = NULL WHERE code = ?";
    db.run(sql, [code])?;
    deals::close(db, deal)
}

/// With rounds left, when there is no game for them.
pub fn finish_early(db: &Db, code: &PartyCode) -> Result<()> {
    db.change("UPDATE parties SET status = 'finished' WHERE code = ? AND status = 'between'", [code])
}

pub fn delete(db: &Db, code: &PartyCode) -> Result<()> {
    db.change("DELETE FROM parties WHERE code = ?", [code])
}
