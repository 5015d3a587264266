//! The host's settings, and where their values come from.

mod key_list;
mod settings;
mod sources;
mod value;

pub use key_list::{KeyList, key_in_file};
pub use settings::{Config, KEYS};
pub use sources::{FILE_NAME, Flags, combined_text, decode, load, preview, read_text};
pub use value::{Chat, LogFormat, PublicAddress, parse_network};
