//! What a match publishes. Each snapshot is complete, so a reader may skip any of them.

use std::sync::Arc;
use std::time::Instant;

use super::referee::Countdown;
use crate::base::refusal::{Code, Refusal};
use crate::model::{Ending, Fixture};
use crate::rules::{AnyView, Ghost, Hash, Headway, Progress, Reason, Scene, Seat, Square, Standing};

/// The match after one entry, as each viewer may see it.
pub struct State {
    pub seq: u32,
    pub last_mover: Option<Seat>,
    /// The seats that have a move.
    pub movers: Vec<Seat>,
    /// How many ordinary pauses it takes to see what has just happened.
    pub dwell: f32,
    /// Only a run alone has it.
    pub headway: Option<Headway>,
    public_view: AnyView,
    seats: Vec<SeatState>,
}

struct SeatState {
    view: AnyView,
    moves: Vec<String>,
    standing: Standing,
    forfeit: Option<Reason>,
}

impl State {
    pub fn of(progress: &Progress) -> Self {
        Self::with_public_view(progress.view(None), progress)
    }

    /// For a position of a match that is over.
    pub(super) fn in_hindsight(progress: &Progress) -> Self {
        Self::with_public_view(progress.hindsight(), progress)
    }

    fn with_public_view(public_view: AnyView, progress: &Progress) -> Self {
        let shared_if_same = |view| if view == public_view { public_view.clone() } else { view };
        let seat_state = |seat| SeatState {
            view: shared_if_same(progress.view(Some(seat))),
            moves: progress.moves(seat),
            standing: progress.standing(seat),
            forfeit: progress.forfeit_of(seat),
        };
        let seats: Vec<_> = progress.seats().map(seat_state).collect();
        let movers = progress.seats().filter(|&seat| !seats[seat].moves.is_empty()).collect();
        Self {
            seq: progress.seq(),
            last_mover: progress.last_mover(),
            movers,
            dwell: progress.dwell(),
            headway: (seats.len() == 1).then(|| progress.headway()),
            public_view,
            seats,
        }
    }

    pub(super) fn view(&self, viewer: Option<Seat>) -> &AnyView {
        viewer.map_or(&self.public_view, |seat| &self.seats[seat].view)
    }

    pub fn moves(&self, viewer: Option<Seat>) -> &[String] {
        viewer.map_or(&[], |seat| &self.seats[seat].moves)
    }

    /// At one keyboard, the host acts for whoever is on.
    pub(super) fn acting(&self, fixture: &Fixture, seat: Seat) -> Seat {
        fixture.terms.host.and(self.movers.first().copied()).unwrap_or(seat)
    }

    pub(super) fn turns(&self, seat: Seat) -> u32 {
        self.seats[seat].standing.turns
    }

    pub fn forfeit(&self, seat: Seat) -> Option<Reason> {
        self.seats[seat].forfeit
    }

    pub fn in_play(&self, seat: Seat) -> bool {
        self.seats[seat].standing.in_play
    }

    /// The seat has seen its game through, and so has a score that counts.
    pub fn has_succeeded(&self, seat: Seat) -> bool {
        self.seats[seat].standing.qualifies
    }
}

/// The tally of a run of rematches, by this match's seats.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Series {
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Series {
    pub fn swapped(self) -> Self {
        Self { wins: [self.wins[1], self.wins[0]], ..self }
    }
}

#[derive(Default, Clone, Copy)]
pub struct Attendance {
    pub absent: bool,
    pub clock: Option<Countdown>,
    pub grace: Option<Countdown>,
    pub wants_rematch: bool,
}

pub struct Snapshot {
    pub fixture: Arc<Fixture>,
    pub commitment: Hash,
    pub state: Arc<State>,
    pub attendance: [Attendance; 2],
    pub watchers: usize,
    /// Counts this match too, once it has ended.
    pub series: Series,
    pub ending: Option<Arc<Ending>>,
    pub ghost: Option<Ghost>,
    /// How a run went, once it has ended, if its terms ask for that.
    pub squares: Vec<Square>,
}

impl Snapshot {
    pub fn name(&self, seat: Seat) -> String {
        self.fixture.seats[seat].name()
    }

    pub fn seats(&self) -> usize {
        self.fixture.seats.len()
    }

    /// Whose view a seated session gets, and whose moves it makes.
    pub fn acting(&self, seat: Option<Seat>) -> Option<Seat> {
        seat.map(|seat| self.state.acting(&self.fixture, seat))
    }

    /// Who is addressed as "you".
    pub fn you(&self, seat: Option<Seat>) -> Option<Seat> {
        seat.filter(|_| self.fixture.terms.host.is_none())
    }

    /// Its moves so far, and whether it is over. A snapshot that only tells of clocks leaves this as it was.
    pub fn progress(&self) -> (u32, bool) {
        (self.state.seq, self.ending.is_some())
    }

    /// It is over, with a result, and somebody moved in it.
    pub fn was_played(&self) -> bool {
        self.state.seq > 0 && self.ending.as_ref().is_some_and(|ending| ending.result.reason != Reason::Aborted)
    }

    pub fn has_left(&self, seat: Seat) -> Refusal {
        Refusal::new(Code::OpponentLeft, format!("{} has left.", self.name(seat)))
    }

    pub fn view(&self, seat: Option<Seat>) -> &AnyView {
        self.state.view(self.acting(seat))
    }

    pub fn scene(&self, seat: Option<Seat>, now: Instant) -> Scene<'_> {
        Scene {
            seat: self.acting(seat),
            you: self.you(seat),
            movers: &self.state.movers,
            last_mover: self.state.last_mover,
            ghost: self.ghost.as_ref(),
            is_advised: self.fixture.terms.is_practice(),
            ..Scene::still(self.fixture.variant.details, self.fixture.names(), now)
        }
    }
}
