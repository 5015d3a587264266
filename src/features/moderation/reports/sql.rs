//! The reports that are open.

use rusqlite::params;
use serde::Serialize;

use crate::base::calendar::Time;
use crate::base::refusal::{Code, Result, refuse};
use crate::db::{Db, Json, Removal, Sql, SqlHooks};
use crate::features::feed::{self, Event, Kind, OTHER, PLAYER};
use crate::model::{PlayerId, RandomCode};

const MOST_FROM_A_PLAYER: u32 = 5;
const MOST_OPEN: u32 = 1000;

pub type ReportId = RandomCode<6>;

/// The JSON is a promise: fields may only be added.
#[derive(Clone, Serialize)]
pub struct Report {
    #[serde(rename = "report")]
    pub id: ReportId,
    pub at: Time,
    pub about: String,
    pub from: String,
    pub text: String,
    /// What the one whom it is about had said, where the reporter could see it.
    pub chat: Vec<String>,
}

pub struct Hooks;

impl SqlHooks for Hooks {
    fn player_removed(&self, db: &Db, player: PlayerId, why: Removal) -> Result<()> {
        if why == Removal::Erased {
            db.run("DELETE FROM reports WHERE ? IN (about_id, from_id)", [player])?;
        }
        Ok(())
    }

    fn keys_joined(&self, db: &Db, former: PlayerId, player: PlayerId) -> Result<()> {
        db.run("UPDATE reports SET about_id = ? WHERE about_id = ?", [player, former])?;
        db.change("UPDATE reports SET from_id = ? WHERE from_id = ?", [player, former])
    }

    fn refers_to(&self, db: &Db, player: PlayerId) -> Result<bool> {
        db.exists("SELECT 1 FROM reports WHERE ? IN (about_id, from_id)", [player])
    }
}

pub fn add(db: &Db, Report { id, text, chat, .. }: &Report, about: PlayerId, from: PlayerId) -> Result<()> {
    if db.value("SELECT count(*) FROM reports WHERE from_id = ?", [from])? >= Some(MOST_FROM_A_PLAYER) {
        refuse(Code::TooMany, format!("You have {MOST_FROM_A_PLAYER} reports open. The host has yet to read those."))?;
    } else if db.value("SELECT count(*) FROM reports", [])? >= Some(MOST_OPEN) {
        refuse(Code::TooMany, format!("The host has {MOST_OPEN} reports still to read, and can take no more."))?;
    } else if !db.exists("SELECT 1 FROM players WHERE id = ? AND NOT erased", [about])? {
        refuse(Code::UnknownPlayer, "That player has just been erased.")?;
    }
    let sql = "INSERT INTO reports (code, at, about_id, from_id, text, chat) VALUES (?, ?, ?, ?, ?, ?)";
    db.run(sql, params![id, db.now, about, from, text, Json(chat)])?;
    let event =
        Event::new(Kind::Reported, format!("report {id}"), format!("{OTHER} has reported {PLAYER}: report {id}."));
    feed::tell(db, Event { player: Some(about), other: Some(from), ..event })
}

/// Oldest first. A moderator who is a player is the `reader`, and sees none about themselves.
pub fn open_ones(db: &Db, reader: Option<PlayerId>) -> Result<Vec<Report>> {
    let sql = "SELECT code, at, subject.name, reporter.name, text, chat FROM reports
               JOIN players AS subject ON subject.id = about_id JOIN players AS reporter ON reporter.id = from_id
               WHERE about_id IS NOT ? ORDER BY reports.id";
    db.all(sql, [reader], |row| {
        let (id, at, about, from, text, Json(chat)) = row.try_into()?;
        Ok(Report { id, at, about, from, text, chat })
    })
}

pub fn close(db: &Db, id: &ReportId, reader: Option<PlayerId>) -> Result<()> {
    match db.run("DELETE FROM reports WHERE code = ? AND about_id IS NOT ?", params![id, reader])? {
        0 => refuse(Code::UnknownReport, format!("No open report has the id {id}.")),
        _ => Ok(()),
    }
}
