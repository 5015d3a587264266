//! Holding tournaments, and looking them up.

use std::sync::Arc;

use clap::Subcommand;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::creating::{NewTournament, create};
use super::following_in_lines;
use super::league::bots;
use super::model::TournamentId;
use super::sql;
use super::words::{self, Setting};
use crate::fronts::host::{Done, JsonFlag, Operator, TableFlags, csv, done};
use crate::fronts::line::{Printout, listing, reports};
use crate::fronts::shared::sentences;
use crate::model::{Played, Side};

#[derive(Clone, Subcommand, Serialize, Deserialize)]
pub enum TournamentAct {
    /// Announce an arena or a league, and print its id
    Create(NewTournament),
    /// List those that are open, and the latest of the others
    List(JsonFlag),
    /// Print a tournament's standings, and a league's cross table
    Show {
        id: String,
        #[command(flatten)]
        output: TableFlags,
    },
    /// List a tournament's finished matches
    Matches {
        id: String,
        #[command(flatten)]
        output: TableFlags,
    },
    /// Take an entrant out of a tournament that is open, and keep them out
    Remove { id: String, name: String },
    /// Call a tournament off; matches under way are played out
    Cancel {
        id: String,
        /// End its series too. Otherwise the next one is announced
        #[arg(long)]
        series: bool,
    },
}

pub async fn obey(operator: &Operator<'_>, request: TournamentAct) -> Done {
    let address = operator.arcade().ok().map(|arcade| &arcade.address);
    let setting = Setting { address, zone: operator.zone(), now: operator.store().clock().time() };
    match request {
        TournamentAct::Create(new) => create(operator, new, &setting).await,
        TournamentAct::List(output) => {
            done(words::list(&operator.store().read(sql::list).await?, &setting).into_form(output.json))
        }
        TournamentAct::Show { id, output } => show(operator, TournamentId::typed(&id), output, &setting).await,
        TournamentAct::Matches { id, output } => {
            list_matches(operator, TournamentId::typed(&id), output, &setting).await
        }
        TournamentAct::Remove { id, name } => remove(operator, TournamentId::typed(&id), &name).await,
        TournamentAct::Cancel { id, series } => cancel(operator, TournamentId::typed(&id), series, &setting).await,
    }
}

async fn show(operator: &Operator<'_>, id: TournamentId, output: TableFlags, setting: &Setting<'_>) -> Done {
    let (standings, _) = sql::read_standings(operator.store(), id, Arc::default()).await?;
    if !output.csv {
        return done(words::standings(&standings, setting).into_form(output.json));
    }
    let mut columns = vec!["rank", "name", "points", "wins", "draws", "losses"];
    if standings.tournament.league.is_some() {
        columns.extend(["played", "of", "is_clear_of_next", "kind"]);
    }
    done(csv::table(&columns, &standings.entries))
}

async fn list_matches(operator: &Operator<'_>, id: TournamentId, output: TableFlags, setting: &Setting<'_>) -> Done {
    let matches = sql::matches_of(operator.store(), id).await?;
    if output.csv {
        let columns = ["match", "at", "first", "second", "winner", "reason", "first_score", "second_score"];
        return done(csv::table(&columns, &Vec::from_iter(matches.iter().map(csv_row))));
    }
    let line = |Played { fixture, ending, at }: &Played| {
        format!("{} {} {}", fixture.id, setting.zone.show(*at), sentences::headline(fixture, ending))
    };
    let as_json = |played: &Played| {
        let mut json = reports::played_json(played, &[&following_in_lines::Hooks]);
        json["players"] = names_of(played).into();
        json
    };
    let text = listing("", matches.iter().map(line), "No match has been played yet.");
    done(
        Printout::new(text, &json!({"matches": matches.iter().map(as_json).collect::<Value>()})).into_form(output.json),
    )
}

/// As the standings have them.
fn names_of(played: &Played) -> Vec<String> {
    let name = |side: &Side| match side {
        Side::Player(player) => player.name.get(),
        Side::Bot(level) => bots::entrant(*level).name.get(),
    };
    played.fixture.seats.iter().map(name).collect()
}

fn csv_row(played @ Played { fixture, ending, at }: &Played) -> Value {
    let (names, result) = (names_of(played), &ending.result);
    json!({"match": fixture.id, "at": at, "first": names[0], "second": names[1],
           "winner": result.winner.map(|seat| &names[seat]), "reason": result.reason,
           "first_score": result.scores[0], "second_score": result.scores[1]})
}

async fn remove(operator: &Operator<'_>, id: TournamentId, name: &str) -> Done {
    let store = operator.store();
    let player = store.find_player(name).await?;
    let act = operator.act("tournament remove", Some(player.id), id.as_str());
    let (entered, entrant) = (id.clone(), player.clone());
    let tournament = store.write_logged(act, |db| sql::remove(db, entered, entrant)).await?;
    if let (Ok(arcade), Some(held)) = (operator.arcade(), store.held_match(player.id).await?)
        && sql::tournament_of(store, held.id.clone()).await? == Some(id)
    {
        arcade.matches.abandon(&held.id, Some(player.id)).await?;
    }
    done(format!("Removed {} from {}. They cannot enter it again.", player.name, tournament.title))
}

async fn cancel(operator: &Operator<'_>, id: TournamentId, ends_series: bool, setting: &Setting<'_>) -> Done {
    let act =
        operator.act("tournament cancel", None, &format!("{id} {}", if ends_series { "and its series" } else { "" }));
    let (zone, offered) = (setting.zone.clone(), operator.offered());
    let (cancelled, next) =
        operator.store().write_logged(act, move |db| sql::cancel(db, id, ends_series, zone, offered)).await?;
    let what_next = match next {
        Some(next) => format!(" The next is {}: {}. --series ends them all.", next.id, setting.timing(&next)),
        None if cancelled.series.is_some() => " Its series has ended.".into(),
        None => String::new(),
    };
    done(format!("Cancelled {}.{what_next}", cancelled.title))
}
