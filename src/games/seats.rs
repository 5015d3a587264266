//! How seats and ghosts look, in every game and on every page.

use crate::rules::{Ghost, Seat};
use crate::term::palette::{self, BAD, BLACK, GOOD, MUTED, STRONG};
use crate::term::{Canvas, Color, LETTER_HEIGHT, Painter, Patch, Pen, Rect, Style, big_width};

/// A ghost has a sign of its own where a seat has its letter.
pub const GHOST_SIGN: &str = "░";
pub const GHOST_COLOUR: Color = palette::MIST;

/// The same on the board and beside it. It is only ever a ground, since it could not be read on white.
pub fn seat_colour(seat: Seat) -> Color {
    [palette::AMBER, palette::AQUA][seat]
}

fn badge<'a>(canvas: &'a mut Canvas, area: Rect, row: u16, sign: &str, colour: Color) -> Pen<'a> {
    let style = canvas.look.chip(BLACK, colour);
    let mut line = canvas.line(area, row);
    line.put(" ", style).put(sign, style).put(" ", style).skip(1);
    line
}

/// Writes a seat's letter on its colour, and leaves the pen after it.
pub fn seat_badge<'a>(canvas: &'a mut Canvas, area: Rect, row: u16, seat: Seat) -> Pen<'a> {
    badge(canvas, area, row, seat.letter(), seat_colour(seat))
}

pub fn ghost_badge<'a>(canvas: &'a mut Canvas, area: Rect, row: u16) -> Pen<'a> {
    badge(canvas, area, row, GHOST_SIGN, GHOST_COLOUR)
}

/// `4 ahead`, said of the ghost, on a figure of which more is better. One that has stopped is no measure any more.
pub fn lead_of(ghost: &Ghost, figure: &str, own: i64) -> (String, Style) {
    if ghost.over {
        return (String::new(), MUTED);
    }
    lead_in_words(ghost.view.figure(figure) - own)
}

/// Said of a ghost.
pub fn lead_in_words(lead: i64) -> (String, Style) {
    match lead {
        0 => ("tied".into(), MUTED),
        lead @ 1.. => (format!("{lead} ahead"), BAD),
        lead => (format!("{} behind", -lead), GOOD),
    }
}

/// The name of whoever has the move stands out.
pub fn name_style(has_move: bool) -> Style {
    if has_move { palette::ACCENT } else { STRONG }
}

/// A number in big figures on a seat's colour, for a window that is read from afar. Returns the rows that it took.
pub fn draw_plaque(canvas: &mut Canvas, area: Rect, seat: Seat, number: i64, scale: i32) -> u16 {
    if scale == 0 || !canvas.look.has_pixels() {
        return 0;
    }
    let figures = number.to_string();
    let width = big_width(&figures).unwrap_or(0).max(7) + 4;
    let plaque = Patch::new(0, 0, (width * scale).min(area.width.into()), (LETTER_HEIGHT + 2) * scale);
    let mut painter = Painter::new(canvas, area);
    painter.rounded(plaque, 2, seat_colour(seat));
    painter.big_in(plaque.inset(scale), &figures, BLACK);
    (plaque.height as u16).div_ceil(2)
}
