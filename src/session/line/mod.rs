//! Line mode: plain sentences for people and screen readers, or JSON for programs. It sends no escape bytes.

mod console;
mod errands;
mod events;
mod follow;

use std::time::Instant;

pub use console::Console;
use console::Typed;
use events::Wording;
use futures_util::FutureExt;

use super::Gone;
use super::command::{Command, Entrance, Invocation};
use super::visitor::{Event, Visitor};
use crate::game::Seat;
use crate::metrics::METRICS;
use crate::refusal::{Refusal, refuse};
use crate::timer::until;

/// Why a command, or the whole session, stops early.
enum Stop {
    Refused(Refusal),
    /// The player has quit, or their input has ended.
    Left,
    Closing(Refusal),
    Gone,
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Gone> for Stop {
    fn from(Gone: Gone) -> Self {
        Self::Gone
    }
}

enum Heard {
    Line(Result<String, Refusal>),
    Event(Event),
    Alarm,
}

struct Session {
    visitor: Visitor,
    console: Console,
    at_prompt: bool,
    /// The number of the last line of lobby chat that was passed on.
    chat_heard: u64,
}

pub async fn run(admitted: Result<(Visitor, Command), Refusal>, mut console: Console) -> Result<u32, Gone> {
    let (visitor, command) = match admitted {
        Ok(admitted) => admitted,
        Err(refusal) => return fail(&mut console, &refusal).await,
    };
    let chat_heard = visitor.bulletin().chat.last().map_or(0, |&(number, _)| number);
    let mut session = Session { visitor, console, at_prompt: matches!(command, Command::Arcade), chat_heard };
    let done = if session.at_prompt { session.prompt().await } else { session.obey(command).await };
    if session.visitor.is_playing() {
        session.console.say(&format!("Your seat is kept. Come back with: {}", session.visitor.way_back("-T ")));
    }
    let Session { mut console, at_prompt, .. } = session;
    match done {
        Ok(()) => console.flush().await.map(|()| 0),
        Err(Stop::Left) => console.flush().await.map(|()| u32::from(!at_prompt)),
        Err(Stop::Refused(refusal) | Stop::Closing(refusal)) => fail(&mut console, &refusal).await,
        Err(Stop::Gone) => Err(Gone),
    }
}

/// Reports an error that ends the session, and returns its exit status.
pub async fn fail(console: &mut Console, refusal: &Refusal) -> Result<u32, Gone> {
    METRICS.count_refusal(refusal.code);
    console.fail(Wording::Error(refusal)).await?;
    Ok(if refusal.is_misuse() { 2 } else { 1 })
}

/// A line's first word in lower case, and the rest as it was typed.
fn first_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}

impl Session {
    async fn obey(&mut self, command: Command) -> Result<(), Stop> {
        match command {
            Command::Arcade => Ok(()),
            Command::Enter(entrance) => self.enter(entrance).await,
            Command::Run(errand) => {
                let report = errands::run(&mut self.visitor, errand).await?;
                self.console.print(&report.into_form(self.console.json));
                Ok(())
            }
        }
    }

    async fn prompt(&mut self) -> Result<(), Stop> {
        self.visitor.join_lobby(false).await?;
        self.console.say("Welcome to the arcade. Type help for the commands, or try: play boat-race --bot");
        if self.visitor.held_match().await?.is_some() {
            self.console.say("You have an unfinished match. Type resume to go back to it.");
        }
        let always_json = self.console.json;
        loop {
            self.console.json = always_json;
            let done = match self.hear(true, None).await? {
                Heard::Line(line) => async { self.on_prompt_line(&line?).await }.await,
                Heard::Event(Event::Seated) => self.follow().await,
                Heard::Event(Event::Snapshot(snapshot)) => {
                    let rival = self.visitor.seat().map(Seat::other);
                    if let Some(rival) = rival.filter(|&rival| snapshot.attendance[rival].wants_rematch) {
                        self.console.tell(Wording::Rematch { from: &snapshot.names[rival] });
                    }
                    Ok(())
                }
                Heard::Event(_) | Heard::Alarm => Ok(()),
            };
            match done {
                Err(Stop::Refused(refusal)) => {
                    METRICS.count_refusal(refusal.code);
                    self.console.tell(Wording::Error(&refusal));
                }
                Err(Stop::Left) if self.visitor.is_engaged() && !self.console.is_exhausted() => {
                    self.console.say("You are back at the prompt.");
                    self.visitor.step_away();
                }
                done => done?,
            }
        }
    }

