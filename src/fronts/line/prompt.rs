//! A line-mode session from end to end: one command, or a prompt that takes one after another.

use super::console::Console;
use super::events::Output;
use super::listener::{Heard, Listener, first_word};
use super::stop::Stop;
use super::{arena, follow, lessons, reports};
use crate::base::metrics::METRICS;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::text::count;
use crate::config::Config;
use crate::model::{InviteCode, PlayerId};
use crate::rules::Seat;
use crate::session::{Change, Command, Entrance, Event, Gone, Invocation, Query, Report, Visitor, timing, words};

/// Returns the exit status.
pub async fn run(visitor: Visitor, command: Command, console: Console) -> Result<u32, Gone> {
    let has_prompt = matches!(command, Command::Arcade(_));
    let mut listener = Listener::new(visitor, console, has_prompt);
    let mut done = obey(&mut listener, command).await;
    if has_prompt {
        done = prompt(&mut listener).await;
    }
    finish(listener, done, has_prompt).await
}

/// Goes on with a session that began on the full screen, and with its match if it was playing one.
pub async fn take_over(mut visitor: Visitor, console: Console) -> Result<u32, Gone> {
    let was_playing = visitor.is_playing();
    visitor.leave_full_screen();
    let mut listener = Listener::new(visitor, console, true);
    let mut done = if was_playing { obey(&mut listener, Command::Enter(Entrance::Resume(None))).await } else { Ok(()) };
    if !matches!(done, Err(Stop::Closing(_) | Stop::Gone)) {
        listener.visitor.step_away();
        done = prompt(&mut listener).await;
    }
    finish(listener, done, true).await
}

async fn finish(listener: Listener, done: Result<(), Stop>, has_prompt: bool) -> Result<u32, Gone> {
    let Listener { visitor, mut console, .. } = listener;
    if visitor.is_playing() && visitor.may_return() {
        console.say(&words::way_back(&visitor.arcade().address, &visitor.identity(), "-T "));
    }
    drop(visitor);
    match done {
        Ok(()) => console.flush().await.map(|()| 0),
        Err(Stop::Left) => console.flush().await.map(|()| u32::from(!has_prompt)),
        Err(Stop::Refused(refusal) | Stop::Closing(refusal)) => fail(console, &refusal).await,
        Err(Stop::Gone) => Err(Gone),
    }
}

/// Reports an error that ends the session, and returns its exit status.
pub async fn fail(mut console: Console, refusal: &Refusal) -> Result<u32, Gone> {
    METRICS.count_refusal(refusal.code);
    console.fail(Output::Error(refusal)).await?;
    Ok(refusal.code.exit_status().into())
}

async fn obey(listener: &mut Listener, command: Command) -> Result<(), Stop> {
    let report = match command {
        Command::Arcade(name) => {
            listener.visitor.want_name(name);
            return Ok(());
        }
        Command::Enter(entrance) => return enter(listener, entrance).await,
        Command::Learn(game) => return lessons::learn(listener, game).await,
        Command::Ask(query) => listener.visitor.ask(query).await?,
        Command::Do(change) => listener.visitor.change(change).await?,
    };
    if let Some(printout) = reports::printout(&report, listener.visitor.arcade()) {
        listener.console.print(&printout.into_form(listener.console.json));
    }
    // The last match's table is kept for a rematch, and for a word to the opponent, until another command.
    listener.visitor.step_away();
    Ok(())
}

async fn enter(listener: &mut Listener, entrance: Entrance) -> Result<(), Stop> {
    follow::enter(listener, entrance).await?;
    if listener.visitor.role().is_some() {
        Box::pin(arena::follow(listener)).await
    } else if listener.visitor.is_engaged() {
        follow::follow(listener).await
    } else {
        Ok(())
    }
}

