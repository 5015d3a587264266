//! A server of our own on loopback, in a data directory of its own.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;
use tempfile::TempDir;

/// Tests play faster, and from fewer addresses, than people do.
const UNHURRIED: [(&str, &str); 4] = [
    ("ARCADE_BOT_DELAY_MS", "0"),
    ("ARCADE_MATCHES_PER_MINUTE", "0"),
    ("ARCADE_CONNECTIONS_PER_MINUTE", "0"),
    ("ARCADE_PLAYERS_PER_HOUR", "0"),
];

#[derive(Debug)]
pub struct Ran {
    pub status: u32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    pub fn fails(self, status: u32, cause: &str) {
        assert!(self.status == status && (self.err.contains(cause) || self.out.contains(cause)), "{cause}: {self:?}");
    }
}

pub fn command<S: AsRef<OsStr>>(arguments: impl IntoIterator<Item = S>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_arcade"));
    command.args(arguments).env_clear();
    command
}

pub fn run(command: &mut Command, input: &str) -> Ran {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command may well have seen enough before the end.
    drop(child.stdin.take().unwrap().write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ran { status: output.status.code().unwrap() as u32, out, err }
}

pub struct Arcade {
    pub home: TempDir,
    pub flags: String,
    pub greeting: String,
    pub address: SocketAddr,
    child: Option<Child>,
}

impl Arcade {
    /// Not started yet.
    pub fn new(flags: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let address = ([127, 0, 0, 1], 0).into();
        Self { home, flags: flags.into(), greeting: String::new(), address, child: None }
    }

    pub fn start(flags: &str) -> Self {
        let mut arcade = Self::new(flags);
        arcade.boot();
        arcade
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join("data").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path("")).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = command(line.split_whitespace());
        command.arg("--data-dir").arg(self.path("")).current_dir(self.home.path());
        command
    }

    pub fn boot(&mut self) {
        self.boot_with(
            self.command(&format!("serve --listen 127.0.0.1:0 --metrics-listen 127.0.0.1:0 {}", self.flags)),
        );
    }

    /// With the limits that a host gets.
    pub fn boot_as_shipped(&mut self) {
        self.spawn(self.command("serve --listen 127.0.0.1:0"));
    }

    pub fn boot_with(&mut self, mut command: Command) {
        command.envs(UNHURRIED);
        self.spawn(command);
    }

    pub fn spawn(&mut self, mut command: Command) {
        let log = std::fs::File::options().create(true).append(true).open(self.home.path().join("log")).unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        self.greeting = lines.take_while(|line| !line.contains("Ctrl-C")).map(|line| line + "\n").collect();
        self.child = Some(child);
        self.address = self.greeted("Listening").split(',').next().unwrap().parse().unwrap();
    }

    /// What the greeting says after a label.
    pub fn greeted(&self, label: &str) -> &str {
        let found = self.greeting.lines().find_map(|line| line.strip_prefix(label));
        found.unwrap_or_else(|| panic!("no {label} in: {}{}", self.greeting, self.log())).trim()
    }

    pub fn pid(&self) -> u32 {
        self.child.as_ref().unwrap().id()
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.pid() as i32), signal).unwrap();
    }

    pub async fn stop(&mut self, signal: Signal) -> Option<i32> {
        self.signal(signal);
        let child = self.child.as_mut().unwrap();
        super::eventually("the server exits", async || child.try_wait().unwrap().is_some()).await;
        self.child.take().unwrap().wait().unwrap().code()
    }

    pub async fn restart(&mut self, signal: Signal) {
        self.stop(signal).await;
        self.boot();
    }

    pub fn admin(&self, line: &str) -> Ran {
        run(&mut self.command(line), "")
    }

    /// For a server that was started with `--movable-clock`.
    pub fn skip(&self, span: &str) {
        self.admin(&format!("skip-time {span}")).ok();
    }

    /// By its movable clock.
    pub fn now(&self) -> jiff::Timestamp {
        self.admin("skip-time 0s").ok().trim().parse().unwrap()
    }

    /// To noon UTC, so many days on. With a clock that starts at noon, no test meets a midnight that it did not ask
    /// for.
    pub fn skip_to_noon(&self, days: i64) {
        self.skip(&format!("{}s", days * 86_400 + 43_200 - self.now().as_second() % 86_400));
    }

    /// Started with a movable clock, which stands at noon tomorrow.
    pub fn at_noon(flags: &str) -> Self {
        let arcade = Self::start(&format!("--movable-clock {flags}"));
        arcade.skip_to_noon(1);
        arcade
    }

    pub fn top_score(&self) -> String {
        std::fs::read_to_string(self.path("TopScore.txt")).unwrap()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.home.path().join("log")).unwrap()
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("arcade.db")).unwrap()
    }

    /// Whether the database's files hold this text anywhere, in use or not.
    pub fn has_on_disk(&self, text: &str) -> bool {
        let files = ["arcade.db", "arcade.db-wal"].map(|name| std::fs::read(self.path(name)).unwrap_or_default());
        String::from_utf8_lossy(&files.concat()).contains(text)
    }

    pub fn query<T: rusqlite::types::FromSql>(&self, sql: &str) -> T {
        self.database().query_row(sql, [], |row| row.get(0)).unwrap()
    }

    /// The whole response, head and all.
    pub fn http(&self, path: &str) -> String {
        self.request("GET", path)
    }

    pub fn request(&self, method: &str, path: &str) -> String {
        let address = self.greeted("Metrics").trim_start_matches("http://").trim_end_matches("/metrics");
        let mut stream = std::net::TcpStream::connect(address).unwrap();
        let mut response = String::new();
        write!(stream, "{method} {path} HTTP/1.1\r\nHost: arcade\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    pub fn metric(&self, name: &str) -> f64 {
        let value = |line: &str| line.strip_prefix(&format!("arcade_{name} "))?.parse().ok();
        self.http("/metrics").lines().find_map(value).unwrap_or(0.0)
    }

    pub async fn until_metric(&self, name: &str, value: u32) {
        super::eventually(&format!("{name} is {value}"), async || self.metric(name) == f64::from(value)).await;
    }
}

impl Drop for Arcade {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            drop((child.kill(), child.wait()));
        }
    }
}
