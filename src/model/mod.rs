//! The words that the doors, the fronts, the lobby and the store all share. Plain data, with no I/O.

mod board;
mod code;
mod fixture;
mod identity;
mod name;
mod player;
mod profile;
mod sanction;
mod terms;

pub use board::{Best, Board, Score, TOP_FIVE};
pub use code::{InviteCode, LinkCode, MatchId, ResumeCode};
pub use fixture::{Ending, Fixture, HeldMatch, Occupant, Played, RatingChange, StoredMatch};
pub use identity::{Account, Caller, Credential, Identity, Naming};
pub use name::{MAX_NAME_BYTES, Name, name_keys};
pub use player::{ChatLine, Kind, Player, PlayerId};
pub use profile::{LinkedKey, Profile, Rated, Rating};
pub use sanction::{Penalty, Sanction, Target};
pub use terms::{Expiry, Format};
