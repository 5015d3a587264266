//! A table of who stands where.

use crate::fronts::screen::parts::scrolling::Scroll;
use crate::model::{Kind, PlayerId};
use crate::term::palette::{MUTED, PLAIN, PLUM, PRIZE, STRONG, WHITE};
use crate::term::{Canvas, Rect, Style, centred};

/// Narrower than this, the details are left out.
const WIDE: u16 = 36;
const COLUMN_WIDTH: u16 = 44;
const COLUMN_GAP: u16 = 4;

/// Best first.
pub trait Ranking {
    fn count(&self) -> usize;

    fn row(&self, index: usize) -> Row;

    fn index_of(&self, player: PlayerId) -> Option<usize>;

    /// Over the rows' details.
    fn heading(&self) -> &'static str;

    /// `ann wins!`, once that is so.
    fn verdict(&self) -> Option<String>;
}

pub struct Row {
    pub rank: u32,
    pub name: String,
    pub kind: Kind,
    /// After the name.
    pub mark: Option<(String, Style)>,
    /// At most 14 columns, before the points.
    pub details: String,
    pub points: u32,
}

/// A large window shows it in several columns.
pub fn draw(canvas: &mut Canvas, area: Rect, ranking: &dyn Ranking, scroll: &Scroll, viewer: Option<PlayerId>) {
    if ranking.count() == 0 {
        canvas.line(area, 0).put("Nobody has entered.", MUTED);
        return;
    }
    let rows_each = usize::from(area.height.saturating_sub(1).max(1));
    let most_columns = ((area.width + COLUMN_GAP) / (COLUMN_WIDTH + COLUMN_GAP)).max(1);
    let columns = ranking.count().div_ceil(rows_each).min(most_columns.into());
    let area = centred(area, columns as u16 * (COLUMN_WIDTH + COLUMN_GAP) - COLUMN_GAP, area.height);
    let hidden = scroll.first(ranking.count(), rows_each * columns);
    let own = viewer.and_then(|player| ranking.index_of(player));
    let mut shown: Vec<_> = (hidden..ranking.count()).take(rows_each * columns).collect();
    // The viewer's own row takes the last one's place if it is further down.
    if let Some((last, own)) = shown.last_mut().zip(own) {
        *last = own.max(*last);
    }
    let rank_width = ranking.count().to_string().len();
    for (column, indexes) in (0..).zip(shown.chunks(rows_each)) {
        let x = area.x + column * (COLUMN_WIDTH + COLUMN_GAP);
        let part = Rect { x, width: COLUMN_WIDTH.min(area.width), ..area };
        let heading = if part.width >= WIDE { ranking.heading() } else { "" };
        canvas.right(part, 0, &format!("{heading}  points"), MUTED);
        for (line, &index) in part.rows().skip(1).zip(indexes) {
            draw_row(canvas, line, ranking.row(index), rank_width, own == Some(index));
        }
    }
}

fn draw_row(canvas: &mut Canvas, line: Rect, row: Row, rank_width: usize, is_own: bool) {
    let Row { rank, name, kind, mark, details, points } = row;
    let chip = canvas.look.chip(WHITE, PLUM);
    let style = |ordinary| if is_own { chip } else { ordinary };
    let leads = rank <= 3 && points > 0;
    canvas.fill(line, ' ', style(PLAIN));
    if line.width >= WIDE {
        canvas.right(line, 0, &format!("{details}        "), style(MUTED));
    }
    canvas.right(line, 0, &points.to_string(), style(if leads { PRIZE } else { STRONG }));
    let mut pen = canvas.line(line, 0);
    pen.put(&format!("{rank:>rank_width$} "), style(if leads { PRIZE } else { MUTED }));
    pen.put(&name, style(if leads { STRONG } else { PLAIN }));
    if kind == Kind::Program {
        pen.skip(1).put("prog", style(MUTED));
    }
    if let Some((mark, mark_style)) = mark {
        pen.skip(1).put(&mark, style(mark_style));
    }
}
