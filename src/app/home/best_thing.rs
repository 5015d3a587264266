//! What Enter on a game starts: a person who waits, or else a dare, or else what needs nobody.

use super::agenda::{Agenda, Habit, Overview};
use crate::features::dares::{self, DareFor};
use crate::fronts::screen::{Action, Context, Question};
use crate::rules::{AnyGame, Level, Variant};
use crate::session::{Entrance, Opponent};

pub struct BestThing {
    pub variant: Variant,
    /// It is against a person.
    pub is_company: bool,
    words: String,
    start: Action,
}

impl BestThing {
    pub fn at(game: &'static dyn AnyGame, agenda: &Agenda, overview: &Overview, context: &Context) -> Self {
        let is_meant = |variant: Variant| variant.about() == game.about();
        if let Some((variant, player)) = context.others_waiting().find(|&(wanted, _)| is_meant(wanted)) {
            let start = Action::Go(Entrance::play(variant, Opponent::Anyone));
            return Self { variant, is_company: true, words: format!("play {} now", player.name), start };
        }
        let strangers = overview.open_dares.iter().filter(|open| open.is_for(&context.me)).map(|open| &open.dare);
        if let Some(dare) = agenda.dares.iter().chain(strangers).find(|dare| is_meant(dare.variant)) {
            let start = Action::Go(Entrance::Join { code: dare.code.clone(), name: None });
            let words = format!("answer {}'s dare", dare.from.label());
            return Self { variant: dare.variant, is_company: true, words, start };
        }
        let last = agenda.habits.iter().copied().find(|&(variant, _)| is_meant(variant));
        let (variant, habit) = last.unwrap_or((Variant::default_of(game), Habit::Bot(Level::Normal)));
        let meanwhile = |opponent| Action::Meanwhile(variant, Entrance::play(variant, opponent));
        let (words, start) = match habit {
            Habit::Bot(Level::Normal) => ("play the bot".into(), meanwhile(Opponent::Bot(Level::Normal))),
            Habit::Bot(level) => (format!("play the {} bot", level.name()), meanwhile(Opponent::Bot(level))),
            Habit::Solo => ("play alone".into(), meanwhile(Opponent::Nobody)),
            Habit::Dare => ("leave a dare".into(), Action::Go(dares::entrance(variant, DareFor::Anyone))),
        };
        Self { variant, is_company: false, words, start }
    }

    /// `answer mira's dare, oars`
    pub fn label(&self) -> String {
        if self.variant == Variant::default_of(self.variant.game) {
            self.words.clone()
        } else {
            format!("{}, {}", self.words, self.variant.title)
        }
    }

    pub fn start(self, agenda: &Agenda) -> Action {
        // `Go` asks by itself.
        if matches!(self.start, Action::Meanwhile(..)) && agenda.held.as_ref().is_some_and(|held| held.yields) {
            Question::unfinished_match(self.start).ask()
        } else {
            self.start
        }
    }
}
