//! From a channel's request to the front that serves it.

use std::sync::Arc;

use futures_util::future::{self, BoxFuture};
use futures_util::{FutureExt, TryFutureExt};

use super::command::{Command, Task};
use super::parse::Invocation;
use super::prompt;
use crate::base::refusal::Result;
use crate::fronts::line::{Console, LineHooks, Listener, Pty};
use crate::fronts::screen::{self, Closed, Destination, Driver, Route, ScreenHooks};
use crate::fronts::shared::{Gone, Stream, Wire};
use crate::fronts::web::WebHooks;
use crate::lobby::Front;
use crate::model::Connection;
use crate::session::{Arcade, Entrance, Visitor, taken_over};
use crate::term::Abilities;

/// What the client said before it asked for a session.
#[derive(Default)]
pub struct Opening {
    /// The terminal's name, if it asked for a PTY.
    pub term: Option<String>,
    /// It is the web's page, which has no PTY and shows the full screen.
    pub is_browser: bool,
    /// That page has come back by itself.
    pub is_retry: bool,
    /// The PTY was asked for with ECHO off.
    pub is_echo_off: bool,
    pub environment: Vec<(String, String)>,
    pub command: String,
    /// What to tell someone whose key was of no use.
    pub why_guest: Option<&'static str>,
}

impl Opening {
    /// None if the client cannot show the full screen.
    fn abilities(&self) -> Option<Abilities> {
        if self.is_browser {
            return Some(Abilities::BROWSER);
        }
        let term = self.term.as_deref().filter(|&term| term != "dumb")?;
        Some(Abilities::reported(term, &self.environment))
    }
}

/// What the fronts are given of the features.
pub struct Fronts {
    pub commands: Vec<Command>,
    pub line: Vec<&'static dyn LineHooks>,
    pub screen: Vec<&'static dyn ScreenHooks>,
    pub web: Vec<&'static dyn WebHooks>,
    pub home: Route,
}

/// A front at work, which gives the session's exit status.
type Serving = BoxFuture<'static, Result<u32, Gone>>;

/// Runs a session to its end. Its parts are boxed, so that it holds only the one that it is in.
pub fn serve(
    fronts: &'static Fronts,
    arcade: Arc<Arcade>,
    connection: Connection,
    opening: Opening,
    wire: Wire,
) -> impl Future<Output = Result<u32, Gone>> {
    Box::pin(open(fronts, arcade, connection, opening, wire)).flatten()
}

async fn open(
    fronts: &'static Fronts,
    arcade: Arc<Arcade>,
    connection: Connection,
    opening: Opening,
    mut wire: Wire,
) -> Serving {
    if let Some(why) = opening.why_guest {
        // If the client has gone, the front finds that out too.
        drop(wire.write(format!("{why}\r\n").into(), Stream::Errors).await);
    }
    let Invocation { json, text, task } =
        Invocation::parse(&opening.command, &fronts.commands, arcade.catalog, arcade.clock.today());
    let pty = opening.term.as_ref().map(|_| Pty { echoes: !opening.is_echo_off });
    let console = move |wire| Console::new(wire, json, pty);
    let fail = |wire, refusal| async move { prompt::fail(console(wire), &refusal).await }.boxed();
    let task = match task {
        Ok(task) => task,
        Err(refusal) => return fail(wire, refusal),
    };
    let screen = opening.abilities().filter(|_| !json && !text);
    let (front, entrance) = match &task {
        Task::Arcade(_) => (Front::Prompt, Some(&Entrance::Resume(None))),
        Task::Enter(entrance) => (Front::OneMatch, Some(entrance)),
        Task::Interact(_) => (Front::OneMatch, None),
        Task::Print(_) => (Front::OneAnswer, None),
    };
    let front = if screen.is_some() && front != Front::OneAnswer { Front::FullScreen } else { front };
    let visitor = match Visitor::admit(arcade, connection, front, wire.probe(), entrance).await {
        Ok(visitor) => visitor,
        Err(refusal) => return fail(wire, refusal),
    };
    if opening.is_retry && visitor.plays_elsewhere().await {
        return fail(wire, taken_over());
    }
    let (abilities, destination) = match (screen, task) {
        (Some(abilities), Task::Arcade(name)) => (abilities, Destination::Lobby(name)),
        (Some(abilities), Task::Enter(entrance)) => (abilities, Destination::Match(entrance)),
        (Some(abilities), Task::Interact(interaction)) => match interaction.page(&visitor) {
            Ok(route) => (abilities, Destination::Page(route)),
            Err(refusal) => return fail(wire, refusal),
        },
        (_, task) => {
            let listener = Listener::new(visitor, console(wire), matches!(task, Task::Arcade(_)), &fronts.line);
            return prompt::run(listener, task, &fronts.commands).boxed();
        }
    };
    let mut driver = match Driver::open(visitor, destination, &fronts.home, &fronts.screen).await {
        Ok(driver) => driver,
        Err(refusal) => return fail(wire, refusal),
    };
    if let Some(why) = opening.why_guest {
        driver.warn(why);
    }
    let full_screen = screen::run(driver, wire, abilities);
    let afterwards = move |closed| match closed {
        Closed::ForGood { status } => future::ok(status).boxed(),
        Closed::ForLineMode { session, columns } => {
            let (visitor, wire) = *session;
            let mut console = console(wire);
            console.resize(columns.into());
            prompt::take_over(Listener::new(visitor, console, true, &fronts.line), &fronts.commands).boxed()
        }
    };
    full_screen.and_then(afterwards).boxed()
}
