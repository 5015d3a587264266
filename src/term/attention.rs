//! Calling a player who is looking at another window: the bell, the window's title and a desktop notification.

use super::glyphs::ascii_for;
use super::profile::{Abilities, Preferences};
use crate::base::text::clean;

const SAVE_TITLE: &str = "\x1b[22;2t";
/// The title is emptied first, for terminals that cannot save one.
const RESTORE_TITLE: &str = "\x1b]2;\x1b\\\x1b[23;2t";

#[derive(Default)]
pub struct Attention {
    /// Only the latest call waits to be sent, however slow the link.
    unsent: String,
    wants_title: bool,
    has_title: bool,
}

impl Attention {
    pub fn call(&mut self, text: &str, abilities: Abilities, preferences: Preferences) {
        self.unsent = if preferences.bell { "\x07".into() } else { String::new() };
        if !preferences.alerts || !abilities.has_window {
            return;
        }
        let mut text = clean(text);
        if !abilities.look(preferences).unicode {
            text = text.chars().map(ascii_for).collect();
        }
        // Our own word comes first, because some terminals take a notification that starts with a number for a command.
        self.unsent += &format!("\x1b]2;Arcade: {text}\x1b\\\x1b]9;Arcade: {text}\x1b\\");
        self.wants_title = true;
    }

    /// The player is back, or is leaving.
    pub fn answered(&mut self) {
        *self = Self { has_title: self.has_title, ..Self::default() };
    }

    pub fn take_bytes(&mut self) -> Vec<u8> {
        let change = match (std::mem::replace(&mut self.has_title, self.wants_title), self.wants_title) {
            (false, true) => SAVE_TITLE,
            (true, false) => RESTORE_TITLE,
            _ => "",
        };
        [change, &std::mem::take(&mut self.unsent)].concat().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(term: &str, locale: &str, preferences: Preferences) -> String {
        let mut attention = Attention::default();
        let abilities = Abilities::reported(term, &[("LANG".into(), locale.into())]);
        attention.call("4;zoë\x07\x1b]0;x\u{9c}", abilities, preferences);
        String::from_utf8(attention.take_bytes()).unwrap()
    }

    #[test]
    fn text_stays_text_and_each_kind_of_call_has_its_setting() {
        let all = Preferences::default();
        assert!(sent("xterm", "C.UTF-8", all).ends_with("\x1b]9;Arcade: 4;zoë]0;x\x1b\\"));
        assert!(sent("xterm", "C", all).is_ascii());
        assert!(!sent("xterm", "C", Preferences { bell: false, ..all }).contains('\x07'));
        assert_eq!([sent("linux", "C", all), sent("xterm", "C", Preferences { alerts: false, ..all })], ["\x07"; 2]);
    }
}
