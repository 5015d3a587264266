//! Browsing the leaderboards and the ratings.

use crate::game::{About, Discipline};
use crate::model::{Best, Board, Rated};
use crate::session::{Leaderboard, Query, Report};
use crate::term::palette::{ACCENT, MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key};
use crate::tui::action::Action;
use crate::tui::areas::{Areas, below, columns, rows};
use crate::tui::context::Context;
use crate::tui::page::Page;
use crate::tui::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};

const ROWS: u32 = 25;

#[derive(Clone, Copy)]
enum Tab {
    Board(Discipline),
    Daily(Discipline),
    Ratings(&'static About),
}

enum Contents {
    Scores(Leaderboard),
    Ratings(Vec<Rated>),
}

pub struct Scores {
    tabs: Vec<Tab>,
    menu: Menu,
    contents: Contents,
    best: Option<Best>,
}

impl Scores {
    pub fn new(context: &Context) -> Self {
        let catalog = context.catalog;
        let boards = catalog.disciplines().filter(|each| each.variant.has_leaderboard()).map(Tab::Board);
        let rated = catalog
            .0
            .iter()
            .map(|game| game.about())
            .filter(|about| about.variants.iter().any(|variant| variant.rated));
        let tabs = boards.chain(catalog.daily().map(Tab::Daily)).chain(rated.map(Tab::Ratings)).collect();
        Self { tabs, menu: Menu::default(), contents: Contents::Ratings(Vec::new()), best: None }
    }

    pub fn daily(context: &Context) -> Self {
        let mut page = Self::new(context);
        page.menu.selected = page.tabs.iter().position(|tab| matches!(tab, Tab::Daily(_))).unwrap_or(0);
        page
    }
}

impl Page for Scores {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Scores", context);
        let [left, right] = columns(areas.body, 28);
        let inside = canvas.panel(left, "Boards");
        for (index, tab) in self.tabs.iter().enumerate() {
            let (label, gap) = match tab {
                Tab::Board(discipline) => (discipline.title(), 1),
                Tab::Daily(_) => ("Daily run".into(), 1),
                Tab::Ratings(about) => (format!("{} ratings", about.title), 2),
            };
            self.menu.item(canvas, inside, index as u16 + gap, index, &label);
        }
        match &self.contents {
            Contents::Scores(Leaderboard { board, entries, .. }) => {
                let inside = canvas.panel(right, &board.title());
                let [list, foot] = rows(below(inside, 1), inside.height - 3);
                let variant = board.discipline.variant;
                widgets::scores(canvas, list, entries, variant.unit, context);
                match self.best {
                    Some(best) => canvas
                        .line(foot, 1)
                        .put(&format!("Your best: {}, ranked {}", variant.unit.of(best.score), best.rank), ACCENT),
                    None => canvas.line(foot, 1).put("You have no score here yet.", MUTED),
                };
                canvas.right(foot, 1, &variant.par.map_or(String::new(), |par| format!("par {par:.1}")), MUTED);
            }
            Contents::Ratings(entries) => {
                let inside = canvas.panel(right, "Ratings");
                let [list, foot] = rows(below(inside, 1), inside.height - 3);
                for (row, entry) in (0..).zip(entries) {
                    let is_own = context.me.player().is_some_and(|player| player.name == entry.name);
                    let mut line = canvas.line(list, row);
                    line.put(&entry.rank.to_string(), MUTED)
                        .at(3)
                        .put(&entry.name, if is_own { ACCENT } else { PLAIN });
                    line.at(list.width - 5).put(&entry.rating.to_string(), STRONG);
                }
                canvas.line(list, 0).put(if entries.is_empty() { "Nobody is rated yet." } else { "" }, MUTED);
                canvas.line(foot, 1).put("? marks a provisional rating.", MUTED);
            }
        }
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        vec![CHOOSE, HELP, BACK]
    }

    fn help(&self, _context: &Context) -> Option<String> {
        Some(
            "Of two equal scores, the older ranks first. One name may hold several places.\n\
             Ratings start at 1500, and move in matches of skill between two players who both have SSH keys."
                .into(),
        )
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        match self.menu.key(key, self.tabs.len()) {
            Pressed::Other => Action::Pass,
            _ => Action::Stay,
        }
    }

    fn queries(&self, context: &Context) -> Vec<Query> {
        let board = match self.tabs[self.menu.selected] {
            Tab::Board(discipline) => Board::of(discipline),
            Tab::Daily(discipline) => Board { discipline, day: Some(context.bulletin.today) },
            Tab::Ratings(game) => return vec![Query::Ratings { game, limit: ROWS }],
        };
        vec![Query::Top { board, limit: ROWS }, Query::OwnBest(board)]
    }

    fn receive(&mut self, report: Report) {
        match report {
            Report::Leaderboard(board) => self.contents = Contents::Scores(board),
            Report::OwnBest(best) => self.best = best,
            Report::Ratings { entries, .. } => self.contents = Contents::Ratings(entries),
            _ => {}
        }
    }
}
