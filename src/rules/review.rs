//! A finished match, judged: what was luck, what was skill, and what would have been better.

use serde::Serialize;
use serde_json::Value;

use super::seat::Seat;

/// For each seat. More would bury the ones that mattered.
const MOST_NOTES: usize = 3;

pub struct Review {
    pub graph: Graph,
    pub seats: Vec<Appraisal>,
    /// In the order of play.
    pub notes: Vec<Note>,
    /// For a deal that has one: its moves, from the first position.
    pub solution: Vec<String>,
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
        Self { graph, seats, notes, solution: Vec::new() }
    }
}
