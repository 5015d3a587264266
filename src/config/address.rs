//! The addresses that players are given: one for `ssh`, and one for a browser.

use std::fmt;
use std::net::{IpAddr, SocketAddr};

use hyper::Uri;

/// Where players reach the arcade.
#[derive(Debug, Clone)]
pub struct PublicAddress {
    host: String,
    port: u16,
    /// Set while the web is on.
    pub web: Option<WebAddress>,
}

impl PublicAddress {
    const SSH_PORT: u16 = 22;

    pub(super) fn parse(text: &str) -> Option<Self> {
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if text.parse::<IpAddr>().is_err() && !text.ends_with(']') => (host, port.parse().ok()?),
            _ => (text, Self::SSH_PORT),
        };
        let host = host.trim_matches(['[', ']']);
        let plain = !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-:_".contains(c));
        plain.then(|| Self { host: host.into(), port, web: None })
    }

    /// The command that connects, with `options` such as `-t ` and `user` such as `guest@`.
    pub fn ssh(&self, options: &str, user: &str) -> String {
        let port = if self.port == Self::SSH_PORT { String::new() } else { format!("-p {} ", self.port) };
        format!("ssh {options}{port}{user}{}", self.host)
    }

    /// The link to a path such as `/top`, if the web is on.
    pub fn url(&self, path: &str) -> Option<String> {
        self.web.as_ref().map(|web| format!("{web}{path}"))
    }

    /// The same host on another port.
    pub(super) fn with_port(&self, port: u16) -> Self {
        Self { port, ..self.clone() }
    }
}

impl From<SocketAddr> for PublicAddress {
    fn from(address: SocketAddr) -> Self {
        let host = if address.ip().is_unspecified() { "localhost".into() } else { address.ip().to_string() };
        Self { host, port: address.port(), web: None }
    }
}

impl fmt::Display for PublicAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.host.contains(':') {
            return write!(formatter, "[{}]:{}", self.host, self.port);
        }
        write!(formatter, "{}:{}", self.host, self.port)
    }
}

/// A scheme and a host, written as a browser writes them in `Origin`.
#[derive(Debug, Clone)]
pub struct WebAddress(String);

impl WebAddress {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let url: Uri = text.to_lowercase().parse().ok()?;
        let scheme = url.scheme_str()?;
        let usual_port = match scheme {
            "http" => ":80",
            "https" => ":443",
            _ => return None,
        };
        let host = url.authority()?.as_str();
        if url.path_and_query()? != "/" || PublicAddress::parse(host).is_none() {
            return None;
        }
        Some(Self(format!("{scheme}://{}", host.strip_suffix(usual_port).unwrap_or(host))))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_secure(&self) -> bool {
        self.0.starts_with("https")
    }
}

impl fmt::Display for WebAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_web_address_is_written_as_a_browser_writes_its_origin() {
        for (given, origin) in [
            ("HTTPS://Arcade.Example.com:443/", Some("https://arcade.example.com")),
            ("http://192.168.1.20:80", Some("http://192.168.1.20")),
            ("https://[::1]:80", Some("https://[::1]:80")),
            ("arcade.example.com", None),
            ("ftp://arcade.example.com", None),
            ("https://arcade.example.com/games", None),
            ("https://arcade.example.com?x", None),
            ("https://ann@arcade.example.com", None),
            ("https://arcade.example.com:port", None),
        ] {
            assert_eq!(WebAddress::parse(given).as_ref().map(WebAddress::as_str), origin, "{given}");
        }
    }
}
