//! The matches to watch or replay, and the people who are online.

use std::collections::HashSet;
use std::sync::Arc;

use crate::base::text::listed;
use crate::fronts::screen::asking::{Asked, Asking};
use crate::fronts::screen::context::Context;
use crate::fronts::screen::hooks::PlayerKey;
use crate::fronts::screen::page::{Action, Page, Route};
use crate::fronts::screen::parts::areas::Areas;
use crate::fronts::screen::parts::dialog::{self, Question};
use crate::fronts::screen::parts::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::fronts::shared::sentences;
use crate::lobby::{Activity, OnlinePlayer};
use crate::model::{Fixture, Played, Player};
use crate::rules::{AboutVariant, Variant};
use crate::session::{Entrance, Event, Opponent, changes, questions};
use crate::term::palette::MUTED;
use crate::term::{Canvas, Hint, Key, Rect, below};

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
            self.menu.item(canvas, inside, row, index, &label).end(&note, MUTED);
        }
    }

    fn chosen(&mut self, key: &Key) -> Option<&T> {
        if let Pressed::Chose(index) = self.menu.key(key, self.items.len()) { self.items.get(index) } else { None }
    }
}

enum Showing {
    Live(Arc<Fixture>),
    Finished(Box<Played>),
}

impl Showing {
    fn fixture(&self) -> &Fixture {
        match self {
            Self::Live(fixture) => fixture,
            Self::Finished(played) => &played.fixture,
        }
    }
}

/// The live matches, and after them the latest results.
pub struct LiveMatches {
    list: Shifting<Showing>,
    live: Vec<Arc<Fixture>>,
    recent: Asked<Arc<[Played]>>,
}

impl LiveMatches {
    pub fn new(context: &Context) -> Self {
        Self { list: Shifting::new(Vec::new()), live: context.bulletin.live.clone(), recent: Asked::default() }
    }

    fn show(&mut self) {
        let finished = self.recent.list().iter().map(|played| Showing::Finished(Box::new(played.clone())));
        let items = self.live.iter().cloned().map(Showing::Live).chain(finished).collect();
        self.list.replace(items, |one, other| one.fixture().id == other.fixture().id);
    }
}

impl Page for LiveMatches {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Live matches and latest results", context);
        self.list.draw(canvas, areas.body, "No match is being played.", |each| match each {
            Showing::Live(fixture) => (sentences::line_up(fixture), format!("live · {}", fixture.variant.title())),
            Showing::Finished(played) => {
                (sentences::gist(&played.fixture, &played.ending), played.fixture.variant.title())
            }
        });
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        vec![CHOOSE, Hint::new("enter", "watch"), HELP, BACK]
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        dialog::help(
            "The newest matches come first. A spectator sees nothing that is hidden from a player, and cannot move \
             or talk. A finished match opens as a replay.",
        )
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        match self.list.chosen(key) {
            Some(Showing::Live(fixture)) => Action::Enter(Entrance::Watch(fixture.id.clone())),
            Some(Showing::Finished(played)) => Action::Enter(Entrance::Replay(played.fixture.id.clone())),
            None => Action::Pass,
        }
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, _context: &Context) {
        asking.shared(&mut self.recent, (), questions::recent_results);
    }

    fn answered(&mut self) {
        self.show();
    }

    fn hear(&mut self, _event: &Event, context: &Context) {
        self.live = context.bulletin.live.clone();
        self.show();
    }
}

pub struct People(Shifting<OnlinePlayer>);

impl People {
    pub fn new(context: &Context) -> Self {
        Self(Shifting::new(others(context)))
    }
}

/// Those who have spoken come first, so that in any crowd they can be found and ignored.
fn others(context: &Context) -> Vec<OnlinePlayer> {
    let bulletin = &context.bulletin;
    let is_crowd = bulletin.online > bulletin.people.len();
    let speaker = |player: &Player| {
        let listed = bulletin.people.iter().find(|person| person.player.id == player.id);
        listed.cloned().unwrap_or(OnlinePlayer { player: player.clone(), activity: Activity::Free })
    };
    let speakers = bulletin.chat.iter().rev().filter(|_| is_crowd).map(|(_, line)| speaker(&line.from));
    let mut seen: HashSet<_> = context.me.id().into_iter().collect();
    speakers.chain(bulletin.people.iter().cloned()).filter(|person| seen.insert(person.player.id)).collect()
}

/// `wanted` says which variants there are to choose from.
pub fn to_which_game(
    title: String,
    wanted: fn(&AboutVariant) -> bool,
    entrance: impl Fn(Variant) -> Entrance,
    context: &Context,
) -> Action {
    let mut question = Question::new(title, "To which game?");
    for variant in context.offered.variants().filter(|each| wanted(each)) {
        question = question.choice(variant.title(), Action::Go(entrance(variant)));
    }
    question.ask()
}

fn player_keys(context: &Context) -> impl Iterator<Item = PlayerKey> {
    context.hooks.iter().filter_map(|hook| hook.player_key())
}

impl Page for People {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Online", context);
        self.0.draw(canvas, areas.body, "Nobody else is here just now.", |OnlinePlayer { player, activity }| {
            let notes = [
                (*activity == Activity::Playing, "busy in a match"),
                (*activity == Activity::Practising, "playing alone"),
                (player.guest, "guest"),
                (player.program, "program"),
                (context.me.ignores(player.id), "ignored"),
            ];
            (player.name.get(), listed(notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| note)))
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints = vec![CHOOSE, Hint::new("enter", "challenge")];
        hints.extend(player_keys(context).map(|key| key.hint));
        hints.extend([Hint::new("i", "ignore"), HELP, BACK]);
        hints
    }

    fn help(&self, context: &Context) -> Option<Route> {
        let others: String = player_keys(context).map(|key| format!(" {}", key.help)).collect();
        dialog::help(&format!(
            "Challenge someone, and they have a minute to answer.{others}\n\
             Ignore someone, and you see neither their chat nor any offer to play. Press i again to undo it."
        ))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        let is_chosen = self.0.chosen(key).is_some();
        let Some(OnlinePlayer { player, .. }) = self.0.items.get(self.0.menu.selected) else { return Action::Pass };
        let name = player.name.get();
        match key {
            Key::Char('i') => {
                let ignored = !context.me.ignores(player.id);
                Action::change(move |session| changes::ignore(session, name, ignored), |_| Action::Stay)
            }
            Key::Char(letter)
                if let Some(key) = player_keys(context).find(|key| key.hint.keys.starts_with(*letter)) =>
            {
                (key.act)(name, context)
            }
            _ if is_chosen => {
                let challenge = |variant| Entrance::play(variant, Opponent::Challenged(name.clone()));
                to_which_game(format!("Challenge {name}"), |_| true, challenge, context)
            }
            _ => Action::Pass,
        }
    }

    fn hear(&mut self, _event: &Event, context: &Context) {
        self.0.replace(others(context), |one, other| one.player.id == other.player.id);
    }
}
