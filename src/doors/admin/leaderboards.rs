//! Showing, resetting and correcting the leaderboards.

use super::csv;
use super::operator::{Done, Operator, done};
use super::request::{Answer, BoardName, LeaderboardAct};
use crate::base::refusal::Refusal;
use crate::base::text::{count, listed};
use crate::features::boards::{Board, Counts, Filter, Scope};
use crate::fronts::line;
use crate::model::MatchId;
use crate::session::{BoardWords, Leaderboard};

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

impl Operator<'_> {
    pub(super) async fn leaderboard(&self, request: LeaderboardAct) -> Done {
        match request {
            LeaderboardAct::Show { board, day, month, best, limit, output } => {
                let named = BoardWords { day: day.as_deref(), month: month.as_deref(), best, ..board.words() };
                let (board, filter) = self.find(&named)?;
                let entries = self.store().top(board, filter, limit).await?;
                if output.csv {
                    return done(csv::table(&["rank", "name", "guest", "score", "turns", "match", "at"], &entries));
                }
                done(line::leaderboard(&Leaderboard { board, filter, limit, entries }).into_form(output.json))
            }
            LeaderboardAct::Reset { board, ratings, .. } => self.reset(board, ratings).await,
            LeaderboardAct::Undo => {
                let restored = self.store().undo_reset(self.act("leaderboard undo", None, "")).await?;
                done(format!("Brought back {}.", describe(&restored)))
            }
            LeaderboardAct::Strike { id, .. } => self.strike(MatchId::typed(&id)).await,
        }
    }

    async fn strike(&self, id: MatchId) -> Done {
        if !self.agreed {
            let scores = self.store().scores_of_match(id.clone()).await?;
            let whose = listed(scores.iter().map(|(name, score)| format!("{name}: {score}")));
            let scores = count(scores.len(), "score");
            return Ok(Answer::Warning(format!("This deletes {scores} of match {id} ({whose}). It cannot be undone.")));
        }
        let struck = self.store().strike(id.clone(), self.act("leaderboard remove", None, id.as_str())).await?;
        done(format!("Struck {} of match {id}.", count(struck, "score")))
    }

    fn find(&self, named: &BoardWords) -> Result<(Board, Filter), Refusal> {
        named.find(self.backend.catalog, self.backend.clock.today())
    }

    async fn reset(&self, name: BoardName, ratings: bool) -> Done {
        let named = if name.game.is_some() { Some(self.find(&name.words())?.0.discipline) } else { None };
        let scope = Scope {
            game: named.map(|discipline| discipline.about().id),
            variant: named.filter(|_| name.variant.is_some()).map(|discipline| discipline.variant.id),
            daily: (name.daily || named.is_some()).then_some(name.daily),
            ratings,
        };
        let (scores, rated) = self.store().preview_reset(scope).await?;
        if scores.is_empty() && (!ratings || rated == 0) {
            return done("There is nothing to reset.");
        }
        let scores = describe(&scores);
        let rated = ratings.then(|| count(rated, "rating"));
        if !self.agreed {
            let ratings =
                rated.map_or(String::new(), |rated| format!("\nIt also deletes {rated}, which cannot be undone."));
            return Ok(Answer::Warning(format!(
                "This hides {scores}. `arcade leaderboard undo` brings scores back.{ratings}"
            )));
        }
        let what = rated.map_or(scores.clone(), |rated| format!("{scores}, and deleted {rated}"));
        self.store().reset(scope, self.act("leaderboard reset", None, &what)).await?;
        done(format!("Hid {what}."))
    }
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
