//! The race on screen: its keys, and the boats in motion.

use super::boats::{Boat, PUSH_MS, SAIL_MS, TUMBLE_MS};
use super::close_up::CloseUp;
use super::course::Course;
use super::overview::{self, Overview};
use super::panel::{self, Panel};
use super::scenery;
use crate::games::boat_race::rules::{BoatRace, Move, View};
use crate::games::screen::{Response, Screen};
use crate::rules::{Scene, Seat};
use crate::term::{Canvas, Hint, Key, Painter, Rect, rows_from_bottom};

const MAP_KEY: Key = Key::Char('m');

#[derive(Default)]
pub struct RiverScreen {
    /// The highlighted way to row.
    row: i16,
    /// The winding river, with the strength of all that is on it, is shown in place of the close-up.
    shows_map: bool,
}

/// What is on the water at one instant.
struct Moment<'a> {
    view: &'a View,
    scene: &'a Scene<'a>,
    boats: Vec<Boat>,
    /// Whose boat the close-up stays with.
    followed: Seat,
    is_under_way: bool,
    choice: Option<i16>,
}

impl Moment<'_> {
    fn draw_close_up(&self, canvas: &mut Canvas, area: Rect) {
        let Self { view, scene, boats, .. } = self;
        let [upper, lower] = rows_from_bottom(area, overview::height(area.height));
        let mut painter = Painter::new(canvas, upper);
        let close_up = CloseUp::fit(painter.whole(), boats[self.followed].position);
        close_up.paint_river(&mut painter, &view.river);
        let before_rivals = boats.len() - scene.rivals.len();
        for (index, boat) in boats.iter().enumerate().rev() {
            close_up.paint_boat(&mut painter, boat, index < before_rivals);
        }
        match self.choice {
            Some(chosen) => close_up.mark_landings(&mut painter, view, chosen),
            None if self.is_under_way => {}
            None => close_up.mark_rolls(&mut painter, &view.river, view.boats[self.followed]),
        }
        if scene.may_move() && self.choice.is_none() {
            painter.clickable(painter.whole(), Key::Enter);
        }
        close_up.mark_moves(&mut painter, view, scene);

        let mut painter = Painter::new(canvas, lower);
        let overview = Overview::fit(painter.whole());
        painter.still(("overview", &view.river), |painter| overview.paint_river(painter, &view.river));
        overview.paint_boats(&mut painter, boats);
        painter.clickable(painter.whole(), MAP_KEY);
    }

    fn draw_map(&self, canvas: &mut Canvas, area: Rect) {
        let river = &self.view.river;
        let mut painter = Painter::new(canvas, area);
        let course = Course::fit(painter.whole());
        painter.still(("river", river), |painter| scenery::paint(painter, course, river));
        // No boat rests on a trap or a current, so a sign in midstream hides none.
        for (index, boat) in self.boats.iter().enumerate().rev() {
            let is_beside_first = index > 0 && boat.column() == self.boats[0].column();
            let reach = course.reach_of(boat.column());
            let y = reach.midstream() - if is_beside_first { 2 } else { 0 };
            let text = if reach.flows_left { format!("◄{}", boat.sign) } else { format!("{}►", boat.sign) };
            painter.label(course.place(boat.column()).x, y, &text, boat.style(painter.look));
        }
        canvas.clickable(area, MAP_KEY);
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
            canvas.animate(area);
        }
        let choice = (scene.may_move() && view.waiting_roll().is_some()).then_some(self.row);
        let under_way = voyage.filter(|_| is_moving).map(|last| last.seat);
        let followed = scene.you.or(under_way).unwrap_or(view.mover());
        let boats = Boat::all(view, scene, voyage);
        let moment = Moment { view, scene, boats, followed, is_under_way: under_way == Some(followed), choice };
        if self.shows_map {
            moment.draw_map(canvas, picture);
        } else {
            moment.draw_close_up(canvas, picture);
        }

        let tumble = scene.progress(0, TUMBLE_MS);
        let is_tumbling = tumble < 1.0 && voyage.is_none_or(|last| last.row.is_none());
        let rolled = view.waiting_roll().or(view.last.map(|last| last.roll));
        let die = rolled.map(|face| if is_tumbling { (face + (tumble * 4.0) as i16) % 6 + 1 } else { face });
        let columns = moment.boats[..view.boats.len()].iter().map(Boat::column).collect();
        Panel { view, scene, columns, die, choice, is_moving }.draw(canvas, beneath);
    }

    fn key(&mut self, view: &View, scene: &Scene, key: &Key) -> Response<Move> {
        if *key == MAP_KEY {
            self.shows_map = !self.shows_map;
            return Response::Handled;
        }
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
        let mut hints = match view.waiting_roll() {
            _ if !scene.may_move() => Vec::new(),
            Some(_) => vec![Hint::new("←→", "oars"), Hint::new("space", "sail")],
            None => vec![Hint::new("space", "roll")],
        };
        // A lesson and a review have keys of their own to list.
        hints.extend(scene.marks.is_none().then_some(Hint::new("m", if self.shows_map { "close-up" } else { "map" })));
        hints
    }
}
