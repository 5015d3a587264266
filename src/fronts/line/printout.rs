//! Output in both of its forms.

use serde::Serialize;

/// A result for people and for programs.
pub struct Printout {
    pub text: String,
    pub json: String,
}

impl Printout {
    pub fn new(text: impl Into<String>, json: &impl Serialize) -> Self {
        Self { text: text.into(), json: serde_json::to_string(json).expect("printouts are plain data") }
    }

    /// For what is in the form that was asked for already.
    pub fn same(text: String) -> Self {
        Self { json: text.clone(), text }
    }

    pub fn into_form(self, json: bool) -> String {
        if json { self.json } else { self.text }
    }
}

/// A heading and its lines, or what to say when there are none.
pub fn listing(heading: &str, lines: impl IntoIterator<Item = String>, when_empty: &str) -> String {
    let body = lines.into_iter().collect::<Vec<_>>().join("\n");
    format!("{heading}\n{}", if body.is_empty() { when_empty } else { &body }).trim_start_matches('\n').into()
}
