//! Running a party. Its director follows the store, opens and closes the rounds, and publishes the standings.
//!
//! The store has every run and point, so a restart loses only clocks and a replay.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::round::{self, Round};
use crate::base::refusal::{Code, Refusal, Result};
use crate::base::sync::lock;
use crate::db::Weight;
use crate::features::parties::live::{LiveParty, State};
use crate::features::parties::model::{Member, Party, Role, Status};
use crate::features::parties::standings::{Entry, PAUSE, Phase, REPLAY, Replay, Standings};
use crate::features::parties::{scoring, sql};
use crate::model::{Player, PlayerId};
use crate::session::Arcade;

const STANDINGS_SHOWN: Duration = Duration::from_secs(10);

/// After a restart, the founder has this long to come back before another leads, and all before the next round.
const TIME_TO_RETURN: Duration = Duration::from_secs(30);

const EMPTY_FOR: Duration = Duration::from_secs(10 * 60);

/// How often those who wait are shown the progress of the rest.
const PROGRESS_EVERY: Duration = Duration::from_secs(1);

/// For each member, between one look and the next. So a large party costs no more for each thing that happens in it.
const REST: Duration = Duration::from_millis(2);

/// Nothing tells a party of a ban or an erasure, so it reads the store this often in any case.
const READ_EVERY: Duration = Duration::from_secs(5);

/// After a failure, which the store has logged.
const RETRY: Duration = Duration::from_secs(2);

pub struct Director {
    arcade: Arc<Arcade>,
    live: Arc<LiveParty>,
    party: Arc<Party>,
    is_stale: bool,
    phase: Phase,
    round: Option<Round>,
    replay: Option<Arc<Replay>>,
    read_at: Instant,
    /// Its rounds were under way when the server stopped.
    is_recovering: bool,
    /// Until then, those whom a restart has cut off may be on their way back.
    patient_until: Instant,
    empty_since: Option<Instant>,
}

impl Director {
    pub fn new(arcade: Arc<Arcade>, live: Arc<LiveParty>, party: Party) -> Self {
        let started = arcade.clock.now();
        let phase = match party.status {
            Status::Gathering => Phase::Gathering,
            Status::Playing => Phase::Count { until: started },
            Status::Between | Status::Finished => Phase::Results { from: started, until: started + TIME_TO_RETURN },
        };
        let is_recovering = !party.is_at_rest();
        let party = Arc::new(party);
        let patient_until = started + TIME_TO_RETURN;
        Self {
            arcade,
            live,
            party,
            is_stale: true,
            phase,
            round: None,
            replay: None,
            read_at: started,
            is_recovering,
            patient_until,
            empty_since: None,
        }
    }

    /// Until the party has ended, or the server stops.
    pub async fn run(mut self) {
        let clock = self.arcade.clock.clone();
        while !self.arcade.lobby.is_closed() {
            let asked = self.live.asked.load(Ordering::SeqCst);
            self.is_stale |= asked > *self.live.answered.borrow() || clock.now() >= self.read_at + READ_EVERY;
            let due = match self.act().await {
                Ok(ControlFlow::Break(())) => return drop(self.live.standings.send_replace(None)),
                Ok(ControlFlow::Continue(())) => self.next_duty(),
                Err(_) => clock.now() + RETRY,
            };
            self.publish();
            self.live.answered.send_replace(asked);
            let rested = clock.now() + REST * self.party.members.len() as u32;
            clock.until(Some(due.min(rested))).await;
            tokio::select! {
                () = self.live.wake.notified() => {}
                () = clock.until(Some(due)) => {}
            }
        }
    }

    /// Breaks when the party is over.
    async fn act(&mut self) -> Result<ControlFlow<()>> {
        loop {
            if self.is_stale && !self.read().await? {
                return Ok(ControlFlow::Break(()));
            }
            match self.party.deal {
                Some(deal) => self.play(deal).await?,
                None => self.rest().await?,
            }
            if !self.is_stale {
                return Ok(ControlFlow::Continue(()));
            }
        }
    }

    /// False if the party is no longer stored.
    async fn read(&mut self) -> Result<bool> {
        // Whoever arrives during the read may not be in what it finds.
        let were_here: Vec<_> = lock(&self.live.state).here.keys().copied().collect();
        let code = self.live.code.clone();
        let Some(party) = self.arcade.store.read(move |db| sql::find(db, &code)).await? else { return Ok(false) };
        let mut state = lock(&self.live.state);
        state.gone.retain(|&player| party.member(player).is_some());
        for player in were_here.into_iter().filter(|&player| party.member(player).is_none()) {
            let why = Refusal::new(Code::Kicked, "You have been kicked out of the party.");
            state.here.remove(&player).into_iter().for_each(|attendee| attendee.show_out(why.clone()));
        }
        self.party = Arc::new(party);
        self.is_stale = false;
        self.read_at = self.arcade.clock.now();
        Ok(true)
    }

    async fn play(&mut self, deal: i64) -> Result<()> {
        self.replay = None;
        let round = match self.round.take().filter(|round| round.deal == deal) {
            Some(round) => round,
            None => match self.open_round(deal).await {
                Err(refusal) if refusal.code == Code::DamagedMatch => return self.void_round(deal, &refusal).await,
                opened => opened?,
            },
        };
        let round = self.round.insert(round);
        let is_to_end = round.go_on(&self.party).await;
        self.phase = round.phase();
        if !is_to_end {
            return Ok(());
        }
        let replay = round.close().await.inspect_err(|_| round.restart_clock())?;
        let from = self.arcade.clock.now() + PAUSE + REPLAY;
        self.phase = Phase::Results { from, until: from + STANDINGS_SHOWN };
        self.replay = Some(Arc::new(replay));
        self.round = None;
        self.is_stale = true;
        Ok(())
    }

