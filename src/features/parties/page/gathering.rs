//! While a party gathers: its code, the ways in, and the names as they come.

use super::bars::colour_of;
use crate::base::text::count;
use crate::features::parties::following::Following;
use crate::features::parties::standings::Standings;
use crate::features::parties::words;
use crate::fronts::screen::rooms::wall;
use crate::fronts::screen::{Areas, Context};
use crate::term::palette::{ACCENT, BLACK, MUTED, NIGHT, PLAIN, PRIZE, STRONG, TREASURE};
use crate::term::{
    Canvas, LETTER_HEIGHT, Margin, Painter, Patch, Rect, Size, below, beside_qr_code, big_scale, rows, width,
};

/// What the code, the plan and a few names need beside or above the QR code.
const BESIDE_QR_CODE: Size = Size::new(40, 11);

pub fn draw(canvas: &mut Canvas, areas: Areas, following: &Following, context: &Context) {
    let standings = &following.standings;
    let party = &standings.party;
    let crowd = count(standings.entries.len(), "player");
    canvas.line(areas.header, 0).put(&format!("Party {}", party.code), ACCENT).end(&crowd, STRONG);
    let url = words::url(&party.code, context.address);
    let rest = match party.is_locked {
        true => wall::draw_stripe(canvas, areas.body, "The party is locked."),
        false => wall::draw_ways_in(canvas, areas.body, url.clone(), words::join_line(&party.code, context.address)),
    };
    // On a phone that has joined, the names matter more.
    let is_shown_to_others = !areas.is_narrow || following.leads() || following.sits_out();
    let rest = beside_qr_code(canvas, rest, BESIDE_QR_CODE, url.filter(|_| is_shown_to_others && !party.is_locked));
    let rest = draw_code(canvas, rest, party.code.as_str()).inner(Margin::new((!areas.is_narrow).into(), 0));
    let gap = u16::from(rest.height > 8);
    let row = canvas.paragraph(rest, gap, &format!("{}.", words::plan(party.plan)), STRONG);
    draw_names(canvas, below(rest, row + gap), standings);
}

/// Returns the room that is left.
fn draw_code(canvas: &mut Canvas, area: Rect, code: &str) -> Rect {
    let scale = big_scale(code, i32::from(area.width) - 2, i32::from(area.height) * 2 / 3);
    let Some(scale) = scale.filter(|_| canvas.look.has_pixels()) else {
        let spaced: String = code.chars().flat_map(|letter| [letter, ' ']).collect();
        canvas.centre(area, 1, &spaced, PRIZE);
        return below(area, 2);
    };
    let [sign, rest] = rows(area, ((LETTER_HEIGHT + 2) * scale + 1) as u16 / 2);
    let mut painter = Painter::new(canvas, sign);
    let whole = painter.whole();
    painter.fill(whole, NIGHT);
    painter.big_in(Patch { y: scale, height: LETTER_HEIGHT * scale, ..whole }, code, TREASURE);
    rest
}

/// The latest to come is first, so that everyone sees their own name appear.
fn draw_names(canvas: &mut Canvas, area: Rect, standings: &Standings) {
    if standings.entries.is_empty() {
        canvas.line(area, 0).put("Nobody has come yet.", MUTED);
        return;
    }
    let columns: usize = standings.entries.iter().map(|entry| usize::from(width(&entry.member.name)) + 3).sum();
    let is_roomy = 3 * columns < usize::from(area.width) * usize::from(area.height);
    let (mut row, mut column) = (0, 0);
    for (shown, entry) in standings.entries.iter().rev().enumerate() {
        let chip = format!(" {} ", entry.member.name);
        let next_row = row + 1 + u16::from(is_roomy);
        let more = format!("+{} more", standings.entries.len() - shown);
        let kept = if next_row >= area.height { width(&more) + 1 } else { 0 };
        if column + width(&chip) + kept > area.width {
            if kept > 0 {
                canvas.line(area, row).at(column).put(&more, PLAIN);
                return;
            }
            (row, column) = (next_row, 0);
        }
        let style = canvas.look.chip(BLACK, colour_of(&entry.member));
        canvas.line(area, row).at(column).put(&chip, style);
        column += width(&chip) + 1;
    }
}
