//! A link as a QR code, for a phone's camera.

use qrcode::{Color as Module, EcLevel, QrCode, bits};
use ratatui_core::layout::{Rect, Size};

use super::painter::Painter;
use super::patch::Patch;
use crate::term::canvas::{Canvas, centred};
use crate::term::palette::{BLACK, WHITE};
use crate::term::split::{last_columns, rows_from_bottom};

/// The light border, in modules. The standard's four would not fit 24 rows, and cameras need only two.
const QUIET: u16 = 2;
const GAP: u16 = 2;

/// Draws the code at the right of `area`, or else at its foot, if that leaves at least `kept`. Returns what is left.
pub fn beside_qr_code(canvas: &mut Canvas, area: Rect, kept: Size, url: Option<String>) -> Rect {
    let Some(url) = url.filter(|_| canvas.look.has_pixels()) else { return area };
    let Ok(bits) = bits::encode_auto(url.as_bytes(), EcLevel::L) else { return area };
    let modules = bits.version().width() as u16 + 2 * QUIET;
    let beside = area.width.saturating_sub(kept.width + GAP).min(2 * area.height);
    let beneath = area.width.min(2 * area.height.saturating_sub(kept.height));
    // Even on a wall, it leaves most of the room to the rest.
    let scale = (beside.max(beneath) / modules).min((area.width / 3 / modules).max(1));
    if scale == 0 {
        return area;
    }
    let side = modules * scale;
    let [rest, place] = if side <= beside {
        [Rect { width: area.width - side - GAP, ..area }, last_columns(area, side)]
    } else {
        rows_from_bottom(area, side.div_ceil(2))
    };
    Painter::new(canvas, centred(place, side, side.div_ceil(2))).still(("qr", &url), |painter| {
        if let Ok(code) = QrCode::with_bits(bits, EcLevel::L) {
            paint(painter, &code, scale.into());
        }
    });
    rest
}

fn paint(painter: &mut Painter, code: &QrCode, scale: i32) {
    painter.fill(painter.whole(), WHITE);
    let width = code.width() as i32;
    for (index, _) in (0..).zip(code.to_colors()).filter(|&(_, module)| module == Module::Dark) {
        let [x, y] = [index % width, index / width].map(|place| (place + i32::from(QUIET)) * scale);
        painter.fill(Patch::new(x, y, scale, scale), BLACK);
    }
}
