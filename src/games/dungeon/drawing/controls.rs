//! From keys and taps to moves, with whatever has been armed on the way.

use std::sync::OnceLock;

use crate::games::dungeon::advice::{self, Advice, way_to};
use crate::games::dungeon::map::WIDTH;
use crate::games::dungeon::moves::Move;
use crate::games::dungeon::prices::{self, bite};
use crate::games::dungeon::run::Run;
use crate::games::screen::Response;
use crate::games::underground::way_of;
use crate::rules::{Direction, Pos, Scene};
use crate::term::palette::{ACCENT, BAD, PRIZE};
use crate::term::{Hint, Key, Style};

#[derive(Clone, Copy, PartialEq)]
enum Weapon {
    Jump,
    Sword,
    Bow,
}

#[derive(Default)]
pub struct Controls {
    armed: Option<Weapon>,
    doubt: Option<Doubt>,
    has_warned_of_cases: bool,
    /// For the position on show. It tries out every move, so it is not worked out again for each frame.
    advice: OnceLock<Advice>,
}

/// A move that would end the run, waiting to be confirmed.
#[derive(Clone, Copy)]
enum Doubt {
    Fatal(Move),
    LeavesCases(Move),
}

/// What a tap on a place presses.
pub fn pick_of(Pos(x, y): Pos) -> Key {
    Key::Pick((y * WIDTH + x) as usize)
}

