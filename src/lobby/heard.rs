//! The chat that each player has lately been sent at a table or in a room, which a report may quote. It is never stored.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::base::sync::push_bounded;
use crate::model::{ChatLine, PlayerId};

const LINES_EACH: usize = 50;
const KEPT_FOR: Duration = Duration::from_secs(60 * 60);

#[derive(Default)]
pub struct Heard {
    /// Oldest first, with when the last came.
    by_hearer: HashMap<PlayerId, (VecDeque<Arc<ChatLine>>, Instant)>,
    swept_at: Option<Instant>,
}

impl Heard {
    pub fn note(&mut self, hearer: PlayerId, line: Arc<ChatLine>, now: Instant) {
        if now > *self.swept_at.get_or_insert(now) + KEPT_FOR / 4 {
            self.by_hearer.retain(|_, (_, last)| now < *last + KEPT_FOR);
            self.swept_at = Some(now);
        }
        let (lines, last) = self.by_hearer.entry(hearer).or_insert((VecDeque::new(), now));
        *last = now;
        // Each of a player's sessions in one room is sent it.
        if lines.back().is_some_and(|latest| Arc::ptr_eq(latest, &line)) {
            return;
        }
        push_bounded(lines, line, LINES_EACH);
    }

    pub fn by(&self, hearer: PlayerId) -> impl Iterator<Item = &Arc<ChatLine>> {
        self.by_hearer.get(&hearer).into_iter().flat_map(|(lines, _)| lines)
    }
}
