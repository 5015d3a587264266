//! What a game provides for the full screen. It stands apart from the rules, which know nothing of terminals.

use crate::game::{Direction, Game, Ghost, Rules, Scene, Seat, ViewJson, read_view};
use crate::term::{Canvas, Hint, Key, Rect, Style, palette};

/// Names a game's screen.
pub trait Drawn: Game {
    type Screen: Screen<Self>;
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

/// What a game's screen made of a key.
pub enum Response<M> {
    Ignored,
    Handled,
    Play(M),
}

pub fn seat_style(seat: Seat) -> Style {
    palette::STRONG.fg([palette::ORANGE, palette::TEAL][seat])
}

/// A ghost has the second seat's colour, and a sign of its own where a seat has its letter.
pub const GHOST_SIGN: &str = "░";

pub fn draw_ghost_name(canvas: &mut Canvas, area: Rect, row: u16, name: &str) {
    let style = seat_style(Seat::SECOND);
    canvas.line(area, row).put(GHOST_SIGN, style).skip(1).put(name, style);
}

/// `4 ahead`, said of the ghost, on a figure of which more is better. One that has stopped is no measure any more.
pub fn lead_of(ghost: &Ghost, figure: &str, own: i64) -> (String, Style) {
    if ghost.over {
        return (String::new(), palette::MUTED);
    }
    match ghost.view.figure(figure) - own {
        0 => ("tied".into(), palette::MUTED),
        lead @ 1.. => (format!("{lead} ahead"), palette::BAD),
        lead => (format!("{} behind", -lead), palette::GOOD),
    }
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

/// A screen with its game's types erased. It gets views as JSON, so it knows only what any program may know.
pub trait AnyScreen: Send + Sync {
    fn observe(&mut self, view: &ViewJson, scene: &Scene);
    fn draw(&self, scene: &Scene, canvas: &mut Canvas, area: Rect);
    fn key(&mut self, scene: &Scene, key: &Key) -> Response<String>;
    fn hints(&self, scene: &Scene) -> Vec<Hint>;
}

pub fn open<G: Drawn>(view: &ViewJson, scene: &Scene) -> Box<dyn AnyScreen> {
    let view = read_view::<G>(view);
    let mut screen = G::Screen::default();
    screen.observe(&view, scene);
    Box::new(ScreenOf::<G> { screen, view })
}

struct ScreenOf<G: Drawn> {
    screen: G::Screen,
    view: G::View,
}

impl<G: Drawn> AnyScreen for ScreenOf<G> {
    fn observe(&mut self, view: &ViewJson, scene: &Scene) {
        self.view = read_view::<G>(view);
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
