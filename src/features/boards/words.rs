//! The boards in line mode. The JSON is a promise: fields may only be added.

use std::sync::Arc;

use serde::Serialize;

use super::commands;
use super::model::{Board, Filter, Leaderboard, Score, TOP_FIVE};
use crate::base::text::padded;
use crate::fronts::line::{LineHooks, Printout, Remark, listing};
use crate::rules::{AboutVariant, Unit, Variant};
use crate::session::Session;

pub struct Hooks;

impl LineHooks for Hooks {
    fn before_match(&self, session: Arc<Session>, variant: Variant) -> Remark {
        Box::pin(async move {
            if !variant.about().shows_top_five {
                return Ok(None);
            }
            let top_five =
                commands::leaderboard(&session.arcade.store, Board::of(variant), Filter::default(), TOP_FIVE).await?;
            Ok(Some(leaderboard(&top_five).text))
        })
    }
}

pub fn leaderboard(&Leaderboard { board, filter, limit, ref entries }: &Leaderboard) -> Printout {
    #[derive(Serialize)]
    struct Json<'a> {
        game: &'a str,
        variant: &'a str,
        unit: Unit,
        #[serde(skip_serializing_if = "Option::is_none")]
        day: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        month: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        par: Option<f64>,
        entries: &'a [Score],
    }
    let (game, variant) = board.variant.ids();
    let &AboutVariant { unit, par, .. } = board.variant.details;
    let line = |entry: &Score| {
        let guest = if entry.guest { " (guest)" } else { "" };
        format!("{}. {} {}{guest}", entry.rank, padded(&entry.name, 12), unit.of(entry.score))
    };
    let mut heading = format!("Top {limit}: {}{}", board.title(), filter.label());
    heading.extend(par.map(|par| format!(" (par {par:.1})")));
    let month = filter.month.map(|month| month.to_string());
    let json = Json { game, variant, unit, day: board.day.map(|day| day.to_string()), month, par, entries };
    Printout::new(listing(&heading, entries.iter().map(line), "No scores yet."), &json)
}
