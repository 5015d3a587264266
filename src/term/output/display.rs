//! Turning frames into the fewest bytes that bring a client's screen up to date.
//!
//! A client costs only its last frame, at four bytes a cell.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use ratatui_core::layout::{Position, Rect, Size};

use super::browser::{CellWriter, Note};
use super::encoder::Encoder;
use super::writer::Writer;
use crate::term::canvas::Canvas;
use crate::term::cell::Cell;
use crate::term::controls::Controls;
use crate::term::keys::Key;
use crate::term::pixels::still::Still;
use crate::term::profile::Look;
use crate::term::sheet::Sheet;

/// Alternate screen, no cursor, pastes marked, and no wrapping: a terminal that draws our lines wide would otherwise
/// push each row into the next.
const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?7l";
/// Clears too, for terminals that have no alternate screen.
const LEAVE: &[u8] = b"\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?1007h\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?25h\x1b[?1049l";

/// Clicks and the wheel only: motion reports would flood the player's shell after a dropped link.
const MOUSE_ON: &[u8] = b"\x1b[?1007l\x1b[?1000h\x1b[?1006h";
/// The wheel then sends arrows, which some terminals do whatever they are told.
const MOUSE_OFF: &[u8] = b"\x1b[?1006l\x1b[?1000l\x1b[?1007h";

/// A frame longer than this may arrive in pieces. Terminals that know these marks wait for all of it, and others skip them.
const ONE_PACKET_BYTES: usize = 1400;
const HOLD: &[u8] = b"\x1b[?2026h";
const SHOW: &[u8] = b"\x1b[?2026l";

pub struct Frame {
    pub bytes: Vec<u8>,
    /// When to draw again even if nothing happens.
    pub stale_in: Option<Duration>,
    /// Something is in motion.
    pub is_moving: bool,
}

/// What a frame has replaced.
pub struct Undo {
    cells: Vec<(u32, Cell)>,
    clusters: BTreeMap<usize, Box<str>>,
    cursor: Option<Position>,
    controls: Option<Arc<Controls>>,
}

pub struct Display {
    size: Size,
    look: Look,
    /// None when the client's screen is unknown, and has to be cleared.
    shown: Option<Sheet>,
    /// Those of the last frame, which the next will most likely want too.
    stills: Vec<Arc<Still>>,
    /// What was in motion in the last frame.
    moving: Option<Rect>,
    /// Others are likely to be sent the same rows.
    pub has_company: bool,
    /// None until the client has been told.
    mouse: Option<bool>,
    cursor: Option<Position>,
    /// Those that a browser was last sent.
    controls: Option<Arc<Controls>>,
}

impl Display {
    pub const MAX_SIZE: Size = Size::new(300, 100);
    pub const ASSUMED_SIZE: Size = Size::new(80, 24);

    pub fn new(look: Look) -> Self {
        Self {
            size: Self::ASSUMED_SIZE,
            look,
            shown: None,
            stills: Vec::new(),
            moving: None,
            has_company: false,
            mouse: None,
            cursor: None,
            controls: None,
        }
    }

