//! Editing a line on a PTY, and echoing it with nothing but spaces and backspaces.
//!
//! A backspace cannot go up a row, so a line that is longer than the window slides along one row instead of wrapping.

use std::time::Instant;

use unicode_segmentation::UnicodeSegmentation;

use crate::term::{Decoder, Field, Key, width};

pub const MAX_LINE_BYTES: usize = 1024;
const ASSUMED_COLUMNS: u16 = 80;
const FEWEST_COLUMNS: u16 = 8;

pub struct Editor {
    decoder: Decoder,
    /// When an unfinished key sequence stops being waited for.
    sequence_deadline: Option<Instant>,
    pub field: Field,
    /// The text that is on the client's last line, and how far the cursor is back from its end.
    echoed: (String, u16),
    columns: u16,
    /// How many characters have slid out of sight at the left.
    hidden: usize,
}

impl Editor {
    pub fn new() -> Self {
        Self {
            decoder: Decoder::default(),
            sequence_deadline: None,
            field: Field::new(MAX_LINE_BYTES + 1),
            echoed: Default::default(),
            columns: ASSUMED_COLUMNS,
            hidden: 0,
        }
    }

    pub fn resize(&mut self, columns: u32) {
        self.columns =
            u16::try_from(columns).ok().filter(|&columns| columns >= FEWEST_COLUMNS).unwrap_or(ASSUMED_COLUMNS);
    }

    pub fn decode(&mut self, bytes: &[u8], now: Instant) -> Vec<Key> {
        // Or an Esc, however long ago, would make Alt of the next letter.
        if self.sequence_deadline.is_some_and(|deadline| deadline <= now) {
            self.decoder.give_up();
        }
        let keys = self.decoder.feed(bytes);
        self.sequence_deadline = self.decoder.patience().map(|patience| now + patience);
        keys
    }

    /// Echoes as much of the line as fits around the cursor. It slides by half a window, and so seldom.
    pub fn show(&mut self, out: &mut String) {
        let room = self.columns - 1;
        let before: Vec<_> = self.field.before_cursor().graphemes(true).collect();
        let width_from = |first: usize| before[first..].iter().map(|cluster| width(cluster)).sum::<u16>();
        if width(self.field.text()) <= room {
            self.hidden = 0;
        } else if self.hidden >= before.len() || width_from(self.hidden) > room {
            self.hidden =
                (0..before.len()).rev().take_while(|&first| width_from(first) <= room / 2).last().unwrap_or(0);
        }
        let mut visible = before[self.hidden..].concat();
        let cursor = width(&visible);
        for cluster in self.field.after_cursor().graphemes(true) {
            if width(&visible) + width(cluster) > room {
                break;
            }
            visible += cluster;
        }
        self.echo(&visible, width(&visible) - cursor, out);
    }

    /// Leaves the whole line on the screen, as it is entered.
    pub fn finish(&mut self, out: &mut String) {
        let text = self.field.text().to_owned();
        self.echo(&text, 0, out);
        *out += "\r\n";
        self.echoed = Default::default();
    }

    /// Takes the line off the screen, to make way for output.
    pub fn clear(&mut self, out: &mut String) {
        self.echo("", 0, out);
    }

    /// Brings the client's last line to `text`. Typing at its end sends only the new letter, which is all that a
    /// screen reader should speak.
    fn echo(&mut self, text: &str, back: u16, out: &mut String) {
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
