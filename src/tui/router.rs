//! The one place that knows every page.

use super::action::Route;
use super::context::Context;
use super::page::Page;
use super::pages::dialog::Dialog;
use super::pages::home::Home;
use super::pages::keys::Keys;
use super::pages::lists::{LiveMatches, People};
use super::pages::profile::ProfilePage;
use super::pages::prompt::Prompt;
use super::pages::replay::ReplayPage;
use super::pages::scores::Scores;
use super::pages::settings::Settings;
use super::pages::setup::Setup;
use super::pages::table::TablePage;
use super::pages::waiting::Waiting;

pub fn open(route: Route, context: &Context) -> Box<dyn Page> {
    match route {
        Route::Home => Box::new(Home::default()),
        Route::Welcome(destination) => Box::new(Prompt::welcome(destination, context)),
        Route::Setup(game) => Box::new(Setup::new(game, context)),
        Route::Waiting => Box::new(Waiting),
        Route::Table => Box::new(TablePage::default()),
        Route::Replay => Box::new(ReplayPage::new(context)),
        Route::LiveMatches => Box::new(LiveMatches::new(context)),
        Route::People => Box::new(People::new(context)),
        Route::Scores => Box::new(Scores::new(context)),
        Route::DailyScores => Box::new(Scores::daily(context)),
        Route::Profile => Box::new(ProfilePage::default()),
        Route::Keys => Box::new(Keys::default()),
        Route::Settings => Box::new(Settings::default()),
        Route::Rename => Box::new(Prompt::rename(context)),
        Route::Companion(discipline) => Box::new(Prompt::companion(discipline)),
        Route::Code => Box::new(Prompt::code()),
        Route::Dialog(question) => Box::new(Dialog::new(*question)),
    }
}
