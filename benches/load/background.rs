//! Clients on a thread of their own, so that they and the others do not wait for each other on this side.

use tokio::sync::oneshot;

const LOWEST_PRIORITY: i32 = 19;

pub fn runtime() -> tokio::runtime::Runtime {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap()
}

pub async fn apart<T: Send + 'static>(work: impl AsyncFnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(|| runtime().block_on(work())).await.unwrap()
}

/// It goes on until it is stopped.
pub struct Background {
    stop: oneshot::Sender<()>,
    thread: std::thread::JoinHandle<()>,
}

impl Background {
    pub fn start(work: impl AsyncFnOnce() + Send + 'static) -> Self {
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || {
            runtime().block_on(async {
                tokio::select! {
                    () = work() => {}
                    _ = stopped => {}
                }
            });
        });
        Self { stop, thread }
    }

    /// A real flood comes from another machine. This one gets only the time that the server leaves.
    pub fn flood(work: impl AsyncFnOnce() + Send + 'static) -> Self {
        Self::start(async || {
            // On Linux a priority is a thread's own.
            rustix::process::setpriority_process(None, LOWEST_PRIORITY).unwrap();
            work().await;
        })
    }

    pub fn stop(self) {
        drop(self.stop);
        self.thread.join().unwrap();
    }
}
