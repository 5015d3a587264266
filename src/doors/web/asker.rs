//! Who a request is from.

use std::net::IpAddr;
use std::sync::Arc;

use super::cookie::Secret;
use crate::base::refusal::Result;
use crate::model::{Connection, Identity};
use crate::session::Arcade;

#[derive(Clone, Copy)]
pub struct Asker {
    pub address: IpAddr,
    /// Without one, they are a guest.
    pub secret: Option<Secret>,
    /// That of their connection.
    pub number: u64,
    pub over_capacity: bool,
}

impl Asker {
    pub fn connection(self) -> Connection {
        let key = self.secret.map(Secret::fingerprint);
        Connection { is_web: true, key, ..Connection::new(self.number, self.address, self.over_capacity) }
    }

    /// As a session of theirs would have it. Nothing is stored, and they do not come online.
    pub async fn identity(self, arcade: &Arcade) -> Result<Identity> {
        let mut identity = Identity::of(self.connection());
        if let Some(key) = identity.key()
            && let Some(player) = arcade.store.find_key_owner(key.into()).await?
        {
            identity.account = Some(Arc::new(arcade.store.sign_in(player).await?));
        }
        Ok(identity)
    }
}
