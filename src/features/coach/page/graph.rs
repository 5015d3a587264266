//! How a match swung, beside what its review found.

use crate::features::coach::commands::Reviewed;
use crate::games::seats::seat_colour;
use crate::rules::{Graph, Measure, Seat, Unit};
use crate::term::palette::{BLACK, CORAL, MUTED, PLAIN, SHADOW, SLATE, STRONG, WHITE, on};
use crate::term::{Canvas, Painter, Patch, Rect, below, columns, last_columns, rows_from_bottom, width};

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
    let gap = u16::from(usize::from(area.height) > 2 * findings.len());
    let words = last_columns(area, area.width.saturating_sub(LABEL_WIDTH));
    let mut row = 0;
    for (label, finding) in findings {
        canvas.line(area, row).put(label, STRONG);
        row = canvas.paragraph(words, row, finding, PLAIN) + gap;
    }
}

/// Beneath its title, with its scale at the left and its turns beneath.
pub fn draw(canvas: &mut Canvas, area: Rect, reviewed: &Reviewed, seat: Seat, at: Option<u32>) {
    let Graph { unit, title, curve, places, .. } = &reviewed.review.graph;
    let sign = if seat == Seat::FIRST { 1.0 } else { -1.0 };
    let leads: Vec<_> = curve.iter().map(|&point| sign * (point - unit.level())).collect();
    let (low, high) = match unit {
        Measure::Chance => (-0.5, 0.5),
        _ => (leads.iter().copied().fold(0.0, f64::min), leads.iter().copied().fold(1.0, f64::max)),
    };
    let show = |lead: f64| unit.show(lead + unit.level());
    let at = at.and_then(|seq| places.get(seq as usize).copied());
    canvas.line(area, 0).fit(title, MUTED);
    let [plot, axis] = rows_from_bottom(below(area, 1), 1);
    let [scale, plot] = columns(plot, width(&show(low)).max(width(&show(high))) + 1);
    let scale = Rect { width: scale.width - 1, ..scale };
    let last_row = scale.height.saturating_sub(1);
    let level_row = ((high / (high - low) * f64::from(scale.height)) as u16).min(last_row);
    canvas.right(scale, 0, &show(high), MUTED);
    canvas.right(scale, last_row, &show(low), MUTED);
    if (1..last_row).contains(&level_row) {
        canvas.right(scale, level_row, &show(0.0), MUTED);
    }
    let axis = Rect { x: plot.x, width: plot.width, ..axis };
    let turn = if reviewed.fixture.variant.unit == Unit::Tries { "try" } else { "turn" };
    canvas.line(axis, 0).put("start", MUTED).end(&format!("{turn} {}", reviewed.turns), MUTED);
    let is_duel = reviewed.fixture.seats.len() > 1;
    Bars { leads: &leads, low, high, seat, is_duel, at }.paint(&mut Painter::new(canvas, plot));
}

struct Bars<'a> {
    leads: &'a [f64],
    /// The ends of the scale.
    low: f64,
    high: f64,
    seat: Seat,
    is_duel: bool,
    /// Which lead to point out.
    at: Option<usize>,
}

impl Bars<'_> {
    fn paint(self, painter: &mut Painter) {
        let Self { leads, low, high, seat, is_duel, at } = self;
        let whole = painter.whole();
        // In letters, a bar is a whole number of cells.
        let grain = if painter.look.has_pixels() { 1 } else { 2 };
        let y_of = |lead: f64| ((high - lead) / (high - low) * f64::from(whole.height / grain)).round() as i32 * grain;
        let level = y_of(0.0);
        let x_of = |index: usize| (index * (whole.width as usize) / leads.len()) as i32;
        painter.fill(whole, SHADOW);
        painter.fill(Patch { y: level.min(whole.height - 1), height: 1, ..whole }, SLATE);
        for x in 0..whole.width {
            let index = ((x as usize + 1) * leads.len()).div_ceil(whole.width as usize) - 1;
            let y = y_of(leads[index]);
            let bar = Patch::new(x, y.min(level), 1, (y - level).abs());
            let behind = if is_duel { seat_colour(seat.other()) } else { CORAL };
            match painter.look.has_colour() {
                true => painter.fill(bar, if y < level { seat_colour(seat) } else { behind }),
                false if bar.height > 0 => painter.hatch(bar, if y < level { '█' } else { '░' }, PLAIN),
                false => painter.label(x, level.min(whole.height - 1), "─", MUTED),
            }
        }
        if let Some(at) = at {
            painter.label(x_of(at), 0, "▼", on(WHITE, SHADOW));
            painter.detail(Patch { x: x_of(at), y: 2, width: 1, ..whole }, WHITE);
        }
        if is_duel {
            for (seat, y) in [(seat, 0), (seat.other(), whole.height - 1)] {
                painter.label(0, y, seat.letter(), painter.look.chip(BLACK, seat_colour(seat)));
            }
        }
    }
}
