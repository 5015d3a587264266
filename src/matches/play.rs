//! A match while it has a task: apply, commit, and only then publish.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, watch};

use super::audience::Audience;
use super::bot::SeatedBot;
use super::ghost_run::GhostRun;
use super::live::{Listing, LiveList};
use super::referee::{Referee, Step, Timing};
use super::replay::unplayable;
use super::snapshot::{Attendance, Series, Snapshot, State};
use super::table::{Message, Table, Update};
use crate::base::calendar::Time;
use crate::base::clock::{Clock, STALL};
use crate::base::cores::Pace;
use crate::base::metrics::METRICS;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::text::quoted;
use crate::config::Config;
use crate::db::Store;
use crate::house::House;
use crate::model::{Commit, Ending, Expiry, Fixture, PlayerId, StoredMatch, Terms};
use crate::rules::{Hash, Progress, Reason, Seat, Seed, Trail};

/// How often a store that has failed is tried again.
const RETRY: Duration = Duration::from_secs(1);
/// A bot that is the last one playing keeps nobody waiting longer than it must.
const LONE_BOT_SPEEDUP: u32 = 10;
/// Beyond this many, a new spectator is not worth a frame to all the others.
const WATCHERS_ANNOUNCED: usize = 3;

/// What every match needs.
#[derive(Clone)]
pub struct Services {
    pub store: Arc<Store>,
    pub house: watch::Receiver<Arc<House>>,
    pub clock: Clock,
    pub pace: Arc<Pace>,
    pub live: Arc<LiveList>,
}

pub struct Match {
    services: Services,
    fixture: Arc<Fixture>,
    commitment: Hash,
    seed: Seed,
    referee: Referee,
    state: Arc<State>,
    ending: Option<Arc<Ending>>,
    series: Series,
    wants_rematch: [bool; 2],
    audience: Audience,
    bots: Vec<SeatedBot>,
    ghost_run: Option<GhostRun>,
    /// Kept only if the result is to have squares.
    trail: Option<Trail>,
    /// Held until the match ends.
    listing: Option<Listing>,
    /// Set while the store fails: when to try it next. Meanwhile no clock runs and no bot moves.
    retry_at: Option<Instant>,
    /// The clock's count of stalls, when the match last looked.
    stalls: u64,
}

/// A match keeps the clocks that it began with, whatever is reloaded.
fn timing_of(fixture: &Fixture, config: &Config) -> Option<Timing> {
    let seconds = |seconds: u32| Duration::from_secs(seconds.into());
    let Terms { clocked, first_move, is_between_programs, .. } = fixture.terms;
    let turn = Some(seconds(config.turn_seconds)).filter(|turn| !turn.is_zero());
    let absence = seconds(config.reconnect_seconds);
    clocked.then_some(match first_move.filter(|_| is_between_programs) {
        Some(most) => Timing { turn: Some(turn.unwrap_or(most).min(most)), absence: absence.min(most), first_move },
        None => Timing { turn, absence, first_move },
    })
}

