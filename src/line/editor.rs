//! Editing a line on a PTY, and echoing it with nothing but spaces and backspaces.

use crate::session::MAX_LINE_BYTES;
use crate::term::{Decoder, Field, width};

pub struct Editor {
    pub decoder: Decoder,
    pub field: Field,
    /// The text that is on the client's last line, and how far the cursor is back from its end.
    pub echoed: (String, u16),
}

impl Editor {
    pub fn new() -> Self {
        Self { decoder: Decoder::default(), field: Field::new(MAX_LINE_BYTES + 1), echoed: Default::default() }
    }

    /// Brings the client's last line to `text`. Typing at its end sends only the new letter, which is all that a
    /// screen reader should speak.
    pub fn echo(&mut self, text: &str, back: u16, out: &mut String) {
        let (shown, shown_back) = std::mem::replace(&mut self.echoed, (text.into(), back));
        let backspaces = |columns: u16| "\x08".repeat(columns.into());
        match text.strip_prefix(&shown) {
            Some("") if back == shown_back => return,
            Some(added) if shown_back == 0 => *out += added,
            _ => {
                // A combining mark shares its base's cell, so only a whole cut can be left standing.
                let cut = shown.strip_prefix(text).filter(|cut| shown_back == 0 && width(cut) > 0);
                let kept = cut.map_or(0, |_| text.len());
                let gap = width(&shown).saturating_sub(width(text));
                *out += &backspaces(width(&shown[kept..]).saturating_sub(shown_back));
                out.extend([&text[kept..], &" ".repeat(gap.into()), &backspaces(gap)]);
            }
        }
        *out += &backspaces(back);
    }
}
