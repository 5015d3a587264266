//! The files that are built into the binary. Their paths change with them, so a browser may keep them for ever.

use std::sync::LazyLock;

use sha2::{Digest, Sha256};

/// It goes into each page, which saves a request.
pub const STYLE: &str = include_str!("assets/style.css");

/// The page that plays starts from the first. A browser fetches six at once, so a seventh would cost a round trip.
pub const SCREEN_SCRIPTS: [(&str, &str); 6] = [
    ("screen.js", include_str!("assets/screen.js")),
    ("controls.js", include_str!("assets/controls.js")),
    ("grid.js", include_str!("assets/grid.js")),
    ("input.js", include_str!("assets/input.js")),
    ("link.js", include_str!("assets/link.js")),
    ("painter.js", include_str!("assets/painter.js")),
];
pub const TEXT_SCRIPT: (&str, &str) = ("text.js", include_str!("assets/text.js"));
pub const ICON: (&str, &[u8]) = ("icon.png", include_bytes!("assets/icon.png"));

/// A page that has another is from before an upgrade, and has to load again.
pub static VERSION: LazyLock<String> = LazyLock::new(|| {
    let hash = files().fold(Sha256::new(), |hash, (.., contents)| hash.chain_update(contents));
    hex::encode(&hash.finalize()[..6])
});

/// Each with its name and its media type.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str, &'static [u8])> {
    let scripts = SCREEN_SCRIPTS.into_iter().chain([TEXT_SCRIPT]);
    let scripts = scripts.map(|(name, code)| (name, "text/javascript; charset=utf-8", code.as_bytes()));
    scripts.chain([(ICON.0, "image/png", ICON.1)])
}

pub fn path(name: &str) -> String {
    format!("/assets/{}/{name}", *VERSION)
}
