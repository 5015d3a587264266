//! Where the map and its panel go.

use super::tiles::Tiles;
use crate::term::{Look, Rect, Size};

const LEAST_PANEL_WIDTH: u16 = 18;
const MOST_PANEL_WIDTH: u16 = 44;
/// Beneath the map, the panel needs a row for the purse and two for advice.
const LEAST_PANEL_HEIGHT: u16 = 3;

pub struct Layout {
    pub tiles: Tiles,
    pub map: Rect,
    /// Empty if the panel is beneath the map.
    pub beside: Rect,
    pub beneath: Rect,
}

impl Layout {
    /// Whichever way gives the larger map. So many rows stay free beneath it, even with the panel beside it.
    pub fn fit(area: Rect, grid: (i16, i16), rows_beneath: u16, look: Look) -> Self {
        let least_panel = LEAST_PANEL_WIDTH.max(area.width / 6 - 2);
        let across =
            Tiles::fit(Size::new(area.width.saturating_sub(least_panel + 2), area.height - rows_beneath), grid, look);
        let stacked = Tiles::fit(
            Size::new(area.width, area.height.saturating_sub(LEAST_PANEL_HEIGHT + rows_beneath)),
            grid,
            look,
        );
        let is_stacked = area.width < 64 || stacked.size().area() > across.size().area() * 5 / 4;
        let tiles = if is_stacked { stacked } else { across };
        let Size { width, height } = tiles.size();
        let panel_width = if is_stacked { 0 } else { (area.width - width - 2).min(MOST_PANEL_WIDTH) };
        let used = width + panel_width + if is_stacked { 0 } else { 2 };
        let map = Rect { x: area.x + area.width.saturating_sub(used) / 2, width, height, ..area };
        let beside = Rect { x: map.right() + 1, width: panel_width, ..area };
        let spare = area.height.saturating_sub(height);
        let gap = u16::from(spare > 4 + rows_beneath);
        let indent = u16::from(map.x == 0 && !is_stacked);
        Self { tiles, map, beside, beneath: Rect::new(map.x + indent, map.bottom() + gap, width - indent, spare - gap) }
    }
}
