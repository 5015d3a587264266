//! The full screen: a stack of pages over the lobby, drawn only when something has changed.

mod action;
mod app;
mod areas;
mod chat_box;
mod context;
mod driver;
mod logo;
mod page;
mod pages;
mod picture;
mod result;
mod router;
mod stack;
mod widgets;

pub use action::Destination;
pub use app::run;
pub use driver::Driver;
