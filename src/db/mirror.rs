//! The file that mirrors the database, and is never seen half written. A feature gives it its text.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::base::files::resolved;

pub const MIRROR_FILE: &str = "TopScore.txt";

pub struct Mirror {
    file: PathBuf,
    wanted: Option<String>,
    /// The last attempt to write it failed.
    is_behind: bool,
}

impl Mirror {
    pub fn open(directory: &Path, database_is_new: bool) -> anyhow::Result<Self> {
        let file = resolved(&directory.join(MIRROR_FILE));
        if database_is_new && fs::metadata(&file).is_ok_and(|found| found.is_file() && found.len() > 0) {
            let mut names = (1..).map(|number| file.with_file_name(format!("TopScore.kept-{number}.txt")));
            let kept = names.find(|name| !name.exists()).unwrap_or_default();
            fs::rename(&file, &kept).with_context(|| format!("cannot move {} aside", file.display()))?;
            tracing::warn!(kept = %kept.display(), "found a {MIRROR_FILE} that this database did not write");
        }
        Ok(Self { file, wanted: None, is_behind: false })
    }

    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    pub fn follow(&mut self, text: &str) {
        if self.wanted.as_deref() != Some(text) || self.is_behind {
            self.wanted = Some(text.into());
            self.write();
        }
    }

    pub fn write(&mut self) {
        let text = self.wanted.as_deref().unwrap_or_default();
        let draft = self.file.with_extension("txt.new");
        let written = if fs::read_to_string(&self.file).is_ok_and(|current| current == text) {
            Ok(())
        } else {
            fs::File::create(&draft)
                .and_then(|mut file| file.write_all(text.as_bytes()).and_then(|()| file.sync_all()))
                .and_then(|()| fs::rename(&draft, &self.file))
        };
        if let (Err(error), false) = (&written, self.is_behind) {
            tracing::error!(%error, file = %self.file.display(), "cannot write the Top 5; scores are kept, \
                                                                  and it will catch up");
        }
        self.is_behind = written.is_err();
    }
}
