//! From a channel's request to the front that serves it.

use std::sync::Arc;

use futures_util::future::{self, BoxFuture};
use futures_util::{FutureExt, TryFutureExt};

use crate::fronts::line::{self, Console, Pty};
use crate::fronts::screen::{self, Closed, Destination, Driver};
use crate::lobby::Front;
use crate::model::Caller;
use crate::session::{Arcade, Command, Gone, Invocation, Visitor, Wire};
use crate::term::Abilities;

/// What the client said before it asked for a session.
#[derive(Default)]
pub struct Opening {
    /// The terminal's name, if it asked for a PTY.
    pub term: Option<String>,
    /// The PTY was asked for with ECHO off.
    pub is_echo_off: bool,
    pub environment: Vec<(String, String)>,
    pub command: String,
    /// What to tell someone whose key was of no use.
    pub why_guest: Option<&'static str>,
}

/// A front at work, which gives the session's exit status.
type Serving = BoxFuture<'static, Result<u32, Gone>>;

/// Runs a session to its end. Its parts are boxed, so that it holds only the one that it is in.
pub fn serve(
    arcade: Arc<Arcade>,
    caller: Caller,
    opening: Opening,
    wire: Wire,
) -> impl Future<Output = Result<u32, Gone>> {
    Box::pin(open(arcade, caller, opening, wire)).flatten()
}

async fn open(arcade: Arc<Arcade>, caller: Caller, opening: Opening, mut wire: Wire) -> Serving {
    if let Some(why) = opening.why_guest {
        // If the client has gone, the front finds that out too.
        drop(wire.write(format!("{why}\r\n").into(), true).await);
    }
    let Invocation { json, text, command } = Invocation::parse(&opening.command, arcade.catalog, arcade.clock.today());
    let pty = opening.term.as_ref().map(|_| Pty { echoes: !opening.is_echo_off });
    let console = move |wire| Console::new(wire, json, pty);
    let fail = |wire, refusal| async move { line::fail(console(wire), &refusal).await }.boxed();
    let command = match command {
        Ok(command) => command,
        Err(refusal) => return fail(wire, refusal),
    };
    let screen = opening.term.as_deref().filter(|&term| term != "dumb" && !json && !text);
    let front = match command {
        Command::Arcade(_) | Command::Enter(_) | Command::Learn(_) if screen.is_some() => Front::FullScreen,
        Command::Arcade(_) => Front::Prompt,
        Command::Enter(_) | Command::Learn(_) => Front::OneMatch,
        Command::Ask(_) | Command::Do(_) => Front::OneAnswer,
    };
    let visitor = match Visitor::admit(arcade, caller, front, wire.probe(), &command).await {
        Ok(visitor) => visitor,
        Err(refusal) => return fail(wire, refusal),
    };
    let (term, destination) = match (screen, command) {
        (Some(term), Command::Arcade(name)) => (term, Destination::Lobby(name)),
        (Some(term), Command::Enter(entrance)) => (term, Destination::Match(entrance)),
        (Some(term), Command::Learn(game)) => (term, Destination::Lessons(game)),
        (_, command) => return line::run(visitor, command, console(wire)).boxed(),
    };
    let mut driver = match Driver::open(visitor, destination).await {
        Ok(driver) => driver,
        Err(refusal) => return fail(wire, refusal),
    };
    if let Some(why) = opening.why_guest {
        driver.warn(why);
    }
    let full_screen = screen::run(driver, wire, Abilities::reported(term, &opening.environment));
    let afterwards = move |closed| match closed {
        Closed::ForGood { status } => future::ok(status).boxed(),
        Closed::ForLineMode { session, columns } => {
            let (visitor, wire) = *session;
            let mut console = console(wire);
            console.resize(columns.into());
            line::take_over(visitor, console).boxed()
        }
    };
    full_screen.and_then(afterwards).boxed()
}
