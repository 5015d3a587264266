//! How hard a deal is to be, for a variant whose deals can be easier or harder.

/// There is a step for each day of the week. The easiest is the default.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Difficulty(u8);

impl Difficulty {
    pub const STEPS: usize = 7;

    /// From 0. There is none beyond either end.
    pub fn nearest(step: i64) -> Self {
        Self(step.clamp(0, Self::STEPS as i64 - 1) as u8)
    }

    pub fn step(self) -> usize {
        self.0.into()
    }
}
