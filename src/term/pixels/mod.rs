//! Pictures, at two pixels to a cell.

pub mod font;
pub mod painter;
pub mod patch;
pub mod qr;
pub mod sprite;
pub mod still;
