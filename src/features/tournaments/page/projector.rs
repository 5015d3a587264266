//! A tournament for the wall: the line to join by, the time left, the standings, and the best live match.

use std::time::{Duration, Instant};

use super::{podium, table};
use crate::base::text::count;
use crate::features::tournaments::model::Stage;
use crate::features::tournaments::standings::Standings;
use crate::features::tournaments::words;
use crate::fronts::screen::{Action, Areas, Context, Page, Picture, Scroll, Shape, marquee};
use crate::model::MatchId;
use crate::rules::Seat;
use crate::session::Event;
use crate::term::palette::{ACCENT, BLACK, MUTED, NIGHT, PLAIN, PRIZE, STRONG, TREASURE, WHITE, on};
use crate::term::{
    Canvas, Hint, Key, LETTER_HEIGHT, Painter, Patch, Rect, Size, below, beside_qr_code, big_scale, big_width, columns,
    rows, width,
};

const RESULT_SHOWN: Duration = Duration::from_secs(4);
/// A match in which nobody moves for this long gives way to another.
const DULL_AFTER: Duration = Duration::from_secs(30);
/// The least that a game's screen needs, with a row for who plays.
const LEAST_MATCH: (u16, u16) = (40, 18);
const LEAST_TABLE_ROWS: u16 = 6;

pub struct Projector {
    scroll: Scroll,
    picture: Option<Picture>,
    /// From then on, the best other match is put up.
    moves_on_at: Instant,
}

impl Projector {
    pub fn new(context: &Context) -> Self {
        Self { scroll: Scroll::default(), picture: None, moves_on_at: context.now }
    }

    fn next_match<'a>(&self, context: &Context<'a>) -> Option<&'a MatchId> {
        let shown = self.picture.as_ref().map(|picture| &picture.snapshot.fixture.id);
        table::standings_of(context).filter(|all| all.tournament.is_open())?.live.iter().find(|&id| Some(id) != shown)
    }

    fn draw_match(&self, canvas: &mut Canvas, area: Rect, all: &Standings, context: &Context) {
        let variant = all.tournament.variant;
        let Some(picture @ Picture { snapshot, .. }) = &self.picture else {
            let [poster, words] = rows(area, marquee::most_rows(area).min(area.height / 2));
            marquee::draw_name(canvas, poster, variant.about().title, variant.about(), 1.0);
            let row = canvas.paragraph(words, 1, variant.point, STRONG);
            canvas.paragraph(words, row + 1, words::RULE, PLAIN);
            return;
        };
        let ranked = |seat: Seat| {
            let placing = all.of(snapshot.fixture.seats[seat].player().map(|player| player.id));
            placing.map_or(String::new(), |placing| format!("#{} ", placing.rank)) + &snapshot.names[seat]
        };
        let verdict = snapshot.ending.as_ref().map(|ending| match ending.result.winner {
            Some(winner) => format!("{} wins!", snapshot.names[winner]),
            None => "No winner.".into(),
        });
        let line_up = format!("{} vs {}", ranked(Seat::FIRST), ranked(Seat::SECOND));
        canvas.line(area, 0).put(&line_up, STRONG).skip(3).put(&verdict.unwrap_or_default(), PRIZE);
        picture.draw(context, canvas, below(area, 1));
    }
}

/// The title and the clock in big letters, as far as the window and the font allow.
fn draw_banner(canvas: &mut Canvas, area: Rect, all: &Standings, context: &Context) {
    let tournament = &all.tournament;
    let clock = table::clock(canvas, tournament, context);
    let timing = words::timing(tournament, context.time);
    if area.height < 3 {
        canvas
            .line(area, 0)
            .fit(&tournament.title, ACCENT)
            .end(&clock.filter(|_| tournament.stage == Stage::Running).unwrap_or(timing), PRIZE);
        return;
    }
    let mut painter = Painter::new(canvas, area);
    let whole = painter.whole();
    painter.fill(whole, NIGHT);
    let tallest = (whole.height - 2) / LETTER_HEIGHT;
    let clock_width = clock.as_deref().and_then(big_width).unwrap_or(0) * tallest;
    let clock_x = whole.width - 3 - clock_width;
    let top = |scale| (whole.height - LETTER_HEIGHT * scale) / 2;
    painter.big(clock_x, top(tallest), clock.as_deref().unwrap_or(""), tallest, TREASURE);
    let caption = match (&clock, tournament.stage) {
        (Some(_), Stage::Scheduled) => "starts in",
        (Some(_), _) => "time left",
        (None, _) => &timing,
    };
    let caption_x = clock_x - caption.len() as i32 - 2;
    painter.label(caption_x, whole.height / 2, caption, on(WHITE, NIGHT));
    let room = Patch::new(3, 1, caption_x - 6, whole.height - 2);
    match big_scale(&tournament.title, room.width, room.height) {
        Some(scale) => painter.big(room.x, top(scale), &tournament.title, scale, WHITE),
        None => painter.label(room.x, whole.height / 2, &tournament.title, on(WHITE, NIGHT).bold()),
    }
}

