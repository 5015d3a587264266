//! Text to paste to friends, which is left in the terminal when the full screen closes.

use std::collections::VecDeque;

use crate::base::sync::push_bounded;
use crate::config::PublicAddress;
use crate::fronts::shared::{sentences, verdict};
use crate::matches::Snapshot;
use crate::model::{Invitation, MatchId};

/// With the farewell, this many still fit a small window.
const KEPT: usize = 4;

#[derive(Default)]
pub struct ShareTexts(VecDeque<(MatchId, String)>);

/// A finished run's share text, or the lines that lead to its deal.
pub fn share_text(snapshot: &Snapshot, address: &PublicAddress, in_unicode: bool) -> Option<String> {
    match &snapshot.ending.as_ref()?.invitation {
        Some(Invitation { greeting, code, .. }) => {
            Some(format!("{greeting}: {}", sentences::invite_lines(address, code)))
        }
        None => verdict::share(snapshot, address, in_unicode),
    }
}

impl ShareTexts {
    pub fn collect(&mut self, snapshot: &Snapshot, address: &PublicAddress, in_unicode: bool) {
        let id = &snapshot.fixture.id;
        let Some(text) = share_text(snapshot, address, in_unicode) else { return };
        if self.0.iter().any(|(kept, _)| kept == id) {
            return;
        }
        push_bounded(&mut self.0, (id.clone(), text), KEPT);
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(_, text)| format!("{text}\n\n").replace('\n', "\r\n")).collect()
    }
}