    async fn on_prompt_line(&mut self, line: &str) -> Result<(), Stop> {
        let (word, rest) = first_word(line);
        // The last match's table is kept for a rematch, and for saying a word to the opponent, until another command.
        if !["rematch", "say"].contains(&word.as_str()) {
            self.visitor.step_away();
        }
        match word.as_str() {
            "quit" | "exit" => Err(Stop::Left),
            "say" => {
                self.visitor.table.take_if(|table| table.seat.is_none());
                Ok(self.visitor.say(rest).await?)
            }
            "rematch" => {
                self.visitor.rematch().await?;
                self.follow().await
            }
            "accept" | "decline" => {
                let is_meant = |name: &str| rest.is_empty() || name.to_lowercase() == rest.to_lowercase();
                let challenger =
                    self.visitor.challenges.iter().find(|(from, _)| is_meant(&from.name)).map(|(from, _)| from.id);
                match challenger {
                    Some(challenger) if word == "accept" => return self.enter(Entrance::Accept(challenger)).await,
                    Some(challenger) => self.visitor.decline(challenger, "has declined"),
                    None if word == "accept" => refuse("no_challenge", "There is no such challenge to accept.")?,
                    None => {}
                }
                self.console.say("Declined.");
                Ok(())
            }
            _ => {
                let Invocation { json, name, command, .. } = Invocation::parse(line, self.visitor.arcade.catalog);
                self.visitor.wanted_name = name.or(self.visitor.wanted_name.take());
                self.console.json |= json;
                self.obey(command?).await
            }
        }
    }

    /// The next line or event. What concerns every place alike is dealt with here.
    async fn hear(&mut self, wants_lines: bool, alarm: Option<Instant>) -> Result<Heard, Stop> {
        loop {
            self.console.flush_if_full().await?;
            let wants_news = self.at_prompt && !self.visitor.is_playing();
            // Events go first, so that the state after one move is told before the next line is judged.
            let event = match self.visitor.next_event(wants_news).now_or_never() {
                Some(event) => event,
                None => {
                    match wants_lines.then(|| self.console.take()).flatten() {
                        Some(Typed::Line(line)) => return Ok(Heard::Line(line)),
                        Some(Typed::Quit) => return Err(Stop::Left),
                        None => self.console.flush().await?,
                    }
                    let seated = self.visitor.is_playing();
                    tokio::select! {
                        event = self.visitor.next_event(wants_news) => event,
                        () = until(alarm) => return Ok(Heard::Alarm),
                        read = self.console.read(seated), if wants_lines => {
                            read?;
                            continue;
                        }
                    }
                }
            };
            match event {
                Event::Dismissed(why) => return Err(Stop::Closing(why)),
                Event::Announcement(text) => self.console.tell(Wording::Announcement { text: &text }),
                Event::Chat(line) => self.console.tell(Wording::Chat { from: &line.from.name, text: &line.text }),
                Event::Challenged(from, discipline) if self.at_prompt && !self.visitor.is_engaged() => {
                    self.console.tell(Wording::challenge(&from, discipline));
                }
                Event::Challenged(from, _) => self.visitor.decline(from.id, "is busy"),
                Event::News => self.pass_on_chat(),
                event => return Ok(Heard::Event(event)),
            }
        }
    }

    fn pass_on_chat(&mut self) {
        for (number, line) in &self.visitor.bulletin().chat {
            if *number > self.chat_heard && self.at_prompt && !self.visitor.ignores(line.from.id) {
                self.console.tell(Wording::Chat { from: &line.from.name, text: &line.text });
            }
            self.chat_heard = self.chat_heard.max(*number);
        }
    }
}
