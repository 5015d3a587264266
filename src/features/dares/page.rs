//! The dares that a player has left, answered or been sent.

use super::commands::{self, DareFor};
use super::model::{Dare, DareStatus, has_dares};
use super::words::{self, DARE_RULE};
use crate::features::news::{Kinds, NewsPage};
use crate::fronts::screen::{
    Action, Areas, Asked, Asking, BACK, CHOOSE, Choice, Context, Frame, HELP, Menu, Page, PlayerKey, Pressed, Prompt,
    Question, Route, ScreenHooks, dialog, to_which_game, widgets,
};
use crate::fronts::shared::sentences;
use crate::model::MAX_NAME_BYTES;
use crate::rules::Variant;
use crate::session::Entrance;
use crate::term::palette::{BAD, GOOD, MUTED, PLAIN};
use crate::term::{Canvas, Field, Hint, Key, below};

pub struct Hooks;

impl ScreenHooks for Hooks {
    fn way_to_play(&self, variant: Variant) -> Option<Choice> {
        has_dares(&variant).then(|| Choice {
            label: "Dare",
            note: "they play it later",
            instead: ('d', "Play a dare instead"),
            action: choose_whom(variant),
        })
    }

    fn player_key(&self) -> Option<PlayerKey> {
        let help = "Someone who is busy can be dared instead, and answers later.";
        Some(PlayerKey { hint: Hint::new("d", "dare"), help, act: dare_by_name })
    }
}

fn dare_by_name(name: String, context: &Context) -> Action {
    let dare = |variant| commands::entrance(variant, DareFor::Named(name.clone()));
    to_which_game(format!("Dare {name}"), has_dares, dare, context)
}

fn choose_whom(variant: Variant) -> Action {
    let dare = move |whom| Action::Go(commands::entrance(variant, whom));
    let by_name = Action::open(move |_| {
        let note = "They need not be online. You play first.";
        Prompt::new("Whom do you dare?", note, Field::new(MAX_NAME_BYTES), move |name| {
            Ok(dare(DareFor::Named(name.into())))
        })
    });
    Question::new(format!("Dare: {}", variant.title()), DARE_RULE)
        .choice("Not now", Action::Back)
        .choice("Answer a stranger's dare, or leave one", dare(DareFor::Anyone))
        .choice("Dare somebody by name", by_name)
        .choice("Dare a friend, with a line to paste", dare(DareFor::Invited))
        .ask()
}

fn decline(dare: &Dare) -> Action {
    let code = dare.code.clone();
    Question::new("Decline", format!("{} will be told.", dare.from.label()))
        .choice("Keep the dare", Action::Back)
        .choice("Decline it", Action::change(|session| commands::decline(session, code), |_| Action::Back))
        .ask()
}

/// The menu's first item leaves a new dare, and the dares follow it.
pub struct DaresPage {
    news: &'static Kinds,
    asked: Asked<Vec<Dare>>,
    dares: Vec<Dare>,
    menu: Menu,
}

impl DaresPage {
    pub fn route(news: &'static Kinds) -> Route {
        Route::to(move |_| Self { news, asked: Asked::default(), dares: Vec::new(), menu: Menu::default() })
    }

    fn selected(&self) -> Option<&Dare> {
        self.dares.get(self.menu.selected.checked_sub(1)?)
    }

    fn to_answer(&self) -> Option<&Dare> {
        self.selected().filter(|dare| dare.status == DareStatus::Yours)
    }
}

fn choose_a_game(context: &Context) -> Action {
    let mut question = Question::new("A new dare", "At which game?");
    for variant in context.offered.variants().filter(|each| has_dares(each)) {
        question = question.choice(variant.title(), choose_whom(variant));
    }
    question.ask()
}

fn open(dare: &Dare, context: &Context) -> Action {
    match (dare.status, &dare.answer) {
        (DareStatus::Yours, _) if dare.is_being_answered => Action::Enter(Entrance::Resume(None)),
        (DareStatus::Yours, _) => Action::Go(Entrance::Join { code: dare.code.clone(), name: None }),
        (DareStatus::Waiting, _) => {
            let lines = sentences::invite_lines(context.address, &dare.code);
            let question = Question::new("Your dare", format!("This leads to it:\n{lines}")).framed(Frame::Wide);
            question.with_text_to_copy(lines).with_qr_code(sentences::invite_url(context.address, &dare.code)).ask()
        }
        (_, Some(answer)) => Action::Enter(Entrance::Replay(answer.clone())),
        (_, None) => Action::Stay,
    }
}

impl Page for DaresPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Dares", context);
        let inside = canvas.panel(areas.body, "");
        let list = below(inside, canvas.paragraph(inside, (!areas.is_narrow).into(), DARE_RULE, MUTED) + 1);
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
            self.menu.item(canvas, list, row, index, &dare.variant.title()).end(dare.code.as_str(), MUTED);
            let mut line = canvas.line(list, row + item_rows - 1);
            line.at(if areas.is_narrow { 2 } else { 20 }).fit(&words::standing(dare, context.time), style);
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
        dialog::help(
            "A dare stands once your run is over, for 7 days. A run that you give up after a move still stands, and \
             loses to any that is played out.\n\
             A run has to be finished within a day, and before you start another match. Unless one is a guest, a dare \
             is rated.",
        )
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        match (self.menu.key(key, self.dares.len() + 1), key, self.to_answer()) {
            (Pressed::Chose(_), ..) => {
                self.selected().map_or_else(|| choose_a_game(context), |dare| open(dare, context))
            }
            (_, Key::Char('x'), Some(dare)) => decline(dare),
            (_, Key::Char('n'), _) => Action::Open(NewsPage::route(self.news)),
            _ => Action::Pass,
        }
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, _context: &Context) {
        asking.own(&mut self.asked, (), commands::list);
    }

    /// Those to answer come first. The cursor stays on its dare, and starts on the first.
    fn answered(&mut self) {
        let Some(mut dares) = self.asked.answer.take() else { return };
        dares.sort_by_key(|dare| dare.status != DareStatus::Yours);
        let kept = self.selected().and_then(|selected| dares.iter().position(|dare| dare.code == selected.code));
        let first = (self.dares.is_empty() && !dares.is_empty()).then_some(0);
        self.menu.selected = kept.or(first).map_or(0, |index| index + 1);
        self.dares = dares;
    }
}
