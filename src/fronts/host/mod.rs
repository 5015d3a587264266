//! What a host's orders are carried out with, and the orders that concern no one feature.

pub mod csv;
mod flags;
mod listings;
mod operator;
mod players;
mod pruning;
mod reload;
mod stats;

pub use flags::{Consent, DRY_RUN, JsonFlag, TableFlags};
pub use operator::{Answer, Backend, Done, Launch, Operator, Server, done, operator_text};
pub use players::PlayerAct;
pub use stats::StatsQuestion;
