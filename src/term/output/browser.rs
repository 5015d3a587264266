//! The bytes that put cells on a browser's canvas. `fronts/web/assets/grid.js` reads them.
//!
//! A frame is a list of pairs of 16-bit numbers, low byte first. Most are a glyph and its paint, for the next cell.
//! The others begin with one of the surrogates below, which are no glyphs.

use std::ops::Range;

use ratatui_core::layout::Size;
use serde::Serialize;

use super::encoder::Encoder;
use crate::term::cell::Cell;
use crate::term::controls::Controls;
use crate::term::palette;
use crate::term::profile::Look;
use crate::term::sheet::Sheet;

/// The next cell is the one with this index.
const GO_TO: u16 = 0xD810;
/// The last cell comes so many times more.
const REPEAT: u16 = 0xD811;
/// A `Note` follows, in so many bytes of JSON.
const NOTE: u16 = 0xD812;

/// All that is not a cell.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Note<'a> {
    Clear {
        columns: u16,
        rows: u16,
        colours: Vec<u32>,
    },
    /// The symbol of the next cell, which does not fit in 16 bits.
    Cluster(&'a str),
    Controls(&'a Controls),
    /// A call for attention.
    Call(&'a str),
}

fn write_pair(out: &mut Vec<u8>, first: u16, second: u16) {
    out.extend((u32::from(first) | u32::from(second) << 16).to_le_bytes());
}

impl Note<'_> {
    pub fn write(&self, out: &mut Vec<u8>) {
        let json = serde_json::to_vec(self).expect("notes are plain data");
        write_pair(out, NOTE, json.len() as u16);
        out.extend(json);
    }
}

pub struct CellWriter {
    pub out: Vec<u8>,
    look: Look,
    /// The index of the cell that the browser would fill next.
    next: Option<usize>,
}

impl CellWriter {
    pub fn new(look: Look) -> Self {
        Self { out: Vec::new(), look, next: None }
    }

    fn write(&mut self, cells: Range<usize>, cell: Cell, cluster: Option<&str>) {
        if self.next.replace(cells.end) != Some(cells.start) {
            write_pair(&mut self.out, GO_TO, cells.start as u16);
        }
        if let Some(cluster) = cluster {
            Note::Cluster(cluster).write(&mut self.out);
        }
        write_pair(&mut self.out, cell.glyph(), cell.paint().bits());
        if cells.len() > 1 {
            write_pair(&mut self.out, REPEAT, cells.len() as u16 - 1);
        }
    }
}

impl Encoder for CellWriter {
    fn clear(&mut self, size: Size) {
        let colours = palette::colours(self.look.theme).collect();
        Note::Clear { columns: size.width, rows: size.height, colours }.write(&mut self.out);
    }

    fn write_row(&mut self, sheets @ [before, sheet]: [&Sheet; 2], _: usize, _: Range<usize>, span: Range<usize>) {
        let is_plain =
            |index: usize| sheets.iter().all(|each| each.cells[index].is_simple() && !each.is_covered(index));
        let mut index = span.start;
        while index < span.end {
            let mut length = 1;
            if !is_plain(index) {
                self.write(index..index + 1, sheet.seen(index, self.look), sheet.cluster(index));
            } else if sheet.cells[index] != before.cells[index] {
                length = sheet.cells[index..span.end].iter().take_while(|&&cell| cell == sheet.cells[index]).count();
                self.write(index..index + length, sheet.seen(index, self.look), None);
            }
            index += length;
        }
    }
}
