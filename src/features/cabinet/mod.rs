//! The cabinet: a player's feats, medals and bests, and their dailies as a calendar.

mod backlog;
mod commands;
mod earning;
mod html;
mod model;
mod page;
mod sql;
mod words;

pub use page::cabinet::CabinetPage;

use crate::features::feature::Feature;
use crate::fronts::{Command, Task};

pub fn feature() -> Feature {
    let feats = Command::new("feats [NAME]", "the feats that are earned, and those still to earn", |given| {
        let name = given.word(0).map(String::from);
        Ok(Task::ask(
            |session| commands::look_up(session, name),
            |cabinet, arcade| words::feats(&cabinet, &arcade.address),
        ))
    });
    Feature {
        commands: vec![feats],
        sql: &sql::Hooks,
        session: &commands::Hooks,
        web: &html::Hooks,
        ..Feature::default()
    }
}
