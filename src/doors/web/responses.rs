//! Responses, and the headers that keep them safe.

use bytes::Bytes;
use data_encoding::BASE64;
use http_body_util::Full;
use hyper::StatusCode;
use hyper::header::{self, HeaderName, HeaderValue};
use sha2::{Digest, Sha256};

use crate::base::refusal::{Code, Refusal};
use crate::config::WebAddress;
use crate::fronts::web::{assets, html};

pub type Response = hyper::Response<Full<Bytes>>;

const HTML: &str = "text/html; charset=utf-8";

#[derive(Clone)]
pub struct Content {
    pub media_type: &'static str,
    pub bytes: Bytes,
}

impl Content {
    pub fn html(page: String) -> Self {
        Self { media_type: HTML, bytes: page.into() }
    }

    pub fn is_html(&self) -> bool {
        self.media_type == HTML
    }

    /// No proxy may keep it: a page comes with its browser's cookie, and a name may be erased.
    pub fn into_response(self, status: StatusCode) -> Response {
        let mut response = Response::new(Full::new(self.bytes));
        *response.status_mut() = status;
        set(&mut response, header::CONTENT_TYPE, self.media_type);
        set(&mut response, header::CACHE_CONTROL, "private, no-cache");
        set(&mut response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
        set(&mut response, header::REFERRER_POLICY, "same-origin");
        response
    }
}

pub fn set(response: &mut Response, name: HeaderName, value: &'static str) {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
}

/// A page runs only our own files, asks no other host for anything, and cannot be put in a frame.
pub fn security_policy(address: &WebAddress) -> String {
    let style = BASE64.encode(&Sha256::digest(assets::STYLE));
    // Safari before 15.4 does not count a socket as 'self'.
    let sockets = address.as_str().replacen("http", "ws", 1);
    format!(
        "default-src 'none'; script-src 'self'; style-src 'sha256-{style}'; img-src 'self'; manifest-src 'self'; \
         connect-src 'self' {sockets}; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    )
}

/// With the heading of its page.
fn status_of(refusal: &Refusal) -> (StatusCode, &'static str) {
    match refusal.code {
        Code::Usage | Code::ProxyHeader => (StatusCode::BAD_REQUEST, "That request is not understood"),
        Code::Banned | Code::NotAuthorized | Code::ForeignOrigin => (StatusCode::FORBIDDEN, "No entry"),
        Code::RateLimited | Code::TooManyConnections => (StatusCode::TOO_MANY_REQUESTS, "Not so fast"),
        Code::Full | Code::Busy | Code::ShuttingDown => (StatusCode::SERVICE_UNAVAILABLE, "Not just now"),
        Code::StoreFailed | Code::InternalError => (StatusCode::INTERNAL_SERVER_ERROR, "Something went wrong"),
        _ => (StatusCode::NOT_FOUND, "Nothing to see here"),
    }
}

pub fn refused(refusal: &Refusal) -> Response {
    let (status, heading) = status_of(refusal);
    let mut response = Content::html(html::refusal(heading, &refusal.message)).into_response(status);
    if let Some(wait_ms) = refusal.retry_after_ms {
        response.headers_mut().insert(header::RETRY_AFTER, wait_ms.div_ceil(1000).into());
    }
    response
}

/// A whole response, for a connection whose request is not even read.
pub fn last_words(refusal: &Refusal) -> Vec<u8> {
    let (status, _) = status_of(refusal);
    let headers = "Content-Type: text/plain; charset=utf-8\r\nX-Content-Type-Options: nosniff\r\nConnection: close";
    format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{refusal}\n").into()
}
