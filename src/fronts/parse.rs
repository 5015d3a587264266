//! Finding the command in a line, and checking the line against that command's usage.
//!
//! Parsed by hand because flags stand anywhere, and some take the next word only if it suits them.

use super::command::{Command, Given, Task, Words};
use crate::base::calendar::Day;
use crate::base::command_line::{self, Word};
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::text::quoted;
use crate::fronts::line::{MAX_LINE_BYTES, too_long};
use crate::rules::Catalog;

const FORMAT_FLAGS: [&str; 2] = ["--json", "--text"];

/// `json` is known even when the command is bad, so that the error can be JSON too.
pub struct Invocation {
    pub json: bool,
    pub text: bool,
    pub task: Result<Task>,
}

fn is_format(word: &Word) -> bool {
    word.is_flag() && FORMAT_FLAGS.contains(&word.text)
}

/// Takes `--json` and `--text` off both ends.
fn trim_formats<'a>(words: &'a [Word<'a>]) -> &'a [Word<'a>] {
    let start = words.iter().take_while(|word| is_format(word)).count();
    let end = words.iter().rposition(|word| !is_format(word)).map_or(start, |last| last + 1);
    &words[start..end]
}

impl Invocation {
    pub fn parse(line: &str, commands: &'static [Command], catalog: Catalog, today: Day) -> Self {
        let words: Vec<_> = command_line::words(line).collect();
        let verb_at = words.iter().take_while(|word| is_format(word)).count();
        let verb = words.get(verb_at).map(|verb| verb.text.to_lowercase());
        let arguments = trim_formats(words.get(verb_at + 1..).unwrap_or_default());
        let rest = command_line::as_typed(arguments);
        let command = commands.iter().find(|command| Some(verb_of(command)) == verb.as_deref());
        let is_text = command.is_some_and(|command| command.words == Words::Text) && !matches!(rest, "" | "--help");
        let as_text = if is_text { arguments } else { &[] };
        let times = |words: &[Word], flag| words.iter().filter(|word| word.is_flag() && word.text == flag).count();
        let [json, text] = FORMAT_FLAGS.map(|flag| times(&words, flag) > times(as_text, flag));
        let given = Given { words: Vec::new(), flags: Vec::new(), json, commands, catalog, today };
        let task = match command {
            _ if line.len() > MAX_LINE_BYTES => Err(too_long()),
            Some(command) if is_text || command.words == Words::Unparsed => {
                (command.read)(&Given { words: vec![rest.into()], ..given })
            }
            _ => sort(words.iter().filter(|word| !is_format(word)).map(|word| word.text), given).and_then(read),
        };
        Self { json, text, task }
    }
}

/// Sorts a line into plain words, and flags with their values.
fn sort<'a>(line: impl Iterator<Item = &'a str>, mut given: Given) -> Result<Given> {
    let mut line = line.peekable();
    while let Some(word) = line.next() {
        if word == "--help" {
            return Ok(Given { words: vec!["help".into()], flags: Vec::new(), ..given });
        } else if !word.starts_with("--") {
            given.words.push(word.into());
            continue;
        }
        let value = match given.commands.iter().find_map(|command| value_in(command.usage, word)) {
            None => "",
            Some(shown) if shown.starts_with('[') => line.next_if(|next| suits(shown, next)).unwrap_or_default(),
            Some(_) => line.next().ok_or_else(|| Refusal::new(Code::Usage, format!("{word} needs a value.")))?,
        };
        given.flags.push((word.into(), value.into()));
    }
    Ok(given)
}

/// What a usage shows after a flag: `NAME`, or something in brackets for a value that may be left out.
fn value_in(usage: &'static str, flag: &str) -> Option<&'static str> {
    let mut from_flag = usage.split(' ').skip_while(|word| word.trim_start_matches('[') != flag);
    from_flag.nth(1).filter(|next| !next.contains("--") && *next != "|")
}

/// `shown` is a choice such as `[easy|hard]`, or a date such as `[2026-12]`. A short number is a variant, and no date.
fn suits(shown: &str, word: &str) -> bool {
    let shown = shown.trim_matches(['[', ']']);
    let is_date = |text: &str| text.starts_with(|first: char| first.is_ascii_digit()) && text.len() > 2;
    shown.split('|').any(|choice| choice.eq_ignore_ascii_case(word)) || is_date(shown) && is_date(word)
}

fn verb_of(command: &Command) -> &str {
    command.usage.split(' ').next().unwrap_or_default()
}

fn read(mut given: Given) -> Result<Task> {
    if given.words.is_empty() {
        check_flags("[--name NAME]", &given)?;
        return Ok(Task::Arcade(given.name()?));
    }
    let verb = given.words.remove(0).to_lowercase();
    // From the end, so that a feature's is asked before the core's command whose first word it shares.
    let command = given.commands.iter().rfind(|command| verb_of(command) == verb && (command.is_meant)(&given));
    let Some(command) = command else {
        return refuse(
            Code::UnknownCommand,
            format!("There is no command {}, and no shell here. Try: help.", quoted(&verb)),
        );
    };
    check_flags(command.usage, &given)?;
    let shown = || command.usage.split(' ').skip(1).take_while(|word| !word.contains("--"));
    let needed = shown().filter(|word| !word.starts_with('[')).count();
    if command.words != Words::AnyNumber && given.words.len() > shown().count() || given.words.len() < needed {
        return refuse(Code::Usage, format!("Usage: {}", command.usage));
    }
    (command.read)(&given)
}

fn check_flags(usage: &str, given: &Given) -> Result<()> {
    match given.flags.iter().find(|(flag, _)| !usage.split([' ', '[', ']']).any(|known| known == flag)) {
        Some((flag, _)) => refuse(Code::Usage, format!("{} does not belong here. Usage: {usage}", quoted(flag))),
        None => Ok(()),
    }
}
