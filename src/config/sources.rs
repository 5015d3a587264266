//! Where settings come from: a flag, else the environment, else a file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::settings::{Config, KEYS};
use crate::base::data_dir::DataDir;
use crate::base::text::quoted;

pub const FILE_NAME: &str = "arcade.toml";
const SYSTEM_FILE: &str = "/etc/arcade/arcade.toml";
const PREFIX: &str = "ARCADE_";
const FILE_VARIABLE: &str = "ARCADE_CONFIG";

#[derive(Default)]
pub struct Flags {
    pub file: Option<PathBuf>,
    pub settings: Vec<(&'static str, String)>,
}

/// One value from one source.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Given {
    pub key: String,
    pub text: String,
    /// Names the source in an error.
    pub origin: String,
    /// What a relative path is taken from.
    #[serde(skip)]
    pub base: PathBuf,
}

pub fn load(flags: &Flags) -> Result<Config> {
    let (layers, files) = layers(flags)?;
    Ok(Config { files, ..resolve(&layers)? })
}

/// Strongest first, and the files among them.
pub(super) fn layers(flags: &Flags) -> Result<(Vec<Given>, Vec<PathBuf>)> {
    let (mut layers, mut files) = layers_outside_data_dir(flags)?;
    let data_dir = resolve(&layers)?.data_dir;
    let local = data_dir.join(FILE_NAME);
    if local.exists() && !files.iter().any(|file| file.canonicalize().ok() == local.canonicalize().ok()) {
        // It may be a link that the service made, so root reads it with the service's rights.
        let _acting = DataDir::open(&data_dir)?.act_as_owner()?;
        layers.extend(local_entries(&read_text(&local)?, &local)?);
        files.push(local);
    }
    Ok((layers, files))
}

/// For settings that do not load. All that has to be right is what names the directory.
pub fn find_data_dir(flags: &Flags) -> Result<PathBuf> {
    let mut layers = flags_and_variables(flags);
    layers.retain(|given| given.key == "data_dir");
    if let Some(file) = outside_file(flags, &layers).filter(|_| layers.is_empty()) {
        // A misspelt key counts too, or a chore would go to the default directory's arcade.
        let lines = read_text(&file)?;
        let lines = lines.lines().map(|line| if line.trim_start().starts_with("data") { line } else { "" });
        layers = entries(&lines.collect::<Vec<_>>().join("\n"), &file)?;
    }
    Ok(resolve(&layers)?.data_dir)
}

/// What a text alone would set, as the data directory's file.
pub fn from_text(text: &str, data_dir: &Path) -> Result<Config> {
    Ok(Config { data_dir: data_dir.into(), ..resolve(&local_entries(text, &data_dir.join(FILE_NAME))?)? })
}

/// `last_run` ranks after this command's own flags and variables.
pub(super) fn with_text(flags: &Flags, last_run: Vec<Given>, text: &str) -> Result<(Config, Vec<String>)> {
    let (mut layers, files) = layers_outside_data_dir(flags)?;
    let own = flags_and_variables(flags).len();
    layers.splice(own..own, last_run);
    let data_dir = resolve(&layers)?.data_dir;
    let file = data_dir.join(FILE_NAME);
    if files.is_empty() {
        layers.extend(system_entries_for(&data_dir).unwrap_or_default());
    }
    // The text takes the place of that file, even if --config names it.
    layers.retain(|given| given.key == "data_dir" || !given.is_from(&file));
    let local = local_entries(text, &file)?;
    let decides = |key: &str| local.iter().any(|given| given.key == key) && layers.iter().all(|given| given.key != key);
    let decided: Vec<bool> = KEYS.iter().map(|&(key, _)| decides(key)).collect();
    layers.extend(local);
    let config = resolve(&layers)?;
    let lines = config.lines().into_iter().zip(decided).filter_map(|(line, decided)| decided.then_some(line)).collect();
    Ok((config, lines))
}

/// A command that names the data directory does not read the system's file, but a service there does.
fn system_entries_for(data_dir: &Path) -> Option<Vec<Given>> {
    let file = Path::new(SYSTEM_FILE);
    let entries = entries(&read_text(file).ok()?, file).ok()?;
    (resolve(&entries).ok()?.data_dir == data_dir).then_some(entries)
}

impl Given {
    pub fn is_flag_or_variable(&self) -> bool {
        self.origin.starts_with("--") || self.origin.starts_with("ARCADE_")
    }

    pub fn is_from(&self, file: &Path) -> bool {
        self.origin.starts_with(&format!("{}, line ", file.display()))
    }
}

