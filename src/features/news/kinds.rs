//! The kinds of news that the other features tell. An item is worded when it is read.

use super::model::{Happening, Mark, Stored};
use crate::base::calendar::Time;
use crate::fronts::screen::Route;
use crate::rules::Variant;

pub struct News {
    pub id: i64,
    pub at: Time,
    pub read: bool,
    pub kind: &'static str,
    pub text: String,
    pub mark: Mark,
    /// Where there is more to see.
    pub page: Route,
}

type Reader = dyn Fn(&Stored, &'static Kinds) -> Option<News> + Send + Sync;

#[derive(Default)]
pub struct Kinds(Vec<Box<Reader>>);

impl Kinds {
    /// Adds a kind, with the page that its items lead to.
    pub fn with<T: Happening + 'static>(mut self, page: fn(T, Variant, &'static Self) -> Route) -> Self {
        self.0.push(Box::new(move |stored, kinds| {
            let Stored { id, at, read, variant, .. } = *stored;
            let what: T = (stored.kind == T::KIND).then(|| serde_json::from_str(&stored.detail))?.ok()?;
            let text = what.in_words(variant, stored.other.as_deref().unwrap_or("Somebody"));
            Some(News { id, at, read, kind: T::KIND, text, mark: what.mark(), page: page(what, variant, kinds) })
        }));
        self
    }

    pub fn of(each: impl IntoIterator<Item = Self>) -> Self {
        Self(each.into_iter().flat_map(|kinds| kinds.0).collect())
    }

    /// None if no feature tells its kind any more.
    pub fn read(&'static self, stored: &Stored) -> Option<News> {
        self.0.iter().find_map(|read| read(stored, self))
    }
}
