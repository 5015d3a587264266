//! Between the pages and the visitor: it carries out what pages ask for, and answers their queries.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::action::{Action, Destination, Question, Route};
use super::areas;
use super::context::Context;
use super::stack::Stack;
use crate::base::refusal::Refusal;
use crate::model::{HeldMatch, Naming, PlayerId};
use crate::rules::Course;
use crate::session::{Awaited, Change, Entrance, Event, Opponent, Query, Report, Role, Visitor};
use crate::term::{Canvas, Display, Key, Size};

/// The least time that an entrant gets with the standings, before the next match.
const STANDINGS_SHOWN: Duration = Duration::from_secs(3);

/// What the top page's reports were answers to.
#[derive(PartialEq)]
struct Asked {
    queries: Vec<Query>,
    player: Option<PlayerId>,
    /// Only if the answers depend on it.
    scores_version: Option<u64>,
}

pub struct Driver {
    pub(super) visitor: Visitor,
    pub(super) stack: Stack,
    pub(super) window: Size,
    asked: Option<Asked>,
    /// The answer to the top page's slow query, while it is awaited.
    pub(super) awaited: Option<Awaited>,
}

impl Driver {
    /// A refusal here comes before anything is drawn, so that it can be told on the ordinary screen.
    pub async fn open(visitor: Visitor, destination: Destination) -> Result<Self, Refusal> {
        if let Destination::Match(Entrance::Join { code, .. }) = &destination {
            visitor.check_invitation(code).await?;
        }
        if let Destination::Match(Entrance::Tournament { id, .. }) = &destination {
            visitor.arcade().store.tournament(id.clone()).await?.check_open()?;
        }
        let window = Display::ASSUMED_SIZE;
        let stack = Stack::new(&Context::of(&visitor, window));
        let mut driver = Self { visitor, stack, window, asked: None, awaited: None };
        if driver.may_be_a_second_player(&destination).await {
            driver.ask_who_it_is(destination);
        } else {
            driver.arrive(destination).await?;
        }
        driver.refresh().await;
        Ok(driver)
    }

    async fn may_be_a_second_player(&self, destination: &Destination) -> bool {
        let needs_a_seat = match destination {
            Destination::Lobby(_) => true,
            Destination::Match(entrance) => entrance.takes_a_new_seat(),
            Destination::Lessons(_) => false,
        };
        let admits_guests = self.visitor.arcade().house().admits_guests();
        needs_a_seat && admits_guests && self.visitor.has_twin().await
    }

    fn ask_who_it_is(&mut self, destination: Destination) {
        let identity = self.visitor.identity();
        let name = identity.player().map_or("the same player", |player| &player.name);
        let question = Question::new("Already here", "This key has the arcade open in another terminal.")
            .choice("Join as a second player, a guest", Action::ArriveAsGuest(destination.clone()))
            .choice(format!("Carry on here as {name}"), Action::Arrive(destination))
            .on_escape(Action::Quit);
        self.open_page(question.route());
    }

    /// Before each frame.
    pub(super) fn advance(&mut self) {
        self.stack.top_mut().advance(&Context::of(&self.visitor, self.window));
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        self.stack.draw(&Context::of(&self.visitor, self.window), canvas);
    }

    pub(super) fn wants_mouse_reports(&self) -> bool {
        let page = self.stack.top();
        // A narrow window is most likely a phone's, where tapping matters more and selecting is not hindered.
        if !areas::is_narrow(self.window) && page.has_text_to_copy(&Context::of(&self.visitor, self.window)) {
            return false;
        }
        // Without reports the wheel sends arrows, which would be moves.
        self.visitor.preferences().mouse || page.takes_moves()
    }

    /// Shows a line until a key is pressed.
    pub fn warn(&mut self, text: &str) {
        self.stack.warn(text.into());
    }

    /// Breaks if the player quits.
    pub(super) async fn press(&mut self, key: &Key) -> ControlFlow<()> {
        let action = self.stack.press(key, &Context::of(&self.visitor, self.window));
        self.carry_out(action).await
    }

