//! Browsing the leaderboards and the ratings. Any score opens as a replay.

use std::ops::Range;

use super::model::{Best, Board, Filter, Leaderboard, Score, daily_variants};
use super::{commands, table};
use crate::base::calendar::Day;
use crate::features::ratings::{self, Rated};
use crate::fronts::screen::{
    Action, Areas, Asked, Asking, BACK, CHOOSE, Context, HELP, Menu, Page, Pressed, Route, dialog, widgets,
};
use crate::rules::{About, Variant};
use crate::session::Entrance;
use crate::term::palette::{ACCENT, MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key, Rect, below, columns, rows};

const ROWS: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Board(Variant),
    Daily(Variant),
    Ratings(&'static About),
}

pub struct Scores {
    tabs: Vec<Tab>,
    menu: Menu,
    /// Set while the cursor is among the scores.
    cursor: Option<Menu>,
    filter: Filter,
    day: Day,
    scores: Asked<Leaderboard, (Board, Filter, u32)>,
    ratings: Asked<Vec<Rated>, (&'static About, u32)>,
    best: Asked<Option<Best>, Board>,
}

impl Scores {
    pub fn route(board: Board) -> Route {
        Route::to(move |context| Self::new(board, context))
    }

    fn new(board: Board, context: &Context) -> Self {
        let catalog = context.catalog;
        let mut tabs: Vec<_> = catalog.variants().filter(|each| each.has_leaderboard()).map(Tab::Board).collect();
        tabs.extend(daily_variants(catalog).map(Tab::Daily));
        let games = catalog.0.iter().map(|game| game.about());
        tabs.extend(games.filter(|about| about.variants.iter().any(|variant| variant.rated)).map(Tab::Ratings));
        let wanted = if board.day.is_some() { Tab::Daily(board.variant) } else { Tab::Board(board.variant) };
        Self {
            menu: Menu::at(tabs.iter().position(|&tab| tab == wanted).unwrap_or(0)),
            tabs,
            cursor: None,
            filter: Filter::default(),
            day: board.day.unwrap_or(context.bulletin.today),
            scores: Asked::default(),
            ratings: Asked::default(),
            best: Asked::default(),
        }
    }

    fn tab(&self) -> Tab {
        self.tabs[self.menu.selected]
    }

    fn leaderboard(&self) -> Option<&Leaderboard> {
        self.scores.answer.as_ref().filter(|_| !matches!(self.tab(), Tab::Ratings(_)))
    }

    fn entries(&self) -> &[Score] {
        self.leaderboard().map_or(&[], |board| &board.entries)
    }

    fn length(&self) -> usize {
        self.leaderboard().map_or(self.ratings.list().len(), |board| board.entries.len())
    }

    /// Returns the rows that are in sight.
    fn draw_cursor(&self, canvas: &mut Canvas, list: Rect) -> Range<usize> {
        let visible = self.cursor.as_ref().unwrap_or(&Menu::default()).visible(self.length(), list.height);
        if let Some(cursor) = self.cursor.as_ref().filter(|cursor| visible.contains(&cursor.selected)) {
            canvas.line(list, (cursor.selected - visible.start) as u16).put("▸", ACCENT);
        }
        visible
    }

    fn draw_ratings(&self, canvas: &mut Canvas, area: Rect, entries: &[Rated], context: &Context) {
        let inside = canvas.panel(area, "Ratings");
        let [list, foot] = list_and_foot(inside);
        let visible = self.draw_cursor(canvas, list);
        let list = columns(list, 1)[1];
        for (row, entry) in (0..).zip(&entries[visible]) {
            let is_own = context.me.player().is_some_and(|player| player.name.get() == entry.name);
            let mut line = canvas.line(list, row);
            line.put(&entry.rank.to_string(), MUTED).tab(3).put(&entry.name, if is_own { ACCENT } else { PLAIN });
            line.at(list.width - 5).put(&entry.rating.to_string(), STRONG);
        }
        canvas.line(list, 0).put(if entries.is_empty() { "Nobody is rated yet." } else { "" }, MUTED);
        canvas.line(foot, 1).put("? marks a provisional rating.", MUTED);
    }

    fn draw_scores(&self, canvas: &mut Canvas, area: Rect, shown: &Leaderboard, context: &Context) {
        let inside = canvas.panel(area, &format!("{}{}", shown.board.title(), shown.filter.label()));
        let [list, foot] = list_and_foot(inside);
        let variant = shown.board.variant;
        let visible = self.draw_cursor(canvas, list);
        table::draw_scores(
            canvas,
            columns(list, 1)[1],
            &shown.entries[visible.clone()],
            visible.start,
            variant.unit,
            context,
        );
        let label = if shown.filter == Filter::default() { "Your best" } else { "Your best ever" };
        match self.best.answer.flatten() {
            Some(best) => canvas
                .line(foot, 1)
                .put(&format!("{label}: {}, ranked {}", variant.unit.of(best.score), best.rank), ACCENT),
            None => canvas.line(foot, 1).put("You have no score here yet.", MUTED),
        };
        canvas.right(foot, 0, &variant.par.map_or(String::new(), |par| format!("par {par:.1}")), MUTED);
    }

