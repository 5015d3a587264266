//! Sticks: take one to three from a pile, and whoever takes the last one wins.
//!
//! This is the smallest complete game, for docs/adding-a-game.md. It is built only for the tests.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::screen::{Drawn, Legend, Occasion, Poster, Response, Screen};
use super::seats::{name_style, seat_badge};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::text::count;
use crate::rules::{
    About, AboutVariant, Bot, Chance, Difficulty, Game, Level, Outcome, Recap, Rules, Scene, Seat, Seed, Standing,
    Start, Unit, Words, bad_move, not_your_turn,
};
use crate::term::palette::{BLACK, LEAF, PLAIN, WOOD, on};
use crate::term::{Canvas, Hint, Key, Painter, Patch, Rect};

const PILE: RangeInclusive<u8> = 12..=18;
const MOST_TAKEN: u8 = 3;

const ABOUT: About = About {
    id: "sticks",
    title: "Sticks",
    tagline: "take the last one",
    pitch: "take sticks",
    rules_version: 1,
    rules: "Take one, two or three sticks from the pile, in turn. Whoever takes the last one wins.",
    moves: "take 2",
    keys: &[["1 2 3", "take that many", ""]],
    variant_prompt: "Which pile?",
    variants: &[AboutVariant {
        id: "classic",
        title: "classic",
        blurb: "One pile.",
        point: "Take the last stick.",
        bots: &[Level::Normal],
        solo: false,
        one_keyboard: true,
        daily: false,
        rated: false,
        unranked_because: Some("There is no score to rank."),
        unit: Unit::Points,
        par: None,
        usual_seconds: 30,
        has_difficulty: false,
        way_on: None,
    }],
    default_variant: 0,
    shows_top_five: false,
};

#[derive(Serialize, Deserialize)]
pub struct Setup {
    sticks: u8,
}

pub struct Take(u8);

impl FromStr for Take {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let number = text.strip_prefix("take ").and_then(|number| number.parse().ok());
        number.map(Self).ok_or_else(|| bad_move(text, ABOUT.moves))
    }
}

impl fmt::Display for Take {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "take {}", self.0)
    }
}

/// Nothing is hidden, so everyone has the same one.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct View {
    left: u8,
    last_taken: u8,
    turns: [u32; 2],
}

impl View {
    fn takes(&self) -> RangeInclusive<u8> {
        1..=self.left.min(MOST_TAKEN)
    }
}

#[derive(Clone)]
pub struct Sticks {
    view: View,
    mover: Seat,
    winner: Option<Seat>,
}

impl Rules for Sticks {
    type Setup = Setup;
    type Move = Take;
    type View = View;

    fn generate(_variant: &str, seed: &Seed, _: Difficulty) -> Setup {
        Setup { sticks: seed.stream("pile", 0).between(*PILE.start(), *PILE.end()) }
    }

    fn start(_start: Start, Setup { sticks }: Setup) -> Result<Self, &'static str> {
        if !PILE.contains(&sticks) {
            return Err("no pile has that many sticks");
        }
        Ok(Self { view: View { left: sticks, last_taken: 0, turns: [0; 2] }, mover: Seat::FIRST, winner: None })
    }

    fn moves(&self, seat: Seat) -> Vec<Take> {
        if seat == self.mover { self.view.takes().map(Take).collect() } else { Vec::new() }
    }

    fn play(&mut self, seat: Seat, Take(number): Take) -> Result<(), Refusal> {
        if seat != self.mover {
            return Err(not_your_turn());
        }
        if !self.view.takes().contains(&number) {
            return refuse(Code::IllegalMove, format!("Take from 1 to {}.", self.view.takes().end()));
        }
        self.view.left -= number;
        self.view.last_taken = number;
        self.view.turns[seat] += 1;
        self.winner = (self.view.left == 0).then_some(seat);
        self.mover = seat.other();
        Ok(())
    }

    fn forfeit(&mut self, seat: Seat) {
        self.winner = Some(seat.other());
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        self.view.clone()
    }

    fn standing(&self, seat: Seat) -> Standing {
        let score = (self.winner == Some(seat)).into();
        Standing { score, turns: self.view.turns[seat], in_play: self.winner.is_none(), qualifies: false }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(|_| self.lead())
    }

    /// Nobody leads before the end.
    fn lead(&self) -> Outcome {
        Outcome { winner: self.winner }
    }

    fn disguised(&self, _viewer: Option<Seat>, _seed: Seed) -> Self {
        self.clone()
    }
}

