//! The dungeon in words, for someone who cannot see the board.

use super::advice;
use super::map::{Map, START};
use super::moves::Move;
use super::rules::{RunView, View};
use super::run::Run;
use super::tally::{LAST_LEVEL, Receipt, Status, Tally};
use crate::base::text::{count, listed};
use crate::rules::{Direction, Recap, Scene, Seat};

/// Monsters this close are mentioned after every move.
const NEAR: u16 = 4;

/// `strike left: -5 +30, bitten -15`
fn receipt(Receipt { action, paid, gained, bitten }: Receipt) -> String {
    let gained = if gained > 0 { format!(" +{gained}") } else { String::new() };
    let bitten = if bitten > 0 { format!(" bite -{bitten}") } else { String::new() };
    format!("{action} -{paid}{gained}{bitten}")
}

pub fn state(tally: &Tally) -> String {
    match tally.status {
        Status::Playing => format!("level {}", tally.level),
        Status::Finished => "finished".into(),
        Status::Lost => format!("lost on level {}", tally.level),
    }
}

fn monsters(board: &Map, within: u16) -> String {
    let near = board.monsters.iter().filter(|monster| monster.at.manhattan(board.player) <= within);
    near.map(|monster| {
        let held = if monster.held { ", held" } else { "" };
        format!(" Monster {}, bending {}{held}.", board.player.bearing_of(monster.at), monster.bend.name())
    })
    .collect()
}

/// A lesson gives its own advice.
fn surroundings(run: &Run, scene: &Scene) -> String {
    let board = &run.board;
    let way = |way: Direction| {
        let bitten = if advice::harm(run, Move::Step(way))? > 0 { " (bitten)" } else { "" };
        Some(format!("{}{bitten}", way.name()))
    };
    let open = Direction::ALL.into_iter().filter_map(way);
    let steps = Some(listed(open)).filter(|ways| !ways.is_empty()).map(|ways| format!(" You can step {ways}."));
    let advice = if scene.marks.is_some() { String::new() } else { format!(" {}", advice::for_scene(run, scene).text) };
    format!("{}{}{advice}", monsters(board, NEAR), steps.unwrap_or_default())
}

pub fn narrate(view: &View, scene: &Scene) -> String {
    let Some(seat) = scene.last_mover.or(scene.you) else { return "The runners are at the start.".into() };
    let tally = &view.runs[seat].tally;
    let standing = format!("{}, {}.", count(tally.points, "point"), state(tally));
    let is_rival = scene.you.is_some_and(|you| you != seat);
    let is_milestone = !tally.is_playing() || view.run(seat).is_some_and(|run| run.board.player == START);
    if is_rival {
        // A rival's every step would drown out the listener's own run.
        let is_news = is_milestone || tally.turns.is_multiple_of(20);
        return if is_news { format!("{}: {standing}", scene.who(seat)) } else { String::new() };
    }
    let did = tally.last.map_or(String::new(), |last| format!("{}. ", receipt(last)));
    let own_run = view.run(seat).filter(|_| tally.is_playing() && scene.you.is_some());
    let around = own_run.map_or(String::new(), |run| surroundings(&run, scene));
    format!("{}: {did}{standing}{around}", scene.who(seat))
}

fn map(board: &Map) -> String {
    let mut map = String::new();
    for at in board.terrain.0.positions() {
        map.push(if at.0 == 0 { '\n' } else { ' ' });
        let ground = if board.case(at).is_some() { '$' } else { board.terrain.0[at].glyph() };
        let glyph = board.monster(at).map_or(ground, |monster| monster.glyph());
        map.push(if at == board.player { '@' } else { glyph });
    }
    let cases =
        board.cases.iter().map(|case| format!(" Case of {}: {}.", case.amount, board.player.bearing_of(case.at)));
    let exit = board.terrain.exit().map_or(String::new(), |exit| format!("Exit: {}.", board.player.bearing_of(exit)));
    format!("{map}\n{exit}{}{}", monsters(board, u16::MAX), cases.collect::<String>())
}

pub fn board(view: &View, scene: &Scene) -> String {
    let runs = Seat::all(view.runs.len()).map(|seat| {
        let RunView { tally, board } = &view.runs[seat];
        let map = board.as_ref().filter(|_| scene.you.is_none_or(|you| you == seat)).map(map).unwrap_or_default();
        let counts = [count(tally.points, "point"), count(tally.turns, "turn"), count(tally.arrows, "arrow")];
        format!("{}: {}, {}.{map}\n", scene.names[seat], state(tally), listed(counts))
    });
    runs.collect::<String>()
        + "@ is the runner, # a wall, O a hole, $ a case, E the exit, and ^ > v < a monster's bend."
}

/// How many cases a run that is over has left on the last level, and what is in them.
fn cases_left(RunView { tally, board }: &RunView) -> (usize, u32) {
    let cases = board.iter().filter(|_| tally.level == LAST_LEVEL).flat_map(|board| &board.cases);
    (cases.clone().count(), cases.map(|case| u32::from(case.amount)).sum())
}

pub fn recap(view: &View, scene: &Scene) -> Recap {
    let standing = |RunView { tally, .. }: &RunView| match tally.status {
        Status::Finished => format!("{} in {}", count(tally.points, "point"), count(tally.turns, "turn")),
        _ => format!("{}, {}", state(tally), count(tally.kills, "kill")),
    };
    let standings = view.runs.iter().map(standing).collect();
    let run = &view.runs[Seat::FIRST];
    let (cases, amount) = cases_left(run);
    let points = count(run.tally.points, "point");
    let (verdict, is_triumph, margin) = match (run.tally.status, cases) {
        _ if view.runs.len() > 1 => ("", false, margin_of_race(view, scene)),
        (Status::Finished, 0) => ("Rich", true, format!("Out with {points}, and no case left shut.")),
        (Status::Finished, _) => {
            ("Escaped", false, format!("Out with {points}, but {} with {amount} stayed shut.", count(cases, "case")))
        }
        _ => ("", false, format!("Out of points on level {} of {LAST_LEVEL}.", run.tally.level)),
    };
    Recap { verdict, is_triumph, margin, standings }
}

fn margin_of_race(view: &View, scene: &Scene) -> String {
    let merit = |seat: Seat| {
        let tally = &view.runs[seat].tally;
        (tally.status == Status::Finished, tally.points, tally.level, tally.kills)
    };
    let best = if merit(Seat::SECOND) > merit(Seat::FIRST) { Seat::SECOND } else { Seat::FIRST };
    let [ahead, behind] = [best, best.other()].map(|seat| &view.runs[seat].tally);
    let rival = scene.whom(best.other());
    match (ahead.status, behind.status) {
        (Status::Finished, Status::Finished) if ahead.points == behind.points => {
            format!("Both got out with {}, so fewer turns decide it.", count(ahead.points, "point"))
        }
        (Status::Finished, Status::Finished) => {
            format!("Out with {} more than {rival}.", count(ahead.points - behind.points, "point"))
        }
        (Status::Finished, _) => format!("Out alive, while {rival} fell on level {}.", behind.level),
        _ if ahead.level > behind.level => format!("Nobody got out, and level {} was the deepest.", ahead.level),
        _ => format!("Both fell on level {}, so kills decide it.", ahead.level),
    }
}
