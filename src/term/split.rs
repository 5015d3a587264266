//! Cutting an area in two. Where room is short, the part whose size is given has what there is.

use ratatui_core::layout::Rect;

/// A box of this width at the left of `area`, and what is left beside it after a gap.
pub fn columns(area: Rect, left: u16) -> [Rect; 2] {
    let left = Rect { width: left.min(area.width.saturating_sub(1)), ..area };
    [left, last_columns(area, area.width.saturating_sub(left.width + 1))]
}

/// A box of this height at the top of `area`, and what is left beneath it.
pub fn rows(area: Rect, top: u16) -> [Rect; 2] {
    [Rect { height: top.min(area.height), ..area }, below(area, top)]
}

/// What is left of `area` beneath its first rows.
pub fn below(area: Rect, top: u16) -> Rect {
    last_rows(area, area.height.saturating_sub(top))
}

/// What is left of `area` above its last rows, and those rows.
pub fn rows_from_bottom(area: Rect, bottom: u16) -> [Rect; 2] {
    rows(area, area.height.saturating_sub(bottom))
}

pub fn last_rows(area: Rect, height: u16) -> Rect {
    let height = height.min(area.height);
    Rect { y: area.bottom() - height, height, ..area }
}

pub fn last_columns(area: Rect, width: u16) -> Rect {
    let width = width.min(area.width);
    Rect { x: area.right() - width, width, ..area }
}
