//! The Deep on screen: the map in motion, what each move would do, and the panel.

use std::time::Instant;

use super::commentary::commentary;
use super::controls::{Controls, pick_of};
use super::motion::{Moment, Motion};
use super::{panel, previews, stairs};
use crate::games::deep::floor::{MOST_COLUMNS, MOST_ROWS};
use crate::games::deep::moves::Move;
use crate::games::deep::rules::Deep;
use crate::games::deep::run::{Run, Status};
use crate::games::deep::view::View;
use crate::games::screen::{Response, Screen, mark_move};
use crate::games::underground::{Followed, Layout, Tiles};
use crate::rules::{Direction, Scene, Seat};
use crate::term::palette::MUTED;
use crate::term::{Canvas, Hint, Key, Painter, Rect, centred};

/// Beneath the map, in any window.
const ROWS_FOR_WORDS: u16 = 2;

#[derive(Default)]
pub struct DeepScreen {
    controls: Controls,
    followed: Followed,
    heroes: [HeroShown; 2],
}

/// What the screen remembers of one seat's last move.
#[derive(Default)]
struct HeroShown {
    motion: Option<Motion>,
    faces_left: bool,
}

impl HeroShown {
    /// `before` is the run one move earlier, if that is known.
    fn note(&mut self, before: Option<&Run>, run: Option<&Run>, now: Instant) {
        let run = run.filter(|run| run.status != Status::GivenUp);
        self.motion = before.zip(run).and_then(|(before, run)| Motion::between(before, run, now));
        match run.and_then(|run| run.last.as_ref()).map(|last| last.chosen) {
            Some(Move::Act(action)) if action.direction() == Some(Direction::Left) => self.faces_left = true,
            Some(Move::Act(action)) if action.direction() != Some(Direction::Right) => {}
            _ => self.faces_left = false,
        }
    }
}

fn own_run<'a>(view: &'a View, scene: &Scene) -> Option<&'a Run> {
    view.run(scene.seat.filter(|_| scene.may_move())?)
}

impl DeepScreen {
    fn shown(&self, view: &View, scene: &Scene) -> Seat {
        self.followed.shown(scene, |seat| view.run(seat).is_some(), |seat| view.runs[seat].is_playing())
    }

    fn draw_map(&self, canvas: &mut Canvas, layout: &Layout, run: &Run, scene: &Scene, seat: Seat) {
        let HeroShown { motion, faces_left } = &self.heroes[seat];
        // A rival's move restarts the scene's own count, so each hero's motion keeps its own time.
        let motion = scene.motion.and(motion.as_ref()).and_then(|motion| Some((motion, motion.elapsed(scene.now)?)));
        if motion.is_some() {
            canvas.animate(layout.map);
        }
        let (floor, tiles) = (&run.floor, layout.tiles);
        let mut painter = Painter::new(canvas, layout.map);
        Moment { board: &floor.board, seat, faces_left: *faces_left, motion }.paint(&mut painter, tiles);
        if scene.may_move() && run.offer.is_none() {
            if motion.is_none() {
                previews::paint(&mut painter, tiles, floor, &self.controls);
            }
            floor.board.terrain.positions().for_each(|at| painter.clickable(tiles.tile(at), pick_of(at)));
        }
        if motion.is_some() {
            return;
        }
        for (marked, is_better) in scene.marked::<Move>() {
            let Move::Act(action) = marked else { continue };
            let tile = tiles.tile(floor.target(action));
            mark_move(&mut painter, tile, if is_better { Tiles::foot(tile) } else { tile.y }, is_better, scene);
        }
        if let Some(offer) = run.offer {
            stairs::draw(canvas, layout.map, floor, offer);
        }
    }
}

impl Screen<Deep> for DeepScreen {
    fn observe(&mut self, before: Option<&View>, view: &View, scene: &Scene) {
        for seat in Seat::all(view.runs.len()) {
            let [before, run] = [before.and_then(|before| before.run(seat)), view.run(seat)];
            if before != run {
                self.heroes[seat].note(before, run, scene.now);
            }
        }
    }

    fn draw(&self, view: &View, scene: &Scene, canvas: &mut Canvas, area: Rect) {
        let seat = self.shown(view, scene);
        let run = view.run(seat);
        let size = run.map_or((MOST_COLUMNS, MOST_ROWS), |run| run.floor.board.terrain.size);
        let layout = Layout::fit(area, size, ROWS_FOR_WORDS, canvas.look);
        match run {
            Some(run) => self.draw_map(canvas, &layout, run, scene, seat),
            None => {
                let inside = canvas.panel(centred(layout.map, 38, 5), "Under way");
                canvas.paragraph(
                    inside,
                    0,
                    "Moves here could be copied, so a board shows once the rival has left it.",
                    MUTED,
                );
            }
        }
        let words = if layout.beside.is_empty() {
            panel::draw_beneath(canvas, layout.beneath, view, scene, seat)
        } else {
            panel::draw_beside(canvas, Rect { height: layout.map.height, ..layout.beside }, view, scene, seat);
            Rect { width: layout.beside.right() - layout.beneath.x, ..layout.beneath }
        };
        let prompt = own_run(view, scene).and_then(|run| self.controls.prompt(run));
        // A lesson or a review has words of its own.
        if let Some((text, style)) = prompt.or_else(|| run.filter(|_| scene.marks.is_none()).map(commentary)) {
            canvas.paragraph(words, 0, &text, style);
        }
    }

    fn key(&mut self, view: &View, scene: &Scene, key: &Key) -> Response<Move> {
        match own_run(view, scene) {
            Some(run) => self.controls.key(run, key),
            None => self.followed.key(key, self.shown(view, scene), scene),
        }
    }

    fn keys_for(&self, chosen: Move) -> String {
        self.controls.keys_for(chosen)
    }

    fn hints(&self, view: &View, scene: &Scene) -> Vec<Hint> {
        own_run(view, scene).map_or_else(|| Followed::hints(scene), |run| self.controls.hints(run))
    }
}
