//! The words that the doors, the fronts, the lobby and the store all share. Plain data, with no I/O.

mod agenda;
mod blocklist;
mod board;
mod code;
mod daily;
mod dare;
mod fixture;
mod identity;
mod name;
mod news;
pub mod pairing;
mod player;
mod profile;
mod sanction;
mod seat_result;
mod standings;
mod terms;
mod tournament;

pub use agenda::{Agenda, Habit};
pub use blocklist::Blocklist;
pub use board::{Best, Board, Filter, Score, TOP_FIVE};
pub use code::{InviteCode, LinkCode, MatchId, RandomCode, ResumeCode, TournamentId};
pub use daily::{Attempt, Dailies, Daily, Streak};
pub use dare::{DARE_LIFE, Dare, DareStatus, Dared, Fate, RUN_LIFE, RunResult};
pub use fixture::{Ending, Fixture, HeldMatch, Occupant, Played, RatingChange, StoredMatch};
pub use identity::{Account, Caller, Credential, Identity, Naming};
pub use name::{MAX_NAME_BYTES, Name, name_keys};
pub use news::{Happening, News};
pub use player::{ChatLine, Kind, Player, PlayerId};
pub use profile::{Form, LinkedKey, Listed, Profile, Rated, Rating};
pub use sanction::{NewGuests, Penalty, Sanction, Target};
pub use seat_result::{SeatResult, has_forfeited_early};
pub use standings::{CountedMatch, Placing, Standings, Tally};
pub use terms::{Deal, Expiry, Format, Terms};
pub use tournament::{FIRST_MOVE_TIME, Stage, Tournament};
