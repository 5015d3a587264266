//! The command line. Its help, completions and man page all come from these definitions.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use tokio::runtime::{Builder, Runtime};

use crate::app::{EventsQuestion, Request};
use crate::base::clock::Clock;
use crate::base::cores;
use crate::base::data_dir::DataDir;
use crate::base::stdout::print;
use crate::base::text::count;
use crate::config::{self, Config, Flags, KEYS, LogFormat};
use crate::doors::admin::{self, Client};
use crate::games::CATALOG;
use crate::house::House;
use crate::rules::{Hash, Record};
use crate::server;

/// Several times the longest match that can be played.
const MAX_RECORD_BYTES: u64 = 8 << 20;
/// How many tasks a worker runs before it looks for input. tokio's 61 lets a key wait behind that many frames.
const TASKS_BETWEEN_POLLS: u32 = 8;
/// Beyond the one for each spare core that busy connections' reads may take.
const MORE_BLOCKING_THREADS: usize = 7;

/// Multiplayer games over SSH. With no command, it runs the arcade.
#[derive(Parser)]
#[command(
    name = "arcade",
    version,
    after_help = "`arcade serve --help` lists the settings. Exit codes: 0 done, 1 failed, 2 wrong usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A settings file to read before the data directory's arcade.toml
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Run the arcade
    Serve {
        /// For tests: lets `skip-time` move the clock on
        #[arg(long, hide = true)]
        movable_clock: bool,
    },
    #[command(flatten)]
    Admin(Request),
    /// Write the database, the host key, the settings and their files to one file, even while people play
    Backup {
        /// Where to write it; - is standard output
        file: PathBuf,
    },
    /// Check a backup and put it in the data directory, keeping what it replaces
    Restore {
        /// The backup; - is standard input
        file: PathBuf,
        /// Do not ask
        #[arg(long, short)]
        yes: bool,
    },
    /// Print the settings in force, or name the bad one
    Config {
        /// Read the files afresh, even if the server is running
        #[arg(long)]
        check: bool,
    },
    /// Check a match's record offline
    Verify {
        /// The output of `ssh HOST record MATCH`; - is standard input
        file: PathBuf,
        /// The commitment that was shown before the first move
        #[arg(long, value_name = "HEX")]
        commitment: Option<Hash>,
        /// The digest that was shown at the end
        #[arg(long, value_name = "HEX")]
        digest: Option<Hash>,
    },
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

/// Every setting is also a flag, wherever settings matter.
fn definition() -> clap::Command {
    let flag = |&(key, meaning): &(&'static str, &'static str)| {
        let (value, action) = match key {
            "listen" => ("ADDR", ArgAction::Append),
            "trusted_proxies" => ("CIDR", ArgAction::Append),
            "data_dir" => ("DIR", ArgAction::Set),
            _ => ("VALUE", ArgAction::Set),
        };
        Arg::new(key)
            .long(key.replace('_', "-"))
            .help(meaning.trim().trim_end_matches('.'))
            .value_name(value)
            .action(action)
    };
    let (directory, others): (Vec<_>, Vec<_>) = KEYS.iter().map(flag).partition(|arg| arg.get_id() == "data_dir");
    let with_settings =
        |command: clap::Command| command.args(others.iter().map(|arg| arg.clone().help_heading("Settings")));
    Cli::command()
        .args(directory.into_iter().map(|arg| arg.global(true)))
        .args(others.iter().map(|arg| arg.clone().hide(arg.get_id() != "listen")))
        .mut_subcommand("serve", with_settings)
        .mut_subcommand("config", with_settings)
}

fn flags(matches: &ArgMatches, file: Option<PathBuf>) -> Flags {
    let given = |key: &'static str| {
        let levels = matches.subcommand().map(|(_, inner)| inner).into_iter().chain([matches]);
        let values = levels.into_iter().find_map(|level| level.try_get_many::<String>(key).ok()?)?;
        Some((key, values.cloned().collect::<Vec<_>>().join(",")))
    };
    Flags { file, settings: KEYS.iter().filter_map(|&(key, _)| given(key)).collect() }
}

pub fn run() -> Result<()> {
    let matches = definition().get_matches();
    let Cli { command, config: file } = Cli::from_arg_matches(&matches)?;
    let flags = flags(&matches, file);
    print(&match command.unwrap_or(Command::Serve { movable_clock: false }) {
        Command::Serve { movable_clock } => {
            let clock = if movable_clock { Clock::movable() } else { Clock::default() };
            let house = House::new(settings(&flags)?, CATALOG)?;
            let serving = server::serve(house, flags, CATALOG, clock);
            return runtime(Builder::new_multi_thread())?.block_on(serving);
        }
        Command::Admin(Request::Events(EventsQuestion { follow: true, after })) => {
            let config = settings_for_chore(&flags)?;
            return chore(client(&existing(&config)?, &config).follow_events(after))?;
        }
        Command::Admin(request) => {
            let config = settings_for_chore(&flags)?;
            chore(client(&existing(&config)?, &config).request(request))??
        }
        Command::Backup { file } => {
            let config = settings_for_chore(&flags)?;
            match chore(admin::backup(&client(&existing(&config)?, &config), &flags, &file))?? {
                Some(report) => report,
                None => return Ok(()),
            }
        }
        Command::Restore { file, yes } => {
            chore(admin::restore(&settings_for_chore(&flags)?.data_dir, &flags, CATALOG, &file, yes))??
        }
        Command::Config { check } => show_settings(&flags, check)?,
        Command::Verify { file, commitment, digest } => verify(&file, commitment, digest)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut definition(), "arcade", &mut script);
            String::from_utf8(script)?
        }
        Command::Man => manual()?,
    })
}

