//! The tournaments that are open, and those that are over.

use super::entrant::ArenaPage;
use super::projector::Projector;
use super::table;
use crate::base::text::count;
use crate::features::tournaments::commands::{self, Enter, Watch};
use crate::features::tournaments::following::{Following, Role};
use crate::features::tournaments::model::Tournament;
use crate::fronts::screen::{
    Action, Areas, Asked, Asking, BACK, CHOOSE, Context, HELP, Menu, Page, Pressed, Route, ScreenHooks, dialog, widgets,
};
use crate::session::{Entrance, Room};
use crate::term::palette::{GOOD, MUTED};
use crate::term::{Canvas, Hint, Key};

pub struct Hooks;

impl ScreenHooks for Hooks {
    fn room_page(&self, room: &dyn Room) -> Option<Route> {
        Some(match Following::of(Some(room))?.role {
            Role::Spectator => Route::to(Projector::new),
            Role::Entrant | Role::Paused => Route::to(|_| ArenaPage::default()),
        })
    }
}

#[derive(Default)]
pub struct Tournaments {
    all: Asked<Vec<Tournament>>,
    menu: Menu,
}

pub fn play_in(tournament: &Tournament) -> Action {
    Action::Go(Entrance::by(Enter(tournament.id.clone()), None))
}

fn watch(tournament: &Tournament) -> Action {
    Action::Enter(Entrance::by(Watch(tournament.id.clone()), None))
}

impl Page for Tournaments {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Tournaments", context);
        let inside = canvas.panel(areas.body, "");
        if self.all.list().is_empty() {
            canvas.centre(inside, inside.height / 2 - 1, "There is no tournament yet.", MUTED);
        }
        for (row, index) in (0..).zip(self.menu.visible(self.all.list().len(), inside.height)) {
            let tournament = &self.all.list()[index];
            let mut note = table::ticking(canvas, tournament, context);
            if !areas.is_narrow {
                note = format!(
                    "{} · {} · {note}",
                    context.config.zone().show(tournament.starts),
                    count(tournament.entrants, "entrant")
                );
            }
            let style = if tournament.is_open() { GOOD } else { MUTED };
            self.menu.item(canvas, inside, row, index, &tournament.title).end(&note, style);
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        match self.all.list().get(self.menu.selected) {
            Some(chosen) if chosen.is_open() => {
                vec![CHOOSE, Hint::new("enter", "play"), Hint::new("w", "watch"), HELP, BACK]
            }
            Some(_) => vec![CHOOSE, Hint::new("enter", "standings"), HELP, BACK],
            None => vec![HELP, BACK],
        }
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        dialog::help(
            "The host announces tournaments. In an arena you play match after match until the time is up, and may enter \
             late. In a league everyone plays everyone, and entries close at its start.",
        )
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        match (self.menu.key(key, self.all.list().len()), self.all.list().get(self.menu.selected)) {
            (Pressed::Chose(_), Some(chosen)) if chosen.is_open() => play_in(chosen),
            (Pressed::Chose(_), Some(chosen)) => watch(chosen),
            (Pressed::Other, Some(chosen)) if *key == Key::Char('w') => watch(chosen),
            (Pressed::Moved, _) => Action::Stay,
            _ => Action::Pass,
        }
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, _context: &Context) {
        asking.shared(&mut self.all, (), commands::list);
    }
}
