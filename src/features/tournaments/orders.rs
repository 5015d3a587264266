//! Holding tournaments, and looking them up.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, Subcommand};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::model::{Stage, Tournament, TournamentId};
use super::sql;
use super::words::{self, join_line, timing};
use crate::base::refusal::{Code, refuse};
use crate::base::text::clean;
use crate::fronts::host::{Done, JsonFlag, Operator, TableFlags, csv, done};
use crate::fronts::line::Printout;
use crate::house::House;

const SPANS: RangeInclusive<Duration> = Duration::from_secs(5)..=Duration::from_secs(86_400);
const LONGEST_NOTICE: Duration = Duration::from_secs(365 * 86_400);
const MAX_TITLE_CHARS: usize = 40;

#[derive(Clone, Subcommand, Serialize, Deserialize)]
pub enum TournamentAct {
    /// Announce an arena tournament, and print its id
    Create(NewTournament),
    /// List those that are open, and the latest of the others
    List(JsonFlag),
    /// Print a tournament's standings
    Show {
        id: String,
        #[command(flatten)]
        output: TableFlags,
    },
    /// Call a tournament off; matches under way are played out
    Cancel { id: String },
}

#[derive(Clone, Args, Serialize, Deserialize)]
pub struct NewTournament {
    pub game: String,
    pub variant: Option<String>,
    /// How long it lasts, from 5s to 24h
    #[arg(long = "for", value_name = "TIME", value_parser = humantime::parse_duration)]
    pub span: Duration,
    /// How soon it starts, such as 5m; otherwise at once
    #[arg(long = "in", value_name = "TIME", allow_hyphen_values = true, value_parser = parse_delay)]
    pub delay: Option<Duration>,
    /// Up to 40 characters
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    #[command(flatten)]
    pub output: JsonFlag,
}

fn parse_delay(text: &str) -> anyhow::Result<Duration> {
    anyhow::ensure!(!text.starts_with('-'), "a tournament cannot start in the past");
    Ok(humantime::parse_duration(text)?)
}

pub async fn obey(operator: &Operator<'_>, request: TournamentAct) -> Done {
    let now = operator.backend.clock.time();
    let address = operator.arcade().ok().map(|arcade| &arcade.address);
    match request {
        TournamentAct::Create(new) => create(operator, new).await,
        TournamentAct::List(output) => {
            done(words::list(&sql::list(operator.store()).await?, address, now).into_form(output.json))
        }
        TournamentAct::Show { id, output } => {
            let (standings, _) =
                sql::read_standings(operator.store(), TournamentId::typed(&id), Arc::default()).await?;
            if output.csv {
                return done(csv::table(&["rank", "name", "points", "wins", "draws", "losses"], &standings.entries));
            }
            done(words::standings(&standings, address, now).into_form(output.json))
        }
        TournamentAct::Cancel { id } => {
            let id = TournamentId::typed(&id);
            let act = operator.act("tournament cancel", None, id.as_str());
            done(format!("Cancelled {}.", sql::cancel(operator.store(), id, act).await?.title))
        }
    }
}

async fn create(
    operator: &Operator<'_>,
    NewTournament { game, variant, span, delay, title, output }: NewTournament,
) -> Done {
    let variant = operator.backend.catalog.find(&game, variant.as_deref())?;
    House::check_offered(operator.offered(), variant)?;
    let delay = delay.unwrap_or_default();
    let title = title.map_or_else(|| format!("{} arena", variant.title()), |title| clean(&title));
    if !SPANS.contains(&span) {
        return refuse(Code::Usage, "A tournament lasts from 5s to 24h.");
    } else if delay > LONGEST_NOTICE {
        return refuse(Code::Usage, "A tournament starts within a year.");
    } else if !(1..=MAX_TITLE_CHARS).contains(&title.chars().count()) {
        return refuse(Code::Usage, format!("A title is 1 to {MAX_TITLE_CHARS} characters."));
    }
    let now = operator.backend.clock.time();
    let starts = now.plus(delay);
    let id = TournamentId::random();
    let act = operator.act("tournament create", None, &format!("{id} {title}"));
    let tournament =
        Tournament { id, title, variant, starts, ends: starts.plus(span), stage: Stage::Scheduled, entrants: 0 };
    sql::create(operator.store(), tournament.clone(), act).await?;
    let Tournament { id, title, .. } = &tournament;
    let mut text = format!("Tournament {id}, {title}: {}.", timing(&tournament, now));
    let mut json = json!({"tournament": id});
    if let Ok(arcade) = operator.arcade() {
        text += &format!("\nTo play        {}", join_line(&tournament, &arcade.address));
        if let Some(url) = words::url(&tournament, &arcade.address) {
            text += &format!("\nIn a browser   {url}");
            json["url"] = url.into();
        }
        text += &format!("\nOn a projector {} watch {id}", arcade.address.ssh("-t ", ""));
    }
    done(Printout::new(text, &json).into_form(output.json))
}
