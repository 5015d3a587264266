//! The pages that the features add to the web. A feature leaves out the hooks that it does not need.

use std::sync::Arc;

use futures_util::{FutureExt, future};

use super::page::{Document, WebPage};
use crate::model::{Identity, InviteCode, PlayerId};
use crate::session::{Arcade, Pending};

#[expect(unused_variables, reason = "the names say what each hook is given")]
pub trait WebHooks: Sync {
    /// The page at a path, if that is this feature's. It must be the same for everyone, as it is cached.
    fn page<'a>(&self, arcade: &'a Arcade, path: &'a [&str]) -> Pending<'a, Option<WebPage>> {
        future::ok(None).boxed()
    }

    /// The same, for what is no page.
    fn document<'a>(&self, arcade: &'a Arcade, path: &'a [&str]) -> Pending<'a, Option<Document>> {
        future::ok(None).boxed()
    }

    /// The page of a code that `join` takes, if that is this feature's.
    fn invitation<'a>(
        &self,
        arcade: &'a Arcade,
        code: InviteCode,
        asker: Option<PlayerId>,
    ) -> Pending<'a, Option<WebPage>> {
        future::ok(None).boxed()
    }

    /// The same, for a kind of code whose guessing the feature limits by itself.
    fn invitation_by_own_code<'a>(
        &self,
        arcade: &'a Arc<Arcade>,
        code: &'a InviteCode,
        asker: &'a Identity,
    ) -> Pending<'a, Option<WebPage>> {
        future::ok(None).boxed()
    }

    /// A path and its label, for the foot of every page.
    fn link(&self) -> Option<[&'static str; 2]> {
        None
    }
}

impl WebHooks for () {}
