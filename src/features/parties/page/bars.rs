//! A bar for each player, as large as their number allows.

use crate::features::parties::model::Member;
use crate::term::palette::{
    AMBER, AQUA, CORAL, LILAC, LIME, PLAIN, PLUM, PRIZE, ROSE, SHADOW, STRONG, TREASURE, WHITE,
};
use crate::term::{Canvas, Color, LETTER_HEIGHT, Painter, Patch, Rect, big_width, columns, last_columns, width};

const COLOURS: [Color; 7] = [AMBER, AQUA, LIME, ROSE, TREASURE, LILAC, CORAL];
const NARROWEST: u16 = 38;
const FIGURE_WIDTH: u16 = 8;
const MOST_ROWS_EACH: u16 = 6;
/// A short bar stays thin, or it would be a block.
const COLUMNS_TO_A_ROW: u16 = 12;
/// With this many rows each and so many columns, the names are in big letters.
const BIG_NAMES_FROM: (u16, u16) = (4, 120);

pub struct Bar<'a> {
    pub member: &'a Member,
    /// Before the name. It may be empty.
    pub place: String,
    /// From 0 to 1.
    pub part: f32,
    /// After the bar.
    pub figure: String,
    pub is_done: bool,
}

/// The same wherever the member is shown.
pub fn colour_of(member: &Member) -> Color {
    COLOURS[member.id.0 as usize % COLOURS.len()]
}

/// As many as fit. The one at `own` takes the last one's place if it is further down.
pub fn draw<'a>(canvas: &mut Canvas, area: Rect, count: usize, own: Option<usize>, bar: impl Fn(usize) -> Bar<'a>) {
    if count == 0 || area.is_empty() {
        return;
    }
    let across = count.div_ceil(area.height.into()).min((area.width / NARROWEST).max(1).into());
    let down = count.div_ceil(across).min(area.height.into());
    let mut shown: Vec<_> = (0..count.min(across * down)).collect();
    if let Some((last, own)) = shown.last_mut().zip(own) {
        *last = own.max(*last);
    }
    let bars: Vec<_> = shown.iter().map(|&index| bar(index)).collect();
    let place_width = bars.iter().map(|bar| width(&bar.place)).max().unwrap_or(0);
    let labels = Labels {
        place: place_width + u16::from(place_width > 0),
        name: bars.iter().map(|bar| width(&bar.member.label())).max().unwrap_or(0),
        big_name: bars.iter().map(|bar| big_columns(&bar.member.label())).max().unwrap_or(0),
    };
    let pitch = (area.height / down as u16).min((area.width / COLUMNS_TO_A_ROW).clamp(1, MOST_ROWS_EACH));
    let column_width = (area.width + 2) / across as u16;
    for (slot, (bar, index)) in bars.iter().zip(shown).enumerate() {
        let (x, y) = (area.x + (slot / down) as u16 * column_width, area.y + (slot % down) as u16 * pitch);
        draw_one(canvas, Rect::new(x, y, column_width - 2, pitch), bar, labels, own == Some(index));
    }
}

/// Their widths.
#[derive(Clone, Copy)]
struct Labels {
    place: u16,
    name: u16,
    big_name: u16,
}

fn big_columns(name: &str) -> u16 {
    big_width(name).map_or(width(name), |columns| columns as u16 + 2)
}

fn draw_one(canvas: &mut Canvas, area: Rect, bar: &Bar, labels: Labels, is_own: bool) {
    let row = area.height.saturating_sub(2) / 2;
    let figure = last_columns(area, FIGURE_WIDTH);
    canvas.line(figure, row).skip(1).put(&bar.figure, if bar.is_done { PRIZE } else { PLAIN });
    let area = Rect { width: area.width.saturating_sub(FIGURE_WIDTH), ..area };
    let is_big = area.height >= BIG_NAMES_FROM.0 && area.width >= BIG_NAMES_FROM.1 && canvas.look.has_pixels();
    let [label, track] = columns(area, labels.place + if is_big { labels.big_name } else { labels.name });
    let name_style = if is_own { canvas.look.chip(WHITE, PLUM) } else { STRONG };
    canvas.line(label, row).put(&bar.place, if bar.is_done { PRIZE } else { PLAIN });
    let name = last_columns(label, label.width.saturating_sub(labels.place));
    if is_big && big_width(&bar.member.label()).is_some() {
        let mut painter = Painter::new(canvas, name);
        let ground = Patch { height: painter.whole().height - 1, ..painter.whole() };
        painter.fill(ground, if is_own { PLUM } else { SHADOW });
        painter.big_in(ground.resized(ground.width, LETTER_HEIGHT), &bar.member.label(), WHITE);
    } else {
        canvas.line(name, row).put(&bar.member.label(), name_style);
    }
    let length = (f32::from(track.width) * bar.part.clamp(0.0, 1.0)).round() as u16;
    if !canvas.look.has_pixels() {
        canvas.line(track, row).repeat('━', length, STRONG).repeat('·', track.width - length, PLAIN);
        return;
    }
    let mut painter = Painter::new(canvas, track);
    let whole = painter.whole();
    let lane = match area.height {
        1 => Patch { y: 1, height: 1, ..whole },
        _ => Patch { height: whole.height - if is_big { 1 } else { 2 }, ..whole },
    };
    painter.fill(lane, SHADOW);
    painter.fill(Patch { width: length.into(), ..lane }, colour_of(bar.member));
}
