//! From keys and taps to moves. One key or one tap is one move, unless it would end the run.

use crate::games::deep::floor::{Action, Floor, Hero, Kind, MOST_COLUMNS};
use crate::games::deep::moves::Move;
use crate::games::deep::run::Run;
use crate::games::screen::Response;
use crate::games::underground::way_of;
use crate::rules::{Direction, Pos};
use crate::term::palette::{ACCENT, BAD, PRIZE};
use crate::term::{Hint, Key, Style};

/// For the monsters that an arrow could hit, clockwise from above. There is seldom more than one.
const BOW_KEYS: [char; 4] = ['f', 'g', 'v', 'c'];

#[derive(Default)]
pub struct Controls {
    /// For a terminal or a hand that cannot press Shift with an arrow.
    is_jumping: bool,
    /// A move that would end the run, waiting to be confirmed.
    doubt: Option<Move>,
    /// The kind of monster that the player has asked about.
    explained: Option<Kind>,
}

/// What a tap on a place presses.
pub fn pick_of(Pos(x, y): Pos) -> Key {
    Key::Pick((y * MOST_COLUMNS + x) as usize)
}

pub fn bow_targets(floor: &Floor) -> impl Iterator<Item = (char, Action)> {
    BOW_KEYS.into_iter().zip(floor.actions().filter(|action| matches!(action, Action::Shoot(_))))
}

fn jump_of(key: &Key) -> Option<Direction> {
    match key {
        Key::ShiftUp => Some(Direction::Up),
        Key::ShiftRight => Some(Direction::Right),
        Key::ShiftDown => Some(Direction::Down),
        Key::ShiftLeft => Some(Direction::Left),
        _ => None,
    }
}

impl Controls {
    pub fn is_jumping(&self) -> bool {
        self.is_jumping
    }

