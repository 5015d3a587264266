//! What a game has to provide.

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{About, Chance, Level, Response, Scene, Seat, Seed};
use crate::refusal::Refusal;
use crate::term::{Canvas, Hint, Key, Rect};

/// Pure and deterministic: the same setup, seed and moves give the same match in every release.
pub trait Rules: Clone + Send + Sync + 'static {
    type Setup: Serialize + DeserializeOwned;
    /// Its text is the one notation of the journal, line mode, replays and tests.
    type Move: FromStr<Err = Refusal> + Display;
    /// The only way out for state. It holds nothing that its viewer may not know.
    type View: Serialize + DeserializeOwned + Send + Sync;

    /// Free to change between releases, because a match stores its setup.
    fn generate(variant: &str, seed: &Seed) -> Self::Setup;
    /// The setup may come from a stranger's record, so it is checked.
    fn start(variant: &str, players: usize, setup: Self::Setup, seed: Seed) -> Result<Self, &'static str>;
    fn moves(&self, seat: Seat) -> Vec<Self::Move>;
    /// Called only while the seat is in play. A refused move changes nothing.
    fn play(&mut self, seat: Seat, chosen: Self::Move) -> Result<(), Refusal>;
    /// Takes the seat out of play. The game decides whether that ends the match.
    fn forfeit(&mut self, seat: Seat);
    /// A viewer with no seat is a spectator.
    fn view(&self, viewer: Option<Seat>) -> Self::View;
    fn standing(&self, seat: Seat) -> Standing;
    fn outcome(&self) -> Option<Outcome>;
}

/// Everything that surrounds the rules.
pub trait Game: Rules {
    const ABOUT: About;
    type Bot: Bot<Self>;
    type Screen: Screen<Self>;

    /// What the last move did, in short sentences.
    fn narrate(view: &Self::View, scene: &Scene) -> String;
    /// The whole position, in plain text.
    fn board(view: &Self::View, scene: &Scene) -> String;
}

pub trait Bot<R: Rules>: Send + 'static {
    fn new(level: Level, seat: Seat) -> Self;
    /// Called with every view of the match, in order.
    fn observe(&mut self, _view: &R::View) {}
    /// Called only when the seat has a move.
    fn choose(&mut self, view: &R::View, chance: &mut Chance) -> Option<R::Move>;
}

/// One viewer's picture of a match, with whatever they are pointing at or have armed.
pub trait Screen<R: Rules>: Default + Send + Sync + 'static {
    /// Called with every new view, before it is drawn.
    fn observe(&mut self, _view: &R::View, _scene: &Scene) {}
    /// `area` is at least 78 by 20.
    fn draw(&self, view: &R::View, scene: &Scene, canvas: &mut Canvas, area: Rect);
    fn key(&mut self, view: &R::View, scene: &Scene, key: &Key) -> Response<R::Move>;
    fn hints(&self, view: &R::View, scene: &Scene) -> Vec<Hint>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Standing {
    pub score: i64,
    pub turns: u32,
    /// False once this seat will never move again.
    pub in_play: bool,
    /// The score has earned a place on the variant's leaderboard.
    pub qualifies: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    /// None for a draw or a solo game.
    pub winner: Option<Seat>,
}

impl Outcome {
    pub fn won_by(seat: Seat) -> Self {
        Self { winner: Some(seat) }
    }

    /// The seat with the greater merit wins.
    pub fn by_merit<T: Ord>(merits: &[T]) -> Self {
        let winner = match merits {
            [first, second] if first > second => Some(Seat::FIRST),
            [first, second] if first < second => Some(Seat::SECOND),
            _ => None,
        };
        Self { winner }
    }
}

pub fn bad_move(text: &str, examples: &str) -> Refusal {
    Refusal::new("bad_move", format!("\"{}\" is not a move. Try: {examples}.", crate::text::quoted(text)))
}

/// The match puts a name to it.
pub fn not_your_turn() -> Refusal {
    Refusal::new("not_your_turn", "It is not your turn.")
}
