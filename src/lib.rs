//! The games, and what they stand on. The rest of the arcade is the binary, in `main.rs`.
//!
//! Cargo optimises a package whole or not at all. These folders have one of their own, so that the tests can play
//! thousands of matches quickly without waiting for the whole server to be optimised.

pub mod base;
pub mod games;
pub mod rules;
pub mod term;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
