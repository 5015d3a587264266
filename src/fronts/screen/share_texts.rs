//! Text to paste to friends, which is left in the terminal when the full screen closes.

use std::collections::VecDeque;

use crate::config::PublicAddress;
use crate::fronts::shared::{sentences, verdict};
use crate::matches::Snapshot;
use crate::model::MatchId;

/// With the farewell, this many still fit a small window.
const KEPT: usize = 4;

#[derive(Default)]
pub struct ShareTexts(VecDeque<(MatchId, String)>);

impl ShareTexts {
    /// Takes a run's share text, or the line that leads to its deal.
    pub fn collect(&mut self, snapshot: &Snapshot, address: &PublicAddress, in_unicode: bool) {
        let Some(ending) = &snapshot.ending else { return };
        let id = &snapshot.fixture.id;
        let line = ending.invitation.as_ref().map(|invitation| {
            format!("{}: {}", invitation.greeting, sentences::invite_line(address, &invitation.code))
        });
        let Some(text) = line.or_else(|| verdict::share(snapshot, address, in_unicode)) else { return };
        if self.0.iter().any(|(kept, _)| kept == id) {
            return;
        }
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        self.0.push_back((id.clone(), text));
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(_, text)| format!("{text}\n\n").replace('\n', "\r\n")).collect()
    }
}
