//! What a browser shows outside the cells of a frame: buttons, a text field and something to share.

use serde::Serialize;

#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Controls {
    pub buttons: Vec<Button>,
    pub field: Option<TextInput>,
    /// Cells cannot be selected, so this gets a button that copies it.
    pub share: Option<String>,
    /// The command that brings the session back here after a dropped link. None if the one that it came by still does.
    pub command: Option<String>,
}

/// A hint as a browser shows it.
#[derive(Clone, PartialEq, Serialize)]
pub struct Button {
    /// As a hint names it.
    pub key: &'static str,
    /// The key is one of several that share the action, so it has to show.
    pub is_sign: bool,
    pub action: &'static str,
}

/// Where a real text field goes, and what is in it.
#[derive(Clone, PartialEq, Serialize)]
pub struct TextInput {
    pub column: u16,
    pub row: u16,
    pub columns: u16,
    pub text: String,
    pub max_chars: usize,
    /// Typing replaces the text.
    pub is_suggestion: bool,
}
