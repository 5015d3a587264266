//! The coach: reviews of matches, a player's form, and lessons.

mod commands;
mod form;
mod lessons_in_lines;
mod model;
mod page;
mod sql;
mod words;

pub use commands::shared_review;
pub use page::panel::learn;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use crate::base::refusal::Result;
use crate::features::feature::Feature;
use crate::fronts::line::{Listener, Stop};
use crate::fronts::screen::Route;
use crate::fronts::{Command, Interaction, Task};
use crate::model::MatchId;
use crate::rules::AnyGame;
use crate::session::Visitor;
use page::lessons::LessonsPage;
use page::panel;

pub fn feature() -> Feature {
    let commands = vec![
        Command::new("review MATCH", "what was luck, what was skill, and what would have been better", |given| {
            let id = MatchId::typed(&given.words[0]);
            Ok(Task::ask(|session| commands::review_of(session, id), |reviewed, _| words::printout(&reviewed)))
        }),
        Command::new("learn [GAME]", "a short guided game", |given| {
            Ok(Task::Interact(Box::new(Learn(given.word(0).map(|game| given.catalog.game(game)).transpose()?))))
        }),
    ];
    Feature { commands, session: &form::Hooks, line: &words::Hooks, screen: &panel::Hooks, ..Feature::default() }
}

/// The lessons of one game, or of all.
struct Learn(Option<&'static dyn AnyGame>);

impl Interaction for Learn {
    fn page(&self, visitor: &Visitor) -> Result<Route> {
        LessonsPage::route(self.0, visitor.arcade().house().offered)
    }

    fn in_lines<'a>(&'a self, listener: &'a mut Listener) -> BoxFuture<'a, Result<(), Stop>> {
        lessons_in_lines::teach(listener, self.0).boxed()
    }
}
