//! A session's part in a party, as one of its members or as its projector.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{self, BoxFuture};
use tokio::sync::{broadcast, oneshot, watch};

use super::leading::{self, Order};
use super::live::LiveParty;
use super::model::{Role, unknown_party};
use super::standings::{PAUSE, Phase, Standings};
use crate::base::refusal::{Code, Refusal, Result};
use crate::base::sync::{if_any, lock};
use crate::matches::Snapshot;
use crate::model::{ChatLine, PlayerId};
use crate::rules::Seat;
use crate::session::{Chat, Rivals, Room, RoomEvent, Session};

const GHOSTS: usize = 5;

/// Dropping it leaves the party. The member's points stay.
pub struct Following {
    pub standings: Arc<Standings>,
    pub live: Arc<LiveParty>,
    session: Arc<Session>,
    changes: watch::Receiver<Option<Arc<Standings>>>,
    /// None for a projector, which anyone with the code may open, and which therefore hears no chat.
    inside: Option<Inside>,
}

struct Inside {
    player: PlayerId,
    live: Arc<LiveParty>,
    chat: broadcast::Receiver<Arc<ChatLine>>,
    shown_out: oneshot::Receiver<Refusal>,
}

impl Drop for Inside {
    fn drop(&mut self) {
        self.shown_out.close();
        self.live.leave(self.player);
    }
}

impl Inside {
    async fn next(&mut self) -> RoomEvent {
        loop {
            tokio::select! {
                why = &mut self.shown_out => return RoomEvent::Closed(why.unwrap_or_else(|_| party_is_over())),
                line = self.chat.recv() => if let Ok(line) = line {
                    return RoomEvent::Chat(line);
                },
            }
        }
    }
}

fn party_is_over() -> Refusal {
    Refusal::new(Code::Expired, "The party is over, as everyone has left.")
}

impl Following {
    /// None if the session is in no party.
    pub fn of(room: Option<&dyn Room>) -> Option<&Self> {
        room?.downcast()
    }

    /// `member` is None for a projector.
    pub async fn new(session: Arc<Session>, live: Arc<LiveParty>, member: Option<PlayerId>) -> Result<Self> {
        let inside = member.map(|player| Inside {
            shown_out: live.arrive(player, session.clone()),
            chat: live.chat.subscribe(),
            live: live.clone(),
            player,
        });
        live.catch_up().await;
        let mut changes = live.standings.subscribe();
        let standings = changes.borrow_and_update().clone().ok_or_else(|| unknown_party(&live.code))?;
        Ok(Self { standings, live, session, changes, inside })
    }

    /// None for a projector.
    pub fn player(&self) -> Option<PlayerId> {
        self.inside.as_ref().map(|inside| inside.player)
    }

    pub fn leads(&self) -> bool {
        self.standings.is_led_by(self.player())
    }

    pub fn sits_out(&self) -> bool {
        let member = self.player().and_then(|player| self.standings.party.member(player));
        member.is_none_or(|member| member.role != Role::Player)
    }

    /// False if the party is over.
    fn take_latest(&mut self) -> bool {
        let latest = self.changes.borrow_and_update().clone();
        latest.map(|latest| self.standings = latest).is_some()
    }
}

impl Room for Following {
    fn is_spectator(&self) -> bool {
        self.inside.is_none()
    }

    fn never_idles(&self) -> bool {
        self.is_spectator() || !self.standings.party.is_at_rest()
    }

    fn note_key(&self) {
        self.player().into_iter().for_each(|player| self.live.note_key(player));
    }

    fn note_recovery(&self) {
        lock(&self.live.state).had_outage = true;
    }

    fn note(&mut self, snapshot: &Snapshot, _: Seat) {
        self.live.note(snapshot, self.session.arcade.clock.now());
    }

    /// The standings follow by themselves, and nobody should wait for them on their way out of a run.
    fn catch_up(&mut self) -> BoxFuture<'_, ()> {
        self.take_latest();
        future::ready(()).boxed()
    }

    fn ending_shown(&self) -> Duration {
        PAUSE
    }

    fn next(&mut self, is_playing: bool) -> BoxFuture<'_, RoomEvent> {
        Box::pin(async move {
            tokio::select! {
                biased;
                event = if_any(self.inside.as_mut().map(Inside::next)) => return event,
                _ = self.changes.changed(), if !is_playing => {}
            }
            if self.take_latest() { RoomEvent::Standings } else { RoomEvent::Closed(party_is_over()) }
        })
    }

    fn chat(&self) -> Option<&Chat> {
        Some(&self.live.chat)
    }

    fn rivals(&self, turns: u32) -> Option<Rivals> {
        let standings = self.live.latest()?;
        let ends_at = match standings.phase {
            Phase::Round { until } => until,
            // The first runs begin a moment before the standings say so.
            Phase::Count { until } => until + standings.party.round_clock(),
            Phase::Gathering | Phase::Results { .. } => return None,
        };
        let own = standings.index_of(self.player())?;
        let identity = self.session.identity();
        let runs = &lock(&self.live.state).runs;
        let outwards = (1..standings.entries.len()).flat_map(|step| [own.checked_sub(step), Some(own + step)]);
        let nearest = outwards.filter_map(|index| Some(&standings.entries.get(index?)?.member));
        let nearest = nearest.filter(|member| !member.player.is_some_and(|player| identity.ignores(player)));
        let ghosts = nearest.filter_map(|member| Some(runs.get(&member.id)?.ghost(&member.name, turns)));
        let finished = runs.values().filter(|run| run.is_over).count();
        Some(Rivals { ghosts: ghosts.take(GHOSTS).collect(), runs: runs.len(), finished, ends_at })
    }

    fn obey(&self, word: &str, rest: &str) -> Option<BoxFuture<'static, Result<()>>> {
        Some(leading::obey(self.session.clone(), self.live.clone(), Order::typed(word, rest)?).boxed())
    }

    fn own_place(&self) -> Option<String> {
        let standings = self.live.latest()?;
        let party = &standings.party;
        let own = standings.of(self.player()).filter(|own| own.member.tally.has_played);
        let rank = own.map_or(String::new(), |own| format!("#{} · ", own.rank));
        Some(format!("{rank}round {} of {}", party.round, party.plan.rounds))
    }

    fn command_to_return(&self) -> String {
        format!("{} {}", if self.is_spectator() { "watch" } else { "join" }, self.live.code)
    }

    fn farewell(&self) -> Option<String> {
        self.player().map(|_| format!("You have left the party. To come back, its code is {}.", self.live.code))
    }
}
