//! Beginning a match. Its players are made or renamed, and their unfinished matches let go, all or nothing.

use rusqlite::params;

use super::loading;
use crate::base::refusal::{Code, Result, refuse};
use crate::db::{Db, Sql, Store, Weight};
use crate::model::{Account, Fixture, Format, HeldMatch, MatchId, Name, PlayerId, Side, StoredMatch, Terms};
use crate::players::{self, SignUp};
use crate::rules::{Header, Level, Seat};

pub struct NewMatch {
    pub header: Header,
    pub format: Format,
    pub ranked: bool,
    pub sign_up: SignUp,
    /// That of the player who signs up, if there is a rival.
    pub seat: Seat,
    pub rival: Option<SecondSeat>,
    /// The players whose solo or bot match is set aside for this one, instead of being given up.
    pub spared: Vec<PlayerId>,
}

#[derive(Clone)]
pub enum SecondSeat {
    Bot(Level),
    /// Someone who has been waiting for it.
    Partner(SignUp),
    /// A new guest at the same keyboard.
    Companion(Name),
    /// The bot or the companion of the last match.
    Same(Side),
}

pub struct Begun {
    pub stored: StoredMatch,
    pub account: Account,
    pub partner: Option<Account>,
    /// The matches that made way. They no longer hold these players, and have yet to be ended.
    pub given_up: Vec<(MatchId, PlayerId)>,
}

impl Store {
    /// A partner who can no longer play is refused as `OpponentLeft`.
    pub async fn begin_match(&self, new: NewMatch) -> Result<Begun> {
        // Lobbies show the runs that wait for a rival, and hear only of writes that last.
        let may_have_ghost = Terms::of(new.header.variant, &new.format, new.ranked).may_have_ghost;
        let weight = if may_have_ghost { Weight::Lasting } else { new.sign_up.weight() };
        self.write(weight, move |db| begin(db, new)).await
    }

    pub async fn begin_match_of_bots(
        &self,
        mut header: Header,
        format: Format,
        levels: [Level; 2],
    ) -> Result<StoredMatch> {
        let fixture = Fixture::new(MatchId::random(), header.variant, format, true, levels.map(Side::Bot).into());
        self.write(Weight::Light, move |db| {
            let row = insert_match(db, &fixture, &header)?;
            db.each_hook(|hook| hook.match_began(db, row, &fixture, &mut header))?;
            Ok(StoredMatch { fixture, header, entries: Vec::new(), ending: None, ghost: None })
        })
        .await
    }
}

fn begin(db: &Db, new: NewMatch) -> Result<Begun> {
    let NewMatch { mut header, format, ranked, sign_up, seat, rival, spared } = new;
    let account = players::store_player(db, &sign_up)?;
    let mut partner = None;
    let mut seats = vec![Side::Player(account.player.clone())];
    match rival {
        None => {}
        Some(SecondSeat::Bot(level)) => seats.push(Side::Bot(level)),
        Some(SecondSeat::Same(side)) => seats.push(side),
        Some(SecondSeat::Companion(name)) => seats.push(Side::Player(players::add_companion(db, name)?)),
        Some(SecondSeat::Partner(waiting)) => {
            let stored_partner = partner.insert(players::store_player(db, &waiting)?);
            seats.push(Side::Player(stored_partner.player.clone()));
        }
    }
    if seat == Seat::SECOND {
        seats.reverse();
    }
    let fixture = Fixture::new(MatchId::random(), header.variant, format, ranked, seats);
    let mut given_up = Vec::new();
    let mut set_aside = Vec::new();
    for (seat, player) in fixture.holders() {
        let Some(held) = loading::held_match(db, player)? else { continue };
        if !held.yields && player == account.player.id {
            Err(HeldMatch::in_the_way())?;
        } else if !held.yields {
            refuse(Code::OpponentLeft, format!("{} has begun another match.", fixture.seats[seat].name()))?;
        }
        db.run("DELETE FROM held_seats WHERE player_id = ?", [player])?;
        if held.is_practice && spared.contains(&player) {
            set_aside.push((held.id, player));
        } else {
            given_up.push((held.id, player));
        }
    }
    let row = insert_match(db, &fixture, &header)?;
    db.each_hook(|hook| hook.match_began(db, row, &fixture, &mut header))?;
    for aside in set_aside {
        db.run("UPDATE held_seats SET set_aside = (SELECT id FROM matches WHERE code = ?) WHERE player_id = ?", aside)?;
    }
    let ghost = loading::load_ghost(db, row)?;
    let stored = StoredMatch { fixture, header, entries: Vec::new(), ending: None, ghost };
    Ok(Begun { stored, account, partner, given_up })
}

fn insert_match(db: &Db, fixture: &Fixture, header: &Header) -> Result<i64> {
    let (game, variant) = fixture.variant.ids();
    db.run(
        "INSERT INTO matches (code, game, variant, format, ranked, host_seat, day, started_at, expires_at,
                              rules_version, seed, setup) VALUES ( ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            fixture.id,
            game,
            variant,
            fixture.format.name(),
            fixture.ranked,
            fixture.terms.host.map(Seat::number),
            fixture.terms.day,
            db.now,
            fixture.terms.expiry.time(db.now),
            header.rules_version,
            header.seed.0,
            header.setup
        ],
    )?;
    let id = db.last_insert_rowid();
    for (seat, side) in (0..).zip(&fixture.seats) {
        let (player, bot) = match side {
            Side::Player(player) => (Some(player.id), None),
            Side::Bot(level) => (None, Some(level.name())),
        };
        db.run(
            "INSERT INTO seats (match_id, seat, player_id, bot) VALUES (?, ?, ?, ?)",
            params![id, seat, player, bot],
        )?;
    }
    for (_, player) in fixture.holders() {
        db.online.concern(player);
        db.run("INSERT INTO held_seats (player_id, match_id) VALUES (?, ?)", params![player, id])?;
    }
    Ok(id)
}
