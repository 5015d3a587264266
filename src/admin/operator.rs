//! An operator at work, and what they have to work with.

use std::sync::Arc;
use std::time::Instant;

use super::request::Answer;
use crate::base::clock::Clock;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::text;
use crate::game::Catalog;
use crate::model::PlayerId;
use crate::session::Arcade;
use crate::store::{Act, Store};

const MAX_TEXT_CHARS: usize = 300;

pub struct Backend {
    pub store: Arc<Store>,
    pub catalog: Catalog,
    pub clock: Clock,
    /// None when the server is not running.
    pub arcade: Option<Arc<Arcade>>,
    pub started: Instant,
}

/// One order being carried out.
pub(super) struct Operator<'a> {
    pub backend: &'a Backend,
    pub name: String,
    /// They have been told what would go, and want it done.
    pub agreed: bool,
}

pub(super) type Done = Result<Answer, Refusal>;

pub(super) fn done(text: impl Into<String>) -> Done {
    Ok(Answer::Done(text.into()))
}

impl Operator<'_> {
    pub fn store(&self) -> &Store {
        &self.backend.store
    }

    pub fn arcade(&self) -> Result<&Arcade, Refusal> {
        self.backend.arcade.as_deref().ok_or_else(|| Refusal::new(Code::NotRunning, "The server is not running."))
    }

    pub fn act(&self, action: &'static str, player: Option<PlayerId>, detail: &str) -> Act {
        Act { operator: self.name.clone(), action, player, detail: detail.trim().into() }
    }
}

pub(super) fn operator_text(text: &str) -> Result<String, Refusal> {
    match text::clean(text) {
        text if (1..=MAX_TEXT_CHARS).contains(&text.chars().count()) => Ok(text),
        _ => refuse(Code::Usage, format!("The text must be 1 to {MAX_TEXT_CHARS} characters.")),
    }
}
