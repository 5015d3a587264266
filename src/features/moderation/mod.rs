//! Moderation: reports from players, and kicks, mutes, bans and announcements.

mod orders;
mod reports;
mod sql;

pub use orders::{ModerationAct, obey};
pub use reports::orders::{ReportsAct, obey as obey_on_reports};

use crate::features::feature::Feature;
use crate::fronts::{Command, Task, Words};
use reports::{filing, page};

pub fn feature() -> Feature {
    let report = Command::new("report NAME TEXT", "tell the host about someone's conduct", |given| {
        let line = given.words.concat();
        let (name, text) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let (name, text) = (name.to_owned(), text.to_owned());
        Ok(Task::change(|session| filing::file(session, name, text), |report, _| filing::receipt(&report)))
    });
    Feature {
        commands: vec![report.taking(Words::Text)],
        sql: &reports::sql::Hooks,
        screen: &page::Hooks,
        ..Feature::default()
    }
}
