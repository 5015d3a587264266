//! The pieces that pages, and the frame around them, are made of.

pub mod areas;
pub mod banner;
pub mod chat_box;
pub mod chat_log;
pub mod dialog;
pub mod dice;
pub mod footer;
pub mod logo;
pub mod marquee;
pub mod picture;
pub mod prompt;
pub mod result;
pub mod scrolling;
pub mod widgets;
