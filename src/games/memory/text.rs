//! The table in words.

use super::board::{Place, column_letter};
use super::rules::View;
use crate::base::text::{count, listed};
use crate::rules::{Pos, Recap, Scene, Seat};

pub const FRESH_RULE: &str = "Four stale turns: begin with a card never shown";

/// What came of the last flip, without its face or place.
pub fn verdict(view: &View) -> &'static str {
    match view.face_up().len() {
        0 => "A pair!",
        1 => "",
        _ => "A miss.",
    }
}

fn scores(view: &View, scene: &Scene) -> String {
    let cards_left = count(view.cards.len(), "card");
    match view.points.len() {
        1 => format!("{}, {cards_left} left.", count(view.turns[0], "turn")),
        _ => {
            let points = Seat::all(2).map(|seat| format!("{} {}", scene.who(seat), view.points[seat]));
            format!("{}, {cards_left} left.", listed(points))
        }
    }
}

pub fn narrate(view: &View, scene: &Scene) -> String {
    let mut sentences = vec![match view.last {
        Some(last) => format!("{} turned {}: {}.", scene.who(last.seat), last.at, last.face),
        None => "The cards are dealt.".into(),
    }];
    if view.last.is_some() && view.face_up().len() != 1 {
        sentences.extend([verdict(view).into(), scores(view, scene)]);
    }
    if !view.fresh.is_empty() {
        sentences.push(format!("{FRESH_RULE}: {}.", listed(&view.fresh)));
    }
    if view.points.len() > 1 && view.face_up().len() != 1 {
        sentences.push(scene.whose_turn());
    }
    sentences.join(" ")
}

pub fn board(view: &View, scene: &Scene) -> String {
    let letters: String = (0..view.size).map(|column| format!(" {}", column_letter(column))).collect();
    let mut board = format!("  {letters}");
    for row in 0..view.size {
        board += &format!("\n{:>2}", row + 1);
        for column in 0..view.size {
            let card = view.cards.iter().find(|card| card.at == Place(Pos(column, row)));
            board.extend([' ', card.map_or('-', |card| card.face.unwrap_or('.'))]);
        }
    }
    format!("{board}\nA dot is a card face down, and a dash a card taken. {}", scores(view, scene))
}

pub fn recap(view: &View, scene: &Scene) -> Recap {
    let pairs = |seat: Seat| view.taken[seat].len();
    let standing = |seat: Seat| format!("{} in {}", count(view.points[seat], "point"), count(view.turns[seat], "turn"));
    let standings = Seat::all(view.points.len()).map(standing).collect();
    if view.points.len() > 1 {
        let leader = if pairs(Seat::SECOND) > pairs(Seat::FIRST) { Seat::SECOND } else { Seat::FIRST };
        let margin = match (count(pairs(leader), "pair"), pairs(leader.other())) {
            (most, rest) if pairs(leader) == rest => format!("{most} each."),
            (most, rest) => {
                format!("{most}, against {rest} for {}.", scene.whom(leader.other()))
            }
        };
        return Recap { verdict: "", is_triumph: false, margin, standings };
    }
    let turns = view.turns[Seat::FIRST];
    let (par, against) = match view.perfect {
        Some(perfect) => (f64::from(perfect), format!("where a perfect memory needed {perfect}")),
        None => {
            let par = scene.variant.par.unwrap_or_default();
            let over = f64::from(turns) - par;
            let side = if over > 0.0 { "over" } else { "under" };
            (par, format!("{:.1} {side} the par of {par:.1}", over.abs()))
        }
    };
    let margin = format!("Cleared in {}, {against}.", count(turns, "turn"));
    // Par takes a perfect memory, so coming near it is very good.
    let is_triumph = f64::from(turns) <= par * 1.25;
    Recap { verdict: if is_triumph { "Sharp" } else { "Cleared" }, is_triumph, margin, standings }
}
