//! The player's terminal or browser: bytes to keys, a canvas to draw on, and the changed cells back to bytes.

mod canvas;
mod cell;
mod controls;
mod field;
mod glyphs;
mod hints;
mod keys;
mod output;
pub mod palette;
mod pen;
mod pixels;
mod profile;
mod sheet;
mod split;
mod wrap;

pub use canvas::{Canvas, centred};
pub use field::Field;
pub use hints::{Hint, HintRows};
pub use keys::{Decoder, Key};
pub use output::attention::Attention;
pub use output::display::{Display, Frame, Undo};
pub use output::image::Image;
pub use pen::{Pen, width};
pub use pixels::font::{LETTER_HEIGHT, big_scale, big_width};
pub use pixels::painter::{Painter, scatter};
pub use pixels::patch::{Patch, between};
pub use pixels::qr::beside_qr_code;
pub use pixels::sprite::Sprite;
pub use profile::{Abilities, Glyphs, Look, Preferences, Theme};
pub use ratatui_core::layout::{Margin, Rect, Size};
pub use ratatui_core::style::{Color, Style};
pub use split::{below, columns, last_columns, last_rows, rows, rows_from_bottom};
pub use wrap::{text_height, wrap};
