//! Why a command, or the whole session, stops early.

use crate::base::refusal::Refusal;
use crate::fronts::shared::Gone;

pub enum Stop {
    Refused(Refusal),
    /// The player has quit, or their input has ended.
    Left,
    Closing(Refusal),
    Gone,
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Gone> for Stop {
    fn from(Gone: Gone) -> Self {
        Self::Gone
    }
}