impl Match {
    pub fn new(services: Services, stored: StoredMatch, audience: Audience, series: Series) -> Result<Self> {
        let StoredMatch { fixture, header, entries, ending, ghost } = stored;
        let now = services.clock.now();
        let mut bots = SeatedBot::all_of(&fixture);
        let mut trail = fixture.terms.has_squares.then(Trail::default);
        let remind = |progress: &Progress| {
            bots.iter_mut().for_each(|bot| bot.mind.observe(&progress.view(Some(bot.seat))));
            trail.iter_mut().for_each(|trail| progress.extend(trail));
        };
        let damaged = |cause: String| unplayable(&fixture.id, &cause);
        let mut progress = Progress::replay(&header, &entries, remind).map_err(damaged)?;
        let ghost_run = ghost.as_deref().map(GhostRun::of).transpose().map_err(damaged)?;
        match &ending {
            Some(ending) => progress.conclude(&ending.result),
            None if progress.is_over() => return Err(damaged("its journal runs past its end".into())),
            None => {}
        }
        let timing = timing_of(&fixture, &services.house.borrow().config);
        let state = Arc::new(State::of(&progress));
        let mut referee = match timing {
            Some(timing) if !audience.has_players() => Referee::recovered(progress, timing, now),
            _ => Referee::new(progress, timing, now),
        };
        bots.iter().for_each(|bot| referee.set_present(bot.seat, true, now));
        let fixture = Arc::new(fixture);
        Ok(Self {
            stalls: services.clock.stalls(),
            listing: ending.is_none().then(|| services.live.add(fixture.clone())),
            services,
            fixture,
            commitment: header.commitment(),
            seed: header.seed,
            referee,
            state,
            ending: ending.map(Arc::new),
            series,
            wants_rematch: [false; 2],
            audience,
            bots,
            ghost_run,
            trail,
            retry_at: None,
        })
    }

    /// An error means that the match cannot go on.
    pub async fn run(&mut self, inbox: &mut mpsc::Receiver<Message>) -> Result<()> {
        self.publish();
        // A match is opened for a message, which may not have come yet.
        let mut has_served = self.audience.has_players();
        while !has_served || self.is_needed() || !inbox.is_empty() {
            let wake_at = self.schedule();
            tokio::select! {
                // A move that has come beats a deadline that has come too.
                biased;
                message = inbox.recv() => match message {
                    Some(message) => self.serve(message).await,
                    None => break,
                },
                seat = self.audience.departure() => self.leave(seat).await,
                () = self.services.clock.until(wake_at) => self.keep_time().await?,
            }
            has_served = true;
        }
        Ok(())
    }

    /// Otherwise the task ends. An unfinished match then waits in the store.
    fn is_needed(&self) -> bool {
        self.audience.has_players() || self.ending.is_none() && (self.fixture.terms.clocked || self.bot_is_alone())
    }

    fn bot_is_alone(&self) -> bool {
        !self.bots.is_empty() && !self.fixture.holders().any(|(seat, _)| self.state.in_play(seat))
    }

    fn bots_pause(&self) -> Duration {
        if self.fixture.terms.is_between_programs {
            return Duration::ZERO;
        }
        let usual = Duration::from_millis(self.services.house.borrow().config.bot_delay_ms.into());
        usual.mul_f32(self.state.dwell) / if self.bot_is_alone() { LONE_BOT_SPEEDUP } else { 1 }
    }

    fn schedule(&mut self) -> Option<Instant> {
        if self.retry_at.is_some() {
            return self.retry_at;
        }
        let pause = self.bots_pause();
        let may_move = self.is_needed();
        let now = self.now();
        for bot in &mut self.bots {
            let has_move = may_move && self.referee.has_move(bot.seat);
            bot.moves_at = has_move.then(|| bot.moves_at.unwrap_or(now + pause));
        }
        let bot_at = self.bots.iter().filter_map(|bot| bot.moves_at).min();
        let expiry = self.fixed_expiry().map(|time| self.services.clock.instant_of(time));
        [bot_at, self.referee.deadline(), expiry].into_iter().flatten().min()
    }

    fn fixed_expiry(&self) -> Option<Time> {
        match self.fixture.terms.expiry {
            Expiry::At(time) if self.ending.is_none() => Some(time),
            _ => None,
        }
    }

    /// Ends a run whose time is up. That goes by the date, which may jump, so it is looked at before every move too.
    async fn expire(&mut self) -> Result<()> {
        if self.fixed_expiry().is_some_and(|expiry| expiry <= self.services.clock.time()) {
            self.forfeit(Seat::FIRST, Reason::Abandoned).await?;
        }
        Ok(())
    }

    /// Nobody loses for time in which the server did not run.
    fn allow_for_stalls(&mut self) {
        let stalls = self.services.clock.stalls();
        if std::mem::replace(&mut self.stalls, stalls) != stalls && self.retry_at.is_none() {
            self.referee.restart_clocks(self.now());
            self.publish();
        }
    }

