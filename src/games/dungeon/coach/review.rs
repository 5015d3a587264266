//! Where a run's points came from and went, and the bites and cases that were the runner's own doing.

use serde_json::json;

use crate::base::text::count;
use crate::games::dungeon::advice::{advise, harm, safest, way_to};
use crate::games::dungeon::moves::Move;
use crate::games::dungeon::prices::{KILL_REWARD, STARTING_POINTS, STEP_PRICE, opening_price};
use crate::games::dungeon::rules::{Dungeon, View};
use crate::games::dungeon::run::Run;
use crate::games::dungeon::tally::{LAST_LEVEL, Receipt, Status};
use crate::rules::{AboutVariant, Appraisal, Measure, Note, Race, Review, Steps};

/// Every point of a run, by its cause.
#[derive(Default, Clone, Copy)]
pub struct Ledger {
    pub points: i64,
    pub is_finished: bool,
    is_lost: bool,
    kills: i64,
    /// What was in them, less their fees.
    cases: i64,
    travel: i64,
    /// A part of `travel`.
    jumps: i64,
    weapons: i64,
    bites: i64,
    avoidable_bites: u32,
    avoidable_points: i64,
    cases_left: usize,
    /// Less their fees.
    left_in_cases: i64,
}

impl Ledger {
    pub fn new() -> Self {
        Self { points: STARTING_POINTS, ..Self::default() }
    }

    pub fn enter(&mut self, Receipt { action, paid, gained, bitten }: Receipt, status: Status) {
        // A purse cannot give more than it has.
        let paid = paid.min(self.points);
        let bitten = bitten.min(self.points - paid + gained);
        match action {
            Move::Open => self.cases += gained - paid,
            Move::Lunge(_) | Move::Strike(_) | Move::Shoot(_) => {
                self.weapons += paid;
                self.kills += gained;
            }
            Move::Jump(_) | Move::Hop => {
                self.travel += paid;
                self.jumps += paid;
            }
            Move::Step(_) | Move::Brace => self.travel += paid,
        }
        self.bites += bitten;
        self.points += gained - paid - bitten;
        self.is_finished = status == Status::Finished;
        self.is_lost = status == Status::Lost;
    }

    /// `Out of points: 85 went on jumps, and there was no kill`
    fn cause_of_loss(&self) -> String {
        let costs = [
            (self.travel - self.jumps, "steps"),
            (self.jumps, "jumps"),
            (self.weapons, "weapons"),
            (self.bites, "bites"),
            (-self.cases, "a case's fee"),
        ];
        let (cost, cause) = costs.into_iter().max().unwrap_or_default();
        let income =
            if self.kills == 0 { "nothing was killed".into() } else { format!("kills paid only {}", self.kills) };
        format!("Out of points: {cost} went on {cause}, and {income}.")
    }

    /// The part of the score that play decided. The cases are there for anyone who walks to them.
    pub fn skill(&self) -> i64 {
        self.kills - self.weapons - self.travel - self.bites
    }
}

pub fn review(_variant: &AboutVariant, opening: View, steps: &mut Steps<Dungeon>) -> Review {
    let is_solo = opening.runs.len() == 1;
    let mut ledgers = [Ledger::new(); 2];
    let mut race = Race::of(opening.runs.len());
    let mut notes = Vec::new();
    // Each seat's first of each kind. They are told only of a run that was lost.
    let mut wastes: [[Option<Note>; 2]; 2] = Default::default();
    for step in steps {
        let ledger = &mut ledgers[step.seat];
        let tally = step.after.runs[step.seat].tally;
        if let (Some(chosen), Some(before), Some(receipt)) = (step.chosen, step.before.run(step.seat), tally.last) {
            ledger.enter(receipt, tally.status);
            let mistake = if ledger.is_finished { cases_left(&before, ledger) } else { bite(&before, chosen, ledger) };
            let note = |(better, cost, text): Mistake| {
                step.note(
                    Some(better),
                    cost as f64,
                    format!("Turn {}, level {}: {text}", tally.turns, before.tally.level),
                )
            };
            notes.extend(mistake.map(note));
            for (first, find) in wastes[step.seat].iter_mut().zip([needless_jump, missed_kill]) {
                if first.is_none() && receipt.bitten == 0 {
                    *first = find(&before, chosen).map(note);
                }
            }
        }
        race.note(step.seat, tally.turns, ledger.skill() as f64);
    }
    let of_lost_runs = wastes.into_iter().zip(ledgers).filter(|(_, ledger)| ledger.is_lost);
    notes.extend(of_lost_runs.flat_map(|(wastes, _)| wastes).flatten());
    let title = if is_solo { "Points won by play, without cases" } else { "Lead in points, without cases" };
    let seats = ledgers[..opening.runs.len()].iter().map(appraise).collect();
    Review::new(race.graph(Measure::Points, title), seats, notes)
}

