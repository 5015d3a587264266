//! A match as it is stored: who plays what, and how it ended.

use crate::calendar::Day;
use crate::code::MatchId;
use crate::game::{Discipline, Entry, Hash, Header, Level, MatchResult, Seat};
use crate::player::{Kind, Player, PlayerId};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    /// Two people, each on their own connection. The only format with clocks.
    Duel,
    Bot,
    Solo,
    OneKeyboard {
        host: Seat,
    },
    Daily(Day),
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Duel => "duel",
            Self::Bot => "bot",
            Self::Solo => "solo",
            Self::OneKeyboard { .. } => "one-keyboard",
            Self::Daily(_) => "daily",
        }
    }

    pub fn day(self) -> Option<Day> {
        if let Self::Daily(day) = self { Some(day) } else { None }
    }

    pub fn host(self) -> Option<Seat> {
        if let Self::OneKeyboard { host } = self { Some(host) } else { None }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Occupant {
    Person(Player),
    Bot(Level),
}

impl Occupant {
    pub fn person(&self) -> Option<&Player> {
        if let Self::Person(player) = self { Some(player) } else { None }
    }

    pub fn name(&self) -> &str {
        self.person().map_or("bot", |player| &player.name)
    }

    pub fn kind(&self) -> Kind {
        self.person().map_or(Kind::Bot, |player| if player.guest { Kind::Guest } else { Kind::Key })
    }
}

/// All of a match that is public from its start.
#[derive(Clone)]
pub struct Fixture {
    pub id: MatchId,
    pub discipline: Discipline,
    pub format: Format,
    pub ranked: bool,
    pub seats: Vec<Occupant>,
}

impl Fixture {
    pub fn names(&self) -> Vec<String> {
        self.seats.iter().map(|occupant| occupant.name().into()).collect()
    }

    /// The people who connect to play it. At one keyboard that is only the host.
    pub fn holders(&self) -> impl Iterator<Item = (Seat, PlayerId)> {
        let seats = Seat::all(self.seats.len()).filter(|&seat| self.format.host().is_none_or(|host| host == seat));
        seats.filter_map(|seat| Some((seat, self.seats[seat].person()?.id)))
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.holders().find(|&(_, holder)| holder == player).map(|(seat, _)| seat)
    }
}

#[derive(Clone)]
pub struct Ending {
    pub result: MatchResult,
    pub digest: Hash,
    /// For each seat, the place that its score took on the leaderboard. Known only as the match ends.
    pub places: [Option<u32>; 2],
    /// For each seat, its rating before and after.
    pub ratings: [Option<(f64, f64)>; 2],
}

pub struct StoredMatch {
    pub fixture: Fixture,
    pub header: Header,
    pub entries: Vec<Entry>,
    pub ending: Option<Ending>,
}
