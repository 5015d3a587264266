//! Who plays.

use serde::{Deserialize, Serialize};

use crate::base::shared_name::SharedName;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub i64);

impl PlayerId {
    /// No row has it.
    pub const NOBODY: Self = Self(0);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Key,
    Guest,
    /// A key that somebody's own program plays with.
    Program,
    /// One of the arcade's.
    Bot,
}

/// A person or a program, under the name that they have now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub name: SharedName,
    pub guest: bool,
    pub program: bool,
}

impl Player {
    pub fn guest(id: PlayerId, name: SharedName) -> Self {
        Self { id, name, guest: true, program: false }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self { program: true, .. } => Kind::Program,
            Self { guest: true, .. } => Kind::Guest,
            _ => Kind::Key,
        }
    }

    pub fn label(&self) -> String {
        label(&self.name.get(), self.program)
    }
}

/// A name as people are shown it, so that nobody takes a program for a person.
pub fn label(name: &str, is_program: bool) -> String {
    if is_program { format!("{name} (program)") } else { name.into() }
}

#[derive(Debug, Clone)]
pub struct ChatLine {
    pub from: Player,
    pub text: String,
}
