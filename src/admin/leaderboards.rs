//! Showing, resetting and correcting the leaderboards.

use super::operator::{Done, Operator, done};
use super::request::{Answer, BoardName, LeaderboardAct};
use crate::base::refusal::Refusal;
use crate::base::text::{count, listed};
use crate::line;
use crate::model::{Board, MatchId};
use crate::session::{self, Leaderboard};
use crate::store::{Counts, Scope};

impl Operator<'_> {
    pub(super) async fn leaderboard(&self, request: LeaderboardAct) -> Done {
        match request {
            LeaderboardAct::Show { board, limit, output } => {
                let board = self.board(&board)?;
                let entries = self.store().top(board, limit).await?;
                done(line::leaderboard(&Leaderboard { board, limit, entries }).into_form(output.json))
            }
            LeaderboardAct::Reset { board, ratings, .. } => self.reset(board, ratings).await,
            LeaderboardAct::Undo => {
                let restored = self.store().undo_reset(self.act("leaderboard undo", None, "")).await?;
                done(format!("Brought back {}.", describe(&restored)))
            }
            LeaderboardAct::Remove { id } => {
                let id = MatchId::typed(&id);
                let struck = self.store().strike(id.clone(), self.act("leaderboard remove", None, id.as_str())).await?;
                done(format!("Struck {} of match {id}.", count(struck, "score")))
            }
        }
    }

    fn board(&self, name: &BoardName) -> Result<Board, Refusal> {
        let day = name.daily.then(|| self.backend.clock.today());
        session::board(self.backend.catalog, name.game.as_deref(), name.variant.as_deref(), day)
    }

    async fn reset(&self, name: BoardName, ratings: bool) -> Done {
        let named = if name.game.is_some() { Some(self.board(&name)?.discipline) } else { None };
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
