//! A match: who plays what, and how it ended.

use super::board::Best;
use super::code::{MatchId, TournamentId};
use super::dare::Dare;
use super::player::{Kind, Player, PlayerId};
use super::terms::{Format, Terms};
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Refusal};
use crate::rules::{Discipline, Entry, Hash, Header, Level, MatchResult, Seat};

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
    pub terms: Terms,
    pub seats: Vec<Occupant>,
    pub tournament: Option<TournamentId>,
}

impl Fixture {
    pub fn new(id: MatchId, discipline: Discipline, format: Format, ranked: bool, seats: Vec<Occupant>) -> Self {
        Self { id, discipline, format, ranked, terms: Terms::of(discipline, format, ranked), seats, tournament: None }
    }

    /// A tournament chooses the next rival itself, so there is no rematch.
    pub fn in_tournament(mut self, tournament: Option<TournamentId>) -> Self {
        self.terms.repeatable &= tournament.is_none();
        Self { tournament, ..self }
    }

    pub fn names(&self) -> Vec<String> {
        self.seats.iter().map(|occupant| occupant.name().into()).collect()
    }

    /// The people who connect to play it. At one keyboard that is only the host.
    pub fn holders(&self) -> impl Iterator<Item = (Seat, PlayerId)> {
        let seats = Seat::all(self.seats.len()).filter(|&seat| self.terms.host.is_none_or(|host| host == seat));
        seats.filter_map(|seat| Some((seat, self.seats[seat].person()?.id)))
    }

    /// Where a person sits, even one who shares the host's keyboard.
    pub fn seat_with(&self, player: PlayerId) -> Option<Seat> {
        Seat::all(self.seats.len()).find(|&seat| self.seats[seat].person().is_some_and(|person| person.id == player))
    }

    /// The seat that a player connects to.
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
    /// For each seat that has a place, its player's best on that board until now.
    pub earlier_bests: [Option<Best>; 2],
    pub ratings: [Option<RatingChange>; 2],
    /// After a daily run that counts for it. Known only as the run ends.
    pub streak: Option<u32>,
    /// The dare that this run left or answered.
    pub dare: Option<Dare>,
}

impl Ending {
    /// With nothing earned.
    pub fn bare(result: MatchResult, digest: Hash) -> Self {
        Self {
            result,
            digest,
            places: [None; 2],
            earlier_bests: [None; 2],
            ratings: [None; 2],
            streak: None,
            dare: None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct RatingChange {
    pub before: f64,
    pub after: f64,
}

pub struct StoredMatch {
    pub fixture: Fixture,
    pub header: Header,
    pub entries: Vec<Entry>,
    pub ending: Option<Ending>,
    /// The run that this one answers.
    pub dared_by: Option<Box<StoredMatch>>,
}

/// A finished match, as a history lists it.
#[derive(Clone)]
pub struct Played {
    pub fixture: Fixture,
    pub ending: Ending,
    pub at: Time,
}

/// A player's one unfinished match.
#[derive(Clone)]
pub struct HeldMatch {
    pub id: MatchId,
    /// Another may take its place.
    pub yields: bool,
    pub is_practice: bool,
}

impl HeldMatch {
    /// With no full stop, so that how to give the code can follow.
    pub fn waits_for_guest(name: &str) -> String {
        format!("A guest called {name} has a match unfinished. If that is you, go back to it with your resume code")
    }

    pub fn in_the_way() -> Refusal {
        Refusal::new(Code::AlreadyPlaying, "You have a match to finish or resign first. Go back to it with resume.")
    }
}
