//! A server under test, and what Linux says that it uses.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::sys::resource::{Resource, getrlimit, setrlimit};

/// Every client comes from one address, and plays faster than people may.
const NO_LIMITS: &str = "--listen 127.0.0.1:0 --metrics-listen 127.0.0.1:0 --max-connections-per-address 20000 \
    --connections-per-minute 0 --matches-per-minute 0 --players-per-hour 0 --turn-seconds 600 --bot-delay-ms 0";

pub const WEB: &str = "--web-listen 127.0.0.1:0";

pub fn raise_descriptor_limit() {
    let (_, hard) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, hard, hard).unwrap();
}

/// On the build's disk, because the temporary directory may be in memory, where a sync costs nothing.
pub fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn arcade_command(data: &Path, arguments: &str) -> Command {
    let binary = std::env::var_os("BENCH_BINARY").unwrap_or(env!("CARGO_BIN_EXE_arcade").into());
    let mut command = Command::new(binary);
    command.args(arguments.split_whitespace()).arg("--data-dir").arg(data).env_clear();
    command
}

pub struct Server {
    child: Child,
    pub address: SocketAddr,
    pub web: Option<SocketAddr>,
    metrics: String,
}

impl Server {
    pub fn arcade(data: &Path, flags: &str) -> Self {
        Self::start(&mut arcade_command(data, &format!("serve {NO_LIMITS} {flags}")))
    }

    pub fn as_shipped(data: &Path) -> Self {
        Self::start(&mut arcade_command(data, "serve --listen 127.0.0.1:0"))
    }

    pub fn floor() -> Self {
        Self::start(Command::new(std::env::current_exe().unwrap()).arg(crate::floor::ARGUMENT))
    }

    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let greeting: Vec<_> = lines.take_while(|line| !line.contains("Ctrl-C")).collect();
        let after = |label| greeting.iter().find_map(|line| line.strip_prefix(label)).unwrap_or_default().trim();
        let metrics = after("Metrics").trim_start_matches("http://").trim_end_matches("/metrics").into();
        Self {
            child,
            address: after("Listening").parse().expect("the server starts"),
            web: after("Web").parse().ok(),
            metrics,
        }
    }

    fn proc(&self, name: &str) -> String {
        format!("/proc/{}/{name}", self.child.id())
    }

    /// Proportional set size.
    pub fn memory_kib(&self) -> f64 {
        let rollup = std::fs::read_to_string(self.proc("smaps_rollup")).unwrap();
        rollup.lines().find_map(|line| line.strip_prefix("Pss:")?.trim().strip_suffix(" kB")?.parse().ok()).unwrap()
    }

    /// User and system time, of threads past and present.
    pub fn cpu(&self) -> Duration {
        let clock = nix::time::clock_getcpuclockid(nix::unistd::Pid::from_raw(self.child.id() as i32));
        clock.and_then(nix::time::clock_gettime).unwrap().into()
    }

    pub fn descriptors(&self) -> f64 {
        std::fs::read_dir(self.proc("fd")).unwrap().count() as f64
    }

    pub fn metric(&self, name: &str) -> f64 {
        let mut stream = std::net::TcpStream::connect(&self.metrics).unwrap();
        let mut text = String::new();
        stream.write_all(b"GET /metrics HTTP/1.1\r\n\r\n").unwrap();
        stream.read_to_string(&mut text).unwrap();
        text.lines().find_map(|line| line.strip_prefix(&format!("arcade_{name} "))?.parse().ok()).unwrap_or(0.0)
    }

    pub async fn until_metric(&self, name: &str, value: usize) {
        while self.metric(name) != value as f64 {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    /// A clean stop, which leaves the database in one file.
    pub fn stop(mut self) {
        nix::sys::signal::kill(nix::unistd::Pid::from_raw(self.child.id() as i32), nix::sys::signal::SIGTERM).unwrap();
        self.child.wait().unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}
