//! The one thread that writes. Jobs that wait together are committed together.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, mpsc};
use std::time::Instant;

use rusqlite::Connection;
use tokio::sync::{Semaphore, oneshot, watch};

use super::disk::Disk;
use super::sql::Sql;
use crate::base::metrics::METRICS;
use crate::base::refusal::{Code, Refusal, Result};
use crate::base::sqlite::failure;
use crate::base::sync::AnyValue;
use crate::model::Sanction;

/// More writers than this wait their turn outside the queue.
const MAX_QUEUED: usize = 512;

pub(super) fn closed() -> Refusal {
    Refusal::new(Code::StoreFailed, "The arcade is shutting down.")
}

/// What the writer reads afresh after each lasting write.
pub struct Latest {
    pub(super) version: u64,
    pub(super) mirror: Arc<str>,
    pub(super) sanctions: Arc<[Sanction]>,
}

/// What the writer does between a batch and the replies to it.
pub trait AfterBatch: Send + Sync {
    fn after_any(&self, connection: &Connection) -> Result<()>;
    /// Only if a lasting write has been committed.
    fn after_lasting(&self, connection: &Connection) -> Result<Latest>;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Survives a killed process.
    Light,
    /// Survives a power cut, and is told to whoever follows the store.
    Lasting,
}

type Work = Box<dyn FnOnce(&Connection) -> Result<AnyValue> + Send>;

struct Job {
    weight: Weight,
    work: Option<Work>,
    result: Result<AnyValue>,
    caller: oneshot::Sender<Result<AnyValue>>,
}

impl Job {
    /// False if it is to be rolled back.
    fn run(&mut self, connection: &Connection) -> bool {
        let Some(work) = self.work.take() else { return false };
        let outcome = std::panic::catch_unwind(AssertUnwindSafe(|| work(connection)));
        self.result = outcome.unwrap_or_else(|_| Err(failure(&"a write panicked")));
        self.result.is_ok()
    }

    /// Tells the caller how it went, if they are still there. A job's own refusal says more than its batch's.
    fn reply(self, committed: Result<()>) {
        let was_refused = self.work.is_none() && self.result.is_err();
        drop(self.caller.send(if was_refused { self.result } else { committed.and(self.result) }));
    }
}

enum Message {
    Job(Job),
    Stop(oneshot::Sender<()>),
}

pub struct Writer {
    queue: mpsc::SyncSender<Message>,
    room: Arc<Semaphore>,
    pub latest: watch::Receiver<Latest>,
}

impl Writer {
    pub fn start(
        connection: Connection,
        disk: Disk,
        latest: Latest,
        after_batch: Arc<dyn AfterBatch>,
    ) -> std::io::Result<Self> {
        let (publisher, latest) = watch::channel(latest);
        let thread = Thread { disk, connection, latest: publisher, after_batch };
        let (queue, messages) = mpsc::sync_channel(MAX_QUEUED + 1);
        std::thread::Builder::new().name("store".into()).spawn(move || thread.run(&messages))?;
        Ok(Self { queue, room: Arc::new(Semaphore::new(MAX_QUEUED)), latest })
    }

    pub async fn submit(
        &self,
        weight: Weight,
        work: impl FnOnce(&Connection) -> Result<AnyValue> + Send + 'static,
    ) -> Result<AnyValue> {
        // The place goes with the job, so the queue has room for it even if the caller is cancelled.
        let place = self.room.clone().acquire_owned().await.map_err(|_| closed())?;
        let work = Box::new(move |connection: &Connection| {
            drop(place);
            work(connection)
        });
        let (caller, answer) = oneshot::channel();
        let job = Job { weight, work: Some(work), result: Err(closed()), caller };
        self.queue.try_send(Message::Job(job)).map_err(|_| closed())?;
        answer.await.map_err(|_| closed())?
    }

    pub async fn stop(&self) {
        self.room.close();
        let (done, stopped) = oneshot::channel();
        if self.queue.try_send(Message::Stop(done)).is_ok() {
            drop(stopped.await);
        }
    }
}

struct Thread {
    disk: Disk,
    connection: Connection,
    latest: watch::Sender<Latest>,
    after_batch: Arc<dyn AfterBatch>,
}

impl Thread {
    fn run(mut self, messages: &mpsc::Receiver<Message>) {
        let mut stop = None;
        while stop.is_none() {
            let Ok(first) = messages.recv() else { return };
            let mut jobs = Vec::new();
            for message in [first].into_iter().chain(messages.try_iter()) {
                match message {
                    Message::Job(job) => jobs.push(job),
                    Message::Stop(done) => stop = Some(done),
                }
            }
            self.serve(jobs);
        }
        // The last connection to close folds the WAL into the database, which has to be over before the process is.
        self.disk.finish();
        drop(self.connection);
        drop(stop);
    }

    fn serve(&mut self, mut jobs: Vec<Job>) {
        if jobs.is_empty() {
            return;
        }
        if self.disk.is_failing() {
            let refusal = failure(&"the disk does not sync");
            return jobs.into_iter().for_each(|job| job.reply(Err(refusal.clone())));
        }
        let started = Instant::now();
        let committed = self.commit(&mut jobs);
        METRICS.commit_seconds.observe(started.elapsed().as_secs_f64());
        if !self.connection.is_autocommit() {
            // If this fails too, the next batch reports it.
            drop(self.connection.execute_batch("ROLLBACK"));
        }
        // The store has logged a failure, and the next batch tries again.
        drop(self.after_batch.after_any(&self.connection));
        let is_settled = |job: &mut Job| job.weight == Weight::Light || committed.is_err();
        jobs.extract_if(.., is_settled).for_each(|job| job.reply(committed.clone()));
        if !jobs.is_empty() {
            self.announce_when_safe(jobs);
        }
        self.disk.count_commit();
    }

    /// Neither the callers nor the lobby hear of a lasting change before it would survive a power cut.
    fn announce_when_safe(&self, jobs: Vec<Job>) {
        let latest = self.after_batch.after_lasting(&self.connection);
        let latest = latest.inspect_err(|error| tracing::error!(%error, "cannot read the latest changes")).ok();
        let mirror = latest.as_ref().unwrap_or(&self.latest.borrow()).mirror.clone();
        let publisher = self.latest.clone();
        self.disk.after_sync(mirror, move || {
            if let Some(latest) = latest {
                publisher.send_modify(|last| *last = Latest { version: last.version + 1, ..latest });
            }
            jobs.into_iter().for_each(|job| job.reply(Ok(())));
        });
    }

    fn commit(&self, jobs: &mut [Job]) -> Result<()> {
        let connection = &self.connection;
        connection.run("BEGIN IMMEDIATE", [])?;
        for job in jobs {
            connection.run("SAVEPOINT job", [])?;
            if !job.run(connection) {
                // Fails, and so fails the batch, if SQLite has already given up the whole transaction.
                connection.run("ROLLBACK TO job", [])?;
            }
            connection.run("RELEASE job", [])?;
        }
        connection.run("COMMIT", []).map(drop)
    }
}