pub struct Counter;

impl Bot<Sticks> for Counter {
    fn new(_level: Level, _seat: Seat) -> Self {
        Self
    }

    /// Whoever is left a multiple of four cannot win.
    fn choose(&mut self, view: &View, chance: &mut Chance) -> Option<Take> {
        Some(Take(match view.left % (MOST_TAKEN + 1) {
            0 => chance.between(1, MOST_TAKEN),
            surplus => surplus,
        }))
    }
}

impl Game for Sticks {
    const ABOUT: About = ABOUT;
    const WORDS: Words<Self> = Words { narrate, board, recap };
    type Bot = Counter;
}

fn narrate(view: &View, scene: &Scene) -> String {
    let Some(mover) = scene.last_mover else { return String::new() };
    format!("{} took {}, leaving {}.", scene.who(mover), view.last_taken, view.left)
}

fn board(view: &View, _scene: &Scene) -> String {
    format!("The pile has {}.", count(view.left, "stick"))
}

fn recap(view: &View, _scene: &Scene) -> Recap {
    let standings = view.turns.map(|turns| count(turns, "turn")).into();
    Recap { verdict: "Over", is_triumph: false, margin: "The last stick is taken.".into(), standings }
}

#[derive(Default)]
pub struct PileScreen;

impl Screen<Sticks> for PileScreen {
    fn draw(&self, view: &View, scene: &Scene, canvas: &mut Canvas, area: Rect) {
        for (row, seat) in (0..).zip(Seat::all(2)) {
            seat_badge(canvas, area, row, seat).put(&scene.names[seat], name_style(scene.movers.contains(&seat)));
        }
        canvas.line(area, 3).put(&format!("{} {}", board(view, scene), scene.whose_turn()), PLAIN);
        let mut painter = Painter::new(canvas, area);
        for index in 0..view.left {
            let stick = Patch::new(2 * i32::from(index), 10, 1, 12);
            paint_stick(&mut painter, stick);
            // A tap takes that stick and those before it.
            painter.clickable(stick, Key::Pick(usize::from(index) + 1));
        }
    }

    fn key(&mut self, _view: &View, _scene: &Scene, key: &Key) -> Response<Take> {
        match *key {
            Key::Char(digit @ '1'..='3') => Response::Play(Take(digit as u8 - b'0')),
            Key::Pick(number) => Response::Play(Take(number as u8)),
            _ => Response::Ignored,
        }
    }

    fn hints(&self, _view: &View, scene: &Scene) -> Vec<Hint> {
        if scene.may_move() { vec![Hint::new("1 2 3", "take")] } else { Vec::new() }
    }
}

/// The label shows where there is no colour.
fn paint_stick(painter: &mut Painter, stick: Patch) {
    painter.fill(stick, WOOD);
    painter.label(stick.x, stick.y, "|", on(BLACK, WOOD));
}

impl Drawn for Sticks {
    type Screen = PileScreen;
    const LEGEND: &[Legend] =
        &[Legend { paint: |painter| paint_stick(painter, Patch::new(2, 0, 1, 4)), meaning: "A stick in the pile." }];
    const POSTER: Poster = poster;
}

fn poster(painter: &mut Painter, _occasion: Occasion) {
    let whole = painter.whole();
    painter.fill(whole, LEAF);
    for x in (whole.width / 2..whole.width).step_by(3) {
        painter.fill(Patch::new(x, whole.height / 3, 1, whole.height / 2), WOOD);
    }
}
