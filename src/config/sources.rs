//! Where settings come from: a flag, else the environment, else a file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use toml::Spanned;

use super::settings::{Config, KEYS};
use crate::base::refusal::{Code, Refusal};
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
pub struct Given {
    key: String,
    text: String,
    /// Names the source in an error.
    origin: String,
    base: PathBuf,
}

pub fn load(flags: &Flags) -> Result<Config> {
    let entry = |key: &str, text: &str, origin| Given { key: key.into(), text: text.into(), origin, base: ".".into() };
    // Strongest first.
    let mut layers: Vec<_> =
        flags.settings.iter().map(|(key, text)| entry(key, text, format!("--{}", key.replace('_', "-")))).collect();
    for (name, text) in std::env::vars_os().map(|(name, text)| (name.to_string_lossy().into_owned(), text)) {
        match name.strip_prefix(PREFIX).map(str::to_lowercase) {
            Some(key) if is_known(&key) => layers.push(entry(&key, &text.to_string_lossy(), name)),
            Some(key) if name != FILE_VARIABLE => {
                eprintln!("warning: {name} is no setting. Did you mean {PREFIX}{}?", nearest(&key).to_uppercase());
            }
            _ => {}
        }
    }
    let names_data_dir = layers.iter().any(|entry| entry.key == "data_dir");
    let system = Some(PathBuf::from(SYSTEM_FILE)).filter(|file| !names_data_dir && file.exists());
    let mut files = Vec::from_iter(flags.file.clone().or(std::env::var_os(FILE_VARIABLE).map(Into::into)).or(system));
    for file in &files {
        layers.extend(entries(&read_text(file)?, file)?);
    }
    let local = resolve(&layers)?.data_dir.join(FILE_NAME);
    if local.exists() && !files.iter().any(|file| file.canonicalize().ok() == local.canonicalize().ok()) {
        // A file inside the data directory cannot say where that is.
        layers.extend(entries(&read_text(&local)?, &local)?.into_iter().filter(|entry| entry.key != "data_dir"));
        files.push(local);
    }
    Ok(Config { files, ..resolve(&layers)? })
}

fn resolve(layers: &[Given]) -> Result<Config> {
    let mut config = Config::default();
    for Given { key, text, origin, base } in layers.iter().rev() {
        let code = if origin.starts_with("--") { Code::Usage } else { Code::BadSetting };
        let bad = |cause: String| Refusal::new(code, format!("{origin}: bad value for {key}: {cause}"));
        config.set(key, text, base).map_err(bad)?;
        if config.listen.is_empty() {
            bail!(bad("expected at least one address".into()));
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

/// The settings files as one: the text itself if there is only one, so that its comments are kept.
pub fn combined_text(files: &[PathBuf]) -> Result<Option<String>> {
    if files.len() < 2 {
        return files.first().map(|file| read_text(file)).transpose();
    }
    let mut combined = toml::Table::new();
    for file in files.iter().rev() {
        combined.extend(read_text(file)?.parse::<toml::Table>()?);
    }
    Ok(Some(combined.to_string()))
}

pub fn read_text(file: &Path) -> Result<String> {
    std::fs::read(file).map(|bytes| decode(&bytes)).with_context(|| format!("cannot read {}", file.display()))
}

/// Text as editors really save it: with any byte order mark, and any kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |pairs: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&pairs.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // A comment in an old code page is no reason to refuse the file.
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    };
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}
