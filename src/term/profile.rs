//! What a client can show, by its own account, and what its player prefers.

use ratatui_core::style::{Color, Style};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Depth {
    None,
    /// The Linux console has eight colours. A letter, but never its ground, is brighter when it is bold.
    Console,
    Basic,
    Indexed,
    True,
}

/// A program that stands between us and the real terminal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Multiplexer {
    /// Or a tmux that gives that name.
    Screen,
    Tmux,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Abilities {
    depth: Depth,
    unicode: bool,
    /// A console or a serial terminal has no window, and may print what is meant for one.
    pub(super) has_window: bool,
    pub(super) multiplexer: Option<Multiplexer>,
    pub is_browser: bool,
}

impl Abilities {
    pub const BROWSER: Self =
        Self { depth: Depth::True, unicode: true, has_window: false, multiplexer: None, is_browser: true };

    /// The variables worth keeping when a client sends them.
    pub const VARIABLES: [&str; 5] = ["COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"];

    pub fn reported(term: &str, environment: &[(String, String)]) -> Self {
        let variable = |name: &str| {
            environment.iter().find(|(key, value)| key == name && !value.is_empty()).map(|(_, v)| v.to_lowercase())
        };
        let antique = term.is_empty() || term.starts_with("vt") && !term.starts_with("vte");
        let monochrome = antique || term.ends_with("-m") || term.ends_with("-mono");
        let is_console = term.starts_with("linux") || term == "screen.linux";
        let multiplexer = match term {
            _ if term.starts_with("screen") => Some(Multiplexer::Screen),
            _ if term.starts_with("tmux") => Some(Multiplexer::Tmux),
            _ => None,
        };
        let claims_true_colour =
            matches!(variable("COLORTERM").as_deref(), Some("truecolor" | "24bit")) || term.ends_with("-direct");
        let depth = if monochrome || variable("NO_COLOR").is_some() {
            Depth::None
        } else if is_console {
            Depth::Console
        } else if claims_true_colour && multiplexer != Some(Multiplexer::Screen) {
            // GNU screen 4 inherits COLORTERM from the terminal outside it, and makes noise of true colour.
            Depth::True
        } else if ["256color", "kitty", "ghostty", "alacritty", "foot", "wezterm"].iter().any(|n| term.contains(n)) {
            Depth::Indexed
        } else {
            Depth::Basic
        };
        let unicode = match ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable) {
            Some(locale) => is_utf8(&locale),
            None => !antique && term != "ansi",
        };
        let has_window = !antique && !is_console && !["ansi", "cons25"].iter().any(|name| term.starts_with(name));
        Self { depth, unicode, has_window, multiplexer, is_browser: false }
    }

    pub fn look(self, preferences: Preferences) -> Look {
        Look {
            depth: if preferences.theme == Theme::Monochrome { Depth::None } else { self.depth },
            theme: preferences.theme,
            is_browser: self.is_browser,
            unicode: match preferences.glyphs {
                Glyphs::Auto => self.unicode,
                Glyphs::Unicode => true,
                Glyphs::Ascii => false,
            },
        }
    }
}

/// A locale that names no character set, such as `en_IN`, is taken for UTF-8, as nearly all terminals are.
fn is_utf8(locale: &str) -> bool {
    let names_no_set = locale.contains('_') && !locale.contains('.') && !locale.ends_with("@euro");
    names_no_set || locale.contains("utf-8") || locale.contains("utf8")
}

/// How frames are to be drawn for one client.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Look {
    pub(super) depth: Depth,
    pub(super) theme: Theme,
    pub unicode: bool,
    /// The keys that work are real buttons there, and a field is a real one.
    pub is_browser: bool,
}

impl Look {
    pub fn has_colour(self) -> bool {
        self.depth != Depth::None
    }

    /// More than the 16, so that two shades of one hue can be told apart.
    pub fn has_shades(self) -> bool {
        matches!(self.depth, Depth::Indexed | Depth::True)
    }

    /// Sprites can be shown. Without them a screen has to say everything in letters.
    pub fn has_pixels(self) -> bool {
        self.has_colour() && self.unicode
    }

    /// Text that stands out on a ground of its own, or in reverse where there is no colour.
    pub fn chip(self, ink: Color, ground: Color) -> Style {
        if self.has_colour() { Style::new().fg(ink).bg(ground).bold() } else { Style::new().reversed() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    Arcade,
    ColourBlind,
    Monochrome,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Glyphs {
    Auto,
    Unicode,
    Ascii,
}

/// Stored as JSON with the player, so a field may be added but never renamed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    pub glyphs: Glyphs,
    pub motion: bool,
    pub bell: bool,
    /// The window title and a desktop notification, wherever the bell would ring.
    pub alerts: bool,
    pub mouse: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { theme: Theme::Arcade, glyphs: Glyphs::Auto, motion: true, bell: true, alerts: true, mouse: true }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abilities_follow_what_the_client_reports() {
        for (term, variables, depth, unicode) in [
            ("xterm-256color", &[][..], Depth::Indexed, true),
            ("xterm-256color", &[("COLORTERM", "truecolor")], Depth::True, true),
            ("xterm-256color", &[("COLORTERM", "truecolor"), ("NO_COLOR", "1")], Depth::None, true),
            ("xterm-256color", &[("NO_COLOR", ""), ("LANG", "C")], Depth::Indexed, false),
            ("xterm", &[("LANG", "C"), ("LC_ALL", "de_DE.UTF-8")], Depth::Basic, true),
            ("vt100", &[("COLORTERM", "truecolor")], Depth::None, false),
            ("xterm", &[("LANG", "en_IN")], Depth::Basic, true),
            ("xterm", &[("LANG", "sr_RS@latin")], Depth::Basic, true),
            ("xterm", &[("LANG", "en_IN.ISO-8859-1")], Depth::Basic, false),
            ("xterm", &[("LANG", "de_DE@euro")], Depth::Basic, false),
            ("xterm", &[("LANG", "POSIX")], Depth::Basic, false),
            ("vte-256color", &[], Depth::Indexed, true),
            ("screen", &[("COLORTERM", "truecolor")], Depth::Basic, true),
            ("screen.xterm-256color", &[("COLORTERM", "truecolor")], Depth::Indexed, true),
            ("tmux-256color", &[("COLORTERM", "truecolor")], Depth::True, true),
            ("linux", &[("COLORTERM", "truecolor")], Depth::Console, true),
        ] {
            let environment: Vec<_> = variables.iter().map(|&(key, value)| (key.into(), value.into())).collect();
            let reported = Abilities::reported(term, &environment);
            assert_eq!((reported.depth, reported.unicode), (depth, unicode), "{term} {variables:?}");
        }
    }
}
