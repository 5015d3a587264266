//! How a match swung, beside what its review found.

use crate::features::coach::commands::Reviewed;
use crate::games::seats::seat_colour;
use crate::rules::{Graph, Measure, Seat};
use crate::term::palette::{BLACK, CORAL, MUTED, PLAIN, SHADOW, SLATE, STRONG, WHITE, on};
use crate::term::{Canvas, Painter, Patch, Rect, below, columns};

const FINDINGS_WIDTH: u16 = 43;
const LABEL_WIDTH: u16 = 7;

/// `seat` is whose findings they are, and up is good for them. `at` is a position to point out.
pub fn draw_with_findings(canvas: &mut Canvas, area: Rect, reviewed: &Reviewed, seat: Seat, at: Option<u32>) {
    let findings_width = FINDINGS_WIDTH.max(area.width * 2 / 5);
    let [graph, findings] = columns(area, area.width.saturating_sub(findings_width + 1));
    draw(canvas, graph, reviewed, seat, at);
    let findings = Rect { x: findings.x + 1, width: findings.width.saturating_sub(1), ..findings };
    let lines = reviewed.review.seats[seat].findings.len() as u16;
    draw_findings(canvas, below(findings, u16::from(area.height > lines)), reviewed, seat);
}

pub fn draw_findings(canvas: &mut Canvas, area: Rect, reviewed: &Reviewed, seat: Seat) {
    let findings = &reviewed.review.seats[seat].findings;
    let spacing = if usize::from(area.height) >= 2 * findings.len() - 1 { 2 } else { 1 };
    for (line, (label, finding)) in area.rows().step_by(spacing).zip(findings) {
        canvas.line(line, 0).put(label, STRONG).at(LABEL_WIDTH).fit(finding, PLAIN);
    }
}

/// Beneath its title.
pub fn draw(canvas: &mut Canvas, area: Rect, reviewed: &Reviewed, seat: Seat, at: Option<u32>) {
    let Graph { unit, title, points } = &reviewed.review.graph;
    let sign = if seat == Seat::FIRST { 1.0 } else { -1.0 };
    let lead = |point: f64| sign * (point - unit.level());
    let leads = points.iter().map(|&point| lead(point));
    let (low, high) = match unit {
        Measure::Chance => (-0.5, 0.5),
        _ => (leads.clone().fold(0.0, f64::min), leads.fold(1.0, f64::max)),
    };
    let shown = points.get(at.map_or(points.len() - 1, |at| at as usize)).map(|&point| lead(point) + unit.level());
    canvas.line(area, 0).fit(title, MUTED).end(&unit.show(shown.unwrap_or_default()), STRONG);
    let is_duel = reviewed.fixture.seats.len() > 1;
    let mut painter = Painter::new(canvas, below(area, 1));
    let whole = painter.whole();
    // In letters, a bar is a whole number of cells.
    let grain = if painter.look.has_pixels() { 1 } else { 2 };
    let y_of = |lead: f64| ((high - lead) / (high - low) * f64::from(whole.height / grain)).round() as i32 * grain;
    let level = y_of(0.0);
    let x_of = |index: usize| (index * (whole.width as usize) / points.len()) as i32;
    painter.fill(whole, SHADOW);
    painter.fill(Patch { y: level.min(whole.height - 1), height: 1, ..whole }, SLATE);
    for x in 0..whole.width {
        let index = ((x as usize + 1) * points.len()).div_ceil(whole.width as usize) - 1;
        let y = y_of(lead(points[index]));
        let bar = Patch::new(x, y.min(level), 1, (y - level).abs());
        let behind = if is_duel { seat_colour(seat.other()) } else { CORAL };
        match painter.look.has_colour() {
            true => painter.fill(bar, if y < level { seat_colour(seat) } else { behind }),
            false if bar.height > 0 => painter.hatch(bar, if y < level { '█' } else { '░' }, PLAIN),
            false => painter.label(x, level.min(whole.height - 1), "─", MUTED),
        }
    }
    if let Some(at) = at {
        painter.label(x_of(at as usize), 0, "▼", on(WHITE, SHADOW));
        painter.detail(Patch { x: x_of(at as usize), y: 2, width: 1, ..whole }, WHITE);
    }
    if is_duel {
        for (seat, y) in [(seat, 0), (seat.other(), whole.height - 1)] {
            painter.label(0, y, seat.letter(), painter.look.chip(BLACK, seat_colour(seat)));
        }
    }
}
