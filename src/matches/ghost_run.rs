//! The run that another is played against, folded once and then shown a turn at a time.

use crate::base::refusal::Result;
use crate::model::{Player, PlayerId, StoredMatch};
use crate::rules::{Ghost, Progress, Seat, Trail};

pub struct GhostRun {
    player: Option<PlayerId>,
    name: String,
    trail: Trail,
}

impl GhostRun {
    pub fn of(run: &StoredMatch) -> Result<Self, String> {
        let mut trail = Trail::default();
        Progress::replay(&run.header, &run.entries, |progress| progress.extend(&mut trail))?;
        let side = &run.fixture.seats[Seat::FIRST];
        Ok(Self { player: side.player().map(|player| player.id), name: side.name().into(), trail })
    }

    pub fn after(&self, turns: u32) -> Ghost {
        self.trail.ghost(&self.name, turns)
    }

    pub fn rename(&mut self, player: &Player) {
        if self.player == Some(player.id) {
            self.name = player.name.clone();
        }
    }
}