    /// To be sent before the first frame.
    pub fn opening(&self) -> &'static [u8] {
        if self.look.is_browser { b"" } else { ENTER }
    }

    /// Gives a terminal back as it was.
    pub fn closing(&self) -> &'static [u8] {
        if self.look.is_browser { b"" } else { LEAVE }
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
        self.shown = None;
    }

    /// The bytes that turn mouse reports on or off, if they are not so already.
    pub fn set_mouse(&mut self, wanted: bool) -> &'static [u8] {
        match self.mouse.replace(wanted) {
            before if before == Some(wanted) || self.look.is_browser => b"",
            _ if wanted => MOUSE_ON,
            _ => MOUSE_OFF,
        }
    }

    pub fn frame(&mut self, draw: impl FnOnce(&mut Canvas)) -> Frame {
        self.frame_within(self.window(), draw, |_, _| {})
    }

    /// For the next frame of a motion, which may never be sent. It has only the rows in which something moves.
    pub fn frame_ahead(&mut self, draw: impl FnOnce(&mut Canvas)) -> (Frame, Undo) {
        let clusters = self.shown.as_ref().map(|shown| shown.clusters.clone()).unwrap_or_default();
        let mut undo = Undo { cells: Vec::new(), clusters, cursor: self.cursor, controls: self.controls.clone() };
        let window = self.window();
        let rows = self.moving.map_or(window, |moving| Rect { y: moving.y, height: moving.height, ..window });
        let frame = self.frame_within(rows, draw, |index, cell| undo.cells.push((index as u32, cell)));
        (frame, undo)
    }

    /// Of several frames that were not sent, the last is taken back first.
    pub fn take_back(&mut self, Undo { cells, clusters, cursor, controls }: Undo) {
        self.controls = controls;
        self.cursor = cursor;
        if let Some(shown) = &mut self.shown {
            cells.into_iter().for_each(|(index, cell)| shown.cells[index as usize] = cell);
            shown.clusters = clusters;
        }
    }

    fn window(&self) -> Rect {
        Rect::from((Position::ORIGIN, self.size))
    }

    fn frame_within(
        &mut self,
        rows: Rect,
        draw: impl FnOnce(&mut Canvas),
        note_replaced: impl FnMut(usize, Cell),
    ) -> Frame {
        Sheet::with_blank(self.size, |sheet| {
            let mut canvas = Canvas::new(sheet, self.look, &self.stills);
            canvas.needed = rows;
            draw(&mut canvas);
            let Canvas { stale_in, moving, cursor, stills, controls, .. } = canvas;
            self.stills = stills;
            self.moving = moving;
            // A part may have been drawn without its buttons and its cursor.
            let is_whole = rows == self.window();
            let bytes = if self.look.is_browser {
                let mut writer = CellWriter::new(self.look);
                self.write_changes(sheet, rows, &mut writer, note_replaced);
                if is_whole {
                    self.show_controls(controls, &mut writer.out);
                }
                writer.out
            } else {
                let mut writer = Writer::new(self.look, self.has_company);
                self.write_changes(sheet, rows, &mut writer, note_replaced);
                let mut bytes = writer.finish();
                self.place_cursor(if is_whole { cursor } else { self.cursor }, &mut bytes);
                bytes
            };
            Frame { bytes, stale_in, is_moving: moving.is_some() }
        })
    }

    /// Has a frame, and whatever goes with it, shown all at once.
    pub fn as_one(&self, bytes: Vec<u8>) -> Vec<u8> {
        if bytes.len() > ONE_PACKET_BYTES && !self.look.is_browser { [HOLD, &bytes, SHOW].concat() } else { bytes }
    }

    fn show_controls(&mut self, controls: Controls, bytes: &mut Vec<u8>) {
        if self.controls.as_deref() != Some(&controls) {
            Note::Controls(&controls).write(bytes);
            self.controls = Some(Arc::new(controls));
        }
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
            let mut canvas = Canvas::new(sheet, self.look, &self.stills);
            canvas.pointer = Some(pointer);
            draw(&mut canvas);
            canvas.clicked
        })
    }

    fn write_changes(
        &mut self,
        sheet: &Sheet,
        rows: Rect,
        encoder: &mut impl Encoder,
        mut note_replaced: impl FnMut(usize, Cell),
    ) {
        let shown = self.shown.get_or_insert_with(|| {
            encoder.clear(self.size);
            Sheet::blank(self.size)
        });
        for (y, row) in sheet.rows().enumerate().skip(rows.y.into()).take(rows.height.into()) {
            let has_clusters = sheet.clusters.range(row.clone()).next().is_some();
            let differences = Cell::differences(&sheet.cells[row.clone()], &shown.cells[row.clone()]);
            let Some(span) = has_clusters.then_some(0..row.len()).or(differences) else { continue };
            // A wide glyph that comes or goes changes the look of the next cell too.
            let span = row.start + span.start..row.end.min(row.start + span.end + 1);
            encoder.write_row([shown, sheet], y, row, span.clone());
            for index in span.clone().filter(|&index| sheet.cells[index] != shown.cells[index]) {
                note_replaced(index, shown.cells[index]);
            }
            shown.cells[span.clone()].copy_from_slice(&sheet.cells[span]);
        }
        let cells = sheet.index_of(0, rows.y)..sheet.index_of(0, rows.bottom());
        shown.clusters.retain(|index, _| !cells.contains(index));
        shown.clusters.extend(sheet.clusters.range(cells).map(|(&index, cluster)| (index, cluster.clone())));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui_core::style::Style;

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
            paint(&mut Canvas::new(sheet, look, &[]), strokes);
            let bare = sheet.area.positions().zip(0..).filter(|&(_, index)| !sheet.cells[index].has_pixels());
            bare.map(|(at, index)| (at, sheet.text(index..index + 1))).collect()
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

    #[test]
    fn an_emoji_is_sent_in_one_piece_and_what_follows_keeps_its_place() {
        for emoji in ["👩\u{200D}🔬", "❤\u{FE0F}", "1\u{FE0F}\u{20E3}", "👍🏽", "🇩🇪", "🏳\u{FE0F}\u{200D}🌈"]
        {
            let stroke = (0, 0, format!("a{emoji}{emoji}z"), 0, false);
            let frame = display("xterm").frame(|canvas| paint(canvas, &[stroke]));
            let sent = String::from_utf8(frame.bytes).unwrap();
            let last_column = 2 + 2 * crate::term::width(emoji);
            assert!(sent.matches(emoji).count() == 2 && sent.ends_with(&format!(";{last_column}Hz")), "{sent:?}");
        }
    }

    #[test]
    fn the_linux_console_is_sent_bold_for_a_bright_colour_and_never_left_bold() {
        let mut terminal = terminal();
        let frame = display("linux").frame(|canvas| {
            Painter::new(canvas, Rect::new(0, 0, 1, 1)).fill(Patch::new(0, 0, 1, 2), palette::WHITE);
            let mut pen = canvas.line(canvas.area(), 0);
            pen.at(1).put("x", palette::BAD).put("y", palette::on(palette::WATER, palette::WAVE));
        });
        terminal.process(&frame.bytes);
        let cells = ["█ Idx(7) Idx(7) true false", "x Idx(1) Default false false", "y Idx(4) Idx(4) true false"];
        assert_eq!(seen(&terminal)[..3], cells);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]
        #[test]
        fn any_sequence_of_frames_leaves_exactly_the_last_that_was_sent(
            term in prop::sample::select(&["xterm-256color", "xterm", "linux", "vt100"]),
            frames in prop::collection::vec(prop::collection::vec(
                (0..16u16, 0..5u16, "(a|b| |─|世|界|😀|e\u{35B}|o\u{35B}| \u{35B}|\x1b|\u{202E}){0,8}", 0..4usize, any::<bool>()),
                0..8,
            ), 1..6),
        ) {
            let mut patched = display(term);
            patched.has_company = true;
            let mut terminal = terminal();
            for strokes in &frames {
                terminal.process(&patched.frame(|canvas| paint(canvas, strokes)).bytes);
                let unsent: Vec<_> =
                    frames.iter().map(|strokes| patched.frame_ahead(|canvas| paint(canvas, strokes)).1).collect();
                unsent.into_iter().rev().for_each(|undo| patched.take_back(undo));
            }
            let last = frames.last().unwrap();
            let mut fresh = self::terminal();
            fresh.process(&display(term).frame(|canvas| paint(canvas, last)).bytes);
            prop_assert_eq!(seen(&terminal), seen(&fresh));
            prop_assert!(patched.look.unicode || fresh.screen().contents().is_ascii());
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
    fn a_still_is_painted_once_for_all_who_show_it_and_looks_as_if_painted_each_time() {
        let paintings = std::cell::Cell::new(0);
        let scene = |painter: &mut Painter| {
            painter.fill(Patch::new(1, 0, 3, 3), palette::WATER);
            painter.label(6, 2, "x", palette::BAD);
        };
        let draw = |display: &mut Display, subject: &str, is_still: bool| {
            let frame = display.frame(|canvas| {
                canvas.line(canvas.area(), 2).put("underneath", palette::PLAIN);
                let mut painter = Painter::new(canvas, Rect::new(2, 0, 9, 3));
                let counted = |painter: &mut Painter| {
                    paintings.set(paintings.get() + 1);
                    scene(painter);
                };
                if is_still { painter.still(subject, counted) } else { scene(&mut painter) }
            });
            frame.bytes
        };
        let [mut first, mut second] = [display("xterm"), display("xterm")];
        let plain = draw(&mut display("xterm"), "", false);
        assert_eq!([draw(&mut first, "pond", true), draw(&mut second, "pond", true)], [plain.clone(), plain]);
        assert!(draw(&mut first, "pond", true).is_empty());
        assert_eq!(paintings.get(), 1);
        draw(&mut display("vt100"), "pond", true);
        assert_eq!(paintings.get(), 2, "another look is another picture");
        draw(&mut first, "lake", true);
        drop(second);
        draw(&mut first, "pond", true);
        assert_eq!(paintings.get(), 4, "a picture that nobody shows is not kept");
    }

    #[test]
    fn a_frame_of_motion_needs_only_the_rows_that_move_and_leaves_the_others() {
        let (mut display, mut terminal) = (display("xterm"), terminal());
        let [header, board] = [Rect::new(0, 0, 14, 1), Rect::new(2, 1, 5, 2)];
        let draw = |canvas: &mut Canvas, boat: u16| {
            if canvas.needs(header) {
                canvas.line(header, 0).put(&format!("e\u{35B} {boat}"), palette::PLAIN);
            }
            canvas.line(board, 1).at(boat).put("A", palette::PLAIN);
            canvas.animate(board);
        };
        terminal.process(&display.frame(|canvas| draw(canvas, 0)).bytes);
        terminal.process(&display.frame_ahead(|canvas| draw(canvas, 3)).0.bytes);
        let screen = terminal.screen().contents();
        assert_eq!(screen.lines().map(str::trim_end).collect::<Vec<_>>(), ["e\u{35B} 0", "", "     A"]);
        let rest = String::from_utf8(display.frame(|canvas| draw(canvas, 3)).bytes).unwrap();
        assert_eq!(rest, "\x1b[1;3H3");
    }

    #[test]
    fn impossible_sizes_are_clamped() {
        assert_eq!(display("xterm").resize(0, 0), Size::new(80, 24));
        assert_eq!(display("xterm").resize(u32::MAX, 65_535), Display::MAX_SIZE);
    }
}
