//! A view of any game. It stays as its game made it, and becomes JSON only when a program asks for that.

use std::any::Any;
use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::rules::contract::Rules;

/// Its copies share the view and its JSON, so a crowd of spectators costs no more than one.
#[derive(Debug, Clone)]
pub struct AnyView(Arc<Shared<dyn View>>);

#[derive(Debug)]
struct Shared<V: ?Sized> {
    json: OnceLock<Box<RawValue>>,
    view: V,
}

trait View: Any + Debug + Send + Sync {
    fn to_json(&self) -> Box<RawValue>;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<V: Any + Debug + Send + Sync + Serialize + PartialEq> View for V {
    fn to_json(&self) -> Box<RawValue> {
        serde_json::value::to_raw_value(self).expect("views are plain data")
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl AnyView {
    pub(super) fn new<R: Rules>(view: R::View) -> Self {
        Self(Arc::new(Shared { json: OnceLock::new(), view }))
    }

    pub fn of<R: Rules>(&self) -> &R::View {
        let view: &dyn Any = &self.0.view;
        view.downcast_ref().expect("a game is given only its own views")
    }
}

impl PartialEq for AnyView {
    fn eq(&self, other: &Self) -> bool {
        self.0.view.equals(&other.0.view)
    }
}

impl Serialize for AnyView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.json.get_or_init(|| self.0.view.to_json()).serialize(serializer)
    }
}
