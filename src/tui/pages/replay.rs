//! A finished match, a move at a time.

use crate::games::screen::Response;
use crate::matches::Replay;
use crate::term::palette::{FRAME, PINK, PLAIN};
use crate::term::{Canvas, Hint, Key};
use crate::tui::action::Action;
use crate::tui::areas::{Areas, Shape};
use crate::tui::context::Context;
use crate::tui::page::Page;
use crate::tui::picture::Picture;
use crate::tui::result;
use crate::tui::widgets::{self, BACK};

const LEAP: usize = 10;

pub struct ReplayPage {
    moves: usize,
    /// The moves shown. One past the last shows the result.
    step: usize,
    picture: Picture,
}

impl ReplayPage {
    pub fn new(context: &Context) -> Self {
        let replay = replay(context);
        Self { moves: replay.moves(), step: 0, picture: Picture::new(replay.at(0), None, context) }
    }
}

fn replay<'a>(context: &Context<'a>) -> &'a Replay {
    context.replay.expect("this page is open only while its visitor is at a replay")
}

impl Page for ReplayPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let shown = self.step.min(self.moves);
        self.picture.draw(context, canvas, areas, [format!("move {shown} of {}", self.moves)]);
        let done = (usize::from(areas.message.width) * shown / self.moves.max(1)) as u16;
        let mut bar = canvas.line(areas.message, 0);
        bar.repeat('━', done, PLAIN.fg(PINK));
        bar.repeat('─', areas.message.width - done, PLAIN.fg(FRAME));
        if self.step > self.moves {
            result::draw(canvas, areas.body, &self.picture.snapshot, None, context);
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints = vec![Hint::new("←→", "step"), Hint::new("↑↓", "ten moves"), Hint::new("home end", "jump")];
        hints.extend(self.picture.hints(context));
        hints.extend([Hint::new("?", "rules"), BACK]);
        hints
    }

    fn help(&self, _context: &Context) -> Option<String> {
        Some(widgets::rules_and_keys(self.picture.snapshot.fixture.discipline))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        let last = self.moves + 1;
        self.step = match key {
            Key::Left => self.step.saturating_sub(1),
            Key::Right | Key::Enter | Key::Char(' ') => last.min(self.step + 1),
            Key::Up => self.step.saturating_sub(LEAP),
            Key::Down => last.min(self.step + LEAP),
            Key::Home => 0,
            Key::End => last,
            _ => {
                let is_handled = matches!(self.picture.key(key, context), Response::Handled);
                return if is_handled { Action::Stay } else { Action::Pass };
            }
        };
        self.picture.show(replay(context).at(self.step), context);
        Action::Stay
    }

    fn shape(&self) -> Shape {
        Shape::Match
    }
}
