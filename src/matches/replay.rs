//! Stepping through a finished match, forward and back.

use std::sync::Arc;

use super::ghost_run::GhostRun;
use super::snapshot::{Series, Snapshot, State};
use crate::base::refusal::{Code, Refusal, Result};
use crate::model::{Ending, Fixture, MatchId, StoredMatch};
use crate::rules::{Entry, Hash, Progress, Seat};

/// A step back replays at most this many moves.
const MOVES_BETWEEN_BOOKMARKS: usize = 32;

pub fn unplayable(id: &MatchId, cause: &str) -> Refusal {
    Refusal::new(Code::DamagedMatch, format!("Match {id} cannot be replayed: {cause}."))
}

pub struct Replay {
    fixture: Arc<Fixture>,
    commitment: Hash,
    entries: Vec<Entry>,
    ending: Option<Arc<Ending>>,
    bookmarks: Vec<Progress>,
    ghost_run: Option<GhostRun>,
}

impl Replay {
    pub fn new(StoredMatch { fixture, header, entries, ending, ghost }: StoredMatch) -> Result<Self> {
        let mut bookmarks = Vec::new();
        let mark = |progress: &Progress| {
            bookmarks
                .extend((progress.seq() as usize).is_multiple_of(MOVES_BETWEEN_BOOKMARKS).then(|| progress.clone()));
        };
        let damaged = |cause: String| unplayable(&fixture.id, &cause);
        Progress::replay(&header, &entries, mark).map_err(damaged)?;
        let ghost_run = ghost.as_deref().map(GhostRun::of).transpose().map_err(damaged)?;
        Ok(Self {
            fixture: Arc::new(fixture),
            commitment: header.commitment(),
            entries,
            ending: ending.map(Arc::new),
            bookmarks,
            ghost_run,
        })
    }

    pub fn moves(&self) -> usize {
        self.entries.len()
    }

    /// The match after so many moves. The last snapshot has the ending.
    pub fn at(&self, moves: usize) -> Arc<Snapshot> {
        let mut progress = self.progress_at(moves);
        let ending = self.ending.clone().filter(|_| moves >= self.moves());
        ending.iter().for_each(|ending| progress.conclude(&ending.result));
        self.snapshot(&progress, ending)
    }

    /// The match after so many moves, and then after each of some others that a seat could have made.
    pub fn otherwise(&self, moves: usize, seat: Seat, others: &[String]) -> Vec<Arc<Snapshot>> {
        let mut progress = self.progress_at(moves);
        let first = self.snapshot(&progress, None);
        let after = |text: &String| progress.play(seat, text).is_ok().then(|| self.snapshot(&progress, None));
        [first].into_iter().chain(others.iter().map_while(after)).collect()
    }

    fn progress_at(&self, moves: usize) -> Progress {
        let moves = moves.min(self.moves());
        let mut progress = self.bookmarks[moves / MOVES_BETWEEN_BOOKMARKS].clone();
        for entry in &self.entries[progress.seq() as usize..moves] {
            progress.apply(entry).expect("it has replayed once already");
        }
        progress
    }

    fn snapshot(&self, progress: &Progress, ending: Option<Arc<Ending>>) -> Arc<Snapshot> {
        Arc::new(Snapshot {
            fixture: self.fixture.clone(),
            commitment: self.commitment,
            state: Arc::new(State::in_hindsight(progress)),
            attendance: Default::default(),
            watchers: 0,
            series: Series::default(),
            ending,
            ghost: self.ghost_run.as_ref().map(|ghost_run| ghost_run.after(progress.standing(Seat::FIRST).turns)),
            squares: Vec::new(),
        })
    }
}
