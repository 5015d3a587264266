//! The dungeon's keys, and the panel beside the map.

use std::collections::VecDeque;

use super::map::Monster;
use super::moves::Move;
use super::prices::{self, bite};
use super::rules::{Dungeon, View};
use super::run::Run;
use super::tally::{LAST_LEVEL, Receipt, Tally};
use super::text;
use super::tiles::Tiles;
use crate::base::text::count;
use crate::game::{Direction, Ghost, Scene, Seat};
use crate::games::screen::{Response, Screen, direction_of, draw_ghost_name, lead_of, seat_style};
use crate::term::palette::{ACCENT, BAD, GOOD, MUTED, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Hint, Key, Rect, Style, centred};

const PANEL_WIDTH: u16 = 30;
const EVENTS_KEPT: usize = 4;
const SWAY_MS: u16 = 100;
const FLASH_MS: u16 = 280;
const LOW_POINTS: i64 = 30;

#[derive(Clone, Copy, PartialEq)]
enum Weapon {
    Jump,
    Sword,
    Bow,
}

#[derive(Default)]
pub struct DungeonScreen {
    armed: Option<Weapon>,
    /// A move that would end the run, waiting to be confirmed.
    fatal: Option<Move>,
    /// Whose board a viewer with no run of their own has chosen.
    followed: Option<Seat>,
    /// For each seat, newest first, with the turn of each.
    events: [VecDeque<(u32, Receipt)>; 2],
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
        Seat::all(view.runs.len()).min_by_key(preference).unwrap_or(Seat::FIRST)
    }

    fn aimed(&self, run: &Run, direction: Direction) -> Move {
        if run.board.is_mid_sword() {
            return Move::Strike(direction);
        }
        match self.armed {
            None => Move::Step(direction),
            Some(Weapon::Jump) => Move::Jump(direction),
            Some(Weapon::Sword) => Move::Lunge(direction),
            Some(Weapon::Bow) => Move::Shoot(direction),
        }
    }

    fn attempt(&mut self, run: &Run, action: Move) -> Response<Move> {
        self.armed = None;
        if run.after(action).is_some_and(|next| !next.tally.is_playing()) {
            self.fatal = Some(action);
            return Response::Handled;
        }
        Response::Play(action)
    }

    fn draw_targets(&self, canvas: &mut Canvas, tiles: &Tiles, run: &Run) {
        let hop = (self.armed == Some(Weapon::Jump)).then_some(Move::Hop);
        for action in Direction::ALL.map(|direction| self.aimed(run, direction)).into_iter().chain(hop) {
            let player = run.board.player;
            let target = match action {
                Move::Jump(way) | Move::Shoot(way) => player.towards(way).towards(way),
                Move::Lunge(way) | Move::Strike(way) => player.towards(way),
                Move::Hop => player,
                _ => continue,
            };
            if let Some(receipt) = run.after(action).and_then(|next| next.tally.last) {
                tiles.draw_target(canvas, target, receipt.paid, receipt.bitten > 0);
            }
        }
    }

    fn guidance(&self, run: &Run) -> (String, Style) {
        let armed = match (self.fatal, self.armed) {
            (Some(action), _) => return (format!("To {action} would lose the run. Press y to do it anyway."), BAD),
            (_, Some(Weapon::Jump)) if run.tally.level == 1 => format!("Jump: {}.", prices::JUMP_PRICE),
            (_, Some(Weapon::Jump)) => {
                format!("Jump: {}, or {} over a hole.", prices::JUMP_PRICE, prices::HOLE_JUMP_PRICE)
            }
            (_, Some(Weapon::Sword)) => {
                format!("Sword: lunge {}, strike {}.", prices::STEP_PRICE, prices::STRIKE_PRICE)
            }
            (_, Some(Weapon::Bow)) => format!("Bow: {} a shot.", prices::SHOT_PRICE),
            _ => match run.price(Move::Open) {
                Some(price) => return (format!("Press k to open this case for {price}."), PRIZE),
                None => return (text::advice(run).unwrap_or("").into(), PRIZE),
            },
        };
        let mut outcomes =
            Direction::ALL.into_iter().filter_map(|way| run.after(self.aimed(run, way))?.tally.last).peekable();
        let advice = match outcomes.peek().copied() {
            None => "Nothing is in reach.".into(),
            Some(_) if outcomes.all(|receipt| receipt.bitten == 0) => "Which way?".into(),
            Some(_) => format!("Which way? A target marked ! draws a bite of {}.", bite(run.tally.level)),
        };
        (format!("{armed} {advice}"), ACCENT)
    }

    fn draw_panel(&self, canvas: &mut Canvas, view: &View, scene: &Scene, seat: Seat, area: Rect) {
        let mut top = area;
        for each in [seat, seat.other()].into_iter().take(view.runs.len()) {
            let inside = canvas.panel(Rect { height: 5, ..top }, "");
            draw_tally(canvas, inside, &view.runs[each].tally, each, &scene.names[each]);
            top = Rect { y: top.y + 5, height: top.height.saturating_sub(5), ..top };
        }
        if let Some(ghost) = scene.ghost {
            let inside = canvas.panel(Rect { height: 5, ..top }, "Ghost");
            draw_ghost(canvas, inside, ghost, &view.runs[seat].tally);
            top = Rect { y: top.y + 5, height: top.height.saturating_sub(5), ..top };
        }
        let notes = Rect { x: top.x + 2, width: top.width.saturating_sub(2), ..top };
        if let Some(run) = view.run(seat).filter(|_| scene.may_move()) {
            let (guidance, style) = self.guidance(&run);
            canvas.paragraph(Rect { height: 5, ..notes }, 1, &guidance, style);
        }
        for (row, &(_, receipt)) in (6..).zip(&self.events[seat]) {
            let newest_style = match receipt {
                Receipt { bitten: 1.., .. } => BAD,
                Receipt { gained: 1.., .. } => GOOD,
                _ => PLAIN,
            };
            let style = if row == 6 { newest_style } else { MUTED };
            canvas.line(notes, row).put(&text::receipt(receipt), style);
        }
    }
}