/// Only our own events, because a library's may hold what passes over a connection.
fn start_logging(config: &Config) {
    use tracing_subscriber::prelude::*;
    let ours = tracing_subscriber::filter::Targets::new().with_target(env!("CARGO_CRATE_NAME"), config.log_level);
    let output = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let output = if config.log_format == LogFormat::Json { output.json().boxed() } else { output.boxed() };
    tracing_subscriber::registry().with(output).with(ours).init();
}

fn runtime(mut builder: Builder) -> std::io::Result<Runtime> {
    let blocking_threads = cores::spare() + MORE_BLOCKING_THREADS;
    builder.event_interval(TASKS_BETWEEN_POLLS).max_blocking_threads(blocking_threads).enable_all().build()
}

fn chore<T>(work: impl Future<Output = T>) -> Result<T> {
    Ok(runtime(Builder::new_current_thread())?.block_on(work))
}

fn settings(flags: &Flags) -> Result<Config> {
    config::warn_of_unknown_variables();
    config::load(flags).inspect(start_logging)
}

/// A chore needs little more than the data directory, so a bad setting does not stop it.
fn settings_for_chore(flags: &Flags) -> Result<Config> {
    settings(flags).or_else(|error| {
        let config = Config { data_dir: config::find_data_dir(flags)?, ..Config::default() };
        warn_of_bad_settings(&error);
        start_logging(&config);
        Ok(config)
    })
}

fn warn_of_bad_settings(error: &anyhow::Error) {
    eprintln!("warning: the server would not start with the settings as they are now: {error:#}");
}

fn existing(config: &Config) -> Result<DataDir> {
    let directory = DataDir::open(&config.data_dir)?;
    directory.require_operator()?;
    Ok(directory)
}

fn client<'a>(directory: &'a DataDir, config: &Config) -> Client<'a> {
    Client {
        directory,
        catalog: CATALOG,
        offered: House::offered(config, CATALOG).unwrap_or(CATALOG),
        zone: config.zone(),
    }
}

/// The running server's, unless the host asks what a start would bring: with `check`, or by trying a setting.
fn show_settings(flags: &Flags, check: bool) -> Result<String> {
    let if_started = settings(flags).and_then(|config| Ok(House::new(config, CATALOG)?.describe()));
    let is_trying = check || flags.settings.iter().any(|(key, _)| *key != "data_dir");
    let directory = config::find_data_dir(flags).and_then(|path| DataDir::open(&path));
    let Some(directory) = directory.ok().filter(|_| !is_trying) else { return if_started };
    let in_force = chore(client(&directory, &Config::default()).settings_in_force())??;
    let Some(in_force) = in_force else { return if_started };
    if let Err(error) = if_started {
        warn_of_bad_settings(&error);
    }
    Ok(format!("# In force on the running server\n{in_force}"))
}

/// One page, with a section for each command.
fn manual() -> Result<String> {
    fn sections(command: &clap::Command, page: &mut Vec<u8>) -> std::io::Result<()> {
        for inner in command.get_subcommands().filter(|inner| !inner.is_hide_set()) {
            if !inner.has_subcommands() {
                let man = clap_mangen::Man::new(inner.clone());
                let mut body = Vec::new();
                man.render_description_section(&mut body)?;
                man.render_synopsis_section(&mut body)?;
                man.render_options_section(&mut body)?;
                writeln!(page, ".SS {}", inner.get_bin_name().unwrap_or_default())?;
                for line in String::from_utf8_lossy(&body)
                    .lines()
                    .filter(|line| !line.starts_with(".ie") && !line.starts_with(".el"))
                {
                    writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
                }
            }
            sections(inner, page)?;
        }
        Ok(())
    }
    let mut command = definition().disable_help_subcommand(true);
    command.build();
    let man = clap_mangen::Man::new(command.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    writeln!(page, ".SH COMMANDS")?;
    sections(&command, &mut page)?;
    man.render_extra_section(&mut page)?;
    Ok(String::from_utf8(page)?)
}

fn verify(file: &Path, commitment: Option<Hash>, digest: Option<Hash>) -> Result<String> {
    let unreadable = || format!("cannot read {}", file.display());
    let source: Box<dyn Read> = match file.to_str() {
        Some("-") => Box::new(std::io::stdin()),
        _ => Box::new(std::fs::File::open(file).with_context(unreadable)?),
    };
    let mut bytes = Vec::new();
    source.take(MAX_RECORD_BYTES + 1).read_to_end(&mut bytes).with_context(unreadable)?;
    ensure!(
        bytes.len() as u64 <= MAX_RECORD_BYTES,
        "this is not a match record: it is too large, over {} MiB",
        MAX_RECORD_BYTES >> 20
    );
    let malformed = |error: serde_json::Error| {
        anyhow!(
            "this is not a match record: {}",
            crate::base::text::clean(&error.to_string()).chars().take(200).collect::<String>()
        )
    };
    let record: Record = serde_json::from_str(&config::decode(&bytes)).map_err(malformed)?;
    record.verify(CATALOG).map_err(|cause| anyhow!("the record fails: {cause}"))?;
    for (name, seen, recorded) in [("commitment", commitment, record.commitment), ("digest", digest, record.digest)] {
        ensure!(
            seen.is_none_or(|seen| seen == recorded),
            "the record fails: its {name} is {recorded}, not the one that you saw"
        );
    }
    Ok(format!(
        "The record is verified: {} replay to its result ({}).\n\
         No hash covers the match's id or the players' names, so they were not checked.\n\
         commitment {}\ndigest     {}",
        count(record.moves.len(), "move"),
        record.result.reason.name(),
        record.commitment,
        record.digest
    ))
}
