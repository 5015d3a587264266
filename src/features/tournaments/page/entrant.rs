//! An entrant's page between matches: the time left, the standings and their own place, and at last the podium.

use super::table;
use crate::base::text::count;
use crate::features::tournaments::following::{Following, Role};
use crate::features::tournaments::model::Stage;
use crate::features::tournaments::standings::Standings;
use crate::features::tournaments::words;
use crate::fronts::screen::rooms::{podium, standings};
use crate::fronts::screen::{Action, Areas, Context, HELP, Page, Route, RulesPage, Scroll, dialog};
use crate::term::palette::{ACCENT, BAD, GOOD, MUTED, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Hint, Key, Style, text_height};

#[derive(Default)]
pub struct ArenaPage {
    scroll: Scroll,
}

fn is_paused(context: &Context) -> bool {
    Following::of(context.room).is_some_and(|following| {
        following.role == Role::Paused && following.standings.tournament.starts_matches(context.time)
    })
}

fn what_next(all: &Standings, context: &Context) -> (String, Style) {
    let Standings { tournament, live, .. } = all;
    match tournament.stage {
        _ if is_paused(context) => (format!("{} Press Enter to play on.", words::PAUSED), BAD),
        Stage::Scheduled => {
            let start = context.config.zone().show(tournament.starts);
            (format!("You are in. Your first match starts by itself, at {start}."), GOOD)
        }
        _ if all.of(context.me.id()).and_then(|own| own.in_league).is_some_and(|own| own.played == own.of) => {
            ("You have played all of your games. The others are still at theirs.".into(), PLAIN)
        }
        _ if tournament.starts_matches(context.time) => match words::wait(all.of(context.me.id()), context.time) {
            Some(wait) => (wait, BAD),
            None => ("Waiting for a rival to be free…".into(), GOOD),
        },
        _ => (format!("Time is up, with {} to finish.", count(live.len(), "match")), PLAIN),
    }
}

impl Page for ArenaPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let Some(all) = table::standings_of(context) else { return };
        let tournament = &all.tournament;
        let timing = table::ticking(canvas, tournament, context);
        canvas.line(areas.header, 0).fit(&tournament.title, ACCENT).end(&timing, PRIZE);
        if !tournament.is_open() {
            return podium::draw(canvas, areas.body, all, &self.scroll, context.me.id(), 1.0);
        }
        let [words, table] = areas.pair(areas.body, areas.body.width * 2 / 5, 5);
        let mut paragraphs = vec![what_next(all, context)];
        if let Some(own) = all.of(context.me.id()).filter(|_| tournament.stage == Stage::Running) {
            paragraphs.insert(0, (words::place(own, all), STRONG));
        }
        paragraphs.extend([(words::rule(tournament), MUTED), (tournament.variant.point.into(), MUTED)]);
        let mut row = 0;
        for (text, style) in paragraphs {
            if row + text_height(&text, words.width) <= words.height {
                row = canvas.paragraph(words, row, &text, style) + u16::from(!areas.is_narrow);
            }
        }
        let inside = if areas.is_narrow { table } else { canvas.panel(table, &tournament.variant.title()) };
        standings::draw(canvas, inside, all, &self.scroll, context.me.id());
    }

    fn message(&self, context: &Context, _canvas: &mut Canvas) -> Option<(String, Style)> {
        let all = table::standings_of(context)?;
        if all.tournament.is_open() {
            return context.me.resume_code().map(|code| (format!("Your resume code is {code}."), MUTED));
        }
        if all.tournament.stage == Stage::Cancelled {
            return all.tournament.check_open().err().map(|why| (why.message, BAD));
        }
        Some((words::place(all.of(context.me.id())?, all), STRONG))
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let play_on = is_paused(context).then_some(Hint::new("enter", "play on"));
        let always = [Hint::new("r", "rules"), HELP, Hint::new("esc", "leave")];
        play_on.into_iter().chain(self.scroll.hints()).chain(always).collect()
    }

    fn help(&self, context: &Context) -> Option<Route> {
        dialog::help(&words::all_rules(&table::standings_of(context)?.tournament))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        match (key, table::standings_of(context)) {
            (Key::Char('r'), Some(all)) => Action::Open(RulesPage::route(all.tournament.variant)),
            _ if key.acts() && is_paused(context) => Action::PlayOn,
            _ if self.scroll.key(key) => Action::Stay,
            _ => Action::Pass,
        }
    }
}
