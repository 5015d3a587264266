//! The page of today's deal at one game.

use super::words;
use crate::base::refusal::Result;
use crate::features::boards::{self, Board, Filter, TOP_FIVE};
use crate::fronts::web::{Button, WebHooks, WebPage, poster_of};
use crate::house::House;
use crate::session::{Arcade, Pending};

pub struct Hooks;

impl WebHooks for Hooks {
    fn page<'a>(&self, arcade: &'a Arcade, path: &'a [&str]) -> Pending<'a, Option<WebPage>> {
        Box::pin(async move {
            match path {
                ["daily", game] => todays_deal(arcade, game).await.map(Some),
                _ => Ok(None),
            }
        })
    }
}

async fn todays_deal(arcade: &Arcade, game: &str) -> Result<WebPage> {
    let variant = boards::daily_of(arcade.catalog, game, None)?;
    House::check_offered(arcade.house().offered, variant)?;
    let board = Board { variant, day: Some(arcade.clock.today()) };
    let scores = arcade.store.read(move |db| boards::top(db, board, Filter::default(), TOP_FIVE)).await?;
    let next = words::next_deals(arcade.clock.time());
    Ok(WebPage {
        title: board.title(),
        description: format!("Everyone plays the same deal, with one attempt each. {} {next}", variant.point),
        picture: poster_of(variant),
        buttons: vec![Button { label: "Play today's deal", command: format!("play {} --daily", variant.about().id) }],
        body: boards::score_table(board, &scores),
    })
}
