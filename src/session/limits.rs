//! How often a player may do things. A guest can be someone new in each session, so guests count by where they are.

use std::time::Duration;

use ipnet::IpNet;

use crate::base::clock::Clock;
use crate::base::rate::{HOUR, MINUTE, RateLimit, origin, too_soon};
use crate::base::refusal::Result;
use crate::config::Config;
use crate::model::{Identity, PlayerId};

/// Chat lines, challenges and changes of name: whatever one player can put in front of others.
const REMARKS: u32 = 6;
const REMARKS_PERIOD: Duration = Duration::from_secs(12);
/// For all the guests at an address. A class of 40 can each say two things at once.
const GUEST_REMARKS_A_MINUTE: u32 = 100;
/// The guests at an address may do as much as this many players. By default a class of 40 can start two matches each.
const GUESTS_AS_PLAYERS: u32 = 8;
/// One player or connection may bring one in so many of the new guests that its address may.
const SHARE_OF_NEW_GUESTS: u32 = 10;
const WRONG_CODES_A_MINUTE: u32 = 10;
const WRONG_CODE_REMEMBERED: Duration = Duration::from_secs(10 * 60);

#[derive(PartialEq, Eq, Hash)]
enum Spender {
    Player(PlayerId),
    Connection(u64),
}

impl Spender {
    fn of(identity: &Identity) -> Self {
        match identity.id() {
            Some(player) if identity.has_key() => Self::Player(player),
            _ => Self::Connection(identity.connection.number),
        }
    }
}

pub struct Allowance {
    clock: Clock,
    each: RateLimit<Spender>,
    complaint: &'static str,
    address: RateLimit<IpNet>,
    address_complaint: &'static str,
    /// The address's limit counts those who have keys too.
    address_counts_keys: bool,
}

impl Allowance {
    /// The complaints are to one player, and to all the guests at an address.
    pub fn per_minute(times: u32, complaint: &'static str, address_complaint: &'static str, clock: Clock) -> Self {
        let address = RateLimit::new(times * GUESTS_AS_PLAYERS, MINUTE);
        Self {
            clock,
            each: RateLimit::new(times, MINUTE),
            complaint,
            address,
            address_complaint,
            address_counts_keys: false,
        }
    }

    fn address_of(&self, identity: &Identity) -> Option<IpNet> {
        (self.address_counts_keys || !identity.has_key()).then(|| origin(identity.connection.address))
    }

    pub fn check(&self, identity: &Identity) -> Result<()> {
        let now = self.clock.now();
        self.each.check(&Spender::of(identity), now).map_err(|wait| too_soon(self.complaint, wait))?;
        let Some(address) = self.address_of(identity) else { return Ok(()) };
        self.address.check(&address, now).map_err(|wait| too_soon(self.address_complaint, wait))
    }

    pub fn charge(&self, identity: &Identity) {
        let now = self.clock.now();
        self.each.charge(Spender::of(identity), now);
        if let Some(address) = self.address_of(identity) {
            self.address.charge(address, now);
        }
    }

    pub fn take(&self, identity: &Identity) -> Result<()> {
        self.check(identity)?;
        self.charge(identity);
        Ok(())
    }
}

pub struct Limits {
    pub matches: Allowance,
    pub remarks: Allowance,
    /// Guests who are stored. They have an allowance of their own, so that they cannot use up that of keys.
    pub new_guests: Allowance,
    new_keys: Allowance,
    wrong_codes: RateLimit<IpNet>,
    tried_codes: RateLimit<(IpNet, [u8; 32])>,
    clock: Clock,
}

impl Limits {
    pub fn new(config: &Config, clock: Clock) -> Self {
        let newcomers = |address_complaint| Allowance {
            clock: clock.clone(),
            each: RateLimit::new(0, HOUR),
            complaint: "You have brought too many new guests",
            address: RateLimit::new(0, HOUR),
            address_complaint,
            address_counts_keys: true,
        };
        let limits = Self {
            matches: Allowance::per_minute(
                0,
                "You are starting matches too fast",
                "Guests at your address are starting matches too fast",
                clock.clone(),
            ),
            remarks: Allowance {
                clock: clock.clone(),
                each: RateLimit::new(REMARKS, REMARKS_PERIOD),
                complaint: "Slow down",
                address: RateLimit::new(GUEST_REMARKS_A_MINUTE, MINUTE),
                address_complaint: "Guests at your address are saying too much",
                address_counts_keys: false,
            },
            new_guests: newcomers("Too many new players from your address, as guests"),
            new_keys: newcomers("Too many new players from your address"),
            wrong_codes: RateLimit::new(WRONG_CODES_A_MINUTE, MINUTE),
            tried_codes: RateLimit::new(1, WRONG_CODE_REMEMBERED),
            clock,
        };
        limits.follow(config);
        limits
    }

    /// Sets the allowances that are the host's to choose.
    pub fn follow(&self, config: &Config) {
        self.matches.each.allow(config.matches_per_minute);
        self.matches.address.allow(config.matches_per_minute.saturating_mul(GUESTS_AS_PLAYERS));
        self.new_keys.address.allow(config.players_per_hour);
        self.new_guests.each.allow(config.players_per_hour.div_ceil(SHARE_OF_NEW_GUESTS));
        self.new_guests.address.allow(config.players_per_hour);
    }

    /// What it costs to store someone who is not stored yet.
    pub fn newcomers_like(&self, identity: &Identity) -> &Allowance {
        if identity.has_key() { &self.new_keys } else { &self.new_guests }
    }

    /// For codes that are short enough to guess, so that even a right one waits.
    pub fn check_guesses(&self, identity: &Identity) -> Result<()> {
        let checked = self.wrong_codes.check(&origin(identity.connection.address), self.clock.now());
        checked.map_err(|wait| too_soon("Too many wrong codes from your address", wait))
    }

    /// The same code again is no new guess: it is a client that retries.
    pub fn charge_guess(&self, identity: &Identity, code_hash: [u8; 32]) {
        let address = origin(identity.connection.address);
        let now = self.clock.now();
        if self.tried_codes.take((address, code_hash), now).is_ok() {
            self.wrong_codes.charge(address, now);
        }
    }
}
