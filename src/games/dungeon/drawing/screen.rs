//! The dungeon on screen: whose board is shown, and where the map and the panel go.

use super::controls::{Controls, pick_of};
use super::log::Log;
use super::motion::{Moment, Motion};
use super::panel;
use super::tiles::Tiles;
use crate::games::dungeon::advice;
use crate::games::dungeon::moves::Move;
use crate::games::dungeon::rules::{Dungeon, View};
use crate::games::dungeon::run::Run;
use crate::games::screen::{Response, Screen, mark_move};
use crate::rules::{Direction, Scene, Seat};
use crate::term::{Canvas, Hint, Key, Look, Painter, Rect, Size, below};

const LEAST_PANEL_WIDTH: u16 = 18;
const MOST_PANEL_WIDTH: u16 = 44;
/// Beneath the map, the panel needs a row for the purse and two for advice.
const LEAST_PANEL_HEIGHT: u16 = 3;

#[derive(Default)]
pub struct DungeonScreen {
    controls: Controls,
    /// Whose board a viewer with no run of their own has chosen.
    followed: Option<Seat>,
    runners: [Runner; 2],
}

/// What the screen remembers of one seat's run.
#[derive(Default)]
struct Runner {
    turns: u32,
    log: Log,
    motion: Option<Motion>,
    faces_left: bool,
}

struct Layout {
    tiles: Tiles,
    map: Rect,
    /// Empty if the panel is beneath the map.
    beside: Rect,
    beneath: Rect,
}

impl Layout {
    /// Whichever way gives the larger map.
    fn fit(area: Rect, grid: (i16, i16), look: Look) -> Self {
        let least_panel = LEAST_PANEL_WIDTH.max(area.width / 6 - 2);
        let across = Tiles::fit(Size::new(area.width.saturating_sub(least_panel + 2), area.height), grid, look);
        let stacked = Tiles::fit(Size::new(area.width, area.height.saturating_sub(LEAST_PANEL_HEIGHT)), grid, look);
        let is_stacked = area.width < 64 || stacked.size().area() > across.size().area() * 5 / 4;
        let tiles = if is_stacked { stacked } else { across };
        let Size { width, height } = tiles.size();
        let panel_width = if is_stacked { 0 } else { (area.width - width - 2).min(MOST_PANEL_WIDTH) };
        let used = width + panel_width + if is_stacked { 0 } else { 2 };
        let map = Rect { x: area.x + area.width.saturating_sub(used) / 2, width, height, ..area };
        let beside = Rect { x: map.right() + 1, width: panel_width, ..area };
        let spare = area.height.saturating_sub(height);
        let gap = u16::from(spare > 4);
        let indent = u16::from(map.x == 0 && !is_stacked);
        Self { tiles, map, beside, beneath: Rect::new(map.x + indent, map.bottom() + gap, width - indent, spare - gap) }
    }
}

fn own_run(view: &View, scene: &Scene) -> Option<Run> {
    view.run(scene.seat.filter(|_| scene.may_move())?)
}

impl DungeonScreen {
    /// Your own board while you run; otherwise the one chosen, or one that is still being played and may be seen.
    fn shown(&self, view: &View, scene: &Scene) -> Seat {
        let preference = |&seat: &Seat| {
            let run = &view.runs[seat];
            let own = scene.seat == Some(seat);
            (
                run.board.is_none(),
                !(own && run.tally.is_playing()),
                self.followed != Some(seat),
                !run.tally.is_playing(),
                !own,
            )
        };
        let preferred = Seat::all(view.runs.len()).min_by_key(preference);
        scene.marks.map(|marks| marks.seat).or(preferred).unwrap_or(Seat::FIRST)
    }

    fn mark_targets(&self, painter: &mut Painter, tiles: Tiles, run: &Run, scene: &Scene) {
        // A lesson that points at a tile for a lunge should not also warn against stepping there.
        let pointed_at = scene.marked::<Move>().pop().and_then(|(action, _)| action.target(run.board.player));
        for action in self.controls.targets(run) {
            let target = action.target(run.board.player).unwrap_or(run.board.player);
            let bites = advice::harm(run, action) > Some(0);
            let price = run.price(action).filter(|_| !matches!(action, Move::Step(_)));
            if price.is_some() || bites && pointed_at != Some(target) {
                tiles.mark_target(painter, target, price, bites);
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
            false => panel::draw_beside(canvas, layout.beside, view, scene, seat),
        };
        if let Some((guidance, style)) = own_run(view, scene).map(|run| self.controls.guidance(&run, scene)) {
            if !layout.beside.is_empty() && layout.beneath.height >= 2 {
                canvas.paragraph(layout.beneath, 0, &guidance, style);
            } else if !guidance.is_empty() {
                let taken = canvas.paragraph(free, 0, &guidance, style);
                free = below(free, taken);
            }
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
        let layout = Layout::fit(area, run.board.terrain.0.size(), canvas.look);
        let Runner { motion, faces_left, .. } = &self.runners[seat];
        // A rival's move restarts the scene's own count, so each runner's motion keeps its own time.
        let motion = scene.motion.and(motion.as_ref()).and_then(|motion| Some((motion, motion.elapsed(scene.now)?)));
        if motion.is_some() {
            canvas.animate();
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
        if *key != Key::Char('o') || view.runs.len() == 1 {
            return Response::Ignored;
        }
        self.followed = Some(self.shown(view, scene).other());
        Response::Handled
    }

    fn keys_for(&self, chosen: Move) -> String {
        self.controls.keys_for(chosen)
    }

    fn hints(&self, view: &View, scene: &Scene) -> Vec<Hint> {
        match own_run(view, scene) {
            Some(run) => self.controls.hints(&run),
            None => (view.runs.len() > 1).then_some(Hint::new("o", "other board")).into_iter().collect(),
        }
    }
}
