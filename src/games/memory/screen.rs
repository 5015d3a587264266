//! The table on screen, with cards as large as the window allows.

use std::time::{Duration, Instant};

use super::cards::{Place, column_letter};
use super::rules::{Flip, Memory, View};
use super::text;
use crate::base::text::count;
use crate::game::{Direction, Pos, Scene, Seat};
use crate::games::screen::{Response, Screen, direction_of, draw_ghost_name, lead_of, seat_style};
use crate::term::palette::{self, ACCENT, GOOD, MUTED, PLAIN, PRIZE, STRONG, on};
use crate::term::{Canvas, Color, Hint, Key, Rect, centred};

const MISS_SHOWN: Duration = Duration::from_millis(1500);
const PAIR_SHOWN: Duration = Duration::from_millis(450);
const TURNING_MS: u16 = 120;
const PANEL_WIDTH: u16 = 26;
const LABEL_WIDTH: u16 = 2;
/// Width and height of a card, and the rows from one card to the next, largest first.
const CARD_SIZES: [(u16, u16, u16); 5] = [(11, 7, 8), (9, 5, 6), (7, 3, 4), (5, 3, 3), (3, 1, 2)];

#[derive(Default)]
pub struct TableScreen {
    cursor: Place,
    typing: Typing,
    /// The first card of the turn, which the view drops as soon as its pair is taken.
    first: Option<(Place, char)>,
    /// Finished turns stay on show for a moment, however fast play goes on.
    lingering: Vec<Lingering>,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Typing {
    #[default]
    Nothing,
    Letter,
    /// A 1 on the largest table, which may yet become 10.
    One,
    /// The Enter that habit adds to a typed place must not turn another card.
    Done,
}

struct Lingering {
    at: Place,
    face: char,
    paired: bool,
    until: Instant,
}

struct Layout {
    table: Rect,
    panel: Rect,
    card: (u16, u16, u16),
}

impl Layout {
    fn fit(area: Rect, size: u16) -> Self {
        let extent = |(width, height, pitch): (u16, u16, u16)| {
            (LABEL_WIDTH + 1 + size * (width + if width > 3 { 2 } else { 1 }), 1 + (size - 1) * pitch + height)
        };
        let fits = |card: &_| extent(*card).0 + PANEL_WIDTH + 3 <= area.width && extent(*card).1 <= area.height;
        let card = CARD_SIZES.into_iter().find(fits).unwrap_or(CARD_SIZES[4]);
        let (width, height) = extent(card);
        let whole = centred(area, width + 3 + PANEL_WIDTH, height.max(16));
        let panel = Rect::new(whole.x + width + 3, whole.y + 1, PANEL_WIDTH, whole.height.saturating_sub(1));
        Self { table: Rect { width, ..whole }, panel, card }
    }

    fn card(&self, Place(Pos(column, row)): Place) -> Rect {
        let (width, height, pitch) = self.card;
        let x = self.table.x + LABEL_WIDTH + 1 + column as u16 * (width + if width > 3 { 2 } else { 1 });
        Rect::new(x, self.table.y + 1 + row as u16 * pitch, width, height)
    }
}

/// Where rows of cards touch, half blocks leave a gap between them.
fn draw_edges(canvas: &mut Canvas, card: Rect, ground: Color, touching: bool) {
    if touching && canvas.look.unicode && canvas.look.has_colour() {
        canvas.fill(Rect { height: 1, ..card }, '▄', PLAIN.fg(ground));
        canvas.fill(Rect { y: card.bottom() - 1, height: 1, ..card }, '▀', PLAIN.fg(ground));
    } else if card.height > 1 {
        canvas.outline(card, PLAIN);
    }
}

fn draw_face(canvas: &mut Canvas, card: Rect, face: char, ground: Color, touching: bool) {
    canvas.fill(card, ' ', if canvas.look.has_colour() { on(palette::INK, ground) } else { PLAIN.reversed() });
    draw_edges(canvas, card, ground, touching);
    canvas.centre(card, card.height / 2, &face.to_string(), STRONG);
}

fn draw_back(canvas: &mut Canvas, card: Rect, fresh: bool, touching: bool) {
    canvas.fill(card, '░', on(palette::VIOLET, palette::PLUM));
    draw_edges(canvas, card, palette::PLUM, touching);
    if fresh {
        canvas.centre(card, card.height / 2, "new", STRONG.fg(palette::TREASURE));
    }
}

impl TableScreen {
    fn draw_card(&self, canvas: &mut Canvas, view: &View, scene: &Scene, at: Place, layout: &Layout) {
        let card = layout.card(at);
        let touching = layout.card.1 == layout.card.2;
        let lingering = self.lingering.iter().rfind(|shown| shown.at == at && shown.until > scene.now);
        let first = self.first.filter(|&(place, _)| place == at).map(|(_, face)| face);
        let turning = view.last.is_some_and(|last| last.at == at) && scene.progress(0, TURNING_MS) < 1.0;
        if let Some(shown) = lingering {
            canvas.redraw_in(shown.until - scene.now);
        }
        match first.or(lingering.map(|shown| shown.face)) {
            Some(face) => {
                let paired = lingering.is_some_and(|shown| shown.paired);
                let ground = if paired { palette::LIME } else { palette::IVORY };
                if turning {
                    canvas.animate();
                }
                let width = if turning { (card.width / 3) | 1 } else { card.width };
                draw_face(canvas, centred(card, width, card.height), face, ground, touching);
            }
            None if view.holds(at) => draw_back(canvas, card, view.fresh.contains(&at), touching),
            None => canvas.centre(card, card.height / 2, "·", MUTED),
        }
    }

