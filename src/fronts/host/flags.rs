//! The flags that many orders share.

use clap::Args;
use serde::{Deserialize, Serialize};

pub const DRY_RUN: &str = "This was a dry run: nothing changed.";
#[derive(Clone, Copy, Args, Serialize, Deserialize)]
pub struct JsonFlag {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, Args, Serialize, Deserialize)]
pub struct TableFlags {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

#[derive(Clone, Copy, Default, Args, Serialize, Deserialize)]
pub struct Consent {
    /// Do not ask
    #[arg(long, short)]
    pub yes: bool,
    /// Only say what would go
    #[arg(long)]
    pub dry_run: bool,
}
