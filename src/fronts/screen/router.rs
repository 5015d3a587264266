//! The one place that knows every page.

use super::action::Route;
use super::context::Context;
use super::page::Page;
use super::pages::arena::ArenaPage;
use super::pages::dailies::DailiesPage;
use super::pages::dares::Dares;
use super::pages::dialog::Dialog;
use super::pages::home::Home;
use super::pages::keys::Keys;
use super::pages::lessons::Lessons;
use super::pages::lists::{LiveMatches, People};
use super::pages::news::NewsPage;
use super::pages::profile::ProfilePage;
use super::pages::projector::Projector;
use super::pages::prompt::Prompt;
use super::pages::replay::ReplayPage;
use super::pages::review::ReviewPage;
use super::pages::rules::Rules;
use super::pages::scores::Scores;
use super::pages::settings::Settings;
use super::pages::setup::Setup;
use super::pages::table::TablePage;
use super::pages::tournaments::Tournaments;
use super::pages::waiting::Waiting;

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
