//! The race on screen: its keys, and the boats in motion.

use super::art::BOATS;
use super::course::Course;
use super::panel::{self, Panel};
use super::scenery;
use crate::games::boat_race::river::{self, Column};
use crate::games::boat_race::rules::{BoatRace, Move, View, Voyage};
use crate::games::screen::{Response, Screen, mark_move};
use crate::games::seats::{GHOST_COLOUR, GHOST_SIGN, seat_colour};
use crate::rules::{Ghost, Scene, Seat};
use crate::term::palette::{BLACK, STRONG, TREASURE, WATER, WHITE, on};
use crate::term::{Canvas, Color, Hint, Key, Painter, Patch, Rect, Sprite, rows_from_bottom};

/// The die tumbles, the boat sails, and then it is pushed: each ends at these milliseconds.
const TUMBLE_MS: u16 = 120;
const SAIL_MS: u16 = 300;
const PUSH_MS: u16 = 480;

#[derive(Default)]
pub struct RiverScreen {
    /// The highlighted way to row.
    row: i16,
}

struct Boat {
    lane: Seat,
    /// In columns, with a fraction while it moves.
    position: f32,
    colour: Color,
    sign: &'static str,
}

impl Boat {
    /// The two cells of its hull that bear its sign.
    fn hull(&self, course: Course) -> Patch {
        let at = |column: f32| {
            let column = column as Column;
            Patch { y: course.reach_of(column).waterline(self.lane) - 2, height: 2, ..course.place(column) }
        };
        let hull = at(self.position.floor()).towards(at(self.position.ceil()), self.position.fract());
        Patch { y: hull.y / 2 * 2, ..hull }
    }

    fn paint(&self, painter: &mut Painter, course: Course) {
        let hull = self.hull(course);
        let sprite = Sprite::fitting(&BOATS, 4 * course.column_width(), course.water_height() * 2 / 3 + 1);
        let sprite = sprite.coloured(self.colour).mirrored(course.reach_of(self.position.round() as Column).flows_left);
        // The largest drawing has a keel beneath the row that bears the sign.
        let keel = if sprite.height() / sprite.scale() > 8 { sprite.scale() } else { 0 };
        painter.sprite(hull.x + 1 - sprite.width() / 2, hull.bottom() + keel - sprite.height(), sprite);
    }

    fn label(&self, painter: &mut Painter, course: Course) {
        let hull = self.hull(course);
        if !painter.look.has_pixels() {
            painter.label(hull.x - 1, hull.y, "◥ ◤", on(self.colour, WATER).bold());
        }
        painter.label(hull.x, hull.y, self.sign, painter.look.chip(BLACK, self.colour));
    }
}

/// Where a boat is, part of the way through its voyage.
fn sailing(last: Voyage, scene: &Scene) -> f32 {
    let between = |from: f32, to: Column, part: f32| from + (f32::from(to) - from) * part;
    // After a choice of oar the die has tumbled already.
    let sets_out = if last.row.is_some() { 0 } else { TUMBLE_MS };
    let landed = between(last.from.into(), last.landing(), scene.progress(sets_out, SAIL_MS));
    between(landed, last.to, scene.progress(SAIL_MS, PUSH_MS))
}

fn boats(view: &View, scene: &Scene, voyage: Option<Voyage>) -> Vec<Boat> {
    let boat = |seat| {
        let position = voyage.filter(|last| last.seat == seat).map(|last| sailing(last, scene));
        let position = position.unwrap_or(view.boats[seat].into());
        Boat { lane: seat, position, colour: seat_colour(seat), sign: seat.letter() }
    };
    // A race alone leaves the second lane free.
    let ghost = |ghost: &Ghost| {
        let position = ghost.view.figure("column") as f32;
        Boat { lane: Seat::SECOND, position, colour: GHOST_COLOUR, sign: GHOST_SIGN }
    };
    Seat::all(view.boats.len()).map(boat).chain(scene.ghost.into_iter().chain(scene.rivals).map(ghost)).collect()
}

/// A mark in the boat's lane for each place where it could land.
fn mark_landings(painter: &mut Painter, course: Course, view: &View, chosen: i16) {
    let seat = view.mover();
    for (row, _) in view.choices() {
        let landing = river::landing(view.boats[seat], view.waiting_roll().unwrap_or(0) + row);
        let place = course.place(landing);
        let y = course.reach_of(landing).midstream() - 2;
        if row == chosen {
            painter.label(place.x, y, "▼▼", painter.look.chip(BLACK, TREASURE));
        } else {
            painter.label(place.x, y, "··", STRONG.fg(WHITE).bg(WATER));
        }
        painter.clickable(place.resized(course.column_width(), place.height), Key::Pick((row + 1) as usize));
    }
}

