//! The arcade's own bots as entrants. They go by ids that no player can have.

use crate::model::{Player, PlayerId};
use crate::rules::Level;

pub fn id_of(level: Level) -> PlayerId {
    PlayerId(-1 - level as i64)
}

pub fn level_of(entrant: PlayerId) -> Option<Level> {
    Level::ALL.iter().copied().find(|&level| id_of(level) == entrant)
}

pub fn entrant(level: Level) -> Player {
    Player { id: id_of(level), name: format!("{} bot", level.name()).as_str().into(), guest: false, program: false }
}
