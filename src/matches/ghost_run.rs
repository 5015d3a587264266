//! The run that another is played against, folded once and then shown a turn at a time.

use crate::base::refusal::Result;
use crate::base::shared_name::SharedName;
use crate::model::StoredMatch;
use crate::rules::{Ghost, Progress, Seat, Trail};

pub struct GhostRun {
    name: SharedName,
    trail: Trail,
}

impl GhostRun {
    pub fn of(run: &StoredMatch) -> Result<Self, String> {
        let mut trail = Trail::default();
        Progress::replay(&run.header, &run.entries, |progress| progress.extend(&mut trail))?;
        let player = run.fixture.seats[Seat::FIRST].player();
        Ok(Self { name: player.map(|player| player.name.clone()).unwrap_or_default(), trail })
    }

    pub fn after(&self, turns: u32) -> Ghost {
        self.trail.ghost(&self.name, turns)
    }
}
