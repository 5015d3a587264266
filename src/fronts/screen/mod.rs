//! The full screen: a stack of pages over the lobby, drawn only when something has changed.

mod animator;
mod app;
mod asking;
mod context;
mod driver;
mod frames;
mod hooks;
mod page;
mod pages;
mod parts;
pub mod rooms;
mod share_texts;
mod stack;

pub use app::{Closed, run};
pub use asking::{Asked, Asking};
pub use context::Context;
pub use driver::Driver;
pub use hooks::{Choice, GamePanel, PlayerKey, ResultPanel, ScreenHooks};
pub use page::{Action, Destination, Page, Route};
pub use pages::history::HistoryPage;
pub use pages::keys::Keys;
pub use pages::lists::{LiveMatches, People, to_which_game};
pub use pages::rules::RulesPage;
pub use pages::settings::Settings;
pub use pages::setup::Setup;
pub use parts::areas::{Areas, Shape, is_narrow, item_spacing};
pub use parts::dialog::{self, Frame, Question};
pub use parts::marquee;
pub use parts::picture::Picture;
pub use parts::prompt::Prompt;
pub use parts::scrolling::Scroll;
pub use parts::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
