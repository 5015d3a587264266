//! What the features add to line mode, besides their commands. A feature leaves out the hooks that it does not need.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::{self, BoxFuture};

use super::listener::Listener;
use super::stop::Stop;
use crate::base::refusal::Result;
use crate::config::PublicAddress;
use crate::model::{Ending, Fields, Fixture};
use crate::rules::{AboutVariant, Seat, Variant};
use crate::session::{Pending, Session};

/// A sentence for a person, if there is anything to say. A program is not sent it.
pub type Remark = Pending<'static, Option<String>>;

#[expect(unused_variables, reason = "the names say what each hook is given")]
pub trait LineHooks: Sync {
    /// When the prompt opens.
    fn greeting(&'static self, session: Arc<Session>) -> Remark {
        future::ok(None).boxed()
    }

    /// For a player, before the first move.
    fn before_match(&self, session: Arc<Session>, variant: Variant) -> Remark {
        future::ok(None).boxed()
    }

    /// For a player, after the ending has gone out.
    fn after_match(&self, session: Arc<Session>, fixture: Arc<Fixture>, seat: Seat) -> Remark {
        future::ok(None).boxed()
    }

    /// Adds what can change, such as a `url` or a name, to what the feature has put in an `end`.
    fn complete_end(&self, fields: &mut Fields, ending: &Ending, address: &PublicAddress) {}

    /// What it adds to a finished match in a list, be that its own or not.
    fn fields_of_played(&self, fixture: &Fixture) -> Fields {
        Fields::new()
    }

    /// Follows the session's room to its end, if it is this feature's.
    fn follow_room<'a>(&self, listener: &'a mut Listener) -> BoxFuture<'a, Result<(), Stop>> {
        future::ok(()).boxed()
    }

    fn way_to_play(&self) -> Option<WayToPlay> {
        None
    }
}

impl LineHooks for () {}

/// A flag of `play`, for the list of games.
pub struct WayToPlay {
    pub flag: &'static str,
    /// The field of JSON that says whether a variant has it.
    pub field: &'static str,
    pub suits: fn(&AboutVariant) -> bool,
    /// Set if it is worth telling to someone who waits for an opponent: `someone who is not here`.
    pub is_for: Option<&'static str>,
}
