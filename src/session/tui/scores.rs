//! Browsing the leaderboards and the ratings.

use async_trait::async_trait;

use super::page::{Frame, Nav, Outcome, Page};
use super::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::calendar::Day;
use crate::game::{About, Discipline};
use crate::refusal::Refusal;
use crate::session::visitor::{Event, Visitor};
use crate::store::{Best, Board, Rated, Score};
use crate::term::palette::{ACCENT, MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key};

const ROWS: u32 = 25;

#[derive(Clone, Copy)]
enum Tab {
    Board(Discipline),
    Daily(Discipline),
    Ratings(&'static About),
}

enum Contents {
    Scores(Board, Vec<Score>, Option<Best>),
    Ratings(Vec<Rated>),
}

pub struct Scores {
    tabs: Vec<Tab>,
    menu: Menu,
    contents: Contents,
    /// The bulletin's version of the scores, and its day, when the contents were read.
    read_at: Option<(u64, Day)>,
}

impl Scores {
    pub fn new(visitor: &Visitor) -> Self {
        let catalog = visitor.arcade.catalog;
        let boards = catalog.disciplines().filter(|each| each.variant.leaderboard).map(Tab::Board);
        let rated = catalog
            .0
            .iter()
            .map(|game| game.about())
            .filter(|about| about.variants.iter().any(|variant| variant.rated));
        let tabs = boards.chain(catalog.daily().map(Tab::Daily)).chain(rated.map(Tab::Ratings)).collect();
        Self { tabs, menu: Menu::default(), contents: Contents::Ratings(Vec::new()), read_at: None }
    }

    pub fn daily(visitor: &Visitor) -> Self {
        let mut page = Self::new(visitor);
        page.menu.selected = page.tabs.iter().position(|tab| matches!(tab, Tab::Daily(_))).unwrap_or(0);
        page
    }
}

#[async_trait]
impl Page for Scores {
    fn draw(&self, visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        widgets::header(canvas, frame, "Scores", visitor);
        let (left, right) = widgets::columns(frame.body, 28);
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
            Contents::Scores(board, entries, best) => {
                let inside = canvas.panel(right, &board.title());
                let (list, foot) = widgets::rows(widgets::rows(inside, 1).1, inside.height - 3);
                let variant = board.discipline.variant;
                widgets::scores(canvas, list, entries, variant.unit, visitor);
                match best {
                    Some(best) => canvas
                        .line(foot, 1)
                        .put(&format!("Your best: {}, ranked {}", variant.unit.of(best.score), best.rank), ACCENT),
                    None => canvas.line(foot, 1).put("You have no score here yet.", MUTED),
                };
                canvas.right(foot, 1, &variant.par.map_or(String::new(), |par| format!("par {par:.1}")), MUTED);
            }
            Contents::Ratings(entries) => {
                let inside = canvas.panel(right, "Ratings");
                let (list, foot) = widgets::rows(widgets::rows(inside, 1).1, inside.height - 3);
                for (row, entry) in (0..).zip(entries) {
                    let is_own = visitor.player().is_some_and(|player| player.name == entry.name);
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

    fn hints(&self, _visitor: &Visitor) -> Vec<Hint> {
        vec![CHOOSE, HELP, BACK]
    }

    fn help(&self, _visitor: &Visitor) -> Option<String> {
        Some(
            "Of two equal scores, the older ranks first. One name may hold several places.\n\
             Ratings start at 1500, and move in matches of skill between two players who both have SSH keys."
                .into(),
        )
    }

    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome {
        match self.menu.key(key, self.tabs.len()) {
            Pressed::Other => Ok(Nav::Pass),
            _ => self.refresh(visitor).await.map(|()| Nav::Stay),
        }
    }

    async fn hear(&mut self, _event: &Event, visitor: &mut Visitor) -> Outcome {
        let bulletin = visitor.bulletin();
        if self.read_at != Some((bulletin.scores_version, bulletin.today)) {
            self.refresh(visitor).await?;
        }
        Ok(Nav::Stay)
    }

    async fn refresh(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        let (store, bulletin) = (&visitor.arcade.store, visitor.bulletin());
        self.read_at = Some((bulletin.scores_version, bulletin.today));
        let board = match self.tabs[self.menu.selected] {
            Tab::Board(discipline) => Board::of(discipline),
            Tab::Daily(discipline) => Board { discipline, day: Some(bulletin.today) },
            Tab::Ratings(about) => {
                self.contents = Contents::Ratings(store.ratings(about.id, ROWS).await?);
                return Ok(());
            }
        };
        let best = match visitor.player() {
            Some(player) => store.best(board, player.id).await?,
            None => None,
        };
        self.contents = Contents::Scores(board, store.top(board, ROWS).await?, best);
        Ok(())
    }
}
