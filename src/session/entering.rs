//! Every way into a match.

use std::time::Instant;

use super::Starter;
use super::command::{Entrance, Opponent};
use super::visitor::Visitor;
use crate::calendar::{Day, Time};
use crate::code::{InviteCode, MatchId, ResumeCode};
use crate::game::{Discipline, Seat};
use crate::lobby::{Sought, Ticket, Wish};
use crate::matches::{Replay, Series, Table};
use crate::player::{Player, PlayerId};
use crate::rate::too_soon;
use crate::refusal::{Refusal, refuse};
use crate::store::{Credential, Fixture, Format, Naming, Occupant, Penalty, StoredMatch};

pub enum Entered {
    Waiting,
    /// The first snapshot follows as an event.
    AtTable,
    Replay(Box<Replay>),
}

impl Visitor {
    /// The player's unfinished match, and whether another may take its place.
    pub async fn held_match(&self) -> Result<Option<(MatchId, bool)>, Refusal> {
        match self.player() {
            Some(player) => self.arcade.store.held_match(player.id).await,
            None => Ok(None),
        }
    }

    pub async fn enter(&mut self, entrance: Entrance) -> Result<Entered, Refusal> {
        let table = match entrance {
            Entrance::Play { discipline, opponent, ranked } => return self.play(discipline, opponent, ranked).await,
            Entrance::Join(code) => {
                let host = self.inviter(&code).await?;
                return self.answer(host, |_| Wish::Invite(code)).await;
            }
            Entrance::Accept(challenger) => return self.answer(challenger, Wish::Challenge).await,
            Entrance::Resume(code) => self.resume(code).await?,
            Entrance::Watch(id) => self.arcade.lobby.attach(&id, None).await?,
            Entrance::Replay(id) => {
                let stored = self.finished_match(id).await?;
                let _turn = self.arcade.slow_lane.acquire().await;
                return tokio::task::block_in_place(|| Replay::new(stored))
                    .map(|replay| Entered::Replay(Box::new(replay)));
            }
        };
        self.step_away();
        (self.table, self.snapshot) = (Some(table), None);
        Ok(Entered::AtTable)
    }

    /// Takes a seat in a new match.
    pub(super) fn sit(&mut self, table: Table) -> Entered {
        (self.table, self.snapshot, self.waiting) = (Some(table), None, None);
        self.arcade.new_matches.charge(self.starter(), Instant::now());
        Entered::AtTable
    }

    fn starter(&self) -> Starter {
        match self.player() {
            Some(player) if !player.guest => Starter::Key(player.id),
            _ => Starter::GuestConnection(self.caller.connection),
        }
    }

    /// Everything that can refuse a new match comes first, so that a refusal changes nothing.
    async fn get_ready(&mut self) -> Result<(Player, Option<MatchId>), Refusal> {
        let allowed = self.arcade.new_matches.check(&self.starter(), Instant::now());
        allowed.map_err(|wait| too_soon("You are starting matches too fast", wait))?;
        match self.held_match().await? {
            Some((_, false)) => {
                refuse("already_playing", "You have a match to finish first. Go back to it with resume.")
            }
            held => Ok((self.named_player().await?, held.map(|(id, _)| id))),
        }
    }

    async fn abandon(&self, player: &Player, held: Option<MatchId>) -> Result<(), Refusal> {
        match held {
            Some(id) => self.arcade.lobby.abandon(&id, Some(player.id)).await,
            None => Ok(()),
        }
    }

    async fn play(&mut self, discipline: Discipline, opponent: Opponent, ranked: bool) -> Result<Entered, Refusal> {
        let today = Day::today();
        let wish = match &opponent {
            Opponent::Daily => self.check_daily(today).await.map(|()| None)?,
            Opponent::Anyone => Some(Wish::Anyone),
            Opponent::Invited => Some(Wish::Invite(InviteCode::random())),
            Opponent::Challenged(name) => Some(Wish::Challenge(self.arcade.store.find_player(name).await?.id)),
            Opponent::Bot(_) | Opponent::Nobody | Opponent::Companion(_) => None,
        };
        if let Some(wish) = &wish {
            self.check_wish(wish.clone()).await?;
        }
        let (player, held) = self.get_ready().await?;
        let own_seat = Seat::by_coin();
        let (format, other, _companion) = match opponent {
            Opponent::Bot(level) => (Format::Bot, Some(Occupant::Bot(level)), None),
            Opponent::Companion(name) => {
                let companion = self.sign_up(Credential::Guest(ResumeCode::random()), Naming::Chosen(name)).await?;
                (
                    Format::OneKeyboard { host: own_seat },
                    Some(Occupant::Person(companion.player.clone())),
                    Some(companion),
                )
            }
            Opponent::Daily => (Format::Daily(today), None, None),
            _ => (Format::Solo, None, None),
        };
        self.abandon(&player, held).await?;
        if let Some(wish) = wish {
            return self.seek(player, discipline, ranked, wish).await;
        }
        let mut seats: Vec<_> = [Occupant::Person(player)].into_iter().chain(other).collect();
        if own_seat == Seat::SECOND {
            seats.reverse();
        }
        self.start(Fixture { id: MatchId::random(), discipline, format, ranked, seats }, Series::default()).await
    }

    async fn check_wish(&self, wish: Wish) -> Result<(), Refusal> {
        let player = self.player().map(|player| player.id);
        if matches!(wish, Wish::Challenge(_)) {
            self.check_sanctions(Penalty::Mute)?;
            player.map(|player| self.allow_remark(player)).transpose()?;
        }
        let checked = self.in_lobby(move |hall, session| hall.check_seek(session, player, &wish)).await;
        checked.map_err(|refusal| if refusal.code == "own_match" { self.own_match(&refusal.message) } else { refusal })
    }