    async fn open_round(&self, deal: i64) -> Result<Round> {
        let patient_until = if self.is_recovering { self.patient_until } else { self.arcade.clock.now() };
        Round::open(self.arcade.clone(), self.live.clone(), self.party.clone(), deal, patient_until).await
    }

    async fn void_round(&mut self, deal: i64, why: &Refusal) -> Result<()> {
        tracing::error!(cause = %why, "a party's round is left out");
        round::void(&self.arcade, self.live.code.clone(), deal).await?;
        let from = self.arcade.clock.now();
        self.phase = Phase::Results { from, until: from + STANDINGS_SHOWN };
        self.is_stale = true;
        Ok(())
    }

    /// While no round is open.
    async fn rest(&mut self) -> Result<()> {
        let now = self.arcade.clock.now();
        if self.party.status == Status::Gathering {
            self.phase = Phase::Gathering;
            self.replay = None;
        }
        let (store, code) = (&self.arcade.store, self.live.code.clone());
        if self.empty_since.is_some_and(|since| now >= since + EMPTY_FOR) && lock(&self.live.state).here.is_empty() {
            self.is_stale = true;
            store.write(Weight::Light, move |db| sql::delete(db, &code)).await?;
        } else if self.next_round_at().is_some_and(|due| now >= due) {
            self.is_stale = true;
            let offered = self.arcade.house().offered;
            match self.party.next_variant(offered) {
                Ok(_) => store.write(Weight::Light, move |db| sql::open_round(db, &code, offered)).await?,
                Err(_) => store.write(Weight::Light, move |db| sql::finish_early(db, &code)).await?,
            }
        }
        Ok(())
    }

    /// A party whose players have all gone waits for them.
    fn next_round_at(&self) -> Option<Instant> {
        let Phase::Results { until, .. } = self.phase else { return None };
        let here = &lock(&self.live.state).here;
        let is_here =
            |member: &Member| member.role == Role::Player && member.player.is_some_and(|id| here.contains_key(&id));
        (self.party.status == Status::Between && self.party.members.iter().any(is_here)).then_some(until)
    }

    fn next_duty(&mut self) -> Instant {
        let now = self.arcade.clock.now();
        let is_empty = lock(&self.live.state).here.is_empty();
        self.empty_since = is_empty.then(|| self.empty_since.unwrap_or(now));
        match self.phase {
            Phase::Count { until } => until,
            Phase::Round { until } => until.min(now + PROGRESS_EVERY),
            Phase::Gathering | Phase::Results { .. } => {
                self.next_round_at().into_iter().fold(self.read_at + READ_EVERY, Instant::min)
            }
        }
    }

    /// Its founder, or else whoever has been in it longest.
    fn leader(&self, State { here, gone, .. }: &State) -> Option<Player> {
        let is_here = |member: &&Member| member.player.is_some_and(|player| here.contains_key(&player));
        let may_be_on_the_way =
            |player: PlayerId| !gone.contains(&player) && self.arcade.clock.now() < self.patient_until;
        let members = &self.party.members;
        let founder = members.iter().find(|member| member.is_founder);
        let founder = founder.filter(|founder| is_here(founder) || founder.player.is_some_and(may_be_on_the_way));
        founder.or(members.iter().find(is_here))?.as_player()
    }

    fn publish(&self) {
        let state = lock(&self.live.state);
        let entries = self.entries(&state);
        let tenths_done = |entry: &Entry| state.runs.get(&entry.member.id).map_or(0, |run| run.tenths_done());
        let standings = Standings {
            party: self.party.clone(),
            phase: self.phase,
            leader: self.leader(&state),
            next: self.party.next_variant(self.arcade.house().offered).ok(),
            tenths_done: entries.iter().map(tenths_done).collect(),
            replay: self.replay.clone(),
            entries,
        };
        drop(state);
        let is_shown =
            |shown: Arc<Standings>| !standings.has_news_since(&shown) && standings.tenths_done == shown.tenths_done;
        if !self.live.latest().is_some_and(is_shown) {
            self.live.standings.send_replace(Some(Arc::new(standings)));
        }
    }

    fn entries(&self, State { here, runs, .. }: &State) -> Vec<Entry> {
        let players: Vec<_> = self.party.members.iter().filter(|member| member.role == Role::Player).collect();
        let ranks = scoring::ranks(players.iter().map(|member| member.tally.order()));
        let entry = |(member, rank): (&Member, u32)| {
            let is_here = member.player.is_none_or(|player| here.contains_key(&player));
            let (has_run, is_done) = match runs.get(&member.id) {
                Some(run) => (true, run.is_over),
                None if self.party.status == Status::Playing => (false, false),
                None => (member.tally.last.is_some(), member.tally.last.is_some()),
            };
            let is_listed = is_here || has_run || member.tally.has_played;
            is_listed.then(|| Entry { rank, member: member.clone(), is_here, has_run, is_done })
        };
        let mut entries: Vec<_> = players.into_iter().zip(ranks).filter_map(entry).collect();
        entries.sort_by_key(|entry| entry.rank);
        entries
    }
}
