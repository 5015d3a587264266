//! The letters and controls on a browser's screen, read from its frames. The benchmark uses this too.

use serde_json::Value;

const GO_TO: u16 = 0xD810;
const REPEAT: u16 = 0xD811;
const NOTE: u16 = 0xD812;

#[derive(Default)]
pub struct Grid {
    /// Whatever is not ASCII is a `#`.
    letters: Vec<u8>,
    columns: usize,
    pub controls: Value,
    /// The buttons, as a terminal's bottom line has them.
    keys: String,
}

impl Grid {
    pub fn apply(&mut self, mut frame: &[u8]) {
        let mut next = 0;
        while let Some((&[a, b, c, d], rest)) = frame.split_first_chunk() {
            let number = usize::from(u16::from_le_bytes([c, d]));
            frame = rest;
            match u16::from_le_bytes([a, b]) {
                GO_TO => next = number,
                REPEAT => {
                    let last = self.letters[next - 1];
                    self.letters[next..next + number].fill(last);
                    next += number;
                }
                NOTE => self.note(serde_json::from_slice(frame.split_off(..number).unwrap()).unwrap()),
                glyph => {
                    self.letters[next] = if glyph < 128 { glyph as u8 } else { b'#' };
                    next += 1;
                }
            }
        }
    }

    fn note(&mut self, mut note: Value) {
        if let [Some(columns), Some(rows)] = ["columns", "rows"].map(|side| note["clear"][side].as_u64()) {
            self.columns = columns as usize;
            self.letters = vec![b' '; (columns * rows) as usize];
        }
        if let Some(buttons) = note["controls"]["buttons"].as_array() {
            let words = buttons.iter().flat_map(|button| [button["key"].as_str(), button["action"].as_str()]);
            self.keys = words.flatten().collect::<Vec<_>>().join(" ");
            self.controls = note["controls"].take();
        }
    }

    pub fn row(&self, row: usize) -> &str {
        match self.letters.get(row * self.columns..(row + 1) * self.columns) {
            Some(letters) if (row + 1) * self.columns < self.letters.len() => str::from_utf8(letters).unwrap(),
            _ => &self.keys,
        }
    }

    pub fn text(&self) -> String {
        let rows = (0..self.letters.len() / self.columns.max(1)).map(|row| format!("{}\n", self.row(row).trim_end()));
        rows.chain([self.controls.to_string()]).collect()
    }
}
