//! What a runner should do now, from the board alone. A move that it names never draws a bite that another avoids.

use super::map::START;
use super::moves::Move;
use super::prices::{KILL_REWARD, opening_price};
use super::run::Run;
use super::tally::{LAST_LEVEL, QUIVER};
use crate::base::text::count;
use crate::games::underground::Tile;
use crate::rules::{Direction, Pos, Scene};

pub struct Advice {
    pub text: String,
    /// None where any move that is not marked as bitten will do.
    pub action: Option<Move>,
}

/// The points that monsters would bite off for a legal move. A lunge answers for the strike that has to follow it.
/// This is exact: who bites depends on where monsters are and how they bend now, and not on bends yet to be drawn.
pub fn harm(run: &Run, action: Move) -> Option<i64> {
    let next = run.after(action)?;
    let must_strike = next.board.is_mid_sword() && next.tally.is_playing();
    let then = must_strike.then(|| next.actions().filter_map(|strike| harm(&next, strike)).min()).flatten();
    Some(next.tally.last.map_or(0, |last| last.bitten) + then.unwrap_or(0))
}

fn is_fatal(run: &Run, action: Move) -> bool {
    let Some(next) = run.after(action).filter(|next| next.tally.is_playing()) else { return true };
    next.board.is_mid_sword() && next.actions().all(|strike| is_fatal(&next, strike))
}

/// The moves that do the least harm, of those that do not lose the run. Leaving cases behind is no way out of a bite.
pub fn safest(run: &Run) -> Vec<Move> {
    let is_sound = |&action: &Move| !is_fatal(run, action) && !leaves_cases(run, action);
    let harms: Vec<_> = run.actions().filter(is_sound).map(|action| (harm(run, action), action)).collect();
    let least = harms.iter().map(|&(harm, _)| harm).min();
    harms.into_iter().filter(|&(harm, _)| Some(harm) == least).map(|(_, action)| action).collect()
}

/// The amounts of the cases that could be opened now, by walking to them.
pub fn cases_in_reach(Run { tally, board }: &Run) -> Vec<u16> {
    let amounts = board.cases.iter().map(|case| case.amount).filter(|_| tally.level == LAST_LEVEL);
    amounts.filter(|&amount| opening_price(amount) < tally.points).collect()
}

pub fn leaves_cases(run: &Run, action: Move) -> bool {
    let is_move = matches!(action, Move::Step(_) | Move::Jump(_)) && run.price(action).is_some();
    let to_exit = action.target(run.board.player).is_some_and(|to| run.board.terrain.tile(to) == Some(Tile::Exit));
    is_move && to_exit && !cases_in_reach(run).is_empty()
}

pub fn warning_at_exit(run: &Run) -> String {
    let cases = cases_in_reach(run);
    let amount: u32 = cases.iter().copied().map(u32::from).sum();
    format!("The exit ends the run, and leaves {} with {amount} shut.", count(cases.len(), "case"))
}

pub fn advise(run: &Run) -> Advice {
    let safest = safest(run);
    let first = |is_wanted: fn(&Move) -> bool| safest.iter().copied().find(is_wanted);
    let name = |action: Move, text: String| Advice { text, action: Some(action) };
    let board = &run.board;
    let Some(&fallback) = safest.first() else {
        return Advice { text: "No move can save this run.".into(), action: None };
    };
    if board.is_mid_sword() {
        return name(fallback, format!("It cannot get away. Now {fallback}."));
    }
    if harm(run, fallback) > Some(0) {
        let kill = first(|action| matches!(action, Move::Lunge(_) | Move::Shoot(_))).unwrap_or(fallback);
        return name(kill, format!("A bite cannot be helped. The least bad is to {kill}."));
    }
    if let Some(open) = first(|action| *action == Move::Open) {
        return name(open, format!("Open the case you stand on, for {}.", run.price(open).unwrap_or(0)));
    }
    if let Some(lunge) = first(|action| matches!(action, Move::Lunge(_))) {
        return name(lunge, format!("It will not be facing you: {lunge}, then strike."));
    }
    if let Some(shot) = first(|action| matches!(action, Move::Shoot(_))) {
        return name(shot, format!("Exactly two cells away: {shot}."));
    }
    let step = first(|action| matches!(action, Move::Step(_)));
    if board.has_monster_beside(board.player)
        && let Some(jump) = first(|action| matches!(action, Move::Jump(_)))
    {
        return name(jump, format!("Monster beside you? Too close for the sword: {jump}, and it comes in reach."));
    }
    match step {
        Some(step) if run.actions().any(|action| matches!(action, Move::Lunge(_))) => {
            name(step, format!("A lunge now would be bitten. Give it time to turn: {step}."))
        }
        Some(_) => Advice { text: aim(run), action: None },
        None if fallback == Move::Brace => name(fallback, "Cornered: you may brace.".into()),
        None => name(fallback, format!("No step is safe, so {fallback}.")),
    }
}

/// For a run that counts against other people's: what the rules offer, and never which move is best.
fn hint(run: &Run) -> Advice {
    let text = if run.board.is_mid_sword() {
        "You have lunged. Now strike.".into()
    } else if run.actions().any(|action| leaves_cases(run, action)) {
        warning_at_exit(run)
    } else if !cases_in_reach(run).is_empty() {
        "The cases open on this level.".into()
    } else if run.board.monsters.is_empty() {
        "All clear. Make for the exit.".into()
    } else {
        format!("Move any time. A kill pays {KILL_REWARD}. This run has no hints.")
    };
    Advice { text, action: None }
}

/// What a player is told, if a lesson does not speak for itself.
pub fn for_scene(run: &Run, scene: &Scene) -> Advice {
    if scene.is_advised { advise(run) } else { hint(run) }
}

/// What to be about, when nothing presses.
fn aim(run: &Run) -> String {
    let Run { tally, board } = run;
    let has_arrived = tally.arrows == QUIVER && board.player.manhattan(START) < 3;
    let is_at_exit = board.terrain.exit().is_some_and(|exit| exit.manhattan(board.player) < 3);
    let nearest = board.monsters.iter().map(|monster| monster.at.manhattan(board.player)).min();
    if run.actions().any(|action| leaves_cases(run, action)) {
        warning_at_exit(run)
    } else if let Some(price) = run.price(Move::Open) {
        let why = if price < tally.points { "deal with the monster first" } else { "it costs all you have" };
        format!("Leave this case for now: {why}.")
    } else if !cases_in_reach(run).is_empty() {
        "On this level the cases open. Go and stand on one.".into()
    } else if has_arrived && tally.level < LAST_LEVEL {
        "New: 5 arrows, and you can jump holes.".into()
    } else {
        match nearest {
            None => "All clear. Make for the exit.".into(),
            // Hero and monster each move one cell, so only a jump turns an odd gap into an even one.
            Some(3) => "Three cells off, it would land beside you. A jump away evens the gap.".into(),
            Some(10..) if is_at_exit => "The monsters are far off. Hunt one, or take the exit.".into(),
            Some(_) => format!("Hunt: a kill pays {KILL_REWARD}. Stand two cells from a monster."),
        }
    }
}

/// The first move of the cheapest route to a place.
/// For a place beside the hero it is the step, so that a refusal says why.
pub fn way_to(run: &Run, goal: Pos) -> Option<Move> {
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
