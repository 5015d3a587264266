//! The ways into a match that a player can ask for.

use std::sync::Arc;

use futures_util::{FutureExt, future};

use super::seating::Entered;
use crate::base::refusal::Result;
use crate::model::{InviteCode, MatchId, Name, PlayerId, ResumeCode};
use crate::rules::{Level, Variant};
use crate::session::handle::Session;
use crate::session::hooks::Pending;

#[derive(Clone)]
pub enum Opponent {
    Anyone,
    Bot(Level),
    Nobody,
    Invited,
    Companion(Name),
    Challenged(String),
}

impl Opponent {
    /// The opponent, if the variant can be played that way.
    pub fn offered_in(self, variant: Variant) -> Result<Self> {
        let bots = variant.bots;
        match self {
            Self::Nobody => variant.require("solo game", |variant| variant.solo)?,
            Self::Companion(_) => variant.require("game for two at one keyboard", |variant| variant.one_keyboard)?,
            // Where luck decides, one bot is as hard as another.
            Self::Bot(level) if !bots.contains(&level) => {
                variant.require("bot", |variant| !variant.bots.is_empty())?;
                return Ok(Self::Bot(bots[0]));
            }
            _ => {}
        }
        Ok(self)
    }
}

/// A way into a match. `name` is the one to play under, and is taken only if the way in is open.
#[derive(Clone)]
pub enum Entrance {
    Play {
        variant: Variant,
        opponent: Opponent,
        ranked: bool,
        name: Option<Name>,
    },
    Join {
        code: InviteCode,
        name: Option<Name>,
    },
    Accept(PlayerId),
    /// The match that has just ended again, with the seats swapped.
    Rematch,
    Resume(Option<ResumeCode>),
    Watch(MatchId),
    Replay(MatchId),
    Feature {
        way_in: Arc<dyn WayIn>,
        name: Option<Name>,
    },
}

/// A way in that a feature brings.
pub trait WayIn: Send + Sync {
    /// It runs in a task of its own, so that a channel which closes cannot cut it in half.
    fn enter(&self, session: Arc<Session>, name: Option<Name>) -> Pending<'_, Entered>;

    /// What can be refused before a newcomer is asked for their name.
    fn check(&self, _session: Arc<Session>) -> Pending<'_, ()> {
        future::ok(()).boxed()
    }

    /// Set if it begins a run that can be played only once. The full screen then asks first.
    fn only_chance(&self) -> Option<Variant> {
        None
    }

    fn takes_a_new_seat(&self) -> bool {
        true
    }

    /// Otherwise an unfinished solo or bot match is only set aside.
    fn gives_a_match_up(&self) -> bool {
        true
    }
}

impl Entrance {
    pub fn by(way_in: impl WayIn + 'static, name: Option<Name>) -> Self {
        Self::Feature { way_in: Arc::new(way_in), name }
    }

    pub fn play(variant: Variant, opponent: Opponent) -> Self {
        Self::Play { variant, opponent, ranked: true, name: None }
    }

    pub fn takes_a_new_seat(&self) -> bool {
        match self {
            Self::Feature { way_in, .. } => way_in.takes_a_new_seat(),
            _ => matches!(self, Self::Play { .. } | Self::Join { .. } | Self::Accept(_) | Self::Rematch),
        }
    }

    /// On the full screen, a match with a person who is here only sets a solo or bot match aside.
    pub fn gives_a_match_up(&self) -> bool {
        match self {
            Self::Play { opponent, .. } => {
                !matches!(opponent, Opponent::Anyone | Opponent::Invited | Opponent::Challenged(_))
            }
            Self::Feature { way_in, .. } => way_in.gives_a_match_up(),
            _ => matches!(self, Self::Join { .. }),
        }
    }

    pub fn only_chance(&self) -> Option<Variant> {
        if let Self::Feature { way_in, .. } = self { way_in.only_chance() } else { None }
    }

    pub fn take_name(&mut self) -> Option<Name> {
        match self {
            Self::Play { name, .. } | Self::Join { name, .. } | Self::Feature { name, .. } => name.take(),
            _ => None,
        }
    }
}
