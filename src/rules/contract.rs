//! What a game has to provide.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::about::{About, AboutVariant, Level};
use super::chance::{Chance, Seed};
use super::difficulty::Difficulty;
use super::feat::Feat;
use super::learning::review::{Note, Review};
use super::scene::Scene;
use super::seat::Seat;
use super::trail::{Square, Trace};
use crate::base::refusal::{Code, Refusal};
use crate::base::text::quoted;

/// What a match starts from, besides its setup.
#[derive(Clone, Copy)]
pub struct Start {
    pub variant: &'static str,
    pub players: usize,
    /// From 1 to the game's `rules_version`. A stored match is played by the rules that it began under.
    pub rules_version: u32,
    pub seed: Seed,
}

/// Pure and deterministic: the same setup, seed and moves give the same match in every release.
pub trait Rules: Clone + Send + Sync + 'static {
    type Setup: Serialize + DeserializeOwned;
    /// Its text is the one notation of the journal, line mode, replays and tests.
    type Move: FromStr<Err = Refusal> + Display;
    /// The only way out for state. It holds nothing that its viewer may not know.
    type View: Serialize + PartialEq + Debug + Send + Sync;

    /// Free to change between releases, because a match stores its setup.
    fn generate(variant: &str, seed: &Seed, difficulty: Difficulty) -> Self::Setup;
    /// Makes a setup fit for a deal that several runs share, so that having seen one run is no help in another.
    fn share(setup: Self::Setup) -> Self::Setup {
        setup
    }
    /// The setup may come from a stranger's record, so it is checked.
    fn start(start: Start, setup: Self::Setup) -> Result<Self, &'static str>;
    fn moves(&self, seat: Seat) -> Vec<Self::Move>;
    /// Called only while the seat is in play. A refused move changes nothing.
    fn play(&mut self, seat: Seat, chosen: Self::Move) -> Result<(), Refusal>;
    /// Takes the seat out of play. The game decides whether that ends the match.
    fn forfeit(&mut self, seat: Seat);
    /// A viewer with no seat is a spectator.
    fn view(&self, viewer: Option<Seat>) -> Self::View;
    fn standing(&self, seat: Seat) -> Standing;
    fn outcome(&self) -> Option<Outcome>;
    /// How a match for two would end if it were stopped now.
    fn lead(&self) -> Outcome;

    /// What a replay shows, once the match is over and nobody can gain by seeing it.
    fn hindsight(&self) -> Self::View {
        self.view(None)
    }

    /// How many ordinary pauses an onlooker needs to take this position in. Bots and replays wait that long.
    fn dwell(&self) -> f32 {
        1.0
    }

    /// For a game that can be played alone: all that its ghost shows. It must tell no move, card or board.
    fn trace(&self) -> Trace {
        Trace::default()
    }

    /// For a run alone that is lost or cut short: how far it came. Of two such runs, the greater is the better.
    fn reach(&self) -> i64 {
        self.trace().main_figure()
    }

    /// For a run alone: about how much of it is done, from 0 to 10. It is coarse, as others see it while they play.
    fn tenths_done(&self) -> u8 {
        0
    }

    /// For a run alone that is over: the row of its share text, where one made from its trace would not suit.
    fn squares(&self) -> Option<Vec<Square>> {
        None
    }

    /// Those of the game's feats that a seat's play has shown, once the match is over.
    fn feats(&self, _seat: Seat) -> Vec<Feat> {
        Vec::new()
    }

    /// This position, with all that `viewer` may not know drawn afresh from `seed`: the dice to come, the cards
    /// face down. The conformance suite checks that the viewer cannot tell the two apart.
    #[cfg(test)]
    fn disguised(&self, viewer: Option<Seat>, seed: Seed) -> Self;
}

/// What surrounds the rules, but for the screen.
pub trait Game: Rules {
    const ABOUT: About;
    const WORDS: Words<Self>;
    const REVIEWER: Option<Reviewer<Self>> = None;
    const LESSONS: Option<Lessons<Self>> = None;
    type Bot: Bot<Self>;

