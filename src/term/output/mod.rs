//! From a finished frame, or a call for attention, to the bytes that a client is sent.

pub mod attention;
pub mod browser;
pub mod display;
pub mod disputed;
pub mod encoder;
pub mod image;
mod kept_rows;
pub mod writer;
