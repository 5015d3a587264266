//! An open round: seating its players, keeping its clock, and scoring it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, TryStreamExt, stream};

use crate::base::cores::apart;
use crate::base::refusal::{Code, Refusal, Result};
use crate::base::sync::lock;
use crate::db::Weight;
use crate::features::parties::live::{LiveParty, State};
use crate::features::parties::model::{Member, MemberId, Party, PartyCode, PartyRun, Role};
use crate::features::parties::runs::Run;
use crate::features::parties::standings::{Phase, Replay};
use crate::features::parties::{scoring, sql};
use crate::matches::{NewMatch, Series, Table, deals};
use crate::model::{Format, MatchId, PlayerId};
use crate::players::SignUp;
use crate::rules::{Header, Progress, Seat};
use crate::session::{Arcade, Session};

const COUNT: Duration = Duration::from_secs(3);

/// What is left at most, once four in five have finished.
const LAST_CALL: Duration = Duration::from_secs(30);

/// More would queue ahead of the moves of those who are playing.
const AT_ONCE: usize = 32;

pub struct Round {
    pub deal: i64,
    arcade: Arc<Arcade>,
    live: Arc<LiveParty>,
    header: Header,
    opening: Progress,
    clock: Duration,
    starts: Instant,
    has_begun: bool,
    ends: Instant,
    /// Until then, those whom a restart has cut off may be on their way back.
    patient_until: Instant,
    /// The clock's count of stalls, when the round last looked.
    stalls: u64,
}

impl Round {
    /// One that has just been stored, or that a restart has cut off. Either way its clock starts from full.
    pub async fn open(
        arcade: Arc<Arcade>,
        live: Arc<LiveParty>,
        party: Arc<Party>,
        deal: i64,
        patient_until: Instant,
    ) -> Result<Self> {
        let unplayable =
            |cause: &str| Refusal::new(Code::DamagedMatch, format!("The round cannot be played: {cause}."));
        let stored = party.clone();
        let read = arcade.store.read(move |db| {
            let age = sql::round_began(db, &stored.code)?.map_or(Duration::ZERO, |began| db.now.since(began));
            Ok((deals::header(db, deal, stored.variant)?, sql::runs(db, &stored)?, age))
        });
        let (header, mut runs, age) = read.await?;
        let header = header.ok_or_else(|| unplayable("its deal has closed"))?;
        let opening = Progress::start(&header).map_err(|cause| unplayable(&cause))?;
        let count = if runs.is_empty() { COUNT } else { Duration::ZERO };
        runs.extend(play_bots(&party, &header, &opening).await?);

        let starts = arcade.clock.now() + count;
        let mut state = lock(&live.state);
        state.here.values_mut().for_each(|attendee| attendee.is_seated = false);
        state.round_began = Some((starts, age));
        state.runs = runs;
        drop(state);
        let clock = party.round_clock();
        Ok(Self {
            stalls: arcade.clock.stalls(),
            deal,
            arcade,
            live,
            header,
            opening,
            clock,
            starts,
            has_begun: false,
            patient_until,
            ends: starts + clock,
        })
    }

    pub fn phase(&self) -> Phase {
        if !self.has_begun { Phase::Count { until: self.starts } } else { Phase::Round { until: self.ends } }
    }

    /// Does what is due, and says whether the round is to end now.
    pub async fn go_on(&mut self, party: &Party) -> bool {
        let now = self.arcade.clock.now();
        self.has_begun = now >= self.starts;
        if !self.has_begun {
            return false;
        }
        let stalls = self.arcade.clock.stalls();
        let had_outage = std::mem::take(&mut lock(&self.live.state).had_outage);
        if std::mem::replace(&mut self.stalls, stalls) != stalls || had_outage {
            self.restart_clock();
        }
        self.end_runs_of_the_departed(party).await;
        if now < self.ends {
            self.seat_whoever_waits(party).await;
        }
        let mut state = lock(&self.live.state);
        state.runs.values_mut().for_each(|run| run.pace(now - self.starts));
        let over = state.runs.values().filter(|run| run.id.is_some() && run.is_over).count();
        let awaited = party.members.iter().filter(|member| self.is_awaited(member, &state, now)).count();
        if over > 0 && over >= 4 * awaited {
            self.ends = self.ends.min(now.max(self.patient_until) + LAST_CALL);
        }
        now >= self.ends || over > 0 && awaited == 0
    }

    /// A person whose run is not over, or who is about to have one.
    fn is_awaited(&self, member: &Member, state: &State, now: Instant) -> bool {
        let Some(player) = member.player.filter(|_| member.is_dealt_in) else { return false };
        match (state.runs.get(&member.id), state.here.get(&player)) {
            (Some(run), _) => !run.is_over && !run.is_idle,
            (None, Some(attendee)) => !attendee.is_idle,
            (None, None) => now < self.patient_until && !state.gone.contains(&player),
        }
    }

    /// Nobody loses for time in which they could not move.
    pub fn restart_clock(&mut self) {
        self.ends = self.arcade.clock.now() + self.clock;
    }

    /// Someone who was kicked out or banned is free for other matches at once.
    async fn end_runs_of_the_departed(&self, party: &Party) {
        let has_left = |id: &MemberId, _: &mut Run| !party.members.iter().any(|member| member.id == *id);
        let departed: Vec<_> = lock(&self.live.state).runs.extract_if(has_left).filter_map(|(_, run)| run.id).collect();
        // If this fails, they end with the round.
        drop(call_time(&self.arcade, departed).await);
    }

