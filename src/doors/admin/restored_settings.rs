//! Making a backup's settings fit to start with, and saying what they will do here.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::archive::Format;
use crate::base::data_dir::DataDir;
use crate::config::{self, Config, FILE_NAME, Flags, KeyList};

/// Where settings go that this release cannot read, and that would keep the server from starting.
pub(super) const SET_ASIDE: &str = "arcade.toml.unusable";
const DOOR_KEY: &str = "authorized_keys";

/// A backup that has been unpacked, and is not yet in the data directory.
pub(super) struct Unpacked<'a> {
    pub staging: &'a Path,
    pub data_dir: &'a Path,
    pub format: Format,
}

impl Unpacked<'_> {
    /// Returns lines for the host to read. Fails if the restored arcade would be open to all, and was not.
    pub fn prepare_settings(&self, flags: &Flags, directory: &DataDir) -> Result<String> {
        let mut warnings = Vec::new();
        if !self.format.has_all_settings() {
            warnings.push(format!(
                "this backup is from an older release. It lacks the files of keys and words, and any setting that came \
                 from a flag or a variable. If {DOOR_KEY} did, set it again before you start, or anyone gets in."
            ));
        }
        let mut saved = self.usable_settings(&mut warnings)?;
        self.stand_in_for_missing_files(&mut saved, &mut warnings)?;
        let (config, lines) = config::preview(flags, directory, &self.text()?).unwrap_or_else(|error| {
            warnings.push(format!("the server will not start until this is put right: {error:#}"));
            (saved.clone(), Vec::new())
        });
        ensure!(
            config.authorized_keys.is_some() || saved.authorized_keys.is_none(),
            "the backup is of a private arcade, and {} would open it to anyone. Nothing was touched",
            config.origin(DOOR_KEY)
        );
        let is_private_now = config::as_next_run(flags, directory).is_ok_and(|now| now.authorized_keys.is_some());
        if is_private_now && saved.authorized_keys.is_none() {
            warnings.push("the arcade here is private, and the backup's settings let anyone in.".into());
        }
        warnings.extend(overridden(&config, &saved));
        warnings.extend(self.lock_outs(&config));
        let mut text = String::new();
        if !lines.is_empty() {
            text += "These settings come into force from the backup's arcade.toml:\n";
            text.extend(lines.iter().map(|line| format!("    {line}")));
        }
        for (key, file) in config.clone().named_files().filter(|(key, _)| self.staging.join(key).exists()) {
            text += &format!("Make later edits to {key} in {}.\n", file.display());
        }
        text.extend(warnings.iter().map(|warning| format!("Warning: {warning}\n")));
        Ok(text)
    }

    fn text(&self) -> Result<String> {
        let file = self.staging.join(FILE_NAME);
        if file.exists() { config::read_text(&file) } else { Ok(String::new()) }
    }

    fn usable_settings(&self, warnings: &mut Vec<String>) -> Result<Config> {
        let text = self.text()?;
        config::from_text(&text, self.data_dir).or_else(|error| {
            warnings.push(format!("the backup's settings cannot be used, and are left in {SET_ASIDE}: {error:#}"));
            fs::rename(self.staging.join(FILE_NAME), self.staging.join(SET_ASIDE))?;
            // Without its settings, a private arcade would be open.
            if text.lines().any(|line| line.trim_start().starts_with(DOOR_KEY)) {
                fs::write(self.staging.join(FILE_NAME), format!("{DOOR_KEY} = \"{DOOR_KEY}\"\n"))?;
            }
            config::from_text(&self.text()?, self.data_dir)
        })
    }

    /// The server does not start without its files of moderators and of words.
    fn stand_in_for_missing_files(&self, saved: &mut Config, warnings: &mut Vec<String>) -> Result<()> {
        let before = saved.to_text();
        for (key, file) in saved.named_files().filter(|(key, file)| *key != DOOR_KEY && !self.source(file).exists()) {
            warnings.push(format!("{} is not in the backup, so {key} is now an empty file.", file.display()));
            fs::write(self.staging.join(key), "")?;
            *file = self.data_dir.join(key);
        }
        if saved.to_text() != before {
            fs::write(self.staging.join(FILE_NAME), saved.to_text())?;
        }
        Ok(())
    }

    /// Where the contents that a file will have are now.
    fn source(&self, file: &Path) -> PathBuf {
        let staged = file.strip_prefix(self.data_dir).map(|name| self.staging.join(name));
        staged.ok().filter(|staged| staged.exists()).unwrap_or_else(|| file.into())
    }

    /// What would keep players out.
    fn lock_outs(&self, config: &Config) -> Vec<String> {
        let mut warnings = Vec::new();
        for file in [&config.blocked_words, &config.moderator_keys].into_iter().flatten() {
            if !self.source(file).exists() {
                warnings.push(format!("the server will not start until {} exists.", file.display()));
            }
        }
        if let Some(file) = &config.authorized_keys
            && KeyList::new(self.source(file)).fingerprints().is_empty()
        {
            warnings.push(format!("nobody can get in until {} holds a key.", file.display()));
        }
        let listened_on = config.listen.iter().chain(&config.web_listen).chain(&config.metrics_listen);
        for address in listened_on.filter(|address| !address.ip().is_unspecified()) {
            if std::net::TcpListener::bind((address.ip(), 0)).is_err() {
                warnings.push(format!(
                    "the server will not start, because {} is no address of this machine.",
                    address.ip()
                ));
            }
        }
        if !config.trusted_proxies.is_empty() {
            warnings.push("anyone who connects from trusted_proxies without a PROXY header is turned away.".into());
        }
        warnings
    }
}

/// A flag, a variable and a second settings file all beat the data directory's file.
fn overridden(config: &Config, saved: &Config) -> impl Iterator<Item = String> {
    let differences = config.changes_from(saved).into_iter().zip(saved.changes_from(config));
    differences.map(|(line, instead_of)| {
        let origin = config.origin(line.split(' ').next().unwrap_or_default());
        format!("{} stays in force from {origin}. The backup has {}.", line.trim_end(), instead_of.trim_end())
    })
}
