//! The runs of a round: a person's as it is played or as it is stored, and a bot's, which is played in one go.

use std::cmp::Reverse;
use std::time::Duration;

use super::model::Bot;
use super::scoring::{Merit, RunResult};
use crate::base::shared_name::SharedName;
use crate::features::boards;
use crate::model::{MatchId, StoredMatch};
use crate::rules::{Ghost, Header, Headway, Progress, Seat, Trail, Variant};

/// A bot takes between these parts of the time that a person does.
const BOT_PERCENT: (u8, u8) = (70, 120);

#[derive(Clone, Default)]
pub struct Run {
    /// None for a bot's.
    pub id: Option<MatchId>,
    pub trail: Trail,
    /// For each number of turns.
    tenths_done: Vec<u8>,
    /// So far. A bot's trail goes further.
    pub turns: u32,
    pub is_over: bool,
    /// Its player made no move in the last round, and has pressed no key since.
    pub is_idle: bool,
    /// From the round's start to its end, once that is known.
    pub time: Option<Duration>,
    /// These two are known only if it has been read whole from the store, or is a bot's.
    merit: Merit,
    score: Option<i64>,
}

impl Run {
    pub fn begun(id: MatchId, opening: &Progress, is_idle: bool) -> Self {
        let mut run = Self { id: Some(id), is_idle, ..Self::default() };
        run.note(opening.headway());
        run
    }

    /// One that cannot be replayed counts as having had no move.
    pub fn stored(StoredMatch { fixture, header, entries, ending, .. }: StoredMatch, time: Option<Duration>) -> Self {
        let mut run = Self { id: Some(fixture.id), is_over: ending.is_some(), time, ..Self::default() };
        if let Ok(last) = Progress::replay(&header, &entries, |progress| run.note(progress.headway())) {
            run.judge(&last, header.variant);
        }
        run
    }

    /// It is the same each time, so a restart changes nothing.
    pub fn of_bot(bot: Bot, header: &Header, opening: &Progress) -> Self {
        let mut run = Self::default();
        let mut progress = opening.clone();
        let mut mind = header.variant.game.bot(bot.level(), Seat::FIRST);
        let mut chance = header.seed.stream("party bot", bot.0.into());
        let percent = chance.between(BOT_PERCENT.0, BOT_PERCENT.1);
        loop {
            run.note(progress.headway());
            let view = progress.view(Some(Seat::FIRST));
            mind.observe(&view);
            let choice = if progress.is_over() { None } else { mind.choose(&view, &mut chance) };
            if choice.is_none_or(|choice| progress.play(Seat::FIRST, &choice).is_err()) {
                break;
            }
        }
        run.judge(&progress, header.variant);
        let usual = Duration::from_secs(header.variant.usual_seconds.into());
        Self { turns: 0, time: Some(usual * percent.into() / 100), ..run }
    }

    pub fn note(&mut self, Headway { turns, trace, tenths_done }: Headway) {
        self.trail.note(turns, trace);
        self.turns = self.turns.max(turns);
        self.tenths_done.resize(self.turns as usize + 1, tenths_done);
    }

    fn judge(&mut self, last: &Progress, variant: Variant) {
        let standing = last.standing(Seat::FIRST);
        self.score = (last.is_over() && standing.qualifies).then_some(standing.score);
        self.merit = match self.score {
            Some(_) => Merit::Finished(boards::merit(variant, &standing)),
            None if last.has_moved(Seat::FIRST) => Merit::Unfinished(Reverse(last.reach())),
            None => Merit::NoMove,
        };
    }

    /// Brings a bot's run to where it is so long after the round's start. A person's stays as it is.
    pub fn pace(&mut self, elapsed: Duration) {
        let Some(time) = self.time.filter(|_| self.id.is_none()) else { return };
        let last_turn = self.tenths_done.len().saturating_sub(1);
        self.is_over = elapsed >= time;
        self.turns = (last_turn as f32 * elapsed.div_duration_f32(time).min(1.0)) as u32;
    }

    pub fn tenths_done(&self) -> u8 {
        self.tenths_at(self.turns)
    }

    pub fn tenths_at(&self, turns: u32) -> u8 {
        self.tenths_done.get(turns.min(self.turns) as usize).copied().unwrap_or(0)
    }

    /// For a rival who has had so many turns.
    pub fn ghost(&self, name: &SharedName, turns: u32) -> Ghost {
        Ghost { over: self.is_over && turns >= self.turns, ..self.trail.ghost(name, turns.min(self.turns)) }
    }

    pub fn has_moved(&self) -> bool {
        self.merit != Merit::NoMove
    }

    pub fn result(&self, clock: Duration) -> RunResult {
        let spare = self.score.and(self.time).map_or(Duration::ZERO, |time| clock.saturating_sub(time));
        RunResult { merit: self.merit, score: self.score, spare_ms: spare.as_millis() as u64 }
    }
}
