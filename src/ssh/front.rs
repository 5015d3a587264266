//! From a channel's request to the front that serves it.

use std::sync::Arc;

use crate::line::{self, Console, Pty};
use crate::lobby::Front;
use crate::model::Caller;
use crate::session::{Arcade, Command, Gone, Invocation, Visitor, Wire};
use crate::term::Abilities;
use crate::tui::{self, Closed, Destination, Driver};

/// What the client said before it asked for a session.
#[derive(Default)]
pub struct Opening {
    /// The terminal's name, if it asked for a PTY.
    pub term: Option<String>,
    /// The PTY was asked for with ECHO off.
    pub is_echo_off: bool,
    pub environment: Vec<(String, String)>,
    pub command: String,
}

/// Runs a session to its end, and returns its exit status.
/// Its parts are boxed, so that it holds only those that it uses.
pub async fn serve(arcade: Arc<Arcade>, caller: Caller, opening: Opening, wire: Wire) -> Result<u32, Gone> {
    let Invocation { json, text, command } = Invocation::parse(&opening.command, arcade.catalog, arcade.clock.today());
    let pty = opening.term.as_ref().map(|_| Pty { echoes: !opening.is_echo_off });
    let console = |wire| Console::new(wire, json, pty);
    let fail = |wire, refusal| Box::pin(async move { line::fail(console(wire), &refusal).await });
    let command = match command {
        Ok(command) => command,
        Err(refusal) => return fail(wire, refusal).await,
    };
    let screen = opening.term.as_deref().filter(|&term| term != "dumb" && !json && !text);
    let front = match command {
        Command::Arcade(_) | Command::Enter(_) | Command::Learn(_) if screen.is_some() => Front::FullScreen,
        Command::Arcade(_) => Front::Prompt,
        Command::Enter(_) | Command::Learn(_) => Front::OneMatch,
        Command::Ask(_) | Command::Do(_) => Front::OneAnswer,
    };
    let visitor = match Box::pin(Visitor::admit(arcade, caller, front, wire.probe(), &command)).await {
        Ok(visitor) => visitor,
        Err(refusal) => return fail(wire, refusal).await,
    };
    let (term, destination) = match (screen, command) {
        (Some(term), Command::Arcade(name)) => (term, Destination::Lobby(name)),
        (Some(term), Command::Enter(entrance)) => (term, Destination::Match(entrance)),
        (Some(term), Command::Learn(game)) => (term, Destination::Lessons(game)),
        (_, command) => return Box::pin(line::run(visitor, command, console(wire))).await,
    };
    let driver = match Box::pin(Driver::open(visitor, destination)).await {
        Ok(driver) => driver,
        Err(refusal) => return fail(wire, refusal).await,
    };
    match Box::pin(tui::run(driver, wire, Abilities::reported(term, &opening.environment))).await? {
        Closed::ForGood { status } => Ok(status),
        Closed::ForLineMode { session, columns } => {
            let (visitor, wire) = *session;
            let mut console = console(wire);
            console.resize(columns.into());
            Box::pin(line::take_over(visitor, console)).await
        }
    }
}