    fn draw_panel(canvas: &mut Canvas, view: &View, scene: &Scene, area: Rect) {
        let players = view.points.len();
        let foot = 3 * (players as u16 + u16::from(scene.ghost.is_some()));
        let inside = canvas.panel(Rect { height: foot + 3, ..area }, "Score");
        for (row, seat) in (0..).step_by(3).zip(Seat::all(players)) {
            canvas
                .line(inside, row)
                .put(seat.letter(), seat_style(seat).reversed())
                .skip(1)
                .put(&scene.names[seat], seat_style(seat));
            canvas.right(inside, row, if scene.movers.contains(&seat) { "◂" } else { "" }, ACCENT);
            canvas.line(inside, row + 1).at(2).put(&count(view.points[seat], "point"), STRONG);
            canvas.right(inside, row + 1, &count(view.turns[seat], "turn"), MUTED);
        }
        if let Some(ghost) = scene.ghost {
            let points = ghost.view.figure("points");
            draw_ghost_name(canvas, inside, 3, &ghost.name);
            canvas.right(inside, 3, if ghost.over { "done" } else { "ghost" }, MUTED);
            canvas.line(inside, 4).at(2).put(&count(points, "point"), STRONG);
            canvas.right(inside, 4, &count(ghost.turns, "turn"), MUTED);
            let (lead, style) = lead_of(ghost, "points", view.points[Seat::FIRST]);
            canvas.line(inside, 5).at(2).put(&lead, style);
        }
        canvas.line(inside, foot).put(&format!("{} left", count(view.cards.len(), "card")), PLAIN);
        if let Some(par) = scene.variant.par.filter(|_| players == 1) {
            canvas.right(inside, foot - 1, &format!("par {par:.1}"), MUTED);
        }
        let notes = Rect { x: inside.x, width: inside.width, ..area };
        if view.last.is_some() {
            let style = if view.face_up().is_empty() { GOOD } else { PLAIN };
            canvas.line(notes, foot + 3).put(text::verdict(view), style);
        }
        let prompt = match view.face_up().len() {
            1 if scene.may_move() => "Now find its pair.".into(),
            _ => scene.whose_turn(),
        };
        canvas.line(notes, foot + 4).put(&prompt, if scene.may_move() { ACCENT } else { MUTED });
        if !view.fresh.is_empty() {
            canvas.paragraph(notes, foot + 5, text::FRESH_RULE, PRIZE);
        }
    }

    fn step(&mut self, view: &View, direction: Direction) {
        let Pos(column, row) = self.cursor.0.towards(direction);
        self.cursor = Place(Pos(column.rem_euclid(view.size), row.rem_euclid(view.size)));
    }