    async fn check_daily(&self, today: Day) -> Result<(), Refusal> {
        match self.player() {
            _ if !self.has_key() => {
                refuse("needs_key", "The daily challenge is one attempt for each SSH key, so guests cannot play it.")
            }
            Some(player) if self.held_match().await?.is_none_or(|(_, yields)| yields) => {
                self.arcade.store.check_attempt(player.id, today).await
            }
            _ => Ok(()),
        }
    }

    async fn start(&mut self, fixture: Fixture, series: Series) -> Result<Entered, Refusal> {
        let table = self.in_lobby(move |hall, session| hall.start(session, fixture, series, None)).await?;
        Ok(self.sit(table))
    }

    async fn seek(
        &mut self,
        player: Player,
        discipline: Discipline,
        ranked: bool,
        wish: Wish,
    ) -> Result<Entered, Refusal> {
        let waiting = Some((discipline, wish.clone()));
        let ticket = move |session| Ticket { session, player, discipline, ranked, wish, since: Instant::now() };
        match self.in_lobby(|hall, session| hall.seek(ticket(session))).await? {
            Sought::Seated(table) => Ok(self.sit(table)),
            Sought::Waiting => {
                self.waiting = waiting;
                Ok(Entered::Waiting)
            }
        }
    }

    fn own_match(&self, cause: &str) -> Refusal {
        let way_in = match self.arcade.config.authorized_keys {
            Some(_) => "another key".into(),
            None => self.arcade.address.ssh("", "guest@"),
        };
        Refusal::new("own_match", format!("{cause} To be the second player, connect with: {way_in}"))
    }

    pub async fn inviter(&self, code: &InviteCode) -> Result<PlayerId, Refusal> {
        self.check_guesses()?;
        let code = code.clone();
        self.arcade.lobby.ask(move |hall| hall.inviter(&code)).await?.map_err(|refusal| self.wrong_guess(refusal))
    }

    /// Takes up another player's offer. `wish` makes it from the visitor's own id.
    async fn answer(&mut self, from: PlayerId, wish: impl FnOnce(PlayerId) -> Wish) -> Result<Entered, Refusal> {
        if self.player().is_some_and(|player| player.id == from) {
            return Err(self.own_match("That is your own invite."));
        }
        let (player, held) = self.get_ready().await?;
        self.abandon(&player, held).await?;
        let wish = wish(player.id);
        let table = self.in_lobby(move |hall, session| hall.answer(session, player, from, &wish)).await?;
        Ok(self.sit(table))
    }

    async fn resume(&mut self, code: Option<ResumeCode>) -> Result<Table, Refusal> {
        if let Some(code) = code {
            self.sign_in_with_code(code).await?;
        }
        let hint = if self.has_key() { "" } else { " A guest needs the code: resume CODE." };
        let nothing = || Refusal::new("no_match", format!("You have no match to resume.{hint}"));
        let player = self.player().ok_or_else(nothing)?.id;
        let id = self.arcade.store.latest_match(player).await?.ok_or_else(nothing)?;
        self.arcade.lobby.attach(&id, Some(player)).await
    }

    /// The same again with the seats swapped. In a duel it begins once both have asked.
    pub async fn rematch(&mut self) -> Result<Entered, Refusal> {
        let finished = self.snapshot.clone().filter(|snapshot| snapshot.ending.is_some()).zip(self.seat());
        let (last, seat) =
            finished.ok_or_else(|| Refusal::new("no_match", "There is no finished match to play again."))?;
        let mut fixture = Fixture { id: MatchId::random(), ..Fixture::clone(&last.fixture) };
        let series = Series { wins: [last.series.wins[1], last.series.wins[0]], ..last.series };
        match fixture.format {
            Format::Daily(_) => return refuse("daily_played", "There is one attempt a day."),
            Format::Duel if last.attendance[seat.other()].absent => return Err(last.has_left(seat.other())),
            Format::OneKeyboard { host } => fixture.format = Format::OneKeyboard { host: host.other() },
            Format::Duel | Format::Bot | Format::Solo => {}
        }
        let (player, held) = self.get_ready().await?;
        self.abandon(&player, held).await?;
        if fixture.format != Format::Duel {
            fixture.seats.reverse();
            return self.start(fixture, series).await;
        }
        let wish = Wish::Rematch(last.fixture.id.clone(), seat.other(), series);
        let entered = self.seek(player, fixture.discipline, fixture.ranked, wish).await?;
        if let (Entered::Waiting, Some(table)) = (&entered, &self.table) {
            table.offer_rematch().await?;
        }
        Ok(entered)
    }

    /// A match that anyone may study, seed and all.
    pub async fn finished_match(&self, id: MatchId) -> Result<StoredMatch, Refusal> {
        let stored = self.arcade.store.load_match(id).await?;
        match stored.fixture.format.day().map(Day::closing) {
            Some(closing) if Time::now() < closing => {
                refuse("daily_sealed", format!("A daily run stays sealed until {closing}."))
            }
            _ if stored.ending.is_none() => {
                refuse("match_live", "That match is not over, so its seed is still a secret.")
            }
            _ => Ok(stored),
        }
    }

    pub fn invite_line(&self, code: &InviteCode) -> String {
        format!("{} join {code}", self.arcade.address.ssh("-t ", ""))
    }

    pub fn table(&self) -> Result<&Table, Refusal> {
        self.table.as_ref().ok_or_else(|| Refusal::new("no_match", "You are not in a match."))
    }
}
