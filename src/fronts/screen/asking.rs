//! How a page, which does no I/O, gets its answers. A question is an async function, so its answer has a type.

use std::ops::Deref;
use std::sync::Arc;

use futures_util::{FutureExt, TryFutureExt, future};
use tokio::sync::oneshot::error::TryRecvError;
use tokio::sync::{Notify, oneshot};
use tracing::Instrument;

use super::context::Context;
use crate::base::calendar::Day;
use crate::base::cores::meter;
use crate::base::refusal::Result;
use crate::base::sync::{AnyValue, from_any, to_any};
use crate::model::PlayerId;
use crate::session::{Arcade, Pending, Session};

/// Where a page keeps the answer to one question. `About` is what the question depends on.
pub struct Asked<T, About = ()> {
    /// None until it has come. An old one stays until the next has.
    pub answer: Option<T>,
    /// What it was last asked about and when, and the version of what it follows.
    last: Option<(About, Moment, u64)>,
    /// Dropping this withdraws the question.
    awaited: Option<oneshot::Receiver<Result<AnyValue>>>,
}

impl<T, About> Default for Asked<T, About> {
    fn default() -> Self {
        Self { answer: None, last: None, awaited: None }
    }
}

impl<T, List: Deref<Target = [T]>, About> Asked<List, About> {
    pub fn list(&self) -> &[T] {
        self.answer.as_deref().unwrap_or_default()
    }
}

/// When this has changed, a page is not drawn before it has new answers.
#[derive(Clone, Copy, PartialEq)]
struct Moment {
    /// Rises when a page opens or closes, and when the session has changed something.
    round: u64,
    player: Option<PlayerId>,
    today: Day,
}

/// A page's first answers are waited for. When others then change what it shows, no key waits for the new ones.
pub struct Asking<'a> {
    session: Arc<Session>,
    now: Moment,
    store_version: u64,
    own_version: u64,
    /// Told when an answer has come that nobody waited for.
    bell: Arc<Notify>,
    pub(super) pending: Vec<Pending<'a, ()>>,
}

impl<'a> Asking<'a> {
    pub(super) fn new(session: Arc<Session>, round: u64, context: &Context, bell: Arc<Notify>) -> Self {
        let Context { me, bulletin, .. } = context;
        Self {
            now: Moment { round, player: me.id(), today: bulletin.today },
            store_version: bulletin.store_version,
            own_version: me.account.as_ref().map_or(0, |account| account.version.get()),
            pending: Vec::new(),
            session,
            bell,
        }
    }

    /// For what is the player's own. It is asked again when a write concerns them.
    pub fn own<T: Send + 'static, About: PartialEq, F: Future<Output = Result<T>> + Send + 'static>(
        &mut self,
        asked: &'a mut Asked<T, About>,
        about: About,
        question: impl FnOnce(Arc<Session>) -> F,
    ) {
        self.ask(asked, about, self.own_version, |session| question(session).boxed());
    }

    /// For what is the player's own, and may change with anyone's result, as a rank does.
    pub fn live<T: Send + 'static, About: PartialEq, F: Future<Output = Result<T>> + Send + 'static>(
        &mut self,
        asked: &'a mut Asked<T, About>,
        about: About,
        question: impl FnOnce(Arc<Session>) -> F,
    ) {
        self.ask(asked, about, self.store_version, |session| question(session).boxed());
    }

    /// For what is the same for everyone. See `Arcade::shared`.
    pub fn shared<T, About, F>(
        &mut self,
        asked: &'a mut Asked<T, About>,
        about: About,
        question: impl FnOnce(Arc<Arcade>, About) -> F + Send + 'static,
    ) where
        T: Clone + Send + Sync + 'static,
        About: Copy + PartialEq + Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        self.ask(asked, about, self.store_version, |session| session.arcade.clone().shared(about, question).boxed());
    }

    /// For an answer that never changes, and may have to wait its turn. The screen goes on without it meanwhile.
    pub fn slowly<T: Send + 'static, F: Future<Output = Result<T>> + Send + 'static>(
        &mut self,
        asked: &'a mut Asked<T>,
        question: impl FnOnce(Arc<Session>) -> F,
    ) {
        // One that was refused is asked again in the next round.
        if asked.answer.is_none() && asked.last.is_none_or(|(_, asked_at, _)| asked_at != self.now) {
            asked.last = Some(((), self.now, 0));
            asked.awaited.get_or_insert_with(|| self.spawn(question(self.session.clone()).map_ok(to_any).boxed()));
        }
        self.collect(asked);
    }

    fn ask<T: Send + 'static, About: PartialEq>(
        &mut self,
        asked: &'a mut Asked<T, About>,
        about: About,
        version: u64,
        question: impl FnOnce(Arc<Session>) -> Pending<'static, T>,
    ) {
        match &mut asked.last {
            Some((last_about, asked_at, seen)) if *last_about == about && *asked_at == self.now => {
                if *seen != version && asked.awaited.is_none() {
                    *seen = version;
                    asked.awaited = Some(self.spawn(question(self.session.clone()).map_ok(to_any).boxed()));
                }
                if self.collect(asked) {
                    // What it shows is out of date, so it is asked once more as if for the first time.
                    asked.last = None;
                }
            }
            last => {
                *last = Some((about, self.now, version));
                asked.awaited = None;
                let answer = &mut asked.answer;
                self.pending.push(question(self.session.clone()).map_ok(|found| *answer = Some(found)).boxed());
            }
        }
    }

    /// Takes an answer that has come meanwhile. Returns true if the question has failed.
    fn collect<T: Send + 'static, About>(&mut self, asked: &mut Asked<T, About>) -> bool {
        let answer = match asked.awaited.as_mut().map(oneshot::Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return false,
            Some(answer) => answer.ok(),
        };
        asked.awaited = None;
        let has_failed = !matches!(answer, Some(Ok(_)));
        if let Some(answer) = answer {
            self.pending.push(future::ready(answer.map(|answer| asked.answer = Some(from_any(answer)))).boxed());
        }
        // It may be out of date already, which the next look finds.
        self.bell.notify_one();
        has_failed
    }

    fn spawn(&self, question: Pending<'static, AnyValue>) -> oneshot::Receiver<Result<AnyValue>> {
        let (mut sender, awaited) = oneshot::channel();
        let bell = self.bell.clone();
        let answer = async move {
            let answer = tokio::select! {
                answer = question => answer,
                () = sender.closed() => return,
            };
            drop(sender.send(answer));
            bell.notify_one();
        };
        self.session.arcade.tasks.spawn(meter::charged(answer).in_current_span());
        awaited
    }
}
