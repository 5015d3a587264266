//! A player at a terminal, which the vt100 crate emulates.

use super::{Arcade, Channel, PATIENCE};
use super::{Connection, handshake};

pub const DOWN: &str = "\x1b[B";

pub struct Screen {
    pub channel: Channel,
    pub terminal: vt100::Parser,
    /// Every byte received.
    pub bytes: Vec<u8>,
}

impl Screen {
    pub fn new(channel: Channel, columns: u16, rows: u16) -> Self {
        Self { channel, terminal: Self::terminal_of(columns, rows), bytes: Vec::new() }
    }

    pub fn terminal_of(columns: u16, rows: u16) -> vt100::Parser {
        vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
    }

    pub fn text(&self) -> String {
        let screen = self.terminal.screen();
        screen.rows(0, screen.size().1.get()).map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// Every byte received, as text.
    pub fn sent(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    /// False once the session has ended.
    pub async fn read(&mut self) -> bool {
        let bytes = tokio::time::timeout(PATIENCE, self.channel.read()).await;
        let Some(bytes) = bytes.unwrap_or_else(|_| panic!("the screen stayed at:\n{}", self.text())) else {
            return false;
        };
        self.terminal.process(&bytes);
        self.bytes.extend(bytes);
        true
    }

    pub async fn until(&mut self, holds: impl Fn(&str) -> bool) -> &mut Self {
        while !holds(&self.text()) {
            assert!(self.read().await, "the session ended at:\n{}", self.text());
        }
        self
    }

    pub async fn see(&mut self, text: &str) -> &mut Self {
        self.until(|screen| screen.contains(text)).await
    }

    /// Moves a menu's cursor to the item that begins with a word, however many are above it.
    pub async fn go_down_to(&mut self, word: &str) -> &mut Self {
        let chosen = |text: &str| Some(text.split_once("▸ ")?.1.split_whitespace().next()?.to_owned());
        while let Some(before) = chosen(&self.text()).filter(|before| before != word) {
            self.channel.send(DOWN).await;
            self.until(|text| chosen(text).is_some_and(|now| now != before)).await;
        }
        self.see(&format!("▸ {word}")).await
    }

    /// Presses keys, and waits for what they should bring.
    pub async fn press(&mut self, keys: &str, text: &str) -> &mut Self {
        self.channel.send(keys).await;
        self.see(text).await
    }

    pub async fn click(&mut self, target: &str, text: &str) -> &mut Self {
        let screen = self.text();
        let place = |(row, line): (usize, &str)| Some((line[..line.find(target)?].chars().count() + 1, row + 1));
        let (column, row) =
            screen.lines().enumerate().find_map(place).unwrap_or_else(|| panic!("no {target} in\n{screen}"));
        self.tap(column, row, text).await
    }

    /// Columns and rows count from 1.
    pub async fn tap(&mut self, column: usize, row: usize, text: &str) -> &mut Self {
        self.press(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"), text).await
    }

    /// Waits for the whole frame that a new size brings, of which `last_hint` is the last thing.
    pub async fn refold(&mut self, columns: u16, rows: u16, last_hint: &str) -> &mut Self {
        self.resize(columns, rows).await;
        let sent = self.bytes.len();
        while !self.bytes[sent..].windows(4).any(|bytes| bytes == b"\x1b[2J") {
            assert!(self.read().await);
        }
        self.see(last_hint).await
    }

    pub fn cells(&self) -> impl Iterator<Item = &vt100::Cell> {
        let screen = self.terminal.screen();
        let (rows, columns) = screen.size();
        (0..rows.get()).flat_map(move |row| (0..columns.get()).filter_map(move |column| screen.cell(row, column)))
    }

    pub async fn resize(&mut self, columns: u16, rows: u16) {
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.channel.resize(columns, rows).await;
    }

    /// The word that follows a label.
    pub fn after(&self, label: &str) -> String {
        self.text().split_once(label).unwrap().1.split_whitespace().next().unwrap().into()
    }

    /// Rolls whenever it may, until the result shows.
    pub async fn race(&mut self) {
        let turns = |screen: &str| {
            screen.split(" turn").filter_map(|part| part.rsplit(' ').next()?.parse::<u32>().ok()).sum::<u32>()
        };
        let is_over = |screen: &str| screen.contains("b board");
        while !is_over(&self.until(|screen| screen.contains("Your turn") || is_over(screen)).await.text()) {
            let before = turns(&self.text());
            self.channel.send(" ").await;
            self.until(|screen| turns(screen) > before || is_over(screen)).await;
        }
        self.see(" short").await;
    }

    /// Reads to the end, checks that the terminal was put back as it was, and returns the exit status.
    pub async fn ended(&mut self) -> Option<u32> {
        while self.read().await {}
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        self.channel.status
    }
}

impl Arcade {
    pub async fn terminal(&self, user: &str, term: &str, command: &str) -> Screen {
        Screen::new(self.connect(user).await.open(Some((term, 80, 24)), command).await, 80, 24)
    }

    pub async fn screen(&self, user: &str, command: &str) -> Screen {
        self.terminal(user, "xterm-256color", command).await
    }

    /// Its client may take any time over a ping, so a skip of the clock never passes for a dead link.
    pub async fn patient_screen(&self, user: &str, command: &str) -> Screen {
        let connection = Connection::log_in(handshake(self.socket().await, "libssh").await.unwrap(), user).await;
        Screen::new(connection.unwrap().open(Some(("xterm-256color", 80, 24)), command).await, 80, 24)
    }

    /// For a user who has a name already, once `text` shows.
    pub async fn regular(&self, user: &str, command: &str, text: &str) -> Screen {
        self.ssh(user, &format!("name {user}")).await.ok();
        let mut screen = self.screen(user, command).await;
        screen.see(text).await;
        screen
    }

    pub async fn lobby(&self, user: &str) -> Screen {
        self.regular(user, "", "q quit").await
    }
}
