//! Asking for a name or a code. A newcomer's first screen is one of these.

use crate::base::refusal::Refusal;
use crate::base::text::listed;
use crate::features::boards::{Board, Score, TOP_FIVE};
use crate::fronts::screen::action::{Action, Destination};
use crate::fronts::screen::areas::{Areas, Shape, below, columns, rows};
use crate::fronts::screen::context::Context;
use crate::fronts::screen::marquee;
use crate::fronts::screen::page::Page;
use crate::fronts::screen::widgets::{self, BACK};
use crate::model::{HeldMatch, InviteCode, MAX_NAME_BYTES, Name, Naming, ResumeCode};
use crate::rules::{Catalog, Discipline};
use crate::session::{Change, Entrance, Opponent, Query, Report, Whom};
use crate::term::palette::{ACCENT, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Field, Glyphs, Hint, Key, Margin, Preferences, Rect, Style, centred};

/// Long enough for a whole pasted invite line.
const MAX_CODE_CHARS: usize = 320;
const NAME_RULE: &str = "One word: up to 12 letters or digits";

enum Purpose {
    /// With where the newcomer was going.
    Welcome(Destination),
    Rename,
    Companion(Discipline),
    Dare(Discipline),
    Code,
}

pub struct Prompt {
    purpose: Purpose,
    field: Field,
    /// The name to offer a newcomer, until it has been checked for being free.
    unchecked: Option<Name>,
    /// The guest who holds the name that this one would have had.
    absent_guest: Option<String>,
    top_five: Vec<Score>,
}

/// `Race boats, find pairs or raid a dungeon, against whoever else is here.`
fn pitch(catalog: Catalog) -> String {
    let mut pitches: Vec<_> = catalog.0.iter().map(|game| game.about().pitch).collect();
    let last = pitches.pop().unwrap_or_default();
    let all = if pitches.is_empty() { last.into() } else { format!("{} or {last}", listed(pitches)) };
    let mut letters = all.chars();
    let initial = letters.next().unwrap_or_default().to_uppercase();
    format!("{initial}{}, against whoever else is here.", letters.as_str())
}

impl Prompt {
    fn new(purpose: Purpose, field: Field) -> Self {
        Self { purpose, field, unchecked: None, absent_guest: None, top_five: Vec::new() }
    }

    pub fn welcome(mut destination: Destination, context: &Context) -> Self {
        let name = destination.take_name().unwrap_or_else(|| context.me.likely_name());
        let field = Field::suggesting(name.as_str(), MAX_NAME_BYTES);
        Self { unchecked: Some(name), ..Self::new(Purpose::Welcome(destination), field) }
    }

    pub fn rename(context: &Context) -> Self {
        Self::new(Purpose::Rename, Field::suggesting(context.me.likely_name().as_str(), MAX_NAME_BYTES))
    }

    pub fn companion(discipline: Discipline) -> Self {
        Self::new(Purpose::Companion(discipline), Field::new(MAX_NAME_BYTES))
    }

    pub fn dare(discipline: Discipline) -> Self {
        Self::new(Purpose::Dare(discipline), Field::new(MAX_NAME_BYTES))
    }

    pub fn code() -> Self {
        Self::new(Purpose::Code, Field::new(MAX_CODE_CHARS))
    }

    fn submit(&self) -> Result<Action, Refusal> {
        Ok(match self.purpose {
            // It is longer than any name.
            Purpose::Welcome(_) if matches!(self.entrance(), Entrance::Resume(_)) && self.name().is_err() => {
                Action::Enter(self.entrance())
            }
            Purpose::Dare(discipline) => {
                Action::Go(Entrance::play(discipline, Opponent::Dared(Whom::Named(self.field.text().trim().into()))))
            }
            Purpose::Welcome(_) | Purpose::Rename => Action::Do(Change::Rename(Naming::Chosen(self.name()?))),
            Purpose::Companion(discipline) => Action::Go(Entrance::play(discipline, Opponent::Companion(self.name()?))),
            Purpose::Code => Action::Go(self.entrance()),
        })
    }

    /// The last word is the code, so that a whole invite line can be pasted.
    fn entrance(&self) -> Entrance {
        let code = self.field.text().split_whitespace().next_back().unwrap_or_default();
        match ResumeCode::typed(code) {
            resume if resume.is_whole() => Entrance::Resume(Some(resume)),
            _ => Entrance::Join { code: InviteCode::typed(code), name: None },
        }
    }

    fn name(&self) -> Result<Name, Refusal> {
        self.field.text().trim().parse()
    }

    fn draw_question(&self, canvas: &mut Canvas, area: Rect, title: &str, note: &str) {
        let inside = canvas.dialog(area, title);
        canvas.line(inside, 1).put("▸", ACCENT);
        self.field.draw(canvas, columns(below(inside, 1), 1)[1]);
        canvas.paragraph(inside, 3, note, MUTED);
    }