    fn flip_typed(&mut self, row: i16) -> Response<Flip> {
        self.typing = Typing::Done;
        Response::Play(Flip(Place(Pos(self.cursor.0.0, row))))
    }
}

impl Screen<Memory> for TableScreen {
    fn observe(&mut self, view: &View, scene: &Scene) {
        let Some(last) = view.last else { return };
        if scene.seat == Some(last.seat) && self.typing == Typing::Done {
            self.cursor = last.at;
        }
        let up = view.face_up();
        let first = std::mem::replace(&mut self.first, up.first().copied().filter(|_| up.len() == 1));
        let paired = up.is_empty();
        let (finished, shown_for) = match up.len() {
            0 => (first.into_iter().chain([(last.at, last.face)]).collect(), PAIR_SHOWN),
            1 => (Vec::new(), Duration::ZERO),
            _ => (up, MISS_SHOWN),
        };
        let until = scene.now + shown_for;
        self.lingering.retain(|shown| shown.until > scene.now && finished.iter().all(|&(at, _)| at != shown.at));
        self.lingering.extend(finished.into_iter().map(|(at, face)| Lingering { at, face, paired, until }));
    }

    fn draw(&self, view: &View, scene: &Scene, canvas: &mut Canvas, area: Rect) {
        let layout = Layout::fit(area, view.size as u16);
        let pointing = scene.seat.is_some() && !scene.movers.is_empty();
        for index in 0..view.size {
            let card = layout.card(Place(Pos(index, index)));
            let style = |current| if pointing && current == index { ACCENT } else { MUTED };
            let top = Rect { y: layout.table.y, ..card };
            canvas.centre(top, 0, &column_letter(index).to_string(), style(self.cursor.0.0));
            let side = Rect { x: layout.table.x, width: LABEL_WIDTH, ..card };
            canvas.right(side, card.height / 2, &(index + 1).to_string(), style(self.cursor.0.1));
        }
        for index in 0..view.size * view.size {
            let at = Place(Pos(index % view.size, index / view.size));
            self.draw_card(canvas, view, scene, at, &layout);
            canvas.clickable(layout.card(at), Key::Pick(index as usize));
        }
        if pointing {
            let card = layout.card(self.cursor);
            let around = Rect { x: card.x - 1, width: card.width + 2, ..card };
            let style = if scene.may_move() { ACCENT } else { MUTED };
            canvas.line(around, card.height / 2).put("►", style).skip(card.width).put("◄", style);
        }
        Self::draw_panel(canvas, view, scene, layout.panel);
    }

    fn key(&mut self, view: &View, scene: &Scene, key: &Key) -> Response<Flip> {
        if scene.seat.is_none() {
            return Response::Ignored;
        }
        match (std::mem::take(&mut self.typing), key) {
            (_, Key::Char(letter @ 'a'..='j')) if (*letter as i16 - 'a' as i16) < view.size => {
                self.cursor.0.0 = *letter as i16 - 'a' as i16;
                self.typing = Typing::Letter;
            }
            (Typing::Letter, Key::Char('1')) if view.size == 10 => {
                self.cursor.0.1 = 0;
                self.typing = Typing::One;
            }
            (Typing::Letter, Key::Char(digit @ '1'..='9')) => return self.flip_typed(*digit as i16 - '1' as i16),
            (Typing::One, Key::Char('0')) => return self.flip_typed(9),
            (Typing::Done, Key::Enter | Key::Char(' ')) => {}
            (_, Key::Pick(index)) => {
                self.cursor = Place(Pos(*index as i16 % view.size, *index as i16 / view.size));
                return Response::Play(Flip(self.cursor));
            }
            (_, Key::Enter | Key::Char(' ')) => return Response::Play(Flip(self.cursor)),
            _ => match direction_of(key) {
                Some(direction) => self.step(view, direction),
                None => return Response::Ignored,
            },
        }
        Response::Handled
    }

    fn hints(&self, _view: &View, scene: &Scene) -> Vec<Hint> {
        if scene.seat.is_none() {
            return Vec::new();
        }
        match self.typing {
            Typing::One => vec![Hint::new("enter", "row 1"), Hint::new("0", "row 10")],
            _ => vec![Hint::new("←↑↓→", "choose"), Hint::new("enter", "turn"), Hint::new("b2", "or type a place")],
        }
    }
}
