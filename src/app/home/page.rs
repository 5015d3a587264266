//! The lobby: a picture, the games and what Enter would start, the Top 5, the news, live matches and chat.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::agenda::{self, Agenda, Overview};
use super::best_thing::BestThing;
use super::feed::{self, RESULT_PICKS};
use super::friends;
use super::layout::HomeLayout;
use crate::app::list::NEWS;
use crate::base::text::count;
use crate::features::boards::{self, Board, Score, Scores};
use crate::features::cabinet::CabinetPage;
use crate::features::coach;
use crate::features::dailies::{Attempt, DailiesPage};
use crate::features::news::{NewsBox, NewsPage};
use crate::features::tournaments::{self, Tournaments};
use crate::fronts::screen::{
    Action, Areas, Asked, Asking, Context, HELP, LiveMatches, Menu, Page, People, Pressed, Route, Settings, Setup,
    Shape, dialog, marquee, widgets,
};
use crate::model::Played;
use crate::rules::{About, Catalog, Variant};
use crate::session::{Entrance, questions};
use crate::term::palette::{ACCENT, BLACK, GOOD, MUTED, PLAIN, PLUM, PRIZE, STRONG, WHITE, on};
use crate::term::{Canvas, Hint, Key, Rect, Style, below, text_height};

/// The picture and the Top 5 follow the cursor once it has rested this long, so that moving it costs few bytes.
const FOLLOW_AFTER: Duration = Duration::from_millis(120);
#[derive(Clone, Copy, PartialEq)]
enum Item {
    Resume,
    /// By its place in the catalog.
    Game(usize),
    Dailies,
    Friends,
    Settings,
}

pub struct Home {
    menu: Menu,
    /// Those that were on offer at the last frame. The places below are places among these.
    games: Catalog,
    /// The game that the cursor is on. Beneath the games, it is the first.
    game: usize,
    /// The game of the picture and the Top 5, and when it is to become the cursor's.
    shown_game: usize,
    follows_at: Option<Instant>,
    /// When the picture's opening motion began, until it is skipped.
    opened_at: Option<Instant>,
    /// For someone who came without a name, until they choose anything.
    offers_lessons: bool,
    asked_overview: Asked<Arc<Overview>>,
    overview: Arc<Overview>,
    asked_agenda: Asked<Box<Agenda>, Catalog>,
    agenda: Agenda,
    news: NewsBox,
    recent: Asked<Arc<[Played]>>,
}

fn welcome<'a>(context: &'a Context) -> &'a str {
    context.config.welcome.as_ref().map_or("", |welcome| &welcome.0)
}

impl Home {
    pub fn new(context: &Context) -> Self {
        Self {
            menu: Menu::default(),
            games: context.offered,
            game: 0,
            shown_game: 0,
            follows_at: None,
            opened_at: context.start_of_motion(),
            offers_lessons: !context.me.has_chosen_name(),
            asked_overview: Asked::default(),
            overview: Arc::default(),
            asked_agenda: Asked::default(),
            agenda: Agenda::default(),
            news: NewsBox::new(context.time),
            recent: Asked::default(),
        }
    }

    fn layout(&self, context: &Context, has_pixels: bool) -> HomeLayout {
        HomeLayout::of(context.window, self.items().len() as u16, welcome(context), has_pixels)
    }

    fn items(&self) -> Vec<Item> {
        let mut items = Vec::from_iter(self.agenda.held.is_some().then_some(Item::Resume));
        items.extend((0..self.games.0.len()).map(Item::Game));
        items.extend([Item::Dailies, Item::Friends, Item::Settings]);
        items
    }

    fn best_thing(&self, game: usize, context: &Context) -> BestThing {
        BestThing::at(self.games.0[game], &self.agenda, &self.overview, context)
    }

    /// What Enter on the game would play, which is what the Top 5 is of.
    fn shown_variant(&self, context: &Context) -> Variant {
        self.best_thing(self.shown_game, context).variant
    }

    fn top_five(&self, context: &Context) -> &[Score] {
        self.overview.top_fives.get(&self.shown_variant(context)).map_or(&[], Vec::as_slice)
    }

    fn go_to_top(&mut self) {
        self.menu = Menu::default();
        self.game = 0;
        self.shown_game = 0;
    }

