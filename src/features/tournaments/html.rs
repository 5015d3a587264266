//! A tournament's page: its standings, and the ways to enter and to watch.

use maud::{Markup, html};

use super::model::TournamentId;
use super::running::tallies;
use super::scoring::Placing;
use super::standings::Standings;
use super::words::{self, Setting};
use crate::base::text::count;
use crate::fronts::web::{Button, WebHooks, WebPage, poster_of};
use crate::session::{Arcade, Pending};

const ROWS: usize = 200;

pub struct Hooks;

impl WebHooks for Hooks {
    fn page<'a>(&self, arcade: &'a Arcade, path: &'a [&str]) -> Pending<'a, Option<WebPage>> {
        Box::pin(async move {
            let ["t", id] = path else { return Ok(None) };
            let standings = tallies::standings(arcade, TournamentId::typed(id)).await?;
            Ok(Some(page(&standings, &Setting::of(arcade))))
        })
    }
}

fn page(standings: &Standings, setting: &Setting) -> WebPage {
    let tournament = &standings.tournament;
    let id = &tournament.id;
    let entrants = count(tournament.entrants, "entrant");
    let mut description = format!("{}, {}, {entrants}.", tournament.variant.title(), setting.timing(tournament));
    description.extend(standings.winner().map(|first| format!(" {} wins!", first.label())));
    let mut buttons = vec![Button { label: "Watch", command: format!("watch {id}") }];
    if tournament.is_open() && !tournament.is_for_programs {
        buttons.insert(0, Button { label: "Enter", command: format!("enter {id}") });
    }
    WebPage {
        title: tournament.title.clone(),
        description,
        picture: poster_of(tournament.variant),
        buttons,
        body: html! { (table(&standings.entries)) p .quiet { (words::rule(tournament)) } },
    }
}

fn table(entries: &[Placing]) -> Markup {
    html! {
        @if !entries.is_empty() {
            table {
                tr { th { "Place" } th { "Player" } th { "Won" } th { "Drawn" } th { "Lost" } th { "Points" } }
                @for entry @ Placing { rank, score, .. } in entries.iter().take(ROWS) {
                    tr {
                        td { (rank) }
                        td { bdi { (entry.label()) } }
                        @for figure in [score.wins, score.draws, score.losses, score.points] { td { (figure) } }
                    }
                }
            }
        }
    }
}
