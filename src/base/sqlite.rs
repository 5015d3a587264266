//! Times, days and refusals as SQLite needs them. Rust lets only their own crate say so, or this would be in `db/`.

use super::calendar::{Day, Time};
use super::refusal::{Code, Refusal};

/// Stores one of our newtypes as the integer inside it.
#[macro_export]
macro_rules! stored_as_integer {
    ($type:path) => {
        impl rusqlite::ToSql for $type {
            fn to_sql(&self) -> rusqlite::Result<rusqlite::types::ToSqlOutput<'_>> {
                self.0.to_sql()
            }
        }

        impl rusqlite::types::FromSql for $type {
            fn column_result(value: rusqlite::types::ValueRef<'_>) -> rusqlite::types::FromSqlResult<Self> {
                value.as_i64().map(Self)
            }
        }
    };
}

stored_as_integer!(Time);
stored_as_integer!(Day);

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        failure(&error)
    }
}

/// A database that fails is one more reason to refuse.
pub fn failure(cause: &dyn std::fmt::Display) -> Refusal {
    tracing::error!(%cause, "the database failed");
    Refusal::new(Code::StoreFailed, format!("The arcade's database failed ({cause}). Nothing changed; try again."))
}
