//! The one place that knows every page.

use super::action::Route;
use super::context::Context;
use super::page::Page;
use crate::fronts::screen::pages::arena::ArenaPage;
use crate::fronts::screen::pages::dailies::DailiesPage;
use crate::fronts::screen::pages::dares::Dares;
use crate::fronts::screen::pages::dialog::Dialog;
use crate::fronts::screen::pages::home::Home;
use crate::fronts::screen::pages::keys::Keys;
use crate::fronts::screen::pages::lessons::Lessons;
use crate::fronts::screen::pages::lists::{LiveMatches, People};
use crate::fronts::screen::pages::news::NewsPage;
use crate::fronts::screen::pages::profile::ProfilePage;
use crate::fronts::screen::pages::projector::Projector;
use crate::fronts::screen::pages::prompt::Prompt;
use crate::fronts::screen::pages::replay::ReplayPage;
use crate::fronts::screen::pages::review::ReviewPage;
use crate::fronts::screen::pages::rules::Rules;
use crate::fronts::screen::pages::scores::Scores;
use crate::fronts::screen::pages::settings::Settings;
use crate::fronts::screen::pages::setup::Setup;
use crate::fronts::screen::pages::table::TablePage;
use crate::fronts::screen::pages::tournaments::Tournaments;
use crate::fronts::screen::pages::waiting::Waiting;

pub fn open(route: Route, context: &Context) -> Box<dyn Page> {
    match route {
        Route::Home => Box::new(Home::new(context)),
        Route::Welcome(destination) => Box::new(Prompt::welcome(destination, context)),
        Route::Setup(discipline) => Box::new(Setup::new(discipline)),
        Route::Waiting => Box::new(Waiting::default()),
        Route::Table => Box::new(TablePage::default()),
        Route::Replay => Box::new(ReplayPage::new(context)),
        Route::Review(id) => Box::new(ReviewPage::new(id)),
        Route::Rules(discipline) => Box::new(Rules::new(discipline)),
        Route::Lessons(course) => Box::new(Lessons::new(*course, context)),
        Route::LiveMatches => Box::new(LiveMatches::new()),
        Route::Tournaments => Box::new(Tournaments::default()),
        Route::Arena => Box::<ArenaPage>::default(),
        Route::Projector => Box::new(Projector::new(context)),
        Route::People => Box::new(People::new(context)),
        Route::Scores(board) => Box::new(Scores::new(board, context)),
        Route::Dailies => Box::new(DailiesPage::default()),
        Route::Dares => Box::new(Dares::default()),
        Route::News => Box::new(NewsPage::default()),
        Route::Profile => Box::new(ProfilePage::default()),
        Route::Keys => Box::new(Keys::default()),
        Route::Settings => Box::new(Settings::default()),
        Route::Rename => Box::new(Prompt::rename(context)),
        Route::Companion(discipline) => Box::new(Prompt::companion(discipline)),
        Route::Dare(discipline) => Box::new(Prompt::dare(discipline)),
        Route::Code => Box::new(Prompt::code()),
        Route::Dialog(question) => Box::new(Dialog::new(*question)),
    }
}
