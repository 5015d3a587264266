//! Six tiny rooms, each for one thing that a player has to know. The later monsters are explained when they are met.

use crate::games::deep::about::DESCENT;
use crate::games::deep::dealing::{Deal, Level};
use crate::games::deep::floor::{Action, Board, Relic, solve};
use crate::games::deep::moves::Move;
use crate::games::deep::rules::Deep;
use crate::games::deep::run::Run;
use crate::games::deep::view::View;
use crate::rules::{Guidance, Lesson, Seat};

/// A room that is not cleared by then is begun again.
const MOST_MOVES: u8 = 8;
/// No room here can be in more.
const MOST_POSITIONS: usize = 500;
const OFFER: [Relic; 3] = [Relic::Heart, Relic::Quiver, Relic::Spurs];

fn room(title: &'static str, picture: &str, guide: fn(&View) -> Guidance) -> Lesson<Deep> {
    let level = |offer| Level { board: Board::drawn(picture).expect("a lesson's room is well drawn"), offer };
    let start = Deep::new(Deal::Descent(vec![level(Some(OFFER)), level(None)]), 1);
    Lesson { title, variant: &DESCENT, start, guide }
}

pub fn all() -> Vec<Lesson<Deep>> {
    vec![
        room("The sword", "##b##/.@.../##b##", |view| guided(view, sword)),
        room("Waiting", "####./@.#b./....#/#####", |view| guided(view, waiting)),
        room("Marks and the bow", "..O.a/@.O.#/..O.#", |view| guided(view, bow)),
        room("The shove", "#...#/#@bO#/#...#", |view| guided(view, shove)),
        room("The jump", "#####/..O@b/#####", |view| guided(view, jump)),
        room("Gold and the stairs", "#$.#/@..E/#..#", |view| guided(view, stairs)),
    ]
}

/// What holds in every room, and then the room's own guide.
fn guided(view: &View, guide: fn(&Run) -> Guidance) -> Guidance {
    match view.run(Seat::FIRST) {
        Some(run) if run.last.as_ref().is_some_and(|last| last.hurts() > 0) => {
            Guidance::Failed("Hurt! A marked cell costs a heart, unless your move stops whatever marks it.")
        }
        Some(run) if run.floor.board.moves < MOST_MOVES => guide(run),
        _ => Guidance::Failed("There is a quicker way."),
    }
}

/// Suggests the quickest way to clear the room, in the words for that action.
fn fight(run: &Run, passed: &'static str, words: fn(Action) -> &'static str) -> Guidance {
    if run.floor.board.living_monsters() == 0 {
        return Guidance::Passed(passed);
    }
    match solve(&run.floor, 4, MOST_POSITIONS) {
        Some(found) => Guidance::next(words(found.first[0]), found.first[0]),
        None => Guidance::Failed("There is no quick way to win from here."),
    }
}

fn sword(run: &Run) -> Guidance {
    fight(
        run,
        "Monsters move when you do, and always in the same way. There are no dice.",
        |_| "Your sword is your feet: a step kills every monster beside where you land. Then the cell says kill, and their marks on it do no harm.",
    )
}

fn waiting(run: &Run) -> Guidance {
    fight(run, "Count the steps: at 3 wait, and at 2 strike. One that is beside you only follows.", |action| {
        match action {
            Action::Wait => "It is 3 steps away. If you step closer, it gets beside you first. So let it come.",
            _ => "Now it is in reach.",
        }
    })
}

fn bow(run: &Run) -> Guidance {
    fight(run, "You have one arrow on each floor. An unmarked cell is always safe.", |action| match action {
        Action::Shoot(_) => "The archer is in line, and you are on a marked cell. Shoot first.",
        _ => "An archer hits the marked cells, 2 to 4 along a line. So does your arrow. Let it get in line.",
    })
}

fn shove(run: &Run) -> Guidance {
    fight(
        run,
        "With no hole behind it, a shoved monster only loses its turn.",
        |_| "A monster beside you is too close for the sword. Walk into it to shove it into the hole.",
    )
}

fn jump(run: &Run) -> Guidance {
    fight(run, "A jump or a shove takes your breath, which is back after four other moves.", |action| match action {
        Action::Jump(_) => "Cornered! A jump goes two cells, over a hole or a monster.",
        _ => "Now finish it.",
    })
}

fn stairs(run: &Run) -> Guidance {
    let board = &run.floor.board;
    if run.floor.number > 1 || !run.is_playing() {
        return Guidance::Passed(
            "That is all. Deeper floors pay more, and each new monster is explained as you meet it.",
        );
    }
    if run.offer.is_some() {
        return Guidance::next(
            "Leave with all your gold, or take a relic and go down. Death keeps half.",
            Move::Take(0),
        );
    }
    let (goal, text) = match board.case {
        Some(case) => (Some(case), "Kills pay gold, and each floor's case pays five kills. Step on it."),
        None => (board.terrain.stairs, "Now the green stairs. You need not kill everything first."),
    };
    let distances = board.terrain.distances(goal.unwrap_or(board.player));
    let steps = run.floor.actions().filter(|action| matches!(action, Action::Step(_)));
    let nearest = steps.min_by_key(|&step| distances.of(run.floor.target(step)).unwrap_or(u8::MAX));
    Guidance::next(text, nearest.unwrap_or(Action::Wait))
}
