//! The race in words.

use super::river::{self, END};
use super::rules::{Move, View};
use crate::base::text::{count, listed};
use crate::game::{Scene, Seat};

/// One sentence about the last roll or voyage.
pub fn last_event(view: &View, scene: &Scene) -> String {
    if let Some(roll) = view.waiting_roll() {
        return format!("{} rolled {roll}, and may row.", scene.who(view.mover()));
    }
    let Some(last) = view.last else {
        return if view.is_solo() { "The boat is at the start." } else { "The boats are at the start." }.into();
    };
    let rowed = last.row.filter(|&row| row != 0).map_or(String::new(), |row| format!(", rowed {row:+}"));
    let fate = match view.river.at(last.landing()) {
        Some(trap) if trap.is_trap() => format!("a trap, back {} to {}", -trap.push, last.to),
        Some(current) => format!("a current, on {} to {}", current.push, last.to),
        None if last.to == END => "across the line".into(),
        None => format!("on to {}", last.to),
    };
    format!("{} rolled {}{rowed}: {fate}.", scene.who(last.seat), last.roll)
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
