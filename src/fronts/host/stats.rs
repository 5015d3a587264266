//! Whether the place is alive: how many play each day, and whether they come back.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::flags::JsonFlag;
use super::operator::{Done, Operator, done};
use crate::base::calendar::Day;
use crate::base::text::count;
use crate::fronts::line::Printout;
use crate::matches::{Newcomer, Totals, Turnout, turnout};
use crate::rules::Catalog;

const LONGEST_BAR: u32 = 40;

#[derive(Clone, Copy, Args, Serialize, Deserialize)]
pub struct StatsQuestion {
    /// How many days, up to today
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(i64).range(1..=366))]
    days: i64,
    #[command(flatten)]
    output: JsonFlag,
}

/// The JSON is a promise: fields may only be added.
#[derive(Serialize)]
struct Stats {
    days: Vec<OfDay>,
    returned: Returned,
    games: Vec<OfGame>,
}

#[derive(Serialize)]
struct OfDay {
    day: String,
    players: u32,
    new: u32,
    matches: u32,
}

/// Of the newcomers with a key, before today. A guest cannot be told from a newcomer when they come back.
#[derive(Serialize)]
struct Returned {
    of: usize,
    next_day: Option<f64>,
    in_a_week: Option<f64>,
}

#[derive(Serialize)]
struct OfGame {
    game: &'static str,
    players: u32,
    matches: u32,
}

impl Operator<'_> {
    pub async fn stats(&self, StatsQuestion { days, output }: StatsQuestion) -> Done {
        let zone = self.zone();
        let (today, _) = zone.on_the_wall(self.store().clock().time());
        let days: Vec<_> = (1 - days..=0).map(|ago| today.plus(ago)).collect();
        let midnights: Vec<_> = days.iter().map(|&day| zone.time_at(day, 0)).collect();
        let turnout = self.store().read(move |db| turnout(db, &midnights)).await?;
        let stats = Stats::of(&turnout, &days, self.store().catalog());
        done(Printout::new(stats.chart(), &stats).into_form(output.json))
    }
}

impl Stats {
    fn of(turnout: &Turnout, days: &[Day], catalog: Catalog) -> Self {
        let of_day =
            |(day, &Totals { players, matches }): (&Day, _)| OfDay { day: day.to_string(), players, new: 0, matches };
        let mut days: Vec<_> = days.iter().zip(&turnout.days).map(of_day).collect();
        for newcomer in &turnout.newcomers {
            days[newcomer.first_day].new += 1;
        }
        let of_game = |(game, &Totals { players, matches })| OfGame { game, players, matches };
        let games = catalog.0.iter().map(|game| game.about().id).zip(&turnout.games).map(of_game).collect();
        Self { returned: Returned::of(&turnout.newcomers, days.len() - 1), days, games }
    }

    fn chart(&self) -> String {
        let most = self.days.iter().map(|day| day.players).max().unwrap_or(0).max(LONGEST_BAR);
        let length = |people: u32| (people * LONGEST_BAR).div_ceil(most) as usize;
        let mut lines = vec!["Day         Matches  Players   New  (█ came back, ░ new)".to_owned()];
        for OfDay { day, players, new, matches } in &self.days {
            let bar = "█".repeat(length(*players) - length(*new)) + &"░".repeat(length(*new));
            lines.push(format!("{day} {matches:>8} {players:>8} {new:>5}  {bar}").trim_end().into());
        }
        lines.push(String::new());
        lines.push(self.returned.in_words());
        for OfGame { game, players, matches } in &self.games {
            lines.push(format!("{game}: {}, {}.", count(matches, "match"), count(players, "player")));
        }
        lines.join("\n")
    }
}

impl Returned {
    fn of(newcomers: &[Newcomer], today: usize) -> Self {
        let is_counted = |newcomer: &&Newcomer| !newcomer.is_guest && newcomer.first_day < today;
        let gap = |newcomer: &Newcomer| Some(newcomer.second_day? - newcomer.first_day);
        let gaps: Vec<_> = newcomers.iter().filter(is_counted).map(gap).collect();
        let share_within = |days: usize| {
            let back = gaps.iter().flatten().filter(|&&gap| gap <= days).count();
            (!gaps.is_empty()).then(|| (back as f64 / gaps.len() as f64 * 100.0).round() / 100.0)
        };
        Self { of: gaps.len(), next_day: share_within(1), in_a_week: share_within(7) }
    }

    fn in_words(&self) -> String {
        let Some((next_day, in_a_week)) = self.next_day.zip(self.in_a_week) else {
            return "No newcomer with a key has had a day in which to come back.".into();
        };
        let [next_day, in_a_week] = [next_day, in_a_week].map(|share| share * 100.0);
        let newcomers = count(self.of, "newcomer");
        format!("Of {newcomers} with a key, {next_day:.0}% played the next day, and {in_a_week:.0}% within a week.")
    }
}
