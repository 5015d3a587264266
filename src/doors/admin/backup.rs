//! Making a backup, whether the server runs or not.

use std::fs::{self, File};
use std::io::{IsTerminal, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::archive::pack;
use super::client::Client;
use crate::app::Request;
use crate::base::files::{dwindle, folder_of, resolved, sync_folder, trickling};
use crate::config::{self, Config, FILE_NAME, Flags};
use crate::db::{DATABASE_FILE, copy_database};
use crate::doors::ssh::HOST_KEY_FILE;

/// Returns what to print, unless the backup itself went to standard output.
pub async fn backup(client: &Client<'_>, flags: &Flags, file: &Path) -> Result<Option<String>> {
    let directory = client.directory;
    ensure!(directory.path.join(DATABASE_FILE).exists(), "{} holds no database to back up", directory.path.display());
    if file == Path::new("-") {
        return to_standard_output(client, flags).await.map(|()| None);
    }
    let file = resolved(&std::path::absolute(file)?);
    let beside = folder_of(&file);
    // A tar file starts with its first member's name.
    let mut start = [0; DATABASE_FILE.len()];
    let is_something_else = File::open(&file)
        .and_then(|mut found| found.read(&mut start))
        .is_ok_and(|length| length > 0 && start != DATABASE_FILE.as_bytes());
    ensure!(!is_something_else, "{} exists and is not a backup, so it is left alone", file.display());
    let unwritable = || format!("cannot write {}", file.display());
    let draft = tempfile::NamedTempFile::new_in(beside).with_context(unwritable)?;
    write_archive(client, flags, draft.as_file()).await.with_context(unwritable)?;
    draft.persist(&file).with_context(unwritable)?;
    sync_folder(beside).with_context(unwritable)?;
    let note = client.request(Request::Backed { restored: false, file: file.display().to_string() }).await?;
    Ok(Some(format!("Backed up to {}. It holds the host key, so keep it private.{note}", file.display())))
}

/// It is made whole first, so that a failure sends nothing that looks like a backup.
async fn to_standard_output(client: &Client<'_>, flags: &Flags) -> Result<()> {
    ensure!(!std::io::stdout().is_terminal(), "a backup is not text. Send it to a file or a pipe");
    let mut draft = {
        let _acting = client.directory.act_as_owner()?;
        tempfile::tempfile_in(&client.directory.path).context("cannot write in the data directory")?
    };
    write_archive(client, flags, &draft).await?;
    draft.rewind()?;
    let mut output = std::io::stdout();
    std::io::copy(&mut draft, &mut output).and_then(|_| output.flush()).context("cannot write the output")?;
    dwindle(&draft);
    client.request(Request::Backed { restored: false, file: "standard output".into() }).await.map(drop)
}

async fn write_archive(client: &Client<'_>, flags: &Flags, output: &File) -> Result<()> {
    let directory = client.directory;
    let settings = match client.settings_in_force().await? {
        Some(text) => config::from_text(&text, &directory.path),
        None => config::as_next_run(flags, directory),
    };
    let _acting = directory.act_as_owner()?;
    let staging = tempfile::tempdir_in(&directory.path).context("cannot write in the data directory")?;
    copy_database(&directory.path.join(DATABASE_FILE), &staging.path().join(DATABASE_FILE))?;
    fs::copy(directory.path.join(HOST_KEY_FILE), staging.path().join(HOST_KEY_FILE))
        .context("cannot read the host key")?;
    match settings {
        Ok(config) => stage_settings(config, staging.path())?,
        Err(error) => stage_unusable_settings(&directory.path, staging.path()).context(error)?,
    }
    trickling(output, || pack(staging.path(), output))?;
    dwindle(&File::options().write(true).open(staging.path().join(DATABASE_FILE))?);
    Ok(())
}

/// They come to name the backup's own copies of their files.
fn stage_settings(mut config: Config, staging: &Path) -> Result<()> {
    for (key, file) in config.named_files() {
        let contents = fs::read(&file).unwrap_or_else(|error| {
            eprintln!("warning: cannot read {}, so the backup's {key} is empty: {error}", file.display());
            Vec::new()
        });
        fs::write(staging.join(key), contents)?;
        *file = key.into();
    }
    let text = config.to_text();
    // The host's own file has their comments, so it is kept if it says the same.
    let meaning = |text: &str| config::from_text(text, &config.data_dir).map(|config| config.lines()).ok();
    let own = config::read_text(&config.data_dir.join(FILE_NAME)).ok().filter(|own| meaning(own) == meaning(&text));
    Ok(fs::write(staging.join(FILE_NAME), own.unwrap_or(text))?)
}

/// The data is worth saving all the same, and a restore sets such a file aside.
fn stage_unusable_settings(data_dir: &Path, staging: &Path) -> Result<()> {
    let text = config::read_text(&data_dir.join(FILE_NAME))?;
    ensure!(config::from_text(&text, data_dir).is_err(), "a backup without these settings would be of another place");
    Ok(fs::write(staging.join(FILE_NAME), text)?)
}
