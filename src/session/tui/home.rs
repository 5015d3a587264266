//! The lobby: the games, who is waiting, the Top 5, live matches and chat.

use async_trait::async_trait;

use super::dialog::{Deed, Dialog};
use super::lists::{LiveMatches, People};
use super::logo::Logo;
use super::page::{Frame, Nav, Outcome, Page};
use super::profile::ProfilePage;
use super::prompt::Prompt;
use super::routes;
use super::scores::Scores;
use super::settings::Settings;
use super::setup::Setup;
use super::widgets::{self, CHAT_HINTS, ChatBox, HELP, Menu, Pressed};
use crate::calendar::Day;
use crate::game::{AnyGame, Discipline};
use crate::lobby::Bulletin;
use crate::refusal::Refusal;
use crate::session::command::{Entrance, Opponent};
use crate::session::visitor::{Event, Visitor};
use crate::session::words;
use crate::term::palette::{GOOD, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Hint, Key, Rect};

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
    chat: ChatBox,
    has_unfinished_match: bool,
    /// The day that was last looked up, and whether its challenge has been played.
    daily: Option<(Day, bool)>,
}

pub fn draw_top_five(canvas: &mut Canvas, area: Rect, visitor: &Visitor) {
    let featured = visitor.arcade.catalog.featured();
    let inside = canvas.panel(area, &format!("Top 5 · {}", featured.about().title));
    widgets::scores(canvas, widgets::rows(inside, 1).1, &visitor.bulletin().top_five, featured.variant.unit, visitor);
}

impl Home {
    fn items(&self, visitor: &Visitor) -> Vec<Item> {
        let catalog = visitor.arcade.catalog;
        let resume = self.has_unfinished_match.then_some(Item::Resume);
        let games = catalog.0.iter().map(|&game| Item::Game(game));
        resume
            .into_iter()
            .chain(games)
            .chain(catalog.daily().map(Item::Daily))
            .chain([Item::Code, Item::Settings])
            .collect()
    }

    fn draw_items(&self, canvas: &mut Canvas, area: Rect, visitor: &Visitor, bulletin: &Bulletin) {
        let items = self.items(visitor);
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
                    let note = match self.daily {
                        _ if !visitor.has_key() => "needs an SSH key",
                        Some((_, true)) => "played today",
                        _ => "one try, the same for all",
                    };
                    ("Daily run", note, String::new())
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

    fn draw_chat(canvas: &mut Canvas, area: Rect, visitor: &Visitor, bulletin: &Bulletin) {
        let inside = canvas.panel(area, "Chat");
        canvas.clickable(area, Key::Char('t'));
        let lines = bulletin.chat.iter().map(|(_, line)| &**line).filter(|line| !visitor.ignores(line.from.id));
        if lines.clone().next().is_none() {
            canvas.line(inside, 0).put("Press t to say hello.", MUTED);
        }
        widgets::chat(canvas, inside, lines);
    }

    async fn choose(&mut self, item: Item, visitor: &mut Visitor) -> Outcome {
        Ok(match item {
            Item::Resume => routes::enter(visitor, Entrance::Resume(None)).await?,
            Item::Game(game) => Nav::open(Setup::new(game, visitor)),
            Item::Daily(_) if self.daily.is_some_and(|(_, played)| played) => Nav::open(Scores::daily(visitor)),
            Item::Daily(discipline) => {
                let text = format!("Everyone gets the same {} today, and one attempt at it.", discipline.title());
                let begin = Deed::Go(Entrance::play(discipline, Opponent::Daily));
                Nav::open(
                    Dialog::new("Daily run", text).choice("Not yet", Deed::Back).choice("Begin my attempt", begin),
                )
            }
            Item::Code => Nav::open(Prompt::code()),
            Item::Settings => Nav::open(Settings::default()),
        })
    }
}

#[async_trait]
impl Page for Home {
    fn draw(&self, visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        let bulletin = visitor.bulletin();
        let whole = frame.header.union(frame.body);
        let is_tall = whole.height >= 28;
        let (banner, rest) = widgets::rows(whole, if is_tall { 5 } else { 3 });
        Logo::new(canvas, is_tall).draw(canvas, widgets::columns(banner, 0).1);
        widgets::header(canvas, frame, "", visitor);
        let (upper, lower) = widgets::rows(rest, if is_tall { 12 } else { 11 });
        let left = whole.width * 3 / 5 + 3;
        let ((play, top_five), (live, chat)) = (widgets::columns(upper, left), widgets::columns(lower, left));
        let inside = canvas.panel(play, "Play");
        self.draw_items(canvas, inside, visitor, &bulletin);
        draw_top_five(canvas, top_five, visitor);
        canvas.clickable(top_five, Key::Char('s'));
        Self::draw_live(canvas, live, &bulletin);
        Self::draw_chat(canvas, chat, visitor, &bulletin);
        if let Some((challenger, discipline)) = visitor.challenges.first() {
            canvas.right(banner, 1, &format!("{} challenges you: {}", challenger.name, discipline.title()), PRIZE);
        }
        self.chat.draw(canvas, frame);
    }

