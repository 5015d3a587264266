//! Answers that are the same for everyone are worked out once, however many ask.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

use tokio::sync::OnceCell;

use super::arcade::Arcade;
use crate::base::calendar::Time;
use crate::base::cores::meter;
use crate::base::refusal::Result;
use crate::base::sync::lock;

/// The answers to the question `Q`, by what they are about.
struct Answers<Q, About, T> {
    /// The store's version, and the second. A lasting write ends them at once, and anything else within a second.
    as_of: (u64, Time),
    each: Vec<(About, Arc<OnceCell<T>>)>,
    question: PhantomData<fn(Q)>,
}

impl Arcade {
    /// A question is known by its type, so it must capture nothing: all that it depends on is in `about`.
    pub async fn shared<Q, About, T, F>(self: Arc<Self>, about: About, question: Q) -> Result<T>
    where
        Q: FnOnce(Arc<Self>, About) -> F + 'static,
        About: Clone + PartialEq + Send + 'static,
        T: Clone + Send + Sync + 'static,
        F: Future<Output = Result<T>>,
    {
        const { assert!(size_of::<Q>() == 0, "a shared question captures nothing") };
        let now = (self.store.version(), self.clock.time());
        let answers =
            self.state(|| Mutex::new(Answers::<Q, _, T> { as_of: now, each: Vec::new(), question: PhantomData }));
        let cell = lock(&answers).cell(&about, now);
        cell.get_or_try_init(|| meter::for_everyone(question(self, about))).await.cloned()
    }
}

impl<Q, About: Clone + PartialEq, T> Answers<Q, About, T> {
    fn cell(&mut self, about: &About, now: (u64, Time)) -> Arc<OnceCell<T>> {
        if std::mem::replace(&mut self.as_of, now) != now {
            self.each.clear();
        }
        if let Some((_, cell)) = self.each.iter().find(|(known, _)| known == about) {
            return cell.clone();
        }
        self.each.push_mut((about.clone(), Arc::default())).1.clone()
    }
}
