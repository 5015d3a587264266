//! The player's terminal: bytes to keys, a canvas to draw on, and the changed cells back to bytes.

mod attention;
mod canvas;
mod display;
mod field;
mod glyphs;
mod keys;
pub mod palette;
mod profile;

pub use attention::Attention;
pub use canvas::{Canvas, Hint, centred, width};
pub use display::Display;
pub use field::Field;
pub use keys::{Decoder, Key};
pub use profile::{Abilities, Glyphs, Preferences, Theme};
pub use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
pub use ratatui::style::{Color, Style};
