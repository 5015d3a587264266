//! A deal as it is stored, and as it is played once it has been checked.

use serde::{Deserialize, Serialize};

use crate::games::deep::floor::{Action, Board, Floor, Hero, Relic};
use crate::games::deep::moves::Move;

pub const FLOORS: u8 = 10;
/// Far above any par that is dealt, and below the moves after which monsters arrive.
const MOST_PAR: usize = 20;

/// Rooms are pictures, as `Board::drawn` reads them.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Setup {
    /// The last floor's stairs lead out, so there is one offer fewer than there are floors.
    Descent { floors: Vec<String>, offers: Vec<[Relic; 3]> },
    /// The solution shows that the par can be made, with no search.
    Riddle { room: String, solution: Vec<String> },
}

/// One floor of a descent, and the relics on its stairs.
pub struct Level {
    pub board: Board,
    /// None on the last.
    pub offer: Option<[Relic; 3]>,
}

pub enum Deal {
    Descent(Vec<Level>),
    Riddle { room: Box<Floor>, par: u8 },
}

impl Setup {
    /// The work is bounded by the limits above, however large the setup is.
    pub fn checked(&self) -> Result<Deal, &'static str> {
        match self {
            Self::Descent { floors, offers } => check_descent(floors, offers),
            Self::Riddle { room, solution } => check_riddle(room, solution),
        }
    }
}

fn check_descent(floors: &[String], offers: &[[Relic; 3]]) -> Result<Deal, &'static str> {
    if floors.len() != usize::from(FLOORS) || offers.len() != floors.len() - 1 {
        return Err("a descent has ten floors, and an offer on each but the last");
    }
    let level = |(index, picture): (usize, &String)| {
        let board = Board::drawn(picture)?;
        let steps = board.terrain.stairs.and_then(|stairs| board.terrain.distances(stairs).of(board.player));
        steps.ok_or("a floor has no way to its stairs")?;
        Ok(Level { board, offer: offers.get(index).copied() })
    };
    floors.iter().enumerate().map(level).collect::<Result<_, _>>().map(Deal::Descent)
}

fn check_riddle(picture: &str, solution: &[String]) -> Result<Deal, &'static str> {
    const UNSOLVED: &str = "a riddle's solution does not solve it";
    let room = Floor { number: 0, board: Board::drawn(picture)?, hero: Hero::new() };
    if room.board.terrain.stairs.is_some() || room.board.case.is_some() {
        return Err("a riddle has no stairs and no case");
    }
    if !(1..=MOST_PAR).contains(&solution.len()) {
        return Err("a riddle's solution is too short or too long");
    }
    let mut floor = room;
    for text in solution {
        let is_meant = |&(action, _): &(Action, Floor)| text.parse() == Ok(Move::Act(action));
        let next = floor.safe_actions().find(is_meant).filter(|_| floor.board.living_monsters() > 0);
        (_, floor) = next.ok_or(UNSOLVED)?;
    }
    if floor.board.living_monsters() > 0 {
        return Err(UNSOLVED);
    }
    Ok(Deal::Riddle { room: room.into(), par: solution.len() as u8 })
}
