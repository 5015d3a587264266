//! The bytes that put cells on a client's screen, with no more moves and changes of colour than it takes.

use std::io::Write;

use crate::term::cell::Paint;
use crate::term::glyphs::stands_alone;
use crate::term::palette::{Boldness, Codes};
use crate::term::profile::Look;

/// How the client draws whatever it is sent next.
#[derive(Clone, Copy, PartialEq)]
struct Rendition {
    ink: &'static str,
    ground: &'static str,
    is_bold: bool,
    is_reversed: bool,
}

const PLAIN: Rendition = Rendition { ink: "39", ground: "49", is_bold: false, is_reversed: false };

pub struct Writer {
    pub out: Vec<u8>,
    codes: &'static Codes,
    cursor: Option<(usize, usize)>,
    rendition: Rendition,
}

impl Writer {
    pub fn new(look: Look) -> Self {
        Self { out: Vec::new(), codes: Codes::for_look(look), cursor: None, rendition: PLAIN }
    }

    pub fn write(&mut self, (column, row): (usize, usize), paint: Paint, symbol: &str) {
        // Writing to a vector cannot fail.
        let _ = match self.cursor {
            Some(cursor) if cursor == (column, row) => Ok(()),
            Some((from, same)) if same == row => write!(self.out, "\x1b[{}C", column - from),
            _ => write!(self.out, "\x1b[{};{}H", row + 1, column + 1),
        };
        let mut wanted = Rendition {
            ink: &self.codes.foreground[usize::from(paint.ink())],
            ground: &self.codes.background[usize::from(paint.ground())],
            is_bold: self.is_bold(paint),
            is_reversed: paint.is_reversed(),
        };
        if symbol == " " && !wanted.is_reversed && !self.rendition.is_reversed {
            wanted = Rendition { ground: wanted.ground, ..self.rendition };
        }
        self.select(wanted);
        self.out.extend(symbol.bytes());
        // Terminals disagree about the width of rarer characters, so the cursor is placed afresh after one.
        self.cursor = symbol.chars().all(stands_alone).then_some((column + 1, row));
    }

    fn is_bold(&self, paint: Paint) -> bool {
        let [ink, ground] = [paint.ink(), paint.ground()];
        let code = |ink| &self.codes.foreground[usize::from(ink)];
        match self.codes.boldness[usize::from(ink)] {
            Boldness::AsDrawn => paint.is_bold(),
            Boldness::Always => true,
            // A bright ground comes out dim, and would hide a letter in the dim form of its own colour.
            Boldness::Never => self.codes.is_ink_only(ground) && code(ink) == code(ground),
        }
    }

    /// Blanks the most room that a word can take, and lets the terminal lay it out there in one go.
    pub fn write_word(&mut self, at: (usize, usize), paint: Paint, word: &str, room: usize) {
        self.cursor = None;
        self.write(at, paint, &" ".repeat(room));
        self.cursor = None;
        self.write(at, paint, word);
    }

    fn select(&mut self, wanted: Rendition) {
        let mut held = std::mem::replace(&mut self.rendition, wanted);
        if held == wanted {
            return;
        }
        // A reset is the one way to switch anything off that every terminal knows.
        let resets = held.is_bold && !wanted.is_bold
            || held.is_reversed && !wanted.is_reversed
            || held.ink != PLAIN.ink && wanted.ink == PLAIN.ink
            || held.ground != PLAIN.ground && wanted.ground == PLAIN.ground;
        if resets {
            held = PLAIN;
        }
        let changes = [
            (resets, "0"),
            (wanted.is_bold != held.is_bold, "1"),
            (wanted.is_reversed != held.is_reversed, "7"),
            (wanted.ink != held.ink, wanted.ink),
            (wanted.ground != held.ground, wanted.ground),
        ];
        self.out.push(0x1b);
        let mut separator = b'[';
        for (_, code) in changes.into_iter().filter(|&(has_changed, _)| has_changed) {
            self.out.push(std::mem::replace(&mut separator, b';'));
            self.out.extend(code.bytes());
        }
        self.out.push(b'm');
    }

    pub fn finish(mut self) -> Vec<u8> {
        if self.rendition != PLAIN {
            self.out.extend(b"\x1b[m");
        }
        self.out
    }
}
