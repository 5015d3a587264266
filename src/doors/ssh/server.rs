//! What all connections share.

use std::sync::Arc;
use std::time::Duration;

use russh::{MethodKind, Preferred, SshId, kex};

use super::host_key::HostKey;
use super::unreadable_keys::UnreadableKeys;
use crate::doors::shared::Doors;

pub(super) const IDENTIFICATION: &str = "SSH-2.0-arcade";
/// Enough for an agent that holds many keys.
const MAX_AUTH_ATTEMPTS: usize = 32;

/// Clients that know the first take it before the second, and so show no prompt.
pub(super) const GUEST_METHODS: &[MethodKind] = &[MethodKind::KeyboardInteractive, MethodKind::Password];

pub struct Server {
    pub(super) doors: Doors,
    pub(super) protocol: Arc<russh::server::Config>,
    pub(super) unreadable_keys: UnreadableKeys,
}

impl Server {
    pub fn new(doors: Doors, host_key: HostKey) -> Arc<Self> {
        let for_anyone = [&[MethodKind::PublicKey], GUEST_METHODS].concat();
        let methods = if doors.allowlist.is_some() { &[MethodKind::PublicKey][..] } else { &for_anyone };
        let mut preferred = Preferred::default();
        preferred.kex.to_mut().extend([kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384]);
        let protocol = russh::server::Config {
            server_id: SshId::Standard(IDENTIFICATION.into()),
            methods: methods.into(),
            preferred,
            // There is no secret to guess, so there is nothing to slow down.
            auth_rejection_time: Duration::ZERO,
            auth_rejection_time_initial: Some(Duration::ZERO),
            max_auth_attempts: MAX_AUTH_ATTEMPTS,
            // russh would cut the client off without restoring its terminal.
            inactivity_timeout: None,
            window_size: 64 << 10,
            event_buffer_size: 4,
            keys: vec![host_key.0],
            ..Default::default()
        };
        let unreadable_keys = UnreadableKeys::new(doors.arcade.clock.clone());
        Arc::new(Self { doors, protocol: Arc::new(protocol), unreadable_keys })
    }
}