impl Controls {
    /// When the position changes.
    pub fn forget_advice(&mut self) {
        self.advice.take();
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
            self.doubt = Some(Doubt::Fatal(action));
        } else if advice::leaves_cases(run, action) && !std::mem::replace(&mut self.has_warned_of_cases, true) {
            self.doubt = Some(Doubt::LeavesCases(action));
        } else {
            return Response::Play(action);
        }
        Response::Handled
    }

    /// The legal moves of whatever is armed, or else the steps.
    pub fn targets(&self, run: &Run) -> impl Iterator<Item = Move> {
        let hop = (self.armed == Some(Weapon::Jump)).then_some(Move::Hop);
        let aimed = Direction::ALL.map(|direction| self.aimed(run, direction)).into_iter().chain(hop);
        aimed.filter(|&action| run.price(action).is_some())
    }

    /// A tap takes a lit target, opens the case underfoot, arms a weapon for a monster, or else goes towards the place.
    fn tap(&mut self, run: &Run, at: Pos) -> Response<Move> {
        let board = &run.board;
        let lands_there = |action: &Move| action.target(board.player).unwrap_or(board.player) == at;
        // With the sword drawn, the monster stands for the place beside it.
        let lunges_at = |action: &Move| {
            let is_beside = action.target(board.player).is_some_and(|to| to.manhattan(at) == 1);
            matches!(action, Move::Lunge(_)) && board.monster(at).is_some() && is_beside
        };
        let lunge = self.targets(run).filter(lunges_at).min_by_key(|&action| advice::harm(run, action));
        let chosen = self.targets(run).find(lands_there).or(lunge);
        if let Some(action) = chosen {
            return self.attempt(run, action);
        }
        if self.armed.take().is_some() || board.is_mid_sword() {
            return Response::Handled;
        }
        if at == board.player {
            return self.attempt(run, if board.case(at).is_some() { Move::Open } else { Move::Brace });
        }
        if run.actions().any(|action| lunges_at(&action)) {
            self.armed = Some(Weapon::Sword);
        } else if run.actions().any(|action| matches!(action, Move::Shoot(_)) && lands_there(&action)) {
            self.armed = Some(Weapon::Bow);
        } else if let Some(action) = way_to(run, at) {
            return self.attempt(run, action);
        }
        Response::Handled
    }

    /// What is still to be pressed for a move.
    pub fn keys_for(&self, action: Move) -> String {
        let arrow = action.direction().map_or("", Direction::arrow);
        let (weapon, letter) = match action {
            Move::Open => return "k".into(),
            Move::Brace => return "space".into(),
            Move::Hop => return "j twice".into(),
            Move::Step(_) | Move::Strike(_) => (None, "esc"),
            Move::Jump(_) => (Some(Weapon::Jump), "j"),
            Move::Lunge(_) => (Some(Weapon::Sword), "x"),
            Move::Shoot(_) => (Some(Weapon::Bow), "f"),
        };
        if self.armed == weapon { arrow.into() } else { format!("{letter}, then {arrow}") }
    }

    /// A lesson gives its own advice.
    pub fn guidance(&self, run: &Run, scene: &Scene) -> (String, Style) {
        let armed = match (self.doubt, self.armed) {
            (Some(Doubt::Fatal(action)), _) => {
                return (format!("To {action} would lose the run. Press y to do it anyway."), BAD);
            }
            (Some(Doubt::LeavesCases(_)), _) => {
                return (format!("{} Leave? y or n", advice::warning_at_exit(run)), BAD);
            }
            _ if scene.marks.is_some() => return (String::new(), PRIZE),
            (_, Some(Weapon::Jump)) if run.tally.level == 1 => format!("Jump: {}.", prices::JUMP_PRICE),
            (_, Some(Weapon::Jump)) => {
                format!("Jump: {}, or {} over a hole.", prices::JUMP_PRICE, prices::HOLE_JUMP_PRICE)
            }
            (_, Some(Weapon::Sword)) => {
                format!("Sword: lunge {}, strike {}.", prices::STEP_PRICE, prices::STRIKE_PRICE)
            }
            (_, Some(Weapon::Bow)) => format!("Bow: {} a shot.", prices::SHOT_PRICE),
            _ => {
                let advice = self.advice.get_or_init(|| advice::for_scene(run, scene));
                let keys = advice.action.map_or(String::new(), |action| format!(" ({})", self.keys_for(action)));
                return (format!("{}{keys}", advice.text), PRIZE);
            }
        };
        let mut harms = Direction::ALL.into_iter().filter_map(|way| advice::harm(run, self.aimed(run, way))).peekable();
        let advice = match harms.peek().copied() {
            None => "Nothing is in reach.".into(),
            Some(_) if harms.all(|harm| harm == 0) => "Which way?".into(),
            Some(_) => format!("Which way? A target marked ! draws a bite of {}.", bite(run.tally.level)),
        };
        (format!("{armed} {advice}"), ACCENT)
    }

    pub fn key(&mut self, run: &Run, key: &Key) -> Response<Move> {
        let key = match key {
            // Shift is often still held for the direction that follows it.
            Key::ShiftRight if self.armed.is_some() || run.board.is_mid_sword() => Key::Right,
            Key::ShiftUp if self.armed.is_some_and(|armed| armed != Weapon::Jump) || run.board.is_mid_sword() => {
                Key::Up
            }
            Key::ShiftDown => Key::Down,
            Key::ShiftLeft => Key::Left,
            other => other.clone(),
        };
        if let Some(Doubt::Fatal(action) | Doubt::LeavesCases(action)) = self.doubt {
            // The key that raised the doubt may be held down, and must not clear it.
            let is_same_again = way_of(&key).is_some_and(|way| Some(way) == action.direction());
            self.doubt = self.doubt.filter(|_| is_same_again);
            return if key == Key::Char('y') { Response::Play(action) } else { Response::Handled };
        }
        match key {
            Key::ShiftUp | Key::Char('j') if self.armed == Some(Weapon::Jump) => {
                return self.attempt(run, Move::Hop);
            }
            Key::ShiftUp | Key::Char('j' | 'x' | 'f') if run.board.is_mid_sword() => {}
            Key::ShiftUp | Key::Char('j') => self.armed = Some(Weapon::Jump),
            Key::ShiftRight | Key::Char('x') => self.armed = Some(Weapon::Sword),
            Key::Char('f') if run.tally.arrows > 0 => self.armed = Some(Weapon::Bow),
            // The rules say why there is nothing to shoot with.
            Key::Char('f') => return self.attempt(run, Move::Shoot(Direction::Up)),
            Key::Char('k') => return self.attempt(run, Move::Open),
            Key::Char(' ') => return self.attempt(run, Move::Brace),
            Key::Pick(index) => return self.tap(run, Pos(index as i16 % WIDTH, index as i16 / WIDTH)),
            Key::Esc | Key::Backspace if self.armed.is_some() => self.armed = None,
            _ => match way_of(&key) {
                Some(direction) => return self.attempt(run, self.aimed(run, direction)),
                None => return Response::Ignored,
            },
        }
        Response::Handled
    }

    pub fn hints(&self, run: &Run) -> Vec<Hint> {
        let aim = |verb| Hint::new("←↑↓→", verb);
        let cancel = Hint::new("bksp", "cancel");
        if let Some(doubt) = self.doubt {
            let meaning = if matches!(doubt, Doubt::Fatal(_)) { "lose the run" } else { "leave them" };
            return vec![Hint::new("y", meaning), Hint::new("n", "think again")];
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
