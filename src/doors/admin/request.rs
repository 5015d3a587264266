//! What an operator can ask. These definitions are the command line, its help, and what crosses the socket.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::base::refusal::{Code, Refusal, refuse};

pub const DRY_RUN: &str = "This was a dry run: nothing changed.";

#[derive(Clone, Subcommand, Serialize, Deserialize)]
pub enum Request {
    /// Show, reset or correct the leaderboards
    #[command(subcommand)]
    Leaderboard(LeaderboardAct),
    /// Say how the server is; exits 0 only if it answers
    Status(Output),
    /// List the sessions that are open
    Who(Output),
    /// Show a line of text to everyone who is online
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// End a player's sessions
    Kick { name: String },
    /// Stop a player from chatting, challenging and changing their name
    Mute {
        name: String,
        /// For how long, such as 30m or 1h; otherwise until unmuted
        #[arg(long = "for", value_name = "TIME", value_parser = humantime::parse_duration)]
        span: Option<Duration>,
    },
    /// Let a player chat again
    Unmute { name: String },
    /// Keep a player, a key or a network out, and end their sessions
    Ban {
        #[arg(value_name = "NAME|FINGERPRINT|CIDR")]
        target: String,
        /// For how long, such as 12h or 7d; otherwise until unbanned
        #[arg(long = "for", value_name = "TIME", value_parser = humantime::parse_duration)]
        span: Option<Duration>,
        /// Shown to whoever is banned
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
        /// Only say how many people it would throw out
        #[arg(long)]
        dry_run: bool,
    },
    /// Lift a ban
    Unban {
        #[arg(value_name = "NAME|FINGERPRINT|CIDR")]
        target: String,
    },
    /// List the bans and mutes in force
    Bans(Output),
    /// Empty the lobby's chat
    #[command(subcommand)]
    Chat(ChatAct),
    /// Hold a tournament, or look one up
    #[command(subcommand)]
    Tournament(TournamentAct),
    /// Read the settings again, and say what changed and what needs a restart
    Reload,
    /// List, show, rename or erase players, or add a key
    #[command(subcommand)]
    Player(PlayerAct),
    /// List what operators did
    Audit(Output),
    /// Delete old tournaments, old matches that hold no score, and guests who have nothing left
    Prune {
        /// Such as 90d or 6months
        #[arg(long, value_name = "TIME", value_parser = parse_age)]
        older_than: Duration,
        /// Also take old scores that are neither in a board's top N nor a player's best
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
        keep_top: Option<u32>,
        #[command(flatten)]
        consent: Consent,
    },
    /// For tests: moves on the clock of a server that was started with --movable-clock
    #[command(hide = true)]
    SkipTime {
        #[arg(value_parser = humantime::parse_duration)]
        span: Duration,
        /// Only the date jumps, as when a host's clock is corrected
        #[arg(long)]
        wall_only: bool,
    },
    /// For `config` and `backup`: those in force, as a settings file.
    #[command(skip)]
    Settings,
    /// For the audit log, from a command that does its own work.
    #[command(skip)]
    Backed { restored: bool, file: String },
}

#[derive(Clone, Subcommand, Serialize, Deserialize)]
pub enum LeaderboardAct {
    /// Print a leaderboard
    Show {
        #[command(flatten)]
        board: BoardName,
        /// That day's daily challenge
        #[arg(long, value_name = "2026-12-24")]
        day: Option<String>,
        /// Only that UTC month's scores, by default this one's
        #[arg(long, value_name = "2026-12", num_args = 0..=1, default_missing_value = "")]
        month: Option<String>,
        /// One row for each player
        #[arg(long)]
        best: bool,
        /// How many places
        #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
        limit: u32,
        #[command(flatten)]
        output: TableOutput,
    },
    /// Hide the scores of one board, one game or, with no game, every board
    Reset {
        #[command(flatten)]
        board: BoardName,
        /// Also delete the ratings, which cannot be undone
        #[arg(long)]
        ratings: bool,
        #[command(flatten)]
        consent: Consent,
    },
    /// Take back the last reset, keeping the scores set since
    Undo,
    /// Strike one match's scores for good
    #[command(name = "remove")]
    Strike {
        #[arg(value_name = "MATCH")]
        id: String,
        #[command(flatten)]
        consent: Consent,
    },
}

#[derive(Clone, Subcommand, Serialize, Deserialize)]
pub enum ChatAct {
    /// Take every line out of the lobby's chat
    Clear,
}

