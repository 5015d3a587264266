//! What a link leads to.

use maud::Markup;

use crate::rules::Variant;

/// It reads without JavaScript, and changes nothing until a button is pressed.
#[derive(Default)]
pub struct WebPage {
    /// A chat app shows these three in its preview.
    pub title: String,
    pub description: String,
    /// The path of a PNG of 1200x630.
    pub picture: Option<String>,
    /// The first is the main one.
    pub buttons: Vec<Button>,
    /// Beneath the buttons.
    pub body: Markup,
}

/// What is for other programs to read, such as a feed.
pub struct Document {
    pub media_type: &'static str,
    pub text: String,
}

/// It opens the full screen, as `ssh -t HOST COMMAND` does.
pub struct Button {
    pub label: &'static str,
    pub command: String,
}

pub fn poster_of(variant: Variant) -> Option<String> {
    Some(format!("/games/{}.png", variant.about().id))
}
