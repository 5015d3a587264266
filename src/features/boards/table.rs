//! A board's rows on the full screen, and the Top 5 that stands beside a game.

use std::sync::Arc;

use super::commands;
use super::model::{Board, Score, TOP_FIVE};
use crate::fronts::screen::{Action, Asked, Asking, Context, GamePanel, ScreenHooks};
use crate::rules::{Unit, Variant};
use crate::session::Entrance;
use crate::term::palette::{ACCENT, MUTED, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Key, Rect, below, width};

/// Clicks on a leaderboard's rows are numbered from here, clear of any menu's.
const SCORE_PICKS: usize = 1000;

pub struct Hooks;

impl ScreenHooks for Hooks {
    fn game_panel(&self) -> Option<Box<dyn GamePanel>> {
        Some(Box::<TopFive>::default())
    }
}

#[derive(Default)]
struct TopFive(Asked<Arc<[Score]>, (Board, u32)>);

impl GamePanel for TopFive {
    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, variant: Variant) {
        asking.shared(&mut self.0, (Board::of(variant), TOP_FIVE), commands::first);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, variant: Variant, context: &Context) {
        draw_top_five(canvas, area, variant, self.0.list(), context);
    }

    fn clicked(&self, key: &Key) -> Option<Action> {
        clicked_score(key, self.0.list())
    }
}

/// A variant's best five, beneath a heading.
pub fn draw_top_five(canvas: &mut Canvas, area: Rect, variant: Variant, entries: &[Score], context: &Context) {
    let is_whole_game = variant == context.catalog.featured() || variant.about().variants.len() == 1;
    let title = if is_whole_game { variant.about().title.into() } else { variant.title() };
    canvas.line(area, 0).put(&format!("Top 5 · {title}"), PRIZE);
    let inside = below(area, 1);
    if let Some(reason) = variant.unranked_because {
        canvas.paragraph(inside, 0, reason, MUTED);
    } else {
        draw_scores(canvas, inside, entries, 0, variant.unit, context);
    }
}

/// The replay of the row that `key` is a click on.
pub fn clicked_score(key: &Key, entries: &[Score]) -> Option<Action> {
    let Key::Pick(pick) = *key else { return None };
    let entry = entries.get(pick.checked_sub(SCORE_PICKS)?)?;
    Some(Action::Enter(Entrance::Replay(entry.match_id.clone())))
}

/// A leaderboard's rows, with the visitor's own marked. So many rows above them are scrolled out of sight.
pub fn draw_scores(canvas: &mut Canvas, area: Rect, entries: &[Score], above: usize, unit: Unit, context: &Context) {
    if entries.is_empty() {
        canvas.line(area, 0).put("No scores yet.", MUTED);
        canvas.line(area, 1).put("The first place is free.", MUTED);
    }
    let rank_width = entries.last().map_or(0, |last| width(&last.rank.to_string())) + 1;
    for (row, entry) in (0..area.height).zip(entries) {
        let is_own = context.me.id() == Some(entry.player);
        canvas
            .clickable(Rect { y: area.y + row, height: 1, ..area }, Key::Pick(SCORE_PICKS + above + usize::from(row)));
        let mut line = canvas.line(area, row);
        line.put(&entry.rank.to_string(), if entry.rank == 1 { PRIZE } else { MUTED });
        line.at(rank_width).put(&entry.name, if is_own { ACCENT } else { PLAIN });
        let guest = if entry.guest && line.room() > 12 { " guest" } else { "" };
        line.put(guest, MUTED);
        let score = Some(unit.of(entry.score)).filter(|score| width(score) < line.room());
        let score = score.unwrap_or_else(|| entry.score.to_string());
        line.end(&score, if entry.rank == 1 { PRIZE } else { STRONG });
    }
}
