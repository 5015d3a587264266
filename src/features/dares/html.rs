//! The page that a dare's link leads to.

use super::finding;
use super::model::Dare;
use crate::fronts::web::{Button, WebHooks, WebPage, poster_of};
use crate::model::{InviteCode, PlayerId};
use crate::session::{Arcade, Pending};

pub struct Hooks;

impl WebHooks for Hooks {
    fn invitation<'a>(
        &self,
        arcade: &'a Arcade,
        code: InviteCode,
        asker: Option<PlayerId>,
    ) -> Pending<'a, Option<WebPage>> {
        Box::pin(arcade.store.read(move |db| {
            let Some(row) = finding::by_code(db, &code)? else { return Ok(None) };
            // Whoever left it sees what their friend will.
            row.check_open_to(db, asker.filter(|&asker| asker != row.from))?;
            Ok(row.seen_by(db, None)?.map(page))
        }))
    }
}

fn page(Dare { from, variant, code, .. }: Dare) -> WebPage {
    let from = from.label();
    WebPage {
        title: format!("{from} dares you to {}", variant.title()),
        description: format!("Play the same deal, with {from}'s ghost beside you. {}", variant.point),
        picture: poster_of(variant),
        buttons: vec![Button { label: "Take the dare", command: format!("join {code}") }],
        ..WebPage::default()
    }
}
