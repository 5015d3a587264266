//! A guided game: the game's own screen, beneath what to do next.

use std::time::Instant;

use crate::base::refusal::Result;
use crate::fronts::screen::{Action, Areas, Context, Destination, Page, Question, Route, RulesPage, Shape, widgets};
use crate::games::open_screen;
use crate::games::screen::{AnyScreen, Response};
use crate::rules::{AnyGame, Catalog, Course, Guidance, Level, Marks, Scene, Variant};
use crate::session::{Entrance, Opponent};
use crate::term::palette::{ACCENT, BAD, GOOD, MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key, Rect, below, text_height};

/// A game's screen needs this many, so in a smaller window the words go over its foot.
const LEAST_SCREEN_ROWS: u16 = 17;

pub struct LessonsPage {
    course: Course,
    marks: Marks,
    screen: Box<dyn AnyScreen>,
    /// When the last move was made, until its motion is skipped.
    motion_since: Option<Instant>,
}

fn screen_of(course: &Course, context: &Context) -> Box<dyn AnyScreen> {
    open_screen(course.variant(), &course.view(), &course.scene(&course.marks(), context.now))
}

impl LessonsPage {
    /// Those of one game, or of all that are `offered`.
    pub fn route(game: Option<&'static dyn AnyGame>, offered: Catalog) -> Result<Route> {
        let course = Course::new(game, offered)?;
        Ok(Route::to(|context| Self::new(course, context)))
    }

    fn new(course: Course, context: &Context) -> Self {
        Self { marks: course.marks(), screen: screen_of(&course, context), course, motion_since: None }
    }

    fn begin(&mut self, context: &Context) -> Action {
        self.course.begin_again();
        self.marks = self.course.marks();
        self.screen = screen_of(&self.course, context);
        Action::Stay
    }

    fn go_on(&mut self, context: &Context) -> Action {
        if self.course.go_on() {
            return self.begin(context);
        }
        let real = Variant::default_of(self.course.game());
        let play = |opponent| Action::Arrive(Destination::Match(Entrance::play(real, opponent)));
        let easiest = real.bots.first().copied().unwrap_or(Level::Normal);
        let mut question = Question::new("Ready", real.point).choice("To the lobby", Action::Home);
        if real.solo {
            question = question.choice("Play a real game alone", play(Opponent::Nobody));
        }
        question
            .choice("Play a real game against the easiest bot", play(Opponent::Bot(easiest)))
            .on_escape(Action::Home)
            .ask()
    }

    fn play(&mut self, text: &str, context: &Context) -> Action {
        if let Err(refusal) = self.course.play(text) {
            return Action::Refuse(refusal);
        }
        self.marks = self.course.marks();
        self.screen.observe(&self.course.view(), true, &self.course.scene(&self.marks, context.now));
        self.motion_since = context.start_of_motion();
        Action::Stay
    }
}

impl Page for LessonsPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let (number, of) = self.course.place();
        let title = format!("Learn: {}", self.course.title());
        canvas.line(areas.header, 0).put(&title, ACCENT).end(&format!("{number} of {of}"), MUTED);
        let guidance = self.course.guidance();
        let (style, keys) = match &guidance {
            Guidance::Next { suggestion, .. } => (STRONG, format!("Press {}.", self.screen.keys_for(suggestion))),
            Guidance::Passed(_) => (GOOD, "Press Enter to go on.".into()),
            Guidance::Failed(_) => (BAD, "Press Enter to try again.".into()),
        };
        let words = Rect { x: areas.header.x, width: areas.header.width, ..areas.body.union(areas.footer) };
        let needed = text_height(guidance.text(), words.width) + 1;
        // The board stays where it is as the words change.
        let word_rows = needed.max(if areas.is_narrow { 5 } else { 3 });
        let motion = self.motion_since.map(|since| context.now - since);
        let scene = Scene { motion, ..self.course.scene(&self.marks, context.now) };
        let (board, words) = if areas.body.height >= word_rows + LEAST_SCREEN_ROWS {
            (below(areas.body, word_rows), Rect { height: word_rows, ..words })
        } else {
            (areas.body, Rect { y: areas.body.bottom() - needed, height: needed, ..words })
        };
        self.screen.draw(&scene, canvas, board);
        canvas.fill(words, ' ', PLAIN);
        let row = canvas.paragraph(words, 0, guidance.text(), style);
        canvas.line(words, row).put(&keys, ACCENT);
        if guidance.suggestion().is_none() {
            canvas.clickable(areas.body, Key::Enter);
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints = match self.marks.better {
            Some(_) => widgets::board_hints(self.screen.hints(&self.course.scene(&self.marks, context.now)), context),
            None => vec![Hint::new("enter", "go on")],
        };
        hints.extend([Hint::new("tab", "skip"), Hint::new("esc", "leave")]);
        hints
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        Some(RulesPage::route(self.course.variant()))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        self.motion_since = None;
        match self.course.guidance() {
            _ if *key == Key::Tab => self.go_on(context),
            Guidance::Passed(_) if key.acts() => self.go_on(context),
            Guidance::Failed(_) if key.acts() => self.begin(context),
            Guidance::Next { .. } => match self.screen.key(&self.course.scene(&self.marks, context.now), key) {
                Response::Play(text) => self.play(&text, context),
                Response::Handled => Action::Stay,
                Response::Ignored => Action::Pass,
            },
            _ => Action::Pass,
        }
    }

    fn shape(&self) -> Shape {
        Shape::Painted
    }

    fn takes_moves(&self) -> bool {
        true
    }
}
