//! Three ways to spend oars. Without oars there is nothing to decide.

use super::chart::Chart;
use super::river::{Column, END};
use super::rules::{BoatRace, Move, View};
use crate::rules::{Bot, Chance, Level, Seat};

/// The normal bot spends an oar only to gain this many columns, or to finish.
const WORTH_AN_OAR: Column = 4;

pub struct Helm {
    level: Level,
    seat: Seat,
    chart: Option<Chart>,
}

impl Bot<BoatRace> for Helm {
    fn new(level: Level, seat: Seat) -> Self {
        Self { level, seat, chart: None }
    }

    fn choose(&mut self, view: &View, _chance: &mut Chance) -> Option<Move> {
        let mut choices = view.choices();
        // Of equal choices, the first is taken: the one that keeps the oar.
        choices.sort_by_key(|&(row, _)| row != 0);
        let Some(&(_, drifting)) = choices.first() else { return Some(Move::Roll) };
        let cost = |&(row, to): &(i16, Column)| match self.level {
            Level::Normal if row != 0 && to != END && to - drifting < WORTH_AN_OAR => f64::INFINITY,
            Level::Easy | Level::Normal => f64::from(END - to),
            Level::Hard => {
                let chart = self.chart.get_or_insert_with(|| Chart::of(&view.river));
                chart.turns_left(to, view.oars(self.seat) - u8::from(row != 0))
            }
        };
        let best = choices.iter().map(cost).zip(&choices).min_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|(_, &(row, _))| Move::Row(row))
    }
}
