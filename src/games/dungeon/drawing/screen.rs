//! The dungeon on screen: the map in motion, its marks, and the panel.

use super::controls::{Controls, pick_of};
use super::ghost::Comparison;
use super::level;
use super::log::Log;
use super::motion::{Moment, Motion};
use super::panel;
use crate::games::dungeon::advice;
use crate::games::dungeon::moves::Move;
use crate::games::dungeon::rules::{Dungeon, View};
use crate::games::dungeon::run::Run;
use crate::games::screen::{Response, Screen, mark_move};
use crate::games::underground::{Followed, Layout, Tiles};
use crate::rules::{Direction, Scene, Seat};
use crate::term::{Canvas, Hint, Key, Painter, Rect, below, last_rows};

#[derive(Default)]
pub struct DungeonScreen {
    controls: Controls,
    followed: Followed,
    runners: [Runner; 2],
    comparison: Comparison,
}

/// What the screen remembers of one seat's run.
#[derive(Default)]
struct Runner {
    turns: u32,
    log: Log,
    motion: Option<Motion>,
    faces_left: bool,
}

fn own_run(view: &View, scene: &Scene) -> Option<Run> {
    view.run(scene.seat.filter(|_| scene.may_move())?)
}

impl DungeonScreen {
    fn shown(&self, view: &View, scene: &Scene) -> Seat {
        self.followed.shown(scene, |seat| view.runs[seat].board.is_some(), |seat| view.runs[seat].tally.is_playing())
    }

    fn mark_targets(&self, painter: &mut Painter, tiles: Tiles, run: &Run, scene: &Scene) {
        // A lesson that points at a tile for a lunge should not also warn against stepping there.
        let pointed_at = scene.marked::<Move>().pop().and_then(|(action, _)| action.target(run.board.player));
        for action in self.controls.targets(run) {
            let target = action.target(run.board.player).unwrap_or(run.board.player);
            let bites = advice::harm(run, action) > Some(0);
            let price = run.price(action).filter(|_| !matches!(action, Move::Step(_)));
            if price.is_some() || bites && pointed_at != Some(target) {
                level::mark_target(painter, tiles, target, price, bites);
            }
        }
        for at in run.board.terrain.0.positions() {
            painter.clickable(tiles.tile(at), pick_of(at));
        }
    }

    /// The advice goes beneath the map if there is room, and the log has what is left.
    fn draw_panel(&self, canvas: &mut Canvas, layout: &Layout, view: &View, scene: &Scene, seat: Seat) {
        let mut free = match layout.beside.is_empty() {
            true => panel::draw_beneath(canvas, layout.beneath, view, scene, seat),
            false => panel::draw_beside(canvas, layout.beside, view, scene, seat, &self.comparison),
        };
        if let Some((guidance, style)) = own_run(view, scene).map(|run| self.controls.guidance(&run, scene)) {
            if !layout.beside.is_empty() && layout.beneath.height >= 2 {
                canvas.paragraph(layout.beneath, 0, &guidance, style);
            } else if !guidance.is_empty() {
                let taken = canvas.paragraph(free, 0, &guidance, style);
                free = below(free, taken);
            }
        }
        // The advice may take two rows, and the last move one.
        let spare = if layout.beside.is_empty() { below(free, 1) } else { below(layout.beneath, 2) };
        if canvas.look.has_pixels() && spare.height > 0 {
            panel::draw_legend(canvas, last_rows(spare, 1));
            free.height -= u16::from(layout.beside.is_empty());
        }
        panel::draw_log(canvas, free, &self.runners[seat].log);
    }
}

impl Screen<Dungeon> for DungeonScreen {
    fn observe(&mut self, before: Option<&View>, view: &View, scene: &Scene) {
        let own = |view: &View| view.run(scene.seat?);
        if before.and_then(own) != own(view) {
            self.controls.forget_advice();
        }
        if let Some(ghost) = scene.ghost {
            self.comparison.note(&view.runs[Seat::FIRST].tally, ghost, before.is_some());
        }
        for seat in Seat::all(view.runs.len()) {
            let runner = &mut self.runners[seat];
            let turns = view.runs[seat].tally.turns;
            let earlier = std::mem::replace(&mut runner.turns, turns);
            if turns < earlier {
                // A replay has gone back.
                runner.log = Log::default();
            }
            let Some(run) = view.run(seat).filter(|_| turns != earlier) else { continue };
            let before = before.and_then(|before| before.run(seat));
            runner.log.note(before.as_ref(), &run);
            runner.motion = before.and_then(|before| Motion::between(&before, &run, scene.now));
            match run.tally.last.and_then(|last| last.action.direction()) {
                Some(Direction::Left) => runner.faces_left = true,
                Some(Direction::Right) => runner.faces_left = false,
                _ => {}
            }
        }
    }

    fn draw(&self, view: &View, scene: &Scene, canvas: &mut Canvas, area: Rect) {
        let seat = self.shown(view, scene);
        let Some(run) = view.run(seat) else { return };
        let layout = Layout::fit(area, run.board.terrain.0.size(), 0, canvas.look);
        let Runner { motion, faces_left, .. } = &self.runners[seat];
        // A rival's move restarts the scene's own count, so each runner's motion keeps its own time.
        let motion = scene.motion.and(motion.as_ref()).and_then(|motion| Some((motion, motion.elapsed(scene.now)?)));
        if motion.is_some() {
            canvas.animate(area);
        }
        let mut painter = Painter::new(canvas, layout.map);
        Moment { run: &run, seat, faces_left: *faces_left, motion }.paint(&mut painter, layout.tiles);
        for (action, is_better) in scene.marked::<Move>() {
            let tile = layout.tiles.tile(action.target(run.board.player).unwrap_or(run.board.player));
            // Two moves can lead to one tile, as a lunge and a step do.
            mark_move(&mut painter, tile, if is_better { Tiles::foot(tile) } else { tile.y }, is_better, scene);
        }
        if scene.may_move() {
            self.mark_targets(&mut painter, layout.tiles, &run, scene);
        }
        self.draw_panel(canvas, &layout, view, scene, seat);
    }

    fn key(&mut self, view: &View, scene: &Scene, key: &Key) -> Response<Move> {
        if let Some(run) = own_run(view, scene) {
            return self.controls.key(&run, key);
        }
        self.followed.key(key, self.shown(view, scene), scene)
    }

    fn keys_for(&self, chosen: Move) -> String {
        self.controls.keys_for(chosen)
    }

    fn hints(&self, view: &View, scene: &Scene) -> Vec<Hint> {
        match own_run(view, scene) {
            Some(run) => self.controls.hints(&run),
            None => Followed::hints(scene),
        }
    }
}
