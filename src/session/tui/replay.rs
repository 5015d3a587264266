//! A finished match, a move at a time.

use async_trait::async_trait;

use super::page::{Frame, Nav, Outcome, Page, Shape};
use super::picture::Picture;
use super::widgets::BACK;
use super::{result, table};
use crate::game::Response;
use crate::matches::Replay;
use crate::session::visitor::Visitor;
use crate::term::palette::{FRAME, PINK, PLAIN};
use crate::term::{Canvas, Hint, Key};

const LEAP: usize = 10;

pub struct ReplayPage {
    replay: Replay,
    /// The moves shown. One past the last shows the result.
    step: usize,
    picture: Picture,
}

impl ReplayPage {
    pub fn new(replay: Replay) -> Self {
        Self { picture: Picture::new(replay.at(0), None), replay, step: 0 }
    }
}

#[async_trait]
impl Page for ReplayPage {
    fn draw(&self, _visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        let (moves, shown) = (self.replay.moves(), self.step.min(self.replay.moves()));
        self.picture.draw(canvas, frame, [format!("move {shown} of {moves}")]);
        let done = (usize::from(frame.message.width) * shown / moves.max(1)) as u16;
        canvas.line(frame.message, 0).repeat('━', done, PLAIN.fg(PINK)).repeat(
            '─',
            frame.message.width - done,
            PLAIN.fg(FRAME),
        );
        if self.step > moves {
            result::draw(canvas, frame.body, &self.picture.snapshot, None);
        }
    }

    fn hints(&self, _visitor: &Visitor) -> Vec<Hint> {
        let steps = [Hint::new("←→", "step"), Hint::new("↑↓", "ten moves"), Hint::new("home end", "jump")];
        steps.into_iter().chain(self.picture.hints()).chain([Hint::new("?", "rules"), BACK]).collect()
    }

    fn help(&self, _visitor: &Visitor) -> Option<String> {
        Some(table::rules_and_keys(self.picture.snapshot.fixture.discipline))
    }

    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome {
        let (before, last) = (self.step, self.replay.moves() + 1);
        self.step = match key {
            Key::Left => before.saturating_sub(1),
            Key::Up => before.saturating_sub(LEAP),
            Key::Down => last.min(before + LEAP),
            Key::Home => 0,
            Key::End => last,
            _ if *key == Key::Right || key.acts() => last.min(before + 1),
            _ => return Ok(if matches!(self.picture.key(key), Response::Handled) { Nav::Stay } else { Nav::Pass }),
        };
        self.picture.show(self.replay.at(self.step), visitor);
        Ok(Nav::Stay)
    }

    fn shape(&self) -> Shape {
        Shape::Match
    }
}
