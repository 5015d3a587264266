//! Seven tiny rooms, each for one thing that a player has to know. The later monsters are explained when they are met.

use crate::games::deep::about::DESCENT;
use crate::games::deep::dealing::{Deal, Level};
use crate::games::deep::floor::{Action, Board, Relic, solve};
use crate::games::deep::moves::Move;
use crate::games::deep::rules::Deep;
use crate::games::deep::run::Run;
use crate::games::deep::view::View;
use crate::rules::{Direction, Guidance, Lesson, Seat};

/// A room that is not cleared by then is begun again.
const MOST_MOVES: u8 = 8;
/// No room here can be in more.
const MOST_POSITIONS: usize = 500;
const OFFER: [Relic; 3] = [Relic::Heart, Relic::Quiver, Relic::Spurs];

/// Most have no `arrows`, as a shot would be the quickest way round what they teach.
fn room(title: &'static str, picture: &str, arrows: u8, guide: fn(&View) -> Guidance) -> Lesson<Deep> {
    let level = |offer| Level { board: Board::drawn(picture).expect("a lesson's room is well drawn"), offer };
    let mut start = Deep::new(Deal::Descent(vec![level(Some(OFFER)), level(None)]), 1);
    start.runs[Seat::FIRST].floor.hero.arrows = arrows;
    Lesson { title, variant: &DESCENT, start, guide }
}

pub fn all() -> Vec<Lesson<Deep>> {
    vec![
        room("The sword", "##b##/.@.../##b##", 0, |view| guided(view, sword)),
        room("Waiting", "#####/@..b./#####", 0, |view| guided(view, waiting)),
        room("Marked cells", ".b###/@..Oa/.####", 0, |view| guided(view, marks)),
        room("The bow", "....a/@.OO./##OO#", 1, |view| guided(view, bow)),
        room("The shove", "#...#/#@bO#/#...#", 0, |view| guided(view, shove)),
        room("The jump", "#####/..O@b/#####", 1, |view| guided(view, jump)),
        room("Gold and the stairs", "#$.#/@..E/#..#", 0, |view| guided(view, stairs)),
    ]
}

/// What holds in every room, and then the room's own guide.
fn guided(view: &View, guide: fn(&Run) -> Guidance) -> Guidance {
    match view.run(Seat::FIRST) {
        Some(run) if run.last.as_ref().is_some_and(|last| last.hurts() > 0) => {
            Guidance::Failed("Hurt! Ending a move on a marked cell costs a heart, unless it stops whatever marks it.")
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
        "Monsters move after you do, always by the same rules. There are no dice.",
        |_| "A step kills every monster beside where you land. Such a cell says kill, and its victims are edged in gold.",
    )
}

fn waiting(run: &Run) -> Guidance {
    let passed = "Wait at 3 steps, and strike at 2. At 1 it is too close for the sword, and chases you.";
    fight(run, passed, |action| match action {
        Action::Wait => "It is 3 steps away. If you step closer, it gets beside you first. So let it come.",
        _ => "Now it is 2 steps away, and in reach.",
    })
}

fn marks(run: &Run) -> Guidance {
    match (run.turns, run.floor.board.living_monsters()) {
        (0, _) => Guidance::next(
            "The archer marks your cell, so you get a ! sign. After your move it hits what it marks, even through \
             other monsters. Take the kill that does not say hurt.",
            Action::Step(Direction::Up),
        ),
        (_, 1) => Guidance::Passed("A cell with no mark is always safe, and so are the stairs."),
        _ => Guidance::Failed("That was safe, but so was one of the two kills."),
    }
}

fn bow(run: &Run) -> Guidance {
    fight(run, "You have one arrow on each floor.", |action| match action {
        Action::Shoot(_) => "It is in line, and marks your cell. But you move first.",
        _ => {
            "Your arrow flies 2 to 4 cells along a line, as an archer's does. Keep off its marks, and it will line up."
        }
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
        Action::Jump(_) => "Cornered! A jump goes two cells, over a hole or a monster. Its landing kills nothing.",
        _ => "Now finish it.",
    })
}

fn stairs(run: &Run) -> Guidance {
    if run.floor.number > 1 || !run.is_playing() {
        return Guidance::Passed(
            "That is all. Deeper floors pay more, and each new monster is explained as you meet it.",
        );
    }
    if run.offer.is_some() {
        let text =
            "Take a relic and go down: you can carry two. Or get out with all your gold. If you die, you keep half.";
        return Guidance::next(text, Move::Take(0));
    }
    let text = match run.floor.board.case {
        Some(_) => "Kills pay gold, and each floor's case is worth five kills. Step on it.",
        None => "Now the green stairs. You need not kill everything first.",
    };
    Guidance::next(text, run.floor.step_on_the_way().unwrap_or(Action::Wait))
}
