//! Today's deals: the player's attempts and streak, beside the chosen game's board.

use std::time::Duration;

use crate::features::boards::{Board, Score};
use crate::features::dailies::{Attempt, Dailies, Daily};
use crate::fronts::screen::action::{Action, Question, Route};
use crate::fronts::screen::areas::{Areas, below, rows};
use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::Page;
use crate::fronts::screen::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::session::{Entrance, Opponent, Query, Report, tidings};
use crate::term::palette::{GOOD, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Hint, Key, Rect};

const BOARD_ROWS: u32 = 25;
/// Of a longer streak, only the number grows.
const MOST_STARS: u32 = 14;

#[derive(Default)]
pub struct DailiesPage {
    dailies: Dailies,
    menu: Menu,
    entries: Vec<Score>,
}

impl DailiesPage {
    fn selected(&self) -> Option<&Daily> {
        self.dailies.games.get(self.menu.selected)
    }

    fn board(&self, context: &Context) -> Option<Board> {
        let discipline = context.offered.dailies().nth(self.menu.selected)?;
        Some(Board { discipline, day: Some(context.bulletin.today) })
    }

    fn draw_today(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        for (index, daily) in self.dailies.games.iter().enumerate() {
            let mut line = self.menu.item(canvas, area, index as u16, index, &daily.discipline.title());
            let style = if daily.attempt == Attempt::Unused { GOOD } else { PLAIN };
            line.end(&tidings::attempt(daily.discipline, daily.attempt), style);
        }
        let mut row = self.dailies.games.len() as u16 + 1;
        let stars = self.dailies.days_in_a_row().min(MOST_STARS) as usize;
        if context.me.has_key() {
            canvas.line(area, row).put(&tidings::streak(&self.dailies), if stars > 0 { PRIZE } else { MUTED });
            canvas.line(area, row + 1).put(&"★ ".repeat(stars), PRIZE);
            row += if area.height > 8 { 3 } else { 2 };
        } else {
            row = canvas.paragraph(area, row, "A guest cannot play these. Press Enter to see how to get a key.", PRIZE)
                + 1;
        }
        canvas.line(area, row).put(&tidings::next_deals(context.time), PLAIN);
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
        let score = daily.discipline.variant.unit.of(winner.score);
        canvas.line(area, 0).put("★ ", PRIZE).fit(&format!("{names} won with {score}."), PLAIN);
        canvas.line(area, 1).at(2).put("Press w to watch that run.", MUTED);
        canvas.clickable(area, Key::Char('w'));
    }

    fn begin(&self, board: Board, context: &Context) -> Action {
        match self.selected().map(|daily| daily.attempt) {
            _ if !context.me.has_key() => {
                Question::new("You need a key", tidings::why_dailies_need_a_key(context.address)).ask()
            }
            Some(Attempt::Unused) => {
                let text = format!("Everyone gets the same {} today, and one attempt at it.", board.discipline.title());
                let begin = Action::Go(Entrance::play(board.discipline, Opponent::Daily));
                Question::new("Daily run", text).choice("Not yet", Action::Back).choice("Begin my attempt", begin).ask()
            }
            Some(Attempt::Unfinished) => Action::Enter(Entrance::Resume(None)),
            _ => Action::Open(Route::Scores(board)),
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
        if let Some(Board { discipline, .. }) = self.board(context) {
            let inside = below(canvas.panel(right, &format!("Today's {}", discipline.title())), padding);
            widgets::scores(canvas, inside, &self.entries, discipline.variant.unit, context);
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
        widgets::help(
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
                Action::Open(Route::Scores(Board { day: board.day.map(|day| day.plus(-1)), ..board }))
            }
            _ => widgets::clicked_score(key, &self.entries).unwrap_or(Action::Pass),
        }
    }

    fn queries(&self, context: &Context) -> Vec<Query> {
        let board = self.board(context).map(|board| Query::top(board, BOARD_ROWS));
        [Query::Dailies(context.bulletin.today)].into_iter().chain(board).collect()
    }

    fn receive(&mut self, report: Report) {
        match report {
            Report::Dailies(dailies) => self.dailies = dailies,
            Report::Leaderboard(board) => self.entries = board.entries,
            _ => {}
        }
    }
}
