//! While a party gathers: its code, the ways in, and the names as they come.

use super::bars::colour_of;
use crate::base::text::count;
use crate::features::parties::following::Following;
use crate::features::parties::model::Member;
use crate::features::parties::standings::Standings;
use crate::features::parties::words;
use crate::fronts::screen::rooms::wall;
use crate::fronts::screen::{Areas, Context};
use crate::fronts::shared::sentences;
use crate::term::palette::{ACCENT, BLACK, MUTED, NIGHT, PLAIN, PRIZE, STRONG, TREASURE};
use crate::term::{
    Canvas, LETTER_HEIGHT, Margin, Painter, Patch, Rect, Size, below, beside_qr_code, big_scale, big_width, rows,
    rows_from_bottom, width,
};

/// What the code, the plan and a few names need beside or above the QR code.
const BESIDE_QR_CODE: Size = Size::new(40, 11);

const WALL_WIDTH: u16 = 120;

pub fn draw(canvas: &mut Canvas, areas: Areas, following: &Following, context: &Context) {
    let standings = &following.standings;
    let party = &standings.party;
    let crowd = count(standings.entries.len(), "player");
    canvas.line(areas.header, 0).put(&format!("Party {}", party.code), ACCENT).end(&crowd, STRONG);
    let url = sentences::invite_url(context.address, &party.code);
    let rest = match party.is_locked {
        true => wall::draw_stripe(canvas, areas.body, "The party is locked."),
        false => {
            wall::draw_ways_in(canvas, areas.body, url.clone(), sentences::join_line(context.address, &party.code))
        }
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

/// How the names are set, largest first.
#[derive(Clone, Copy, PartialEq)]
enum Lettering {
    Big,
    Spaced,
    Dense,
}

impl Lettering {
    /// With the room beneath it.
    fn rows(self) -> u16 {
        match self {
            Self::Big => 4,
            Self::Spaced => 2,
            Self::Dense => 1,
        }
    }

    fn columns(self, name: &str) -> u16 {
        2 + big_width(name).filter(|_| self == Self::Big).map_or(width(name), |columns| columns as u16)
    }

    /// For as many as fit.
    fn places(self, area: Rect, members: &[&Member]) -> Vec<Rect> {
        let mut next = Rect { height: self.rows(), ..area };
        let mut place = |member: &&Member| {
            next.width = self.columns(&member.label());
            if next.right() > area.right() {
                (next.x, next.y) = (area.x, next.bottom());
            }
            let place = next;
            next.x = next.right() + 1;
            (area.intersection(place) == place).then_some(place)
        };
        members.iter().map_while(&mut place).collect()
    }
}

/// The latest to come is first, so that everyone sees their own name appear.
fn draw_names(canvas: &mut Canvas, area: Rect, standings: &Standings) {
    let members: Vec<_> = standings.entries.iter().rev().map(|entry| &entry.member).collect();
    if members.is_empty() {
        canvas.line(area, 0).put("Nobody has come yet.", MUTED);
        return;
    }
    let is_wall = canvas.look.has_pixels() && canvas.area().width >= WALL_WIDTH;
    let mut letterings = [Lettering::Big, Lettering::Spaced, Lettering::Dense].into_iter().skip((!is_wall).into());
    let fitting = letterings.find(|lettering| lettering.places(area, &members).len() == members.len());
    let [names, last_row] = rows_from_bottom(area, fitting.is_none().into());
    let lettering = fitting.unwrap_or(Lettering::Dense);
    let places = lettering.places(names, &members);
    canvas.line(last_row, 0).put(&format!("and {} more", members.len() - places.len()), PLAIN);
    for (member, place) in members.into_iter().zip(places) {
        let chip = canvas.look.chip(BLACK, colour_of(member));
        if lettering != Lettering::Big {
            canvas.line(place, 0).put(&format!(" {} ", member.label()), chip);
            continue;
        }
        let mut painter = Painter::new(canvas, place);
        let sign = Patch { height: LETTER_HEIGHT + 2, ..painter.whole() };
        painter.fill(sign, colour_of(member));
        if !painter.big_in(sign.inset(1), &member.label(), BLACK) {
            painter.label(1, 2, &member.label(), chip);
        }
    }
}
