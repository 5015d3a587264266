//! What a game provides for the full screen. It stands apart from the rules, which know nothing of terminals.

use crate::rules::{AnyView, Direction, Game, Rules, Scene, Seat};
use crate::term::{Canvas, Color, Hint, Key, Painter, Patch, Rect, palette};

/// Names a game's screen.
pub trait Drawn: Game {
    type Screen: Screen<Self>;
    /// What the things on the board are, for help.
    const LEGEND: &[Legend];

    /// For a game in which many runs of one deal can be shown on one board. It is given the opening view.
    const TOGETHER: Option<Together<Self::View>> = None;
    const POSTER: Poster;
}

/// Fills the painter with a scene, for the lobby and for endings. A title will go over its upper left.
pub type Poster = fn(&mut Painter, Occasion);

pub type Together<View> = fn(&View, &[Racer], &mut Painter);

/// One of the runs that are shown together. The last is painted on top.
pub struct Racer {
    /// A few are named.
    pub name: Option<String>,
    pub colour: Color,
    /// From 0 to 1, and the same throughout, for keeping the runs apart.
    pub lane: f32,
    /// The main figure of its trace, with a fraction between two turns.
    pub figure: f32,
}

pub struct Legend {
    /// Into a painter of about 6 by 4 pixels.
    pub paint: fn(&mut Painter),
    /// Two short lines at most.
    pub meaning: &'static str,
}

/// Marks a move that a review or a lesson points at. The words tell the two apart without colour.
pub fn mark_move(painter: &mut Painter, place: Patch, y: i32, is_better: bool, scene: &Scene) {
    let is_lesson = scene.marks.is_some_and(|marks| marks.chosen.is_none());
    let is_roomy = place.width >= 6;
    let (word, ground) = match (is_better, is_lesson) {
        (true, true) => (if is_roomy { "here" } else { "★" }, palette::TREASURE),
        (true, false) => (if is_roomy { "better" } else { "★" }, palette::LIME),
        (false, _) => (if is_roomy { "played" } else { "×" }, palette::CORAL),
    };
    let text = if is_roomy || place.width < 3 { word.into() } else { format!(" {word} ") };
    painter.label_across(place, y, &text, painter.look.chip(palette::BLACK, ground));
}

/// What a poster is painted for.
#[derive(Clone, Copy)]
pub struct Occasion {
    /// Whose colour the leading figure has.
    pub star: Seat,
    /// It has gone badly for the viewer.
    pub is_gloomy: bool,
    /// How far the scene's opening motion has come, from 0 to 1.
    pub progress: f32,
}

impl Occasion {
    /// No match has ended, and nothing moves.
    pub const ORDINARY: Self = Self { star: Seat::FIRST, is_gloomy: false, progress: 1.0 };
}

/// One viewer's picture of a match, with whatever they are pointing at or have armed.
pub trait Screen<R: Rules>: Default + Send + Sync + 'static {
    /// Called with every new view, before it is drawn. `before` is the last one, if just one move lies between.
    fn observe(&mut self, _before: Option<&R::View>, _view: &R::View, _scene: &Scene) {}
    /// `area` is at least 40 by 17, and is to be filled.
    fn draw(&self, view: &R::View, scene: &Scene, canvas: &mut Canvas, area: Rect);
    fn key(&mut self, view: &R::View, scene: &Scene, key: &Key) -> Response<R::Move>;
    fn hints(&self, view: &R::View, scene: &Scene) -> Vec<Hint>;
    /// What to press for a move, for a lesson: `j, then →`.
    fn keys_for(&self, chosen: R::Move) -> String {
        chosen.to_string()
    }
}

/// What a game's screen made of a key.
pub enum Response<M> {
    Ignored,
    Handled,
    Play(M),
}

pub fn direction_of(arrow: &Key) -> Option<Direction> {
    match arrow {
        Key::Up => Some(Direction::Up),
        Key::Right => Some(Direction::Right),
        Key::Down => Some(Direction::Down),
        Key::Left => Some(Direction::Left),
        _ => None,
    }
}

/// A screen with its game's types erased. It gets only views, so it knows only what any program may know.
pub trait AnyScreen: Send + Sync {
    /// `is_next` says that just one move has been made since the last view.
    fn observe(&mut self, view: &AnyView, is_next: bool, scene: &Scene);
    fn draw(&self, scene: &Scene, canvas: &mut Canvas, area: Rect);
    fn key(&mut self, scene: &Scene, key: &Key) -> Response<String>;
    fn hints(&self, scene: &Scene) -> Vec<Hint>;
    fn keys_for(&self, notation: &str) -> String;
}

/// All that a game draws, with its types erased.
pub struct Art {
    pub open_screen: fn(&AnyView, &Scene) -> Box<dyn AnyScreen>,
    pub legend: &'static [Legend],
    pub together: Option<Together<AnyView>>,
    pub poster: Poster,
}

impl Art {
    pub fn of<G: Drawn>() -> Self {
        let together: Together<AnyView> =
            |view, racers, painter| G::TOGETHER.into_iter().for_each(|paint| paint(view.of::<G>(), racers, painter));
        Self { open_screen: open::<G>, legend: G::LEGEND, together: G::TOGETHER.and(Some(together)), poster: G::POSTER }
    }
}

fn open<G: Drawn>(view: &AnyView, scene: &Scene) -> Box<dyn AnyScreen> {
    let mut screen = G::Screen::default();
    screen.observe(None, view.of::<G>(), scene);
    Box::new(ScreenOf::<G> { screen, view: view.clone() })
}

struct ScreenOf<G: Drawn> {
    screen: G::Screen,
    view: AnyView,
}

impl<G: Drawn> AnyScreen for ScreenOf<G> {
    fn observe(&mut self, view: &AnyView, is_next: bool, scene: &Scene) {
        let before = std::mem::replace(&mut self.view, view.clone());
        self.screen.observe(is_next.then_some(before.of::<G>()), view.of::<G>(), scene);
    }

    fn draw(&self, scene: &Scene, canvas: &mut Canvas, area: Rect) {
        self.screen.draw(self.view.of::<G>(), scene, canvas, area);
    }

    fn key(&mut self, scene: &Scene, key: &Key) -> Response<String> {
        match self.screen.key(self.view.of::<G>(), scene, key) {
            Response::Ignored => Response::Ignored,
            Response::Handled => Response::Handled,
            Response::Play(chosen) => Response::Play(chosen.to_string()),
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        self.screen.hints(self.view.of::<G>(), scene)
    }

    fn keys_for(&self, notation: &str) -> String {
        notation.parse().map_or(String::new(), |chosen| self.screen.keys_for(chosen))
    }
}
