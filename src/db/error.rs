//! A database that fails is one more reason to refuse.

use crate::base::refusal::{Code, Refusal};

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        failure(&error)
    }
}

pub fn failure(cause: &dyn std::fmt::Display) -> Refusal {
    tracing::error!(%cause, "the database failed");
    Refusal::new(Code::StoreFailed, format!("The arcade's database failed ({cause}). Nothing changed; try again."))
}

pub fn closed() -> Refusal {
    Refusal::new(Code::StoreFailed, "The arcade is shutting down.")
}
