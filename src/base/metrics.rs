//! What the server counts and times, for Prometheus.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::refusal::Code;

pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

type CounterBy = Family<[(&'static str, &'static str); 1], Counter>;

pub struct Metrics {
    pub connections: Gauge,
    pub sessions: Gauge,
    pub matches: Gauge,
    pub moves: Counter,
    pub reads: Counter,
    pub commit_seconds: Histogram,
    pub frame_seconds: Histogram,
    pub bot_seconds: Histogram,
    pub held_back_seconds: Counter<f64, AtomicU64>,
    animation_frames: CounterBy,
    matches_ended: CounterBy,
    refusals: CounterBy,
}

impl Metrics {
    fn new() -> Self {
        let seconds = || Histogram::new(exponential_buckets(0.000_025, 2.0, 16));
        Self {
            connections: Gauge::default(),
            sessions: Gauge::default(),
            matches: Gauge::default(),
            moves: Counter::default(),
            reads: Counter::default(),
            commit_seconds: seconds(),
            frame_seconds: seconds(),
            bot_seconds: seconds(),
            held_back_seconds: Counter::default(),
            animation_frames: CounterBy::default(),
            matches_ended: CounterBy::default(),
            refusals: CounterBy::default(),
        }
    }

    pub fn count_animation_frame(&self, is_thinned: bool) {
        self.animation_frames.get_or_create(&[("pace", if is_thinned { "thinned" } else { "full" })]).inc();
    }

    pub fn count_ending(&self, reason: &'static str) {
        self.matches_ended.get_or_create(&[("reason", reason)]).inc();
    }

    pub fn count_refusal(&self, code: Code) {
        self.refusals.get_or_create(&[("code", code.name())]).inc();
    }

    pub fn exposition(&self) -> String {
        let tasks: Gauge = Gauge::default();
        tasks.set(tokio::runtime::Handle::current().metrics().num_alive_tasks() as i64);
        let mut registry = Registry::with_prefix("arcade");
        registry.register("connections", "Open connections", self.connections.clone());
        registry.register("sessions", "Sessions in the lobby or a match", self.sessions.clone());
        registry.register("matches", "Matches being played", self.matches.clone());
        registry.register("tasks", "Tasks alive", tasks);
        registry.register("moves", "Moves committed", self.moves.clone());
        registry.register("reads", "Reads of the database", self.reads.clone());
        registry.register("matches_ended", "Matches ended", self.matches_ended.clone());
        registry.register("refusals", "Connections, commands and moves refused", self.refusals.clone());
        let animation = "Frames with something in motion. A motion that is left out counts as one thinned frame";
        registry.register("animation_frames", animation, self.animation_frames.clone());
        let held_back = "Time for which connections and their sessions waited, having used more than their share";
        registry.register("held_back_seconds", held_back, self.held_back_seconds.clone());
        registry.register("commit_seconds", "Time to commit a batch of writes", self.commit_seconds.clone());
        registry.register("frame_seconds", "Time to draw and encode a frame", self.frame_seconds.clone());
        registry.register("bot_seconds", "Time for a bot to choose a move", self.bot_seconds.clone());
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &registry);
        text
    }
}
