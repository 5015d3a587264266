//! The tournaments that are open, and those that are over.

use crate::base::text::count;
use crate::features::tournaments::Tournament;
use crate::fronts::screen::action::{Action, Route};
use crate::fronts::screen::areas::Areas;
use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::Page;
use crate::fronts::screen::standings;
use crate::fronts::screen::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::model::MatchId;
use crate::session::{Entrance, Query, Report, tournaments};
use crate::term::palette::{GOOD, MUTED};
use crate::term::{Canvas, Hint, Key};

#[derive(Default)]
pub struct Tournaments {
    all: Vec<Tournament>,
    menu: Menu,
}

fn watch(tournament: &Tournament) -> Action {
    Action::Enter(Entrance::Watch(MatchId::typed(tournament.id.as_str())))
}

impl Page for Tournaments {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Tournaments", context);
        let inside = canvas.panel(areas.body, "");
        if self.all.is_empty() {
            canvas.centre(inside, inside.height / 2 - 1, "There is no tournament yet.", MUTED);
        }
        for (row, index) in (0..).zip(self.menu.visible(self.all.len(), inside.height)) {
            let tournament = &self.all[index];
            let mut note = standings::timing(canvas, tournament, context);
            if !areas.is_narrow {
                note = format!("{} · {} · {note}", tournament.starts.day(), count(tournament.entrants, "entrant"));
            }
            let style = if tournament.is_open() { GOOD } else { MUTED };
            self.menu.item(canvas, inside, row, index, &tournament.title).end(&note, style);
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        match self.all.get(self.menu.selected) {
            Some(chosen) if chosen.is_open() => {
                vec![CHOOSE, Hint::new("enter", "play"), Hint::new("w", "watch"), HELP, BACK]
            }
            Some(_) => vec![CHOOSE, Hint::new("enter", "standings"), HELP, BACK],
            None => vec![HELP, BACK],
        }
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        widgets::help(&format!(
            "The host announces tournaments, and anyone may enter, even late. {}",
            tournaments::RULE
        ))
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        match (self.menu.key(key, self.all.len()), self.all.get(self.menu.selected)) {
            (Pressed::Chose(_), Some(chosen)) if chosen.is_open() => {
                Action::Go(Entrance::Tournament { id: chosen.id.clone(), name: None })
            }
            (Pressed::Chose(_), Some(chosen)) => watch(chosen),
            (Pressed::Other, Some(chosen)) if *key == Key::Char('w') => watch(chosen),
            (Pressed::Moved, _) => Action::Stay,
            _ => Action::Pass,
        }
    }

    fn queries(&self, _context: &Context) -> Vec<Query> {
        vec![Query::Tournaments]
    }

    fn receive(&mut self, report: Report) {
        if let Report::Tournaments(all) = report {
            self.all = all;
        }
    }
}
