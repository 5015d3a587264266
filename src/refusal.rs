//! The one way a client is told no.

use serde::Serialize;

/// `code` is stable and for programs. `message` is for people: it names the cause and what to do next.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: &'static str,
    pub message: String,
}

impl Refusal {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// The command itself is wrong, which exit status 2 says.
    pub fn is_misuse(&self) -> bool {
        ["usage", "unknown_command", "unknown_game", "unknown_variant", "unsupported_mode"].contains(&self.code)
    }
}

pub fn refuse<T>(code: &'static str, message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::new(code, message))
}
