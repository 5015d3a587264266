//! The leaderboards on the web.

use maud::{Markup, html};

use super::commands::leaderboard;
use super::model::{Board, Filter, Score, TOP_FIVE};
use super::naming::BoardWords;
use crate::base::refusal::Result;
use crate::fronts::web::{Button, WebHooks, WebPage, poster_of};
use crate::session::{Arcade, Pending};

const ROWS_OF_ONE_BOARD: u32 = 100;

pub struct Hooks;

impl WebHooks for Hooks {
    fn page<'a>(&self, arcade: &'a Arcade, path: &'a [&str]) -> Pending<'a, Option<WebPage>> {
        Box::pin(async move {
            match *path {
                ["top"] => all_boards(arcade).await.map(Some),
                ["top", game] => one_board(arcade, game, None).await.map(Some),
                ["top", game, variant] => one_board(arcade, game, Some(variant)).await.map(Some),
                _ => Ok(None),
            }
        })
    }

    fn link(&self) -> Option<[&'static str; 2]> {
        Some(["/top", "Leaderboards"])
    }
}

async fn all_boards(arcade: &Arcade) -> Result<WebPage> {
    let house = arcade.house();
    let mut boards = Vec::new();
    for variant in house.offered.variants().filter(|variant| variant.has_leaderboard()) {
        boards.push(leaderboard(&arcade.store, Board::of(variant), Filter::default(), TOP_FIVE).await?);
    }
    let body = html! {
        @for each in &boards {
            @let (game, variant) = each.board.variant.ids();
            h2 { a href={ "/top/" (game) "/" (variant) } { (each.board.title()) } }
            (score_table(each.board, &each.entries))
        }
    };
    Ok(WebPage {
        title: "Leaderboards".into(),
        description: format!("The best scores at {}.", house.config.name.0),
        picture: poster_of(house.offered.featured()),
        buttons: vec![Button { label: "Play", command: String::new() }],
        body,
    })
}

async fn one_board(arcade: &Arcade, game: &str, variant: Option<&str>) -> Result<WebPage> {
    let named = BoardWords { game: Some(game), variant, ..BoardWords::default() };
    let (board, filter) = named.find(arcade.catalog, arcade.clock.today())?;
    let scores = leaderboard(&arcade.store, board, filter, ROWS_OF_ONE_BOARD).await?.entries;
    let lead = |first: &Score| format!("{} leads, with {}.", first.name, board.variant.unit.of(first.score));
    Ok(WebPage {
        title: format!("The best at {}", board.title()),
        description: scores.first().map_or(board.variant.point.into(), lead),
        picture: poster_of(board.variant),
        buttons: vec![Button { label: "Play", command: String::new() }],
        body: score_table(board, &scores),
    })
}

pub fn score_table(board: Board, scores: &[Score]) -> Markup {
    if scores.is_empty() {
        return html! { p .quiet { "No scores yet." } };
    }
    html! {
        table {
            tr { th { "Place" } th { "Player" } th { "Score" } }
            @for Score { rank, name, guest, score, match_id, .. } in scores {
                @let score = board.variant.unit.of(*score);
                tr {
                    td { (rank) }
                    td { bdi { (name) } @if *guest { " (guest)" } }
                    // A daily's runs are sealed until its day has closed.
                    td { @if board.day.is_some() { (score) } @else { a href={ "/m/" (match_id) } { (score) } } }
                }
            }
        }
    }
}
