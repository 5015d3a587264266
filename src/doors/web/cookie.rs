//! A browser is a key: a random secret in a cookie, of which the arcade keeps only the hash.

use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use data_encoding::BASE64_NOPAD;
use hyper::header::{COOKIE, HeaderMap};
use sha2::{Digest, Sha256};

use crate::config::WebAddress;
use crate::model::BROWSER_KEY_PREFIX;

/// The longest that browsers allow. Each visit renews it.
const LIFE: Duration = Duration::days(400);

#[derive(Clone, Copy)]
pub struct Secret([u8; 32]);

/// With this prefix, a browser lets no other host of the same domain set it.
fn name(address: &WebAddress) -> &'static str {
    if address.is_secure() { "__Host-arcade" } else { "arcade" }
}

impl Secret {
    pub fn random() -> Self {
        Self(rand::random())
    }

    /// A cookie that is not of our making counts as none.
    pub fn sent_in(headers: &HeaderMap, address: &WebAddress) -> Option<Self> {
        // Another site's cookie beside ours may be any bytes.
        let lines = headers.get_all(COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let ours = lines.flat_map(Cookie::split_parse).flatten().filter(|cookie| cookie.name() == name(address));
        ours.filter_map(|cookie| hex::FromHex::from_hex(cookie.value()).ok()).map(Self).next()
    }

    pub fn fingerprint(self) -> String {
        format!("{BROWSER_KEY_PREFIX}{}", BASE64_NOPAD.encode(&Sha256::digest(self.0)))
    }

    /// The value of `Set-Cookie`.
    pub fn cookie(self, address: &WebAddress) -> String {
        let cookie = Cookie::build((name(address), hex::encode(self.0))).path("/").max_age(LIFE);
        cookie.http_only(true).same_site(SameSite::Lax).secure(address.is_secure()).to_string()
    }
}
