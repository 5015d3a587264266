//! A player's profile: their wins and losses, and a section from each feature.

use super::hooks::SessionHooks;
use crate::base::refusal::Result;
use crate::db::Store;
use crate::model::{Fields, PlayerId};
use crate::players::{Results, is_program, results_of};

#[derive(Default)]
pub struct Profile {
    pub name: String,
    pub program: bool,
    pub results: Results,
    pub sections: Vec<Section>,
}

/// Whose profile it is.
#[derive(Clone)]
pub struct Subject {
    /// `PlayerId::NOBODY` for someone who is no player yet.
    pub player: PlayerId,
    /// Set only then.
    pub key: Option<String>,
}

#[derive(Default)]
pub struct Section {
    /// On the full screen, where a section without rows is left out.
    pub heading: &'static str,
    /// Each is a label and a value, which share about 30 columns and are not wrapped.
    pub rows: Vec<(String, String)>,
    /// For the page's help.
    pub help: Option<&'static str>,
    /// In line mode.
    pub sentences: Vec<String>,
    pub fields: Fields,
}

impl Profile {
    pub async fn of(store: &Store, hooks: &[&dyn SessionHooks], name: String, subject: Subject) -> Result<Self> {
        let player = subject.player;
        let (results, program) = store.read(move |db| Ok((results_of(db, player)?, is_program(db, player)?))).await?;
        let mut sections = Vec::new();
        for hook in hooks {
            sections.push(hook.profile(store, subject.clone()).await?);
        }
        Ok(Self { name, program, results, sections })
    }
}
