//! The live matches to watch, and the people who are online.

use std::collections::HashSet;
use std::sync::Arc;

use crate::base::text::listed;
use crate::model::{Fixture, Player};
use crate::session::{Change, Entrance, Event, Opponent, words};
use crate::term::palette::MUTED;
use crate::term::{Canvas, Hint, Key, Rect};
use crate::tui::action::{Action, Question};
use crate::tui::areas::{Areas, below};
use crate::tui::context::Context;
use crate::tui::page::Page;
use crate::tui::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};

/// A list that changes under the cursor, which stays on the same item.
struct Shifting<T> {
    items: Vec<T>,
    menu: Menu,
}

impl<T> Shifting<T> {
    fn new(items: Vec<T>) -> Self {
        Self { items, menu: Menu::default() }
    }

    fn replace(&mut self, items: Vec<T>, same: impl Fn(&T, &T) -> bool) {
        let kept =
            self.items.get(self.menu.selected).and_then(|selected| items.iter().position(|item| same(item, selected)));
        self.menu.selected = kept.unwrap_or(self.menu.selected.min(items.len().saturating_sub(1)));
        self.items = items;
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, when_empty: &str, describe: impl Fn(&T) -> (String, String)) {
        let inside = below(canvas.panel(area, ""), 1);
        if self.items.is_empty() {
            canvas.centre(inside, inside.height / 2 - 1, when_empty, MUTED);
        }
        for (row, index) in (0..).zip(self.menu.visible(self.items.len(), inside.height)) {
            let (label, note) = describe(&self.items[index]);
            let line = self.menu.item(canvas, inside, row, index, &label);
            canvas.right(line, 0, &note, MUTED);
        }
    }

    fn chosen(&mut self, key: &Key) -> Option<&T> {
        if let Pressed::Chose(index) = self.menu.key(key, self.items.len()) { self.items.get(index) } else { None }
    }
}

pub struct LiveMatches(Shifting<Arc<Fixture>>);

impl LiveMatches {
    pub fn new(context: &Context) -> Self {
        Self(Shifting::new(context.bulletin.live.clone()))
    }
}

impl Page for LiveMatches {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Live matches", context);
        self.0.draw(canvas, areas.body, "No match is being played.", |each| {
            (words::line_up(each), each.discipline.title())
        });
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        vec![CHOOSE, Hint::new("enter", "watch"), HELP, BACK]
    }

    fn help(&self, _context: &Context) -> Option<String> {
        Some("The newest matches come first. A spectator sees nothing that is hidden from a player, and cannot move or talk.".into())
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        match self.0.chosen(key) {
            Some(fixture) => Action::Go(Entrance::Watch(fixture.id.clone())),
            None => Action::Pass,
        }
    }

    fn hear(&mut self, _event: &Event, context: &Context) {
        self.0.replace(context.bulletin.live.clone(), |one, other| one.id == other.id);
    }
}

pub struct People(Shifting<Player>);

impl People {
    pub fn new(context: &Context) -> Self {
        Self(Shifting::new(others(context)))
    }
}

/// Those who have spoken come first, so that in any crowd they can be found and ignored.
fn others(context: &Context) -> Vec<Player> {
    let bulletin = &context.bulletin;
    let is_crowd = bulletin.online > bulletin.people.len();
    let speakers = bulletin.chat.iter().rev().map(|(_, line)| &line.from).filter(|_| is_crowd);
    let mut seen: HashSet<_> = context.me.id().into_iter().collect();
    speakers.chain(&bulletin.people).filter(|player| seen.insert(player.id)).cloned().collect()
}

impl Page for People {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Online", context);
        self.0.draw(canvas, areas.body, "Nobody else is here just now.", |player| {
            let notes = [(player.guest, "guest"), (context.me.ignores(player.id), "ignored")];
            (player.name.clone(), listed(notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| note)))
        });
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        vec![CHOOSE, Hint::new("enter", "challenge"), Hint::new("i", "ignore"), HELP, BACK]
    }

    fn help(&self, _context: &Context) -> Option<String> {
        Some("Challenge someone, and they have a minute to answer.\nIgnore someone, and you see neither their chat nor their challenges. Press i again to undo it.".into())
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        if let (Key::Char('i'), Some(player)) = (key, self.0.items.get(self.0.menu.selected)) {
            return Action::Do(Change::Ignore { name: player.name.clone(), ignored: !context.me.ignores(player.id) });
        }
        let Some(Player { name, .. }) = self.0.chosen(key) else { return Action::Pass };
        let mut question = Question::new(format!("Challenge {name}"), "To which game?");
        for discipline in context.catalog.disciplines() {
            let challenge = Entrance::play(discipline, Opponent::Challenged(name.clone()));
            question = question.choice(discipline.title(), Action::Go(challenge));
        }
        question.ask()
    }

    fn hear(&mut self, _event: &Event, context: &Context) {
        self.0.replace(others(context), |one, other| one.id == other.id);
    }
}
