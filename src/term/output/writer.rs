//! The bytes that put cells on a terminal's screen, with no more moves and changes of colour than it takes.

use std::ops::Range;

use ratatui_core::layout::Size;

use super::disputed;
use super::encoder::Encoder;
use super::kept_rows::{self, Change};
use crate::term::cell::{CLUSTER, Paint};
use crate::term::glyphs::stands_alone;
use crate::term::palette::{Boldness, Codes, Ink};
use crate::term::profile::Look;
use crate::term::sheet::Sheet;

/// How the client draws whatever it is sent next.
#[derive(Clone, Copy, PartialEq)]
struct Rendition {
    ink: Ink,
    ground: Ink,
    is_bold: bool,
    is_reversed: bool,
}

const PLAIN: Rendition = Rendition { ink: 0, ground: 0, is_bold: false, is_reversed: false };

/// Most frames are shorter.
const USUAL_BYTES: usize = 1000;

/// No longer than this, a change is as soon encoded as looked up.
const SHORT_SPAN: usize = 17;

pub struct Writer {
    out: Vec<u8>,
    look: Look,
    has_company: bool,
    codes: &'static Codes,
    cursor: Option<(usize, usize)>,
    rendition: Rendition,
}

impl Writer {
    pub fn new(look: Look, has_company: bool) -> Self {
        Self {
            out: Vec::with_capacity(USUAL_BYTES),
            look,
            has_company,
            codes: Codes::for_look(look),
            cursor: None,
            rendition: PLAIN,
        }
    }

    fn write_glyph(&mut self, (column, row): (usize, usize), paint: Paint, glyph: char, times: usize) {
        self.prepare((column, row), paint, glyph == ' ');
        match glyph.encode_utf8(&mut [0; 4]).as_bytes() {
            &[byte] => self.out.extend(std::iter::repeat_n(byte, times)),
            bytes => (0..times).for_each(|_| self.out.extend_from_slice(bytes)),
        }
        // Terminals disagree about the width of rarer characters, so the cursor is placed afresh after one.
        self.cursor = stands_alone(glyph).then_some((column + times, row));
    }

    fn write(&mut self, at: (usize, usize), paint: Paint, text: &str) {
        self.prepare(at, paint, false);
        self.out.extend_from_slice(text.as_bytes());
        self.cursor = None;
    }

    fn prepare(&mut self, at: (usize, usize), paint: Paint, is_space: bool) {
        if self.cursor != Some(at) {
            self.go_to(at);
        }
        let mut wanted = Rendition {
            ink: self.codes.first_alike[usize::from(paint.ink())],
            ground: self.codes.first_alike[usize::from(paint.ground())],
            is_bold: self.is_bold(paint),
            is_reversed: paint.is_reversed(),
        };
        if is_space && !wanted.is_reversed && !self.rendition.is_reversed {
            wanted = Rendition { ground: wanted.ground, ..self.rendition };
        }
        if wanted != self.rendition {
            self.select(wanted);
        }
    }

    fn go_to(&mut self, (column, row): (usize, usize)) {
        self.out.extend_from_slice(b"\x1b[");
        if let Some((from, _)) = self.cursor.filter(|&(_, same)| same == row) {
            self.number(column - from, b'C');
        } else {
            self.number(row + 1, b';');
            self.number(column + 1, b'H');
        }
    }

    fn number(&mut self, number: usize, then: u8) {
        self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        self.out.push(then);
    }

    fn is_bold(&self, paint: Paint) -> bool {
        let [ink, ground] = [paint.ink(), paint.ground()];
        let code = |ink| self.codes.first_alike[usize::from(ink)];
        match self.codes.boldness[usize::from(ink)] {
            Boldness::AsDrawn => paint.is_bold(),
            Boldness::Always => true,
            // A bright ground comes out dim, and would hide a letter in the dim form of its own colour.
            Boldness::Never => self.codes.is_ink_only(ground) && code(ink) == code(ground),
        }
    }

    /// Blanks the most room that a word can take, and lets the terminal lay it out there in one go.
    fn write_word(&mut self, at: (usize, usize), paint: Paint, word: &str, room: usize) {
        self.cursor = None;
        self.write(at, paint, &" ".repeat(room));
        self.write(at, paint, word);
    }

