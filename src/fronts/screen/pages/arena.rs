//! An entrant's page between matches: the time left, the standings and their own place, and at last the podium.

use crate::base::text::count;
use crate::features::tournaments::{Stage, Standings};
use crate::fronts::screen::action::{Action, Route};
use crate::fronts::screen::areas::Areas;
use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::Page;
use crate::fronts::screen::scrolling::Scroll;
use crate::fronts::screen::widgets::{self, HELP};
use crate::fronts::screen::{podium, standings};
use crate::session::{Role, tournaments};
use crate::term::palette::{ACCENT, BAD, GOOD, MUTED, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Hint, Key, Style};

#[derive(Default)]
pub struct ArenaPage {
    scroll: Scroll,
}

fn is_paused(context: &Context) -> bool {
    context.role == Some(Role::Paused)
        && context.standings.is_some_and(|each| each.tournament.starts_matches(context.time))
}

fn what_next(all: &Standings, context: &Context) -> (String, Style) {
    let Standings { tournament, live, .. } = all;
    match tournament.stage {
        _ if is_paused(context) => (format!("{} Press Enter to play on.", tournaments::PAUSED), BAD),
        Stage::Scheduled => ("You are in. Your first match starts by itself.".into(), GOOD),
        _ if tournament.starts_matches(context.time) => {
            match tournaments::wait(all.of(context.me.id()), context.time) {
                Some(wait) => (wait, BAD),
                None => ("Waiting for a rival to be free…".into(), GOOD),
            }
        }
        _ => (format!("Time is up, with {} to finish.", count(live.len(), "match")), PLAIN),
    }
}

impl Page for ArenaPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let Some(all) = context.standings else { return };
        let tournament = &all.tournament;
        let timing = standings::timing(canvas, tournament, context);
        canvas.line(areas.header, 0).fit(&tournament.title, ACCENT).end(&timing, PRIZE);
        if !tournament.is_open() {
            return podium::draw(canvas, areas.body, all, &self.scroll, context);
        }
        let [words, table] = areas.pair(areas.body, areas.body.width * 2 / 5, 5);
        let mut paragraphs = vec![what_next(all, context)];
        if let Some(own) = all.of(context.me.id()).filter(|_| tournament.stage == Stage::Running) {
            paragraphs.insert(0, (tournaments::place(own, all), STRONG));
        }
        paragraphs.extend([(tournaments::RULE.into(), MUTED), (tournament.discipline.variant.point.into(), MUTED)]);
        let mut row = 0;
        for (text, style) in paragraphs {
            if row + textwrap::wrap(&text, usize::from(words.width)).len() as u16 <= words.height {
                row = canvas.paragraph(words, row, &text, style) + u16::from(!areas.is_narrow);
            }
        }
        let inside = if areas.is_narrow { table } else { canvas.panel(table, &tournament.discipline.title()) };
        standings::draw_scrolled(canvas, inside, all, &self.scroll, context);
    }

    fn message(&self, context: &Context, _canvas: &mut Canvas) -> Option<(String, Style)> {
        let all = context.standings?;
        if all.tournament.is_open() {
            return context.me.resume_code().map(|code| (format!("Your resume code is {code}."), MUTED));
        }
        if all.tournament.stage == Stage::Cancelled {
            return Some(("The tournament was cancelled.".into(), BAD));
        }
        Some((tournaments::place(all.of(context.me.id())?, all), STRONG))
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let play_on = is_paused(context).then_some(Hint::new("enter", "play on"));
        let always = [Hint::new("r", "rules"), HELP, Hint::new("esc", "leave")];
        play_on.into_iter().chain(self.scroll.hints()).chain(always).collect()
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        widgets::help(&[tournaments::RULE, tournaments::RULE_OF_FORFEITS].join("\n\n"))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        match (key, context.standings) {
            (Key::Char('r'), Some(all)) => Action::Open(Route::Rules(all.tournament.discipline)),
            _ if key.acts() && is_paused(context) => Action::PlayOn,
            _ if self.scroll.key(key) => Action::Stay,
            _ => Action::Pass,
        }
    }
}