    fn hold_for_store(&mut self) {
        self.retry_at = Some(self.now() + RETRY);
        self.referee.hold_clocks(self.now());
        self.publish();
    }

    async fn retry_store(&mut self) {
        if self.services.store.try_appending(self.fixture.id.clone()).await.is_err() {
            self.retry_at = Some(self.now() + RETRY);
            return;
        }
        self.retry_at = None;
        self.referee.restart_clocks(self.now());
        self.publish();
        drop(self.audience.players.send(Update::Recovered));
    }

    async fn serve(&mut self, message: Message) {
        self.allow_for_stalls();
        // A session that has gone needs no reply.
        match message {
            Message::Attach(player, reply) => drop(reply.send(self.attach(player).await)),
            Message::Play(seat, text, reply) => drop(reply.send(self.play(self.acting(seat), &text).await)),
            Message::Resign(seat, reply) => drop(reply.send(self.forfeit(self.acting(seat), Reason::Resigned).await)),
            Message::Abandon(player, reply) => drop(reply.send(self.abandon(player).await)),
            Message::CallTime(reply) => drop(reply.send(self.call_time().await)),
            Message::Say(line) => drop(self.audience.players.send(Update::Chat(line))),
            Message::OfferRematch(seat) => {
                self.wants_rematch[seat] = self.ending.is_some();
                self.publish();
            }
        }
    }

    fn now(&self) -> Instant {
        self.services.clock.now()
    }

    fn acting(&self, seat: Seat) -> Seat {
        self.state.acting(&self.fixture, seat)
    }

