//! The bottom line: the keys that work now, each of which can also be tapped.

use ratatui_core::layout::Rect;

use super::canvas::Canvas;
use super::controls::Button;
use super::keys::Key;
use super::palette::{MUTED, STRONG};
use super::pen::width;

const MOST_ROWS: usize = 2;

#[derive(Debug, Clone, PartialEq)]
pub struct Hint {
    pub keys: &'static str,
    pub action: &'static str,
}

impl Hint {
    pub const fn new(keys: &'static str, action: &'static str) -> Self {
        Self { keys, action }
    }

    fn width(&self) -> u16 {
        width(self.keys) + 1 + width(self.action)
    }

    pub fn is_one_key(&self) -> bool {
        self.key().is_some()
    }

    /// What a tap anywhere on the hint presses, if it names just one key.
    fn key(&self) -> Option<Key> {
        match self.keys.as_bytes() {
            b"enter" => Some(Key::Enter),
            b"esc" => Some(Key::Esc),
            b"tab" => Some(Key::Tab),
            b"bksp" => Some(Key::Backspace),
            b"ctrl-c" => Some(Key::Ctrl('c')),
            b"space" => Some(Key::Char(' ')),
            &[letter] => Some(Key::Char(letter.into())),
            _ => None,
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.line(area, 0).put(self.keys, STRONG).skip(1).put(self.action, MUTED);
        if let Some(key) = self.key() {
            return canvas.clickable(area, key);
        }
        // The last of several signs has the rest of the hint too.
        for (x, (_, key)) in (area.x..).zip(self.signs()) {
            canvas.clickable(Rect { x, width: area.right().saturating_sub(x), ..area }, key);
        }
    }

    /// The keys of a hint such as `←→`, each with its sign.
    fn signs(&self) -> impl Iterator<Item = (&'static str, Key)> + use<> {
        self.keys.split_inclusive(|_| true).map_while(|sign| {
            let key = match sign {
                "←" => Key::Left,
                "→" => Key::Right,
                "↑" => Key::Up,
                "↓" => Key::Down,
                "-" => Key::Char('-'),
                "+" => Key::Char('+'),
                _ => return None,
            };
            Some((sign, key))
        })
    }

    /// There is none for a hint that only explains.
    pub fn buttons(&self) -> impl Iterator<Item = Button> + use<> {
        let action = self.action;
        let signs = self.signs().map(move |(sign, _)| Button { key: sign, is_sign: true, action });
        signs.chain(self.is_one_key().then_some(Button { key: self.keys, is_sign: false, action }))
    }
}

/// Hints, divided into the rows that a window needs for them.
pub struct HintRows(Vec<Vec<Hint>>);

impl HintRows {
    pub fn new(mut hints: Vec<Hint>, columns: u16) -> Self {
        loop {
            let rows = wrap(&hints, columns);
            // A narrow window is most likely a phone's, which has no use for a hint about arrows.
            match hints.iter().rposition(|hint| !hint.is_one_key()) {
                Some(spare) if rows.len() > MOST_ROWS => drop(hints.remove(spare)),
                _ => return Self(rows),
            }
        }
    }

    pub fn height(&self) -> u16 {
        self.0.len() as u16
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        for (line, hints) in area.rows().zip(&self.0) {
            let text: u16 = hints.iter().map(Hint::width).sum();
            let gaps = hints.len().max(2) as u16 - 1;
            let gap = (line.width.saturating_sub(text) / gaps).clamp(1, 3);
            let mut x = line.x;
            for hint in hints {
                hint.draw(canvas, Rect { x, width: hint.width(), ..line });
                x += hint.width() + gap;
            }
        }
    }
}

fn wrap(hints: &[Hint], columns: u16) -> Vec<Vec<Hint>> {
    let mut rows = Vec::new();
    let mut row = Vec::new();
    let mut used = 0;
    for hint in hints {
        if used + hint.width() > columns && !row.is_empty() {
            rows.push(std::mem::take(&mut row));
            used = 0;
        }
        used += hint.width() + 1;
        row.push(hint.clone());
    }
    rows.push(row);
    rows
}