    fn hints(&self, visitor: &Visitor) -> Vec<Hint> {
        let play = Hint::new("enter", "play");
        let quit = Hint::new("q", "quit");
        match visitor.challenges.first() {
            _ if self.chat.is_open() => CHAT_HINTS.into(),
            Some(_) => vec![Hint::new("y", "accept the challenge"), Hint::new("n", "decline"), play, HELP, quit],
            None => {
                let places = [("w", "watch"), ("o", "online"), ("t", "chat"), ("s", "scores"), ("p", "profile")];
                [play].into_iter().chain(places.map(|(key, place)| Hint::new(key, place))).chain([HELP, quit]).collect()
            }
        }
    }

    fn help(&self, visitor: &Visitor) -> Option<String> {
        Some(format!(
            "Choose a game with the arrows and Enter. You can play whoever comes next, a bot, or a friend.\n\
             Everywhere: arrows move, Enter or Space acts, Esc goes back, ? explains, Ctrl-L repaints and Ctrl-C leaves. \
             You can also click.\n\
             Press o to see who is online, and to challenge or ignore someone.\n\
             For a screen reader or a program there is line mode: {}",
            visitor.arcade.address.ssh("-T ", "")
        ))
    }

    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome {
        if self.chat.is_open() {
            return self.chat.key(key, visitor).await;
        }
        let (items, challenger) =
            (self.items(visitor), visitor.challenges.first().map(|(challenger, _)| challenger.id));
        match (self.menu.key(key, items.len()), key, challenger) {
            (Pressed::Chose(index), ..) => return self.choose(items[index], visitor).await,
            (Pressed::Moved, ..) => {}
            (_, Key::Char('y'), Some(challenger)) => return routes::go(visitor, Entrance::Accept(challenger)).await,
            (_, Key::Char('n'), Some(challenger)) => visitor.decline(challenger, "has declined"),
            (_, Key::Char('t'), _) => self.chat.open(),
            (_, Key::Char('w'), _) => return Ok(Nav::open(LiveMatches::default())),
            (_, Key::Char('o'), _) => return Ok(Nav::open(People::default())),
            (_, Key::Char('s'), _) => return Ok(Nav::open(Scores::new(visitor))),
            (_, Key::Char('p'), _) => return Ok(Nav::open(ProfilePage::default())),
            (_, Key::Char('q'), _) => return Ok(Nav::Quit),
            _ => return Ok(Nav::Pass),
        }
        Ok(Nav::Stay)
    }

    async fn hear(&mut self, event: &Event, visitor: &mut Visitor) -> Outcome {
        if matches!(event, Event::News) && self.daily.is_some_and(|(day, _)| day != visitor.bulletin().today) {
            self.refresh(visitor).await?;
        }
        Ok(Nav::Stay)
    }

    async fn refresh(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        let had_one = std::mem::replace(&mut self.has_unfinished_match, visitor.held_match().await?.is_some());
        if had_one != self.has_unfinished_match {
            self.menu = Menu::default();
        }
        if let Some(player) = visitor.player().filter(|player| !player.guest) {
            let today = visitor.bulletin().today;
            self.daily = Some((today, visitor.arcade.store.check_attempt(player.id, today).await.is_err()));
        }
        Ok(())
    }
}
