//! Turns, pairs and points.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::about::ABOUT;
use super::board::{Board, Card, Place};
use super::feats::{Deeds, FEATS};
use super::par::perfect_turns;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::rules::{
    Difficulty, Feat, Outcome, Pos, Rules, Seat, Seed, Standing, Start, Trace, bad_move, not_your_turn,
};

pub const POINTS_FOR_A_PAIR: i64 = 2;
/// Without a limit, two perfect players can stall for ever rather than show each other a new card.
const MAX_STALE_TURNS: u32 = 4;
/// At a bot's default pause, a little longer than a miss is shown for.
const PAUSES_FOR_A_MISS: f32 = 2.4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Flip(pub Place);

#[derive(Serialize, Deserialize)]
pub struct Setup {
    /// The faces in reading order.
    pub cards: String,
    /// The faces are instead in the order in which cards are first turned, wherever those lie.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_discovery: bool,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct View {
    pub size: i16,
    pub cards: Vec<CardView>,
    pub points: Vec<i64>,
    pub turns: Vec<u32>,
    pub last: Option<Shown>,
    /// For each seat, the faces of its pairs, oldest first.
    pub taken: Vec<String>,
    /// The cards never shown, while the turn has to begin with one of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fresh: Vec<Place>,
    /// The turns that a perfect memory needs, once a deal in order of discovery has been cleared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub perfect: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct CardView {
    pub at: Place,
    pub face: Option<char>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Shown {
    pub seat: Seat,
    pub at: Place,
    pub face: char,
}

impl View {
    /// One card in the middle of a turn, two after a miss, none after a pair.
    pub fn face_up(&self) -> Vec<(Place, char)> {
        self.cards.iter().filter_map(|card| Some((card.at, card.face?))).collect()
    }

    pub fn holds(&self, place: Place) -> bool {
        self.cards.iter().any(|card| card.at == place)
    }
}

#[derive(Clone, Copy)]
enum Turn {
    Beginning,
    First { at: Place, seen_before: bool },
    Missed([Place; 2]),
}

#[derive(Clone)]
pub struct Memory {
    board: Board,
    /// Set if the cards are dealt in order of discovery, so that every run has the same luck.
    perfect_turns: Option<u32>,
    turn: Turn,
    mover: Seat,
    points: Vec<i64>,
    turns: Vec<u32>,
    taken: Vec<String>,
    stale_turns: u32,
    last: Option<Shown>,
    forfeited: Option<Seat>,
    deeds: [Deeds; 2],
}

fn size_of(variant: &str) -> i16 {
    variant.parse().expect("the variants are named by their sizes")
}

impl Memory {
    fn is_solo(&self) -> bool {
        self.points.len() == 1
    }

    fn is_clear(&self) -> bool {
        self.board.left().next().is_none()
    }

    /// Empty unless the turn has to begin with one of them.
    fn fresh_cards(&self) -> Vec<Place> {
        if self.stale_turns < MAX_STALE_TURNS || matches!(self.turn, Turn::First { .. }) {
            return Vec::new();
        }
        self.board.left().filter(|(_, card)| !card.seen).map(|(place, _)| place).collect()
    }

    fn is_first_card(&self, place: Place) -> bool {
        matches!(self.turn, Turn::First { at, .. } if at == place)
    }

    fn is_up(&self, place: Place) -> bool {
        self.is_first_card(place) || matches!(self.turn, Turn::Missed(up) if up.contains(&place))
    }

    fn end_turn(&mut self, places: [Place; 2], both_seen_before: bool) {
        let [first, second] = places.map(|place| self.board.card(place).map(|card| card.face));
        self.turns[self.mover] += 1;
        self.stale_turns = if first != second && both_seen_before { self.stale_turns + 1 } else { 0 };
        if first == second {
            places.into_iter().for_each(|place| self.board.take(place));
            self.points[self.mover] += POINTS_FOR_A_PAIR;
            self.taken[self.mover].extend(first);
            self.deeds[self.mover].note_pair();
            self.turn = Turn::Beginning;
        } else {
            let is_seen_twin = |(at, card): (Place, Card)| at != places[0] && card.seen && Some(card.face) == first;
            self.deeds[self.mover].note_miss(self.board.left().any(is_seen_twin));
            self.turn = Turn::Missed(places);
            self.mover = if self.is_solo() { self.mover } else { self.mover.other() };
        }
    }
}

impl Rules for Memory {
    type Setup = Setup;
    type Move = Flip;
    type View = View;

    fn generate(variant: &str, seed: &Seed, _: Difficulty) -> Setup {
        Setup { cards: Board::deal(size_of(variant), seed), by_discovery: false }
    }

    fn share(setup: Setup) -> Setup {
        Setup { by_discovery: true, ..setup }
    }