fn greet(listener: &mut Listener) {
    let house = listener.visitor.arcade().house();
    let name = &house.config.name.0;
    let place = if *name == Config::default().name.0 { "the arcade" } else { name };
    let featured = house.offered.featured().about().id;
    let console = &mut listener.console;
    console.say(&format!("Welcome to {place}. Type help for the commands, or try: play {featured} --bot, or learn"));
    house.config.welcome.iter().for_each(|welcome| console.say(&welcome.0));
}

async fn prompt(listener: &mut Listener) -> Result<(), Stop> {
    greet(listener);
    if let Report::Agenda(agenda) = listener.visitor.ask(Query::Agenda(listener.visitor.arcade().clock.today())).await?
    {
        if let Some(tournament) = &agenda.tournament {
            let timing = timing(tournament, listener.visitor.arcade().clock.time());
            listener.console.say(&format!("{}: {timing}. To play in it: enter {}", tournament.title, tournament.id));
        }
        if agenda.held.is_some() {
            listener.console.say("You have an unfinished match. Type resume to go back to it.");
        }
        if !agenda.unread.is_empty() {
            listener
                .console
                .say(&format!("{} happened while you were away. Type news.", count(agenda.unread.len(), "thing")));
        }
    }
    let always_json = listener.console.json;
    loop {
        listener.console.json = always_json;
        let done = match listener.hear(true, None).await? {
            Heard::Line(Ok(line)) => on_line(listener, &line).await,
            Heard::Line(Err(refusal)) => Err(refusal.into()),
            Heard::Event(Event::Seated) => follow::follow(listener).await,
            Heard::Event(Event::Snapshot(snapshot)) => {
                let rival = listener.visitor.seat().map(Seat::other);
                if let Some(rival) = rival.filter(|&rival| snapshot.attendance[rival].wants_rematch) {
                    listener.console.tell(Output::Rematch { from: &snapshot.names[rival] });
                }
                Ok(())
            }
            Heard::Event(_) | Heard::Alarm => Ok(()),
        };
        match done {
            Err(Stop::Refused(refusal)) => {
                METRICS.count_refusal(refusal.code);
                listener.console.tell(Output::Error(&refusal));
            }
            Err(Stop::Left) if listener.visitor.is_engaged() && !listener.console.is_exhausted() => {
                listener.console.say("You are back at the prompt.");
                listener.visitor.step_away();
            }
            done => done?,
        }
    }
}

async fn on_line(listener: &mut Listener, line: &str) -> Result<(), Stop> {
    let (word, rest) = first_word(line);
    match word.as_str() {
        "quit" | "exit" => Err(Stop::Left),
        // It is answered as chat, like anyone's.
        "say" => Ok(listener.visitor.change(Change::Say(rest.into())).await.map(drop)?),
        "rematch" => {
            listener.visitor.enter(Entrance::Rematch).await?;
            follow::follow(listener).await
        }
        "accept" => match challenger(&listener.visitor, rest) {
            Some(challenger) => enter(listener, Entrance::Accept(challenger)).await,
            None => Ok(refuse(Code::NoChallenge, "There is no such challenge to accept.")?),
        },
        // Otherwise it is a dare that is meant.
        "decline" if challenger(&listener.visitor, rest).is_some() || !names_a_code(rest) => {
            if let Some(challenger) = challenger(&listener.visitor, rest) {
                listener.visitor.change(Change::Decline(challenger)).await?;
            }
            listener.console.say("Declined.");
            Ok(())
        }
        _ => {
            let arcade = listener.visitor.arcade();
            let Invocation { json, command, .. } = Invocation::parse(line, arcade.catalog, arcade.clock.today());
            listener.console.json |= json;
            obey(listener, command?).await
        }
    }
}

fn names_a_code(words: &str) -> bool {
    words.split_whitespace().any(|word| InviteCode::typed(word).is_whole())
}

/// The challenger of that name, or with no name the one who came first.
fn challenger(visitor: &Visitor, name: &str) -> Option<PlayerId> {
    let mut challengers = visitor.challenges().into_iter().map(|challenge| challenge.from);
    challengers.find(|from| name.is_empty() || from.name.to_lowercase() == name.to_lowercase()).map(|from| from.id)
}
