//! A line-mode session from end to end: one command, or a prompt that takes one after another.

use super::command::{Command, Task};
use super::parse::Invocation;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::config::Config;
use crate::fronts::line::{Console, Heard, Listener, Output, Stop, first_word, follow};
use crate::fronts::shared::{Gone, sentences};
use crate::model::{InviteCode, PlayerId};
use crate::rules::Seat;
use crate::session::{Entrance, Event, Visitor};

/// Returns the exit status.
pub async fn run(mut listener: Listener, task: Task, commands: &'static [Command]) -> Result<u32, Gone> {
    let mut done = obey(&mut listener, task).await;
    if listener.has_prompt {
        done = prompt(&mut listener, commands).await;
    }
    finish(listener, done).await
}

/// Goes on with a session that began on the full screen, and with its match if it was playing one.
pub async fn take_over(mut listener: Listener, commands: &'static [Command]) -> Result<u32, Gone> {
    let was_playing = listener.visitor.is_playing();
    listener.visitor.leave_full_screen();
    let mut done = if was_playing { enter(&mut listener, Entrance::Resume(None)).await } else { Ok(()) };
    if !matches!(done, Err(Stop::Closing(_) | Stop::Gone)) {
        listener.visitor.step_away();
        done = prompt(&mut listener, commands).await;
    }
    finish(listener, done).await
}

async fn finish(listener: Listener, done: Result<(), Stop>) -> Result<u32, Gone> {
    let Listener { visitor, mut console, has_prompt, .. } = listener;
    if visitor.is_playing() && visitor.may_return() {
        console.say(&sentences::way_back(&visitor.arcade().address, &visitor.identity(), "-T "));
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
    console.fail(Output::Error(refusal)).await?;
    Ok(refusal.code.exit_status().into())
}

async fn obey(listener: &mut Listener, task: Task) -> Result<(), Stop> {
    match task {
        Task::Arcade(None) => {}
        Task::Arcade(name) => listener.visitor.session().want_name(name),
        Task::Enter(entrance) => enter(listener, entrance).await?,
        Task::Interact(interaction) => interaction.in_lines(listener).await?,
        Task::Print(answer) => {
            listener.console.show(answer(&mut listener.visitor).await?);
            // The last match's table is kept for a rematch, and for a word to the opponent, until another command.
            listener.visitor.step_away();
        }
    }
    Ok(())
}

async fn enter(listener: &mut Listener, entrance: Entrance) -> Result<(), Stop> {
    follow::enter(listener, entrance).await?;
    if listener.visitor.room().is_some() {
        for hook in listener.hooks {
            hook.follow_room(listener).await?;
        }
    } else if listener.visitor.is_engaged() {
        follow::follow(listener).await?;
    }
    Ok(())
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

async fn prompt(listener: &mut Listener, commands: &'static [Command]) -> Result<(), Stop> {
    greet(listener);
    if listener.visitor.held_match().await?.is_some() {
        listener.console.say("You have an unfinished match. Type resume to go back to it.");
    }
    listener.remark(|hook, session| hook.greeting(session)).await?;
    let always_json = listener.console.json;
    loop {
        listener.console.json = always_json;
        let done = match listener.hear(true, None).await? {
            Heard::Line(Ok(line)) => on_line(listener, &line, commands).await,
            Heard::Line(Err(refusal)) => Err(refusal.into()),
            Heard::Event(Event::Seated) => follow::follow(listener).await,
            Heard::Event(Event::Snapshot(snapshot)) => {
                let rival = listener.visitor.seat().map(Seat::other);
                if let Some(rival) = rival.filter(|&rival| snapshot.attendance[rival].wants_rematch) {
                    listener.console.tell(Output::Rematch { from: &snapshot.name(rival) });
                }
                Ok(())
            }
            Heard::Event(_) | Heard::Alarm => Ok(()),
        };
        match done {
            Err(Stop::Refused(refusal)) => listener.console.tell(Output::Error(&refusal)),
            Err(Stop::Left) if listener.visitor.is_engaged() && !listener.console.is_exhausted() => {
                listener.console.say("You are back at the prompt.");
                listener.visitor.step_away();
            }
            done => done?,
        }
    }
}

async fn on_line(listener: &mut Listener, line: &str, commands: &'static [Command]) -> Result<(), Stop> {
    let (word, rest) = first_word(line);
    match word.as_str() {
        "quit" | "exit" => Err(Stop::Left),
        // It is answered as chat, like anyone's.
        "say" => Ok(listener.visitor.say(rest).await?),
        "rematch" => {
            listener.visitor.enter(Entrance::Rematch).await?;
            follow::follow(listener).await
        }
        "accept" => match challenger(&listener.visitor, rest) {
            Some(challenger) => enter(listener, Entrance::Accept(challenger)).await,
            None => Ok(refuse(Code::NoChallenge, "There is no such challenge to accept.")?),
        },
        // With a code, it is the command of that name.
        "decline" if challenger(&listener.visitor, rest).is_some() || !names_a_code(rest) => {
            if let Some(challenger) = challenger(&listener.visitor, rest) {
                listener.visitor.decline(challenger);
            }
            listener.console.say("Declined.");
            Ok(())
        }
        _ => {
            let arcade = listener.visitor.arcade();
            let Invocation { json, task, .. } = Invocation::parse(line, commands, arcade.catalog, arcade.clock.today());
            listener.console.json |= json;
            obey(listener, task?).await
        }
    }
}

fn names_a_code(words: &str) -> bool {
    words.split_whitespace().any(|word| InviteCode::typed(word).is_whole())
}

/// The challenger of that name, or with no name the one who came first.
fn challenger(visitor: &Visitor, name: &str) -> Option<PlayerId> {
    let mut challengers = visitor.challenges().into_iter().map(|challenge| challenge.from);
    challengers
        .find(|from| name.is_empty() || from.name.get().to_lowercase() == name.to_lowercase())
        .map(|from| from.id)
}
