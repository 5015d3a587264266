//! A line of text being edited.

use ratatui::layout::Rect;
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::{Canvas, width};
use super::keys::Key;
use super::palette::PLAIN;
use crate::base::text::is_invisible;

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
            Key::Delete => self.remove(self.cursor..next),
            Key::Ctrl('u') => self.remove(0..self.cursor),
            Key::Ctrl('w') => {
                let word = self.text[..self.cursor].trim_end().rfind(' ').map_or(0, |space| space + 1);
                self.remove(word..self.cursor);
            }
            Key::Left => self.cursor = previous,
            Key::Right => self.cursor = next,
            Key::Home | Key::Ctrl('a') => self.cursor = 0,
            Key::End | Key::Ctrl('e') => self.cursor = self.text.len(),
            _ => return,
        }
        self.suggested = false;
    }

    fn insert(&mut self, text: &str) {
        if self.suggested {
            self.take();
        }
        let room = self.max_chars.saturating_sub(self.text.chars().count());
        let kept: String = text.chars().filter(|&character| !is_invisible(character)).take(room).collect();
        self.text.insert_str(self.cursor, &kept);
        self.cursor += kept.len();
    }

    fn remove(&mut self, range: std::ops::Range<usize>) {
        self.cursor = range.start;
        self.text.replace_range(range, "");
    }

    /// Draws on the first row of `area`, scrolled to keep the cursor in sight.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let mut before = self.text[..self.cursor].graphemes(true);
        while width(before.as_str()) + 2 > area.width && before.next().is_some() {}
        let mut after = self.after_cursor().graphemes(true);
        let under_cursor = after.next().unwrap_or(" ");
        canvas.line(area, 0).put(before.as_str(), PLAIN).put(under_cursor, PLAIN.reversed()).put(after.as_str(), PLAIN);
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
}
