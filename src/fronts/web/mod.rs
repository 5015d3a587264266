//! What the web adds to the two fronts: the pages that links lead to, their pictures, and the page that plays.

pub mod assets;
mod drawing;
mod hooks;
pub mod html;
mod page;
pub mod pages;
mod pictures;

pub use hooks::WebHooks;
pub use page::{Button, Document, WebPage, poster_of};
pub use pictures::Pictures;
