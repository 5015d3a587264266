//! A game's poster with big words over it, for the lobby and for endings.

use std::time::{Duration, Instant};

use super::logo;
use crate::games::art_of;
use crate::games::screen::Occasion;
use crate::rules::About;
use crate::term::palette::{AQUA, BLACK, LIME, ROSE, TREASURE, WHITE, on};
use crate::term::{Canvas, LETTER_HEIGHT, Painter, Patch, Rect, between, big_scale, big_width, scatter};

const OPENING: Duration = Duration::from_millis(450);
/// Fewer rows than this are no picture.
pub const LEAST_ROWS: u16 = 4;

/// How far a poster's opening motion has come. It is over if it never began.
pub fn progress(canvas: &mut Canvas, began: Option<Instant>, now: Instant) -> f32 {
    let part = began.map_or(1.0, |began| now.saturating_duration_since(began).div_duration_f32(OPENING));
    if part < 1.0 && canvas.look.has_pixels() {
        canvas.animate(canvas.area());
    }
    part.min(1.0)
}

/// The most rows that a poster looks well in.
pub fn most_rows(area: Rect) -> u16 {
    area.width / 5
}

/// Of `titles`, the first that can be shown is. False if none can.
pub fn draw(canvas: &mut Canvas, area: Rect, game: &About, titles: &[&str], occasion: Occasion) -> bool {
    let mut painter = Painter::new(canvas, area);
    let title = titles.iter().find_map(|&title| Some((title, title_scale(title, painter.whole())?)));
    let paint = |painter: &mut Painter| {
        (art_of(game).poster)(painter, occasion);
        if let Some((title, scale)) = title {
            paint_title(painter, title, scale);
        }
    };
    if occasion.progress < 1.0 {
        paint(&mut painter);
    } else {
        painter.still(("poster", game.id, title, occasion.star, occasion.is_gloomy), paint);
    }
    title.is_some()
}

fn title_scale(title: &str, whole: Patch) -> Option<i32> {
    // The figures have the right half, though a long title may borrow some of it.
    let across = if title.len() > 7 { whole.width * 5 / 8 } else { whole.width / 2 };
    big_scale(title, across, whole.height * 2 / 5).or_else(|| big_scale(title, whole.width - 2, LETTER_HEIGHT))
}

fn paint_title(painter: &mut Painter, title: &str, scale: i32) {
    let whole = painter.whole();
    let x = if whole.width < 60 { 1 } else { 3 * scale };
    let y = (whole.height / 8).max(1);
    let depth = (scale + 1) / 2;
    let width = big_width(title).unwrap_or(0) * scale;
    if width > whole.width * 5 / 8 {
        // It reaches over the figures.
        painter.fill(Patch::new(x, y, width, LETTER_HEIGHT).inset(-1), BLACK);
    } else if scale > 1 {
        painter.big(x + depth, y + depth, title, scale, BLACK);
    }
    painter.big(x, y, title, scale, WHITE);
}

/// The arcade's name over a game's poster.
pub fn draw_name(canvas: &mut Canvas, area: Rect, name: &str, game: &About, progress: f32) {
    let occasion = Occasion { progress, ..Occasion::ORDINARY };
    if !canvas.look.has_pixels() {
        logo::draw(canvas, area, name);
    } else if !draw(canvas, area, game, &[name], occasion) {
        canvas.line(area, 1).at(1).put(&format!(" {name} "), on(WHITE, BLACK).bold());
    }
}

/// It falls over the right of a poster, and hangs there.
pub fn throw_confetti(canvas: &mut Canvas, area: Rect, progress: f32) {
    let mut painter = Painter::new(canvas, area);
    let whole = painter.whole();
    let size = 1 + whole.height / 48;
    for index in 0..(whole.width / 4).min(whole.height) {
        let x = whole.width / 2 + scatter(index, 31, whole.width / 2);
        let y = between(-size, scatter(index, 32, whole.height * 3 / 5), (progress * 3.0).ceil() / 3.0);
        painter.fill(Patch::new(x, y, size, size), [TREASURE, AQUA, WHITE, LIME, ROSE][index as usize % 5]);
    }
}
