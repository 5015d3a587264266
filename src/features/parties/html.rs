//! The page that a party's link leads to. It tells nothing of a round.

use std::sync::Arc;

use super::model::{Party, code_in};
use super::running::directory;
use super::{sql, words};
use crate::fronts::web::{Button, WebHooks, WebPage, poster_of};
use crate::model::{Identity, InviteCode};
use crate::session::{Arcade, Pending};

pub struct Hooks;

impl WebHooks for Hooks {
    fn invitation_by_own_code<'a>(
        &self,
        arcade: &'a Arc<Arcade>,
        code: &'a InviteCode,
        asker: &'a Identity,
    ) -> Pending<'a, Option<WebPage>> {
        Box::pin(async {
            let Some(code) = code_in(code.as_str()) else { return Ok(None) };
            directory::find(arcade, &code, asker.connection.address).await?;
            arcade.store.read(move |db| sql::get(db, &code).map(page).map(Some)).await
        })
    }
}

fn page(Party { code, plan, variant, members, is_locked, .. }: Party) -> WebPage {
    let founder = members.iter().find(|member| member.is_founder);
    let door = if is_locked { " It is locked to newcomers just now." } else { "" };
    WebPage {
        title: founder.map_or("Join the party".into(), |founder| format!("Join {}'s party", founder.name)),
        description: format!("{}, for everyone at once.{door}", words::plan(plan)),
        picture: poster_of(variant),
        buttons: vec![
            Button { label: "Join", command: format!("join {code}") },
            Button { label: "Projector", command: format!("watch {code}") },
        ],
        ..WebPage::default()
    }
}
