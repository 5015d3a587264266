//! A match while it has a task: apply, commit, and only then publish.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;

use super::audience::Audience;
use super::referee::{Referee, Step, Timing};
use super::snapshot::Attendance;
use super::{Report, Request, Series, Snapshot, State, Table, Update, Venue};
use crate::game::{AnyBot, Hash, Progress, Reason, Seat, Seed};
use crate::metrics::METRICS;
use crate::player::{Player, PlayerId};
use crate::refusal::{Refusal, refuse};
use crate::store::{Commit, Ending, Fixture, Format, Occupant, StoredMatch};
use crate::timer::until;

/// How soon a timeout or a bot's move is tried again after the store failed.
const RETRY: Duration = Duration::from_secs(1);
/// A bot that is the last one playing keeps nobody waiting longer than it must.
const LONE_BOT_SPEEDUP: u32 = 10;
/// Beyond this many, a new spectator is not worth a frame to all the others.
const WATCHERS_ANNOUNCED: usize = 3;

fn shutting_down() -> Refusal {
    Refusal::new("shutting_down", "The arcade is shutting down.")
}

struct BotSeat {
    seat: Seat,
    mind: Box<dyn AnyBot>,
    moves_at: Option<Instant>,
}

pub struct Match {
    venue: Venue,
    fixture: Arc<Fixture>,
    names: Arc<[String]>,
    commitment: Hash,
    seed: Seed,
    referee: Referee,
    state: Arc<State>,
    ending: Option<Arc<Ending>>,
    series: Series,
    wants_rematch: [bool; 2],
    audience: Audience,
    bot: Option<BotSeat>,
    /// Nothing that time brings is tried before this.
    retry_at: Instant,
}

impl Match {
    pub fn new(
        venue: Venue,
        stored: StoredMatch,
        audience: Audience,
        series: Series,
        now: Instant,
    ) -> Result<Self, Refusal> {
        let StoredMatch { fixture, header, entries, ending } = stored;
        let mut bot = Seat::all(fixture.seats.len()).find_map(|seat| match fixture.seats[seat] {
            Occupant::Bot(level) => {
                Some(BotSeat { seat, mind: fixture.discipline.game.bot(level, seat), moves_at: None })
            }
            Occupant::Person(_) => None,
        });
        let remind =
            |progress: &Progress| bot.iter_mut().for_each(|bot| bot.mind.observe(&progress.view(Some(bot.seat))));
        let damaged = |cause: String| super::unplayable(&fixture.id, &cause);
        let mut progress = Progress::replay(&header, &entries, remind).map_err(damaged)?;
        match &ending {
            Some(ending) => progress.conclude(&ending.result),
            None if progress.is_over() => return Err(damaged("its journal runs past its end".into())),
            None => {}
        }
        let seconds = |seconds: u32| Duration::from_secs(seconds.into());
        let turn = Some(seconds(venue.config.turn_seconds)).filter(|turn| !turn.is_zero());
        let timing = (fixture.format == Format::Duel)
            .then_some(Timing { turn, absence: seconds(venue.config.reconnect_seconds) });
        let state = Arc::new(State::of(&progress));
        let mut referee = match timing {
            Some(timing) if !audience.has_players() => Referee::recovered(progress, timing, now),
            _ => Referee::new(progress, timing, now),
        };
        if let Some(day) = fixture.format.day() {
            referee.expire_at(now + day.closing().remaining());
        }
        Ok(Self {
            venue,
            names: fixture.names().into(),
            fixture: Arc::new(fixture),
            commitment: header.commitment(),
            seed: header.seed,
            referee,
            state,
            ending: ending.map(Arc::new),
            series,
            wants_rematch: [false; 2],
            audience,
            bot,
            retry_at: now,
        })
    }

    pub async fn run(&mut self, inbox: &mut mpsc::Receiver<Request>) {
        if self.ending.is_none() {
            self.report(Report::Live(self.fixture.clone())).await;
        }
        self.publish();
        // A match is opened for a request, which may not have come yet.
        let mut has_served = self.audience.has_players();
        while !has_served || self.is_needed() || !inbox.is_empty() {
            let wake_at = self.schedule();
            tokio::select! {
                request = inbox.recv() => match request {
                    Some(request) => self.serve(request).await,
                    None => return,
                },
                seat = self.audience.departure() => self.leave(seat).await,
                () = until(wake_at) => self.keep_time().await,
            }
            has_served = true;
        }
    }

