//! Files that may be links, and that must outlast a power cut.

use std::fs::File;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Where a file really is, or will be if it is a link to nothing yet. A rename onto the link would replace the link.
pub fn resolved(file: &Path) -> PathBuf {
    let mut file = file.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = file.read_link() else { break };
        file = folder_of(&file).join(target);
    }
    file
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// A new or renamed file is safe only once the folder that names it is synced too.
pub fn sync_folder(folder: &Path) -> std::io::Result<()> {
    File::open(folder)?.sync_all()
}
