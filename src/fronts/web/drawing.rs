//! Pictures of a match, drawn by its game's own screen, and of a game.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use crate::fronts::screen::marquee;
use crate::fronts::shared::sentences;
use crate::games::open_screen;
use crate::games::screen::AnyScreen;
use crate::matches::{Replay, Snapshot};
use crate::rules::{About, Scene};
use crate::term::palette::{ACCENT, MUTED, STRONG};
use crate::term::{Canvas, Image, Size, rows};

/// The size that chat apps ask for.
pub const PREVIEW: Size = Size::new(1200, 630);
const PREVIEW_CELL_WIDTH: u16 = 12;
const ANIMATION: Size = Size::new(640, 384);
const ANIMATION_CELL_WIDTH: u16 = 8;
const MAX_ANIMATION_BYTES: usize = 2_000_000;
/// A longer match shows only some of its positions, evenly spread.
const MOST_POSITIONS: usize = 300;
/// A longer match has no motion between its positions.
const MOST_MOVES_IN_MOTION: usize = 100;
const MOTION_FRAME: Duration = Duration::from_millis(80);
const PAUSE: Duration = Duration::from_millis(300);
const LAST_PAUSE: Duration = Duration::from_secs(4);

pub fn poster(game: &About) -> Result<Vec<u8>> {
    let draw = |canvas: &mut Canvas| marquee::draw_name(canvas, canvas.area(), game.title, game, 1.0);
    Image::new(PREVIEW, PREVIEW_CELL_WIDTH).into_png(draw)
}

pub fn last_position(replay: &Replay) -> Result<Vec<u8>> {
    // A screen remembers the moves just before, as Memory's does the cards of the last pair.
    let first = replay.moves().saturating_sub(3);
    let mut film = Film::new(replay, first, 1);
    (first + 1..=replay.moves()).for_each(|moves| film.go_to(moves));
    film.motion = None;
    Image::new(PREVIEW, PREVIEW_CELL_WIDTH).into_png(|canvas| film.draw(canvas))
}

pub fn animation(replay: &Replay) -> Result<Vec<u8>> {
    let mut stride = replay.moves().div_ceil(MOST_POSITIONS).max(1);
    loop {
        let mut film = Film::new(replay, 0, stride);
        let gif = Image::new(ANIMATION, ANIMATION_CELL_WIDTH).into_gif(|canvas| film.draw_next(canvas))?;
        if gif.len() < MAX_ANIMATION_BYTES {
            return Ok(gif);
        } else if stride > replay.moves() {
            bail!("even two positions take {} bytes", gif.len());
        }
        stride *= 2;
    }
}

/// A replay as a spectator sees it, on a clock of its own.
struct Film<'a> {
    replay: &'a Replay,
    /// How many moves lie between two positions.
    stride: usize,
    /// The moves shown. None once the last position has been.
    moves: Option<usize>,
    snapshot: Arc<Snapshot>,
    screen: Box<dyn AnyScreen>,
    now: Instant,
    /// How long the last move has been in motion.
    motion: Option<Duration>,
}

impl<'a> Film<'a> {
    fn new(replay: &'a Replay, moves: usize, stride: usize) -> Self {
        let now = Instant::now();
        let snapshot = replay.at(moves);
        let screen = open_screen(snapshot.fixture.variant, snapshot.view(None), &snapshot.scene(None, now));
        Self { replay, stride, moves: Some(moves), snapshot, screen, now, motion: None }
    }

    /// Returns how long the frame is to show.
    fn draw_next(&mut self, canvas: &mut Canvas) -> Option<Duration> {
        let moves = self.moves?;
        self.draw(canvas);
        if let Some(motion) = self.motion.as_mut().filter(|_| canvas.is_moving()) {
            *motion += MOTION_FRAME;
            self.now += MOTION_FRAME;
            return Some(MOTION_FRAME);
        }
        if moves == self.replay.moves() {
            self.moves = None;
            return Some(LAST_PAUSE);
        }
        let pause = PAUSE.mul_f32(self.snapshot.state.dwell);
        self.now += pause;
        self.go_to(self.replay.moves().min(moves + self.stride));
        Some(pause)
    }

    fn go_to(&mut self, moves: usize) {
        let is_next = self.stride == 1;
        self.moves = Some(moves);
        self.snapshot = self.replay.at(moves);
        self.screen.observe(self.snapshot.view(None), is_next, &self.snapshot.scene(None, self.now));
        self.motion = (is_next && self.replay.moves() <= MOST_MOVES_IN_MOTION).then_some(Duration::ZERO);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Snapshot { fixture, ending, .. } = &*self.snapshot;
        let [header, board] = rows(canvas.area(), 1);
        let mut line = canvas.line(header, 0);
        match ending {
            Some(ending) => line.skip(1).fit(&sentences::headline(fixture, ending), STRONG),
            None => line.skip(1).put(&fixture.title(), ACCENT).skip(2).fit(&sentences::line_up(fixture), MUTED),
        };
        self.screen.draw(&Scene { motion: self.motion, ..self.snapshot.scene(None, self.now) }, canvas, board);
    }
}
