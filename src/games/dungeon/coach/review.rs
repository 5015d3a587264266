//! Where a run's points came from and went, and the bites and cases that were the runner's own doing.

use serde_json::json;

use crate::base::text::count;
use crate::games::dungeon::advice::{advise, harm, safest, way_to};
use crate::games::dungeon::moves::Move;
use crate::games::dungeon::prices::{STARTING_POINTS, opening_price};
use crate::games::dungeon::rules::{Dungeon, View};
use crate::games::dungeon::run::Run;
use crate::games::dungeon::tally::{LAST_LEVEL, Receipt, Status};
use crate::rules::{AboutVariant, Appraisal, Graph, Measure, Note, Review, Seat, Steps};

/// Every point of a run, by its cause.
#[derive(Default, Clone, Copy)]
pub struct Ledger {
    pub points: i64,
    pub is_finished: bool,
    kills: i64,
    /// What was in them, less their fees.
    cases: i64,
    travel: i64,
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
            _ => self.travel += paid,
        }
        self.bites += bitten;
        self.points += gained - paid - bitten;
        self.is_finished = status == Status::Finished;
    }

    /// The part of the score that play decided. The cases are there for anyone who walks to them.
    pub fn skill(&self) -> i64 {
        self.kills - self.weapons - self.travel - self.bites
    }
}

pub fn review(_variant: &AboutVariant, opening: View, steps: &mut Steps<Dungeon>) -> Review {
    let is_solo = opening.runs.len() == 1;
    let mut ledgers = [Ledger::new(); 2];
    let mut points = vec![0.0];
    let mut notes = Vec::new();
    for step in steps {
        let ledger = &mut ledgers[step.seat];
        let tally = step.after.runs[step.seat].tally;
        if let (Some(chosen), Some(before), Some(receipt)) = (step.chosen, step.before.run(step.seat), tally.last) {
            ledger.enter(receipt, tally.status);
            let mistake = if ledger.is_finished { cases_left(&before, ledger) } else { bite(&before, chosen, ledger) };
            notes.extend(mistake.map(|(better, cost, text)| Note {
                seq: step.seq,
                seat: step.seat,
                chosen: chosen.to_string(),
                better: Some(better.to_string()),
                way_out: Vec::new(),
                cost: cost as f64,
                text: format!("Turn {}, level {}: {text}", tally.turns, before.tally.level),
            }));
        }
        points.push((ledgers[Seat::FIRST].skill() - ledgers[Seat::SECOND].skill()) as f64);
    }
    let title = if is_solo { "Points won by play, without cases" } else { "Lead in points, without cases" };
    let seats = ledgers[..opening.runs.len()].iter().map(appraise).collect();
    Review::new(Graph { unit: Measure::Points, title, points }, seats, notes)
}

/// The better move, what the mistake cost, and why.
type Mistake = (Move, i64, String);

fn bite(run: &Run, chosen: Move, ledger: &mut Ledger) -> Option<Mistake> {
    let suffered = harm(run, chosen).filter(|&harm| harm > 0)?;
    let better = advise(run).action.or(safest(run).first().copied())?;
    let cost = Some(suffered - harm(run, better)?).filter(|&cost| cost > 0)?;
    ledger.avoidable_bites += 1;
    ledger.avoidable_points += cost;
    Some((better, cost, format!("{chosen} drew a bite of {cost}. Better: {better}.")))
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
    let mut summary = match cases {
        1.. => format!("Cases gave {cases}, and play made {skill:+}"),
        _ => format!("Kills paid {kills}, and moves and bites took {}", travel + weapons + bites),
    };
    summary += &match (cases_left, avoidable_bites) {
        (1.., _) => format!("; {} stayed shut, worth {left_in_cases} after fees.", count(cases_left, "case")),
        (_, 1..) => format!("; {} could have been avoided.", count(avoidable_bites, "bite")),
        _ => "; no bite was careless.".into(),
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
    Appraisal { summary, figures, findings, lapse: (avoidable_points + left_in_cases) as f64 }
}