    fn all_feats() -> Vec<Feat> {
        Vec::new()
    }
}

/// How a game is told, in line mode and beneath its picture.
pub struct Words<R: Rules> {
    /// What the last move did, in short sentences.
    pub narrate: fn(&R::View, &Scene) -> String,
    /// The whole position, in plain text.
    pub board: fn(&R::View, &Scene) -> String,
    /// Called with the last view of a match, however it ended.
    pub recap: fn(&R::View, &Scene) -> Recap,
}

/// What a game needs if its matches are to have reviews.
pub struct Reviewer<R: Rules> {
    /// Gets the first view and then each step, so it can hold nothing against a player that they could not know.
    pub judge: fn(&AboutVariant, R::View, &mut Steps<R>) -> Review,
    /// For a game that has no par: awards medals by what bots make of the same deal, given its start for one player.
    pub compare_with_bots: Option<fn(&R, &mut Review)>,
    /// What an `Appraisal`'s `lapse` counts: `turns lost a race`.
    pub lapse_unit: &'static str,
}

pub type Steps<'a, R> = dyn Iterator<Item = Step<R>> + 'a;
/// At least one, in order. Each is a position for one player, a few moves from its goal.
pub type Lessons<R> = fn() -> Vec<Lesson<R>>;

/// One entry of a journal, with its seat's view on either side.
pub struct Step<R: Rules> {
    /// The number of the position before it.
    pub seq: u32,
    pub seat: Seat,
    /// None for a forfeit that left the match running.
    pub chosen: Option<R::Move>,
    pub before: R::View,
    pub after: R::View,
}

impl<R: Rules> Step<R> {
    pub fn note(&self, better: Option<R::Move>, cost: f64, text: String) -> Note {
        let chosen = self.chosen.as_ref().map_or(String::new(), ToString::to_string);
        let better = better.map(|better| better.to_string());
        Note { seq: self.seq, seat: self.seat, chosen, better, way_out: Vec::new(), cost, text }
    }
}

pub struct Lesson<R: Rules> {
    pub title: &'static str,
    pub variant: &'static AboutVariant,
    pub start: R,
    /// Asked at the start and after every move. Once the game is over, it must pass or fail.
    pub guide: fn(&R::View) -> Guidance,
}

/// What a lesson has to say, in words that name no key.
pub enum Guidance {
    Next {
        text: String,
        suggestion: String,
    },
    Passed(&'static str),
    /// The lesson begins again.
    Failed(&'static str),
}

impl Guidance {
    pub fn next(text: impl Into<String>, suggestion: impl Display) -> Self {
        Self::Next { text: text.into(), suggestion: suggestion.to_string() }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Next { text, .. } => text,
            Self::Passed(text) | Self::Failed(text) => text,
        }
    }

    pub fn suggestion(&self) -> Option<&str> {
        if let Self::Next { suggestion, .. } = self { Some(suggestion) } else { None }
    }
}

/// How a match went, in the game's own terms.
pub struct Recap {
    /// For a run alone that has succeeded: a word, such as `Home`.
    pub verdict: &'static str,
    /// That run deserves a cheer.
    pub is_triumph: bool,
    /// A sentence for a match that was played to its end: by how much, or how well.
    pub margin: String,
    /// For each seat, how far it came.
    pub standings: Vec<String>,
}

pub trait Bot<R: Rules>: Send + 'static {
    fn new(level: Level, seat: Seat) -> Self;
    /// Called with every view of the match, in order.
    fn observe(&mut self, _view: &R::View) {}
    /// Called only when the seat has a move.
    fn choose(&mut self, view: &R::View, chance: &mut Chance) -> Option<R::Move>;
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
    Refusal::new(Code::BadMove, format!("\"{}\" is not a move. Try: {examples}.", quoted(text)))
}

/// The match puts a name to it.
pub fn not_your_turn() -> Refusal {
    Refusal::new(Code::NotYourTurn, "It is not your turn.")
}