fn draw_tally(canvas: &mut Canvas, area: Rect, tally: &Tally, seat: Seat, name: &str) {
    canvas.line(area, 0).put(seat.letter(), seat_style(seat).reversed()).skip(1).put(name, seat_style(seat));
    canvas.right(area, 0, &count(tally.points, "point"), if tally.points <= LOW_POINTS { BAD } else { STRONG });
    canvas.line(area, 1).put(&text::state(tally), PLAIN);
    canvas.right(area, 1, &count(tally.turns, "turn"), MUTED);
    canvas.line(area, 2).put(&count(tally.arrows, "arrow"), if tally.arrows > 0 { PLAIN } else { MUTED });
    canvas.right(area, 2, &count(tally.kills, "kill"), MUTED);
}

/// Beside the map and not on it, where it would show the way.
fn draw_ghost(canvas: &mut Canvas, area: Rect, ghost: &Ghost, own: &Tally) {
    let points = ghost.view.figure("points");
    draw_ghost_name(canvas, area, 0, &ghost.name);
    canvas.right(area, 0, &count(points, "point"), STRONG);
    let level = ghost.view.figure("level");
    canvas.line(area, 1).put(&format!("{}level {level}", if ghost.over { "ended, " } else { "" }), PLAIN);
    canvas.right(area, 1, &count(ghost.turns, "turn"), MUTED);
    let (lead, style) = lead_of(ghost, "points", own.points);
    canvas.line(area, 2).put(&lead, style);
}

impl Screen<Dungeon> for DungeonScreen {
    fn observe(&mut self, view: &View, _scene: &Scene) {
        for (events, run) in self.events.iter_mut().zip(&view.runs) {
            // A replay can also step backwards.
            events.retain(|&(turn, _)| turn < run.tally.turns);
            if let Some(last) = run.tally.last {
                events.push_front((run.tally.turns, last));
            }
            events.truncate(EVENTS_KEPT);
        }
    }

    fn draw(&self, view: &View, scene: &Scene, canvas: &mut Canvas, area: Rect) {
        let room = Rect { width: area.width.saturating_sub(PANEL_WIDTH + 1), ..area };
        let map = Tiles::fit(room).area;
        let whole = centred(area, map.width + 1 + PANEL_WIDTH, map.height);
        let tiles = Tiles::fit(Rect { width: map.width, ..whole });
        let seat = self.shown(view, scene);
        let Some(run) = view.run(seat) else { return };
        canvas.panel(tiles.area, &format!("Level {} of {LAST_LEVEL}", run.tally.level));
        tiles.draw(canvas, &run.board, run.tally.level == LAST_LEVEL);
        let moving_until = |ms| scene.last_mover == Some(seat) && scene.progress(0, ms) < 1.0;
        let bitten = moving_until(FLASH_MS) && run.tally.last.is_some_and(|last| last.bitten > 0);
        if bitten || moving_until(SWAY_MS) {
            canvas.animate();
        }
        for monster in &run.board.monsters {
            let swaying = moving_until(SWAY_MS) && !monster.held;
            let bend = monster.bend.clockwise_from()[if swaying { 3 } else { 0 }];
            tiles.draw_monster(canvas, &Monster { bend, ..*monster });
        }
        tiles.draw_player(canvas, run.board.player, seat, bitten);
        if scene.may_move() {
            self.draw_targets(canvas, &tiles, &run);
        }
        self.draw_panel(canvas, view, scene, seat, Rect { x: whole.x + map.width + 1, width: PANEL_WIDTH, ..whole });
    }