    fn draw_items(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let items = self.items();
        let spacing = if usize::from(area.height) >= 2 * items.len() - 1 { 2 } else { 1 };
        for (line, index) in area.rows().step_by(spacing).zip(self.menu.visible(items.len(), area.height)) {
            let is_selected = index == self.menu.selected;
            let (label, (note, mut style)) = match items[index] {
                Item::Resume => ("Resume", ("your unfinished match".into(), PRIZE)),
                Item::Game(game) => (self.games.0[game].about().title, self.game_note(game, is_selected, context)),
                Item::Dailies => ("Dailies", self.daily_note(context)),
                Item::Friends => ("With friends", self.dare_note()),
                Item::Settings => ("Settings", ("colours, motion, name".into(), MUTED)),
            };
            if is_selected {
                style = canvas.look.chip(WHITE, PLUM);
                canvas.fill(line, ' ', style);
            }
            canvas.clickable(line, Key::Pick(index));
            let mut pen = canvas.line(line, 0);
            pen.put(if is_selected { "▸ " } else { "  " }, style).put(label, if is_selected { style } else { STRONG });
            pen.at(15).fit(&note, style);
        }
    }

    fn game_note(&self, game: usize, is_selected: bool, context: &Context) -> (String, Style) {
        let best = self.best_thing(game, context);
        if best.is_company {
            (best.label(), GOOD)
        } else if is_selected {
            (best.label(), PLAIN)
        } else {
            (best.variant.about().tagline.into(), MUTED)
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
            0 if dailies.streak.broken_length(dailies.today).is_some() => (format!("{today}, streak over"), MUTED),
            0 => (today, MUTED),
            days => (format!("{today}, streak {days}"), if left > 0 { PRIZE } else { MUTED }),
        }
    }

    fn dare_note(&self) -> (String, Style) {
        match self.agenda.dares.len() {
            0 => ("party, dare or code".into(), MUTED),
            named => (format!("{} for you", count(named, "dare")), GOOD),
        }
    }

    fn choose(&self, item: Item, context: &Context) -> Action {
        match item {
            Item::Resume => Action::Enter(Entrance::Resume(None)),
            Item::Game(game) => self.best_thing(game, context).start(&self.agenda),
            Item::Dailies => Action::open(|_| DailiesPage::default()),
            Item::Friends => friends::ask(self.agenda.dares.len(), context),
            Item::Settings => Action::open(|_| Settings::default()),
        }
    }

    /// To a newcomer, in the game that they are looking at.
    fn lessons_offered(&self) -> Option<&'static About> {
        let game = self.games.0[self.game];
        (self.offers_lessons && game.has_lessons()).then(|| game.about())
    }

    fn act_on(&mut self, key: &Key, context: &Context) -> Action {
        let items = self.items();
        let pressed = self.menu.key(key, items.len());
        self.game = if let Some(&Item::Game(game)) = items.get(self.menu.selected) { game } else { 0 };
        if self.game != self.shown_game {
            self.follows_at = Some(context.now + FOLLOW_AFTER);
        }
        match (pressed, key) {
            (Pressed::Chose(index), _) => self.choose(items[index], context),
            (Pressed::Moved, _) => Action::Stay,
            (_, Key::Char('m') | Key::Right) => {
                let variant = self.best_thing(self.game, context).variant;
                Action::open(move |context| Setup::new(variant, context))
            }
            (_, Key::Char('l')) => coach::learn(self.games.0[self.game], self.games),
            (_, Key::Char('e')) if let Some(tournament) = &self.overview.tournament => tournaments::play_in(tournament),
            (_, Key::Char('a')) => Action::open(|_| Tournaments::default()),
            (_, Key::Char('t')) => Action::Chat,
            (_, Key::Char('w')) => Action::open(LiveMatches::new),
            (_, Key::Char('o')) => Action::open(People::new),
            (_, Key::Char('s')) => Action::Open(Scores::route(Board::of(self.best_thing(self.game, context).variant))),
            (_, Key::Char('p')) => Action::open(|_| CabinetPage::default()),
            (_, Key::Char('n')) => Action::Open(NewsPage::route(&NEWS)),
            (_, Key::Char('q')) => Action::Quit,
            (_, Key::Pick(pick)) => {
                match pick.checked_sub(RESULT_PICKS).and_then(|index| self.recent.list().get(index)) {
                    Some(played) => Action::Enter(Entrance::Replay(played.fixture.id.clone())),
                    None => boards::clicked_score(key, self.top_five(context)).unwrap_or(Action::Pass),
                }
            }
            _ => Action::Pass,
        }
    }
}

