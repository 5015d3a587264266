//! Long jobs, done in short transactions with moves in between.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::handle::{ChoreStep, Db, Store};
use super::writer::Weight;
use crate::base::refusal::Result;

/// How long one transaction of a chore may keep the writer.
const SLICE: Duration = Duration::from_millis(2);
/// A chore writes far more pages than moves do. It waits for them to be folded, or the writer would have to fold them.
const SLICES_BETWEEN_CHECKPOINTS: usize = 4;

impl Store {
    /// Takes the steps in order, and makes them last.
    pub async fn take_steps(&self, steps: Vec<ChoreStep>) -> Result<()> {
        let taken = self.in_slices(steps, |db, step| step(db).map(|()| 1)).await?;
        if taken > 0 { self.settle().await } else { Ok(()) }
    }

    /// Does `work` for each item, and returns how many rows it says that it changed.
    pub async fn in_slices<T: Send + 'static>(
        &self,
        items: Vec<T>,
        work: impl Fn(&Db, T) -> Result<usize> + Send + Sync + 'static,
    ) -> Result<usize> {
        let work = Arc::new(work);
        let mut left = items.into_iter();
        let mut changed = 0;
        let mut slices = 0;
        while left.len() > 0 {
            let work = work.clone();
            let slice = move |db: &Db| {
                let started = Instant::now();
                for item in left.by_ref() {
                    changed += work(db, item)?;
                    if started.elapsed() > SLICE {
                        break;
                    }
                }
                Ok((left, changed))
            };
            (left, changed) = self.write(Weight::Light, slice).await?;
            slices += 1;
            if slices % SLICES_BETWEEN_CHECKPOINTS == 0 {
                self.checkpoints.rewind().await;
            }
        }
        Ok(changed)
    }

    /// Makes what slices have done safe from a power cut, and tells whoever follows the store.
    pub async fn settle(&self) -> Result<()> {
        self.write(Weight::Lasting, |_| Ok(())).await
    }
}
