//! A name that is kept once, however many show it.

use std::fmt;
use std::sync::{Arc, Mutex};

use serde::Serialize;

use super::sync::{WeakMap, lock};

/// A clone is the same name, and not a copy: when the name changes, every clone has the new one.
#[derive(Debug, Clone, Default, Serialize)]
pub struct SharedName(Arc<Mutex<String>>);

impl SharedName {
    /// As it is now.
    pub fn get(&self) -> String {
        lock(&self.0).clone()
    }

    /// The name that others hold under this key. If nobody does, it is `text`.
    pub fn held_in<K: std::hash::Hash + Eq>(names: &WeakMap<K, Mutex<String>>, key: K, text: String) -> Self {
        Self(names.hold_or(key, || Mutex::new(text)))
    }

    /// False if it was so already.
    pub fn change_to(&self, text: &str) -> bool {
        std::mem::replace(&mut *lock(&self.0), text.into()) != text
    }
}

/// For a name that nothing will change, such as a bot's.
impl From<&str> for SharedName {
    fn from(text: &str) -> Self {
        Self(Arc::new(Mutex::new(text.into())))
    }
}

impl PartialEq for SharedName {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.get() == other.get()
    }
}

impl Eq for SharedName {}

impl fmt::Display for SharedName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(formatter)
    }
}
