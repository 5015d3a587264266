//! A game's help: the point of it, what is on the board, the keys and their prices, and then the rules in full.

use crate::fronts::screen::context::Context;
use crate::fronts::screen::hooks::way_to_learn;
use crate::fronts::screen::page::{Action, Page, Route};
use crate::fronts::screen::parts::areas::{self, Areas, Shape};
use crate::fronts::screen::parts::scrolling::Scroll;
use crate::fronts::screen::parts::widgets::BACK;
use crate::games::art_of;
use crate::games::screen::Legend;
use crate::rules::Variant;
use crate::term::palette::{ACCENT, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Hint, Key, Painter, Rect, Size, Style, below, centred, columns, wrap};

const MOST_COLUMNS: u16 = 100;
const ICON: Size = Size::new(6, 2);
const KEY_WIDTH: u16 = 9;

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

pub struct RulesPage {
    variant: Variant,
    scroll: Scroll,
}

fn page(window: Size) -> Rect {
    let areas = Areas::of(window, Shape::Painted, false);
    let body = Rect { x: areas.header.x, width: areas.header.width, ..areas.body };
    centred(body, MOST_COLUMNS, body.height)
}

impl RulesPage {
    pub fn route(variant: Variant) -> Route {
        Route::to(move |_| Self { variant, scroll: Scroll::default() })
    }

    fn way_to_learn(&self, context: &Context) -> Option<Action> {
        way_to_learn(self.variant.game, context).filter(|_| !context.is_playing)
    }

    fn blocks(&self, window: Size) -> Vec<Block> {
        let about = self.variant.about();
        let width = page(window).width;
        let text = |text: &str, style| -> Vec<_> {
            wrap(text, width).into_iter().map(|line| Block::Line(line.into(), style)).collect()
        };
        let gap = || Block::Line(String::new(), PLAIN);
        let mut blocks = text(self.variant.point, STRONG);
        blocks.push(gap());
        // In an ordinary window the keys have to fit beneath it.
        let is_spaced = areas::is_narrow(window) || window.height >= 30;
        for entries in art_of(about).legend.chunks(if areas::is_narrow(window) { 1 } else { 2 }) {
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
}

fn draw_legend(canvas: &mut Canvas, area: Rect, entries: &[Legend], is_narrow: bool) {
    let halves = columns(area, if is_narrow { area.width } else { area.width / 2 });
    for (half, Legend { paint, meaning }) in halves.into_iter().zip(entries) {
        let [icon, words] = columns(half, ICON.width);
        paint(&mut Painter::new(canvas, icon));
        canvas.paragraph(words, 0, meaning, PLAIN);
    }
}

impl Page for RulesPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        canvas.line(areas.header, 0).put(&format!("Help: {}", self.variant.title()), ACCENT);
        let mut free = page(context.window);
        let blocks = self.blocks(context.window);
        let length: u16 = blocks.iter().map(Block::height).sum();
        // An icon is never cut in half, which can cost a row.
        let mut hidden = self.scroll.first(length.into(), (free.height - 1).into());
        let is_hidden = |block: &Block| hidden.checked_sub(block.height().into()).map(|left| hidden = left).is_some();
        for block in blocks.into_iter().skip_while(is_hidden) {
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
        let mut hints = self.scroll.hints();
        hints.extend(self.way_to_learn(context).map(|_| Hint::new("l", "learn it")));
        hints.push(BACK);
        hints
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        match key {
            Key::Char('l') if let Some(learn) = self.way_to_learn(context) => learn,
            Key::Enter | Key::Char(' ' | '?') => Action::Back,
            _ if self.scroll.key(key) => Action::Stay,
            _ => Action::Pass,
        }
    }

    fn shape(&self) -> Shape {
        Shape::Painted
    }
}