    pub(super) fn alarm(&self) -> Option<Instant> {
        self.stack.alarm(&Context::of(&self.visitor, self.window))
    }

    pub(super) async fn ring(&mut self) -> ControlFlow<()> {
        let action = self.stack.ring(&Context::of(&self.visitor, self.window));
        self.carry_out(action).await
    }

    async fn carry_out(&mut self, mut action: Action) -> ControlFlow<()> {
        loop {
            action = match action {
                Action::Quit => return ControlFlow::Break(()),
                Action::Pass | Action::Stay => break,
                action => self.perform(action).await.into(),
            };
        }
        self.refresh().await;
        ControlFlow::Continue(())
    }

    pub(super) async fn note_news_seen(&mut self) {
        let seen = self.stack.top_mut().take_news_seen(&Context::of(&self.visitor, self.window));
        self.visitor.mark_read(seen).await;
    }

    pub(super) async fn hear(&mut self, event: &Event) {
        match event {
            Event::Seated => self.switch_to(Route::Table),
            Event::Unseated(_) | Event::WaitOver(_) if !self.visitor.is_at_table() => self.go_home(),
            Event::News(_) => self.asked = None,
            _ => {}
        }
        self.stack.hear(event, &Context::of(&self.visitor, self.window));
        self.refresh().await;
    }

    /// Returns what is to happen next.
    async fn perform(&mut self, action: Action) -> Result<Action, Refusal> {
        match action {
            Action::Pass | Action::Stay | Action::Quit => return Ok(action),
            Action::Open(route) => self.open_page(route),
            Action::Back => {
                self.stack.back();
                self.settle();
            }
            Action::Home => self.go_home(),
            Action::Chat => self.stack.open_chat(&Context::of(&self.visitor, self.window)),
            Action::Refuse(refusal) => {
                self.stack.complain(refusal);
                // What the page offered may have gone meanwhile.
                self.asked = None;
            }
            Action::Do(change) => {
                let report = self.visitor.change(change).await?;
                return Ok(self.stack.done(report, &Context::of(&self.visitor, self.window)));
            }
            Action::Go(entrance) => self.go(entrance).await?,
            Action::Enter(entrance) => self.enter(entrance).await?,
            Action::Meanwhile(discipline, entrance) => {
                // Someone who cannot wait, as when another of their sessions does, can still play.
                drop(self.enter(Entrance::play(discipline, Opponent::Anyone)).await);
                if !self.visitor.is_at_table() {
                    self.enter(entrance).await?;
                }
            }
            Action::ToStandings => {
                self.visitor.leave_for_standings(STANDINGS_SHOWN).await;
                self.switch_to(Route::Arena);
            }
            Action::PlayOn => self.visitor.play_on(),
            // If that match has just gone, the page asks for another.
            Action::LookIn(id) => drop(self.visitor.look_in(&id).await),
            Action::ArriveAsGuest(destination) => {
                self.visitor.become_guest();
                return Ok(Action::Arrive(destination));
            }
            // If where they were going has gone meanwhile, they start in the lobby.
            Action::Arrive(destination) => self.arrive(destination).await.inspect_err(|_| self.go_home())?,
        }
        Ok(Action::Stay)
    }

    async fn arrive(&mut self, destination: Destination) -> Result<(), Refusal> {
        let identity = self.visitor.identity();
        let has_a_match = matches!(destination, Destination::Lobby(_)) && self.visitor.held_match().await?.is_some();
        match destination {
            Destination::Lobby(_) if has_a_match => self.enter(Entrance::Resume(None)).await?,
            Destination::Match(entrance) if !entrance.takes_a_new_seat() => self.enter(entrance).await?,
            Destination::Lessons(game) => {
                let course = Course::new(game, self.visitor.arcade().house().offered)?;
                self.switch_to(Route::Lessons(course.into()));
            }
            destination if !identity.has_chosen_name() => self.switch_to(Route::Welcome(destination)),
            Destination::Match(entrance) => self.go(entrance).await?,
            Destination::Lobby(name) => {
                if let Some(name) = name.filter(|name| *name != identity.likely_name()) {
                    self.visitor.change(Change::Rename(Naming::Exact(name))).await?;
                }
                self.go_home();
            }
        }
        Ok(())
    }