    /// Another month or day, or another choice of scores. False if the key is not one for that.
    fn refine(&mut self, key: &Key, today: Day) -> bool {
        match (self.tab(), key, self.filter.month) {
            (Tab::Board(_), Key::Char('b'), _) => self.filter.best = !self.filter.best,
            (Tab::Board(_), Key::Char('m'), month) => self.filter.month = month.is_none().then_some(today.month()),
            (Tab::Board(_), Key::Left, Some(month)) => self.filter.month = Some(month.previous()),
            (Tab::Board(_), Key::Right, Some(month)) => self.filter.month = Some(month.next().min(today.month())),
            (Tab::Daily(_), Key::Left, _) => self.day = self.day.plus(-1),
            (Tab::Daily(_), Key::Right, _) => self.day = self.day.plus(1).min(today),
            _ => return false,
        }
        true
    }
}

/// The foot has two rows.
fn list_and_foot(inside: Rect) -> [Rect; 2] {
    let padding = u16::from(inside.height > 12);
    rows(below(inside, padding), inside.height - 2 - padding)
}

impl Page for Scores {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Scores", context);
        let [left, right] = areas.pair(areas.body, 28, 5);
        let inside = canvas.panel(left, "Boards");
        let has_gaps = usize::from(inside.height) >= self.tabs.len() + 3;
        for (row, index) in (0..).zip(self.menu.visible(self.tabs.len(), inside.height)) {
            let (label, gaps) = match self.tabs[index] {
                Tab::Board(variant) => (variant.title(), 1),
                Tab::Daily(variant) => (format!("Daily {}", variant.about().short_title()), 2),
                Tab::Ratings(about) => (format!("{} ratings", about.title), 3),
            };
            self.menu.item(canvas, inside, row + if has_gaps { gaps } else { 0 }, index, &label);
        }
        match self.leaderboard() {
            Some(shown) => self.draw_scores(canvas, right, shown, context),
            None => self.draw_ratings(canvas, right, self.ratings.list(), context),
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        let mut hints = vec![CHOOSE];
        if !self.entries().is_empty() {
            hints.push(Hint::new("enter", if self.cursor.is_some() { "replay" } else { "rows" }));
        }
        match self.tab() {
            Tab::Board(_) => {
                hints.push(Hint::new("m", if self.filter.month.is_some() { "all time" } else { "this month" }));
                hints.extend(self.filter.month.map(|_| Hint::new("←→", "month")));
                hints.push(Hint::new("b", if self.filter.best { "all rows" } else { "one each" }));
            }
            Tab::Daily(_) => hints.push(Hint::new("←→", "day")),
            Tab::Ratings(_) => {}
        }
        hints.extend([HELP, BACK]);
        hints
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        dialog::help(
            "Of two equal scores, the older ranks first. One name may hold several places, until you press b. Press \
             m for this month's scores alone, and Enter to choose a row and replay it.\n\
             Ratings start at 1500, and move in matches of skill between two players who are not guests.",
        )
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        if let Some(replay) = table::clicked_score(key, self.entries()) {
            return replay;
        }
        if self.refine(key, context.bulletin.today) || *key == Key::Esc && self.cursor.is_some() {
            self.cursor = None;
            return Action::Stay;
        }
        let length = self.length();
        if let Some(cursor) = self.cursor.as_mut().filter(|_| !matches!(key, Key::Pick(_))) {
            let Pressed::Chose(index) = cursor.key(key, length) else { return Action::Pass };
            let replay = |score: &Score| Action::Enter(Entrance::Replay(score.match_id.clone()));
            return self.entries().get(index).map_or(Action::Stay, replay);
        }
        self.menu.key(key, self.tabs.len());
        self.cursor = (key.acts() && length > 0).then(Menu::default);
        Action::Pass
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, _context: &Context) {
        let (board, filter) = match self.tab() {
            Tab::Board(variant) => (Board::of(variant), self.filter),
            Tab::Daily(variant) => (Board { variant, day: Some(self.day) }, Filter::default()),
            Tab::Ratings(game) => {
                return asking.shared(&mut self.ratings, (game, ROWS), ratings::strongest);
            }
        };
        asking.shared(&mut self.scores, (board, filter, ROWS), commands::look_up);
        asking.live(&mut self.best, board, |session| commands::own_best(session, board));
    }
}
