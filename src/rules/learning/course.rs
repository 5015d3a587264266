//! A guided first game: small positions, played by the real rules, and stored nowhere.

use std::time::Instant;

use crate::base::refusal::{Code, Refusal, refuse};
use crate::rules::catalog::{Catalog, Variant};
use crate::rules::contract::Guidance;
use crate::rules::erased::{AnyGame, AnyLesson, AnyView};
use crate::rules::scene::{Marks, Scene};
use crate::rules::seat::Seat;

/// Someone's way through the lessons of one or more games.
#[derive(Clone)]
pub struct Course {
    /// Each lesson as it begins.
    lessons: Vec<(&'static dyn AnyGame, AnyLesson)>,
    index: usize,
    current: AnyLesson,
    names: [String; 1],
    has_moved: bool,
}

impl Course {
    /// Of one game, or of all.
    pub fn new(game: Option<&'static dyn AnyGame>, catalog: Catalog) -> Result<Self, Refusal> {
        let games = game.map_or(catalog.0.to_vec(), |game| vec![game]);
        let of_game = |&game: &&'static dyn AnyGame| game.lessons().into_iter().map(move |lesson| (game, lesson));
        let lessons: Vec<_> = games.iter().flat_map(of_game).collect();
        let Some((_, current)) = lessons.first().cloned() else {
            return refuse(Code::UnsupportedMode, "There are no lessons in that. Read its rules instead.");
        };
        Ok(Self { lessons, index: 0, current, names: ["you".into()], has_moved: false })
    }

    pub fn game(&self) -> &'static dyn AnyGame {
        self.lessons[self.index].0
    }

    pub fn variant(&self) -> Variant {
        Variant { game: self.game(), details: self.current.variant }
    }

    pub fn title(&self) -> &'static str {
        self.current.title
    }

    /// This lesson's number from 1, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        (self.index + 1, self.lessons.len())
    }

    pub fn view(&self) -> AnyView {
        self.current.rules.view(Some(Seat::FIRST))
    }

    pub fn guidance(&self) -> Guidance {
        self.current.guide(&self.view())
    }

    /// Empty once the lesson is passed or failed.
    pub fn moves(&self) -> Vec<String> {
        if self.guidance().suggestion().is_some() { self.current.rules.moves(Seat::FIRST) } else { Vec::new() }
    }

    /// To be called only while there are moves.
    pub fn play(&mut self, text: &str) -> Result<(), Refusal> {
        self.current.rules.play(Seat::FIRST, text)?;
        self.has_moved = true;
        Ok(())
    }

    pub fn begin_again(&mut self) {
        self.current = self.lessons[self.index].1.clone();
        self.has_moved = false;
    }

    /// False after the last.
    pub fn go_on(&mut self) -> bool {
        let has_more = self.index + 1 < self.lessons.len();
        if has_more {
            self.index += 1;
            self.begin_again();
        }
        has_more
    }

    /// `marks` point at the move that is suggested, if there is one to make.
    pub fn scene<'a>(&'a self, marks: &'a Marks, now: Instant) -> Scene<'a> {
        Scene {
            seat: Some(Seat::FIRST),
            you: Some(Seat::FIRST),
            movers: if marks.better.is_some() { &[Seat::FIRST] } else { &[] },
            last_mover: self.has_moved.then_some(Seat::FIRST),
            marks: Some(marks),
            ..Scene::still(self.current.variant, self.names.to_vec(), now)
        }
    }

    pub fn marks(&self) -> Marks {
        Marks { seat: Seat::FIRST, chosen: None, better: self.guidance().suggestion().map(Into::into) }
    }
}
