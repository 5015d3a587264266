//! Where the features take part in a running arcade. A feature leaves out the hooks that it does not need.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::{self, BoxFuture};

use super::arcade::Arcade;
use super::handle::Session;
use super::profile::{Section, Subject};
use crate::base::refusal::Result;
use crate::db::Store;
use crate::model::{HeldMatch, MatchId, PlayerId};
use crate::session::entering::room::Room;

/// An answer to come.
pub type Pending<'a, T> = BoxFuture<'a, Result<T>>;

#[expect(unused_variables, reason = "the names say what each hook is given")]
pub trait SessionHooks: Sync {
    /// What goes on with nobody asking for it, for as long as the server runs. It is started again if it panics.
    fn run(&'static self, arcade: Arc<Arcade>) -> BoxFuture<'static, ()> {
        future::ready(()).boxed()
    }

    /// The feature's part of a profile. A host may ask for one while the server is stopped, so there is no arcade.
    fn profile<'a>(&self, store: &'a Store, subject: Subject) -> Pending<'a, Section> {
        future::ok(Section::default()).boxed()
    }

    /// The room that `resume` takes a player back to.
    fn rejoin(&self, session: Arc<Session>, returning: Returning) -> Pending<'_, Option<Rejoined>> {
        future::ok(None).boxed()
    }
}

impl SessionHooks for () {}

#[derive(Clone)]
pub struct Returning {
    pub player: PlayerId,
    /// Their unfinished match.
    pub held: Option<HeldMatch>,
    /// The session is not that player yet.
    pub is_by_code: bool,
}

pub struct Rejoined {
    pub room: Box<dyn Room>,
    /// The match to go back to first.
    pub table: Option<MatchId>,
}
