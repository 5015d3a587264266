//! A browser, as far as HTTP and WebSockets go. tests/browser has real ones.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::grid::Grid;
use super::{Arcade, PATIENCE};

/// The flag that turns the web on.
pub const WEB: &str = "--web-listen 127.0.0.1:0";

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    pub fn says(self, status: u16, words: &str) -> Self {
        assert!(self.status == status && self.text().contains(words), "{words}: {}\n{}", self.head, self.text());
        self
    }
}

#[derive(Clone)]
pub struct Browser {
    pub address: String,
    pub cookie: Option<String>,
    /// Sent with every request.
    pub headers: Vec<(&'static str, String)>,
}

impl Arcade {
    /// It has no cookie until it has loaded a page.
    pub fn browser(&self) -> Browser {
        Browser { address: self.greeted("Web").into(), cookie: None, headers: Vec::new() }
    }

    /// With a cookie and a name.
    pub async fn browser_of(&self, name: &str) -> Browser {
        let mut browser = self.browser();
        browser.get("/").await;
        browser.json(&format!("name {name}")).await;
        browser
    }
}

impl Browser {
    pub fn with(&self, name: &'static str, value: &str) -> Self {
        Self { headers: [&self.headers[..], &[(name, value.into())]].concat(), ..self.clone() }
    }

    fn all_headers(&self) -> Vec<(&'static str, String)> {
        self.headers.iter().cloned().chain(self.cookie.clone().map(|cookie| ("cookie", cookie))).collect()
    }

    pub async fn connect(&self) -> TcpStream {
        TcpStream::connect(&self.address).await.unwrap()
    }

    /// A path, or a whole link.
    pub async fn get(&mut self, url: &str) -> Reply {
        self.request("GET", url.trim_start_matches(&format!("http://{}", self.address)), "").await
    }

    pub async fn request(&mut self, method: &str, path: &str, body: &str) -> Reply {
        let headers: String = self.all_headers().iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let length = body.len();
        let request =
            format!("{method} {path} HTTP/1.1\r\nconnection: close\r\ncontent-length: {length}\r\n{headers}\r\n{body}");
        let mut stream = self.connect().await;
        let mut bytes = Vec::new();
        // The server may hang up on a request that it has heard enough of.
        drop(stream.write_all(request.as_bytes()).await);
        drop(timeout(PATIENCE, stream.read_to_end(&mut bytes)).await.unwrap());
        let body = bytes.split_off(bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        let reply = Reply { status: head[9..12].parse().unwrap(), head, body };
        if let Some(cookie) = reply.header("set-cookie") {
            self.cookie = cookie.split(';').next().map(Into::into);
        }
        reply
    }

    /// The error is the status that it is refused with.
    pub async fn socket(&self, path: &str) -> Result<Socket, u16> {
        let mut request = format!("ws://{}{path}", self.address).into_client_request().unwrap();
        for (name, value) in self.all_headers() {
            request.headers_mut().append(name, value.parse().unwrap());
        }
        match tokio_tungstenite::client_async(request, self.connect().await).await {
            Ok((inner, _)) => Ok(Socket { inner, grid: Grid::default(), close_code: None }),
            Err(Error::Http(response)) => Err(response.status().into()),
            Err(error) => panic!("{error}"),
        }
    }

    pub async fn line(&self, command: &str) -> Socket {
        let command: String = form_urlencoded::byte_serialize(command.as_bytes()).collect();
        self.socket(&format!("/line?command={command}")).await.unwrap()
    }

    /// What a command prints, or its error.
    pub async fn json(&self, command: &str) -> Value {
        serde_json::from_str(&self.line(&format!("{command} --json")).await.rest().await.0).unwrap()
    }

    /// The full screen, in a window of 80 by 24.
    pub async fn screen(&mut self, command: &str, wants_motion: bool) -> Socket {
        self.open_screen(command, wants_motion, false).await
    }

    /// The same, as a page does by itself after it has lost its link.
    pub async fn retry(&mut self, command: &str) -> Socket {
        self.open_screen(command, true, true).await
    }

    async fn open_screen(&mut self, command: &str, wants_motion: bool, is_retry: bool) -> Socket {
        let page = self.get("/").await.text();
        let version = page.split("data-version=\"").nth(1).unwrap().split('"').next();
        let mut socket = self.socket("/screen").await.unwrap();
        let hello = json!({
            "version": version, "command": command, "size": [80, 24],
            "wants_motion": wants_motion, "is_retry": is_retry,
        });
        socket.say(&hello.to_string()).await;
        socket
    }
}

pub struct Socket {
    pub inner: WebSocketStream<TcpStream>,
    pub grid: Grid,
    close_code: Option<u16>,
}

impl Socket {
    pub async fn say(&mut self, line: &str) {
        self.inner.send(Message::text(line)).await.unwrap();
    }

    /// A line, or an empty one for a frame. None once the socket has closed.
    async fn read(&mut self) -> Option<String> {
        loop {
            let message = timeout(PATIENCE, self.inner.next()).await;
            match message.unwrap_or_else(|_| panic!("nothing came after:\n{}", self.grid.text()))?.ok()? {
                Message::Text(line) => return Some(format!("{line}\n")),
                Message::Binary(frame) => {
                    self.grid.apply(&frame);
                    return Some(String::new());
                }
                Message::Close(frame) => self.close_code = frame.map(|frame| frame.code.into()),
                _ => {}
            }
        }
    }

    /// All the lines that are left, and the code that it closes with.
    pub async fn rest(mut self) -> (String, Option<u16>) {
        let mut lines = String::new();
        while let Some(line) = self.read().await {
            lines += &line;
        }
        (lines, self.close_code)
    }

    pub async fn next(&mut self) -> Value {
        serde_json::from_str(&self.read().await.expect("another event")).unwrap()
    }

    /// In the cells, or among the controls.
    pub async fn see(&mut self, text: &str) -> &mut Self {
        // Signs of life keep coming, so no single read runs out of patience.
        let deadline = std::time::Instant::now() + PATIENCE;
        while !self.grid.text().contains(text) {
            assert!(std::time::Instant::now() < deadline, "no {text} in:\n{}", self.grid.text());
            assert_eq!(self.read().await.as_deref(), Some(""), "no {text} in:\n{}", self.grid.text());
        }
        self
    }

    pub async fn press(&mut self, keys: &str, text: &str) -> &mut Self {
        self.inner.send(Message::binary(keys.to_owned())).await.unwrap();
        self.see(text).await
    }
}
