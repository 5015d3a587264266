//! The player's terminal: bytes to keys, a canvas to draw on, and the changed cells back to bytes.

mod attention;
mod canvas;
mod cell;
mod display;
mod disputed;
mod field;
mod font;
mod glyphs;
mod hints;
mod keys;
mod painter;
pub mod palette;
mod patch;
mod pen;
mod profile;
mod sheet;
mod sprite;
mod still;
mod writer;

pub use attention::Attention;
pub use canvas::{Canvas, centred};
pub use display::Display;
pub use field::Field;
pub use font::{LETTER_HEIGHT, big_scale, big_width};
pub use hints::{Hint, HintRows};
pub use keys::{Decoder, Key};
pub use painter::{Painter, scatter};
pub use patch::{Patch, between};
pub use pen::{Pen, width};
pub use profile::{Abilities, Glyphs, Look, Preferences, Theme};
pub use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
pub use ratatui::style::{Color, Style};
pub use sprite::Sprite;
