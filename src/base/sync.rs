//! Small helpers for state that tasks share.

use std::any::Any;
use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use futures_util::FutureExt;

/// A task that panics every time must not take the CPU, or fill the log.
const PAUSE_AFTER_PANIC: Duration = Duration::from_secs(1);

/// For locks around state that is valid after every statement, so a panic elsewhere need not spread.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Never finishes if there is no future.
pub async fn if_any<F: Future>(future: Option<F>) -> F::Output {
    match future {
        Some(future) => future.await,
        None => std::future::pending().await,
    }
}

/// Runs a task to its end, starting it again whenever it panics.
pub async fn outlive_panics<F: Future<Output = ()>>(task: &'static str, mut start: impl FnMut() -> F) {
    while AssertUnwindSafe(start()).catch_unwind().await.is_err() {
        tracing::error!(task, "a task panicked, and is started again");
        tokio::time::sleep(PAUSE_AFTER_PANIC).await;
    }
}

/// The oldest makes room.
pub fn push_bounded<T>(queue: &mut VecDeque<T>, item: T, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(item);
}

/// Keeps a map in proportion to its live entries, at a constant cost for each insertion on average.
pub fn prune_when_full<K: Hash + Eq, V>(map: &mut HashMap<K, V>, is_live: impl Fn(&V) -> bool) {
    if map.len() == map.capacity() {
        map.retain(|_, value| is_live(value));
        map.reserve(map.len());
    }
}

/// A value for each key, which lasts only while somebody holds it.
pub struct WeakMap<K, V>(Mutex<HashMap<K, Weak<V>>>);

impl<K, V> Default for WeakMap<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V> WeakMap<K, V> {
    pub fn get(&self, key: &K) -> Option<Arc<V>> {
        lock(&self.0).get(key)?.upgrade()
    }

    /// The value that others hold already, or else a new one.
    pub fn hold(&self, key: K) -> Arc<V>
    where
        V: Default,
    {
        self.hold_or(key, V::default)
    }

    pub fn hold_or(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let mut values = lock(&self.0);
        if let Some(held) = values.get(&key).and_then(Weak::upgrade) {
            return held;
        }
        prune_when_full(&mut values, |value| value.strong_count() > 0);
        let value = Arc::new(make());
        values.insert(key, Arc::downgrade(&value));
        value
    }

    pub fn insert(&self, key: K, value: &Arc<V>) {
        let mut values = lock(&self.0);
        prune_when_full(&mut values, |value| value.strong_count() > 0);
        values.insert(key, Arc::downgrade(value));
    }
}

/// A value of any type. What takes it is compiled once, and not once for each type, which shortens the build by much.
pub type AnyValue = Box<dyn Any + Send>;

pub fn to_any<T: Send + 'static>(value: T) -> AnyValue {
    Box::new(value)
}

pub fn from_any<T: 'static>(value: AnyValue) -> T {
    *value.downcast().expect("a value comes back as the type that it was")
}
#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_task_that_panics_is_started_again_and_one_that_ends_is_not() {
        let mut starts = 0;
        outlive_panics("a test", || {
            starts += 1;
            async move { assert!(starts > 1, "the first start panics") }
        })
        .await;
        assert_eq!(starts, 2);
    }
}