    pub fn key(&mut self, run: &Run, key: &Key) -> Response<Move> {
        if let Some(doubted) = self.doubt.take() {
            return if *key == Key::Char('y') { Response::Play(doubted) } else { self.think_again(run, key, doubted) };
        }
        if let Some(chosen) = self.move_for(run, key) {
            return self.attempt(run, chosen);
        }
        let board = &run.floor.board;
        match *key {
            // The rules say why there is no jump to make.
            Key::Char('j') if run.floor.hero.breath > 0 => {
                return self.attempt(run, Move::Act(Action::Jump(Direction::Up)));
            }
            Key::Char('j') if run.offer.is_none() => self.is_jumping = !self.is_jumping,
            Key::Esc | Key::Backspace if self.is_jumping => self.is_jumping = false,
            Key::Char('i') => {
                let kinds = || board.monsters.iter().map(|monster| monster.kind);
                self.explained = kinds().filter(|&kind| Some(kind) > self.explained).min();
            }
            Key::Pick(_) => {
                let tapped = board.monsters.iter().find(|monster| pick_of(monster.at) == *key);
                self.explained = tapped.map(|monster| monster.kind);
            }
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    /// The key that raised a doubt may be held down, and must not clear it.
    fn think_again(&mut self, run: &Run, key: &Key, doubted: Move) -> Response<Move> {
        let is_same_jump = matches!(doubted, Move::Act(Action::Jump(way)) if way_of(key) == Some(way));
        self.doubt = Some(doubted).filter(|_| is_same_jump || self.move_for(run, key) == Some(doubted));
        Response::Handled
    }

    /// It may be illegal, and then the rules say why.
    fn move_for(&self, run: &Run, key: &Key) -> Option<Move> {
        match *key {
            Key::Char(digit @ '1'..='3') if run.offer.is_some() => Some(Move::Take(digit as usize - '1' as usize)),
            Key::Char('x') if run.offer.is_some() => Some(Move::Leave),
            Key::Char('u') if run.riddle.is_some() => Some(Move::Retry),
            _ if run.offer.is_some() => None,
            _ => self.action_for(&run.floor, key).map(Move::Act),
        }
    }

    fn action_for(&self, floor: &Floor, key: &Key) -> Option<Action> {
        let step_or_shove = |way| match floor.board.monster(floor.board.player.towards(way)) {
            _ if self.is_jumping => Action::Jump(way),
            Some(_) => Action::Shove(way),
            None => Action::Step(way),
        };
        match *key {
            _ if let Some(way) = jump_of(key) => Some(Action::Jump(way)),
            _ if let Some(way) = way_of(key) => Some(step_or_shove(way)),
            Key::Char(' ') => Some(Action::Wait),
            Key::Enter if floor.board.monsters.is_empty() => floor.step_on_the_way(),
            Key::Char(letter) if let Some((_, shot)) = bow_targets(floor).find(|&(key, _)| key == letter) => Some(shot),
            Key::Char('f') => Some(Action::Shoot(way_to_nearest_in_line(floor))),
            Key::Pick(_) => {
                // A jump or a shove is tried even without breath, so that the player is told.
                let rested = Floor { hero: Hero { breath: 0, ..floor.hero }, ..*floor };
                rested.actions().find(|&action| pick_of(rested.target(action)) == *key)
            }
            _ => None,
        }
    }

    fn attempt(&mut self, run: &Run, chosen: Move) -> Response<Move> {
        *self = Self::default();
        let ends_the_run = match chosen {
            _ if run.objection(chosen).is_some() => false,
            Move::Act(action) => run.is_fatal(action),
            Move::Retry => run.is_last_try(),
            Move::Leave => true,
            Move::Take(_) => false,
        };
        if ends_the_run {
            self.doubt = Some(chosen);
            return Response::Handled;
        }
        Response::Play(chosen)
    }

    /// What is still to be pressed for a move.
    pub fn keys_for(&self, chosen: Move) -> String {
        match chosen {
            Move::Act(Action::Jump(way)) if self.is_jumping => way.arrow().into(),
            Move::Act(Action::Jump(way)) => format!("shift and {}, or tap where to land", way.arrow()),
            Move::Act(Action::Step(way) | Action::Shove(way)) => format!("{}, or tap that cell", way.arrow()),
            Move::Act(Action::Shoot(_)) => "f, or tap it".into(),
            Move::Act(Action::Wait) => "space, or tap yourself".into(),
            Move::Take(index) => format!("{}, or tap one", index + 1),
            Move::Leave => "x".into(),
            Move::Retry => "u".into(),
        }
    }

    /// The question or the answer that the player is in the middle of, if any.
    pub fn prompt(&self, run: &Run) -> Option<(String, Style)> {
        Some(match (self.doubt, self.explained) {
            (Some(Move::Leave), _) => (format!("End the run here, with {} gold? y or n", run.floor.hero.gold), ACCENT),
            (Some(chosen), _) => (format!("To {chosen} would end the run. Press y to do it anyway."), BAD),
            _ if self.is_jumping => ("Jump which way?".into(), ACCENT),
            (_, kind) => (kind?.in_a_line().into(), PRIZE),
        })
    }

    pub fn hints(&self, run: &Run) -> Vec<Hint> {
        if let Some(doubted) = self.doubt {
            let meaning = if doubted == Move::Leave { "get out" } else { "end the run" };
            return vec![Hint::new("n", "think again"), Hint::new("y", meaning)];
        }
        // No button comes up beneath a finger that has been tapping its way here.
        if run.offer.is_some() {
            return vec![Hint::new("1 2 3 x", "choose")];
        }
        if self.is_jumping {
            return vec![Hint::new("←↑↓→", "jump"), Hint::new("bksp", "cancel")];
        }
        if run.floor.board.monsters.is_empty() {
            return vec![Hint::new("←↑↓→", "move"), Hint::new("enter", "walk on"), Hint::new("j", "jump")];
        }
        // In a browser these are buttons, which must not move under a finger from one turn to the next.
        let keys = [("←↑↓→", "move"), ("j", "jump"), ("f", "shoot"), ("space", "wait"), ("i", "monsters")];
        let mut hints = Vec::from(keys.map(|(key, action)| Hint::new(key, action)));
        hints.extend(run.riddle.as_ref().map(|_| Hint::new("u", "retry")));
        hints
    }
}

/// With nothing to shoot, this is the way for which the rules have the most to say.
fn way_to_nearest_in_line(Floor { board, .. }: &Floor) -> Direction {
    let in_line = board.monsters.iter().filter_map(|monster| Some((monster.at, board.player.way_to(monster.at)?)));
    in_line.min_by_key(|(at, _)| at.manhattan(board.player)).map_or(Direction::Up, |(_, way)| way)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::deep::Deep;
    use crate::rules::{Difficulty, Rules};
    use crate::testing::test_seed;

    #[test]
    fn an_arrow_that_is_held_after_j_leaves_the_question_standing() {
        let setup = Deep::generate("descent", &test_seed(0), Difficulty::default());
        let run = Run::beginning(&setup.checked().unwrap());
        let jump = Some(Move::Act(Action::Jump(Direction::Right)));
        let mut controls = Controls { doubt: jump, ..Controls::default() };
        controls.key(&run, &Key::Right);
        assert_eq!(controls.doubt, jump);
        controls.key(&run, &Key::Left);
        assert_eq!(controls.doubt, None);
    }
}
