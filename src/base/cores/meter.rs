//! Work is charged to the connection that asks for it, by the time that it has a core.
//!
//! A connection that has asked for little goes at once. Busy ones take turns at the spare cores, and one that has used
//! its share waits. A task finds its connection's meter by itself, so a new command or page needs to know none of this.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::task::{Poll, ready};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use ipnet::IpNet;

use super::stopwatch::Stopwatch;
use super::turns::{Turn, Turns, spare};
use super::usage::Usage;
use crate::base::metrics::METRICS;
use crate::base::sync::{lock, prune_when_full};

/// A session keeps its turn for the next key or line if it has had it for less than this.
const SHORT_TURN: Duration = Duration::from_micros(250);

static SPARE_CORES: LazyLock<Arc<Turns>> = LazyLock::new(|| Turns::new(spare()));

tokio::task_local! {
    static RUNNING: Running;
}

/// A task, until it next has to wait.
struct Running {
    /// None in work for everyone.
    meter: Option<Meter>,
    /// With when it began. It is dropped when the task waits, so that no core is held meanwhile.
    turn: RefCell<Option<(Turn, Instant)>>,
}

impl Running {
    fn on<T>(meter: Option<Meter>, work: impl FnOnce() -> T) -> T {
        RUNNING.sync_scope(Self { meter, turn: RefCell::default() }, work)
    }
}

#[derive(Clone)]
struct Meter(Arc<Metered>);

struct Metered {
    address: IpNet,
    usage: Mutex<Usage>,
}

impl Meter {
    fn new(address: IpNet) -> Self {
        Self(Arc::new(Metered { address, usage: Mutex::new(Usage::none(Instant::now())) }))
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        lock(&self.0.usage)
    }

    fn is_busy(&self) -> bool {
        self.usage().busy_until(Instant::now()).is_some()
    }

    fn take_turn(&self, turns: &Arc<Turns>) -> impl Future<Output = Turn> + use<> {
        let now = Instant::now();
        let rank = self.usage().busy_until(now).unwrap_or(now);
        turns.take(self.0.address, rank)
    }

    /// A busy connection waits out any overdraft, and then for a spare core. Boxed, as most never need it.
    fn wait_if_busy(&self) -> Option<BoxFuture<'static, Turn>> {
        let meter = self.is_busy().then(|| self.clone())?;
        let wait = async move {
            let overdraft = meter.usage().overdraft(Instant::now());
            if let Some(overdraft) = overdraft {
                METRICS.held_back_seconds.inc_by(overdraft.as_secs_f64());
                tokio::time::sleep(overdraft).await;
            }
            meter.take_turn(&SPARE_CORES).await
        };
        Some(wait.boxed())
    }

    fn timing<T>(&self, work: impl FnOnce() -> T) -> T {
        let watch = Stopwatch::start();
        let done = Running::on(Some(self.clone()), work);
        let now = Instant::now();
        self.usage().charge(watch.used(now), now);
        done
    }
}

/// Runs a connection on a new meter. It holds nothing that others wait for, so it can be held back at any point.
/// For that reason `work` must not read the store: the turn that it would be given could lie unused for ever.
pub fn connection<F: Future + Unpin>(address: IpNet, mut work: F) -> impl Future<Output = F::Output> {
    let meter = Meter::new(address);
    let mut wait = None;
    std::future::poll_fn(move |context| {
        wait = wait.take().or_else(|| meter.wait_if_busy());
        // One step follows each wait, so that its sessions cannot keep it from sending what they have made.
        let _turn = ready!(wait.as_mut().map_or(Poll::Ready(None), |wait| wait.poll_unpin(context).map(Some)));
        wait = None;
        meter.timing(|| work.poll_unpin(context))
    })
}

/// A meter for each address, for requests that are over as soon as they are answered, on whatever connection.
#[derive(Default)]
pub struct ByAddress(Mutex<HashMap<IpNet, Meter>>);

impl ByAddress {
    /// Charges a task that is about to be spawned.
    pub fn charged<F: Future>(&self, address: IpNet, work: F) -> impl Future<Output = F::Output> + use<F> {
        let mut meters = lock(&self.0);
        prune_when_full(&mut meters, |meter| Arc::strong_count(&meter.0) > 1 || meter.is_busy());
        let meter = meters.entry(address).or_insert_with(|| Meter::new(address));
        Payer(Some(meter.clone())).pays_for_task(work)
    }
}

/// Charges a task that is about to be spawned to the connection that spawns it.
pub fn charged<F: Future>(work: F) -> impl Future<Output = F::Output> {
    Payer::current().pays_for_task(work)
}

/// For work that others wait for too. It must not wait its turn as the connection that happens to begin it.
pub fn for_everyone<F: Future>(work: F) -> impl Future<Output = F::Output> {
    Payer(None).pays_for_task(work)
}

/// For a session between one key or line and the next, where it holds nothing.
pub async fn wait_turn() {
    // Work is charged when its task yields, so a busy one has to.
    tokio::task::consume_budget().await;
    let wait = RUNNING.try_with(|running| {
        let mut turn = running.turn.borrow_mut();
        turn.take_if(|(_, began)| began.elapsed() > SHORT_TURN);
        if turn.is_some() { None } else { running.meter.as_ref()?.wait_if_busy() }
    });
    if let Ok(Some(wait)) = wait {
        let turn = wait.await;
        RUNNING.with(|running| running.turn.replace(Some((turn, Instant::now()))));
    }
}

/// Who pays for work that is done in another task or thread: a connection, or nobody.
pub struct Payer(Option<Meter>);

impl Payer {
    pub fn current() -> Self {
        Self(RUNNING.try_with(|running| running.meter.clone()).ok().flatten())
    }

    pub async fn take_turn(&self, turns: &Arc<Turns>) -> Turn {
        match &self.0 {
            Some(meter) => meter.take_turn(turns).await,
            None => turns.take(IpNet::default(), Instant::now()).await,
        }
    }

    /// Like `take_turn`, for work on a thread that counts as a core. A busy connection needs a spare one too.
    pub async fn take_turn_and_core(&self, turns: &Arc<Turns>) -> (Turn, Option<Turn>) {
        let Some(meter) = self.0.as_ref().filter(|meter| meter.is_busy()) else {
            return (self.take_turn(turns).await, None);
        };
        let core = match RUNNING.try_with(|running| running.turn.take()) {
            Ok(Some((sessions_own, _))) => sessions_own,
            _ => meter.take_turn(&SPARE_CORES).await,
        };
        // Others wait for the core, so it does not go to the back again.
        (turns.take(meter.0.address, Instant::now()).await, Some(core))
    }

    fn pays_for_task<F: Future>(self, work: F) -> impl Future<Output = F::Output> {
        let mut work = Box::pin(work);
        std::future::poll_fn(move |context| self.pays_for(|| work.poll_unpin(context)))
    }

    pub fn pays_for<T>(&self, work: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(meter) => meter.timing(work),
            None => Running::on(None, work),
        }
    }
}
