//! What the coach adds to the core's pages: a word on each result, the way to its review, and the way to the lessons.

use std::sync::Arc;

use super::lessons::LessonsPage;
use super::review::ReviewPage;
use crate::features::coach::commands::gist_of;
use crate::fronts::screen::{Action, Asked, Asking, Context, ResultPanel, ScreenHooks};
use crate::model::{Fixture, MatchId};
use crate::rules::{AnyGame, Catalog, Review, Seat};
use crate::term::{Hint, Key};

pub struct Hooks;

impl ScreenHooks for Hooks {
    fn way_to_learn(&self, game: &'static dyn AnyGame, context: &Context) -> Option<Action> {
        game.has_lessons().then(|| learn(game, context.offered))
    }

    fn result_panel(&self, fixture: &Fixture) -> Option<Box<dyn ResultPanel>> {
        let panel = ReviewPanel { id: fixture.id.clone(), review: Asked::default() };
        fixture.variant.game.has_reviews().then(|| Box::new(panel) as _)
    }
}

pub fn learn(game: &'static dyn AnyGame, offered: Catalog) -> Action {
    LessonsPage::route(Some(game), offered).map(Action::Open).into()
}

struct ReviewPanel {
    id: MatchId,
    review: Asked<Arc<Review>>,
}

impl ResultPanel for ReviewPanel {
    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>) {
        asking.slowly(&mut self.review, |session| gist_of(session, self.id.clone()));
    }

    fn summary(&self, seat: Seat) -> Option<&str> {
        Some(&self.review.answer.as_ref()?.seats[seat].gist)
    }

    fn hint(&self) -> Hint {
        Hint::new("v", "review")
    }

    fn key(&self, key: &Key) -> Option<Action> {
        let id = self.id.clone();
        (*key == Key::Char('v')).then(|| Action::open(|_| ReviewPage::new(id)))
    }
}
