//! A line-mode session's ears: the next line or event, with what concerns every place alike dealt with.

use std::sync::Arc;
use std::time::Instant;

use futures_util::FutureExt;

use super::console::{Console, Typed};
use super::events::Output;
use super::hooks::{LineHooks, Remark};
use super::stop::Stop;
use crate::base::command_line;
use crate::base::refusal::Result;
use crate::fronts::shared::sentences;
use crate::session::{Event, Session, Visitor};

pub enum Heard {
    Line(Result<String>),
    Event(Event),
    Alarm,
}

pub struct Listener {
    pub visitor: Visitor,
    pub console: Console,
    pub has_prompt: bool,
    pub hooks: &'static [&'static dyn LineHooks],
    /// The number of the last line of lobby chat that was passed on.
    chat_heard: u64,
}

/// A line's first word in lower case, and the rest as it was typed.
pub fn first_word(line: &str) -> (String, &str) {
    command_line::first_word(line).map_or((String::new(), ""), |word| (word.text.to_lowercase(), word.after.trim()))
}

impl Listener {
    pub fn new(visitor: Visitor, console: Console, has_prompt: bool, hooks: &'static [&'static dyn LineHooks]) -> Self {
        let chat_heard = visitor.bulletin().chat.last().map_or(0, |&(number, _)| number);
        Self { visitor, console, has_prompt, hooks, chat_heard }
    }

    pub fn now(&self) -> Instant {
        self.visitor.arcade().clock.now()
    }

    /// Says what each feature has to say.
    pub async fn remark(&mut self, remark: impl Fn(&'static dyn LineHooks, Arc<Session>) -> Remark) -> Result<()> {
        if self.console.json {
            return Ok(());
        }
        for &hook in self.hooks {
            let said = remark(hook, self.visitor.session()).await?;
            self.console.say(&said.unwrap_or_default());
        }
        Ok(())
    }

    pub async fn hear(&mut self, wants_lines: bool, alarm: Option<Instant>) -> Result<Heard, Stop> {
        loop {
            let event = match self.next(wants_lines, alarm).await? {
                Heard::Event(event) => event,
                other => return Ok(other),
            };
            match event {
                Event::Dismissed(why) => return Err(Stop::Closing(why)),
                Event::Announcement(text) => self.console.tell(Output::Announcement { text: &text }),
                Event::Chat(line) => self.console.tell(Output::chat(&line)),
                Event::Challenged(challenge) => self.console.tell(Output::challenge(&challenge)),
                Event::Recovered => self.console.tell(Output::Recovered { message: sentences::RECOVERED }),
                Event::Notification(told) => {
                    self.console.print(if self.console.json { &told.json } else { &told.text })
                }
                // The lobby's chat would pass for the rival's. It keeps until the match is over.
                Event::Bulletin if self.visitor.is_playing() => {}
                Event::Bulletin => self.pass_on_chat(),
                event => return Ok(Heard::Event(event)),
            }
        }
    }

    async fn next(&mut self, wants_lines: bool, alarm: Option<Instant>) -> Result<Heard, Stop> {
        loop {
            self.console.flush_if_full().await?;
            let seated = self.visitor.is_playing();
            self.console.wire.never_idles = self.visitor.never_idles();
            let wants_bulletins = self.has_prompt && !seated;
            // Events go first, so that the state after one move is told before the next line is judged.
            if let Some(event) = self.visitor.next_event(wants_bulletins).now_or_never() {
                return Ok(Heard::Event(event));
            }
            let typed = if wants_lines { self.console.take() } else { None };
            match typed {
                Some(Typed::Line(line)) => return Ok(Heard::Line(line)),
                Some(Typed::Quit) => return Err(Stop::Left),
                None => self.console.flush().await?,
            }
            let clock = self.visitor.arcade().clock.clone();
            tokio::select! {
                event = self.visitor.next_event(wants_bulletins) => return Ok(Heard::Event(event)),
                () = clock.until(alarm) => return Ok(Heard::Alarm),
                read = self.console.read(seated), if wants_lines => read?,
            }
        }
    }

    fn pass_on_chat(&mut self) {
        let identity = self.visitor.identity();
        for (number, line) in &self.visitor.bulletin().chat {
            if *number > self.chat_heard && self.has_prompt && !identity.ignores(line.from.id) {
                self.console.tell(Output::chat(line));
            }
            self.chat_heard = self.chat_heard.max(*number);
        }
    }
}
