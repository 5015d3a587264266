//! From keys and taps to moves, with whatever has been armed on the way.

use super::map::{Tile, WIDTH};
use super::moves::Move;
use super::prices::{self, bite};
use super::run::Run;
use super::text;
use crate::game::{Direction, Pos};
use crate::games::screen::{Response, direction_of};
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
    /// A move that would end the run, waiting to be confirmed.
    fatal: Option<Move>,
}

/// What a tap on a place presses.
pub fn pick_of(Pos(x, y): Pos) -> Key {
    Key::Pick((y * WIDTH + x) as usize)
}

impl Controls {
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

    /// The legal moves of whatever is armed.
    pub fn targets(&self, run: &Run) -> impl Iterator<Item = Move> {
        let hop = (self.armed == Some(Weapon::Jump)).then_some(Move::Hop);
        let aimed = Direction::ALL.map(|direction| self.aimed(run, direction)).into_iter().chain(hop);
        aimed.filter(|&action| !matches!(action, Move::Step(_)) && run.price(action).is_some())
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
        let bitten = |&action: &Move| run.after(action).and_then(|next| next.tally.last).map(|last| last.bitten);
        let lunge = self.targets(run).filter(lunges_at).min_by_key(bitten);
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

    pub fn guidance(&self, run: &Run) -> (String, Style) {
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

    pub fn key(&mut self, run: &Run, key: &Key) -> Response<Move> {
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
            _ => match direction_of(&key) {
                Some(direction) => return self.attempt(run, self.aimed(run, direction)),
                None => return Response::Ignored,
            },
        }
        Response::Handled
    }

    pub fn hints(&self, run: &Run) -> Vec<Hint> {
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

/// The first move of the cheapest route to a place. For a place beside the hero it is the step, so that a refusal says why.
fn way_to(run: &Run, goal: Pos) -> Option<Move> {
    let Run { board, tally } = run;
    let fares = board.terrain.fares(goal, tally.level > 1);
    let travels = |&action: &Move| match action {
        Move::Step(_) => true,
        Move::Jump(way) => board.terrain.tile(board.player.towards(way)) == Some(Tile::Hole),
        _ => false,
    };
    let cost = |action: Move| {
        let to = action.target(board.player)?;
        // The exit ends a level, so it is no way to anywhere else.
        let is_closer = fares[to]? < fares[board.player]? && (to == goal || board.terrain.is_floor(to));
        is_closer.then_some((fares[to]? + run.price(action)?, action))
    };
    let beside = Direction::ALL.into_iter().find(|&way| board.player.towards(way) == goal).map(Move::Step);
    beside.or(run.actions().filter(travels).filter_map(cost).min_by_key(|&(cost, _)| cost).map(|(_, action)| action))
}
