//! What a feature hands to the core.

use crate::db::SqlHooks;
use crate::fronts::Command;
use crate::fronts::line::LineHooks;
use crate::fronts::screen::ScreenHooks;
use crate::fronts::web::WebHooks;
use crate::session::SessionHooks;

pub struct Feature {
    /// What a player can type.
    pub commands: Vec<Command>,
    pub sql: &'static dyn SqlHooks,
    pub session: &'static dyn SessionHooks,
    pub line: &'static dyn LineHooks,
    pub screen: &'static dyn ScreenHooks,
    pub web: &'static dyn WebHooks,
}

impl Default for Feature {
    fn default() -> Self {
        Self { commands: Vec::new(), sql: &(), session: &(), line: &(), screen: &(), web: &() }
    }
}