#[derive(Clone, Subcommand, Serialize, Deserialize)]
pub enum TournamentAct {
    /// Announce an arena tournament, and print its id
    Create(NewTournament),
    /// List those that are open, and the latest of the others
    List(Output),
    /// Print a tournament's standings
    Show {
        id: String,
        #[command(flatten)]
        output: TableOutput,
    },
    /// Call a tournament off; matches under way are played out
    Cancel { id: String },
}

#[derive(Clone, Args, Serialize, Deserialize)]
pub struct NewTournament {
    pub game: String,
    pub variant: Option<String>,
    /// How long it lasts, from 5s to 24h
    #[arg(long = "for", value_name = "TIME", value_parser = humantime::parse_duration)]
    pub span: Duration,
    /// How soon it starts, such as 5m; otherwise at once
    #[arg(long = "in", value_name = "TIME", allow_hyphen_values = true, value_parser = parse_delay)]
    pub delay: Option<Duration>,
    /// Up to 40 characters
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    #[command(flatten)]
    pub output: Output,
}

fn parse_age(text: &str) -> anyhow::Result<Duration> {
    let has_bare_m = text.split(|letter: char| !letter.is_alphabetic()).any(|unit| unit == "m");
    anyhow::ensure!(!has_bare_m, "m could be minutes or months, so write min or months");
    Ok(humantime::parse_duration(text)?)
}

fn parse_delay(text: &str) -> anyhow::Result<Duration> {
    anyhow::ensure!(!text.starts_with('-'), "a tournament cannot start in the past");
    Ok(humantime::parse_duration(text)?)
}

#[derive(Clone, Subcommand, Serialize, Deserialize)]
pub enum PlayerAct {
    /// List everyone who is stored
    List(TableOutput),
    /// Print a player's keys and record
    Show {
        name: String,
        #[command(flatten)]
        output: Output,
    },
    /// Give a player another key, as when they have lost theirs
    AddKey {
        name: String,
        /// A public key, such as id_ed25519.pub
        keyfile: PathBuf,
        /// What the command line found in that file, which the server may not be able to read.
        #[arg(skip)]
        fingerprint: String,
    },
    /// Give a player another name
    Rename {
        old: String,
        new: String,
        /// Also the earlier guests of that name, when a player with a key has it
        #[arg(long)]
        guests: bool,
    },
    /// Delete a player's name, keys, scores and ratings; their opponents' history stays
    Erase {
        name: String,
        /// Also the earlier guests of that name, when a player with a key has it
        #[arg(long)]
        guests: bool,
        #[command(flatten)]
        consent: Consent,
    },
}

#[derive(Clone, Args, Serialize, Deserialize)]
pub struct BoardName {
    pub game: Option<String>,
    pub variant: Option<String>,
    /// The daily challenge
    #[arg(long)]
    pub daily: bool,
}

#[derive(Clone, Copy, Args, Serialize, Deserialize)]
pub struct Output {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, Args, Serialize, Deserialize)]
pub struct TableOutput {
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

impl Request {
    pub fn needs_server(&self) -> bool {
        matches!(
            self,
            Self::Status(_)
                | Self::Who(_)
                | Self::Announce { .. }
                | Self::Kick { .. }
                | Self::Chat(_)
                | Self::Reload
                | Self::Settings
                | Self::SkipTime { .. }
        )
    }

    /// Set if the request destroys something, and so has to be agreed to.
    pub fn consent(&self) -> Option<Consent> {
        match self {
            Self::Leaderboard(LeaderboardAct::Reset { consent, .. } | LeaderboardAct::Strike { consent, .. })
            | Self::Player(PlayerAct::Erase { consent, .. })
            | Self::Prune { consent, .. } => Some(*consent),
            _ => None,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub request: Request,
    /// False asks only what would go.
    pub agreed: bool,
    /// Who it is, for the audit log.
    pub operator: String,
}

/// An order on its way through the socket. A server of another release could misread it, and so must refuse it.
#[derive(Serialize, Deserialize)]
pub struct Envelope<T> {
    pub release: String,
    pub order: T,
}

/// Changes whenever the orders do, which the version number does not.
pub fn release() -> String {
    hex::encode(Sha256::digest(include_str!("request.rs")))
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Done(String),
    /// What would go, if the operator agrees.
    Warning(String),
    Failed {
        message: String,
        misuse: bool,
    },
}

impl Answer {
    pub fn into_text(self) -> Result<String, Refusal> {
        match self {
            Self::Done(text) | Self::Warning(text) => Ok(text),
            Self::Failed { message, misuse } => refuse(if misuse { Code::Usage } else { Code::Failed }, message),
        }
    }
}
