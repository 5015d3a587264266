//! What players tell the host about one another.

pub mod filing;
pub mod orders;
pub mod page;
pub mod sql;
