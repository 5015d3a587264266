//! Exact answers about a river: the turns that a boat still needs, and its chance to be first.

use super::river::{Column, END, River, START};
use super::rules::{OARS, View};
use crate::rules::Seat;

/// A boat's column, and the oars that it has left.
pub type Berth = (Column, u8);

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

    /// The best way to row a roll, and where it leads. Of equal ways, it is the one that keeps the oar.
    pub fn best(&self, river: &River, (column, oars): Berth, roll: i16) -> (i16, Berth) {
        let way = |row: i16| (row, (river.sail(column, roll + row), oars - u8::from(row != 0)));
        let rowed = [-1, 1].into_iter().filter(|row| oars > 0 && roll + row > 0).map(way);
        let turns = |&(_, (column, oars)): &(i16, Berth)| self.turns_left(column, oars);
        rowed.fold(way(0), |best, other| if turns(&other) < turns(&best) { other } else { best })
    }

    /// Like `turns_left`, but knowing a roll that waits for the seat's choice.
    pub fn turns_left_in(&self, view: &View, seat: Seat) -> f64 {
        match view.waiting_roll().filter(|_| view.mover() == seat) {
            Some(roll) => {
                let (_, (column, oars)) = self.best(&view.river, berth(view, seat), roll);
                1.0 + self.turns_left(column, oars)
            }
            None => self.turns_left(view.boats[seat], view.oars(seat)),
        }
    }
}

pub fn berth(view: &View, seat: Seat) -> Berth {
    (view.boats[seat], view.oars(seat))
}

/// For each number of turns from none, and each berth: the chance that a boat which plays by the chart is still afloat.
pub struct Odds(Vec<Vec<f64>>);

fn index((column, oars): Berth) -> usize {
    usize::from(oars) * (END as usize + 1) + column as usize
}

impl Odds {
    pub fn of(river: &River, chart: &Chart) -> Self {
        const NEGLIGIBLE: f64 = 1e-10;
        const MOST_TURNS: usize = 2000;
        let berths = (0..=OARS).flat_map(|oars| (START..END).map(move |column| (column, oars)));
        let onward = |berth| (index(berth), [1, 2, 3, 4, 5, 6].map(|roll| index(chart.best(river, berth, roll).1)));
        let moves: Vec<_> = berths.map(onward).collect();
        let blank = vec![0.0; index((END, OARS)) + 1];
        let mut afloat = blank.clone();
        moves.iter().for_each(|&(from, _)| afloat[from] = 1.0);
        let mut turns = Vec::new();
        while afloat.iter().any(|&chance| chance > NEGLIGIBLE) && turns.len() < MOST_TURNS {
            let mut next = blank.clone();
            for (from, onward) in &moves {
                next[*from] = onward.iter().map(|&to| afloat[to]).sum::<f64>() / 6.0;
            }
            turns.push(std::mem::replace(&mut afloat, next));
        }
        Self(turns)
    }

    /// For the boat that rolls next. It wins if it needs no more turns than the other.
    fn of_next_to_roll(&self, own: Berth, other: Berth) -> f64 {
        let arrives_first = |pair: &[Vec<f64>]| (pair[0][index(own)] - pair[1][index(own)]) * pair[0][index(other)];
        self.0.windows(2).map(arrives_first).sum()
    }

    /// The first seat's chance to win a duel.
    pub fn in_view(&self, chart: &Chart, view: &View) -> f64 {
        let mover = view.mover();
        let [own, other] = [mover, mover.other()].map(|seat| berth(view, seat));
        let for_mover = match view.waiting_roll() {
            Some(roll) => 1.0 - self.of_next_to_roll(other, chart.best(&view.river, own, roll).1),
            None => self.of_next_to_roll(own, other),
        };
        if mover == Seat::FIRST { for_mover } else { 1.0 - for_mover }.clamp(0.0, 1.0)
    }
}
