//! Text whose width terminals disagree about. It has to be sent in one piece, and is given the most room it may take.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::base::text::{char_columns, columns, is_spacing_mark};
use crate::term::glyphs::stands_alone;
use crate::term::sheet::Sheet;

/// The cells of any such text around one cell.
#[inline]
pub fn around(sheet: &Sheet, row: Range<usize>, index: usize) -> Option<Range<usize>> {
    // A keycap emoji begins with a plain digit, so the next cell counts too.
    if sheet.cells[index..row.end].iter().take(2).all(|cell| cell.is_simple()) {
        return None;
    }
    word_with_vowel_sign(sheet, row.clone(), index).or_else(|| joined_emoji(sheet, row, index))
}

/// The word around a cell, if it has a vowel sign that takes a cell in some terminals and none in others.
fn word_with_vowel_sign(sheet: &Sheet, row: Range<usize>, index: usize) -> Option<Range<usize>> {
    let is_letter =
        |&index: &usize| sheet.first_char(index).is_some_and(|glyph| !stands_alone(glyph) && char_columns(glyph) == 1);
    let after = (index..row.end).take_while(is_letter).count();
    if after == 0 {
        return None;
    }
    let word = index - (row.start..index).rev().take_while(is_letter).count()..index + after;
    word.clone().any(|index| sheet.first_char(index).is_some_and(is_spacing_mark)).then_some(word)
}

/// The emoji around a cell, if it is made of parts that some terminals join and others show side by side.
fn joined_emoji(sheet: &Sheet, row: Range<usize>, index: usize) -> Option<Range<usize>> {
    let mut start = row.start;
    for grapheme in sheet.text(row.clone()).graphemes(true) {
        let end = start + columns(grapheme);
        if index < end {
            let parts = grapheme.chars().filter(|&part| char_columns(part) > 0).count();
            return (parts > 1).then_some(start..end.min(row.end));
        }
        start = end;
    }
    None
}