    fn draw_welcome(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let whole = Rect { y: 0, height: areas.body.bottom(), ..areas.body };
        let word_rows = if areas.is_narrow { 14 } else { 13 };
        let [poster, words] = rows(whole, (whole.height - word_rows).min(marquee::most_rows(whole)));
        marquee::draw_name(canvas, poster, &context.config.name.0, context.offered.featured().about(), 1.0);
        let area = centred(words, 76, word_rows);
        let after_pitch = canvas.paragraph(area, (!areas.is_narrow).into(), &pitch(context.offered), PLAIN);
        let rest = below(area, after_pitch + u16::from(!areas.is_narrow));
        let [question, top_five] = areas.pair(rest, 44, 7);
        let question = rows(question, 7)[0];
        let memory =
            if context.me.has_key() { "Your SSH key will remember it." } else { "A guest keeps it for this visit." };
        self.draw_question(canvas, question, "What is your name?", &format!("{NAME_RULE}\n{memory}"));
        let top_five = top_five.inner(Margin::new(2, 0));
        let featured = context.catalog.featured();
        if let Some(welcome) = &context.config.welcome {
            canvas.paragraph(top_five, 0, &welcome.0, PLAIN);
        } else if context.offered.has(featured) {
            widgets::top_five(canvas, top_five, featured, &self.top_five, context);
        }
    }
}

impl Page for Prompt {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let (title, note) = match self.purpose {
            Purpose::Welcome(_) => return self.draw_welcome(context, canvas, areas),
            Purpose::Rename => ("Your new name", NAME_RULE),
            Purpose::Companion(_) => ("The second player's name", NAME_RULE),
            Purpose::Dare(_) => ("Whom do you dare?", "They need not be online. You play first."),
            Purpose::Code => ("Enter a code", "An invite, a dare, or your resume code."),
        };
        self.draw_question(canvas, centred(areas.body, 48, 7), title, note);
    }

    fn message(&self, _context: &Context, _canvas: &mut Canvas) -> Option<(String, Style)> {
        let name = self.absent_guest.as_ref()?;
        Some((format!("{}: type it here, in place of a name.", HeldMatch::waits_for_guest(name)), PRIZE))
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        match self.purpose {
            Purpose::Welcome(_) => {
                // This line is plain ASCII on a row of its own, so it can be read whatever becomes of the rest.
                let is_plain = context.preferences.glyphs == Glyphs::Ascii;
                let glyphs =
                    Hint::new("tab", if is_plain { "lines and blocks" } else { "plain ASCII, if this looks broken" });
                vec![Hint::new("enter", "take this name"), Hint::new("ctrl-c", "quit"), glyphs]
            }
            _ => vec![Hint::new("enter", "done"), BACK],
        }
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        match (key, &self.purpose) {
            // For a keyboard without Esc.
            (Key::Enter, Purpose::Code | Purpose::Dare(_) | Purpose::Companion(_)) if self.field.text().is_empty() => {
                Action::Back
            }
            (Key::Enter, _) => self.submit().into(),
            (Key::Tab, Purpose::Welcome(_)) => {
                let glyphs = if context.preferences.glyphs == Glyphs::Ascii { Glyphs::Auto } else { Glyphs::Ascii };
                Action::Do(Change::Prefer(Preferences { glyphs, ..context.preferences }))
            }
            (Key::Esc, Purpose::Welcome(_)) => Action::Stay,
            (Key::Esc, _) => Action::Back,
            _ => {
                self.field.edit(key);
                Action::Stay
            }
        }
    }

    fn queries(&self, context: &Context) -> Vec<Query> {
        let absent_guest = self.unchecked.clone().filter(|_| !context.me.has_key()).map(Query::AbsentGuest);
        self.unchecked
            .clone()
            .map(Query::FreeName)
            .into_iter()
            .chain(absent_guest)
            .chain([Query::top(Board::of(context.catalog.featured()), TOP_FIVE)])
            .collect()
    }

    fn receive(&mut self, report: Report) {
        match report {
            Report::FreeName(name) => {
                self.field = Field::suggesting(name.as_str(), MAX_NAME_BYTES);
                self.unchecked = None;
            }
            Report::Leaderboard(board) => self.top_five = board.entries,
            Report::AbsentGuest(name) => self.absent_guest = name,
            _ => {}
        }
    }

    fn done(&mut self, report: Report, _context: &Context) -> Action {
        match (report, &self.purpose) {
            (Report::Whoami { .. }, Purpose::Welcome(destination)) => Action::Arrive(destination.clone()),
            (Report::Whoami { .. }, _) => Action::Back,
            _ => Action::Stay,
        }
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn shape(&self) -> Shape {
        if matches!(self.purpose, Purpose::Welcome(_)) { Shape::Painted } else { Shape::Overlay }
    }
}
