//! A run alone, turn by turn: what a ghost shows of it, and the squares that sum it up.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::base::shared_name::SharedName;
use crate::base::text::{count, listed};

const MOST_SQUARES: usize = 10;

/// How far a run has come, as named figures. The last is the main one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trace(pub Vec<(&'static str, i64)>);

impl Trace {
    pub fn figure(&self, name: &str) -> i64 {
        self.0.iter().find(|(known, _)| *known == name).map_or(0, |&(_, value)| value)
    }

    /// The one that the player wants to see rise.
    pub fn main_figure(&self) -> i64 {
        self.0.last().map_or(0, |&(_, value)| value)
    }

    /// In an order in which whoever is further on is the greater.
    pub fn figures(&self) -> impl Iterator<Item = i64> {
        self.0.iter().map(|&(_, value)| value)
    }

    /// `L1 130`
    pub fn in_brief(&self) -> String {
        let others = self.0.iter().rev().skip(1).rev();
        let others: String = others.map(|(name, value)| format!("{}{value} ", name[..1].to_uppercase())).collect();
        format!("{others}{}", self.main_figure())
    }
}

/// `level 1, 130 points`
impl fmt::Display for Trace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |&(name, value): &(&str, i64)| match name.strip_suffix('s') {
            Some(noun) => count(value, noun),
            None => format!("{name} {value}"),
        };
        formatter.write_str(&listed(self.0.iter().map(word)))
    }
}

impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

/// Where a run alone stands now.
#[derive(Clone)]
pub struct Headway {
    pub turns: u32,
    pub trace: Trace,
    pub tenths_done: u8,
}

/// Where a rival's run stood after as many turns as this one has had.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Ghost {
    pub name: SharedName,
    pub turns: u32,
    pub over: bool,
    pub view: Trace,
}

impl fmt::Display for Ghost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = if self.over { "ended after" } else { "after" };
        write!(formatter, "{}'s ghost, {when} {}: {}.", self.name, count(self.turns, "turn"), self.view)
    }
}

/// How one stretch of a run went, against the run's own pace. Or how one try went, and how far it came.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Square {
    Fast,
    Slow,
    Still,
    Back,
    Failed(u8),
    Solved(u8),
}

/// A trace for each number of turns, from none.
#[derive(Default, Clone)]
pub struct Trail(Vec<Trace>);

impl Trail {
    /// Called with every position, in order. What happens within a turn is not kept.
    pub fn note(&mut self, turns: u32, trace: Trace) {
        if self.0.len() <= turns as usize {
            self.0.resize(turns as usize + 1, trace);
        }
    }

    /// After so many turns, or as it ended. None if nothing has been noted.
    pub fn at(&self, turns: u32) -> Option<&Trace> {
        self.0.get(turns as usize).or(self.0.last())
    }

    pub fn greatest_figure(&self) -> Option<i64> {
        self.0.iter().map(Trace::main_figure).max()
    }

    /// For a run that is over.
    pub fn ghost(&self, name: &SharedName, turns: u32) -> Ghost {
        let last = self.0.len().saturating_sub(1) as u32;
        let turns = turns.min(last);
        let view = self.at(turns).cloned().unwrap_or_default();
        Ghost { name: name.clone(), turns, over: turns == last, view }
    }

    /// Each covers several turns and is relative to the run, so together they tell no roll, card or place.
    pub fn squares(&self) -> Vec<Square> {
        let [first, .., last] = &self.0[..] else { return Vec::new() };
        let turns = self.0.len() - 1;
        let squares = (turns / 2).clamp(1, MOST_SQUARES);
        let whole_gain = last.main_figure() - first.main_figure();
        let square = |index: usize| {
            let [from, to] = [index, index + 1].map(|edge| edge * turns / squares);
            let gain = self.0[to].main_figure() - self.0[from].main_figure();
            match gain {
                ..0 => Square::Back,
                0 => Square::Still,
                _ if gain * turns as i64 >= whole_gain * (to - from) as i64 => Square::Fast,
                _ => Square::Slow,
            }
        };
        (0..squares).map(square).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trail(points: &[i64]) -> Trail {
        let mut trail = Trail::default();
        for (turns, &points) in (0..).zip(points) {
            trail.note(turns, Trace(vec![("level", 1), ("points", points)]));
            trail.note(turns, Trace(vec![("points", 999)]));
        }
        trail
    }

    #[test]
    fn a_ghost_is_never_further_on_and_stays_where_it_ended() {
        let trail = trail(&[0, 2, 6]);
        assert_eq!(trail.ghost(&"mira".into(), 1).to_string(), "mira's ghost, after 1 turn: level 1, 2 points.");
        assert_eq!(trail.ghost(&"mira".into(), 9).to_string(), "mira's ghost, ended after 2 turns: level 1, 6 points.");
    }

    #[test]
    fn squares_compare_each_stretch_with_the_whole() {
        use Square::*;
        assert_eq!(trail(&[0, 5, 10, 10, 11, 11, 11, 9, 8]).squares(), [Fast, Slow, Still, Back]);
        assert_eq!([1, 2, 500].map(|length| trail(&vec![0; length]).squares().len()), [0, 1, MOST_SQUARES]);
    }
}
