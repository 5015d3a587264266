//! The words that the doors, the fronts, the lobby and the store all share. Plain data, with no I/O.

mod blocklist;
mod code;
mod commit;
mod ending;
mod fixture;
mod identity;
mod name;
mod online;
mod player;
mod sanction;
mod seat_result;
mod terms;

pub use blocklist::Blocklist;
pub use code::{InviteCode, LinkCode, MatchId, RandomCode, ResumeCode};
pub use commit::Commit;
pub use ending::{Ending, GhostResult, Invitation, Share};
pub use fixture::{Fixture, HeldMatch, Played, Side, StoredMatch};
pub use identity::{Account, BROWSER_KEY_PREFIX, Connection, Credential, Identity, Naming, is_browser_key};
pub use name::{MAX_NAME_BYTES, Name, is_same_name, name_keys};
pub use online::Online;
pub use player::{ChatLine, Kind, Player, PlayerId, label};
pub use sanction::{NewGuests, Penalty, Sanction, Target};
pub use seat_result::SeatResult;
pub use terms::{Expiry, Fields, Format, Run, Terms, Way, fields, sealed};
