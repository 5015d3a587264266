//! The lobby: the games, who is waiting, the Top 5, live matches and chat.

use crate::game::{AnyGame, Discipline};
use crate::lobby::{Bulletin, Challenge};
use crate::session::{Agenda, Change, Entrance, Opponent, Query, Report, words};
use crate::term::palette::{GOOD, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Hint, Key, Rect};
use crate::tui::action::{Action, Question, Route};
use crate::tui::areas::{Areas, columns, rows};
use crate::tui::context::Context;
use crate::tui::logo::Logo;
use crate::tui::page::Page;
use crate::tui::widgets::{self, HELP, Menu, Pressed};

#[derive(Clone, Copy)]
enum Item {
    Resume,
    Game(&'static dyn AnyGame),
    Daily(Discipline),
    Code,
    Settings,
}

#[derive(Default)]
pub struct Home {
    menu: Menu,
    agenda: Agenda,
}

impl Home {
    fn items(&self, context: &Context) -> Vec<Item> {
        let catalog = context.catalog;
        let resume = self.agenda.held.is_some().then_some(Item::Resume);
        let games = catalog.0.iter().map(|&game| Item::Game(game));
        resume
            .into_iter()
            .chain(games)
            .chain(catalog.daily().map(Item::Daily))
            .chain([Item::Code, Item::Settings])
            .collect()
    }

    fn draw_items(&self, canvas: &mut Canvas, area: Rect, context: &Context, bulletin: &Bulletin) {
        let items = self.items(context);
        let mut row = u16::from(usize::from(area.height) > items.len() + 1);
        for (index, item) in items.into_iter().enumerate() {
            let (label, note, badge) = match item {
                Item::Resume => ("Resume", "your unfinished match", String::new()),
                Item::Game(game) => {
                    let waiting =
                        bulletin.waiting.iter().filter(|(wanted, _)| wanted.about().id == game.about().id).count();
                    (
                        game.about().title,
                        game.about().tagline,
                        if waiting > 0 { format!("{waiting} waiting") } else { String::new() },
                    )
                }
                Item::Daily(_) => {
                    row += 1;
                    ("Daily run", self.daily_note(context), String::new())
                }
                Item::Code => ("Code", "join a friend's invite", String::new()),
                Item::Settings => ("Settings", "colours, motion, name", String::new()),
            };
            let line = self.menu.item(canvas, area, row, index, label);
            canvas.line(line, 0).at(13).put(note, MUTED);
            canvas.right(line, 0, &badge, GOOD);
            row += 1;
        }
    }

    fn daily_note(&self, context: &Context) -> &'static str {
        if !context.me.has_key() {
            "needs an SSH key"
        } else if self.agenda.has_played_daily {
            "played today"
        } else {
            "one try, the same for all"
        }
    }

    fn draw_live(canvas: &mut Canvas, area: Rect, bulletin: &Bulletin) {
        let inside = canvas.panel(area, "Live");
        canvas.clickable(area, Key::Char('w'));
        let waiting =
            bulletin.waiting.iter().map(|(wanted, player)| (format!("{} is waiting", player.name), *wanted, GOOD));
        let live = bulletin.live.iter().map(|fixture| (words::line_up(fixture), fixture.discipline, PLAIN));
        for (row, (who, discipline, style)) in (0..inside.height).zip(waiting.chain(live)) {
            canvas.line(inside, row).put(&who, style);
            canvas.right(inside, row, &format!(" {}", discipline.title()), MUTED);
        }
        if bulletin.waiting.is_empty() && bulletin.live.is_empty() {
            canvas.line(inside, 0).put("No match just now. Start one!", MUTED);
        }
    }

    fn draw_chat(canvas: &mut Canvas, area: Rect, context: &Context, bulletin: &Bulletin) {
        let inside = canvas.panel(area, "Chat");
        canvas.clickable(area, Key::Char('t'));
        let lines = bulletin.chat.iter().map(|(_, line)| &**line).filter(|line| !context.me.ignores(line.from.id));
        if lines.clone().next().is_none() {
            canvas.line(inside, 0).put("Press t to say hello.", MUTED);
        }
        widgets::chat(canvas, inside, lines);
    }

