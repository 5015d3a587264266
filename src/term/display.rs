//! Turning frames into the fewest bytes that bring a client's screen up to date.
//!
//! A client costs only its last frame, at four bytes a cell.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};

use super::canvas::Canvas;
use super::glyphs;
use super::keys::Key;
use super::palette::Ink;
use super::pen::stands_alone;
use super::profile::Look;
use super::sheet::{Halves, Sheet, UNPAINTED};
use super::writer::{Paint, Writer};
use crate::base::text::{char_columns, is_spacing_mark};

/// Clicks only: motion reports would flood the player's shell after a dropped link.
const MOUSE_ON: &[u8] = b"\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF: &[u8] = b"\x1b[?1006l\x1b[?1000l";

/// A cell as the client has it. Surrogates are no characters, so two of them can serve as markers.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Packed {
    glyph: u16,
    paint: Paint,
}

const BLANK: Packed = Packed { glyph: b' ' as u16, paint: Paint::new(0, 0) };
/// The symbol does not fit in 16 bits, and is in `Display::clusters`.
const CLUSTER: u16 = 0xD800;
const RIGHT_HALF: u16 = 0xD801;

pub struct Frame {
    pub bytes: Vec<u8>,
    /// When to draw again even if nothing happens.
    pub stale_in: Option<Duration>,
}

pub struct Display {
    size: Size,
    look: Look,
    /// Empty when the client's screen is unknown, and has to be cleared.
    shown: Vec<Packed>,
    clusters: BTreeMap<usize, Box<str>>,
    mouse: bool,
    cursor: Option<Position>,
}

impl Display {
    /// Alternate screen, no cursor, pastes marked, a wheel that sends no arrows, and no wrapping: a terminal that draws
    /// our lines wide would otherwise push each row into the next.
    pub const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?1007l\x1b[?7l";
    /// Clears too, for terminals that have no alternate screen.
    pub const LEAVE: &[u8] =
        b"\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?1007h\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?25h\x1b[?1049l";
    pub const MAX_SIZE: Size = Size::new(300, 100);
    pub const ASSUMED_SIZE: Size = Size::new(80, 24);

    pub fn new(look: Look) -> Self {
        Self {
            size: Self::ASSUMED_SIZE,
            look,
            shown: Vec::new(),
            clusters: BTreeMap::new(),
            mouse: false,
            cursor: None,
        }
    }

    /// Takes the size that a client claims, and returns the one that will be drawn.
    pub fn resize(&mut self, columns: u32, rows: u32) -> Size {
        let limited = |claimed: u32, most: u16| claimed.min(most.into()) as u16;
        self.size = match (columns, rows) {
            (0, _) | (_, 0) => Self::ASSUMED_SIZE,
            _ => Size::new(limited(columns, Self::MAX_SIZE.width), limited(rows, Self::MAX_SIZE.height)),
        };
        self.forget();
        self.size
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn set_look(&mut self, look: Look) {
        if std::mem::replace(&mut self.look, look) != look {
            self.forget();
        }
    }

    /// Makes the next frame a whole one.
    pub fn forget(&mut self) {
        self.shown = Vec::new();
        self.clusters.clear();
    }

    /// The bytes that turn click reports on or off, if they are not so already.
    pub fn set_mouse(&mut self, wanted: bool) -> &'static [u8] {
        match (std::mem::replace(&mut self.mouse, wanted), wanted) {
            (false, true) => MOUSE_ON,
            (true, false) => MOUSE_OFF,
            _ => b"",
        }
    }

    pub fn frame(&mut self, draw: impl FnOnce(&mut Canvas)) -> Frame {
        Sheet::with_blank(self.size, |sheet| {
            let mut canvas = Canvas::new(sheet, self.look, None);
            draw(&mut canvas);
            let Canvas { stale_in, cursor, .. } = canvas;
            let mut bytes = self.changes(sheet);
            self.place_cursor(cursor, &mut bytes);
            Frame { stale_in, bytes }
        })
    }

    fn place_cursor(&mut self, cursor: Option<Position>, bytes: &mut Vec<u8>) {
        let before = std::mem::replace(&mut self.cursor, cursor);
        if let Some(at) = cursor.filter(|_| cursor != before || !bytes.is_empty()) {
            bytes.extend(format!("\x1b[{};{}H", at.y + 1, at.x + 1).bytes());
        }
        match (before, cursor) {
            (None, Some(_)) => bytes.extend(b"\x1b[?25h"),
            (Some(_), None) => bytes.extend(b"\x1b[?25l"),
            _ => {}
        }
    }

    /// What a click presses. Drawing again to find out saves keeping every screen's targets.
    pub fn click(&self, pointer: Position, draw: impl FnOnce(&mut Canvas)) -> Option<Key> {
        Sheet::with_blank(self.size, |sheet| {
            let mut canvas = Canvas::new(sheet, self.look, Some(pointer));
            draw(&mut canvas);
            canvas.clicked
        })
    }

    fn changes(&mut self, Sheet { cells: buffer, pixels }: &Sheet) -> Vec<u8> {
        let mut writer = Writer::new(self.look);
        if self.shown.is_empty() {
            self.shown = vec![BLANK; buffer.content.len()];
            writer.out.extend(b"\x1b[0m\x1b[2J");
        }
        let columns = usize::from(self.size.width);
        let mut covered = false;
        // The cells before this one belong to a word that has been sent whole.
        let mut sent_until = 0;
        for (index, cell) in buffer.content.iter().enumerate() {
            let (packed, wide) = match pixels[index] {
                _ if covered => (self.right_half(index), false),
                UNPAINTED => pack(cell, self.look),
                halves => (pack_pixels(halves, Paint::of(cell, self.look).ground(), self.look), false),
            };
            covered = wide;
            let same_cluster = || self.clusters.get(&index).is_some_and(|shown| **shown == *cell.symbol());
            if packed == self.shown[index] && (packed.glyph != CLUSTER || same_cluster()) {
                continue;
            }
            if std::mem::replace(&mut self.shown[index], packed).glyph == CLUSTER {
                self.clusters.remove(&index);
            }
            let at = (index % columns, index / columns);
            if packed.glyph == CLUSTER {
                self.clusters.insert(index, cell.symbol().into());
            }
            if index < sent_until {
                continue;
            }
            let row = &buffer.content[index - at.0..][..columns];
            if let Some(word) = self.look.unicode.then(|| word_of_disputed_width(row, at.0)).flatten() {
                sent_until = index - at.0 + word.end;
                writer.write_word((word.start, at.1), &row[word]);
            } else if let Some(glyph) = char::from_u32(packed.glyph.into()) {
                writer.write(at, packed.paint, glyph.encode_utf8(&mut [0; 4]));
            } else if packed.glyph == CLUSTER {
                writer.write(at, packed.paint, cell.symbol());
            }
        }
        writer.finish()
    }

    /// In ASCII a wide glyph's stand-in is narrow, so the cell beside it has to be blanked.
    fn right_half(&self, index: usize) -> Packed {
        Packed { glyph: if self.look.unicode { RIGHT_HALF } else { BLANK.glyph }, ..self.shown[index - 1] }
    }
}

fn pack_pixels([upper, lower]: Halves, beneath: Ink, look: Look) -> Packed {
    let [upper, lower] = [upper, lower].map(|ink| if ink == 0 { beneath } else { ink });
    let (glyph, paint) = match (upper, lower) {
        _ if upper == lower || !look.unicode => (' ', Paint::new(0, if lower == 0 { upper } else { lower })),
        (_, 0) => ('▀', Paint::new(upper, 0)),
        // The lower half block, because a font that leaves a gap between rows leaves it at the top.
        _ => ('▄', Paint::new(lower, upper)),
    };
    Packed { glyph: glyph as u16, paint }
}

/// The cell, and whether it covers the next one too.
fn pack(cell: &Cell, look: Look) -> (Packed, bool) {
    let paint = Paint::of(cell, look);
    let symbol = cell.symbol();
    if let &[byte] = symbol.as_bytes() {
        return (Packed { glyph: byte.into(), paint: if byte == b' ' { paint.of_space() } else { paint } }, false);
    }
    let first = symbol.chars().next().unwrap_or(' ');
    let glyph = if !look.unicode {
        glyphs::ascii_for(first) as u16
    } else if symbol.len() == first.len_utf8() {
        u16::try_from(u32::from(first)).unwrap_or(CLUSTER)
    } else {
        CLUSTER
    };
    (Packed { glyph, paint }, !stands_alone(first) && char_columns(first) == 2)
}

/// The word around a cell, if it has a vowel sign that takes a cell in some terminals and none in others.
fn word_of_disputed_width(row: &[Cell], column: usize) -> Option<Range<usize>> {
    let is_letter = |cell: &&Cell| cell.symbol().starts_with(|glyph| !stands_alone(glyph) && char_columns(glyph) == 1);
    let after = row[column..].iter().take_while(is_letter).count();
    if after == 0 {
        return None;
    }
    let word = column - row[..column].iter().rev().take_while(is_letter).count()..column + after;
    row[word.clone()].iter().any(|cell| cell.symbol().starts_with(is_spacing_mark)).then_some(word)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::style::Style;

    use super::*;
    use crate::term::{Abilities, Painter, Patch, Preferences, Rect, palette};

    type Stroke = (u16, u16, String, usize, bool);
    const SIZE: Size = Size::new(14, 4);
    const STYLES: [Style; 4] =
        [palette::PLAIN, palette::BAD, palette::on(palette::BLACK, palette::PAPER), palette::PLAIN.reversed()];

    fn display(term: &str) -> Display {
        let mut display = Display::new(Abilities::reported(term, &[]).look(Preferences::default()));
        display.resize(SIZE.width.into(), SIZE.height.into());
        display
    }

    fn terminal() -> vt100::Parser {
        vt100::Parser::new(SIZE.height.try_into().unwrap(), SIZE.width.try_into().unwrap(), 0)
    }

    fn paint(canvas: &mut Canvas, strokes: &[Stroke]) {
        for (x, y, text, style, filled) in strokes {
            if *filled {
                canvas.fill(Rect::new(*x, *y, 3, 2), ' ', STYLES[*style]);
            } else if *style == 1 {
                Painter::new(canvas, Rect::new(*x, 0, 4, 4)).fill(Patch::new(-1, (*y).into(), 3, 3), palette::WATER);
            }
            canvas.line(canvas.area(), *y).at(*x).put(text, STYLES[*style]);
        }
    }

    fn seen(terminal: &vt100::Parser) -> Vec<String> {
        let cells = Rect::from((Position::ORIGIN, SIZE)).positions().map(|at| terminal.screen().cell(at.y, at.x));
        let describe = |cell: &vt100::Cell| match cell.contents().trim() {
            "" if cell.is_wide_continuation() => "covered".into(),
            "" => format!("{:?} {}", cell.bgcolor(), cell.inverse()),
            text => format!("{text} {:?} {:?} {} {}", cell.fgcolor(), cell.bgcolor(), cell.bold(), cell.inverse()),
        };
        cells.map(|cell| describe(cell.unwrap())).collect()
    }

    /// What was written, where no pixel covers it.
    fn text_cells(look: Look, strokes: &[Stroke]) -> Vec<(Position, String)> {
        Sheet::with_blank(SIZE, |sheet| {
            paint(&mut Canvas::new(sheet, look, None), strokes);
            let bare = sheet.cells.area.positions().filter(|at| sheet.pixels[sheet.index_of(at.x, at.y)] == UNPAINTED);
            bare.map(|at| (at, sheet.cells[at].symbol().into())).collect()
        })
    }

    #[test]
    fn two_pixels_share_a_cell_and_text_keeps_the_colour_beneath_it() {
        let mut terminal = terminal();
        let frame = display("xterm").frame(|canvas| {
            let mut painter = Painter::new(canvas, Rect::new(0, 0, 4, 1));
            painter.fill(Patch::new(0, 0, 9, 1), palette::BLOOD);
            painter.fill(Patch::new(1, 1, 1, 9), palette::WATER);
            painter.fill(Patch::new(2, 1, 2, 1), palette::BLOOD);
            painter.label(3, 0, "x", Style::new().fg(palette::WHITE));
        });
        terminal.process(&frame.bytes);
        let cells = ["▀ Idx(1) Default false false", "▄ Idx(4) Idx(1) false false", "Idx(1) false"];
        assert_eq!(seen(&terminal)[..5], [&cells[..], &["x Idx(15) Idx(1) false false", "Default false"]].concat());
    }

    proptest! {
        #![proptest_config(crate::base::testing::seeded())]
        #[test]
        fn any_sequence_of_frames_leaves_exactly_the_last(
            term in prop::sample::select(&["xterm-256color", "xterm", "vt100"]),
            frames in prop::collection::vec(prop::collection::vec(
                (0..16u16, 0..5u16, "(a|b| |─|世|界|😀|e\u{35B}|o\u{35B}|\x1b|\u{202E}){0,8}", 0..4usize, any::<bool>()),
                0..8,
            ), 1..6),
        ) {
            let mut patched = display(term);
            let mut terminal = terminal();
            for strokes in &frames {
                terminal.process(&patched.frame(|canvas| paint(canvas, strokes)).bytes);
            }
            let last = frames.last().unwrap();
            let mut fresh = self::terminal();
            fresh.process(&display(term).frame(|canvas| paint(canvas, last)).bytes);
            prop_assert_eq!(seen(&terminal), seen(&fresh));
            if patched.look.unicode {
                for (at, drawn) in text_cells(patched.look, last) {
                    prop_assert_eq!(terminal.screen().cell(at.y, at.x).unwrap().contents().trim(), drawn.trim());
                }
            }
            prop_assert!(patched.frame(|canvas| paint(canvas, last)).bytes.is_empty());
        }
    }

    #[test]
    fn a_word_with_vowel_signs_has_a_cell_for_each_and_is_sent_whole() {
        let mut display = display("xterm");
        for word in ["আমার", "আমাদের"] {
            let bytes = display.frame(|canvas| paint(canvas, &[(0, 0, format!("{word} x"), 0, false)])).bytes;
            let sent = String::from_utf8(bytes).unwrap();
            let x = format!("\x1b[1;{}Hx", word.chars().count() + 2);
            assert!(sent.contains(word) && sent.contains(&x), "{sent:?}");
        }
    }

    #[test]
    fn impossible_sizes_are_clamped() {
        assert_eq!(display("xterm").resize(0, 0), Size::new(80, 24));
        assert_eq!(display("xterm").resize(u32::MAX, 65_535), Display::MAX_SIZE);
    }
}
