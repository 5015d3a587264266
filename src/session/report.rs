//! The answers to commands, as data. Each front only words or draws them.

use std::sync::Arc;

use crate::game::{About, Catalog, Record};
use crate::model::{Best, Board, Fixture, HeldMatch, LinkCode, LinkedKey, Name, Played, Player, Profile, Rated, Score};

pub enum Report {
    /// There is nothing to tell but that it was done.
    Done,
    Leaderboard(Leaderboard),
    OwnBest(Option<Best>),
    Ratings {
        game: &'static About,
        entries: Vec<Rated>,
    },
    Live(Vec<Arc<Fixture>>),
    Who {
        online: usize,
        people: Vec<Player>,
    },
    Profile {
        name: String,
        profile: Profile,
    },
    /// With no player for someone who has never played.
    History {
        player: Option<Player>,
        matches: Vec<Played>,
    },
    Record(Box<Record>),
    Games(Catalog),
    Rules(&'static About),
    Whoami {
        name: String,
        key: Option<String>,
    },
    FreeName(Name),
    Keys(Vec<LinkedKey>),
    Agenda(Agenda),
    Help,
    Said,
    Ignoring {
        name: String,
        ignored: bool,
    },
    Link(LinkCode),
    Unlinked(String),
}

pub struct Leaderboard {
    pub board: Board,
    pub limit: u32,
    pub entries: Vec<Score>,
}

#[derive(Default)]
pub struct Agenda {
    pub held: Option<HeldMatch>,
    pub has_played_daily: bool,
}
