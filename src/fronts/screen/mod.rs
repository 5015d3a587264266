//! The full screen: a stack of pages over the lobby, drawn only when something has changed.

mod action;
mod app;
mod areas;
mod banner;
mod best_thing;
mod chat_box;
mod chat_log;
mod context;
mod dice;
mod driver;
mod feed;
mod footer;
mod graph;
mod logo;
mod marquee;
mod news_box;
mod page;
mod pages;
mod picture;
mod podium;
mod result;
mod router;
mod scrolling;
mod share_texts;
mod stack;
mod standings;
mod widgets;

pub use action::Destination;
pub use app::{Closed, run};
pub use driver::Driver;
