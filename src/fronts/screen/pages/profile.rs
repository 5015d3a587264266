//! Your dailies, ratings and bests, the bots that you have beaten, and your history, from which any match replays.

use crate::base::text::count;
use crate::features::agenda::Profile;
use crate::features::coach::Form;
use crate::features::dailies::Attempt;
use crate::fronts::screen::action::{Action, Route};
use crate::fronts::screen::areas::{self, Areas, columns, rows};
use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::Page;
use crate::fronts::screen::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::model::Played;
use crate::rules::{About, Level};
use crate::session::{Entrance, Query, Report, tidings, words};
use crate::term::palette::{BAD, GOOD, MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key, Rect};

/// Matches are read this many at a time.
const BATCH: u32 = 48;

#[derive(Default)]
pub struct ProfilePage {
    profile: Profile,
    history: Vec<Played>,
    /// How many newer matches come before this batch.
    skipped: u32,
    /// Counts the presses that turn to the next section.
    section: usize,
    menu: Menu,
}

impl ProfilePage {
    /// Each has a heading, and lines of a label and a value.
    fn sections(&self) -> Vec<(&'static str, Vec<(String, String)>)> {
        let Profile { ratings, bests, dailies, bots_beaten, form, .. } = &self.profile;
        let mut daily_lines = vec![
            ("Streak".into(), format!("{}, best {}", count(dailies.days_in_a_row(), "day"), dailies.streak.longest)),
            ("Played".into(), dailies.streak.runs.to_string()),
        ];
        for daily in dailies.games.iter().filter(|daily| daily.attempt != Attempt::Unused) {
            daily_lines
                .push((daily.discipline.about().title.into(), tidings::attempt(daily.discipline, daily.attempt)));
        }
        let beaten = |(about, levels): &(&About, Vec<Level>)| {
            let names: Vec<_> = levels.iter().map(|level| level.name()).collect();
            (about.title.into(), if names.is_empty() { "none yet".into() } else { names.join(" ") })
        };
        let mut sections = vec![
            ("Dailies", daily_lines),
            ("Bots beaten", bots_beaten.iter().map(beaten).collect()),
            ("Ratings", ratings.iter().map(|(about, rating)| (about.title.into(), rating.to_string())).collect()),
            (
                "Best scores and ranks",
                bests.iter().map(|(each, best)| (each.title(), format!("{} #{}", best.score, best.rank))).collect(),
            ),
        ];
        let trend = |form: &Form| (form.game.title.into(), words::form_in_short(form));
        sections.push(("Form: what better play would save", form.iter().map(trend).collect()));
        sections.retain(|(_, lines)| !lines.is_empty());
        sections
    }

    /// In two columns, above the history. A narrow window shows one section at a time.
    fn draw_summary(&self, canvas: &mut Canvas, areas: Areas, name: &str) -> Rect {
        let mut sections = self.sections();
        if areas.is_narrow {
            sections = vec![sections.swap_remove(self.section % sections.len())];
        }
        let height_of = |column: &[(&str, Vec<_>)]| column.iter().map(|(_, lines)| lines.len() as u16 + 1).sum::<u16>();
        let to_a_column = sections.len().div_ceil(2);
        let height = sections.chunks(to_a_column).map(height_of).max().unwrap_or(0);
        let [summary, rest] = rows(areas.body, (height + 2).min(areas.body.height - 4));
        let inside = canvas.panel(summary, &format!("{name}: {}", words::record_of(&self.profile)));
        let column_width = if areas.is_narrow { inside.width } else { inside.width / 2 - 3 };
        for (column, sections) in columns(inside, inside.width / 2).into_iter().zip(sections.chunks(to_a_column)) {
            let mut free = Rect { width: column_width, ..column }.rows();
            for (heading, lines) in sections {
                canvas.line(free.next().unwrap_or_default(), 0).put(heading, STRONG);
                for ((label, value), line) in lines.iter().zip(&mut free) {
                    canvas.line(line, 0).at(2).put(label, MUTED);
                    canvas.right(line, 0, value, PLAIN);
                }
            }
        }
        rest
    }

    fn may_have_older(&self) -> bool {
        self.history.len() == BATCH as usize
    }
}

impl Page for ProfilePage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let Some(player) = context.me.player() else { return };
        widgets::header(canvas, areas, "Profile", context);
        let rest = self.draw_summary(canvas, areas, &player.name);
        let inside = canvas.panel(rest, "History");
        canvas.line(inside, 0).put(if self.history.is_empty() { "No finished matches yet." } else { "" }, MUTED);
        for (row, index) in (0..).zip(self.menu.visible(self.history.len(), inside.height)) {
            let played = &self.history[index];
            let (word, detail) = words::played(played, player.id);
            let style = match word {
                "won" => GOOD,
                "lost" => BAD,
                _ => MUTED,
            };
            let discipline = played.fixture.discipline;
            let (title, column) =
                if areas.is_narrow { (discipline.about().title.into(), 13) } else { (discipline.title(), 20) };
            let mut line = self.menu.item(canvas, inside, row, index, &title);
            line.at(column)
                .put(word, style)
                .put(" ", PLAIN)
                .fit(&detail, PLAIN)
                .end(&played.at.day().to_string(), MUTED);
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let older = (self.may_have_older() || self.skipped > 0).then_some(Hint::new("←→", "page"));
        let keys = context.me.has_key().then_some(Hint::new("k", "keys"));
        let more = areas::is_narrow(context.window).then_some(Hint::new("m", "more"));
        [CHOOSE, Hint::new("enter", "replay")]
            .into_iter()
            .chain(more)
            .chain(older)
            .chain(keys)
            .chain([HELP, BACK])
            .collect()
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        widgets::help(
            "Choose a match to replay it, forward and back.\n\
             A rating with a ? is provisional: it needs more matches to settle.\n\
             Form is what better play would have saved in your last five matches, against the five before: turns in \
             Boat Race, slips in ten pairs in Memory, and points in the Dungeon. Less is better.",
        )
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        self.skipped = match (self.menu.key(key, self.history.len()), key) {
            (Pressed::Chose(index), _) => return Action::Go(Entrance::Replay(self.history[index].fixture.id.clone())),
            (_, Key::Char('k')) => return Action::Open(Route::Keys),
            (_, Key::Char('m')) => {
                self.section += 1;
                return Action::Stay;
            }
            (_, Key::Right) if self.may_have_older() => self.skipped + BATCH,
            (_, Key::Left) => self.skipped.saturating_sub(BATCH),
            _ => return Action::Pass,
        };
        self.menu = Menu::default();
        Action::Stay
    }

    fn queries(&self, _context: &Context) -> Vec<Query> {
        vec![Query::Profile(None), Query::History { name: None, skip: self.skipped, limit: BATCH }]
    }

    fn receive(&mut self, report: Report) {
        match report {
            Report::Profile { profile, .. } => self.profile = profile,
            Report::History { matches, .. } => self.history = matches,
            _ => {}
        }
    }
}
