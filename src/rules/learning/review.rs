//! A finished match, judged: what was luck, what was skill, and what would have been better.

use serde::Serialize;
use serde_json::Value;

use crate::rules::seat::Seat;

/// For each seat. More would bury the ones that mattered.
const MOST_NOTES: usize = 3;

pub struct Review {
    pub graph: Graph,
    pub seats: Vec<Appraisal>,
    /// In the order of play.
    pub notes: Vec<Note>,
    /// For a deal that has one: its moves, from the first position.
    pub solution: Vec<String>,
    /// For each seat, in a game that awards them.
    pub medals: [Option<Medal>; 2],
}

/// How the match swung. Up is good for the first seat.
#[derive(Serialize)]
pub struct Graph {
    pub unit: Measure,
    /// `Chance to win`
    #[serde(skip)]
    pub title: &'static str,
    /// One for each position, from the first.
    pub points: Vec<f64>,
    /// What is drawn. In a `Race` of two it has one for each turn, and otherwise it is the same.
    #[serde(skip)]
    pub curve: Vec<f64>,
    /// For each position in which a move was chosen, where that lies on the curve.
    #[serde(skip)]
    pub places: Vec<usize>,
}

impl Graph {
    pub fn by_position(unit: Measure, title: &'static str, points: Vec<f64>) -> Self {
        Self { unit, title, curve: points.clone(), places: (0..points.len()).collect(), points }
    }
}

/// Runners who each go at their own pace, and are compared after as many turns each. Comparing them as they stand would
/// show only who pressed keys faster.
pub struct Race {
    /// For each runner, their figure after so many turns. Alone, after so many moves.
    figures: Vec<Vec<f64>>,
    /// For each entry of the journal: its runner, and how far along their figures it took them.
    steps: Vec<(Seat, usize)>,
}

impl Race {
    pub fn of(players: usize) -> Self {
        Self { figures: vec![vec![0.0]; players], steps: Vec::new() }
    }

    /// After each entry, with how many turns its seat has now taken.
    pub fn note(&mut self, seat: Seat, turns: u32, figure: f64) {
        let is_alone = self.figures.len() == 1;
        let figures = &mut self.figures[seat];
        if !is_alone {
            figures.truncate(turns as usize);
        }
        self.steps.push((seat, figures.len()));
        figures.push(figure);
    }

    /// Of the first runner's lead. One who has stopped stays at their last figure.
    pub fn graph(self, unit: Measure, title: &'static str) -> Graph {
        let after = |runner: usize, turn: usize| {
            self.figures.get(runner).map_or(0.0, |figures| figures[turn.min(figures.len() - 1)])
        };
        let last = self.figures.iter().map(|figures| figures.len() - 1).max().unwrap_or(0);
        let curve: Vec<_> = (0..=last).map(|turn| after(0, turn) - after(1, turn)).collect();
        let mut reached = vec![0; self.figures.len()];
        let mut points = vec![curve[0]];
        let mut places = Vec::new();
        for &(seat, turn) in &self.steps {
            places.push(std::mem::replace(&mut reached[seat], turn));
            let running = reached.iter().zip(&self.figures).filter(|&(&turn, figures)| turn + 1 < figures.len());
            points.push(curve[running.map(|(&turn, _)| turn).min().unwrap_or(last)]);
        }
        Graph { unit, title, points, curve, places }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    /// As it is stored, so never to be changed.
    pub fn name(self) -> &'static str {
        ["bronze", "silver", "gold"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Bronze", "Silver", "Gold"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// From 0 to 1.
    Chance,
    Turns,
    Points,
}

impl Measure {
    /// Where nobody is ahead.
    pub fn level(self) -> f64 {
        if self == Self::Chance { 0.5 } else { 0.0 }
    }

    pub fn show(self, value: f64) -> String {
        match self {
            Self::Chance => format!("{:.0}%", value * 100.0),
            // Adding zero turns a negative zero into a plain one.
            Self::Turns => format!("{:+.1}", (value * 10.0).round() / 10.0 + 0.0),
            Self::Points => format!("{:+}", value.round() as i64),
        }
    }
}

/// One seat's play.
#[derive(Serialize)]
pub struct Appraisal {
    /// The verdict, in a sentence that names nobody.
    pub summary: String,
    /// The one thing in it that an ending says, with a figure at most.
    #[serde(skip)]
    pub gist: String,
    /// An object, with fields of the game's own.
    #[serde(flatten)]
    pub figures: Value,
    /// The figures for people, each as a label and a few words, the most telling first.
    #[serde(skip)]
    pub findings: Vec<(&'static str, String)>,
    /// What better play would have saved, in the game's `lapse_unit`. A player's form is the trend of these.
    #[serde(skip)]
    pub lapse: f64,
}

/// A move that mattered.
#[derive(Serialize)]
pub struct Note {
    /// The position in which it was chosen.
    pub seq: u32,
    pub seat: Seat,
    #[serde(rename = "move")]
    pub chosen: String,
    /// None where it was luck, and no mistake.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub better: Option<String>,
    /// Where it takes several moves to see why that is better: all of them, beginning with it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub way_out: Vec<String>,
    /// What a mistake cost, in what the game counts, or how far luck swung the graph.
    pub cost: f64,
    pub text: String,
}

impl Review {
    /// Keeps each seat's costliest mistakes, and the greatest strokes of luck.
    pub fn new(graph: Graph, seats: Vec<Appraisal>, mut notes: Vec<Note>) -> Self {
        notes.sort_by(|one, other| other.cost.total_cmp(&one.cost));
        let mut kept = [0; 3];
        notes.retain(|note| {
            let kind = if note.better.is_some() { usize::from(note.seat.number()) } else { 2 };
            kept[kind] += 1;
            kept[kind] <= MOST_NOTES
        });
        notes.sort_by_key(|note| note.seq);
        Self { graph, seats, notes, solution: Vec::new(), medals: [None; 2] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_runner_who_only_starts_later_makes_no_comeback() {
        let mut race = Race::of(2);
        (1..=3).for_each(|turn| race.note(Seat::SECOND, turn, f64::from(10 * turn)));
        (1..=4).for_each(|turn| race.note(Seat::FIRST, turn, f64::from(11 * turn)));
        let graph = race.graph(Measure::Points, "");
        assert_eq!(graph.curve, [0.0, 1.0, 2.0, 3.0, 14.0]);
        assert_eq!(graph.points, [0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 3.0, 14.0]);
        assert_eq!(graph.places, [0, 1, 2, 0, 1, 2, 3]);
    }
}
