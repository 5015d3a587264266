//! Between the pages and the visitor: it carries out what pages want, and gets them their answers.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::asking::Asking;
use super::context::Context;
use super::hooks::ScreenHooks;
use super::page::{Action, Destination, Route};
use super::stack::Stack;
use crate::base::refusal::Result;
use crate::fronts::screen::pages::replay::ReplayPage;
use crate::fronts::screen::pages::table::TablePage;
use crate::fronts::screen::pages::waiting::Waiting;
use crate::fronts::screen::pages::welcome::Welcome;
use crate::fronts::screen::parts::areas;
use crate::fronts::screen::parts::dialog::Question;
use crate::model::{HeldMatch, Naming};
use crate::session::{Entrance, Event, Opponent, Room, Visitor, changes};
use crate::term::{Canvas, Display, Key, Size};

/// The least time that a player gets with a room's standings, before the next match.
const STANDINGS_SHOWN: Duration = Duration::from_secs(3);

pub struct Driver {
    pub(super) visitor: Visitor,
    pub(super) stack: Stack,
    pub(super) window: Size,
    hooks: &'static [&'static dyn ScreenHooks],
    /// When it rises, the top page's questions are asked again.
    round: u64,
    /// Told when an answer has come that nobody waited for.
    pub(super) bell: Arc<Notify>,
}

