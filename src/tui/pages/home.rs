//! The lobby: the games and what Enter would start, the Top 5, and either the news or live matches and chat.

use crate::base::text::count;
use crate::game::Discipline;
use crate::model::{Agenda, Attempt, Board, Played, Score};
use crate::session::{Entrance, Query, Report, words};
use crate::term::palette::{GOOD, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Hint, Key, Rect, Style};
use crate::tui::action::{Action, Route};
use crate::tui::areas::{Areas, columns, rows};
use crate::tui::best_thing::BestThing;
use crate::tui::context::Context;
use crate::tui::logo::Logo;
use crate::tui::news_box::NewsBox;
use crate::tui::page::Page;
use crate::tui::widgets::{self, HELP, Menu, Pressed};

/// Clicks on recent results are numbered from here, after those on the menu.
const RESULT_PICKS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Resume,
    /// By its place in the catalog.
    Game(usize),
    Dailies,
    Dares,
    Code,
    Settings,
}

pub struct Home {
    menu: Menu,
    /// The game that the cursor was last on.
    game: usize,
    agenda: Agenda,
    news: NewsBox,
    recent: Vec<Played>,
}

impl Home {
    pub fn new(context: &Context) -> Self {
        let news = NewsBox::new(context.time);
        Self { menu: Menu::default(), game: 0, agenda: Agenda::default(), news, recent: Vec::new() }
    }

    fn items(&self, context: &Context) -> Vec<Item> {
        let mut items = Vec::from_iter(self.agenda.held.is_some().then_some(Item::Resume));
        items.extend((0..context.catalog.0.len()).map(Item::Game));
        items.extend([Item::Dailies, Item::Dares, Item::Code, Item::Settings]);
        items
    }

    fn best_thing(&self, game: usize, context: &Context) -> BestThing {
        BestThing::at(context.catalog.0[game], &self.agenda, context)
    }

    fn shown_board(&self, context: &Context) -> Discipline {
        Discipline::default_of(context.catalog.0[self.game])
    }

    fn top_five(&self) -> &[Score] {
        self.agenda.top_fives.get(self.game).map_or(&[], Vec::as_slice)
    }

    fn draw_items(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let items = self.items(context);
        let spare = usize::from(area.height).saturating_sub(items.len());
        let mut row = u16::from(spare > 1);
        for index in self.menu.visible(items.len(), area.height) {
            row += u16::from(items[index] == Item::Dailies && spare > 0);
            let (label, (note, style)) = match items[index] {
                Item::Resume => ("Resume", ("your unfinished match".into(), PRIZE)),
                Item::Game(game) => {
                    (context.catalog.0[game].about().title, self.game_note(game, index == self.menu.selected, context))
                }
                Item::Dailies => ("Dailies", self.daily_note(context)),
                Item::Dares => ("Dares", self.dare_note()),
                Item::Code => ("Code", ("a friend's invite or dare".into(), MUTED)),
                Item::Settings => ("Settings", ("colours, motion, name".into(), MUTED)),
            };
            let line = self.menu.item(canvas, area, row, index, label);
            canvas.line(line, 0).at(13).put(&note, style);
            row += 1;
        }
    }

    fn game_note(&self, game: usize, is_selected: bool, context: &Context) -> (String, Style) {
        let best = self.best_thing(game, context);
        if best.is_company {
            (best.label(), GOOD)
        } else if is_selected {
            (best.label(), PLAIN)
        } else {
            (best.discipline.about().tagline.into(), MUTED)
        }
    }

    fn daily_note(&self, context: &Context) -> (String, Style) {
        if !context.me.has_key() {
            return ("need an SSH key".into(), MUTED);
        }
        let dailies = &self.agenda.dailies;
        let left = dailies.games.iter().filter(|daily| daily.attempt == Attempt::Unused).count();
        let today = if left > 0 { format!("{left} to play today") } else { "played today".into() };
        match dailies.days_in_a_row() {
            0 => (today, MUTED),
            days => (format!("{today}, streak {days}"), if left > 0 { PRIZE } else { MUTED }),
        }
    }

    fn dare_note(&self) -> (String, Style) {
        match self.agenda.dares.iter().filter(|dare| dare.to.is_some()).count() {
            0 => ("play someone who is not here".into(), MUTED),
            named => (format!("{} for you", count(named, "dare")), GOOD),
        }
    }

    /// Who waits and who plays, or with nothing live the latest results.
    fn draw_live(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let mut lines = Vec::new();
        for (wanted, player) in context.others_waiting() {
            lines.push((format!("{} is waiting", player.name), *wanted, GOOD, None));
        }
        for fixture in &context.bulletin.live {
            lines.push((words::line_up(fixture), fixture.discipline, PLAIN, None));
        }
        let has_results = lines.is_empty() && !self.recent.is_empty();
        for (index, played) in self.recent.iter().enumerate().filter(|_| has_results) {
            lines.push((words::gist(played), played.fixture.discipline, PLAIN, Some(RESULT_PICKS + index)));
        }
        let inside = canvas.panel(area, if has_results { "Latest results" } else { "Live" });
        canvas.clickable(area, Key::Char('w'));
        if lines.is_empty() {
            canvas.line(inside, 0).put("No match just now. Start one!", MUTED);
        }
        for (line, (who, discipline, style, pick)) in inside.rows().zip(lines) {
            canvas.line(line, 0).put(&who, style);
            canvas.right(line, 0, &format!(" {}", discipline.title()), MUTED);
            if let Some(pick) = pick {
                canvas.clickable(line, Key::Pick(pick));
            }
        }
    }