impl Page for Home {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let layout = self.layout(context, canvas.look.has_pixels());
        let shown = self.shown_variant(context);
        if let Some(follows_at) = self.follows_at {
            canvas.redraw_in(follows_at.saturating_duration_since(context.now));
        }
        let progress = marquee::progress(canvas, self.opened_at, context.now);
        marquee::draw_name(canvas, layout.poster, &context.config.name.0, shown.about(), progress);
        canvas.paragraph(layout.welcome, 0, welcome(context), STRONG);
        let style = if canvas.look.has_pixels() { on(WHITE, BLACK) } else { MUTED };
        canvas.right(layout.poster, 0, &format!(" {} ", widgets::who_is_here(context)), style);
        self.draw_items(canvas, layout.menu, context);
        let taken = self.news.draw(canvas, layout.news());
        let feed = below(layout.feed, taken + u16::from(taken > 0 && layout.feed.height > taken + 3));
        // A message goes over the last rows, and must not cut what is there.
        let message = self.message(context, canvas).map_or(0, |(text, _)| text_height(&text, feed.width));
        let feed = Rect { height: feed.height.saturating_sub(message), ..feed };
        let rest = feed::draw(canvas, feed, self.recent.list(), context);
        let top_five = if areas.is_narrow { rest } else { layout.top_five };
        if top_five.height > 1 {
            canvas.clickable(top_five, Key::Char('s'));
            boards::draw_top_five(canvas, top_five, shown, self.top_five(context), context);
        }
        let point = shown.point;
        if !areas.is_narrow && text_height(point, rest.width) <= rest.height {
            canvas.paragraph(rest, 0, point, MUTED);
        }
    }

    fn message(&self, context: &Context, canvas: &mut Canvas) -> Option<(String, Style)> {
        if let Some(tournament) = &self.overview.tournament {
            let timing = tournaments::ticking_with_time(canvas, tournament, context);
            return Some((format!("★ {}: {timing}. Press e to enter.", tournament.title), PRIZE));
        }
        Some((format!("New here? Press l to learn {}.", self.lessons_offered()?.title), ACCENT))
    }

    fn advance(&mut self, context: &Context) {
        if self.games != context.offered {
            self.games = context.offered;
            self.go_to_top();
        }
        if self.follows_at.take_if(|at| *at <= context.now).is_some() && self.shown_game != self.game {
            self.shown_game = self.game;
            self.opened_at = context.start_of_motion();
        }
    }

    fn shape(&self) -> Shape {
        Shape::Painted
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        let keys = [
            ("enter", "play"),
            ("m", "more"),
            if self.overview.tournament.is_some() { ("e", "tournament") } else { ("w", "watch") },
            if self.lessons_offered().is_some() { ("l", "learn") } else { ("o", "online") },
            ("t", "chat"),
            ("s", "scores"),
            ("p", "you"),
        ];
        keys.into_iter().map(|(key, place)| Hint::new(key, place)).chain([HELP, Hint::new("q", "quit")]).collect()
    }

    fn help(&self, context: &Context) -> Option<Route> {
        dialog::help(&format!(
            "Enter on a game starts what its line says: someone who waits, a dare, or else your last choice or a \
             bot. Against a bot you are in the queue too, and are asked when somebody comes. Press m for the other \
             ways to play, and l to learn it in a minute.\n\
             Everywhere: arrows move, Enter or Space acts, Esc goes back, ? explains, Ctrl-L repaints and Ctrl-C \
             leaves. You can also tap or click. Without arrows or Esc, use j, k and q.\n\
             Press o to see who is online, and to challenge, dare or ignore someone. Press n for your news, \
             and a for the tournaments, past and to come.\n\
             For a screen reader or a program there is line mode: {}{}",
            context.address.ssh("-T ", ""),
            context.address.url("/text").map_or(String::new(), |url| format!(", or {url}")),
        ))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        self.opened_at = None;
        let action = self.act_on(key, context);
        if !matches!(action, Action::Stay | Action::Pass) {
            self.offers_lessons = false;
        }
        if !matches!(action, Action::Stay) {
            self.news.drop_seen();
        }
        action
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, context: &Context) {
        asking.shared(&mut self.asked_overview, (), agenda::overview);
        asking.own(&mut self.asked_agenda, context.offered, agenda::agenda);
        if context.bulletin.live.is_empty() {
            asking.shared(&mut self.recent, (), questions::recent_results);
        }
    }

    fn answered(&mut self) {
        if let Some(overview) = self.asked_overview.answer.take() {
            self.overview = overview;
        }
        let Some(mut agenda) = self.asked_agenda.answer.take() else { return };
        // The items have moved under the cursor.
        if agenda.held.is_some() != self.agenda.held.is_some() {
            self.go_to_top();
        }
        self.news.set_unread(std::mem::take(&mut agenda.unread));
        self.agenda = *agenda;
    }

    fn seen(&mut self, context: &Context) -> Action {
        // With a picture there is the least room, so this much was shown in any case.
        self.news.seen(self.layout(context, true).news())
    }
}
