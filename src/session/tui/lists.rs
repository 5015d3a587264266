//! The live matches to watch, and the people who are online.

use std::collections::HashSet;
use std::sync::Arc;

use async_trait::async_trait;

use super::dialog::{Deed, Dialog};
use super::page::{Frame, Nav, Outcome, Page};
use super::routes;
use super::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::game::Discipline;
use crate::player::Player;
use crate::refusal::Refusal;
use crate::session::command::{Entrance, Opponent};
use crate::session::visitor::{Event, Visitor};
use crate::session::words;
use crate::store::Fixture;
use crate::term::palette::MUTED;
use crate::term::{Canvas, Hint, Key, Rect};

/// A list that changes under the cursor, which stays on the same item.
struct Shifting<T> {
    items: Vec<T>,
    menu: Menu,
}

impl<T> Default for Shifting<T> {
    fn default() -> Self {
        Self { items: Vec::new(), menu: Menu::default() }
    }
}

impl<T> Shifting<T> {
    fn replace(&mut self, items: Vec<T>, same: impl Fn(&T, &T) -> bool) {
        let kept =
            self.items.get(self.menu.selected).and_then(|selected| items.iter().position(|item| same(item, selected)));
        self.menu.selected = kept.unwrap_or(self.menu.selected.min(items.len().saturating_sub(1)));
        self.items = items;
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, when_empty: &str, describe: impl Fn(&T) -> (String, String)) {
        let inside = widgets::rows(canvas.panel(area, ""), 1).1;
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

#[derive(Default)]
pub struct LiveMatches(Shifting<Arc<Fixture>>);

#[async_trait]
impl Page for LiveMatches {
    fn draw(&self, visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        widgets::header(canvas, frame, "Live matches", visitor);
        self.0.draw(canvas, frame.body, "No match is being played.", |each| {
            (words::line_up(each), each.discipline.title())
        });
    }

    fn hints(&self, _visitor: &Visitor) -> Vec<Hint> {
        vec![CHOOSE, Hint::new("enter", "watch"), HELP, BACK]
    }

    fn help(&self, _visitor: &Visitor) -> Option<String> {
        Some("The newest matches come first. A spectator sees nothing that is hidden from a player, and cannot move or talk.".into())
    }

    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome {
        match self.0.chosen(key) {
            Some(fixture) => routes::go(visitor, Entrance::Watch(fixture.id.clone())).await,
            None => Ok(Nav::Pass),
        }
    }

    async fn hear(&mut self, _event: &Event, visitor: &mut Visitor) -> Outcome {
        self.refresh(visitor).await.map(|()| Nav::Stay)
    }

    async fn refresh(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        self.0.replace(visitor.bulletin().live.clone(), |one, other| one.id == other.id);
        Ok(())
    }
}

#[derive(Default)]
pub struct People(Shifting<Player>);

#[async_trait]
impl Page for People {
    fn draw(&self, visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        widgets::header(canvas, frame, "Online", visitor);
        self.0.draw(canvas, frame.body, "Nobody else is here just now.", |player| {
            let notes = [(player.guest, "guest"), (visitor.ignores(player.id), "ignored")];
            (player.name.clone(), crate::text::listed(notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| note)))
        });
    }

    fn hints(&self, _visitor: &Visitor) -> Vec<Hint> {
        vec![CHOOSE, Hint::new("enter", "challenge"), Hint::new("i", "ignore"), HELP, BACK]
    }

    fn help(&self, _visitor: &Visitor) -> Option<String> {
        Some("Challenge someone, and they have a minute to answer.\nIgnore someone, and you see neither their chat nor their challenges. Press i again to undo it.".into())
    }

    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome {
        if let (Key::Char('i'), Some(player)) = (key, self.0.items.get(self.0.menu.selected)) {
            return visitor.set_ignored(player.id, !visitor.ignores(player.id)).await.map(|()| Nav::Stay);
        }
        let Some(Player { name, .. }) = self.0.chosen(key) else { return Ok(Nav::Pass) };
        let offer = |dialog: Dialog, discipline: Discipline| {
            dialog.choice(discipline.title(), Deed::Go(Entrance::play(discipline, Opponent::Challenged(name.clone()))))
        };
        Ok(Nav::open(
            visitor
                .arcade
                .catalog
                .disciplines()
                .fold(Dialog::new(format!("Challenge {name}"), "To which game?"), offer),
        ))
    }

    async fn hear(&mut self, _event: &Event, visitor: &mut Visitor) -> Outcome {
        self.refresh(visitor).await.map(|()| Nav::Stay)
    }

    /// Those who have spoken come first, so that in any crowd they can be found and ignored.
    async fn refresh(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        let bulletin = visitor.bulletin();
        let is_crowd = bulletin.online > bulletin.people.len();
        let speakers = bulletin.chat.iter().rev().map(|(_, line)| &line.from).filter(|_| is_crowd);
        let mut listed: HashSet<_> = visitor.player().map(|player| player.id).into_iter().collect();
        let people = speakers.chain(&bulletin.people).filter(|player| listed.insert(player.id));
        self.0.replace(people.cloned().collect(), |one, other| one.id == other.id);
        Ok(())
    }
}
