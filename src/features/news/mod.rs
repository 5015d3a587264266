//! News: what has happened to a player, perhaps while they were away.

mod commands;
mod kinds;
mod model;
mod news_box;
mod page;
mod sql;
mod words;

pub use commands::unread;
pub use kinds::{Kinds, News};
pub use model::{Happening, Item, Mark};
pub use news_box::NewsBox;
pub use page::NewsPage;
pub use sql::{tell, was_told, withdraw};

use crate::features::feature::Feature;
use crate::fronts::{Command, Task};

pub fn feature(kinds: &'static Kinds) -> Feature {
    let news = Command::new("news", "what has happened to you lately", move |_| {
        Ok(Task::ask(move |session| commands::read(session, kinds), |items, _| words::list(&items)))
    });
    Feature { commands: vec![news], sql: &sql::Hooks, session: kinds, line: kinds, ..Feature::default() }
}
