//! One place on the screen, in four bytes: a character and its paint, or two pixels.

use std::ops::Range;

use ratatui_core::style::{Modifier, Style};

use super::glyphs::stands_alone;
use super::palette::{Ink, ink_of};
use super::profile::Look;

/// Seven bits each for the ink and the ground, and then the modifiers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Paint(u16);

impl Paint {
    const INK: u16 = 127;
    const GROUND: u16 = 127 << 7;
    const BOLD: u16 = 1 << 14;
    const REVERSED: u16 = 1 << 15;

    pub const fn new(ink: Ink, ground: Ink) -> Self {
        Self(ink as u16 | (ground as u16) << 7)
    }

    pub fn bits(self) -> u16 {
        self.0
    }

    pub fn ink(self) -> Ink {
        (self.0 & Self::INK) as Ink
    }

    pub fn ground(self) -> Ink {
        ((self.0 & Self::GROUND) >> 7) as Ink
    }

    pub fn is_bold(self) -> bool {
        self.0 & Self::BOLD != 0
    }

    pub fn is_reversed(self) -> bool {
        self.0 & Self::REVERSED != 0
    }

    /// Without its colours, where there are none.
    pub fn in_look(self, look: Look) -> Self {
        if look.has_colour() { self } else { Self(self.0 & !(Self::INK | Self::GROUND)) }
    }

    /// A space shows no ink, so its ink is no reason to send it.
    pub fn of_space(self) -> Self {
        if self.is_reversed() { self } else { Self::new(0, self.ground()) }
    }
}

/// A style, made ready to go over many cells. What it does not name stays as it was.
#[derive(Clone, Copy)]
pub struct Coat {
    keeps: u16,
    sets: u16,
}

impl Coat {
    pub fn of(style: Style) -> Self {
        let bits = |is_named, bits| if is_named { bits } else { 0 };
        let flags = |modifier: Modifier| {
            bits(modifier.contains(Modifier::BOLD), Paint::BOLD)
                | bits(modifier.contains(Modifier::REVERSED), Paint::REVERSED)
        };
        let named = bits(style.fg.is_some(), Paint::INK) | bits(style.bg.is_some(), Paint::GROUND);
        let colours = Paint::new(style.fg.map_or(0, ink_of), style.bg.map_or(0, ink_of));
        Self { keeps: !(named | flags(style.sub_modifier)), sets: colours.0 | flags(style.add_modifier) }
    }

    pub fn over(self, paint: Paint) -> Paint {
        Paint(paint.0 & self.keeps | self.sets)
    }
}

pub const SPACE: u16 = b' ' as u16;
/// Surrogates are no characters, so these can stand in for a glyph. This one's symbol is in `Sheet::clusters`.
pub const CLUSTER: u16 = 0xD800;
/// The cell is covered by the wide glyph before it.
pub const RIGHT_HALF: u16 = 0xD801;
/// The ink is the upper pixel, and the ground the lower.
const PIXELS: u16 = 0xD802;

/// One number, so that a whole row is filled or compared at a stroke.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u32);

impl Cell {
    pub const BLANK: Self = Self::new(SPACE, Paint::new(0, 0));

    pub const fn new(glyph: u16, paint: Paint) -> Self {
        Self(glyph as u32 | (paint.0 as u32) << 16)
    }

    pub fn of_pixels(upper: Ink, lower: Ink) -> Self {
        Self::new(PIXELS, Paint::new(upper, lower))
    }

    pub fn glyph(self) -> u16 {
        self.0 as u16
    }

    pub fn paint(self) -> Paint {
        Paint((self.0 >> 16) as u16)
    }

    pub fn has_pixels(self) -> bool {
        self.glyph() == PIXELS
    }

    /// Pixels, or a glyph that stands alone, as nearly all are.
    pub fn is_simple(self) -> bool {
        self.has_pixels() || char::from_u32(self.glyph().into()).is_some_and(stands_alone)
    }

    /// A pixel hides a cell's text, and the other half keeps the text's ground.
    pub fn with_upper(self, ink: Ink) -> Self {
        Self::of_pixels(ink, self.paint().ground())
    }

    pub fn with_lower(self, ink: Ink) -> Self {
        let paint = self.paint();
        Self::of_pixels(if self.has_pixels() { paint.ink() } else { paint.ground() }, ink)
    }

    /// What text that is written here goes over.
    pub fn undercoat(self) -> Paint {
        let paint = self.paint();
        match paint.ground() {
            _ if !self.has_pixels() => paint,
            0 => Paint::new(0, paint.ink()),
            lower => Paint::new(0, lower),
        }
    }

    /// From the first place where two rows differ to the last, or a little more.
    pub fn differences(these: &[Self], those: &[Self]) -> Option<Range<usize>> {
        const AT_A_STROKE: usize = 16;
        let mut chunks = these.chunks(AT_A_STROKE).zip(those.chunks(AT_A_STROKE)).enumerate();
        // With no early exit, which lets the compiler compare a whole chunk at once.
        let differ = |(_, (these, those)): &(usize, (&[Self], &[Self]))| {
            these.iter().zip(*those).fold(0, |bits, (this, that)| bits | this.0 ^ that.0) != 0
        };
        let (first, _) = chunks.find(differ)?;
        let last = chunks.rfind(differ).map_or(first, |(last, _)| last);
        Some(first * AT_A_STROKE..these.len().min((last + 1) * AT_A_STROKE))
    }
}
