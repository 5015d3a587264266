//! What is read from the back of a room: a title, a clock and the ways in.

use crate::term::palette::{ACCENT, BLACK, NIGHT, PRIZE, TREASURE, WHITE, on};
use crate::term::{Canvas, LETTER_HEIGHT, Painter, Patch, Rect, big_scale, big_width, rows, width, wrap};

const NARROWEST_BANNER: u16 = 78;
const TALL_WINDOW: u16 = 29;

pub struct Banner<'a> {
    pub title: &'a str,
    /// At the right, such as a clock.
    pub figure: &'a str,
    /// Small, before that.
    pub caption: &'a str,
    /// What one row has in place of those two.
    pub in_brief: &'a str,
}

/// In big letters, as far as the window and the font allow. Returns the room that is left.
pub fn draw_banner(canvas: &mut Canvas, area: Rect, Banner { title, figure, caption, in_brief }: Banner) -> Rect {
    let height = match canvas.area().height {
        _ if !canvas.look.has_pixels() || area.width < NARROWEST_BANNER => 1,
        46.. => 6,
        TALL_WINDOW.. => 4,
        _ => 1,
    };
    let [banner, rest] = rows(area, height);
    if height == 1 {
        canvas.line(banner, 0).fit(title, ACCENT).end(in_brief, PRIZE);
        return rest;
    }
    let mut painter = Painter::new(canvas, banner);
    let whole = painter.whole();
    painter.fill(whole, NIGHT);
    let tallest = (whole.height - 2) / LETTER_HEIGHT;
    let figure_x = whole.width - 3 - big_width(figure).unwrap_or(0) * tallest;
    let top = |scale| (whole.height - LETTER_HEIGHT * scale) / 2;
    painter.big(figure_x, top(tallest), figure, tallest, TREASURE);
    let caption_x = figure_x - i32::from(width(caption)) - 2;
    painter.label(caption_x, whole.height / 2, caption, on(WHITE, NIGHT));
    let room = Patch::new(3, 1, caption_x - 6, whole.height - 2);
    match big_scale(title, room.width, room.height) {
        Some(scale) => painter.big(room.x, top(scale), title, scale, WHITE),
        None => painter.label(room.x, whole.height / 2, title, on(WHITE, NIGHT).bold()),
    }
    rest
}

/// The link, if there is one, and the `ssh` line, on a stripe. Returns the room that is left.
pub fn draw_ways_in(canvas: &mut Canvas, area: Rect, url: Option<String>, line: String) -> Rect {
    let lines = match url {
        url if area.width < width(&line) + 20 => url.into_iter().chain([line]).collect(),
        Some(url) => vec![format!("To play, open   {url}"), format!("or type   {line}")],
        None => vec![format!("To play, type:   {line}")],
    };
    draw_stripe(canvas, area, &lines.join("\n"))
}

/// Returns the room that is left.
pub fn draw_stripe(canvas: &mut Canvas, area: Rect, text: &str) -> Rect {
    let lines = wrap(text, area.width);
    let padding = u16::from(canvas.area().height >= TALL_WINDOW && area.width >= NARROWEST_BANNER);
    let [stripe, rest] = rows(area, lines.len() as u16 + 2 * padding);
    let style = canvas.look.chip(BLACK, TREASURE).bold();
    canvas.fill(stripe, ' ', style);
    for (row, words) in (padding..).zip(&lines) {
        canvas.centre(stripe, row, words, style);
    }
    rows(rest, padding)[1]
}