    /// That is everyone as the count ends, and later whoever comes back.
    async fn seat_whoever_waits(&self, party: &Party) {
        let waiting: Vec<_> = {
            let State { here, runs, .. } = &*lock(&self.live.state);
            let waits = |member: &Member| {
                let attendee =
                    here.get(&member.player?).filter(|attendee| member.is_dealt_in && !attendee.is_seated)?;
                let run = runs.get(&member.id);
                // A guest who comes back is in the room a moment before their session is theirs.
                let is_ready = attendee.session.identity().id() == member.player && run.is_none_or(|run| !run.is_over);
                is_ready.then_some((
                    member.id,
                    member.player?,
                    attendee.session.clone(),
                    run.and_then(|run| run.id.clone()),
                ))
            };
            party.members.iter().filter_map(waits).collect()
        };
        let seat = |(member, player, session, run)| self.seat(member, player, session, run);
        stream::iter(waiting).for_each_concurrent(AT_ONCE, seat).await;
    }

    /// Someone who cannot play now, as when they have a match elsewhere, is tried again a moment later.
    async fn seat(&self, member: MemberId, player: PlayerId, session: Arc<Session>, run: Option<MatchId>) {
        let table = match run {
            Some(id) => self.arcade.matches.attach(&id, Some(player)).await.ok(),
            None => self.begin_run(member, player, &session).await,
        };
        let mut state = lock(&self.live.state);
        let attendee = state.here.get_mut(&player).filter(|attendee| attendee.session.id == session.id);
        if let Some((attendee, table)) = attendee.zip(table) {
            attendee.is_seated = true;
            drop(state);
            self.arcade.lobby.seat(session.id, table);
            self.arcade.lobby.note_seated(player);
        }
    }

    async fn begin_run(&self, member: MemberId, player: PlayerId, session: &Session) -> Option<Table> {
        let Arcade { store, matches, .. } = &*self.arcade;
        let new = NewMatch {
            header: self.header.clone(),
            format: Format::of(PartyRun { party: Some(self.live.code.clone()) }),
            ranked: false,
            sign_up: SignUp { identity: session.identity(), naming: None },
            seat: Seat::FIRST,
            rival: None,
            spared: vec![player],
        };
        let begun = store.begin_match(new).await.ok()?;
        {
            let mut state = lock(&self.live.state);
            let is_idle = state.here.get(&player).is_some_and(|attendee| attendee.is_idle);
            state.runs.insert(member, Run::begun(begun.stored.fixture.id.clone(), &self.opening, is_idle));
        }
        let table = matches.start(begun.stored, Series::default()).await.pop();
        matches.end_given_up(begun.given_up).await;
        table.map(|(_, table)| table)
    }

    /// Ends what is still being played, and gives the points. It goes by the journals, and can be tried again.
    pub async fn close(&self) -> Result<Replay> {
        let store = &self.arcade.store;
        let (deal, code) = (self.deal, self.live.code.clone());
        call_time(&self.arcade, store.read(move |db| deals::open_runs(db, deal)).await?).await?;
        let wanted = code.clone();
        let read = store.read(move |db| {
            let party = sql::get(db, &wanted)?;
            Ok((sql::runs(db, &party)?, party))
        });
        let (mut runs, party) = read.await?;
        self.add_what_only_memory_has(&mut runs);

        let players: Vec<_> = party.members.iter().filter(|member| member.role == Role::Player).collect();
        let result = |member: &&Member| (member.tally, runs.get(&member.id).map(|run| run.result(self.clock)));
        let tallies = scoring::add_round(&players.iter().map(result).collect::<Vec<_>>());
        let tallies = players.iter().map(|member| member.id).zip(tallies).collect();
        store.write(Weight::Lasting, move |db| sql::close_round(db, &code, deal, tallies)).await?;

        let mut state = lock(&self.live.state);
        state.runs.clear();
        for member in players.into_iter().filter(|member| member.is_dealt_in) {
            if let Some(attendee) = member.player.and_then(|player| state.here.get_mut(&player)) {
                attendee.is_idle = !runs.get(&member.id).is_some_and(Run::has_moved);
            }
        }
        Ok(Replay::new(self.opening.view(None), runs))
    }

    /// The bots' runs, each played to its end, and times that are finer than the store's.
    fn add_what_only_memory_has(&self, runs: &mut HashMap<MemberId, Run>) {
        for (&member, live) in &lock(&self.live.state).runs {
            match runs.get_mut(&member) {
                Some(stored) => stored.time = live.time.or(stored.time),
                None if live.id.is_none() => runs.entry(member).or_insert(live.clone()).pace(Duration::MAX),
                None => {}
            }
        }
    }
}

async fn play_bots(party: &Party, header: &Header, opening: &Progress) -> Result<Vec<(MemberId, Run)>> {
    let bots: Vec<_> = party.members.iter().filter_map(|member| Some((member.id, member.bot?))).collect();
    if bots.is_empty() {
        return Ok(Vec::new());
    }
    let (header, opening) = (header.clone(), opening.clone());
    apart(move || Ok(bots.into_iter().map(|(id, bot)| (id, Run::of_bot(bot, &header, &opening))).collect())).await
}

async fn call_time(arcade: &Arcade, runs: Vec<MatchId>) -> Result<()> {
    let call = |id| async move {
        // One that cannot go on has been aborted by asking.
        arcade.matches.call_time(&id).await.or_else(|refusal| match refusal.code {
            Code::DamagedMatch => Ok(()),
            _ => Err(refusal),
        })
    };
    stream::iter(runs).map(Ok).try_for_each_concurrent(AT_ONCE, call).await
}

/// Closes a round that cannot be played, with no points.
pub async fn void(arcade: &Arcade, code: PartyCode, deal: i64) -> Result<()> {
    call_time(arcade, arcade.store.read(move |db| deals::open_runs(db, deal)).await?).await?;
    arcade.store.write(Weight::Lasting, move |db| sql::close_round(db, &code, deal, Vec::new())).await
}
