//! What everyone in the lobby sees. It is published more slowly and more roundly as the crowd grows.

use std::sync::Arc;
use std::time::Duration;

use super::roster::OnlinePlayer;
use crate::base::calendar::Day;
use crate::model::{ChatLine, Fixture, Player, PlayerId};
use crate::rules::Variant;

pub const PEOPLE_SHOWN: usize = 60;
pub const WAITING_SHOWN: usize = 40;
pub const LIVE_SHOWN: usize = 40;
pub const CHAT_KEPT: usize = 40;
/// Every bulletin costs each session a frame, so this keeps their share of the CPU the same for any crowd.
const PAUSE_FOR_EACH_SESSION: Duration = Duration::from_millis(2);

pub struct Bulletin {
    pub online: usize,
    pub people: Vec<OnlinePlayer>,
    /// Oldest first.
    pub waiting: Vec<Waiter>,
    pub live: Vec<Arc<Fixture>>,
    /// Oldest first, each with its number.
    pub chat: Vec<(u64, Arc<ChatLine>)>,
    /// Rises with each lasting write, such as a result.
    pub store_version: u64,
    pub today: Day,
}

/// Someone who waits for a quick match.
pub struct Waiter {
    pub variant: Variant,
    pub player: Player,
    pub ignored: Vec<PlayerId>,
}

impl Bulletin {
    /// `12 online` or `1200+ online`: two figures, so that a crowd's comings and goings send no bytes.
    pub fn online_label(&self) -> String {
        let step = 10usize.pow(self.online.max(1).ilog10().saturating_sub(1));
        format!("{}{} online", self.online / step * step, if step > 1 { "+" } else { "" })
    }
}

pub fn pause_after(sessions: usize) -> Duration {
    PAUSE_FOR_EACH_SESSION * sessions as u32
}
