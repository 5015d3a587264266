//! A match: who plays what, and how it is stored.

use super::code::MatchId;
use super::ending::Ending;
use super::player::{Kind, Player, PlayerId};
use super::terms::{Format, Terms};
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Refusal};
use crate::rules::{Entry, Header, Level, Seat, Variant};

/// Who sits in a seat.
#[derive(Debug, Clone, PartialEq)]
pub enum Side {
    Player(Player),
    Bot(Level),
}

impl Side {
    pub fn player(&self) -> Option<&Player> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }

    pub fn name(&self) -> String {
        self.player().map_or_else(|| "bot".into(), |player| player.name.get())
    }

    pub fn kind(&self) -> Kind {
        self.player().map_or(Kind::Bot, Player::kind)
    }
}

/// All of a match that is public from its start.
#[derive(Clone)]
pub struct Fixture {
    pub id: MatchId,
    pub variant: Variant,
    pub format: Format,
    pub ranked: bool,
    pub terms: Terms,
    pub seats: Vec<Side>,
}

impl Fixture {
    pub fn new(id: MatchId, variant: Variant, format: Format, ranked: bool, seats: Vec<Side>) -> Self {
        Self { id, variant, terms: Terms::of(variant, &format, ranked), format, ranked, seats }
    }

    pub fn title(&self) -> String {
        self.format.way().map_or_else(|| self.variant.title(), |way| way.title(self.variant))
    }

    pub fn names(&self) -> Vec<String> {
        self.seats.iter().map(Side::name).collect()
    }

    /// The people who connect to play it. At one keyboard that is only the host.
    pub fn holders(&self) -> impl Iterator<Item = (Seat, PlayerId)> {
        let seats = Seat::all(self.seats.len()).filter(|&seat| self.terms.host.is_none_or(|host| host == seat));
        seats.filter_map(|seat| Some((seat, self.seats[seat].player()?.id)))
    }

    /// Where a person sits, even one who shares the host's keyboard.
    pub fn seat_with(&self, player: PlayerId) -> Option<Seat> {
        Seat::all(self.seats.len()).find(|&seat| self.seats[seat].player().is_some_and(|person| person.id == player))
    }

    /// The seat that a player connects to.
    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.holders().find(|&(_, holder)| holder == player).map(|(seat, _)| seat)
    }
}

pub struct StoredMatch {
    pub fixture: Fixture,
    pub header: Header,
    pub entries: Vec<Entry>,
    pub ending: Option<Ending>,
    /// The run that this one is played against.
    pub ghost: Option<Box<StoredMatch>>,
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
