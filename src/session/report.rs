//! The answers to commands, as data. Each front only words or draws them.

use std::sync::Arc;

use crate::features::agenda::{Agenda, Profile};
use crate::features::boards::{Best, Board, Filter, Score};
use crate::features::dailies::Dailies;
use crate::features::dares::Dare;
use crate::features::news::News;
use crate::features::ratings::Rated;
use crate::features::tournaments::{Standings, Tournament};
use crate::lobby::Person;
use crate::matches::Snapshot;
use crate::model::{Fixture, LinkCode, Name, Played, Player};
use crate::players::LinkedKey;
use crate::rules::{About, Catalog, Discipline, Record, Review, Seat};

pub enum Report {
    /// There is nothing to tell but that it was done.
    Done,
    Leaderboard(Leaderboard),
    OwnBest(Option<Best>),
    Ratings {
        game: &'static About,
        entries: Vec<Rated>,
    },
    Live {
        matches: Vec<Arc<Fixture>>,
        recent: Vec<Played>,
    },
    Who {
        online: usize,
        people: Vec<Person>,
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
    Review(Box<Reviewed>),
    Games(Catalog),
    Rules(Discipline),
    Whoami {
        name: String,
        key: Option<String>,
    },
    FreeName(Name),
    Keys(Vec<LinkedKey>),
    Agenda(Box<Agenda>),
    Dailies(Dailies),
    Dares(Vec<Dare>),
    Declined(Box<Dare>),
    News(Vec<News>),
    AbsentGuest(Option<String>),
    Help,
    Said,
    Ignoring {
        name: String,
        ignored: bool,
    },
    Link(LinkCode),
    Unlinked(String),
    Tournaments(Vec<Tournament>),
    Standings(Box<Standings>),
    Erased,
    /// What an operator would see.
    Moderated(String),
}

pub struct Reviewed {
    pub fixture: Arc<Fixture>,
    /// The asker's, if they played in it.
    pub own: Option<Seat>,
    pub review: Arc<Review>,
    /// For each note, the match as it stood when that move was chosen.
    pub positions: Vec<Arc<Snapshot>>,
}

pub struct Leaderboard {
    pub board: Board,
    pub filter: Filter,
    pub limit: u32,
    pub entries: Vec<Score>,
}
