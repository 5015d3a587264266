//! Erasing a game's types, so that the arcade can hold any game.
//!
//! Moves cross as their notation, and state only as a view. So screens and bots see no more than any program may.

mod view;

use std::marker::PhantomData;
use std::sync::Arc;

pub use view::AnyView;

use super::about::{About, AboutVariant, Level};
use super::chance::{Chance, Seed};
use super::contract::{Bot, Game, Guidance, Lesson, Outcome, Recap, Rules, Standing, Start, Step};
use super::difficulty::Difficulty;
use super::feat::Feat;
use super::learning::review::Review;
use super::scene::Scene;
use super::seat::Seat;
use super::trail::{Square, Trace};
use crate::base::refusal::Refusal;

pub trait AnyGame: Sync {
    fn about(&self) -> &'static About;
    fn generate(&self, variant: &str, seed: &Seed, difficulty: Difficulty) -> serde_json::Value;
    /// For a setup that this game has generated.
    fn share(&self, setup: &str) -> serde_json::Value;
    fn start(&self, start: Start, setup: &str) -> Result<Box<dyn AnyRules>, String>;
    fn bot(&self, level: Level, seat: Seat) -> Box<dyn AnyBot>;
    fn narrate(&self, view: &AnyView, scene: &Scene) -> String;
    fn board(&self, view: &AnyView, scene: &Scene) -> String;
    fn recap(&self, view: &AnyView, scene: &Scene) -> Recap;
    /// None for a game that has no reviews.
    fn lapse_unit(&self) -> Option<&'static str>;
    /// `moves` are a journal that is known to replay, with None for a forfeit.
    fn review(&self, study: Study, moves: &[(Seat, Option<&str>)]) -> Result<Review, String>;
    fn has_medals(&self) -> bool;
    fn feats(&self) -> Vec<Feat>;
    fn has_lessons(&self) -> bool;
    fn lessons(&self) -> Vec<AnyLesson>;

    fn has_reviews(&self) -> bool {
        self.lapse_unit().is_some()
    }
}

/// What a review starts from.
pub struct Study<'a> {
    pub variant: &'static AboutVariant,
    pub start: Start,
    pub setup: &'a str,
    /// Whether bots are to play the deal too, which takes far longer than the rest.
    pub with_bots: bool,
}

pub struct AnyLesson {
    pub title: &'static str,
    pub variant: &'static AboutVariant,
    pub rules: Box<dyn AnyRules>,
    guide: Arc<dyn Fn(&AnyView) -> Guidance + Send + Sync>,
}

impl AnyLesson {
    pub fn guide(&self, view: &AnyView) -> Guidance {
        (self.guide)(view)
    }
}

impl Clone for AnyLesson {
    fn clone(&self) -> Self {
        Self { rules: self.rules.duplicate(), guide: self.guide.clone(), ..*self }
    }
}

pub trait AnyRules: Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyRules>;
    fn moves(&self, seat: Seat) -> Vec<String>;
    fn has_move(&self, seat: Seat) -> bool;
    /// Returns the move in its standard notation.
    fn play(&mut self, seat: Seat, text: &str) -> Result<String, Refusal>;
    fn forfeit(&mut self, seat: Seat);
    fn view(&self, viewer: Option<Seat>) -> AnyView;
    fn standing(&self, seat: Seat) -> Standing;
    fn outcome(&self) -> Option<Outcome>;
    fn lead(&self) -> Outcome;
    fn hindsight(&self) -> AnyView;
    fn dwell(&self) -> f32;
    fn trace(&self) -> Trace;
    fn reach(&self) -> i64;
    fn tenths_done(&self) -> u8;
    fn squares(&self) -> Option<Vec<Square>>;
    fn feats(&self, seat: Seat) -> Vec<Feat>;
    #[cfg(test)]
    fn disguised(&self, viewer: Option<Seat>, seed: Seed) -> Box<dyn AnyRules>;
}

pub trait AnyBot: Send {
    fn observe(&mut self, view: &AnyView);
    fn choose(&mut self, view: &AnyView, chance: &mut Chance) -> Option<String>;
}

pub struct Erased<G>(PhantomData<G>);

impl<G: Game> Erased<G> {
    pub const GAME: &'static dyn AnyGame = &Self(PhantomData);
}

fn begin<G: Rules>(start: Start, setup: &str) -> Result<G, String> {
    let setup = serde_json::from_str(setup).map_err(|error| error.to_string())?;
    Ok(G::start(start, setup)?)
}

