//! A riddle's solution, and the move at which each try left it.

use serde_json::json;

use crate::base::text::{count, listed};
use crate::games::deep::floor::{Action, LONGEST_SOLUTION, solve};
use crate::games::deep::moves::Move;
use crate::games::deep::rules::Deep;
use crate::games::deep::run::{Run, Status};
use crate::rules::{Appraisal, Measure, Note, Race, Review, Seat, Steps};

/// Far more than a dealt riddle needs.
const MOST_POSITIONS: usize = 2000;

#[derive(Default)]
struct Attempts {
    last: Option<Run>,
    /// In all tries.
    moves: u32,
    /// This try has left the solution.
    has_strayed: bool,
    /// The most moves of the solution that any try began with.
    furthest: usize,
}

pub fn review(players: usize, steps: &mut Steps<Deep>) -> Review {
    let mut solution = None;
    let mut seats = [Attempts::default(), Attempts::default()];
    let mut race = Race::of(players);
    let mut notes: Vec<Note> = Vec::new();
    for step in steps {
        let attempts = &mut seats[step.seat];
        attempts.last = step.after.run(step.seat).cloned();
        if let Some(before) = step.before.run(step.seat) {
            let solution: &Vec<_> = solution.get_or_insert_with(|| solution_of(before));
            let note = step.chosen.and_then(|chosen| attempts.judge(before, chosen, solution, step.seq, step.seat));
            // The same wrong turn twice is one note.
            let is_new =
                |note: &Note| notes.iter().all(|known| (known.seat, &known.way_out) != (note.seat, &note.way_out));
            notes.extend(note.filter(is_new));
        }
        attempts.moves += 1;
        race.note(step.seat, attempts.moves, attempts.fallen_now());
    }
    let solution = solution.unwrap_or_default();
    let graph = race.graph(Measure::Points, if players == 1 { "Monsters down" } else { "Lead in kills" });
    let seats = seats[..players].iter().map(Attempts::appraise).collect();
    Review { solution: solution.iter().map(Action::to_string).collect(), ..Review::new(graph, seats, notes) }
}

fn solution_of(opening: &Run) -> Vec<Action> {
    solve(&opening.floor, LONGEST_SOLUTION, MOST_POSITIONS).map_or(Vec::new(), |found| found.first.to_vec())
}

impl Attempts {
    fn fallen_now(&self) -> f64 {
        let fallen = |run: &Run| Some(usize::from(run.riddle.as_ref()?.monsters) - run.floor.board.living_monsters());
        self.last.as_ref().and_then(fallen).unwrap_or(0) as f64
    }

    fn judge(&mut self, before: &Run, chosen: Move, solution: &[Action], seq: u32, seat: Seat) -> Option<Note> {
        let made = usize::from(before.floor.board.moves);
        self.has_strayed &= made > 0;
        let right = *solution.get(made).filter(|_| !self.has_strayed)?;
        if chosen == Move::Act(right) {
            self.furthest = self.furthest.max(made + 1);
            return None;
        }
        self.has_strayed = true;
        Some(Note {
            seq,
            seat,
            chosen: chosen.to_string(),
            better: Some(right.to_string()),
            way_out: solution[made..].iter().map(Action::to_string).collect(),
            cost: 1.0,
            text: format!("Try {}, move {}: {chosen} went astray. Right was: {right}.", before.turns + 1, made + 1),
        })
    }

    fn appraise(&self) -> Appraisal {
        let riddle = self.last.as_ref().and_then(|run| run.riddle.as_ref());
        let fallen = riddle.map_or(&[][..], |riddle| &riddle.fallen);
        let is_solved = self.last.as_ref().is_some_and(|run| run.status == Status::Finished);
        let summary = match self.furthest {
            _ if is_solved && fallen.len() == 1 => "Solved at the first try, with no move to spare.".into(),
            _ if is_solved => format!("Solved after {} that went astray.", count(fallen.len() - 1, "try")),
            0 => "No try began with the right move.".into(),
            moves => format!("The best try followed the solution for {}.", count(moves, "move")),
        };
        let mut findings = Vec::from_iter(riddle.map(|riddle| ("Par", count(riddle.par, "move"))));
        findings.extend((!fallen.is_empty()).then(|| ("Kills", format!("in each try: {}", listed(fallen)))));
        let figures =
            json!({"solved": is_solved, "tries": fallen.len(), "fallen": fallen, "moves_right": self.furthest});
        Appraisal {
            gist: summary.clone(),
            summary,
            figures,
            findings,
            lapse: (fallen.len() - usize::from(is_solved)) as f64,
        }
    }
}
