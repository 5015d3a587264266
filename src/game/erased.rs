//! The one place where a game's types are erased.
//!
//! Moves cross as their notation and views as their JSON. So screens and bots see exactly what any program may see.

use std::marker::PhantomData;

use serde::Serialize;
use serde_json::value::RawValue;

use super::{About, Bot, Chance, Game, Header, Level, Outcome, Response, Rules, Scene, Screen, Seat, Seed, Standing};
use crate::refusal::Refusal;
use crate::term::{Canvas, Hint, Key, Rect};

pub type ViewJson = RawValue;

pub trait AnyGame: Sync {
    fn about(&self) -> &'static About;
    fn generate(&self, variant: &str, seed: &Seed) -> serde_json::Value;
    fn start(&self, header: &Header) -> Result<Box<dyn AnyRules>, String>;
    fn bot(&self, level: Level, seat: Seat) -> Box<dyn AnyBot>;
    fn screen(&self, view: &ViewJson, scene: &Scene) -> Box<dyn AnyScreen>;
    fn narrate(&self, view: &ViewJson, scene: &Scene) -> String;
    fn board(&self, view: &ViewJson, scene: &Scene) -> String;
}

pub trait AnyRules: Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyRules>;
    fn moves(&self, seat: Seat) -> Vec<String>;
    /// Returns the move in its standard notation.
    fn play(&mut self, seat: Seat, text: &str) -> Result<String, Refusal>;
    fn forfeit(&mut self, seat: Seat);
    fn view(&self, viewer: Option<Seat>) -> Box<ViewJson>;
    fn standing(&self, seat: Seat) -> Standing;
    fn outcome(&self) -> Option<Outcome>;
}

pub trait AnyBot: Send {
    fn observe(&mut self, view: &ViewJson);
    fn choose(&mut self, view: &ViewJson, chance: &mut Chance) -> Option<String>;
}

pub trait AnyScreen: Send + Sync {
    fn observe(&mut self, view: &ViewJson, scene: &Scene);
    fn draw(&self, scene: &Scene, canvas: &mut Canvas, area: Rect);
    fn key(&mut self, scene: &Scene, key: &Key) -> Response<String>;
    fn hints(&self, scene: &Scene) -> Vec<Hint>;
}

pub struct Erased<G>(PhantomData<G>);

impl<G: Game> Erased<G> {
    pub const GAME: &'static dyn AnyGame = &Self(PhantomData);
}

fn read<G: Rules>(view: &ViewJson) -> G::View {
    serde_json::from_str(view.get()).expect("a game reads the views that it wrote")
}

fn write(value: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect("views are plain data")
}

impl<G: Game> AnyGame for Erased<G> {
    fn about(&self) -> &'static About {
        &G::ABOUT
    }

    fn generate(&self, variant: &str, seed: &Seed) -> serde_json::Value {
        serde_json::to_value(G::generate(variant, seed)).expect("setups are plain data")
    }

    fn start(&self, header: &Header) -> Result<Box<dyn AnyRules>, String> {
        let setup = serde_json::from_str(&header.setup).map_err(|error| error.to_string())?;
        Ok(Box::new(G::start(header.discipline.variant.id, header.players, setup, header.seed)?))
    }

    fn bot(&self, level: Level, seat: Seat) -> Box<dyn AnyBot> {
        Box::new(BotOf::<G>(G::Bot::new(level, seat)))
    }

    fn screen(&self, view: &ViewJson, scene: &Scene) -> Box<dyn AnyScreen> {
        let mut screen = ScreenOf::<G> { screen: G::Screen::default(), view: read::<G>(view) };
        screen.screen.observe(&screen.view, scene);
        Box::new(screen)
    }

    fn narrate(&self, view: &ViewJson, scene: &Scene) -> String {
        G::narrate(&read::<G>(view), scene)
    }

    fn board(&self, view: &ViewJson, scene: &Scene) -> String {
        G::board(&read::<G>(view), scene)
    }
}

impl<R: Rules> AnyRules for R {
    fn duplicate(&self) -> Box<dyn AnyRules> {
        Box::new(self.clone())
    }

    fn moves(&self, seat: Seat) -> Vec<String> {
        Rules::moves(self, seat).iter().map(ToString::to_string).collect()
    }

    fn play(&mut self, seat: Seat, text: &str) -> Result<String, Refusal> {
        let chosen: R::Move = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ").parse()?;
        let notation = chosen.to_string();
        Rules::play(self, seat, chosen).map(|()| notation)
    }

    fn forfeit(&mut self, seat: Seat) {
        Rules::forfeit(self, seat);
    }

    fn view(&self, viewer: Option<Seat>) -> Box<ViewJson> {
        write(&Rules::view(self, viewer))
    }

    fn standing(&self, seat: Seat) -> Standing {
        Rules::standing(self, seat)
    }

    fn outcome(&self) -> Option<Outcome> {
        Rules::outcome(self)
    }
}

struct BotOf<G: Game>(G::Bot);

impl<G: Game> AnyBot for BotOf<G> {
    fn observe(&mut self, view: &ViewJson) {
        self.0.observe(&read::<G>(view));
    }

    fn choose(&mut self, view: &ViewJson, chance: &mut Chance) -> Option<String> {
        self.0.choose(&read::<G>(view), chance).map(|chosen| chosen.to_string())
    }
}

struct ScreenOf<G: Game> {
    screen: G::Screen,
    view: G::View,
}

impl<G: Game> AnyScreen for ScreenOf<G> {
    fn observe(&mut self, view: &ViewJson, scene: &Scene) {
        self.view = read::<G>(view);
        self.screen.observe(&self.view, scene);
    }

    fn draw(&self, scene: &Scene, canvas: &mut Canvas, area: Rect) {
        self.screen.draw(&self.view, scene, canvas, area);
    }

    fn key(&mut self, scene: &Scene, key: &Key) -> Response<String> {
        match self.screen.key(&self.view, scene, key) {
            Response::Ignored => Response::Ignored,
            Response::Handled => Response::Handled,
            Response::Play(chosen) => Response::Play(chosen.to_string()),
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        self.screen.hints(&self.view, scene)
    }
}
