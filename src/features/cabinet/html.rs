//! A cabinet on the web.

use maud::{Markup, html};
use percent_encoding::percent_decode_str;

use super::model::{Cabinet, Calendar, Trophy, tally};
use super::sql;
use crate::base::refusal::Result;
use crate::fronts::shared::sentences;
use crate::fronts::web::{Button, WebHooks, WebPage, poster_of};
use crate::players::is_hidden;
use crate::session::{Arcade, Pending};

pub struct Hooks;

impl WebHooks for Hooks {
    fn page<'a>(&self, arcade: &'a Arcade, path: &'a [&str]) -> Pending<'a, Option<WebPage>> {
        Box::pin(async move {
            let ["players", name] = *path else { return Ok(None) };
            of_player(arcade, &percent_decode_str(name).decode_utf8_lossy()).await
        })
    }
}

/// A guest has none, and nor has someone whom a ban hides.
async fn of_player(arcade: &Arcade, name: &str) -> Result<Option<WebPage>> {
    let owner = arcade.store.find_player(name).await?;
    let title = format!("{}'s cabinet", owner.label());
    let offered = arcade.house().offered;
    let cabinet = arcade.store.read(move |db| match owner.guest || is_hidden(db, owner.id)? {
        true => Ok(None),
        false => sql::cabinet(db, Some(owner), offered).map(Some),
    });
    Ok(cabinet.await?.map(|cabinet| WebPage {
        title,
        description: format!("{} feats. {}.", tally(&cabinet.trophies), sentences::record_of(&cabinet.results)),
        picture: poster_of(offered.featured()),
        buttons: vec![Button { label: "Play", command: String::new() }],
        body: body(&cabinet),
    }))
}

fn body(cabinet: &Cabinet) -> Markup {
    html! {
        @for shelf in cabinet.shelves() {
            h2 { (shelf[0].shelf_title()) " " span .quiet { (tally(shelf)) } }
            ul .shelf { @for each in shelf { (trophy(each)) } }
        }
        h2 { "Medals" }
        p .medals { @for (medal, won) in cabinet.medals { span .(medal.name()) { (won) " " (medal.name()) } " " } }
        h2 { "Dailies " span .quiet { (cabinet.calendar.heading()) } }
        (calendar(&cabinet.calendar))
        @if !cabinet.bests.is_empty() {
            h2 { "Bests" }
            ul { @for (variant, score) in &cabinet.bests { li { (variant.title()) ": " b { (variant.unit.of(*score)) } } } }
        }
    }
}

fn trophy(Trophy { feat, earned, .. }: &Trophy) -> Markup {
    html! {
        li .earned[earned.is_some()] {
            b { @if earned.is_some() { "★ " } (feat.title) }
            span { (feat.text) }
            @match earned {
                Some(earned) if earned.can_be_replayed => a href={ "/m/" (earned.by) } { (earned.at.day()) },
                Some(earned) => span { (earned.at.day()) },
                None => {}
            }
        }
    }
}

fn calendar(calendar: &Calendar) -> Markup {
    html! {
        div .calendar {
            @for letter in "MTWTFSS".chars() { span .quiet { (letter) } }
            @for day in calendar.weeks().flatten() {
                @let was_played = calendar.was_played(day);
                span .earned[was_played] title=(day) { @if was_played { "★" } @else { (day.of_month()) } }
            }
        }
    }
}
