//! A game's ratings, for the host.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::{sql, words};
use crate::fronts::host::{Done, Operator, TableFlags, csv, done};

#[derive(Clone, Args, Serialize, Deserialize)]
pub struct RatingsQuestion {
    game: String,
    /// Those of programs, and not of people
    #[arg(long)]
    programs: bool,
    #[command(flatten)]
    output: TableFlags,
}

pub async fn obey(operator: &Operator<'_>, RatingsQuestion { game, programs, output }: RatingsQuestion) -> Done {
    let game = operator.store().catalog().game(&game)?.about();
    let entries = sql::ratings(operator.store(), game.id, programs, u32::MAX).await?;
    if output.csv {
        return done(csv::table(&["rank", "name", "rating", "provisional"], &entries));
    }
    done(words::list(game, programs, &entries).into_form(output.json))
}
