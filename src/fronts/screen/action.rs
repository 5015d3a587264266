//! What a page wants to happen. These are plain data: the driver carries them out, and the router opens the pages.

use crate::base::refusal::Refusal;
use crate::features::boards::Board;
use crate::model::{MatchId, Name};
use crate::rules::{AnyGame, Catalog, Course, Discipline};
use crate::session::{Change, Entrance, Opponent, Whom, tidings};

#[derive(Clone)]
pub enum Action {
    /// The page has no use for the key.
    Pass,
    Stay,
    Open(Route),
    Back,
    Home,
    Quit,
    Chat,
    Refuse(Refusal),
    /// If it succeeds, the page's `done` says what follows.
    Do(Change),
    /// Into a match, asking first if that would give up an unfinished one.
    Go(Entrance),
    /// Into a match, without asking.
    Enter(Entrance),
    /// Into the queue for a variant, and meanwhile into a solo or bot match.
    Meanwhile(Discipline, Entrance),
    /// From a tournament's table to its standings.
    ToStandings,
    /// Out of a pause in a tournament.
    PlayOn,
    /// For the projector: watch this match, and stay on the page.
    LookIn(MatchId),
    /// On to where the session was going when it connected, once it is known who it is.
    Arrive(Destination),
    ArriveAsGuest(Destination),
}

impl From<Result<Action, Refusal>> for Action {
    fn from(result: Result<Action, Refusal>) -> Self {
        result.unwrap_or_else(Self::Refuse)
    }
}

/// Where a new session is going.
#[derive(Clone)]
pub enum Destination {
    /// With the name that it asked for.
    Lobby(Option<Name>),
    Match(Entrance),
    /// Of one game, or of all.
    Lessons(Option<&'static dyn AnyGame>),
}

impl Destination {
    pub fn take_name(&mut self) -> Option<Name> {
        match self {
            Self::Lobby(name) => name.take(),
            Self::Match(entrance) => entrance.take_name(),
            Self::Lessons(_) => None,
        }
    }
}

/// A page, by name.
#[derive(Clone)]
pub enum Route {
    Home,
    Welcome(Destination),
    Setup(Discipline),
    Waiting,
    Table,
    Replay,
    Review(MatchId),
    Rules(Discipline),
    Lessons(Box<Course>),
    LiveMatches,
    Tournaments,
    /// The tournament that the session follows, for an entrant and for a spectator.
    Arena,
    Projector,
    People,
    Scores(Board),
    Dailies,
    Dares,
    News,
    Profile,
    Keys,
    Settings,
    Rename,
    Companion(Discipline),
    /// The name of somebody to dare.
    Dare(Discipline),
    Code,
    Dialog(Box<Question>),
}

/// A question, or an explanation, to show over the page beneath.
#[derive(Clone)]
pub struct Question {
    pub title: String,
    pub text: String,
    pub frame: Frame,
    /// The first is the one that a stray Enter takes, so it must do no harm.
    pub choices: Vec<(String, Action)>,
    pub escape: Action,
    pub has_text_to_copy: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    Narrow,
    Wide,
    /// The whole page, so that several lines can be copied with no border among them.
    None,
}

impl Action {
    pub fn learn(game: &'static dyn AnyGame, catalog: Catalog) -> Self {
        Course::new(Some(game), catalog).map_or_else(Self::Refuse, |course| Self::Open(Route::Lessons(course.into())))
    }
}

impl Question {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            frame: Frame::Narrow,
            choices: Vec::new(),
            escape: Action::Back,
            has_text_to_copy: false,
        }
    }

    /// Before `start`, which would give up a solo or bot match.
    pub fn unfinished_match(start: Action) -> Self {
        Self::new("Unfinished match", "You have a match waiting. Starting another gives that one up.")
            .choice("Go back to it", Action::Enter(Entrance::Resume(None)))
            .choice("Give it up and start the new one", start)
    }

    pub fn dare(discipline: Discipline) -> Self {
        let dare = |whom| Action::Go(Entrance::play(discipline, Opponent::Dared(whom)));
        Self::new(format!("Dare: {}", discipline.title()), tidings::DARE_RULE)
            .choice("Not now", Action::Back)
            .choice("Answer a stranger's dare, or leave one", dare(Whom::Anyone))
            .choice("Dare somebody by name", Action::Open(Route::Dare(discipline)))
            .choice("Dare a friend, with a line to paste", dare(Whom::Invited))
    }

    pub fn framed(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }

    pub fn with_text_to_copy(self) -> Self {
        Self { has_text_to_copy: true, ..self }
    }

    pub fn choice(mut self, label: impl Into<String>, action: Action) -> Self {
        self.choices.push((label.into(), action));
        self
    }

    pub fn on_escape(self, escape: Action) -> Self {
        Self { escape, ..self }
    }

    pub fn route(self) -> Route {
        Route::Dialog(Box::new(self))
    }

    pub fn ask(self) -> Action {
        Action::Open(self.route())
    }
}
