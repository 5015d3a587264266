//! Six tiny rooms, each for one thing that a runner has to know.

use crate::games::dungeon::about::ABOUT;
use crate::games::dungeon::advice::{advise, safest, way_to};
use crate::games::dungeon::map::Map;
use crate::games::dungeon::moves::Move;
use crate::games::dungeon::rules::{Dungeon, View};
use crate::games::dungeon::run::Run;
use crate::games::dungeon::tally::{LAST_LEVEL, QUIVER, Status, Tally};
use crate::rules::{Direction, Guidance, Lesson, Pos, Seat, Seed};

/// With this, a monster that comes after the hero in the last room arrives facing away.
const SEED: Seed = Seed([1; 32]);
const CASE: u16 = 300;

fn room(title: &'static str, level: u8, picture: &str, guide: fn(&View) -> Guidance) -> Lesson<Dungeon> {
    let tally = Tally { level, arrows: if level > 1 { QUIVER } else { 0 }, ..Tally::NEW };
    let start = Dungeon::room(Run { tally, board: Map::drawn(picture, CASE) }, SEED);
    Lesson { title, variant: &ABOUT.variants[0], start, guide }
}

pub fn all() -> Vec<Lesson<Dungeon>> {
    vec![
        room("Step", 1, "@.#../....E", |view| guided(view, step)),
        room("Jump", 2, "@.O.E/##O##", |view| guided(view, jump)),
        room("Sword and bend", 1, "#@..#/#.^.#/#...#", |view| guided(view, sword)),
        room("Bow and hole", 2, "#@O<#/##O##", |view| guided(view, bow)),
        room("Case and fee", LAST_LEVEL, "@$.E/#.##", |view| guided(view, case)),
        room("A monster beside you", 1, "....../...@<./......", |view| guided(view, crowded)),
    ]
}

/// What holds in every room, and then the room's own guide.
fn guided(view: &View, guide: fn(&Run) -> Guidance) -> Guidance {
    match view.run(Seat::FIRST) {
        Some(run) if run.tally.last.is_some_and(|last| last.bitten > 0) => {
            Guidance::Failed("Bitten! A monster bites if you end a move beside it, or lunge at the side it faces.")
        }
        Some(run) if run.tally.status != Status::Lost => guide(&run),
        _ => Guidance::Failed("Out of points: at 0 a run is lost."),
    }
}

fn go(run: &Run, goal: Option<Pos>, text: &str) -> Guidance {
    match goal.and_then(|goal| way_to(run, goal)) {
        Some(action) => Guidance::next(text, action),
        None => Guidance::Failed("There is no way on from here."),
    }
}

/// The ordinary advice, or else a safe step towards the monster.
fn hunt(run: &Run) -> Guidance {
    let advice = advise(run);
    match advice.action {
        Some(action) => Guidance::next(advice.text, action),
        None => {
            let gap = |action: &Move| Some(action.target(run.board.player)?.manhattan(run.board.monsters.first()?.at));
            let steps = safest(run).into_iter().filter(|action| matches!(action, Move::Step(_)));
            steps
                .min_by_key(gap)
                .map_or(Guidance::Failed("There is no way on from here."), |step| Guidance::next(advice.text, step))
        }
    }
}

fn step(run: &Run) -> Guidance {
    if run.is_on_exit() {
        return Guidance::Passed("Out! Your points are your life and your score, so waste none.");
    }
    go(run, run.board.terrain.exit(), "Walk to the green exit. Black is wall, and each step costs 1 point.")
}

fn jump(run: &Run) -> Guidance {
    if run.is_on_exit() {
        return Guidance::Passed("Holes can be jumped from level 2. Over plain floor a jump costs 5.");
    }
    let text = match run.board.player.0 {
        0 => "Gray holes bar the way. Walk up to one.",
        1 => "A jump goes two cells. Over a hole it costs 10.",
        _ => "Now the exit.",
    };
    go(run, run.board.terrain.exit(), text)
}

fn sword(run: &Run) -> Guidance {
    match (run.tally.kills, run.tally.turns) {
        (1.., _) => Guidance::Passed("A kill pays 30, less the sword's cost. Hunt, or steps use up your points."),
        (_, 0) => Guidance::next(
            "A step to a monster's side is bitten: that is the ! mark. A lunge there is safe, unless its arrow points \
             at you. Lunge, then strike.",
            Move::Lunge(Direction::Down),
        ),
        _ => hunt(run),
    }
}

fn bow(run: &Run) -> Guidance {
    if run.tally.kills > 0 {
        return Guidance::Passed("Levels 2 and 3 each give 5 arrows, and none carry over.");
    }
    let text = "An arrow costs 10, flies over holes, and kills exactly two cells away, however the monster faces.";
    Guidance::next(text, Move::Shoot(Direction::Right))
}

fn case(run: &Run) -> Guidance {
    match (run.board.cases.first(), run.is_on_exit()) {
        (None, true) => Guidance::Passed("Cases are most of a score. Open them all before you leave level 3."),
        (Some(_), true) => Guidance::Failed("The exit ended the run, with the case still shut."),
        (None, false) => go(
            run,
            run.board.terrain.exit(),
            "The fee is paid first, so never open a case that costs all you have. Now the exit.",
        ),
        (Some(case), false) if case.at == run.board.player => {
            Guidance::next("Opening costs 5, plus a tenth of what is inside: 35 for these 300.", Move::Open)
        }
        (Some(case), false) => go(run, Some(case.at), "Cases are sealed until level 3. There, stand on one."),
    }
}

fn crowded(run: &Run) -> Guidance {
    match (run.tally.kills, run.tally.turns) {
        (1.., _) => Guidance::Passed("That is all. Near monsters chase you, and they bite harder on each level."),
        (_, 0) => Guidance::next(
            "It is too close for the sword, and after a step it would only follow. Jump away, and it stops two cells \
             off.",
            Move::Jump(Direction::Left),
        ),
        _ => hunt(run),
    }
}
