//! The host's settings, and where their values come from.

mod address;
mod key_list;
mod last_run;
mod settings;
mod sources;
mod value;

pub use address::{PublicAddress, WebAddress};
pub use key_list::{KeyList, key_in_file};
pub use last_run::{LAST_RUN_FILE, as_next_run, preview, remember};
pub use settings::{Config, FILE_KEYS, KEYS};
pub use sources::{FILE_NAME, Flags, decode, find_data_dir, from_text, load, read_text, warn_of_unknown_variables};
pub use value::{Chat, LogFormat, parse_network};
