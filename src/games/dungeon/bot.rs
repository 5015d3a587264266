//! Bots that see only the board. The easy one chases; the hard one looks two actions ahead.

use std::cell::LazyCell;

use super::map::EXIT;
use super::moves::Move;
use super::prices::opening_price;
use super::rules::{Dungeon, View};
use super::run::Run;
use super::tally::LAST_LEVEL;
use crate::games::underground::Tile;
use crate::rules::{Bot, Chance, Grid, Level, Pos, Seat};

/// How often, in ten, the normal bot moves as the easy one would.
const CARELESS_MOVES_IN_TEN: usize = 3;
/// How often the easy bot steps anywhere at all, as a newcomer does. It then finishes about three runs in five.
const WANDERING_PERCENT: usize = 27;
/// Moves without a gain after which monsters are no longer worth chasing.
const PATIENCE: u32 = 24;
/// Per point of fare. More than a fare costs, so that getting closer beats standing still.
const PULL: i64 = 2;
const LOST: i64 = -100_000;

pub struct Delver {
    level: Level,
    seat: Seat,
    /// The turn of the last gain or new level.
    last_success: u32,
    depth: u8,
    /// That of the last move, which is most often that of the next.
    goal: Option<Goal>,
}

/// What the bot is heading for, as the fare from every cell.
struct Goal {
    level: u8,
    target: Pos,
    fares: Grid<Option<i64>>,
}

impl Goal {
    fn is_exit(&self) -> bool {
        self.target == EXIT
    }

    fn fare(&self, from: Pos) -> i64 {
        self.fares[from].unwrap_or(i64::from(u8::MAX))
    }
}

impl Delver {
    /// The nearest monster or case worth having, else the exit.
    fn target(&self, run: &Run, careful: bool) -> Pos {
        let Run { tally, board } = run;
        let fares = LazyCell::new(|| board.terrain.fares(board.player, tally.level > 1));
        let fare = |at: Pos| fares[at].unwrap_or(i64::MAX);
        let waited = tally.turns - self.last_success;
        let worth_chasing = |at: Pos| waited < PATIENCE && (!careful || fare(at) <= 24);
        let monsters = board.monsters.iter().map(|monster| monster.at).filter(|&at| worth_chasing(at));
        let affordable = |amount| !careful || opening_price(amount) + 20 < tally.points;
        let cases = board.cases.iter().filter(|case| tally.level == LAST_LEVEL && affordable(case.amount));
        let prizes = monsters.chain(cases.map(|case| case.at).filter(|_| waited < 3 * PATIENCE));
        prizes.min_by_key(|&at| fare(at)).unwrap_or(EXIT)
    }
}

/// Where a step or a jump leads.
fn landing(run: &Run, action: Move) -> Option<Pos> {
    action.target(run.board.player).filter(|_| matches!(action, Move::Step(_) | Move::Jump(_)))
}

/// Takes whatever is in reach, whatever it costs, and otherwise heads straight for the goal, when it does not wander.
fn chase(run: &Run, goal: &Goal, chance: &mut Chance) -> Option<Move> {
    let wanders = chance.below(100) < WANDERING_PERCENT;
    let urge = |&action: &Move| {
        let price = run.price(action).unwrap_or(0);
        // One who cannot pay does not move.
        let to = landing(run, action).filter(|_| price < run.tally.points).unwrap_or(run.board.player);
        let is_exit = run.board.terrain.tile(to) == Some(Tile::Exit);
        match action {
            Move::Strike(_) | Move::Open => 0,
            Move::Step(_) if wanders && !is_exit => 0,
            Move::Shoot(_) => 1,
            Move::Lunge(_) => 2,
            Move::Jump(_) if run.board.has_monster_beside(run.board.player) => 3,
            _ if goal.is_exit() || !is_exit => 4 + goal.fare(to) + price,
            _ => i64::MAX,
        }
    };
    chance.shuffled(run.actions().collect()).into_iter().min_by_key(urge)
}

/// The best that can be had in so many actions. A lunge and its strike count as one.
fn prospects(run: &Run, goal: &Goal, actions: u8) -> i64 {
    let Run { tally, board } = run;
    if !tally.is_playing() {
        return LOST;
    }
    if run.is_on_exit() {
        return tally.points + if goal.is_exit() { PULL * 10 } else { LOST / 2 };
    }
    if actions == 0 && !board.is_mid_sword() {
        let crowding = board.monsters.iter().filter(|monster| monster.at.manhattan(board.player) == 1).count() as i64;
        return tally.points - PULL * goal.fare(board.player) - 4 * crowding;
    }
    let left = actions.saturating_sub(u8::from(!board.is_mid_sword()));
    let mut best = LOST;
    for action in run.actions() {
        let is_hopeless = left == 0 && most_for_last(run, goal, action).is_some_and(|most| most <= best);
        if !is_hopeless && let Some(next) = run.after(action) {
            best = best.max(prospects(&next, goal, left));
        }
    }
    best
}

/// What a last step or jump is worth if the monsters do nothing, as they can only take away.
fn most_for_last(run: &Run, goal: &Goal, action: Move) -> Option<i64> {
    let to = landing(run, action).filter(|&to| run.board.terrain.is_floor(to))?;
    Some(run.tally.points - run.price(action)? - PULL * goal.fare(to))
}

fn plan(run: &Run, goal: &Goal, chance: &mut Chance) -> Option<Move> {
    // Between equal prospects, a gain now is surer than a gain later, and nearer is better than further.
    let worth = |&action: &Move| {
        let next = run.after(action)?;
        Some((prospects(&next, goal, 1), prospects(&next, goal, 0)))
    };
    chance.shuffled(run.actions().collect()).into_iter().max_by_key(worth)
}

impl Bot<Dungeon> for Delver {
    fn new(level: Level, seat: Seat) -> Self {
        Self { level, seat, last_success: 0, depth: 1, goal: None }
    }

    fn observe(&mut self, view: &View) {
        let tally = &view.runs[self.seat].tally;
        if std::mem::replace(&mut self.depth, tally.level) != tally.level
            || tally.last.is_some_and(|last| last.gained > 0)
        {
            self.last_success = tally.turns;
        }
    }

    fn choose(&mut self, view: &View, chance: &mut Chance) -> Option<Move> {
        let run = view.run(self.seat)?;
        let careful = match self.level {
            Level::Easy => false,
            Level::Normal => chance.below(10) >= CARELESS_MOVES_IN_TEN,
            Level::Hard => true,
        };
        let (level, target) = (run.tally.level, self.target(&run, careful));
        self.goal.take_if(|goal| (goal.level, goal.target) != (level, target));
        let goal =
            self.goal.get_or_insert_with(|| Goal { level, target, fares: run.board.terrain.fares(target, level > 1) });
        if careful { plan(&run, goal, chance) } else { chase(&run, goal, chance) }
    }
}