    /// Otherwise the task ends. An unfinished match then waits in the store.
    fn is_needed(&self) -> bool {
        self.audience.has_players()
            || self.ending.is_none() && (self.fixture.format == Format::Duel || self.bot_is_alone())
    }

    fn bot_is_alone(&self) -> bool {
        self.bot.is_some() && !self.fixture.holders().any(|(seat, _)| self.state.in_play(seat))
    }

    fn schedule(&mut self) -> Option<Instant> {
        let pause = Duration::from_millis(self.venue.config.bot_delay_ms.into());
        let pause = if self.bot_is_alone() { pause / LONE_BOT_SPEEDUP } else { pause };
        let may_move = self.is_needed();
        let bot_at = self.bot.as_mut().and_then(|bot| {
            let has_move = may_move && self.referee.has_move(bot.seat);
            bot.moves_at = has_move.then(|| bot.moves_at.unwrap_or_else(|| Instant::now() + pause));
            bot.moves_at
        });
        bot_at.into_iter().chain(self.referee.deadline()).min().map(|soonest| soonest.max(self.retry_at))
    }

    async fn serve(&mut self, request: Request) {
        // A session that has gone needs no reply.
        match request {
            Request::Attach(player, reply) => drop(reply.send(self.attach(player).await)),
            Request::Play(seat, text, reply) => drop(reply.send(self.play(self.acting(seat), &text).await)),
            Request::Resign(seat, reply) => drop(reply.send(self.forfeit(self.acting(seat), Reason::Resigned).await)),
            Request::Abandon(player, reply) => drop(reply.send(self.abandon(player).await)),
            Request::Say(line) => drop(self.audience.players.send(Update::Chat(Arc::new(line)))),
            Request::OfferRematch(seat) => {
                self.wants_rematch[seat] = self.ending.is_some();
                self.publish();
            }
            Request::Renamed(player) => self.rename(player).await,
        }
    }

    fn acting(&self, seat: Seat) -> Seat {
        self.state.acting(&self.fixture, seat)
    }

    async fn attach(&mut self, player: Option<PlayerId>) -> Result<Table, Refusal> {
        let seat = player.and_then(|player| self.fixture.seat_of(player));
        match (player, seat) {
            (Some(_), None) => return refuse("not_seated", "You have no seat in that match."),
            (None, _) if self.fixture.format.day().is_some() => {
                return refuse("daily_sealed", "A daily run cannot be watched.");
            }
            (_, Some(seat)) if !self.audience.is_seated(seat) => {
                self.referee.set_present(seat, true, Instant::now());
                self.keep().await;
            }
            _ => {}
        }
        let mut snapshot = self.snapshot();
        snapshot.watchers += usize::from(seat.is_none());
        let is_news = seat.is_some() || snapshot.watchers <= WATCHERS_ANNOUNCED;
        let update = Update::Snapshot(Arc::new(snapshot));
        if is_news {
            self.audience.tell_everyone(&update);
        }
        self.audience.admit(seat, Some(update)).ok_or_else(shutting_down)
    }

    async fn leave(&mut self, seat: Seat) {
        self.wants_rematch[seat] = false;
        self.referee.set_present(seat, false, Instant::now());
        self.publish();
        self.keep().await;
    }

    async fn keep(&mut self) {
        if self.ending.is_none() && self.fixture.format != Format::Duel {
            // On failure, which the store logs, the earlier date stands.
            drop(self.venue.store.keep_match(self.fixture.clone()).await);
        }
    }

    async fn play(&mut self, seat: Seat, text: &str) -> Result<(), Refusal> {
        let step = self.referee.play(seat, text).map_err(|refusal| match (refusal.code, &self.state.movers[..]) {
            ("not_your_turn", [mover]) => {
                Refusal { message: format!("It is {}'s turn.", self.names[*mover]), ..refusal }
            }
            _ => refusal,
        })?;
        let committed = self.commit(step).await;
        if committed.is_err() {
            self.referee.excuse(seat, Instant::now());
            self.publish();
        }
        committed
    }

    async fn forfeit(&mut self, seat: Seat, reason: Reason) -> Result<(), Refusal> {
        let step = self.referee.forfeit(seat, reason)?;
        self.commit(step).await
    }