    fn choose(&self, item: Item) -> Action {
        match item {
            Item::Resume => Action::Enter(Entrance::Resume(None)),
            Item::Game(game) => Action::Open(Route::Setup(game)),
            Item::Daily(_) if self.agenda.has_played_daily => Action::Open(Route::DailyScores),
            Item::Daily(discipline) => {
                let text = format!("Everyone gets the same {} today, and one attempt at it.", discipline.title());
                let begin = Action::Go(Entrance::play(discipline, Opponent::Daily));
                Question::new("Daily run", text).choice("Not yet", Action::Back).choice("Begin my attempt", begin).ask()
            }
            Item::Code => Action::Open(Route::Code),
            Item::Settings => Action::Open(Route::Settings),
        }
    }
}

impl Page for Home {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let bulletin = &context.bulletin;
        let whole = areas.header.union(areas.body);
        let is_tall = whole.height >= 28;
        let [banner, rest] = rows(whole, if is_tall { 5 } else { 3 });
        Logo::new(canvas, is_tall).draw(canvas, columns(banner, 0)[1]);
        widgets::header(canvas, areas, "", context);
        let [upper, lower] = rows(rest, if is_tall { 12 } else { 11 });
        let left = whole.width * 3 / 5 + 3;
        let [play, top_five] = columns(upper, left);
        let [live, chat] = columns(lower, left);
        let inside = canvas.panel(play, "Play");
        self.draw_items(canvas, inside, context, bulletin);
        widgets::top_five(canvas, top_five, context);
        canvas.clickable(top_five, Key::Char('s'));
        Self::draw_live(canvas, live, bulletin);
        Self::draw_chat(canvas, chat, context, bulletin);
        if let Some(Challenge { from, discipline }) = context.challenges.first() {
            canvas.right(banner, 1, &format!("{} challenges you: {}", from.name, discipline.title()), PRIZE);
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let play = Hint::new("enter", "play");
        let quit = Hint::new("q", "quit");
        match context.challenges.first() {
            Some(_) => vec![Hint::new("y", "accept the challenge"), Hint::new("n", "decline"), play, HELP, quit],
            None => {
                let places = [("w", "watch"), ("o", "online"), ("t", "chat"), ("s", "scores"), ("p", "profile")];
                [play].into_iter().chain(places.map(|(key, place)| Hint::new(key, place))).chain([HELP, quit]).collect()
            }
        }
    }

    fn help(&self, context: &Context) -> Option<String> {
        Some(format!(
            "Choose a game with the arrows and Enter. You can play whoever comes next, a bot, or a friend.\n\
             Everywhere: arrows move, Enter or Space acts, Esc goes back, ? explains, Ctrl-L repaints and Ctrl-C leaves. \
             You can also click.\n\
             Press o to see who is online, and to challenge or ignore someone.\n\
             For a screen reader or a program there is line mode: {}",
            context.address.ssh("-T ", "")
        ))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        let items = self.items(context);
        match self.menu.key(key, items.len()) {
            Pressed::Chose(index) => return self.choose(items[index]),
            Pressed::Moved => return Action::Stay,
            Pressed::Other => {}
        }
        let challenger = context.challenges.first().map(|challenge| challenge.from.id);
        match (key, challenger) {
            (Key::Char('y'), Some(challenger)) => Action::Go(Entrance::Accept(challenger)),
            (Key::Char('n'), Some(challenger)) => Action::Do(Change::Decline(challenger)),
            (Key::Char('t'), _) => Action::Chat,
            (Key::Char('w'), _) => Action::Open(Route::LiveMatches),
            (Key::Char('o'), _) => Action::Open(Route::People),
            (Key::Char('s'), _) => Action::Open(Route::Scores),
            (Key::Char('p'), _) => Action::Open(Route::Profile),
            (Key::Char('q'), _) => Action::Quit,
            _ => Action::Pass,
        }
    }

    fn queries(&self, context: &Context) -> Vec<Query> {
        vec![Query::Agenda(context.bulletin.today)]
    }

    fn receive(&mut self, report: Report) {
        let Report::Agenda(agenda) = report else { return };
        // The items have moved under the cursor.
        if agenda.held.is_some() != self.agenda.held.is_some() {
            self.menu = Menu::default();
        }
        self.agenda = agenda;
    }
}
