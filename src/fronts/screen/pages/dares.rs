//! The dares that a player has left, answered or been sent.

use crate::features::dares::{Dare, DareStatus};
use crate::fronts::screen::action::{Action, Frame, Question, Route};
use crate::fronts::screen::areas::{Areas, below};
use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::Page;
use crate::fronts::screen::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::session::{Change, Entrance, Query, Report, tidings, words};
use crate::term::palette::{BAD, GOOD, MUTED, PLAIN};
use crate::term::{Canvas, Hint, Key};

/// The menu's first item leaves a new dare, and the dares follow it.
#[derive(Default)]
pub struct Dares {
    dares: Vec<Dare>,
    menu: Menu,
}

impl Dares {
    fn selected(&self) -> Option<&Dare> {
        self.dares.get(self.menu.selected.checked_sub(1)?)
    }

    fn to_answer(&self) -> Option<&Dare> {
        self.selected().filter(|dare| dare.status == DareStatus::Yours)
    }
}

fn choose_a_game(context: &Context) -> Action {
    let mut question = Question::new("A new dare", "At which game?");
    for discipline in context.offered.disciplines().filter(|each| each.variant.has_dares()) {
        question = question.choice(discipline.title(), Question::dare(discipline).ask());
    }
    question.ask()
}

fn open(dare: &Dare, context: &Context) -> Action {
    match (dare.status, &dare.answer) {
        (DareStatus::Yours, _) if dare.is_being_answered => Action::Enter(Entrance::Resume(None)),
        (DareStatus::Yours, _) => Action::Go(Entrance::Join { code: dare.code.clone(), name: None }),
        (DareStatus::Waiting, _) => {
            let text = format!("This line leads to it:\n{}", words::invite_line(context.address, &dare.code));
            Question::new("Your dare", text).framed(Frame::Wide).with_text_to_copy().ask()
        }
        (_, Some(answer)) => Action::Enter(Entrance::Replay(answer.clone())),
        (_, None) => Action::Stay,
    }
}

impl Page for Dares {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Dares", context);
        let inside = canvas.panel(areas.body, "");
        let list = below(inside, canvas.paragraph(inside, (!areas.is_narrow).into(), tidings::DARE_RULE, MUTED) + 1);
        let item_rows = 1 + u16::from(areas.is_narrow);
        let visible = self.menu.visible(self.dares.len() + 1, list.height / item_rows);
        for (row, index) in (0..).step_by(item_rows.into()).zip(visible) {
            let Some(dare) = index.checked_sub(1).map(|index| &self.dares[index]) else {
                self.menu.item(canvas, list, row, index, "A new dare…");
                continue;
            };
            let style = match dare.status {
                DareStatus::Yours | DareStatus::Won => GOOD,
                DareStatus::Lost => BAD,
                DareStatus::Waiting | DareStatus::Drew => PLAIN,
                DareStatus::Declined | DareStatus::Expired => MUTED,
            };
            self.menu.item(canvas, list, row, index, &dare.discipline.title()).end(dare.code.as_str(), MUTED);
            let mut line = canvas.line(list, row + item_rows - 1);
            line.at(if areas.is_narrow { 2 } else { 20 }).fit(&tidings::standing(dare, context.time), style);
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        let verb = match self.selected().map(|dare| dare.status) {
            None => Some("choose a game"),
            Some(DareStatus::Yours) => Some("answer"),
            Some(DareStatus::Waiting) => Some("line to paste"),
            Some(status) => status.has_result().then_some("replay"),
        };
        let mut hints = vec![CHOOSE];
        hints.extend(verb.map(|verb| Hint::new("enter", verb)));
        hints.extend(self.to_answer().map(|_| Hint::new("x", "decline")));
        hints.extend([Hint::new("n", "news"), HELP, BACK]);
        hints
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        widgets::help(
            "A dare stands once your run is over, for 7 days. A run that you give up after a move still stands, and \
             loses to any that is played out.\n\
             A run has to be finished within a day, and before you start another match. Between two SSH keys a dare \
             is rated.",
        )
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        match (self.menu.key(key, self.dares.len() + 1), key, self.to_answer()) {
            (Pressed::Chose(_), ..) => {
                self.selected().map_or_else(|| choose_a_game(context), |dare| open(dare, context))
            }
            (_, Key::Char('x'), Some(dare)) => Question::new("Decline", format!("{} will be told.", dare.from))
                .choice("Keep the dare", Action::Back)
                .choice("Decline it", Action::Do(Change::DeclineDare(dare.code.clone())))
                .ask(),
            (_, Key::Char('n'), _) => Action::Open(Route::News),
            _ => Action::Pass,
        }
    }

    fn queries(&self, _context: &Context) -> Vec<Query> {
        vec![Query::Dares]
    }

    /// Those to answer come first. The cursor stays on its dare, and starts on the first.
    fn receive(&mut self, report: Report) {
        let Report::Dares(mut dares) = report else { return };
        dares.sort_by_key(|dare| dare.status != DareStatus::Yours);
        let kept = self.selected().and_then(|selected| dares.iter().position(|dare| dare.code == selected.code));
        let first = (self.dares.is_empty() && !dares.is_empty()).then_some(0);
        self.menu.selected = kept.or(first).map_or(0, |index| index + 1);
        self.dares = dares;
    }
}