    fn key(&mut self, view: &View, scene: &Scene, key: &Key) -> Response<Move> {
        let Some(run) = scene.seat.filter(|_| scene.may_move()).and_then(|seat| view.run(seat)) else {
            if *key != Key::Char('v') || view.runs.len() == 1 {
                return Response::Ignored;
            }
            self.followed = Some(self.shown(view, scene).other());
            return Response::Handled;
        };
        let key = match key {
            Key::Char(letter) => match *letter {
                'w' => Key::Up,
                'a' => Key::Left,
                's' => Key::Down,
                'd' => Key::Right,
                other => Key::Char(other),
            },
            // Shift is often still held for the direction that follows it.
            Key::ShiftRight if self.armed.is_some() || run.board.is_mid_sword() => Key::Right,
            Key::ShiftUp if self.armed.is_some_and(|armed| armed != Weapon::Jump) || run.board.is_mid_sword() => {
                Key::Up
            }
            other => other.clone(),
        };
        if let Some(action) = self.fatal.take() {
            return if key == Key::Char('y') { Response::Play(action) } else { Response::Handled };
        }
        match key {
            Key::ShiftUp | Key::Char('j') if self.armed == Some(Weapon::Jump) => {
                return self.attempt(&run, Move::Hop);
            }
            Key::ShiftUp | Key::Char('j' | 'x' | 'f') if run.board.is_mid_sword() => {}
            Key::ShiftUp | Key::Char('j') => self.armed = Some(Weapon::Jump),
            Key::ShiftRight | Key::Char('x') => self.armed = Some(Weapon::Sword),
            Key::Char('f') if run.tally.arrows > 0 => self.armed = Some(Weapon::Bow),
            // The rules say why there is nothing to shoot with.
            Key::Char('f') => return self.attempt(&run, Move::Shoot(Direction::Up)),
            Key::Char('k') => return self.attempt(&run, Move::Open),
            Key::Char(' ') => return self.attempt(&run, Move::Brace),
            Key::Esc | Key::Backspace if self.armed.is_some() => self.armed = None,
            _ => match direction_of(&key) {
                Some(direction) => return self.attempt(&run, self.aimed(&run, direction)),
                None => return Response::Ignored,
            },
        }
        Response::Handled
    }

    fn hints(&self, view: &View, scene: &Scene) -> Vec<Hint> {
        let Some(run) = scene.seat.filter(|_| scene.may_move()).and_then(|seat| view.run(seat)) else {
            return (view.runs.len() > 1).then_some(Hint::new("v", "other board")).into_iter().collect();
        };
        let aim = |verb| Hint::new("←↑↓→", verb);
        let cancel = Hint::new("bksp", "cancel");
        if self.fatal.is_some() {
            return vec![Hint::new("y", "lose the run"), Hint::new("n", "think again")];
        }
        if run.board.is_mid_sword() {
            return vec![aim("strike")];
        }
        match self.armed {
            Some(Weapon::Jump) if run.price(Move::Hop).is_some() => vec![aim("jump"), Hint::new("j", "hop"), cancel],
            Some(Weapon::Jump) => vec![aim("jump"), cancel],
            Some(Weapon::Sword) => vec![aim("lunge"), cancel],
            Some(Weapon::Bow) => vec![aim("shoot"), cancel],
            None => [
                Some(if run.price(Move::Brace).is_some() { Hint::new("space", "brace") } else { aim("step") }),
                Some(Hint::new("j", "jump")),
                Some(Hint::new("x", "sword")),
                (run.tally.arrows > 0).then_some(Hint::new("f", "bow")),
                run.price(Move::Open).map(|_| Hint::new("k", "open")),
            ]
            .into_iter()
            .flatten()
            .collect(),
        }
    }
}
