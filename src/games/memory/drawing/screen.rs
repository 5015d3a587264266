//! The table on screen, with cards as large as the window allows.

use std::time::{Duration, Instant};

use super::art::{self, FELT};
use super::layout::{self, Spread};
use super::panel;
use crate::games::memory::board::{Place, column_letter};
use crate::games::memory::rules::{Flip, Memory, POINTS_FOR_A_PAIR, View};
use crate::games::screen::{Response, Screen, direction_of, mark_move};
use crate::rules::{Direction, Pos, Scene};
use crate::term::palette::{BLACK, MIST, SILVER, TREASURE, WHITE, on};
use crate::term::{Canvas, Hint, Key, Painter, Patch, Rect, between};

const MISS_SHOWN: Duration = Duration::from_millis(1500);
const PAIR_SHOWN: Duration = Duration::from_millis(650);
/// A card turns, and then the points for a pair float up: each ends at these milliseconds.
const TURNING_MS: u16 = 180;
const POINTS_MS: u16 = 420;
/// From this height the chosen card has a gold border too. In an ordinary window that would cost too many bytes a key.
const RINGED: i32 = 13;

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

/// A card part of the way over: `part` runs from 0, with the old side up, to 1. Says which side shows.
fn turning(card: Patch, part: f32) -> (Patch, bool) {
    let narrowed = between(1, card.width, (2.0 * part - 1.0).abs());
    (card.resized(narrowed + (card.width - narrowed) % 2, card.height), part >= 0.5)
}

fn is_pointing(scene: &Scene) -> bool {
    scene.seat.is_some() && !scene.movers.is_empty()
}

impl TableScreen {
    /// The face that a card shows, and whether it has made a pair.
    fn showing(&self, at: Place, now: Instant) -> Option<(char, bool)> {
        let first = self.first.filter(|&(place, _)| place == at).map(|(_, face)| (face, false));
        let lingering = self.lingering.iter().rfind(|shown| shown.at == at && shown.until > now);
        first.or(lingering.map(|shown| (shown.face, shown.paired)))
    }

    fn paint_card(&self, painter: &mut Painter, view: &View, scene: &Scene, at: Place, card: Patch) {
        let is_ringed = at == self.cursor && is_pointing(scene) && card.height >= RINGED;
        let Some((face, is_paired)) = self.showing(at, scene.now) else {
            if !view.holds(at) {
                return art::paint_gap(painter, card);
            }
            art::paint_back(painter, card, if is_ringed { TREASURE } else { MIST });
            if view.fresh.contains(&at) {
                let mark = if card.width >= 5 { "new" } else { "+" };
                painter.label_across(card, art::label_row(card), mark, painter.look.chip(BLACK, TREASURE));
            }
            return;
        };
        let edge = if is_paired || is_ringed { TREASURE } else { WHITE };
        let is_latest = view.last.is_some_and(|last| last.at == at);
        match turning(card, if is_latest { scene.progress(0, TURNING_MS) } else { 1.0 }) {
            (narrowed, true) => art::paint_face(painter, narrowed, face, edge),
            (narrowed, false) => art::paint_back(painter, narrowed, edge),
        }
        let rise = scene.progress(TURNING_MS, POINTS_MS);
        if is_latest && is_paired && rise > 0.0 && rise < 1.0 {
            let y = between(card.middle().1, card.y - 2, rise);
            painter.label_across(card, y, &format!("+{POINTS_FOR_A_PAIR}"), painter.look.chip(BLACK, TREASURE));
        }
    }

    fn label_edges(&self, painter: &mut Painter, spread: &Spread, size: i16, is_pointing: bool) {
        let plain = on(if painter.look.has_shades() { WHITE } else { BLACK }, FELT);
        let lit = painter.look.chip(BLACK, TREASURE);
        let style = |is_current| if is_pointing && is_current { lit } else { plain };
        let corner = spread.card(Place::default());
        for index in 0..size {
            let card = spread.card(Place(Pos(index, index)));
            let letter = column_letter(index).to_string();
            painter.label_across(card, corner.y - 2, &letter, style(self.cursor.0.0 == index));
            let number = (index + 1).to_string();
            let x = (corner.x - 2).max(2) - number.len() as i32;
            painter.label(x, art::label_row(card), &number, style(self.cursor.0.1 == index));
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
    fn observe(&mut self, before: Option<&View>, view: &View, scene: &Scene) {
        // After a jump in a replay, what was on show has nothing to do with this position.
        if before.is_none() && scene.seat.is_none() {
            self.first = None;
            self.lingering.clear();
        }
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
        let [table, beside] = layout::divide(area);
        for shown in self.lingering.iter().filter(|shown| shown.until > scene.now) {
            canvas.redraw_in(shown.until - scene.now);
        }
        let has_paired = view.face_up().is_empty();
        if view.last.is_some() && scene.progress(0, if has_paired { POINTS_MS } else { TURNING_MS }) < 1.0 {
            canvas.animate(area);
        }
        let mut painter = Painter::new(canvas, table);
        let spread = Spread::fit(painter.whole(), view.size.into());
        painter.fill(painter.whole(), FELT);
        self.label_edges(&mut painter, &spread, view.size, is_pointing(scene));
        for index in 0..view.size * view.size {
            let at = Place(Pos(index % view.size, index / view.size));
            self.paint_card(&mut painter, view, scene, at, spread.card(at));
            painter.clickable(spread.target(at), Key::Pick(index as usize));
        }
        for (Flip(at), is_better) in scene.marked() {
            let card = spread.card(at);
            mark_move(&mut painter, card, (card.bottom() - 2).max(card.y) / 2 * 2, is_better, scene);
        }
        if is_pointing(scene) {
            let chosen = spread.card(self.cursor);
            let style = painter.look.chip(BLACK, if scene.may_move() { TREASURE } else { SILVER });
            painter.label(chosen.x - 1, art::label_row(chosen), ">", style);
            painter.label(chosen.right(), art::label_row(chosen), "<", style);
        }
        panel::draw(canvas, beside, view, scene);
    }

    fn key(&mut self, view: &View, scene: &Scene, key: &Key) -> Response<Flip> {
        if scene.seat.is_none() {
            return Response::Ignored;
        }
        match (std::mem::take(&mut self.typing), key) {
            (typed, Key::Char(letter @ 'a'..='j')) if (*letter as i16 - 'a' as i16) < view.size => {
                let first_row = Flip(self.cursor);
                self.cursor.0.0 = *letter as i16 - 'a' as i16;
                self.typing = Typing::Letter;
                // The next place has begun, so that 1 was no 10.
                if typed == Typing::One {
                    return Response::Play(first_row);
                }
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

    fn keys_for(&self, Flip(place): Flip) -> String {
        place.to_string()
    }

    fn hints(&self, _view: &View, scene: &Scene) -> Vec<Hint> {
        if scene.seat.is_none() {
            return Vec::new();
        }
        match self.typing {
            Typing::One => vec![Hint::new("enter", "row 1"), Hint::new("0", "row 10")],
            _ => vec![Hint::new("←↑↓→", "choose"), Hint::new("enter", "turn"), Hint::new("b2", "or type it")],
        }
    }
}
