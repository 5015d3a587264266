//! What everything else may use: time, rates, text, refusals and the data directory.

pub mod calendar;
pub mod clock;
pub mod command_line;
pub mod cores;
pub mod data_dir;
pub mod files;
pub mod metrics;
pub mod rate;
pub mod refusal;
pub mod shared_name;
pub mod sqlite;
pub mod stdout;
pub mod sync;
pub mod text;
pub mod zone;