impl Driver {
    /// A refusal here comes before anything is drawn, so that it can be told on the ordinary screen.
    pub async fn open(
        visitor: Visitor,
        destination: Destination,
        home: &Route,
        hooks: &'static [&'static dyn ScreenHooks],
    ) -> Result<Self> {
        if let Destination::Match(entrance) = &destination {
            visitor.check(entrance).await?;
        }
        let window = Display::ASSUMED_SIZE;
        let stack = Stack::new(home, &Context::of(&visitor, window, hooks));
        let mut driver = Self { visitor, stack, window, hooks, round: 0, bell: Arc::default() };
        let is_browser = driver.visitor.identity().connection.is_web;
        if is_browser && (destination.needs_a_seat() || matches!(destination, Destination::Match(Entrance::Resume(_))))
        {
            driver.visitor.take_over_from_twins();
        }
        if !is_browser && driver.may_be_a_second_player(&destination).await {
            driver.ask_who_it_is(destination);
        } else {
            driver.arrive(destination).await?;
        }
        driver.refresh().await;
        Ok(driver)
    }

    async fn may_be_a_second_player(&self, destination: &Destination) -> bool {
        let admits_guests = self.visitor.arcade().house().admits_guests();
        destination.needs_a_seat() && admits_guests && self.visitor.has_twin().await
    }

    fn ask_who_it_is(&mut self, destination: Destination) {
        let identity = self.visitor.identity();
        let name = identity.player().map_or("the same player".into(), |player| player.name.get());
        let question = Question::new("Already here", "This key has the arcade open in another terminal.")
            .choice("Join as a second player, a guest", Action::ArriveAsGuest(destination.clone()))
            .choice(format!("Carry on here as {name}"), Action::Arrive(destination))
            .on_escape(Action::Quit);
        self.open_page(question.route());
    }

    fn context(&self) -> Context<'_> {
        Context::of(&self.visitor, self.window, self.hooks)
    }

    /// Before each frame.
    pub(super) fn advance(&mut self) {
        self.stack.top_mut().advance(&Context::of(&self.visitor, self.window, self.hooks));
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, shown_at: Instant) {
        let mut context = self.context();
        context.now = shown_at;
        self.stack.draw(&context, canvas);
    }

    pub(super) fn wants_mouse_reports(&self) -> bool {
        let page = self.stack.top();
        // A narrow window is most likely a phone's, where tapping matters more and selecting is not hindered.
        if !areas::is_narrow(self.window) && page.has_text_to_copy(&self.context()) {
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
        let action = self.stack.press(key, &Context::of(&self.visitor, self.window, self.hooks));
        self.carry_out(action).await
    }

    pub(super) fn alarm(&self) -> Option<Instant> {
        self.stack.alarm(&self.context())
    }

    pub(super) async fn ring(&mut self) -> ControlFlow<()> {
        let action = self.stack.ring(&Context::of(&self.visitor, self.window, self.hooks));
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

    pub(super) async fn note_seen(&mut self) {
        self.visitor.room().into_iter().for_each(Room::note_key);
        let action = self.stack.top_mut().seen(&Context::of(&self.visitor, self.window, self.hooks));
        // If it fails, the page is seen again another time.
        drop(self.perform(action).await);
    }

    pub(super) async fn hear(&mut self, event: &Event) {
        match event {
            Event::Seated => self.show_table(),
            Event::Unseated(_) | Event::WaitOver(_) if !self.visitor.is_at_table() => self.go_home(),
            _ => {}
        }
        self.stack.hear(event, &Context::of(&self.visitor, self.window, self.hooks));
        self.refresh().await;
    }

    /// Returns what is to happen next.
    async fn perform(&mut self, action: Action) -> Result<Action> {
        match action {
            Action::Pass | Action::Stay | Action::Quit => return Ok(action),
            Action::Open(route) => self.open_page(route),
            Action::Back => {
                self.stack.back();
                self.settle();
            }
            Action::Home => self.go_home(),
            Action::Chat => self.stack.open_chat(&Context::of(&self.visitor, self.window, self.hooks)),
            Action::Refuse(refusal) => {
                self.stack.complain(refusal);
                // What the page offered may have gone meanwhile.
                self.round += 1;
            }
            Action::Play(text) => self.visitor.play(&text).await?,
            Action::Resign => return self.visitor.resign().await.map(|()| Action::Back),
            Action::Say(text) => {
                // A line that is refused stays in its box.
                self.visitor.say(&text).await?;
                self.stack.close_chat();
            }
            Action::Decline(challenger) => self.visitor.decline(challenger),
            Action::Prefer(preferences) => self.visitor.prefer(preferences).await?,
            Action::Change(act) => {
                self.round += 1;
                return self.visitor.change(act(self.visitor.session())).await;
            }
            Action::Go(entrance) => self.go(entrance).await?,
            Action::Enter(entrance) => self.enter(entrance).await?,
            Action::Meanwhile(variant, entrance) => {
                // Someone who cannot wait, as when another of their sessions does, can still play.
                drop(self.enter(Entrance::play(variant, Opponent::Anyone)).await);
                if !self.visitor.is_at_table() {
                    self.enter(entrance).await?;
                }
            }
            Action::ToRoom => {
                self.visitor.return_to_room(STANDINGS_SHOWN).await;
                self.show_room();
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

    async fn arrive(&mut self, destination: Destination) -> Result<()> {
        let identity = self.visitor.identity();
        let has_a_match = matches!(destination, Destination::Lobby(_)) && self.visitor.held_match().await?.is_some();
        match destination {
            Destination::Lobby(_) if has_a_match => self.enter(Entrance::Resume(None)).await?,
            Destination::Match(entrance) if !entrance.takes_a_new_seat() => self.enter(entrance).await?,
            Destination::Page(route) => self.switch_to(route),
            destination if !identity.has_chosen_name() => self.switch_to(Welcome::route(destination)),
            // A guest is refused at once, and told why.
            Destination::Match(entrance)
                if let Some(variant) = entrance.only_chance().filter(|_| identity.has_key()) =>
            {
                self.switch_to(Question::only_chance(variant, entrance, &self.context()).route());
            }
            Destination::Match(entrance) => self.go(entrance).await?,
            Destination::Lobby(name) => {
                if let Some(name) = name.filter(|name| *name != identity.likely_name()) {
                    self.visitor.change(changes::rename(self.visitor.session(), Naming::Exact(name))).await?;
                }
                self.go_home();
            }
        }
        Ok(())
    }

    async fn go(&mut self, entrance: Entrance) -> Result<()> {
        let is_lost = |held: HeldMatch| held.yields && (entrance.gives_a_match_up() || !held.is_practice);
        if !entrance.takes_a_new_seat() || !self.visitor.held_match().await?.is_some_and(is_lost) {
            return self.enter(entrance).await;
        }
        self.open_page(Question::unfinished_match(Action::Enter(entrance)).route());
        Ok(())
    }

    async fn enter(&mut self, entrance: Entrance) -> Result<()> {
        let was_waiting = self.visitor.wait().is_some();
        self.visitor.enter(entrance).await?;
        match (self.visitor.is_at_table(), self.visitor.wait()) {
            // A rematch is awaited on the last match's result.
            (true, _) if self.visitor.awaits_rematch() => {}
            (true, _) => self.show_table(),
            (false, _) if self.visitor.room().is_some() => self.show_room(),
            (false, Some(_)) => self.switch_to(Route::to(Waiting::new)),
            // The wait has been given up for it.
            (false, None) if was_waiting => self.switch_to(Route::to(ReplayPage::new)),
            (false, None) => self.open_page(Route::to(ReplayPage::new)),
        }
        Ok(())
    }

    fn open_page(&mut self, route: Route) {
        self.stack.open(route, &Context::of(&self.visitor, self.window, self.hooks));
        self.round += 1;
    }

    /// Closes every page above the lobby, and opens this one.
    fn switch_to(&mut self, route: Route) {
        self.stack.home();
        self.open_page(route);
    }

    fn show_table(&mut self) {
        self.switch_to(Route::to(|_| TablePage::default()));
    }

    fn show_room(&mut self) {
        let route = self.visitor.room().and_then(|room| self.hooks.iter().find_map(|hook| hook.room_page(room)));
        route.into_iter().for_each(|route| self.switch_to(route));
    }

    fn go_home(&mut self) {
        self.stack.home();
        self.settle();
    }

    /// After pages have closed, the visitor leaves whatever they showed.
    fn settle(&mut self) {
        self.round += 1;
        let is_only_waiting =
            self.visitor.wait().is_some() && !self.visitor.is_at_table() || self.visitor.room().is_some();
        if self.stack.is_home() || !self.stack.is_in_match() && !is_only_waiting {
            if self.visitor.is_at_table() && self.visitor.wait().is_some() && !self.visitor.awaits_rematch() {
                self.stack.warn("You have stopped waiting for a person.".into());
            }
            if let Some(farewell) = self.visitor.room().and_then(Room::farewell) {
                self.stack.warn(farewell);
            }
            self.visitor.step_away();
        }
        if self.stack.is_home() && !self.visitor.identity().has_chosen_name() {
            self.open_page(Welcome::route(Destination::Lobby(None)));
        }
    }

    /// Gets the top page the answers that it lacks. False if there were none.
    pub(super) async fn refresh(&mut self) -> bool {
        let pending = {
            let context = Context::of(&self.visitor, self.window, self.hooks);
            let mut asking = Asking::new(self.visitor.session(), self.round, &context, self.bell.clone());
            self.stack.top_mut().ask(&mut asking, &context);
            asking.pending
        };
        let mut outcomes = Vec::new();
        for answer in pending {
            outcomes.push(answer.await);
        }
        let has_any = !outcomes.is_empty();
        if has_any {
            self.stack.top_mut().answered();
        }
        outcomes.into_iter().filter_map(Result::err).for_each(|refusal| self.stack.complain(refusal));
        has_any
    }
}