/// The ways to join, on a stripe. Returns the room that is left.
fn draw_invitation(canvas: &mut Canvas, area: Rect, is_tall: bool, all: &Standings, context: &Context) -> Rect {
    let line = words::join_line(&all.tournament, context.address);
    let url = words::url(&all.tournament, context.address);
    let is_narrow = area.width < width(&line) + 20;
    let lines = match url {
        _ if context.time >= all.tournament.ends => vec!["Time is up. The last matches are on.".into()],
        url if is_narrow => url.into_iter().chain([line]).collect(),
        Some(url) => vec![format!("To play, open   {url}"), format!("or type   {line}")],
        None => vec![format!("To play, type:   {line}")],
    };
    let padding = u16::from(is_tall);
    let [stripe, rest] = rows(area, lines.len() as u16 + 2 * padding);
    let style = canvas.look.chip(BLACK, TREASURE).bold();
    canvas.fill(stripe, ' ', style);
    for (row, words) in (padding..).zip(&lines) {
        canvas.centre(stripe, row, words, style);
    }
    rest
}

impl Page for Projector {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let Some(all) = table::standings_of(context) else { return };
        let whole = Rect::new(0, 0, context.window.width, context.window.height - 1);
        let banner_rows = match whole.height {
            _ if !canvas.look.has_pixels() || areas.is_narrow => 1,
            45.. => 6,
            28.. => 4,
            _ => 1,
        };
        let [banner, rest] = rows(whole, banner_rows);
        draw_banner(canvas, banner, all, context);
        if !all.tournament.is_open() {
            return podium::draw(canvas, rest, all, &self.scroll, context);
        }
        let rest = below(draw_invitation(canvas, rest, banner_rows > 1, all, context), u16::from(banner_rows > 1));
        let table_width = if rest.width >= 130 { 42 } else { 26 };
        // Until there is a match to show, the way in matters more than the room for one.
        let stage_width = if self.picture.is_some() { LEAST_MATCH.0 + 2 } else { 0 };
        let kept = Size::new(stage_width + table_width, LEAST_TABLE_ROWS);
        let url = words::url(&all.tournament, context.address).filter(|_| context.time < all.tournament.ends);
        let rest = beside_qr_code(canvas, rest, kept, url);
        let has_room = rest.width >= LEAST_MATCH.0 + table_width + 2 && rest.height >= LEAST_MATCH.1;
        let mut table = rest;
        if has_room {
            let [stage, beside] = columns(rest, rest.width - table_width - 2);
            self.draw_match(canvas, stage, all, context);
            table = Rect { width: table_width, ..beside };
        }
        let crowd = format!("{}, {} live", count(all.entries.len(), "entrant"), all.live.len());
        canvas.line(table, 0).put(&crowd, MUTED);
        table::draw_scrolled(canvas, below(table, 1), all, &self.scroll, context);
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        vec![Hint::new("esc", "leave")]
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        if self.scroll.key(key) { Action::Stay } else { Action::Pass }
    }

    fn hear(&mut self, event: &Event, context: &Context) {
        let Event::Snapshot(snapshot) = event else { return };
        let shown = self.picture.as_mut().filter(|picture| picture.snapshot.fixture.id == snapshot.fixture.id);
        if shown.as_ref().is_none_or(|picture| picture.snapshot.progress() != snapshot.progress()) {
            self.moves_on_at = context.now + if snapshot.ending.is_some() { RESULT_SHOWN } else { DULL_AFTER };
        }
        match shown {
            Some(picture) => picture.show(snapshot.clone(), context),
            None => self.picture = Some(Picture::new(snapshot.clone(), None, context)),
        }
    }

    fn alarm(&self, context: &Context) -> Option<Instant> {
        self.next_match(context).map(|_| self.moves_on_at)
    }

    fn ring(&mut self, context: &Context) -> Action {
        self.moves_on_at = context.now + RESULT_SHOWN;
        self.next_match(context).cloned().map_or(Action::Stay, Action::LookIn)
    }

    fn share(&self, context: &Context) -> Option<String> {
        words::url(&table::standings_of(context)?.tournament, context.address)
    }

    fn shape(&self) -> Shape {
        Shape::Painted
    }
}
