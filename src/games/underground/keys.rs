//! Steering the hero.

use crate::games::screen::direction_of;
use crate::rules::Direction;
use crate::term::Key;

/// The arrows, or `w a s d`.
pub fn way_of(key: &Key) -> Option<Direction> {
    match key {
        Key::Char('w') => Some(Direction::Up),
        Key::Char('d') => Some(Direction::Right),
        Key::Char('s') => Some(Direction::Down),
        Key::Char('a') => Some(Direction::Left),
        arrow => direction_of(arrow),
    }
}