    fn choose(&self, item: Item, context: &Context) -> Action {
        match item {
            Item::Resume => Action::Enter(Entrance::Resume(None)),
            Item::Game(game) => self.best_thing(game, context).start(&self.agenda),
            Item::Dailies => Action::Open(Route::Dailies),
            Item::Dares => Action::Open(Route::Dares),
            Item::Code => Action::Open(Route::Code),
            Item::Settings => Action::Open(Route::Settings),
        }
    }

    fn act_on(&mut self, key: &Key, context: &Context) -> Action {
        let items = self.items(context);
        let pressed = self.menu.key(key, items.len());
        if let Some(&Item::Game(game)) = items.get(self.menu.selected) {
            self.game = game;
        }
        match (pressed, key) {
            (Pressed::Chose(index), _) => self.choose(items[index], context),
            (Pressed::Moved, _) => Action::Stay,
            (_, Key::Char('m') | Key::Right) => {
                Action::Open(Route::Setup(self.best_thing(self.game, context).discipline))
            }
            (_, Key::Char('t')) => Action::Chat,
            (_, Key::Char('w')) => Action::Open(Route::LiveMatches),
            (_, Key::Char('o')) => Action::Open(Route::People),
            (_, Key::Char('s')) => Action::Open(Route::Scores(Board::of(self.shown_board(context)))),
            (_, Key::Char('p')) => Action::Open(Route::Profile),
            (_, Key::Char('n')) => Action::Open(Route::News),
            (_, Key::Char('q')) => Action::Quit,
            (_, Key::Pick(pick)) => match pick.checked_sub(RESULT_PICKS).and_then(|index| self.recent.get(index)) {
                Some(played) => Action::Enter(Entrance::Replay(played.fixture.id.clone())),
                None => widgets::clicked_score(key, self.top_five()).unwrap_or(Action::Pass),
            },
            _ => Action::Pass,
        }
    }
}

impl Page for Home {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let whole = areas.header.union(areas.body);
        let is_tall = whole.height >= 28;
        let [banner, rest] = rows(whole, if is_tall { 5 } else { 3 });
        Logo::new(canvas, is_tall).draw(canvas, columns(banner, 0)[1]);
        widgets::header(canvas, areas, "", context);
        let [upper, lower] = rows(rest, if is_tall { 12 } else { 11 });
        let left = whole.width * 3 / 5 + 3;
        let [play, top_five] = columns(upper, left);
        let inside = canvas.panel(play, "Play");
        self.draw_items(canvas, inside, context);
        canvas.clickable(top_five, Key::Char('s'));
        widgets::top_five(canvas, top_five, self.shown_board(context), self.top_five(), context);
        if self.news.is_empty() {
            let [live, chat] = columns(lower, left);
            self.draw_live(canvas, live, context);
            widgets::lobby_chat(canvas, chat, context);
        } else {
            self.news.draw(canvas, lower);
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        let keys = [
            ("enter", "play"),
            ("m", "more"),
            ("w", "watch"),
            ("o", "online"),
            ("t", "chat"),
            ("s", "scores"),
            ("p", "you"),
        ];
        keys.into_iter().map(|(key, place)| Hint::new(key, place)).chain([HELP, Hint::new("q", "quit")]).collect()
    }

    fn help(&self, context: &Context) -> Option<String> {
        Some(format!(
            "Enter on a game starts what its line says: someone who waits, a dare, or else your last choice or a \
             bot. Against a bot you are in the queue too, and are asked when somebody comes. Press m for the other \
             ways to play.\n\
             Everywhere: arrows move, Enter or Space acts, Esc goes back, ? explains, Ctrl-L repaints and Ctrl-C \
             leaves. You can also click.\n\
             Press o to see who is online, and to challenge, dare or ignore someone. Press n for your news.\n\
             For a screen reader or a program there is line mode: {}",
            context.address.ssh("-T ", "")
        ))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        let action = self.act_on(key, context);
        if !matches!(action, Action::Stay) {
            self.news.drop_seen();
        }
        action
    }

    fn queries(&self, context: &Context) -> Vec<Query> {
        let results = context.bulletin.live.is_empty().then_some(Query::Live);
        [Query::Agenda(context.bulletin.today)].into_iter().chain(results).collect()
    }

    fn receive(&mut self, report: Report) {
        match report {
            Report::Agenda(mut agenda) => {
                // The items have moved under the cursor.
                if agenda.held.is_some() != self.agenda.held.is_some() {
                    self.menu = Menu::default();
                    self.game = 0;
                }
                self.news.set_unread(std::mem::take(&mut agenda.unread));
                self.agenda = *agenda;
            }
            Report::Live { recent, .. } => self.recent = recent,
            _ => {}
        }
    }

    fn take_news_seen(&mut self) -> Vec<i64> {
        self.news.take_seen()
    }
}
