//! What a browser asks of the web's door: files over HTTP, and the page's socket.

use std::net::SocketAddr;

use futures_util::stream::SplitSink;
use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::{Mutex, OnceCell, mpsc};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_util::task::AbortOnDropHandle;

use crate::client::Window;

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for T {}

/// From the loopback address that ends in `host`.
pub async fn connect(host: u8, address: SocketAddr) -> TcpStream {
    let socket = TcpSocket::new_v4().unwrap();
    // Binding is slow with thousands of ports in use, and the first address needs none.
    if host > 1 {
        socket.bind(SocketAddr::from(([127, 0, 0, host], 0))).unwrap();
    }
    let stream = socket.connect(address).await.unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// The body of a response, which has to be a success. The connection can be used again.
pub async fn get(stream: &mut BufReader<impl Stream>, path: &str) -> Vec<u8> {
    stream.write_all(format!("GET {path} HTTP/1.1\r\nhost: arcade\r\n\r\n").as_bytes()).await.unwrap();
    let mut head = String::new();
    while stream.read_line(&mut head).await.unwrap() > 2 {}
    assert!(head.starts_with("HTTP/1.1 200"), "{head}");
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap()];
    stream.read_exact(&mut body).await.unwrap();
    body
}

/// That of the page's scripts, which is the same for every server of one run.
pub async fn version(address: SocketAddr) -> &'static str {
    static VERSION: OnceCell<String> = OnceCell::const_new();
    let read = async {
        let page = String::from_utf8(get(&mut BufReader::new(connect(1, address).await), "/").await).unwrap();
        page.split_once("data-version=\"").unwrap().1.split('"').next().unwrap().into()
    };
    VERSION.get_or_init(|| read).await
}

pub struct Page {
    sink: Mutex<SplitSink<WebSocketStream<Box<dyn Stream>>, Message>>,
    frames: mpsc::UnboundedReceiver<Vec<u8>>,
    /// It answers pings whatever the page is doing, as a browser does.
    _reader: AbortOnDropHandle<()>,
}

impl Page {
    /// With the cookie of player number `id`.
    pub async fn open(address: SocketAddr, stream: impl Stream, id: usize, (columns, rows): Window) -> Self {
        let mut request = format!("ws://{address}/screen").into_client_request().unwrap();
        request.headers_mut().insert("cookie", format!("arcade={id:064}").parse().unwrap());
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let stream: Box<dyn Stream> = Box::new(stream);
        let (socket, _) = tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await.unwrap();
        let (mut sink, mut messages) = socket.split();
        let hello = json!({
            "version": version(address).await, "command": "", "size": [columns, rows],
            "wants_motion": true, "is_retry": false,
        });
        sink.send(Message::text(hello.to_string())).await.unwrap();
        let (sender, frames) = mpsc::unbounded_channel();
        let reader = tokio::spawn(async move {
            while let Some(Ok(message)) = messages.next().await {
                if message.is_binary() && !message.is_empty() {
                    drop(sender.send(message.into_data().to_vec()));
                }
            }
        });
        Self { sink: Mutex::new(sink), frames, _reader: AbortOnDropHandle::new(reader) }
    }

    pub async fn press(&self, keys: &str) {
        self.sink.lock().await.send(Message::binary(keys.to_owned())).await.unwrap();
    }

    pub async fn frame(&mut self) -> Vec<u8> {
        self.frames.recv().await.expect("nobody is dropped")
    }
}
