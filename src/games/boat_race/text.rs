//! The race in words.

use super::river::{self, END};
use super::rules::{Move, View, Voyage};
use crate::base::text::{count, listed};
use crate::rules::{Recap, Scene, Seat};

/// One sentence about the last roll or voyage.
pub fn last_event(view: &View, scene: &Scene) -> String {
    if let Some(roll) = view.waiting_roll() {
        return format!("{} rolled {roll}, and may row.", scene.who(view.mover()));
    }
    let Some(last) = view.last else {
        return if view.is_solo() { "The boat is at the start." } else { "The boats are at the start." }.into();
    };
    let rowed = last.row.filter(|&row| row != 0).map_or(String::new(), |row| format!(", rowed {row:+}"));
    format!("{} rolled {}{rowed}: {}.", scene.who(last.seat), last.roll, fate(view, last))
}

fn fate(view: &View, last: Voyage) -> String {
    match view.river.at(last.landing()) {
        Some(trap) if trap.is_trap() => format!("a trap, back {} to {}", -trap.push, last.to),
        Some(current) => format!("a current, forward {} to {}", current.push, last.to),
        None if last.to == END => "across the line".into(),
        None => format!("on to {}", last.to),
    }
}

/// The last event, for a narrow window.
pub fn last_fate(view: &View) -> String {
    let Some(last) = view.last.filter(|_| view.waiting_roll().is_none()) else { return String::new() };
    format!("{}: {}", last.seat.letter(), fate(view, last).trim_start_matches("a "))
}

pub fn narrate(view: &View, scene: &Scene) -> String {
    let detail = match view.waiting_roll() {
        Some(roll) => listed(view.choices().into_iter().map(|(row, to)| {
            let feature = view.river.at(river::landing(view.boats[view.mover()], roll + row));
            let by = feature.map_or("", |feature| if feature.is_trap() { " by a trap" } else { " by a current" });
            format!("{} ends on {to}{by}", Move::Row(row))
        })),
        None => {
            listed(Seat::all(view.boats.len()).map(|seat| format!("{} on {}", scene.names[seat], view.boats[seat])))
        }
    };
    format!("{} {detail}. {}", last_event(view, scene), scene.whose_turn())
}

pub fn board(view: &View, scene: &Scene) -> String {
    let features = |traps: bool, way: &str| {
        let chosen = view.river.0.iter().filter(|feature| feature.is_trap() == traps);
        listed(chosen.map(|feature| format!("{} {way} {}", feature.column, feature.push.abs())))
    };
    let mut board = format!("Currents: {}.\nTraps: {}.", features(false, "on"), features(true, "back"));
    for seat in Seat::all(view.boats.len()) {
        let oars =
            view.rowing.as_ref().map_or(String::new(), |rowing| format!(", {}", count(rowing.oars[seat], "oar")));
        let turns = count(view.turns[seat], "turn");
        board += &format!("\n{}: column {} of {END}, {turns}{oars}.", scene.names[seat], view.boats[seat]);
    }
    board
}

/// A solo race in no more turns than this is better than best play manages on an average river.
const FAST_RACE: u32 = 23;

pub fn recap(view: &View, scene: &Scene) -> Recap {
    let seats = Seat::all(view.boats.len());
    // A loser has had fewer turns, or as many, so a count of them would only mislead.
    let standing = |seat| match view.boats[seat] {
        END => format!("home in {}", count(view.turns[seat], "turn")),
        column => format!("on column {column}, {} short", END - column),
    };
    let first_home = seats.clone().find(|&seat| view.boats[seat] == END);
    let margin = first_home.map_or(String::new(), |seat| {
        let turns = count(view.turns[seat], "turn");
        if view.is_solo() {
            return format!("Down the river in {turns}.");
        }
        let lead = count(END - view.boats[seat.other()], "column");
        format!("Home in {turns}, {lead} ahead of {}.", scene.whom(seat.other()))
    });
    let is_triumph = view.turns[Seat::FIRST] <= FAST_RACE;
    let verdict = if is_triumph { "Flying" } else { "Home" };
    Recap { verdict, is_triumph, margin, standings: seats.map(standing).collect() }
}