    async fn go(&mut self, entrance: Entrance) -> Result<(), Refusal> {
        let is_lost = |held: HeldMatch| held.yields && (entrance.gives_a_match_up() || !held.is_practice);
        if !entrance.takes_a_new_seat() || !self.visitor.held_match().await?.is_some_and(is_lost) {
            return self.enter(entrance).await;
        }
        self.open_page(Question::unfinished_match(Action::Enter(entrance)).route());
        Ok(())
    }

    async fn enter(&mut self, entrance: Entrance) -> Result<(), Refusal> {
        let was_waiting = self.visitor.offer().is_some();
        self.visitor.enter(entrance).await?;
        match (self.visitor.is_at_table(), self.visitor.offer()) {
            // A rematch is awaited on the last match's result.
            (true, _) if self.visitor.awaits_rematch() => {}
            (true, _) => self.switch_to(Route::Table),
            (false, _) if self.visitor.role() == Some(Role::Spectator) => self.switch_to(Route::Projector),
            (false, _) if self.visitor.role().is_some() => self.switch_to(Route::Arena),
            (false, Some(_)) => self.switch_to(Route::Waiting),
            // The wait has been given up for it.
            (false, None) if was_waiting => self.switch_to(Route::Replay),
            (false, None) => self.open_page(Route::Replay),
        }
        Ok(())
    }

    fn open_page(&mut self, route: Route) {
        self.stack.open(route, &Context::of(&self.visitor, self.window));
        self.asked = None;
    }

    /// Closes every page above the lobby, and opens this one.
    fn switch_to(&mut self, route: Route) {
        self.stack.home();
        self.open_page(route);
    }

    fn go_home(&mut self) {
        self.stack.home();
        self.settle();
    }

    /// After pages have closed, the visitor leaves whatever they showed.
    fn settle(&mut self) {
        self.asked = None;
        let is_only_waiting =
            self.visitor.offer().is_some() && !self.visitor.is_at_table() || self.visitor.role().is_some();
        if self.stack.is_home() || !self.stack.is_in_match() && !is_only_waiting {
            if self.visitor.is_at_table() && self.visitor.offer().is_some() && !self.visitor.awaits_rematch() {
                self.stack.warn("You have stopped waiting for a person.".into());
            }
            if self.visitor.role() == Some(Role::Entrant)
                && self.visitor.standings().is_some_and(|each| each.tournament.is_open())
            {
                self.stack.warn("You have left the tournament, and keep your points.".into());
            }
            self.visitor.step_away();
        }
        if self.stack.is_home() && !self.visitor.identity().has_chosen_name() {
            self.open_page(Route::Welcome(Destination::Lobby(None)));
        }
    }

    /// Answers the top page's queries, unless it has those answers already.
    async fn refresh(&mut self) {
        let asked = self.questions();
        if self.asked.as_ref() == Some(&asked) {
            return;
        }
        self.awaited = None;
        for query in asked.queries.clone() {
            if query.is_slow() {
                self.awaited = Some(self.visitor.ask_later(query));
            } else {
                let answer = self.visitor.ask(query).await;
                self.receive(answer);
            }
        }
        self.asked = Some(asked);
    }

    pub(super) fn receive(&mut self, answer: Result<Report, Refusal>) {
        match answer {
            Ok(report) => self.stack.top_mut().receive(report),
            Err(refusal) => self.stack.complain(refusal),
        }
    }

    fn questions(&self) -> Asked {
        let context = Context::of(&self.visitor, self.window);
        let queries = self.stack.top().queries(&context);
        let scores_version = queries.iter().any(Query::follows_scores).then_some(context.bulletin.scores_version);
        Asked { queries, player: context.me.id(), scores_version }
    }
}
