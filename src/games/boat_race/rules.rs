//! The rules of both variants.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::about::{self, ABOUT};
use super::feats::{Deeds, FEATS};
use super::river::{self, Column, END, River, START};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::rules::{Difficulty, Feat, Outcome, Rules, Seat, Seed, Standing, Start, Trace, bad_move, not_your_turn};

pub const OARS: u8 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Roll,
    Row(i16),
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub river: River,
}

/// Nothing on the river is hidden, so the view is all of the race but its dice.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct View {
    pub river: River,
    pub boats: Vec<Column>,
    pub turns: Vec<u32>,
    pub last: Option<Voyage>,
    #[serde(flatten)]
    pub rowing: Option<Rowing>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Rowing {
    pub oars: Vec<u8>,
    /// The roll that waits for a choice.
    pub roll: Option<i16>,
}

/// One turn of one boat.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Voyage {
    pub seat: Seat,
    pub roll: i16,
    pub from: Column,
    pub to: Column,
    /// The choice that followed the roll, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<i16>,
}

impl Voyage {
    pub fn landing(self) -> Column {
        river::landing(self.from, self.roll + self.row.unwrap_or(0))
    }
}

impl View {
    pub fn is_solo(&self) -> bool {
        self.boats.len() == 1
    }

    pub fn mover(&self) -> Seat {
        self.last.filter(|_| !self.is_solo()).map_or(Seat::FIRST, |last| last.seat.other())
    }

    pub fn waiting_roll(&self) -> Option<i16> {
        self.rowing.as_ref()?.roll
    }

    pub fn oars(&self, seat: Seat) -> u8 {
        self.rowing.as_ref().map_or(0, |rowing| rowing.oars[seat])
    }

    /// Each way to row the waiting roll, and where the boat would rest.
    pub fn choices(&self) -> Vec<(i16, Column)> {
        let Some(roll) = self.waiting_roll() else { return Vec::new() };
        let from = self.boats[self.mover()];
        (-1..=1).filter(|row| roll + row > 0).map(|row| (row, self.river.sail(from, roll + row))).collect()
    }
}

#[derive(Clone)]
pub struct BoatRace {
    view: View,
    seed: Seed,
    outcome: Option<Outcome>,
    deeds: [Deeds; 2],
}

/// The die, after so many turns of both boats.
pub fn roll_of(seed: &Seed, turns: u32) -> i16 {
    seed.stream("die", turns.into()).between(1, 6).into()
}

impl BoatRace {
    /// A race alone that begins part of the way down.
    pub fn under_way(river: River, column: Column, oars: u8, seed: Seed) -> Self {
        let rowing = Some(Rowing { oars: vec![oars], roll: None });
        Self {
            view: View { river, boats: vec![column], turns: vec![0], last: None, rowing },
            seed,
            outcome: None,
            deeds: Default::default(),
        }
    }

    fn sail(&mut self, seat: Seat, roll: i16, row: Option<i16>) {
        let view = &mut self.view;
        let from = view.boats[seat];
        let to = view.river.sail(from, roll + row.unwrap_or(0));
        if view.rowing.is_some() {
            let rival = (!view.is_solo()).then(|| view.boats[seat.other()]);
            self.deeds[seat].note(&view.river, from, roll, row.unwrap_or(0), rival);
        }
        view.boats[seat] = to;
        view.turns[seat] += 1;
        view.last = Some(Voyage { seat, roll, from, to, row });
        if to == END {
            self.end(seat);
        }
    }

    fn end(&mut self, winner: Seat) {
        self.outcome = Some(Outcome { winner: (!self.view.is_solo()).then_some(winner) });
    }
}

impl Rules for BoatRace {
    type Setup = Setup;
    type Move = Move;
    type View = View;

    fn generate(_variant: &str, seed: &Seed, _: Difficulty) -> Setup {
        Setup { river: River::generate(seed) }
    }

    fn start(Start { variant, players, seed, .. }: Start, Setup { river }: Setup) -> Result<Self, &'static str> {
        if !river.is_valid() {
            return Err("the river's traps and currents break the rules");
        }
        let rowing = (variant == about::OARS.id).then_some(Rowing { oars: vec![OARS; players], roll: None });
        let view = View { river, boats: vec![START; players], turns: vec![0; players], last: None, rowing };
        Ok(Self { view, seed, outcome: None, deeds: Default::default() })
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        if seat != self.view.mover() {
            return Vec::new();
        }
        match self.view.waiting_roll() {
            Some(_) => self.view.choices().into_iter().map(|(row, _)| Move::Row(row)).collect(),
            None => vec![Move::Roll],
        }
    }

    fn play(&mut self, seat: Seat, chosen: Move) -> Result<(), Refusal> {
        if seat != self.view.mover() {
            return Err(not_your_turn());
        }
        match (chosen, &mut self.view.rowing) {
            (Move::Roll, Some(Rowing { roll: Some(roll), .. })) => {
                return refuse(Code::IllegalMove, format!("You have rolled {roll}. Now row -1, row 0 or row +1."));
            }
            (Move::Roll, rowing) => {
                let roll = roll_of(&self.seed, self.view.turns.iter().sum());
                match rowing {
                    Some(rowing) if rowing.oars[seat] > 0 => rowing.roll = Some(roll),
                    _ => self.sail(seat, roll, None),
                }
            }
            (Move::Row(_), None) => return refuse(Code::IllegalMove, "A classic race has no oars. Roll."),
            (Move::Row(row), Some(rowing)) => {
                let Some(roll) = rowing.roll else { return refuse(Code::IllegalMove, "Roll first.") };
                if roll + row == 0 {
                    return refuse(Code::IllegalMove, "A 1 cannot be rowed down to 0.");
                }
                rowing.roll = None;
                rowing.oars[seat] -= u8::from(row != 0);
                self.sail(seat, roll, Some(row));
            }
        }
        Ok(())
    }

    fn forfeit(&mut self, seat: Seat) {
        self.end(seat.other());
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        self.view.clone()
    }

    fn standing(&self, seat: Seat) -> Standing {
        let turns = self.view.turns[seat];
        Standing { score: turns.into(), turns, in_play: true, qualifies: self.view.boats[seat] == END }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn lead(&self) -> Outcome {
        Outcome::by_merit(&self.view.boats)
    }

    fn trace(&self) -> Trace {
        Trace(vec![("column", self.view.boats[Seat::FIRST].into())])
    }

    fn feats(&self, seat: Seat) -> Vec<Feat> {
        FEATS.shown_by(&self.deeds[seat])
    }

    fn tenths_done(&self) -> u8 {
        (i32::from(self.view.boats[Seat::FIRST]) * 10 / i32::from(END)) as u8
    }

    /// Only the dice to come are hidden.
    #[cfg(test)]
    fn disguised(&self, _viewer: Option<Seat>, seed: Seed) -> Self {
        Self { seed, ..self.clone() }
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text {
            "roll" => Ok(Self::Roll),
            "row -1" => Ok(Self::Row(-1)),
            "row 0" => Ok(Self::Row(0)),
            "row +1" | "row 1" => Ok(Self::Row(1)),
            _ => Err(bad_move(text, ABOUT.moves)),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll => formatter.write_str("roll"),
            Self::Row(0) => formatter.write_str("row 0"),
            Self::Row(row) => write!(formatter, "row {row:+}"),
        }
    }
}
