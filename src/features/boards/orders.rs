//! Showing, resetting and correcting the leaderboards.

use clap::{Args, Subcommand};
use serde::{Deserialize, Serialize};

use super::model::{Board, Filter};
use super::naming::BoardWords;
use super::resets::{self, Counts, Scope};
use super::{commands, sql, words};
use crate::base::refusal::Result;
use crate::base::text::{count, listed};
use crate::fronts::host::{Answer, Consent, Done, Operator, TableFlags, csv, done};
use crate::model::MatchId;

#[derive(Clone, Subcommand, Serialize, Deserialize)]
pub enum LeaderboardAct {
    /// Print a leaderboard
    Show {
        #[command(flatten)]
        board: BoardName,
        /// That day's daily challenge
        #[arg(long, value_name = "2026-12-24")]
        day: Option<String>,
        /// Only that UTC month's scores, by default this one's
        #[arg(long, value_name = "2026-12", num_args = 0..=1, default_missing_value = "")]
        month: Option<String>,
        /// One row for each player
        #[arg(long)]
        best: bool,
        /// How many places
        #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
        limit: u32,
        #[command(flatten)]
        output: TableFlags,
    },
    /// Hide the scores of one board, one game or, with no game, every board
    Reset {
        #[command(flatten)]
        board: BoardName,
        /// Also delete the ratings, which cannot be undone
        #[arg(long)]
        ratings: bool,
        #[command(flatten)]
        consent: Consent,
    },
    /// Take back the last reset, keeping the scores set since
    Undo,
    /// Strike one match's scores for good
    #[command(name = "remove")]
    Strike {
        #[arg(value_name = "MATCH")]
        id: String,
        #[command(flatten)]
        consent: Consent,
    },
}

#[derive(Clone, Args, Serialize, Deserialize)]
pub struct BoardName {
    pub game: Option<String>,
    pub variant: Option<String>,
    /// The daily challenge
    #[arg(long)]
    pub daily: bool,
}

impl LeaderboardAct {
    pub fn consent(&self) -> Option<Consent> {
        if let Self::Reset { consent, .. } | Self::Strike { consent, .. } = self { Some(*consent) } else { None }
    }
}

impl BoardName {
    fn words(&self) -> BoardWords<'_> {
        BoardWords {
            game: self.game.as_deref(),
            variant: self.variant.as_deref(),
            daily: self.daily,
            ..Default::default()
        }
    }
}

pub async fn obey(operator: &Operator<'_>, request: LeaderboardAct) -> Done {
    match request {
        LeaderboardAct::Show { board, day, month, best, limit, output } => {
            let named = BoardWords { day: day.as_deref(), month: month.as_deref(), best, ..board.words() };
            let (board, filter) = find(operator, &named)?;
            let found = commands::leaderboard(operator.store(), board, filter, limit).await?;
            if output.csv {
                return done(csv::table(&["rank", "name", "guest", "score", "turns", "match", "at"], &found.entries));
            }
            done(words::leaderboard(&found).into_form(output.json))
        }
        LeaderboardAct::Reset { board, ratings, .. } => reset(operator, board, ratings).await,
        LeaderboardAct::Undo => {
            let restored = resets::undo_reset(operator.store(), operator.act("leaderboard undo", None, "")).await?;
            done(format!("Brought back {}.", describe(&restored)))
        }
        LeaderboardAct::Strike { id, .. } => strike(operator, MatchId::typed(&id)).await,
    }
}

async fn strike(operator: &Operator<'_>, id: MatchId) -> Done {
    let code = id.clone();
    if !operator.agreed {
        let scores = operator.store().read(move |db| sql::of_match(db, &code)).await?;
        let whose = listed(scores.iter().map(|(name, score)| format!("{name}: {score}")));
        let scores = count(scores.len(), "score");
        return Ok(Answer::Warning(format!("This deletes {scores} of match {id} ({whose}). It cannot be undone.")));
    }
    let act = operator.act("leaderboard remove", None, id.as_str());
    let struck = operator.store().write_logged(act, |db| sql::strike(db, code)).await?;
    done(format!("Struck {} of match {id}.", count(struck, "score")))
}

fn find(operator: &Operator<'_>, named: &BoardWords) -> Result<(Board, Filter)> {
    named.find(operator.store().catalog(), operator.store().clock().today())
}

async fn reset(operator: &Operator<'_>, name: BoardName, ratings: bool) -> Done {
    let named = if name.game.is_some() { Some(find(operator, &name.words())?.0.variant) } else { None };
    let scope = Scope {
        game: named.map(|variant| variant.about().id),
        variant: named.filter(|_| name.variant.is_some()).map(|variant| variant.id),
        daily: (name.daily || named.is_some()).then_some(name.daily),
        ratings,
    };
    let (scores, rated) = operator.store().read(move |db| resets::preview_reset(db, scope)).await?;
    if scores.is_empty() && (!ratings || rated == 0) {
        return done("There is nothing to reset.");
    }
    let scores = describe(&scores);
    let rated = ratings.then(|| count(rated, "rating"));
    if !operator.agreed {
        let ratings =
            rated.map_or(String::new(), |rated| format!("\nIt also deletes {rated}, which cannot be undone."));
        return Ok(Answer::Warning(format!(
            "This hides {scores}. `arcade leaderboard undo` brings scores back.{ratings}"
        )));
    }
    let what = rated.map_or(scores.clone(), |rated| format!("{scores}, and deleted {rated}"));
    resets::reset(operator.store(), scope, operator.act("leaderboard reset", None, &what)).await?;
    done(format!("Hid {what}."))
}

/// `7 scores (boat-race classic: 5, memory 4: 2)`
fn describe(boards: &Counts) -> String {
    let total = count(boards.iter().map(|(_, scores)| scores).sum::<u32>(), "score");
    if boards.is_empty() {
        total
    } else {
        format!("{total} ({})", listed(boards.iter().map(|(board, scores)| format!("{board}: {scores}"))))
    }
}
