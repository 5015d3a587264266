//! The settings that the server last ran with. A later command cannot see its flags and variables any other way.

use anyhow::Result;

use super::settings::Config;
use super::sources::{FILE_NAME, Flags, Given, entries, flags_and_variables, layers, read_text, resolve, with_text};
use crate::base::data_dir::DataDir;

pub const LAST_RUN_FILE: &str = "last-settings.json";

/// A failure is only logged, as the server can run without this.
pub fn remember(config: &Config) {
    if let Err(error) = write(config) {
        tracing::warn!("cannot write {LAST_RUN_FILE}, so a backup of the stopped server may miss settings: {error:#}");
    }
}

fn write(config: &Config) -> Result<()> {
    let file = config.data_dir.join(LAST_RUN_FILE);
    // These have whole paths, unlike what was given.
    let mut values = entries(&config.lines().concat(), &file)?;
    values.retain(|value| value.key != "data_dir");
    let with_origin = |value: Given| Some(Given { origin: config.origins.get(&value.key)?.clone(), ..value });
    let given: Vec<_> = values.into_iter().filter_map(with_origin).collect();
    let mut draft = tempfile::NamedTempFile::new_in(&config.data_dir)?;
    serde_json::to_writer_pretty(&mut draft, &given)?;
    draft.as_file().sync_all()?;
    draft.persist(file)?;
    Ok(())
}

fn recall(directory: &DataDir) -> Result<Option<Vec<Given>>> {
    let _acting = directory.act_as_owner()?;
    let file = directory.path.join(LAST_RUN_FILE);
    file.exists().then(|| Ok(serde_json::from_str(&read_text(&file)?)?)).transpose()
}

/// The settings that a server would have with this text in the data directory's file, if it were started as before.
/// Also the lines that the text would decide.
pub fn preview(flags: &Flags, directory: &DataDir, text: &str) -> Result<(Config, Vec<String>)> {
    let mut last_run = recall(directory).ok().flatten().unwrap_or_default();
    last_run.retain(Given::is_flag_or_variable);
    with_text(flags, last_run, text)
}

/// What a stopped server would run with if it were started as before: its files as they are now, if they load,
/// and the flags and variables that it had.
pub fn as_next_run(flags: &Flags, directory: &DataDir) -> Result<Config> {
    let last_run = recall(directory)?;
    let edited = layers(flags).and_then(|(mut layers, files)| {
        let local = directory.path.join(FILE_NAME);
        let is_read_afresh = |given: &Given| files.iter().chain([&local]).any(|file| given.is_from(file));
        let unseen = last_run.iter().flatten().filter(|given| !is_read_afresh(given)).cloned();
        let own = flags_and_variables(flags).len();
        layers.splice(own..own, unseen);
        Ok(Config { files, ..resolve(&layers)? })
    });
    let config = edited.or_else(|error| resolve(&last_run.ok_or(error)?))?;
    Ok(Config { data_dir: directory.path.clone(), ..config })
}
