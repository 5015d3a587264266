mod balance;
mod dealing;
mod lessons;
mod reviews;
mod rules;
mod second_search;

use super::dealing::{Deal, Level};
use super::floor::{Board, Floor, Hero, Relic};
use super::moves::Move;
use super::rules::Deep;
use crate::rules::{Rules, Seat};

fn floor(picture: &str) -> Floor {
    Floor { number: 1, board: Board::drawn(picture).unwrap(), hero: Hero::new() }
}

/// The floor after some actions, with commas between them.
fn played(mut floor: Floor, moves: &str) -> Floor {
    for text in moves.split(", ") {
        let Ok(Move::Act(action)) = text.parse() else { panic!("{text} is no action") };
        assert_eq!(floor.objection(action), None, "{text}");
        floor = floor.after(action);
    }
    floor
}

fn picture(Floor { board, .. }: &Floor) -> String {
    board.terrain.rows(|at| board.glyph(at)).collect::<Vec<_>>().join("/")
}

/// A descent of these floors, with the same offer on all stairs but the last.
fn descent(floors: &[&str], players: usize) -> Deep {
    let level = |(index, picture): (usize, &&str)| Level {
        board: Board::drawn(picture).unwrap(),
        offer: (index + 1 < floors.len()).then_some([Relic::Heart, Relic::Idol, Relic::Quiver]),
    };
    Deep::new(Deal::Descent(floors.iter().enumerate().map(level).collect()), players)
}

fn play(deep: &mut Deep, seat: Seat, moves: &str) {
    for text in moves.split(", ") {
        deep.play(seat, text.parse().unwrap()).unwrap();
    }
}
