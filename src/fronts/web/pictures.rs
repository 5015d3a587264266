//! The pictures at the web's addresses. Each is drawn once, on a thread apart, and kept.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use ipnet::IpNet;

use super::drawing;
use super::pages::no_such_page;
use crate::base::cores::apart;
use crate::base::rate::{MINUTE, RateLimit, origin, too_soon};
use crate::base::refusal::{Code, Refusal, Result};
use crate::base::sync::lock;
use crate::matches::{Replay, Summary};
use crate::model::MatchId;
use crate::session::{Arcade, check_unsealed, questions};

const MAX_KEPT_BYTES: usize = 32 << 20;
const MOST_KEPT: usize = 1000;
/// For one address. A picture that is kept does not count.
const DRAWN_A_MINUTE: u32 = 30;

/// All that a picture depends on. With the names in it, a picture is never shown after a rename or an erasure.
#[derive(Clone, PartialEq)]
enum Subject {
    Poster(&'static str),
    Match { id: MatchId, is_animated: bool, names: Vec<String> },
}

pub struct Pictures {
    /// The one that was asked for last is at the front.
    kept: Mutex<VecDeque<(Subject, Bytes)>>,
    drawn: RateLimit<IpNet>,
}

impl Pictures {
    pub fn new() -> Arc<Self> {
        Arc::new(Self { kept: Mutex::default(), drawn: RateLimit::new(DRAWN_A_MINUTE, MINUTE) })
    }

    pub async fn poster(self: &Arc<Self>, arcade: &Arcade, game: &str) -> Result<Bytes> {
        let game = arcade.catalog.game(game).map_err(|_| no_such_page())?.about();
        let subject = Subject::Poster(game.id);
        match self.find(&subject) {
            Some(picture) => Ok(picture),
            None => self.draw(subject, || drawing::poster(game)).await,
        }
    }

    pub async fn of_match(
        self: &Arc<Self>,
        arcade: &Arcade,
        asker: IpAddr,
        id: MatchId,
        is_animated: bool,
    ) -> Result<Bytes> {
        check_unsealed(arcade, &id).await?;
        let Summary { fixture, ending, .. } = arcade.store.match_summary(id.clone()).await?;
        let ending = ending.ok_or_else(|| Refusal::new(Code::MatchLive, "A match has pictures once it is over."))?;
        let names = fixture.names().into_iter().chain(ending.ghost.map(|ghost| ghost.player.label())).collect();
        let subject = Subject::Match { id: id.clone(), is_animated, names };
        if let Some(picture) = self.find(&subject) {
            return Ok(picture);
        }
        let allowed = self.drawn.take(origin(asker), arcade.clock.now());
        allowed.map_err(|wait| too_soon("Too many new pictures for your address", wait))?;
        let stored = questions::finished_match(arcade, id).await?;
        let draw = if is_animated { drawing::animation } else { drawing::last_position };
        self.draw(subject, move || draw(&Replay::new(stored)?)).await
    }

    fn find(&self, subject: &Subject) -> Option<Bytes> {
        let mut kept = lock(&self.kept);
        let place = kept.iter().position(|(known, _)| known == subject)?;
        let found = kept.remove(place)?;
        Some(kept.push_front_mut(found).1.clone())
    }

    async fn draw(
        self: &Arc<Self>,
        subject: Subject,
        draw: impl FnOnce() -> anyhow::Result<Vec<u8>> + Send + 'static,
    ) -> Result<Bytes> {
        let pictures = self.clone();
        let draw_once = move || {
            // Somebody else may have asked for it just before.
            if let Some(picture) = pictures.find(&subject) {
                return Ok(picture);
            }
            let failed = |cause| Refusal::new(Code::DamagedMatch, format!("That cannot be drawn: {cause}"));
            let picture = Bytes::from(draw().map_err(failed)?.into_boxed_slice());
            pictures.keep(subject, picture.clone());
            Ok(picture)
        };
        apart(draw_once).await
    }

    fn keep(&self, subject: Subject, picture: Bytes) {
        let mut kept = lock(&self.kept);
        kept.push_front((subject, picture));
        while kept.len() > MOST_KEPT || kept.iter().map(|(_, each)| each.len()).sum::<usize>() > MAX_KEPT_BYTES {
            kept.pop_back();
        }
    }
}
