//! The public events, as an Atom feed.

use futures_util::FutureExt;
use maud::{PreEscaped, html};

use super::model::{Kind, Told};
use super::sql;
use crate::base::refusal::Result;
use crate::fronts::web::{Document, WebHooks};
use crate::session::{Arcade, Pending};

const PATH: &str = "/feed.atom";
const ENTRIES: usize = 50;

pub struct Hooks;

impl WebHooks for Hooks {
    fn document<'a>(&self, arcade: &'a Arcade, path: &'a [&str]) -> Pending<'a, Option<Document>> {
        async move { if path == [&PATH[1..]] { feed(arcade).await.map(Some) } else { Ok(None) } }.boxed()
    }

    fn link(&self) -> Option<[&'static str; 2]> {
        Some([PATH, "Feed"])
    }
}

async fn feed(arcade: &Arcade) -> Result<Document> {
    let config = arcade.house().config.clone();
    let (zone, address) = (config.zone(), arcade.address.clone());
    let events = arcade.store.read(move |db| sql::after(db, 0, &zone, Some(&address))).await?;
    let newest_first: Vec<_> = events.iter().rev().filter(|event| event.kind != Kind::Reported).take(ENTRIES).collect();
    let own_url = arcade.address.url(PATH).unwrap_or_default();
    let feed = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="utf-8"?>"#))
        feed xmlns="http://www.w3.org/2005/Atom" {
            id { (own_url) }
            title { (config.name.0) }
            author { name { (config.name.0) } }
            link rel="self" href=(own_url) {}
            updated { (newest_first.first().map_or(arcade.clock.time(), |event| event.at)) }
            @for Told { id, at, text, url, .. } in newest_first {
                entry {
                    id { (own_url) "#" (id) }
                    title { (text) }
                    updated { (at) }
                    link href=(url.as_ref().unwrap_or(&own_url)) {}
                }
            }
        }
    };
    Ok(Document { media_type: "application/atom+xml; charset=utf-8", text: feed.into_string() })
}
