//! A tournament for the wall: the line to join by, the time left, the standings, and the best live match.

use std::time::{Duration, Instant};

use super::table;
use crate::base::text::count;
use crate::features::tournaments::model::Stage;
use crate::features::tournaments::standings::Standings;
use crate::features::tournaments::words;
use crate::fronts::screen::rooms::wall::{self, Banner};
use crate::fronts::screen::rooms::{podium, standings};
use crate::fronts::screen::{Action, Areas, Context, Page, Picture, Scroll, Shape, marquee};
use crate::model::MatchId;
use crate::rules::Seat;
use crate::session::Event;
use crate::term::palette::{MUTED, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Hint, Key, Rect, Size, below, beside_qr_code, columns, rows};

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
            canvas.paragraph(words, row + 1, &words::rule(&all.tournament), PLAIN);
            return;
        };
        let ranked = |seat: Seat| {
            let placing = all.of(snapshot.fixture.seats[seat].player().map(|player| player.id));
            placing.map_or(String::new(), |placing| format!("#{} ", placing.rank)) + &snapshot.name(seat)
        };
        let verdict = snapshot.ending.as_ref().map(|ending| match ending.result.winner {
            Some(winner) => format!("{} wins!", snapshot.name(winner)),
            None => "No winner.".into(),
        });
        let line_up = format!("{} vs {}", ranked(Seat::FIRST), ranked(Seat::SECOND));
        canvas.line(area, 0).put(&line_up, STRONG).skip(3).put(&verdict.unwrap_or_default(), PRIZE);
        picture.draw(context, canvas, below(area, 1));
    }
}

/// Returns the room that is left.
fn draw_banner(canvas: &mut Canvas, area: Rect, all: &Standings, context: &Context) -> Rect {
    let tournament = &all.tournament;
    let clock = table::clock(canvas, tournament, context);
    let timing = words::timing(tournament, context.time);
    let (figure, caption, in_brief) = match (clock.as_deref(), tournament.stage) {
        (Some(clock), Stage::Scheduled) => (clock, "starts in", &*timing),
        (Some(clock), _) if tournament.league.is_none() => (clock, "time left", clock),
        _ => ("", &*timing, &*timing),
    };
    wall::draw_banner(canvas, area, Banner { title: &tournament.title, figure, caption, in_brief })
}

/// Returns the room that is left.
fn draw_invitation(
    canvas: &mut Canvas,
    area: Rect,
    Standings { tournament, .. }: &Standings,
    context: &Context,
) -> Rect {
    if context.time >= tournament.ends {
        return wall::draw_stripe(canvas, area, "Time is up. The last matches are on.");
    }
    if !tournament.takes_entries() {
        return wall::draw_stripe(canvas, area, "Everyone plays everyone. Entries are closed.");
    }
    let url = words::url(tournament, context.address);
    wall::draw_ways_in(canvas, area, url, words::join_line(tournament, context.address))
}

impl Page for Projector {
    fn draw(&self, context: &Context, canvas: &mut Canvas, _areas: Areas) {
        let Some(all) = table::standings_of(context) else { return };
        let whole = Rect::new(0, 0, context.window.width, context.window.height - 1);
        let rest = draw_banner(canvas, whole, all, context);
        if !all.tournament.is_open() {
            return podium::draw(canvas, rest, all, &self.scroll, context.me.id(), 1.0);
        }
        let rest = draw_invitation(canvas, rest, all, context);
        let table_width = if rest.width >= 130 { 42 } else { 26 };
        // Until there is a match to show, the way in matters more than the room for one.
        let stage_width = if self.picture.is_some() { LEAST_MATCH.0 + 2 } else { 0 };
        let kept = Size::new(stage_width + table_width, LEAST_TABLE_ROWS);
        let may_enter = context.time < all.tournament.ends && all.tournament.takes_entries();
        let url = words::url(&all.tournament, context.address).filter(|_| may_enter);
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
        standings::draw(canvas, below(table, 1), all, &self.scroll, context.me.id());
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