    fn start(Start { variant, players, rules_version, .. }: Start, setup: Setup) -> Result<Self, &'static str> {
        if setup.by_discovery && rules_version < 2 {
            return Err("version 1 has no deal in order of discovery");
        }
        Ok(Self {
            board: Board::new(size_of(variant), &setup.cards).ok_or("the cards do not fill the table with pairs")?,
            perfect_turns: setup.by_discovery.then(|| perfect_turns(&setup.cards)),
            turn: Turn::Beginning,
            mover: Seat::FIRST,
            points: vec![0; players],
            turns: vec![0; players],
            taken: vec![String::new(); players],
            stale_turns: 0,
            last: None,
            forfeited: None,
            deeds: [Deeds::on_table(size_of(variant), players == 1); 2],
        })
    }

    fn moves(&self, seat: Seat) -> Vec<Flip> {
        if seat != self.mover {
            return Vec::new();
        }
        let fresh = self.fresh_cards();
        if !fresh.is_empty() {
            return fresh.into_iter().map(Flip).collect();
        }
        self.board.left().map(|(place, _)| Flip(place)).filter(|flip| !self.is_first_card(flip.0)).collect()
    }

    fn play(&mut self, seat: Seat, Flip(place): Flip) -> Result<(), Refusal> {
        if seat != self.mover {
            return Err(not_your_turn());
        }
        if !self.board.contains(place) {
            let corner = Place(Pos(self.board.size - 1, self.board.size - 1));
            return refuse(Code::IllegalMove, format!("There is no {place}: the table runs from a1 to {corner}."));
        }
        let Some(card) = self.board.card(place) else {
            return refuse(Code::IllegalMove, format!("The card at {place} is already taken."));
        };
        if self.is_first_card(place) {
            return refuse(Code::IllegalMove, format!("The card at {place} is already face up. Turn another."));
        }
        if card.seen && !self.fresh_cards().is_empty() {
            return refuse(Code::IllegalMove, "After four stale turns, begin with a card that was never shown.");
        }
        if self.perfect_turns.is_some() {
            self.board.discover(place);
        }
        self.last = self.board.show(place).map(|face| Shown { seat, at: place, face });
        match self.turn {
            Turn::First { at, seen_before } => self.end_turn([at, place], seen_before && card.seen),
            _ => self.turn = Turn::First { at: place, seen_before: card.seen },
        }
        Ok(())
    }

    fn forfeit(&mut self, seat: Seat) {
        self.forfeited = Some(seat);
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        let card_view = |(at, card): (Place, Card)| CardView { at, face: self.is_up(at).then_some(card.face) };
        View {
            size: self.board.size,
            cards: self.board.left().map(card_view).collect(),
            points: self.points.clone(),
            turns: self.turns.clone(),
            last: self.last,
            taken: self.taken.clone(),
            fresh: self.fresh_cards(),
            perfect: self.perfect_turns.filter(|_| self.is_clear()),
        }
    }

    fn standing(&self, seat: Seat) -> Standing {
        let turns = self.turns[seat];
        let score = if self.is_solo() { turns.into() } else { self.points[seat] };
        Standing { score, turns, in_play: true, qualifies: self.is_solo() && self.is_clear() }
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.forfeited {
            Some(seat) => Some(Outcome { winner: (!self.is_solo()).then(|| seat.other()) }),
            None => self.is_clear().then(|| self.lead()),
        }
    }

    fn lead(&self) -> Outcome {
        Outcome::by_merit(&self.points)
    }

    fn dwell(&self) -> f32 {
        if matches!(self.turn, Turn::Missed(_)) { PAUSES_FOR_A_MISS } else { 1.0 }
    }

    fn trace(&self) -> Trace {
        Trace(vec![("points", self.points[Seat::FIRST])])
    }

    fn feats(&self, seat: Seat) -> Vec<Feat> {
        FEATS.shown_by(&self.deeds[seat])
    }

    fn tenths_done(&self) -> u8 {
        let taken = 2 * self.taken[Seat::FIRST].len();
        (taken * 10 / (taken + self.board.left().count())) as u8
    }

    /// A card that has been turned back is as hidden as one never shown: remembering it is the game.
    #[cfg(test)]
    fn disguised(&self, _viewer: Option<Seat>, seed: Seed) -> Self {
        let showing = match self.turn {
            Turn::Beginning => Vec::new(),
            Turn::First { at, .. } => vec![at],
            Turn::Missed(places) => places.into(),
        };
        Self { board: self.board.shuffled_but_for(&showing, &seed), ..self.clone() }
    }
}

impl FromStr for Flip {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let place = text.strip_prefix("flip ").and_then(|place| place.parse().ok());
        place.map(Self).ok_or_else(|| bad_move(text, ABOUT.moves))
    }
}

impl fmt::Display for Flip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "flip {}", self.0)
    }
}
