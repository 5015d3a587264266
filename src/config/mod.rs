//! The host's settings, and where their values come from.

mod settings;
mod sources;
mod value;

pub use settings::{Config, KEYS};
pub use sources::{FILE_NAME, Flags, combined_text, decode, load, preview, read_text};
pub use value::{LogFormat, PublicAddress, parse_network};