impl<G: Game> AnyGame for Erased<G> {
    fn about(&self) -> &'static About {
        &G::ABOUT
    }

    fn generate(&self, variant: &str, seed: &Seed, difficulty: Difficulty) -> serde_json::Value {
        serde_json::to_value(G::generate(variant, seed, difficulty)).expect("setups are plain data")
    }

    fn share(&self, setup: &str) -> serde_json::Value {
        let shared = serde_json::from_str(setup).map(G::share);
        shared.and_then(serde_json::to_value).expect("setups are plain data")
    }

    fn start(&self, start: Start, setup: &str) -> Result<Box<dyn AnyRules>, String> {
        Ok(Box::new(begin::<G>(start, setup)?))
    }

    fn bot(&self, level: Level, seat: Seat) -> Box<dyn AnyBot> {
        Box::new(BotOf::<G>(G::Bot::new(level, seat)))
    }

    fn narrate(&self, view: &AnyView, scene: &Scene) -> String {
        (G::WORDS.narrate)(view.of::<G>(), scene)
    }

    fn board(&self, view: &AnyView, scene: &Scene) -> String {
        (G::WORDS.board)(view.of::<G>(), scene)
    }

    fn recap(&self, view: &AnyView, scene: &Scene) -> Recap {
        (G::WORDS.recap)(view.of::<G>(), scene)
    }

    fn lapse_unit(&self) -> Option<&'static str> {
        G::REVIEWER.map(|reviewer| reviewer.lapse_unit)
    }

    fn review(&self, study: Study, moves: &[(Seat, Option<&str>)]) -> Result<Review, String> {
        let reviewer = G::REVIEWER.ok_or("the game has no reviews")?;
        let mut rules = begin::<G>(study.start, study.setup)?;
        let opening = Rules::view(&rules, None);
        let mut steps = (0..).zip(moves).map(|(seq, &(seat, text))| {
            let before = Rules::view(&rules, Some(seat));
            let chosen = || text.and_then(|text| text.parse().ok());
            match chosen() {
                Some(chosen) => drop(Rules::play(&mut rules, seat, chosen)),
                None => Rules::forfeit(&mut rules, seat),
            }
            Step { seq, seat, chosen: chosen(), before, after: Rules::view(&rules, Some(seat)) }
        });
        let mut review = (reviewer.judge)(study.variant, opening, &mut steps);
        if let Some(compare) = reviewer.compare_with_bots.filter(|_| study.with_bots && study.variant.solo) {
            compare(&begin(Start { players: 1, ..study.start }, study.setup)?, &mut review);
        }
        Ok(review)
    }

    fn has_medals(&self) -> bool {
        G::REVIEWER.is_some_and(|reviewer| reviewer.compare_with_bots.is_some())
    }

    fn feats(&self) -> Vec<Feat> {
        G::all_feats()
    }

    fn has_lessons(&self) -> bool {
        G::LESSONS.is_some()
    }

    fn lessons(&self) -> Vec<AnyLesson> {
        let erase = |Lesson { title, variant, start, guide }: Lesson<G>| {
            let guide = Arc::new(move |view: &AnyView| guide(view.of::<G>()));
            AnyLesson { title, variant, rules: Box::new(start), guide }
        };
        G::LESSONS.into_iter().flat_map(|lessons| lessons()).map(erase).collect()
    }
}

impl<R: Rules> AnyRules for R {
    fn duplicate(&self) -> Box<dyn AnyRules> {
        Box::new(self.clone())
    }

    fn moves(&self, seat: Seat) -> Vec<String> {
        Rules::moves(self, seat).iter().map(ToString::to_string).collect()
    }

    fn has_move(&self, seat: Seat) -> bool {
        !Rules::moves(self, seat).is_empty()
    }

    fn play(&mut self, seat: Seat, text: &str) -> Result<String, Refusal> {
        let tidied = || text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        let chosen: R::Move = text.parse().or_else(|_| tidied().parse())?;
        let notation = chosen.to_string();
        Rules::play(self, seat, chosen)?;
        Ok(notation)
    }

    fn forfeit(&mut self, seat: Seat) {
        Rules::forfeit(self, seat);
    }

    fn view(&self, viewer: Option<Seat>) -> AnyView {
        AnyView::new::<R>(Rules::view(self, viewer))
    }

    fn standing(&self, seat: Seat) -> Standing {
        Rules::standing(self, seat)
    }

    fn outcome(&self) -> Option<Outcome> {
        Rules::outcome(self)
    }

    fn lead(&self) -> Outcome {
        Rules::lead(self)
    }

    fn hindsight(&self) -> AnyView {
        AnyView::new::<R>(Rules::hindsight(self))
    }

    fn dwell(&self) -> f32 {
        Rules::dwell(self)
    }

    fn trace(&self) -> Trace {
        Rules::trace(self)
    }

    fn reach(&self) -> i64 {
        Rules::reach(self)
    }

    fn tenths_done(&self) -> u8 {
        Rules::tenths_done(self)
    }

    fn squares(&self) -> Option<Vec<Square>> {
        Rules::squares(self)
    }

    fn feats(&self, seat: Seat) -> Vec<Feat> {
        Rules::feats(self, seat)
    }

    #[cfg(test)]
    fn disguised(&self, viewer: Option<Seat>, seed: Seed) -> Box<dyn AnyRules> {
        Box::new(Rules::disguised(self, viewer, seed))
    }
}

struct BotOf<G: Game>(G::Bot);

impl<G: Game> AnyBot for BotOf<G> {
    fn observe(&mut self, view: &AnyView) {
        self.0.observe(view.of::<G>());
    }

    fn choose(&mut self, view: &AnyView, chance: &mut Chance) -> Option<String> {
        self.0.choose(view.of::<G>(), chance).map(|chosen| chosen.to_string())
    }
}
