//! How a page, which does no I/O, gets its answers. A question is an async function, so its answer has a type.

use std::sync::Arc;

use futures_util::{FutureExt, TryFutureExt, future};
use tokio::sync::{Notify, oneshot};
use tracing::Instrument;

use crate::base::calendar::Day;
use crate::base::meter;
use crate::base::refusal::Result;
use crate::model::PlayerId;
use crate::session::{Pending, Session};

/// Where a page keeps the answer to one question. `About` is what the question depends on.
pub struct Asked<T, About = ()> {
    /// None until it has come. An old one stays until the next has.
    pub answer: Option<T>,
    last: Option<(About, Moment)>,
    /// Dropping this withdraws the question.
    awaited: Option<oneshot::Receiver<Result<T>>>,
}

impl<T, About> Default for Asked<T, About> {
    fn default() -> Self {
        Self { answer: None, last: None, awaited: None }
    }
}

impl<T, About> Asked<Vec<T>, About> {
    pub fn list(&self) -> &[T] {
        self.answer.as_deref().unwrap_or_default()
    }
}

/// When this has changed, an answer may have.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Moment {
    /// Rises when a page opens or closes, and when the session has changed something or been told of something.
    pub round: u64,
    pub player: Option<PlayerId>,
    pub today: Day,
    pub scores_version: u64,
}

pub struct Asking<'a> {
    session: Arc<Session>,
    now: Moment,
    /// Told when a slow answer has come.
    bell: Arc<Notify>,
    pub(super) pending: Vec<Pending<'a, ()>>,
}

impl<'a> Asking<'a> {
    pub(super) fn new(session: Arc<Session>, now: Moment, bell: Arc<Notify>) -> Self {
        Self { session, now, bell, pending: Vec::new() }
    }

    /// Asks when the page comes to the top, and again when `about` changes.
    pub fn once<T: Send, About: PartialEq, F: Future<Output = Result<T>> + Send + 'a>(
        &mut self,
        asked: &'a mut Asked<T, About>,
        about: About,
        question: impl FnOnce(Arc<Session>) -> F,
    ) {
        self.ask(asked, (about, self.whatever_the_scores()), question);
    }

    /// The same for an answer that may change with any result in the arcade.
    pub fn live<T: Send, About: PartialEq, F: Future<Output = Result<T>> + Send + 'a>(
        &mut self,
        asked: &'a mut Asked<T, About>,
        about: About,
        question: impl FnOnce(Arc<Session>) -> F,
    ) {
        self.ask(asked, (about, self.now), question);
    }

    /// For an answer that never changes, and may have to wait its turn. The screen goes on without it meanwhile.
    pub fn slowly<T: Send + 'static, F: Future<Output = Result<T>> + Send + 'static>(
        &mut self,
        asked: &'a mut Asked<T>,
        question: impl FnOnce(Arc<Session>) -> F,
    ) {
        let now = Some(((), self.whatever_the_scores()));
        match asked.awaited.as_mut().map(oneshot::Receiver::try_recv) {
            Some(Ok(answer)) => {
                asked.awaited = None;
                asked.last = now;
                self.pending.push(future::ready(answer.map(|answer| asked.answer = Some(answer))).boxed());
            }
            None if asked.answer.is_none() && asked.last != now => {
                asked.awaited = Some(self.spawn(question(self.session.clone())));
            }
            _ => {}
        }
    }

    fn whatever_the_scores(&self) -> Moment {
        Moment { scores_version: 0, ..self.now }
    }

    fn ask<T: Send, About: PartialEq, F: Future<Output = Result<T>> + Send + 'a>(
        &mut self,
        asked: &'a mut Asked<T, About>,
        now: (About, Moment),
        question: impl FnOnce(Arc<Session>) -> F,
    ) {
        let Asked { answer, last, .. } = asked;
        if last.as_ref() != Some(&now) {
            *last = Some(now);
            self.pending.push(question(self.session.clone()).map_ok(|found| *answer = Some(found)).boxed());
        }
    }

    fn spawn<T: Send + 'static>(&self, question: impl Future<Output = T> + Send + 'static) -> oneshot::Receiver<T> {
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
