//! Calling a player who is looking at another window: the bell, the window's title and a desktop notification.

use super::browser::Note;
use crate::term::glyphs::ascii_for;
use crate::term::profile::{Abilities, Multiplexer, Preferences};

const SAVE_TITLE: &str = "\x1b[22;2t";
/// The title is emptied first, for terminals that cannot save one.
const RESTORE_TITLE: &str = "\x1b]2;\x1b\\\x1b[23;2t";
const REPORT_FOCUS: &str = "\x1b[?1004h";
/// A window that never loses the focus reports nothing, so we ask whether it would.
const ASK_IF_FOCUS_IS_REPORTED: &str = "\x1b[?1004$p";
const STOP_REPORTING_FOCUS: &str = "\x1b[?1004l";
/// GNU screen prints the rest of a longer escape string than it can hold.
const MAX_CHARS: usize = 120;

pub struct Attention {
    abilities: Abilities,
    /// Only the latest call waits to be sent, however slow the link.
    unsent: String,
    wants_title: bool,
    has_title: bool,
    /// None while the terminal has not said.
    has_focus: Option<bool>,
}

impl Attention {
    pub fn new(abilities: Abilities) -> Self {
        Self { abilities, unsent: String::new(), wants_title: false, has_title: false, has_focus: None }
    }

    /// To be sent before the first frame, which clears whatever a terminal prints of it.
    pub fn opening(&self) -> Vec<u8> {
        match self.abilities {
            Abilities { has_window: false, .. } => Vec::new(),
            // tmux would say yes even with its focus-events off.
            Abilities { multiplexer: Some(_), .. } => REPORT_FOCUS.into(),
            _ => [REPORT_FOCUS, ASK_IF_FOCUS_IS_REPORTED].concat().into(),
        }
    }

    /// Puts back all that was changed.
    pub fn closing(&mut self) -> Vec<u8> {
        self.answered();
        let reports = if self.abilities.has_window { STOP_REPORTING_FOCUS } else { "" };
        [&self.take_bytes(), reports.as_bytes()].concat()
    }

    pub fn call(&mut self, text: &str, preferences: Preferences) {
        if self.abilities.is_browser {
            self.unsent = if preferences.alerts { text.into() } else { String::new() };
            return;
        }
        self.unsent = if preferences.bell { "\x07".into() } else { String::new() };
        if !preferences.alerts || !self.abilities.has_window {
            return;
        }
        // Our own word comes first, because some terminals take a notification that starts with a number for a command.
        let text = format!("Arcade: {}", printable(text));
        self.unsent += &format!("\x1b]2;{text}\x1b\\");
        self.wants_title = true;
        if self.has_focus != Some(true) {
            self.unsent += &notification(&text, self.abilities.multiplexer);
        }
    }

    /// The player is back.
    pub fn answered(&mut self) {
        self.unsent.clear();
        self.wants_title = false;
    }

    pub fn set_focus(&mut self, has_focus: bool) {
        self.has_focus = Some(has_focus);
        if has_focus {
            self.answered();
        }
    }

    /// The player has just typed the command in this window, so it has the focus until it says otherwise.
    pub fn expect_focus_reports(&mut self) {
        self.has_focus.get_or_insert(true);
    }

    pub fn take_bytes(&mut self) -> Vec<u8> {
        if self.abilities.is_browser {
            return self.take_note();
        }
        let change = match (std::mem::replace(&mut self.has_title, self.wants_title), self.wants_title) {
            (false, true) => SAVE_TITLE,
            (true, false) => RESTORE_TITLE,
            _ => "",
        };
        [change, &std::mem::take(&mut self.unsent)].concat().into()
    }

    /// A page puts the call in its tab's title, until it is looked at.
    fn take_note(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        if !self.unsent.is_empty() {
            Note::Call(&std::mem::take(&mut self.unsent)).write(&mut bytes);
        }
        bytes
    }
}

/// Only printable ASCII is safe in an escape string. GNU screen passes on the low byte of U+011B, which is Esc.
fn printable(text: &str) -> String {
    text.chars().map(ascii_for).filter(|character| matches!(character, ' '..='~')).take(MAX_CHARS).collect()
}

/// A multiplexer drops a notification, unless it is wrapped for the terminal outside.
fn notification(text: &str, multiplexer: Option<Multiplexer>) -> String {
    match multiplexer {
        None => format!("\x1b]9;{text}\x1b\\"),
        Some(Multiplexer::Tmux) => format!("\x1bPtmux;\x1b\x1b]9;{text}\x07\x1b\\"),
        Some(Multiplexer::Screen) => format!("\x1bP\x1b]9;{text}\x07\x1b\\"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(term: &str, preferences: Preferences) -> String {
        let mut attention = Attention::new(Abilities::reported(term, &[]));
        attention.call("4;ěc\x07\x1b]0;x\u{9c}\x7f世", preferences);
        String::from_utf8(attention.take_bytes()).unwrap()
    }

    #[test]
    fn only_printable_ascii_is_sent_and_each_kind_of_call_has_its_setting() {
        let all = Preferences::default();
        for term in ["xterm", "screen", "tmux-256color"] {
            assert_eq!(sent(term, all).matches(";Arcade: 4;ec]0;x??").count(), 2);
        }
        assert!(!sent("xterm", Preferences { bell: false, ..all }).contains('\x07'));
        assert_eq!([sent("linux", all), sent("xterm", Preferences { alerts: false, ..all })], ["\x07"; 2]);
    }
}
