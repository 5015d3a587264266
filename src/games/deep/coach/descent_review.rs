//! Each heart that was lost, traced back to the last move at which there was still a way out.

use serde_json::json;

use crate::base::text::{count, listed};
use crate::games::deep::floor::{Action, Event, Floor, way_out};
use crate::games::deep::moves::Move;
use crate::games::deep::rules::Deep;
use crate::games::deep::run::{Receipt, Run, Status};
use crate::games::deep::words::attacker;
use crate::rules::{Appraisal, Measure, Note, Race, Review, Seat, Steps};

/// A trap that closed longer ago than this is nobody's mistake.
const MOST_MOVES_BACK: usize = 5;
/// A way out has to stay unhurt for so many moves beyond the hurt, or it only puts that off.
const MOVES_BEYOND: usize = 2;

/// A move that was made, and what from.
struct Choice {
    seq: u32,
    turn: u32,
    floor: Floor,
    action: Action,
}

#[derive(Default)]
struct Ledger {
    /// Those on this floor since the last hurt.
    choices: Vec<Choice>,
    last: Option<Run>,
    kills: usize,
    cases: usize,
    hearts_lost: usize,
    avoidable: usize,
}

pub fn review(players: usize, steps: &mut Steps<Deep>) -> Review {
    let mut ledgers = [Ledger::default(), Ledger::default()];
    let mut race = Race::of(players);
    let mut notes = Vec::new();
    for step in steps {
        let ledger = &mut ledgers[step.seat];
        if let (Some(Move::Act(action)), Some(before), Some(after)) =
            (step.chosen, step.before.run(step.seat), step.after.run(step.seat))
        {
            ledger.choices.push(Choice { seq: step.seq, turn: after.turns, floor: before.floor, action });
            notes.extend(after.last.as_ref().and_then(|receipt| ledger.enter(receipt, after, step.seat)));
        }
        ledger.last = step.after.run(step.seat).cloned();
        race.note(step.seat, step.after.runs[step.seat].turns, ledger.gold().into());
    }
    let graph = race.graph(Measure::Points, if players == 1 { "Gold" } else { "Lead in gold" });
    Review::new(graph, ledgers[..players].iter().map(Ledger::appraise).collect(), notes)
}

impl Ledger {
    fn gold(&self) -> u32 {
        self.last.as_ref().map_or(0, |run| run.floor.hero.gold)
    }

    fn enter(&mut self, receipt: &Receipt, after: &Run, seat: Seat) -> Option<Note> {
        self.kills += receipt.kills();
        self.cases += usize::from(receipt.events.contains(&Event::OpenedCase));
        self.hearts_lost += receipt.hurts();
        let is_on_stairs = after.floor.board.is_on_stairs();
        if receipt.hurts() == 0 && !is_on_stairs {
            return None;
        }
        let note = mistake(&std::mem::take(&mut self.choices), receipt, seat)?;
        self.avoidable += receipt.hurts();
        Some(note)
    }

    fn appraise(&self) -> Appraisal {
        let &Self { kills, cases, hearts_lost, avoidable, .. } = self;
        let floor = self.last.as_ref().map_or(1, |run| run.floor.number);
        let is_dead = self.last.as_ref().is_some_and(|run| run.status == Status::Lost);
        let summary = match (hearts_lost, avoidable) {
            (0, _) => format!("Down to floor {floor} without a scratch."),
            (_, 0) => format!("Lost {}, with no way out in the moves before.", count(hearts_lost, "heart")),
            (1, _) => "Lost 1 heart, and there was a way out.".into(),
            _ if avoidable == hearts_lost => format!("Lost {hearts_lost} hearts, and there was a way out for each."),
            _ => format!("Lost {hearts_lost} hearts, and there was a way out for {avoidable} of them."),
        };
        let findings = vec![
            ("Hearts", format!("{hearts_lost} lost, {avoidable} of them avoidable")),
            ("Won", format!("{}, {} of {}", count(kills, "kill"), cases, count(floor, "case"))),
            ("Kept", format!("{} gold{}", self.gold(), if is_dead { ", which is half" } else { "" })),
        ];
        let figures = json!({
            "gold": self.gold(), "floor": floor, "died": is_dead, "kills": kills, "cases": cases,
            "hearts_lost": hearts_lost, "avoidable": avoidable,
        });
        Appraisal {
            gist: summary.clone(),
            summary,
            figures,
            findings,
            lapse: 10.0 * avoidable as f64 / f64::from(floor),
        }
    }
}

/// The last of `choices` is the move that `receipt` is for.
fn mistake(choices: &[Choice], receipt: &Receipt, seat: Seat) -> Option<Note> {
    let by = receipt.events.iter().find_map(|event| if let Event::Hurt(by) = event { Some(*by) } else { None })?;
    let mut latest_first = choices.iter().rev().take(MOST_MOVES_BACK).enumerate();
    let (back, choice, way) = latest_first
        .find_map(|(back, choice)| Some((back, choice, way_out(&choice.floor, back + 1 + MOVES_BEYOND)?)))?;
    let Choice { seq, turn, floor, action } = choice;
    let result = match back {
        0 => format!("let {} strike", attacker(by)),
        _ => format!("let {} strike {} later", attacker(by), count(back, "move")),
    };
    Some(Note {
        seq: *seq,
        seat,
        chosen: action.to_string(),
        better: way.first().map(Action::to_string),
        way_out: way.iter().map(Action::to_string).collect(),
        cost: receipt.hurts() as f64,
        text: format!("Floor {}, turn {turn}: \"{action}\" {result}. The way out: {}.", floor.number, listed(way)),
    })
}
