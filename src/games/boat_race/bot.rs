//! Three ways to spend oars. Without oars there is nothing to decide.

use super::river::{Column, END, River, START};
use super::rules::{BoatRace, Move, OARS, View};
use crate::game::{Bot, Chance, Level, Seat};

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

/// The expected turns to the end with best play, for each number of oars and each column.
pub struct Chart(Vec<[f64; END as usize + 1]>);

impl Chart {
    /// Value iteration, from the end backwards and from no oars upwards, so that few sweeps are needed.
    pub fn of(river: &River) -> Self {
        const PRECISION: f64 = 1e-10;
        let rest: Vec<usize> = (0..END + 7).map(|column| river.sail(column, 0) as usize).collect();
        let mut chart = Self(Vec::new());
        for _ in 0..=OARS {
            let mut turns = [0.0; END as usize + 1];
            let mut change = f64::MAX;
            while change > PRECISION {
                change = 0.0;
                for column in (START as usize..END as usize).rev() {
                    let best = |roll: usize| {
                        let rowed = [roll - 1, roll + 1].into_iter().filter(|&distance| distance > 0);
                        let spent = rowed.filter_map(|distance| Some(chart.0.last()?[rest[column + distance]]));
                        spent.fold(turns[rest[column + roll]], f64::min)
                    };
                    let expected = 1.0 + (1..=6).map(best).sum::<f64>() / 6.0;
                    change = change.max((expected - turns[column]).abs());
                    turns[column] = expected;
                }
            }
            chart.0.push(turns);
        }
        chart
    }

    pub fn turns_left(&self, column: Column, oars: u8) -> f64 {
        self.0[usize::from(oars)][column as usize]
    }
}
