//! Why a transaction did not happen: it was refused, or the database failed.

use crate::base::refusal::{Code, Refusal};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(refusal) => refusal,
            Error::Sql(error) => failure(&error),
        }
    }
}

pub fn failure(cause: &dyn std::fmt::Display) -> Refusal {
    tracing::error!(%cause, "the database failed");
    Refusal::new(Code::StoreFailed, format!("The arcade's database failed ({cause}). Nothing changed; try again."))
}

pub fn closed() -> Refusal {
    Refusal::new(Code::StoreFailed, "The arcade is shutting down.")
}