/// One above the other, since they are only a column apart.
fn mark_moves(painter: &mut Painter, course: Course, view: &View, scene: &Scene) {
    for (marked, is_better) in scene.marked() {
        let (Move::Row(row), Some(roll)) = (marked, view.waiting_roll()) else { continue };
        let landing = river::landing(view.boats[view.mover()], roll + row);
        let reach = course.reach_of(landing);
        let y = reach.midstream() + if !is_better || reach.water.height <= 4 { -2 } else { 2 };
        mark_move(painter, course.place(landing), y, is_better, scene);
    }
}

impl Screen<BoatRace> for RiverScreen {
    fn observe(&mut self, _before: Option<&View>, _view: &View, _scene: &Scene) {
        self.row = 0;
    }

    fn draw(&self, view: &View, scene: &Scene, canvas: &mut Canvas, area: Rect) {
        let [picture, beneath] = rows_from_bottom(area, panel::height(area));
        let voyage = view.last.filter(|_| view.waiting_roll().is_none());
        let motion_ms = match voyage {
            Some(last) if last.landing() != last.to => PUSH_MS,
            Some(_) => SAIL_MS,
            None => TUMBLE_MS,
        };
        let is_moving = scene.progress(0, motion_ms) < 1.0;
        if is_moving {
            canvas.animate();
        }
        let choice = (scene.may_move() && view.waiting_roll().is_some()).then_some(self.row);
        let boats = boats(view, scene, voyage);

        let mut painter = Painter::new(canvas, picture);
        let course = Course::fit(painter.whole());
        painter.still(("river", &view.river), |painter| scenery::paint(painter, course, &view.river));
        boats.iter().for_each(|boat| boat.paint(&mut painter, course));
        match choice {
            Some(chosen) => mark_landings(&mut painter, course, view, chosen),
            None if scene.may_move() => painter.clickable(course.picture, Key::Enter),
            None => {}
        }
        mark_moves(&mut painter, course, view, scene);
        boats.iter().for_each(|boat| boat.label(&mut painter, course));
        painter.still(("labels", &view.river), |painter| scenery::label(painter, course, &view.river));

        let tumble = scene.progress(0, TUMBLE_MS);
        let is_tumbling = tumble < 1.0 && voyage.is_none_or(|last| last.row.is_none());
        let rolled = view.waiting_roll().or(view.last.map(|last| last.roll));
        let die = rolled.map(|face| if is_tumbling { (face + (tumble * 4.0) as i16) % 6 + 1 } else { face });
        let columns = boats[..view.boats.len()].iter().map(|boat| boat.position.round() as Column).collect();
        Panel { view, scene, columns, die, choice, is_moving }.draw(canvas, beneath);
    }

    fn key(&mut self, view: &View, scene: &Scene, key: &Key) -> Response<Move> {
        let choices = view.choices();
        let Some(&(lowest, _)) = choices.first().filter(|_| scene.may_move()) else {
            return match key.acts() {
                true if scene.may_move() => Response::Play(Move::Roll),
                // It may be held down, to roll on as soon as the turn comes back.
                true if scene.seat.is_some() => Response::Handled,
                _ => Response::Ignored,
            };
        };
        if key.acts() {
            return Response::Play(Move::Row(self.row));
        }
        match key {
            Key::Left | Key::Char('-' | 'h') => self.row = (self.row - 1).max(lowest),
            Key::Right | Key::Char('+' | 'l') => self.row = (self.row + 1).min(1),
            Key::Pick(choice) => return Response::Play(Move::Row(*choice as i16 - 1)),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn keys_for(&self, chosen: Move) -> String {
        match chosen {
            Move::Row(row) if row > self.row => "→, then space".into(),
            Move::Row(row) if row < self.row => "←, then space".into(),
            _ => "space".into(),
        }
    }

    fn hints(&self, view: &View, scene: &Scene) -> Vec<Hint> {
        if !scene.may_move() {
            return Vec::new();
        }
        match view.waiting_roll() {
            Some(_) => vec![Hint::new("←→", "choose"), Hint::new("space", "sail")],
            None => vec![Hint::new("space", "roll")],
        }
    }
}