    fn select(&mut self, wanted: Rendition) {
        let mut held = std::mem::replace(&mut self.rendition, wanted);
        // A reset is the one way to switch anything off that every terminal knows.
        let resets = held.is_bold && !wanted.is_bold
            || held.is_reversed && !wanted.is_reversed
            || held.ink != PLAIN.ink && wanted.ink == PLAIN.ink
            || held.ground != PLAIN.ground && wanted.ground == PLAIN.ground;
        if resets {
            held = PLAIN;
        }
        let codes = self.codes;
        let changes = [
            (resets, "0"),
            (wanted.is_bold != held.is_bold, "1"),
            (wanted.is_reversed != held.is_reversed, "7"),
            (wanted.ink != held.ink, &codes.foreground[usize::from(wanted.ink)]),
            (wanted.ground != held.ground, &codes.background[usize::from(wanted.ground)]),
        ];
        self.out.push(0x1b);
        let mut separator = b'[';
        for (_, code) in changes.into_iter().filter(|&(has_changed, _)| has_changed) {
            self.out.push(std::mem::replace(&mut separator, b';'));
            self.out.extend_from_slice(code.as_bytes());
        }
        self.out.push(b'm');
    }

    fn encode_row(&mut self, [before, sheet]: [&Sheet; 2], y: usize, row: Range<usize>, span: Range<usize>) {
        let look = self.look;
        let mut next = span.start;
        let mut follows_a_change = false;
        while next < span.end {
            let index = next;
            next += 1;
            let is_other_cluster = sheet.cluster(index).is_some_and(|cluster| before.cluster(index) != Some(cluster));
            let has_changed = sheet.cells[index] != before.cells[index] || is_other_cluster;
            let may_differ = std::mem::replace(&mut follows_a_change, has_changed) || has_changed;
            if !may_differ {
                continue;
            }
            let cell = sheet.seen(index, look);
            if cell == before.seen(index, look) && !is_other_cluster {
                continue;
            }
            let at = (index - row.start, y);
            if let Some(word) = look.unicode.then(|| disputed::around(sheet, row.clone(), index)).flatten() {
                next = word.end;
                follows_a_change = true;
                let paint = sheet.seen(word.start, look).paint();
                self.write_word((word.start - row.start, y), paint, &sheet.text(word.clone()), word.len());
            } else if let Some(glyph) = char::from_u32(cell.glyph().into()) {
                // Pictures are mostly runs of one cell, each over a run of another.
                let is_same_change =
                    |&other: &usize| [sheet, before].iter().all(|each| each.cells[other] == each.cells[index]);
                let is_plain = |each: &&Sheet| each.cells[index].is_simple() && !each.is_covered(index);
                // A digit may begin a keycap emoji.
                if (glyph == ' ' || !glyph.is_ascii()) && [sheet, before].iter().all(is_plain) {
                    next += (next..span.end).take_while(is_same_change).count();
                }
                self.write_glyph(at, cell.paint(), glyph, next - index);
            } else if cell.glyph() == CLUSTER {
                self.write(at, cell.paint(), &sheet.text(index..index + 1));
            }
        }
    }

    fn reset(&mut self) {
        if std::mem::replace(&mut self.rendition, PLAIN) != PLAIN {
            self.out.extend(b"\x1b[m");
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.reset();
        self.out
    }
}

impl Encoder for Writer {
    fn clear(&mut self, _: Size) {
        self.out.extend(b"\x1b[0m\x1b[2J");
    }

    fn write_row(&mut self, sheets: [&Sheet; 2], y: usize, row: Range<usize>, span: Range<usize>) {
        let has_clusters = |sheet: &&Sheet| sheet.clusters.range(row.clone()).next().is_some();
        if !self.has_company || span.len() <= SHORT_SPAN || sheets.iter().any(has_clusters) {
            return self.encode_row(sheets, y, row, span);
        }
        let [before, now] = sheets.map(|sheet| &sheet.cells[row.clone()]);
        // A row that is kept begins and ends plain, so that it can follow any other.
        self.reset();
        let mut out = std::mem::take(&mut self.out);
        kept_rows::write(Change { look: self.look, y, before, now }, &mut out, |out| {
            std::mem::swap(out, &mut self.out);
            self.encode_row(sheets, y, row, span);
            self.reset();
            std::mem::swap(out, &mut self.out);
        });
        self.out = out;
    }
}
