//! How a contest ends: its first three on a podium, and then everyone.

use super::standings::{self, Ranking, Row};
use crate::base::text::count;
use crate::fronts::screen::parts::marquee;
use crate::fronts::screen::parts::scrolling::Scroll;
use crate::model::PlayerId;
use crate::term::palette::{BLACK, DUSK, GRAPE, NIGHT, PRIZE, SILVER, TREASURE, WHITE, WOOD, on};
use crate::term::{Canvas, Color, LETTER_HEIGHT, Painter, Patch, Rect, below, between, big_scale, big_width, rows};

/// For the first three rows: the column from the left.
const COLUMNS: [i32; 3] = [1, 0, 2];
/// For each place: its height in eighths of the highest, and its colour.
const STEPS: [(i32, Color); 3] = [(8, TREASURE), (7, SILVER), (6, WOOD)];

/// As `progress` goes from 0 to 1, the steps rise from the third to the first, and then the rest is shown.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    ranking: &dyn Ranking,
    scroll: &Scroll,
    viewer: Option<PlayerId>,
    progress: f32,
) {
    let verdict = ranking.verdict();
    let is_painted = verdict.is_some() && canvas.look.has_pixels();
    // A short table leaves more room for the picture.
    let spare = area.height.saturating_sub(ranking.count().min(usize::from(area.height)) as u16 + 3);
    let height = spare.min(area.width / 3).max(area.height * 3 / 5).min(area.width / 2);
    let [picture, words] = rows(area, if is_painted { height } else { 1 });
    if is_painted {
        paint(canvas, picture, ranking, progress);
        if progress < 1.0 {
            return;
        }
    }
    if let Some(verdict) = verdict {
        canvas.centre(words, 0, &format!("★ {verdict} ★"), PRIZE);
    }
    standings::draw(canvas, below(words, 1), ranking, scroll, viewer);
}

fn paint(canvas: &mut Canvas, area: Rect, ranking: &dyn Ranking, progress: f32) {
    let mut painter = Painter::new(canvas, area);
    let whole = painter.whole();
    for (band, colour) in (0..).zip([NIGHT, DUSK, GRAPE]) {
        painter.fill(Patch::new(0, whole.height * band / 3, whole.width, whole.height), colour);
    }
    if progress >= 1.0 {
        for side in [Rect { width: area.width / 2, ..area }, area] {
            marquee::throw_confetti(canvas, side, 1.0);
        }
    }
    let mut painter = Painter::new(canvas, area);
    let width = (whole.width / 3).min(whole.height.max(18));
    let left = (whole.width - 3 * width) / 2;
    let first_three = (0..ranking.count().min(3)).map(|index| ranking.row(index));
    let first_three: Vec<_> = first_three.filter(|row| row.points > 0).collect();
    let highest = (whole.height * 3 / 5).max(12);
    // The names are all of one size, so that none outshines the winner's.
    let scales = first_three.iter().map(|row| big_scale(&row.name, width - 4, whole.height - highest - 3));
    let scale = scales.min().flatten().map(|scale| scale.min(2));
    for (index, (row, column)) in first_three.iter().zip(COLUMNS).enumerate() {
        let (eighths, colour) = STEPS[row.rank as usize - 1];
        // Even, so that its top is that of a row of text.
        let height = highest * eighths / 8 / 2 * 2;
        // Each has a third of the time, and rises in the first half of that.
        let risen = ((progress * 3.0 - (2 - index) as f32) * 2.0).clamp(0.0, 1.0);
        let step = Patch::new(left + column * width, whole.height - between(0, height, risen), width, height);
        painter.fill(step, colour);
        painter.big_in(Patch { y: step.y + 1, height: height - 3, ..step }, &row.rank.to_string(), BLACK);
        if risen >= 1.0 {
            label(&mut painter, step, row, colour, scale);
        }
    }
}

fn label(painter: &mut Painter, step: Patch, row: &Row, colour: Color, scale: Option<i32>) {
    painter.label_across(step, step.bottom() - 2, &count(row.points, "point"), on(BLACK, colour));
    let Some((scale, name_width)) = scale.zip(big_width(&row.name)) else {
        return painter.label_across(step, step.y - 2, &row.name, on(WHITE, BLACK).bold());
    };
    let above = Patch { y: step.y - LETTER_HEIGHT * scale - 2, height: LETTER_HEIGHT * scale, ..step };
    let name = above.resized(name_width * scale, above.height);
    painter.fill(name.inset(-1), NIGHT);
    painter.big(name.x, name.y, &row.name, scale, WHITE);
}