/// The better move, what the mistake cost, and why.
type Mistake = (Move, i64, String);

fn bite(run: &Run, chosen: Move, ledger: &mut Ledger) -> Option<Mistake> {
    let suffered = harm(run, chosen).filter(|&harm| harm > 0)?;
    let better = advise(run).action.or_else(|| safest(run).first().copied())?;
    let cost = Some(suffered - harm(run, better)?).filter(|&cost| cost > 0)?;
    ledger.avoidable_bites += 1;
    ledger.avoidable_points += cost;
    Some((better, cost, format!("{chosen} drew a bite of {cost}. Better: {better}.")))
}

fn needless_jump(run: &Run, chosen: Move) -> Option<Mistake> {
    let Move::Jump(way) = chosen else { return None };
    let better = Some(Move::Step(way)).filter(|&step| harm(run, step) == Some(0))?;
    let price = run.price(chosen)?;
    let text = format!("{chosen} cost {price}, where two steps cost 2. Jump only over holes, or away from a bite.");
    Some((better, price - 2 * STEP_PRICE, text))
}

fn missed_kill(run: &Run, chosen: Move) -> Option<Mistake> {
    let is_attack = |action: &Move| matches!(action, Move::Lunge(_) | Move::Shoot(_));
    if is_attack(&chosen) || !run.actions().any(|action| is_attack(&action)) {
        return None;
    }
    let better = advise(run).action.filter(is_attack)?;
    Some((better, KILL_REWARD, format!("{chosen} passed up a kill, which pays {KILL_REWARD}. Better: {better}.")))
}

fn cases_left(run: &Run, ledger: &mut Ledger) -> Option<Mistake> {
    let cases = run.board.cases.iter().filter(|_| run.tally.level == LAST_LEVEL);
    ledger.cases_left = cases.clone().count();
    ledger.left_in_cases = cases.clone().map(|case| i64::from(case.amount) - opening_price(case.amount)).sum();
    let affordable = cases.filter(|case| opening_price(case.amount) < run.tally.points);
    let nearest = affordable.min_by_key(|case| case.at.manhattan(run.board.player))?;
    let better = if nearest.at == run.board.player { Move::Open } else { way_to(run, nearest.at)? };
    let text = format!("the exit left {} shut, worth {}.", count(ledger.cases_left, "case"), ledger.left_in_cases);
    Some((better, ledger.left_in_cases, text))
}

fn appraise(ledger: &Ledger) -> Appraisal {
    let &Ledger {
        kills,
        cases,
        travel,
        weapons,
        bites,
        avoidable_bites,
        avoidable_points,
        cases_left,
        left_in_cases,
        ..
    } = ledger;
    let skill = ledger.skill();
    let sums = match cases {
        1.. => format!("Cases gave {cases}, and play made {skill:+}"),
        _ => format!("Kills paid {kills}, and moves and bites took {}", travel + weapons + bites),
    };
    let fault = match (cases_left, avoidable_bites) {
        (1.., _) => Some(format!("{} stayed shut, worth {left_in_cases} after fees.", count(cases_left, "case"))),
        (_, 1..) => Some(format!("{} could have been avoided.", count(avoidable_bites, "bite"))),
        _ => None,
    };
    let [summary, gist] = match fault {
        _ if ledger.is_lost => [ledger.cause_of_loss(), ledger.cause_of_loss()],
        Some(fault) => [format!("{sums}; {fault}"), fault],
        None => [format!("{sums}; no bite was careless."), "No bite was careless.".into()],
    };
    let mut findings = vec![
        ("Won", format!("kills {kills}, cases {cases}")),
        ("Spent", format!("moves {travel}, weapons {weapons}")),
        ("Bites", format!("{bites}, of which {avoidable_points} avoidable")),
    ];
    findings
        .extend((cases_left > 0).then(|| ("Shut", format!("{}, worth {left_in_cases}", count(cases_left, "case")))));
    let figures = json!({
        "points": ledger.points, "finished": ledger.is_finished, "skill": skill, "kills": kills, "cases": cases,
        "travel": travel, "weapons": weapons, "bites": bites, "avoidable": avoidable_points,
        "cases_left": cases_left, "left_in_cases": left_in_cases,
    });
    Appraisal { summary, gist, figures, findings, lapse: (avoidable_points + left_in_cases) as f64 }
}
