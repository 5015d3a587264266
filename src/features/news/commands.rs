//! Reading the news, and passing it on to whoever is online.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::Serialize;

use super::kinds::{Kinds, News};
use super::sql;
use crate::base::calendar::Time;
use crate::base::refusal::Result;
use crate::db::{Db, Weight};
use crate::fronts::line::Printout;
use crate::lobby::Notification;
use crate::model::PlayerId;
use crate::session::{Arcade, Session, SessionHooks, close_overdue_if_quick};

impl SessionHooks for Kinds {
    fn run(&'static self, arcade: Arc<Arcade>) -> BoxFuture<'static, ()> {
        spread(self, arcade).boxed()
    }
}

async fn spread(kinds: &'static Kinds, arcade: Arc<Arcade>) {
    let mut changes = arcade.store.changes();
    let mut told = arcade.store.read(sql::last_id).await.ok();
    while changes.changed().await.is_ok() {
        // The store has logged why a read failed, and it is tried again with the next change.
        let Some(last) = told else {
            told = arcade.store.read(sql::last_id).await.ok();
            continue;
        };
        for stored in arcade.store.read(move |db| sql::after(db, last)).await.unwrap_or_default() {
            told = Some(stored.id);
            if arcade.lobby.is_online(stored.player)
                && let Some(news) = kinds.read(&stored)
            {
                arcade.lobby.notify(stored.player, notification(news));
            }
        }
    }
}

fn notification(News { at, kind, text, .. }: News) -> Notification {
    #[derive(Serialize)]
    #[serde(tag = "event", rename = "news")]
    struct Json<'a> {
        at: Time,
        kind: &'a str,
        text: &'a str,
    }
    Notification { json: Printout::new("", &Json { at, kind, text: &text }).json, text, is_on_home_page: true }
}

/// Newest first.
pub fn unread(db: &Db, kinds: &'static Kinds, player: PlayerId) -> Result<Vec<News>> {
    Ok(sql::of_player(db, player)?.iter().filter(|item| !item.read).filter_map(|item| kinds.read(item)).collect())
}

/// Newest first, and none is marked as read.
pub async fn peek(session: &Session, kinds: &'static Kinds) -> Result<Vec<News>> {
    let Some(player) = session.identity().id() else { return Ok(Vec::new()) };
    close_overdue_if_quick(&session.arcade).await;
    let stored = session.arcade.store.read(move |db| sql::of_player(db, player)).await?;
    Ok(stored.iter().filter_map(|item| kinds.read(item)).collect())
}

/// Newest first. Whoever asks has then read it.
pub async fn read(session: Arc<Session>, kinds: &'static Kinds) -> Result<Vec<News>> {
    let news = peek(&session, kinds).await?;
    let unread = news.iter().filter(|item| !item.read).map(|item| item.id).collect();
    // While the store cannot be written, they stay unread.
    drop(mark_read(session, unread).await);
    Ok(news)
}

pub async fn mark_read(session: Arc<Session>, ids: Vec<i64>) -> Result<()> {
    if ids.is_empty() {
        return Ok(());
    }
    session.arcade.store.write(Weight::Light, move |db| sql::mark_read(db, &ids)).await
}