    async fn abandon(&mut self, player: Option<PlayerId>) -> Result<(), Refusal> {
        let is_meant = |&(seat, holder): &(Seat, PlayerId)| match player {
            Some(player) => holder == player,
            None => !self.audience.is_seated(seat),
        };
        let seat = self.fixture.holders().find(is_meant).map(|(seat, _)| seat).filter(|&seat| self.state.in_play(seat));
        match seat {
            Some(seat) => self.forfeit(seat, Reason::Abandoned).await,
            None => Ok(()),
        }
    }

    async fn rename(&mut self, player: Player) {
        let mut seats = Arc::make_mut(&mut self.fixture).seats.iter_mut();
        if let Some(occupant) = seats.find(|occupant| occupant.person().is_some_and(|seated| seated.id == player.id)) {
            *occupant = Occupant::Person(player);
        }
        self.names = self.fixture.names().into();
        if self.ending.is_none() {
            self.report(Report::Live(self.fixture.clone())).await;
        }
        self.publish();
    }

    async fn keep_time(&mut self) {
        let now = Instant::now();
        let done = match self.referee.due(now) {
            Some(step) => self.commit(step).await,
            None if self.bot.as_ref().is_some_and(|bot| bot.moves_at.is_some_and(|at| at <= now)) => {
                self.move_bot().await
            }
            // The wait after a restart is over, and clocks have started.
            None => {
                self.publish();
                Ok(())
            }
        };
        if done.is_err() {
            self.retry_at = Instant::now() + RETRY;
        }
    }

    async fn move_bot(&mut self) -> Result<(), Refusal> {
        let Some(mut bot) = self.bot.take() else { return Ok(()) };
        let (state, mut chance) = (self.state.clone(), self.seed.stream("bot", self.state.seq.into()));
        // A search must not hold up a worker that serves people.
        let think = move || {
            let started = Instant::now();
            let choice = bot.mind.choose(state.view(Some(bot.seat)), &mut chance);
            METRICS.bot_seconds.observe(started.elapsed().as_secs_f64());
            (BotSeat { moves_at: None, ..bot }, choice.expect("a bot that has a move makes one"))
        };
        let (bot, choice) = match tokio::task::spawn_blocking(think).await {
            Ok(thought) => thought,
            Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
            Err(_) => return Err(shutting_down()),
        };
        let seat = self.bot.insert(bot).seat;
        self.play(seat, &choice).await
    }

    async fn commit(&mut self, step: Step) -> Result<(), Refusal> {
        let Step { next, entry } = &step;
        let commit = Commit {
            entry: entry.clone().map(|entry| (next.seq(), entry)),
            standings: next.seats().map(|seat| next.standing(seat)).collect(),
            end: next.result().map(|result| (result.clone(), next.digest(&result))),
        };
        let ending = self.venue.store.commit(self.fixture.clone(), commit).await?;
        METRICS.moves.inc_by(entry.is_some().into());
        self.state = Arc::new(State::of(next));
        self.referee.accept(step, Instant::now());
        if let Some(bot) = &mut self.bot {
            bot.mind.observe(self.state.view(Some(bot.seat)));
        }
        if let Some(ending) = ending {
            self.end(ending).await;
        }
        self.publish();
        Ok(())
    }

    async fn end(&mut self, ending: Ending) {
        let result = &ending.result;
        match result.winner {
            Some(winner) => self.series.wins[winner] += 1,
            None => self.series.draws += u32::from(result.reason != Reason::Aborted && self.names.len() > 1),
        }
        METRICS.count_ending(result.reason.name());
        tracing::info!(
            reason = result.reason.name(),
            winner = result.winner.map(|seat| &self.names[seat]),
            "match ended"
        );
        self.ending = Some(Arc::new(ending));
        self.report(Report::Ended(self.fixture.id.clone())).await;
    }

    async fn report(&mut self, report: Report) {
        drop(self.venue.reports.send(report).await);
    }

    fn snapshot(&self) -> Snapshot {
        let now = Instant::now();
        let attendance = [Seat::FIRST, Seat::SECOND].map(|seat| Attendance {
            absent: !self.referee.is_present(seat),
            clock: self.referee.clock(seat, now),
            grace: self.referee.grace(seat, now),
            wants_rematch: self.wants_rematch[seat],
        });
        Snapshot {
            fixture: self.fixture.clone(),
            names: self.names.clone(),
            commitment: self.commitment,
            state: self.state.clone(),
            attendance,
            watchers: self.audience.watchers(),
            series: self.series,
            ending: self.ending.clone(),
        }
    }

    fn publish(&self) {
        self.audience.tell_everyone(&Update::Snapshot(Arc::new(self.snapshot())));
    }
}