/// The name of each variable that has our prefix, the key that it stands for, and its value.
fn variables() -> impl Iterator<Item = (String, String, String)> {
    std::env::vars_os().filter_map(|(name, text)| {
        let name = name.to_string_lossy().into_owned();
        let key = name.strip_prefix(PREFIX)?.to_lowercase();
        Some((name, key, text.to_string_lossy().into_owned()))
    })
}

pub fn warn_of_unknown_variables() {
    for (name, key, _) in variables().filter(|(name, key, _)| !is_known(key) && name != FILE_VARIABLE) {
        eprintln!("warning: {name} is no setting. Did you mean {PREFIX}{}?", nearest(&key).to_uppercase());
    }
}

/// Strongest first, with the file among them if there is one.
fn layers_outside_data_dir(flags: &Flags) -> Result<(Vec<Given>, Vec<PathBuf>)> {
    let mut layers = flags_and_variables(flags);
    let files = Vec::from_iter(outside_file(flags, &layers));
    for file in &files {
        layers.extend(entries(&read_text(file)?, file)?);
    }
    Ok((layers, files))
}

pub(super) fn flags_and_variables(flags: &Flags) -> Vec<Given> {
    let mut layers = Vec::new();
    for (key, text) in &flags.settings {
        let origin = format!("--{}", key.replace('_', "-"));
        layers.push(Given { key: key.to_string(), text: text.clone(), origin, base: ".".into() });
    }
    for (origin, key, text) in variables().filter(|(_, key, _)| is_known(key)) {
        layers.push(Given { key, text, origin, base: ".".into() });
    }
    layers
}

fn outside_file(flags: &Flags, stronger: &[Given]) -> Option<PathBuf> {
    let names_data_dir = stronger.iter().any(|given| given.key == "data_dir");
    let system = Some(PathBuf::from(SYSTEM_FILE)).filter(|file| !names_data_dir && file.exists());
    let file = flags.file.clone().or(std::env::var_os(FILE_VARIABLE).map(Into::into)).or(system)?;
    Some(std::path::absolute(&file).unwrap_or(file))
}

/// A file inside the data directory cannot say where that is.
fn local_entries(text: &str, file: &Path) -> Result<Vec<Given>> {
    Ok(entries(text, file)?.into_iter().filter(|given| given.key != "data_dir").collect())
}

pub(super) fn resolve(layers: &[Given]) -> Result<Config> {
    let mut config = Config::default();
    for Given { key, text, origin, base } in layers.iter().rev() {
        config.origins.insert(key.clone(), origin.clone());
        config.set(key, text, base).map_err(|cause| config.bad_value(key, cause))?;
        if config.listen.is_empty() {
            bail!(config.bad_value(key, "expected at least one address"));
        }
    }
    Ok(config)
}

pub(super) fn entries(source: &str, file: &Path) -> Result<Vec<Given>> {
    let origin = |offset| {
        format!("{}, line {}", file.display(), source.bytes().take(offset).filter(|&b| b == b'\n').count() + 1)
    };
    let table: std::collections::BTreeMap<Spanned<String>, toml::Value> = toml::from_str(source)
        .map_err(|error| anyhow!("{}: {}", origin(error.span().map_or(0, |span| span.start)), error.message()))?;
    let entry = |(key, value): (Spanned<String>, toml::Value)| {
        let origin = origin(key.span().start);
        let key = key.into_inner();
        if !is_known(&key) {
            bail!("{origin}: unknown setting \"{}\". Did you mean {}?", quoted(&key), nearest(&key));
        }
        Ok(Given { key, text: as_text(&value), origin, base: file.parent().unwrap_or(file).into() })
    };
    table.into_iter().map(entry).collect()
}

/// The value as a flag would give it, so that all sources share one parser.
fn as_text(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.clone(),
        toml::Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

fn is_known(key: &str) -> bool {
    KEYS.iter().any(|&(known, _)| known == key)
}

fn nearest(key: &str) -> &'static str {
    let likeness = |known: &str| strsim::jaro_winkler(known, &key.to_lowercase());
    KEYS.iter().map(|&(known, _)| known).max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}

pub fn read_text(file: &Path) -> Result<String> {
    std::fs::read(file).map(|bytes| decode(&bytes)).with_context(|| format!("cannot read {}", file.display()))
}

/// Text as editors really save it: with any byte order mark, and any kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    // It does not fail, as a comment in an old code page is no reason to refuse a file.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}
