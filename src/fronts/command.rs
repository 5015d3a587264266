//! A command that follows `ssh HOST`, or is typed at the prompt, and what it is read as.

use std::sync::Arc;

use futures_util::future::{self, BoxFuture};

use crate::base::calendar::Day;
use crate::base::cores::meter;
use crate::base::refusal::{Code, Result, refuse};
use crate::fronts::line::{Listener, Printout, Stop};
use crate::fronts::screen::Route;
use crate::model::Name;
use crate::rules::{Catalog, Variant};
use crate::session::{Arcade, Entrance, Pending, Session, Visitor};

pub struct Command {
    /// For the help. It also says how many words the command takes, which flags, and which of those take a value.
    pub usage: &'static str,
    pub summary: &'static str,
    pub(super) words: Words,
    pub(super) is_meant: fn(&Given) -> bool,
    pub(super) read: Reader,
}

type Reader = Box<dyn Fn(&Given) -> Result<Task> + Send + Sync>;

/// What may follow a command's first word.
#[derive(Clone, Copy, PartialEq)]
pub enum Words {
    AsInUsage,
    AnyNumber,
    /// One word: all the rest of the line as it was typed, in which a flag is only text.
    Text,
    /// One word: all the rest of the line, for another parser.
    Unparsed,
}

impl Command {
    pub fn new(
        usage: &'static str,
        summary: &'static str,
        read: impl Fn(&Given) -> Result<Task> + Send + Sync + 'static,
    ) -> Self {
        Self { usage, summary, words: Words::AsInUsage, is_meant: |_| true, read: Box::new(read) }
    }

    pub fn taking(self, words: Words) -> Self {
        Self { words, ..self }
    }

    /// For a command that shares its first word with one of the core's. That one gets the other lines.
    pub fn only_if(self, is_meant: fn(&Given) -> bool) -> Self {
        Self { is_meant, ..self }
    }
}

/// What came with a command. There are as many words as its usage asks for, and no flag that it does not show.
pub struct Given {
    pub words: Vec<String>,
    /// Each with its value, which is empty if it has none.
    pub(super) flags: Vec<(String, String)>,
    pub json: bool,
    pub commands: &'static [Command],
    pub catalog: Catalog,
    pub today: Day,
}

const MAX_LIMIT: u32 = 100;
const USUAL_LIMIT: u32 = 20;

impl Given {
    pub fn word(&self, index: usize) -> Option<&str> {
        self.words.get(index).map(String::as_str)
    }

    pub fn value(&self, flag: &str) -> Option<&str> {
        self.flags.iter().rfind(|(given, _)| given == flag).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, flag: &str) -> bool {
        self.value(flag).is_some()
    }

    /// `GAME [VARIANT]`, from this word on.
    pub fn variant(&self, index: usize) -> Result<Variant> {
        self.catalog.find(&self.words[index], self.word(index + 1))
    }

    pub fn name(&self) -> Result<Option<Name>> {
        self.value("--name").map(str::parse).transpose()
    }

    pub fn limit(&self) -> Result<u32> {
        self.limit_or(USUAL_LIMIT)
    }

    pub fn limit_or(&self, usual: u32) -> Result<u32> {
        match self.value("--limit").map(str::parse::<u32>) {
            None => Ok(usual),
            Some(Ok(limit @ 1..)) => Ok(limit.min(MAX_LIMIT)),
            Some(_) => refuse(Code::Usage, "--limit takes a number, 1 or more."),
        }
    }
}

/// What a line asks for.
pub enum Task {
    /// No command at all: the lobby, or the prompt. With the name to go by there.
    Arcade(Option<Name>),
    Enter(Entrance),
    /// It prints one answer, and is done.
    Print(Printer),
    Interact(Box<dyn Interaction>),
}

type Printer = Box<dyn FnOnce(&mut Visitor) -> Pending<'_, Printout> + Send + Sync>;

/// Something that is no match, and that each front shows in its own way.
pub trait Interaction: Send + Sync {
    fn page(&self, visitor: &Visitor) -> Result<Route>;
    fn in_lines<'a>(&'a self, listener: &'a mut Listener) -> BoxFuture<'a, Result<(), Stop>>;
}

impl Task {
    /// A question, and how to word its answer.
    pub fn ask<T: Send, F: Future<Output = Result<T>> + Send + 'static>(
        question: impl FnOnce(Arc<Session>) -> F + Send + Sync + 'static,
        word: impl FnOnce(T, &Arcade) -> Printout + Send + Sync + 'static,
    ) -> Self {
        Self::Print(Box::new(|visitor| {
            Box::pin(async {
                let answer = question(visitor.session()).await?;
                // Wording a long answer is work too.
                meter::wait_turn().await;
                Ok(word(answer, visitor.arcade()))
            })
        }))
    }

    /// The same for an act that changes something. It is finished even if its session is cut off.
    pub fn change<T: Send + 'static, F: Future<Output = Result<T>> + Send + 'static>(
        act: impl FnOnce(Arc<Session>) -> F + Send + Sync + 'static,
        word: impl FnOnce(T, &Arcade) -> Printout + Send + Sync + 'static,
    ) -> Self {
        Self::Print(Box::new(|visitor| {
            Box::pin(async { Ok(word(visitor.change(act(visitor.session())).await?, visitor.arcade())) })
        }))
    }

    /// For an answer that needs no asking.
    pub fn tell(word: impl FnOnce(&Arcade) -> Printout + Send + Sync + 'static) -> Self {
        Self::ask(|_| future::ok(()), |(), arcade| word(arcade))
    }
}
