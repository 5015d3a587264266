//! An open round, for those who have no board: the count, and then how far everyone has come.

use std::cmp::Reverse;
use std::time::Instant;

use super::bars::{self, Bar};
use crate::base::text::clock_face;
use crate::features::parties::following::Following;
use crate::features::parties::model::Party;
use crate::features::parties::words;
use crate::fronts::screen::rooms::wall::{self, Banner};
use crate::fronts::screen::{Areas, Context, marquee};
use crate::term::palette::{ACCENT, NIGHT, PLAIN, PRIZE, TREASURE};
use crate::term::{Canvas, Margin, Painter, Rect, below, centred, rows, rows_from_bottom};

/// The page's header and its body together.
pub fn whole(areas: Areas) -> Rect {
    Rect { y: 0, height: areas.body.bottom(), ..areas.body }
}

/// With the game's point, for whoever has never played it.
pub fn draw_count(canvas: &mut Canvas, areas: Areas, party: &Party, until: Instant, now: Instant) {
    let area = whole(areas);
    let [picture, text] = rows_from_bottom(area, if areas.is_narrow { 7 } else { 4 });
    let [poster, sign] = rows(picture, marquee::most_rows(picture).min(picture.height / 2));
    marquee::draw_name(canvas, poster, party.variant.about().title, party.variant.about(), 1.0);
    let figure = canvas.count_down(until.saturating_duration_since(now)).max(1).to_string();
    let mut painter = Painter::new(canvas, sign);
    painter.detail(painter.whole(), NIGHT);
    if !painter.big_in(painter.whole().inset(2), &figure, TREASURE) {
        canvas.centre(sign, sign.height / 2, &figure, PRIZE);
    }
    let text = centred(text, 78, text.height);
    canvas.line(text, 1).put(&words::round(party), ACCENT);
    canvas.paragraph(text, 2, party.variant.point, PLAIN);
}

/// It shows no board and no score, as those who still play may see it.
pub fn draw_progress(canvas: &mut Canvas, areas: Areas, following: &Following, until: Instant, context: &Context) {
    let standings = &following.standings;
    let (done, runs) = standings.runs_done();
    let clock = clock_face(canvas.count_down(until.saturating_duration_since(context.now)));
    let caption = format!("{done} of {runs} done");
    let title = words::round(&standings.party);
    let in_brief = if areas.is_narrow { clock.clone() } else { format!("{caption} · {clock}") };
    let banner = Banner { title: &title, figure: &clock, caption: &caption, in_brief: &in_brief };
    let rest = wall::draw_banner(canvas, whole(areas), banner);

    let entries = &standings.entries;
    let mut order: Vec<_> = (0..entries.len()).filter(|&index| entries[index].has_run).collect();
    order.sort_by_key(|&index| Reverse((entries[index].is_done, standings.tenths_done[index])));
    let own = standings.index_of(following.player()).and_then(|own| order.iter().position(|&index| index == own));
    let bar = |place: usize| {
        let entry = &entries[order[place]];
        let figure = match entry {
            _ if entry.is_done => "done",
            _ if !entry.is_here => "away",
            _ => "",
        };
        let part = f32::from(standings.tenths_done[order[place]]) / 10.0;
        Bar { member: &entry.member, place: String::new(), part, figure: figure.into(), is_done: entry.is_done }
    };
    bars::draw(canvas, below(rest, 1).inner(Margin::new((!areas.is_narrow).into(), 0)), order.len(), own, bar);
}
