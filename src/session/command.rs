//! Everything that a player can ask for. The full screen makes these from keys, and line mode from words.

use crate::base::calendar::Day;
use crate::features::boards::{Board, Filter};
use crate::features::tournaments::TournamentId;
use crate::model::{InviteCode, LinkCode, MatchId, Name, Naming, PlayerId, ResumeCode};
use crate::rules::{About, AnyGame, Discipline, Level};
use crate::term::Preferences;

pub enum Command {
    /// No command at all: the lobby, or the prompt. With the name to go by there.
    Arcade(Option<Name>),
    Enter(Entrance),
    /// The lessons of one game, or of all.
    Learn(Option<&'static dyn AnyGame>),
    Ask(Query),
    Do(Change),
}

#[derive(Clone)]
pub enum Opponent {
    Anyone,
    Bot(Level),
    Nobody,
    Daily,
    Invited,
    Companion(Name),
    Challenged(String),
    Dared(Whom),
}

/// Whom a dare is for.
#[derive(Clone)]
pub enum Whom {
    /// If a stranger's dare waits, that is answered instead.
    Anyone,
    Invited,
    Named(String),
}

/// A way into a match. `name` is the one to play under, and is taken only if the way in is open.
#[derive(Clone)]
pub enum Entrance {
    Play {
        discipline: Discipline,
        opponent: Opponent,
        ranked: bool,
        name: Option<Name>,
    },
    Join {
        code: InviteCode,
        name: Option<Name>,
    },
    Accept(PlayerId),
    /// The match that has just ended again, with the seats swapped.
    Rematch,
    Resume(Option<ResumeCode>),
    /// A match, or the tournament that has this id.
    Watch(MatchId),
    Replay(MatchId),
    /// As an entrant, for all of its matches.
    Tournament {
        id: TournamentId,
        name: Option<Name>,
    },
}

impl Entrance {
    pub fn play(discipline: Discipline, opponent: Opponent) -> Self {
        Self::Play { discipline, opponent, ranked: true, name: None }
    }

    pub fn takes_a_new_seat(&self) -> bool {
        matches!(
            self,
            Self::Play { .. } | Self::Join { .. } | Self::Accept(_) | Self::Rematch | Self::Tournament { .. }
        )
    }

    /// On the full screen, a match with a person who is here only sets a solo or bot match aside.
    pub fn gives_a_match_up(&self) -> bool {
        match self {
            Self::Play { opponent, .. } => {
                !matches!(opponent, Opponent::Anyone | Opponent::Invited | Opponent::Challenged(_))
            }
            _ => matches!(self, Self::Join { .. }),
        }
    }

    pub fn take_name(&mut self) -> Option<Name> {
        match self {
            Self::Play { name, .. } | Self::Join { name, .. } | Self::Tournament { name, .. } => name.take(),
            _ => None,
        }
    }
}

/// A question, which changes no player and no match. A name that is None means the asker's own.
#[derive(Clone, PartialEq)]
pub enum Query {
    Top {
        board: Board,
        filter: Filter,
        limit: u32,
    },
    OwnBest(Board),
    Ratings {
        game: &'static About,
        limit: u32,
    },
    Live,
    Who,
    Profile(Option<String>),
    History {
        name: Option<String>,
        skip: u32,
        limit: u32,
    },
    Record(MatchId),
    Review(MatchId),
    Games,
    Rules(Discipline),
    Whoami,
    /// The name that the asker has, or would get by asking for this one.
    FreeName(Name),
    Keys,
    /// These two name the day, so that they become other questions at midnight.
    Agenda(Day),
    Dailies(Day),
    Dares,
    Tournaments,
    Standings(TournamentId),
    /// Whoever asks has then read it.
    News,
    /// Whether a guest of this name has gone and left a match unfinished.
    AbsentGuest(Name),
    Help,
}

impl Query {
    pub fn top(board: Board, limit: u32) -> Self {
        Self::Top { board, filter: Filter::default(), limit }
    }

    /// It may have to wait its turn, so a screen goes on without its answer meanwhile.
    pub fn is_slow(&self) -> bool {
        matches!(self, Self::Review(_))
    }

    /// Its answer may change with any result in the arcade.
    pub fn follows_scores(&self) -> bool {
        matches!(
            self,
            Self::Top { .. }
                | Self::OwnBest(_)
                | Self::Ratings { .. }
                | Self::Live
                | Self::Agenda(_)
                | Self::Dailies(_)
                | Self::Dares
                | Self::Tournaments
        )
    }
}

#[derive(Clone)]
pub enum Change {
    Move(String),
    Resign,
    Say(String),
    Decline(PlayerId),
    DeclineDare(InviteCode),
    Prefer(Preferences),
    Rename(Naming),
    Ignore { name: String, ignored: bool },
    IssueLink,
    Link(LinkCode),
    Unlink(String),
    EraseSelf,
    Moderate(Moderation),
}

/// A moderator's command.
#[derive(Clone)]
pub struct Moderation {
    /// What follows `admin`, as it was typed.
    pub line: String,
    pub json: bool,
}
