//! A game's help: the point of it, what is on the board, the keys and their prices, and then the rules in full.

use crate::game::Discipline;
use crate::games::legend;
use crate::games::screen::Legend;
use crate::term::palette::{ACCENT, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Hint, Key, Painter, Rect, Size, Style, centred};
use crate::tui::action::{Action, Route};
use crate::tui::areas::{self, Areas, Shape, below, columns};
use crate::tui::context::Context;
use crate::tui::page::Page;
use crate::tui::widgets::BACK;

const MOST_COLUMNS: u16 = 100;
const ICON: Size = Size::new(6, 2);
const KEY_WIDTH: u16 = 9;

/// The page scrolls by these.
enum Block {
    Line(String, Style),
    /// Side by side.
    Legend(&'static [Legend]),
    Key([&'static str; 3]),
}

impl Block {
    fn height(&self) -> u16 {
        if let Self::Legend(_) = self { ICON.height } else { 1 }
    }
}

pub struct Rules {
    discipline: Discipline,
    /// How many blocks have gone off the top.
    scrolled: usize,
}

fn page(window: Size) -> Rect {
    let areas = Areas::of(window, Shape::Painted, false);
    let body = Rect { x: areas.header.x, width: areas.header.width, ..areas.body };
    centred(body, MOST_COLUMNS, body.height)
}

impl Rules {
    pub fn new(discipline: Discipline) -> Self {
        Self { discipline, scrolled: 0 }
    }

    fn blocks(&self, window: Size) -> Vec<Block> {
        let about = self.discipline.about();
        let width = usize::from(page(window).width);
        let text = |text: &str, style| -> Vec<_> {
            textwrap::wrap(text, width).into_iter().map(|line| Block::Line(line.into(), style)).collect()
        };
        let gap = || Block::Line(String::new(), PLAIN);
        let mut blocks = text(self.discipline.variant.point, STRONG);
        blocks.push(gap());
        // In an ordinary window the keys have to fit beneath it.
        let is_spaced = areas::is_narrow(window) || window.height >= 30;
        for entries in legend(about).chunks(if areas::is_narrow(window) { 1 } else { 2 }) {
            blocks.push(Block::Legend(entries));
            blocks.extend(is_spaced.then(gap));
        }
        blocks.extend((!is_spaced).then(gap));
        blocks.extend(about.keys.iter().copied().map(Block::Key));
        for paragraph in about.rules.lines() {
            blocks.push(gap());
            blocks.extend(text(paragraph, PLAIN));
        }
        blocks
    }

    /// The first block from which all the rest fit.
    fn most_scrolled(&self, window: Size) -> usize {
        let blocks = self.blocks(window);
        let mut rows = 0;
        let is_too_many = |block: &Block| {
            rows += block.height();
            rows > page(window).height
        };
        blocks.iter().rposition(is_too_many).map_or(0, |index| index + 1)
    }
}

fn draw_legend(canvas: &mut Canvas, area: Rect, entries: &[Legend], is_narrow: bool) {
    let halves = columns(area, if is_narrow { area.width } else { area.width / 2 });
    for (half, Legend { paint, meaning }) in halves.into_iter().zip(entries) {
        let [icon, words] = columns(half, ICON.width);
        paint(&mut Painter::new(canvas, icon));
        canvas.paragraph(words, 0, meaning, PLAIN);
    }
}

impl Page for Rules {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        canvas.line(areas.header, 0).put(&format!("Help: {}", self.discipline.title()), ACCENT);
        let mut free = page(context.window);
        for block in self.blocks(context.window).into_iter().skip(self.scrolled.min(self.most_scrolled(context.window)))
        {
            if block.height() > free.height {
                break;
            }
            let area = Rect { height: block.height(), ..free };
            free = below(free, block.height());
            match block {
                Block::Line(text, style) => drop(canvas.line(area, 0).put(&text, style)),
                Block::Legend(entries) => draw_legend(canvas, area, entries, areas.is_narrow),
                Block::Key([key, meaning, price]) => {
                    let line = Rect { width: area.width.min(56), ..area };
                    canvas.line(line, 0).put(key, STRONG).at(KEY_WIDTH).put(meaning, PLAIN);
                    canvas.right(line, 0, &if price.is_empty() { String::new() } else { format!(" {price}") }, PRIZE);
                }
            }
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let is_long = self.most_scrolled(context.window) > 0;
        let mut hints: Vec<_> =
            [Hint::new("j", "more"), Hint::new("k", "up")].into_iter().filter(|_| is_long).collect();
        hints.extend((!context.is_playing).then_some(Hint::new("l", "learn it")));
        hints.push(BACK);
        hints
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        const LEAP: usize = 6;
        match key {
            Key::Up => self.scrolled = self.scrolled.saturating_sub(LEAP),
            Key::Down => self.scrolled = self.most_scrolled(context.window).min(self.scrolled + LEAP),
            Key::Char('l') if !context.is_playing => return Action::Open(Route::Lessons(Some(self.discipline.game))),
            Key::Enter | Key::Char(' ' | '?') => return Action::Back,
            _ => return Action::Pass,
        }
        Action::Stay
    }

    fn shape(&self) -> Shape {
        Shape::Painted
    }
}
