//! What a match of two comes to for each of its seats.

use crate::rules::{Progress, Seat};

/// Whoever forfeits before making this many moves has not played, and gives the other side no real win.
const MOVES_OF_A_REAL_MATCH: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SeatResult {
    Won,
    /// Won only because the rival forfeited early.
    Walkover,
    Drew,
    Lost,
    Forfeited,
    ForfeitedEarly,
}

impl SeatResult {
    const ALL: [Self; 6] = [Self::Won, Self::Walkover, Self::Drew, Self::Lost, Self::Forfeited, Self::ForfeitedEarly];

    /// A match that was not played to its end is judged as it stands. None if there is nothing to judge.
    pub fn of_both(progress: &Progress) -> Option<[Self; 2]> {
        let leader = progress.leader();
        let has_forfeit = progress.seats().any(|seat| progress.forfeit_of(seat).is_some());
        let was_played = leader.is_some() || has_forfeit || progress.everyone_has_moved();
        let result = |seat: Seat| {
            let has_no_rival = has_forfeited_early(progress, seat.other());
            match leader {
                Some(leader) if leader == seat && has_no_rival => Self::Walkover,
                Some(leader) if leader == seat => Self::Won,
                _ if has_forfeited_early(progress, seat) => Self::ForfeitedEarly,
                None if !has_no_rival => Self::Drew,
                _ if progress.forfeit_of(seat).is_some() => Self::Forfeited,
                _ => Self::Lost,
            }
        };
        (progress.seats().count() == 2 && was_played).then(|| [Seat::FIRST, Seat::SECOND].map(result))
    }

    /// As it is stored, so never to be changed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Walkover => "walkover",
            Self::Drew => "drew",
            Self::Lost => "lost",
            Self::Forfeited => "forfeited",
            Self::ForfeitedEarly => "forfeited_early",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|result| result.name() == name)
    }

    /// On a profile, a forfeit is a loss like any other.
    pub fn on_profile(self) -> Self {
        match self {
            Self::Forfeited | Self::ForfeitedEarly => Self::Lost,
            same => same,
        }
    }
}

pub fn has_forfeited_early(progress: &Progress, seat: Seat) -> bool {
    progress.forfeit_of(seat).is_some() && progress.moves_made(seat) < MOVES_OF_A_REAL_MATCH
}
