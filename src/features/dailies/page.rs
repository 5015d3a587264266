//! Today's deals: the player's attempts and streak, beside the chosen game's board.

use std::sync::Arc;
use std::time::Duration;

use super::commands::{self, NewRun};
use super::model::{Attempt, Dailies, Daily};
use super::words;
use crate::features::boards::{self, Board, Score, Scores};
use crate::fronts::screen::{
    Action, Areas, Asked, Asking, BACK, CHOOSE, Context, HELP, Menu, Page, Pressed, Question, Route, dialog, widgets,
};
use crate::session::Entrance;
use crate::term::palette::{GOOD, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Hint, Key, Rect, below, rows};

const BOARD_ROWS: u32 = 25;
/// Of a longer streak, only the number grows.
const MOST_STARS: u32 = 14;

#[derive(Default)]
pub struct DailiesPage {
    asked: Asked<Dailies>,
    dailies: Dailies,
    menu: Menu,
    entries: Asked<Arc<[Score]>, (Board, u32)>,
}

impl DailiesPage {
    fn selected(&self) -> Option<&Daily> {
        self.dailies.games.get(self.menu.selected)
    }

    fn board(&self, context: &Context) -> Option<Board> {
        let variant = boards::daily_variants(context.offered).nth(self.menu.selected)?;
        Some(Board { variant, day: Some(context.bulletin.today) })
    }

    fn draw_today(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        for (index, daily) in self.dailies.games.iter().enumerate() {
            let mut line = self.menu.item(canvas, area, index as u16, index, &daily.variant.title());
            let style = if daily.attempt == Attempt::Unused { GOOD } else { PLAIN };
            line.end(&words::attempt(daily.variant, daily.attempt), style);
        }
        let games = self.dailies.games.len() as u16;
        let mut row = games + u16::from(area.height > games + 3);
        let stars = self.dailies.days_in_a_row().min(MOST_STARS) as usize;
        if context.me.has_key() {
            canvas.line(area, row).put(&words::streak(&self.dailies), if stars > 0 { PRIZE } else { MUTED });
            canvas.line(area, row + 1).put(&"★ ".repeat(stars), PRIZE);
            row += if area.height > 8 { 3 } else { 2 };
        } else {
            row = canvas.paragraph(area, row, "A guest cannot play these. Press Enter to see how to get a key.", PRIZE)
                + 1;
        }
        canvas.line(area, row).put(&words::next_deals(context.time), PLAIN);
        canvas.redraw_in(Duration::from_secs(60 - context.time.0.unsigned_abs() % 60));
    }

    fn draw_yesterday(&self, canvas: &mut Canvas, area: Rect) {
        let Some(daily) = self.selected() else { return };
        let Some((names, winner)) = daily.who_won_yesterday() else {
            let why = if self.dailies.is_yesterday_open {
                "The last runs can still finish."
            } else {
                "Nobody finished yesterday."
            };
            canvas.line(area, 0).put(why, MUTED);
            return;
        };
        let score = daily.variant.unit.of(winner.score);
        canvas.line(area, 0).put("★ ", PRIZE).fit(&format!("{names} won with {score}."), PLAIN);
        canvas.line(area, 1).at(2).put("Press w to watch that run.", MUTED);
        canvas.clickable(area, Key::Char('w'));
    }

    fn begin(&self, board: Board, context: &Context) -> Action {
        match self.selected().map(|daily| daily.attempt) {
            _ if !context.me.has_key() => {
                Question::new("You need a key", words::why_a_key_is_needed(context.address)).ask()
            }
            Some(Attempt::Unused) => {
                Question::only_chance(board.variant, Entrance::by(NewRun(board.variant), None), context).ask()
            }
            Some(Attempt::Unfinished) => Action::Enter(Entrance::Resume(None)),
            _ => Action::Open(Scores::route(board)),
        }
    }
}

impl Page for DailiesPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Dailies", context);
        let padding = u16::from(!areas.is_narrow);
        let [left, right] = areas.pair(areas.body, 42, 13);
        let [today, yesterday] = rows(left, left.height - 4 - 2 * padding);
        let inside = below(canvas.panel(today, &format!("Today, {}", context.bulletin.today)), padding);
        self.draw_today(canvas, inside, context);
        let inside = below(canvas.panel(yesterday, "Yesterday"), padding);
        self.draw_yesterday(canvas, inside);
        if let Some(Board { variant, .. }) = self.board(context) {
            let inside = below(canvas.panel(right, &format!("Today's {}", variant.title())), padding);
            boards::draw_scores(canvas, inside, self.entries.list(), 0, variant.unit, context);
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let verb = match self.selected().map(|daily| daily.attempt) {
            _ if !context.me.has_key() => "get a key",
            Some(Attempt::Used(_)) => "board",
            _ => "play",
        };
        let watch = self.selected().and_then(|daily| daily.yesterdays_winners.first()).map(|_| Hint::new("w", "watch"));
        [CHOOSE, Hint::new("enter", verb)]
            .into_iter()
            .chain(watch)
            .chain([Hint::new("s", "past days"), HELP, BACK])
            .collect()
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        dialog::help(
            "Each game has one deal a day, the same for everyone, and you have one attempt at it. The day changes \
             at midnight UTC, and an hour later its runs can be watched.\n\
             Your streak is the days in a row on which you have played one to its end, won or lost.\n\
             A result to paste to friends is left in your terminal when you leave.",
        )
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        let pressed = self.menu.key(key, self.dailies.games.len());
        let Some(board) = self.board(context) else { return Action::Pass };
        let winner = self.selected().and_then(|daily| daily.yesterdays_winners.first());
        match (pressed, key, winner) {
            (Pressed::Chose(_), ..) => self.begin(board, context),
            (_, Key::Char('w'), Some(winner)) => Action::Enter(Entrance::Replay(winner.match_id.clone())),
            (_, Key::Char('s') | Key::Left, _) => {
                Action::Open(Scores::route(Board { day: board.day.map(|day| day.plus(-1)), ..board }))
            }
            _ => boards::clicked_score(key, self.entries.list()).unwrap_or(Action::Pass),
        }
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, context: &Context) {
        if let Some(board) = self.board(context) {
            asking.shared(&mut self.entries, (board, BOARD_ROWS), boards::first);
        }
        asking.live(&mut self.asked, (), commands::list);
    }

    fn answered(&mut self) {
        if let Some(dailies) = self.asked.answer.take() {
            self.dailies = dailies;
        }
    }
}
