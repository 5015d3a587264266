//! `ssh HOST admin`: the operator's own commands, but none that names a file, erases or resets.

use std::sync::Arc;

use clap::{FromArgMatches, Subcommand};

use super::orders::{Order, Request, carry_out};
use crate::base::command_line::{self, Word};
use crate::base::refusal::{Code, Result, refuse};
use crate::base::text::{clean, listed};
use crate::fronts::host::{Answer, Backend, Consent, DRY_RUN};
use crate::session::Session;

const ALLOWED: &[&str] = &[
    "who",
    "announce",
    "kick",
    "mute",
    "unmute",
    "ban",
    "unban",
    "bans",
    "chat clear",
    "player rename",
    "leaderboard remove",
    "tournament",
    "reports",
];

const TEXT_FLAGS: [&str; 3] = ["--title", "--reason", "--at"];

/// `line` is what follows `admin`, as it was typed. Returns what a host would see.
pub async fn moderate(session: Arc<Session>, line: String, json: bool) -> Result<String> {
    let arcade = session.arcade.clone();
    let connection = &session.identity().connection;
    let Some(key) = connection.key.clone().filter(|_| arcade.house().is_moderator(connection)) else {
        return refuse(Code::Forbidden, "Only this arcade's moderators may use admin.");
    };
    let words = arguments(&line, json);
    let usage = format!("Moderators can use: {}. Add --help to one for its flags.", listed(ALLOWED));
    let begins_with = |command: &&str| command.split(' ').eq(words.iter().take(command.split(' ').count()));
    match words.first().map(String::as_str) {
        Some("help" | "--help") => return Ok(usage),
        None | Some("--json") => return refuse(Code::Usage, usage),
        _ if !ALLOWED.iter().any(begins_with) => {
            return refuse(Code::Forbidden, format!("That is not allowed. {usage}"));
        }
        _ => {}
    }
    let command = Request::augment_subcommands(clap::Command::new("admin").no_binary_name(true));
    let request = match command.try_get_matches_from(words).and_then(|found| Request::from_arg_matches(&found)) {
        Ok(request) => request,
        Err(error) => {
            let text = error.to_string().lines().map(clean).collect::<Vec<_>>().join("\n");
            return if error.use_stderr() { refuse(Code::Usage, text) } else { Ok(text) };
        }
    };
    // There is no terminal to ask on.
    let Consent { yes, dry_run } = request.consent().unwrap_or_default();
    let order = Order { request, agreed: yes && !dry_run, operator: key };
    match carry_out(&Backend::of(arcade, None), order).await {
        Answer::Warning(warning) if dry_run => Ok(format!("{warning}\n{DRY_RUN}")),
        Answer::Warning(warning) => refuse(Code::Failed, format!("{warning}\nNothing changed. Add --yes to go ahead.")),
        answer => answer.into_text(),
    }
}

/// What a shell would have given the operator's own command. Free text is one argument, without needing quotes.
fn arguments(line: &str, json: bool) -> Vec<String> {
    let words: Vec<_> = command_line::words(line).collect();
    let mut rest = &words[..];
    let mut arguments = Vec::new();
    while let [word, after @ ..] = rest {
        rest = after;
        match word.text {
            "announce" if arguments.is_empty() && !matches!(command_line::as_typed(rest), "" | "--help") => {
                return ["announce", "--", text_of(rest)].map(String::from).into();
            }
            flag if TEXT_FLAGS.contains(&flag) && !rest.is_empty() => {
                let up_to_next_flag = rest.iter().take_while(|word| !word.is_flag()).count();
                let (value, others) = rest.split_at(if rest[0].is_quoted { 1 } else { up_to_next_flag });
                arguments.push(format!("{flag}={}", text_of(value)));
                rest = others;
            }
            "--json" | "--text" => {}
            text => arguments.push(text.into()),
        }
    }
    arguments.extend(json.then(|| "--json".into()));
    arguments
}

/// Quotes around all of it are no part of it.
fn text_of<'a>(words: &[Word<'a>]) -> &'a str {
    if let [only] = words { only.text } else { command_line::as_typed(words) }
}