    async fn attach(&mut self, player: Option<PlayerId>) -> Result<Table> {
        let seat = player.and_then(|player| self.fixture.seat_of(player));
        match (player, seat) {
            (Some(_), None) => return refuse(Code::NotSeated, "You have no seat in that match."),
            (_, Some(seat)) if !self.audience.is_seated(seat) => {
                self.referee.set_present(seat, true, self.now());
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
        self.audience.admit(seat, Some(update)).ok_or_else(Refusal::shutting_down)
    }

    async fn leave(&mut self, seat: Seat) {
        self.allow_for_stalls();
        self.wants_rematch[seat] = false;
        self.referee.set_present(seat, false, self.now());
        self.publish();
        self.keep().await;
    }

    async fn keep(&mut self) {
        if self.ending.is_none() && matches!(self.fixture.terms.expiry, Expiry::AfterAbsence(_)) {
            // On failure, which the store logs, the earlier date stands.
            drop(self.services.store.keep_match(self.fixture.clone()).await);
        }
    }

    async fn play(&mut self, seat: Seat, text: &str) -> Result<()> {
        self.expire().await?;
        let step = self.referee.play(seat, text).map_err(|refusal| match (refusal.code, &self.state.movers[..]) {
            (Code::NotYourTurn, [mover]) => {
                Refusal { message: format!("It is {}'s turn.", self.fixture.seats[*mover].name()), ..refusal }
            }
            _ => refusal,
        })?;
        self.commit(step).await
    }

    async fn forfeit(&mut self, seat: Seat, reason: Reason) -> Result<()> {
        let step = self.referee.forfeit(seat, reason)?;
        self.commit(step).await
    }

    async fn abandon(&mut self, player: Option<PlayerId>) -> Result<()> {
        self.expire().await?;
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

    async fn call_time(&mut self) -> Result<()> {
        if self.ending.is_some() { Ok(()) } else { self.forfeit(Seat::FIRST, Reason::Timeout).await }
    }

    async fn keep_time(&mut self) -> Result<()> {
        self.allow_for_stalls();
        if self.retry_at.is_some() {
            self.retry_store().await;
            return Ok(());
        }
        if self.expire().await.is_err() {
            return Ok(());
        }
        let now = self.now();
        let due_bot = self.bots.iter().position(|bot| bot.moves_at.is_some_and(|at| at <= now));
        let step = if let Some(step) = self.referee.due(now) {
            step
        } else if let Some(due) = due_bot {
            let bot = self.bots.remove(due);
            self.step_of(bot).await?
        } else {
            // Clocks have started, as after the wait that follows a restart.
            self.publish();
            return Ok(());
        };
        // If it fails, the store is tried until it answers, and this comes round again.
        drop(self.commit(step).await);
        Ok(())
    }

    /// A bot would choose the same again, so a move that the rules refuse is the end of its match.
    async fn step_of(&mut self, bot: SeatedBot) -> Result<Step> {
        let chance = self.seed.stream("bot", self.state.seq.into());
        let (bot, choice) = bot.think(self.state.clone(), chance).await?;
        let seat = self.bots.push_mut(bot).seat;
        self.referee.play(seat, &choice).map_err(|refusal| {
            let message = format!("The bot chose \"{}\", which the rules refuse: {refusal}", quoted(&choice));
            Refusal::new(Code::DamagedMatch, message)
        })
    }

    async fn commit(&mut self, step: Step) -> Result<()> {
        let Step { next, entry, .. } = &step;
        let commit = Commit::of(next, entry.clone());
        let started = Instant::now();
        let committed = self.services.store.commit(self.fixture.clone(), commit).await;
        let ending = committed.inspect_err(|_| self.hold_for_store())?;
        // A last move waits for the disk, which less animation would not help.
        if ending.is_none() {
            self.services.pace.note_move(started.elapsed(), self.now());
        }
        // A rival's move has had to wait behind this one.
        if self.retry_at.take().is_some() || started.elapsed() > STALL {
            self.referee.restart_clocks(self.now());
        }
        METRICS.moves.inc_by(entry.is_some().into());
        self.state = Arc::new(State::of(next));
        self.trail.iter_mut().for_each(|trail| next.extend(trail));
        self.referee.accept(step, self.now());
        for bot in &mut self.bots {
            bot.mind.observe(self.state.view(Some(bot.seat)));
        }
        if let Some(ending) = ending {
            self.end(ending);
        }
        self.publish();
        Ok(())
    }

    fn end(&mut self, ending: Ending) {
        let result = &ending.result;
        match result.winner {
            Some(winner) => self.series.wins[winner] += 1,
            None => self.series.draws += u32::from(result.reason != Reason::Aborted && self.fixture.seats.len() > 1),
        }
        METRICS.count_ending(result.reason.name());
        tracing::info!(
            reason = result.reason.name(),
            winner = result.winner.map(|seat| self.fixture.seats[seat].name()),
            "match ended"
        );
        self.ending = Some(Arc::new(ending));
        // Before the result is published, so that whoever has seen it never finds the match listed as live.
        self.listing = None;
    }

    fn snapshot(&self) -> Snapshot {
        let now = self.now();
        let attendance = [Seat::FIRST, Seat::SECOND].map(|seat| Attendance {
            absent: !self.referee.is_present(seat),
            clock: self.referee.clock(seat, now),
            grace: self.referee.grace(seat, now),
            wants_rematch: self.wants_rematch[seat],
        });
        let trail_of_ended_run = self.ending.as_ref().and(self.trail.as_ref());
        Snapshot {
            fixture: self.fixture.clone(),
            commitment: self.commitment,
            state: self.state.clone(),
            attendance,
            watchers: self.audience.watchers(),
            series: self.series,
            ending: self.ending.clone(),
            ghost: self.ghost_run.as_ref().map(|ghost_run| ghost_run.after(self.state.turns(Seat::FIRST))),
            squares: trail_of_ended_run.map_or_else(Vec::new, |trail| self.referee.progress().squares(trail)),
        }
    }

    fn publish(&self) {
        self.audience.tell_everyone(&Update::Snapshot(Arc::new(self.snapshot())));
    }
}
