//! An operator at work, and what they have to work with.

use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::base::refusal::{Code, Result, refuse};
use crate::base::text;
use crate::base::zone::Zone;
use crate::config::Flags;
use crate::db::Store;
use crate::model::{Player, PlayerId};
use crate::players::Act;
use crate::rules::Catalog;
use crate::session::{Arcade, SessionHooks};

const MAX_TEXT_CHARS: usize = 300;

pub struct Backend {
    pub store: Arc<Store>,
    pub hooks: Vec<&'static dyn SessionHooks>,
    pub server: Server,
}

pub enum Server {
    /// With what only the host may use: a moderator has none of it.
    Running(Arc<Arcade>, Option<Launch>),
    Stopped {
        offered: Catalog,
        zone: Zone,
    },
}

/// How the server was started.
pub struct Launch {
    pub at: Instant,
    pub flags: Flags,
}

impl Backend {
    pub fn of(arcade: Arc<Arcade>, launch: Option<Launch>) -> Self {
        Self { store: arcade.store.clone(), hooks: arcade.hooks.clone(), server: Server::Running(arcade, launch) }
    }
}

/// One order being carried out.
pub struct Operator<'a> {
    pub backend: &'a Backend,
    pub name: String,
    /// They have been told what would go, and want it done.
    pub agreed: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Done(String),
    /// What would go, if the operator agrees.
    Warning(String),
    Failed {
        message: String,
        misuse: bool,
    },
}

impl Answer {
    pub fn into_text(self) -> Result<String> {
        match self {
            Self::Done(text) | Self::Warning(text) => Ok(text),
            Self::Failed { message, misuse } => refuse(if misuse { Code::Usage } else { Code::Failed }, message),
        }
    }
}

pub type Done = Result<Answer>;

pub fn done(text: impl Into<String>) -> Done {
    Ok(Answer::Done(text.into()))
}

impl Operator<'_> {
    pub fn store(&self) -> &Store {
        &self.backend.store
    }

    pub fn arcade(&self) -> Result<&Arcade> {
        match &self.backend.server {
            Server::Running(arcade, _) => Ok(arcade),
            Server::Stopped { .. } => refuse(Code::NotRunning, "The server is not running."),
        }
    }

    pub fn launch(&self) -> Result<&Launch> {
        match &self.backend.server {
            Server::Running(_, Some(launch)) => Ok(launch),
            _ => refuse(Code::NotRunning, "That needs the running server's own admin socket."),
        }
    }

    pub fn offered(&self) -> Catalog {
        match &self.backend.server {
            Server::Running(arcade, _) => arcade.house().offered,
            Server::Stopped { offered, .. } => *offered,
        }
    }

    pub fn zone(&self) -> Zone {
        match &self.backend.server {
            Server::Running(arcade, _) => arcade.house().config.zone(),
            Server::Stopped { zone, .. } => zone.clone(),
        }
    }

    pub fn act(&self, action: &'static str, player: Option<PlayerId>, detail: &str) -> Act {
        Act { operator: self.name.clone(), action, player, detail: detail.trim().into() }
    }

    /// The player of that name, stored so that the audit log can refer to them.
    pub async fn player(&self, name: &str) -> Result<Player> {
        let player = self.store().find_player(name).await?;
        if player.guest {
            self.store().keep_guest(player.clone()).await?;
        }
        Ok(player)
    }

    /// The answer for an act that has been carried out outside the store, and so stands even if it cannot be logged.
    pub async fn logged(&self, act: Act, text: String) -> Done {
        let action = act.action;
        if self.store().log_act(act).await.is_ok() {
            return done(text);
        }
        tracing::warn!(action, operator = self.name, "an act is missing from the audit log");
        done(format!("{}\nThe database cannot be written, so this is not in the audit log.", text.trim_end()))
    }
}

pub fn operator_text(text: &str) -> Result<String> {
    match text::clean(text) {
        text if (1..=MAX_TEXT_CHARS).contains(&text.chars().count()) => Ok(text),
        _ => refuse(Code::Usage, format!("The text must be 1 to {MAX_TEXT_CHARS} characters.")),
    }
}
