//! What all of the web's connections share.

use std::sync::Arc;

use hyper::header::{HeaderMap, HeaderValue, ORIGIN};

use super::cache::Cache;
use super::responses::security_policy;
use crate::base::cores::meter;
use crate::base::refusal::{Code, Result, refuse};
use crate::config::WebAddress;
use crate::doors::shared::Doors;
use crate::fronts::web::Pictures;

pub struct Server {
    pub(super) doors: Doors,
    pub(super) address: WebAddress,
    pub(super) security_policy: HeaderValue,
    pub(super) meters: meter::ByAddress,
    /// Apart from the rest, so that a room which has asked for pictures still gets its pages and sockets at once.
    pub(super) picture_meters: meter::ByAddress,
    pub(super) cache: Cache,
    pub(super) pictures: Arc<Pictures>,
}

impl Server {
    pub fn new(doors: Doors, address: WebAddress) -> anyhow::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            security_policy: security_policy(&address).try_into()?,
            meters: meter::ByAddress::default(),
            picture_meters: meter::ByAddress::default(),
            cache: Cache::default(),
            pictures: Pictures::new(),
            doors,
            address,
        }))
    }

    /// A browser sends its cookie whichever page of the same site asks, and says which. A program says nothing.
    pub(super) fn check_origin(&self, headers: &HeaderMap) -> Result<()> {
        if headers.get_all(ORIGIN).iter().all(|origin| origin == self.address.as_str()) {
            return Ok(());
        }
        refuse(Code::ForeignOrigin, format!("Only a page at {} may ask for that.", self.address))
    }
}
