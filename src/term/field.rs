//! A line of text being edited.

use ratatui_core::layout::{Position, Rect};
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::Canvas;
use super::controls::TextInput;
use super::keys::Key;
use super::palette::PLAIN;
use super::pen::width;
use crate::base::text::{at_most, is_invisible};

pub struct Field {
    text: String,
    /// A byte index.
    cursor: usize,
    max_chars: usize,
    /// The text is only a suggestion so far: typing replaces it.
    suggested: bool,
}

impl Field {
    pub fn new(max_chars: usize) -> Self {
        Self::suggesting("", max_chars)
    }

    pub fn suggesting(text: &str, max_chars: usize) -> Self {
        Self { text: text.into(), cursor: text.len(), max_chars, suggested: true }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn before_cursor(&self) -> &str {
        &self.text[..self.cursor]
    }

    pub fn after_cursor(&self) -> &str {
        &self.text[self.cursor..]
    }

    pub fn take(&mut self) -> String {
        self.cursor = 0;
        std::mem::take(&mut self.text)
    }

    pub fn edit(&mut self, key: &Key) {
        let previous = self.cursor - self.text[..self.cursor].graphemes(true).next_back().map_or(0, str::len);
        let next = self.cursor + self.after_cursor().graphemes(true).next().map_or(0, str::len);
        match key {
            Key::Char(character) => self.insert(character.encode_utf8(&mut [0; 4])),
            Key::Paste(text) => self.insert(text),
            Key::Backspace => self.remove(previous..self.cursor),
            Key::Delete | Key::Ctrl('d') => self.remove(self.cursor..next),
            Key::WordBackspace | Key::Ctrl('w') => self.remove(self.word_start()..self.cursor),
            Key::WordDelete | Key::Alt('d') => self.remove(self.cursor..self.word_end()),
            Key::Ctrl('u') => self.remove(0..self.cursor),
            Key::Ctrl('k') => self.remove(self.cursor..self.text.len()),
            Key::Left | Key::Ctrl('b') => self.cursor = previous,
            Key::Right | Key::Ctrl('f') => self.cursor = next,
            Key::WordLeft | Key::Alt('b') => self.cursor = self.word_start(),
            Key::WordRight | Key::Alt('f') => self.cursor = self.word_end(),
            Key::Home | Key::Ctrl('a') => self.cursor = 0,
            Key::End | Key::Ctrl('e') => self.cursor = self.text.len(),
            _ => return,
        }
        self.suggested = false;
    }

    fn word_start(&self) -> usize {
        self.text[..self.cursor].trim_end().rfind(' ').map_or(0, |space| space + 1)
    }

    fn word_end(&self) -> usize {
        let word = self.after_cursor().trim_start();
        self.text.len() - word.len() + word.find(' ').unwrap_or(word.len())
    }

    fn insert(&mut self, text: &str) {
        if self.suggested {
            self.take();
        }
        let room = self.max_chars.saturating_sub(self.text.chars().count());
        let visible = text.replace(is_invisible, "");
        let kept = at_most(&visible, room);
        self.text.insert_str(self.cursor, kept);
        self.cursor += kept.len();
    }

    fn remove(&mut self, range: std::ops::Range<usize>) {
        self.cursor = range.start;
        self.text.replace_range(range, "");
    }

    /// Draws on the first row of `area`, scrolled to keep the cursor in sight.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if canvas.look.is_browser {
            canvas.controls.field = Some(TextInput {
                column: area.x,
                row: area.y,
                columns: area.width,
                text: self.text.clone(),
                max_chars: self.max_chars,
                is_suggestion: self.suggested && !self.text.is_empty(),
            });
            return;
        }
        let mut before = self.text[..self.cursor].graphemes(true);
        while width(before.as_str()) + 2 > area.width && before.next().is_some() {}
        canvas.line(area, 0).put(before.as_str(), PLAIN).put(self.after_cursor(), PLAIN);
        canvas.cursor = Some(Position::new(area.x + width(before.as_str()), area.y));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_goes_by_whole_characters() {
        let mut field = Field::suggesting("root", 6);
        for key in [Key::Paste("世e\u{301}界xyz".into()), Key::Left, Key::Left, Key::Left, Key::Backspace, Key::Delete]
        {
            field.edit(&key);
        }
        assert_eq!((field.text(), field.after_cursor()), ("世xy", "xy"));
    }

    #[test]
    fn the_word_keys_go_by_words() {
        let mut field = Field::suggesting("one two three four", 40);
        for key in [Key::WordBackspace, Key::WordLeft, Key::Alt('b'), Key::WordDelete, Key::WordRight, Key::Ctrl('k')] {
            field.edit(&key);
        }
        assert_eq!(field.text(), "one  three");
    }
}
