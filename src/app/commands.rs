//! The core's commands. Each feature lists its own in its `mod.rs`.

use serde_json::json;

use super::list::LINE_HOOKS;
use super::moderators::moderate;
use crate::base::refusal::{Code, Result, refuse};
use crate::fronts::line::{Printout, reports};
use crate::fronts::{Command, Given, Task, Words};
use crate::model::{InviteCode, LinkCode, MatchId, Naming, ResumeCode};
use crate::rules::{Level, Variant};
use crate::session::{Entrance, Opponent, changes, questions};

const WHAT_A_PROGRAM_IS: &str = "A program is marked as one, is on no leaderboard, and is rated only among programs. \
                                 It keeps no ranked scores or ratings from its time as a person.";

/// In the help, these come before the features'.
pub fn for_playing() -> Vec<Command> {
    vec![
        Command::new(
            "play GAME [VARIANT] [--bot [easy|normal|hard] | --solo | --invite | --with NAME] \
             [--unranked] [--name NAME]",
            "play the next person who wants to, a bot, alone, a friend by invite, or a friend at your keyboard",
            |given| play(given, given.variant(0)?, opponent(given)?),
        ),
        Command::new("join CODE [--name NAME]", "take up an invite, or answer a dare", |given| {
            Ok(Task::Enter(Entrance::Join { code: InviteCode::typed(&given.words[0]), name: given.name()? }))
        }),
        Command::new(
            "challenge NAME GAME [VARIANT] [--unranked] [--name NAME]",
            "ask someone who is online for a match",
            |given| play(given, given.variant(1)?, Opponent::Challenged(given.words[0].clone())),
        ),
        Command::new("resume [CODE]", "return to your match; a guest needs their code", |given| {
            Ok(Task::Enter(Entrance::Resume(given.word(0).map(ResumeCode::typed))))
        }),
        Command::new("watch MATCH", "follow a live match", |given| {
            Ok(Task::Enter(Entrance::Watch(MatchId::typed(&given.words[0]))))
        }),
        Command::new("replay MATCH", "go through a finished match", |given| {
            Ok(Task::Enter(Entrance::Replay(MatchId::typed(&given.words[0]))))
        }),
    ]
}

pub fn for_looking_around() -> Vec<Command> {
    vec![
        Command::new("live", "the matches being played, and the latest results", |_| {
            Ok(Task::ask(questions::live, |live, _| reports::live(&live, &LINE_HOOKS)))
        }),
        Command::new("who", "who is online", |_| Ok(Task::ask(questions::who, |who, _| reports::who(&who)))),
        Command::new(
            "profile [NAME]",
            "wins and losses, all that has been earned, and whether you are improving",
            |given| {
                let name = given.words.first().cloned();
                Ok(Task::ask(|session| questions::profile(session, name), |profile, _| reports::profile(&profile)))
            },
        ),
        Command::new("history [NAME] [--limit N] [--skip N]", "finished matches, newest first", |given| {
            let (name, limit) = (given.words.first().cloned(), given.limit()?);
            let Ok(skip) = given.value("--skip").map_or(Ok(0), str::parse) else {
                return refuse(Code::Usage, "--skip takes a number, 0 or more.");
            };
            let history = move |session| questions::history(session, name, skip, limit);
            Ok(Task::ask(history, |history, _| reports::history(&history, &LINE_HOOKS)))
        }),
        Command::new("record MATCH", "a finished match as JSON, for arcade verify", |given| {
            let id = MatchId::typed(&given.words[0]);
            Ok(Task::ask(|session| questions::record(session, id), |record, _| reports::record(&record)))
        }),
        Command::new("games", "what there is to play", |_| {
            let ways: Vec<_> = LINE_HOOKS.iter().filter_map(|hook| hook.way_to_play()).collect();
            Ok(Task::tell(move |arcade| reports::games(arcade.house().offered, &ways)))
        }),
        Command::new("rules GAME", "how to play it", |given| {
            let variant = given.variant(0)?;
            Ok(Task::tell(move |_| reports::rules(variant)))
        }),
    ]
}

pub fn for_oneself() -> Vec<Command> {
    vec![
        Command::new("whoami", "your name and key", |_| Ok(Task::ask(questions::whoami, |me, _| reports::whoami(&me)))),
        Command::new("name NAME", "change your name", |given| {
            let naming = Naming::Chosen(given.words.join(" ").parse()?);
            Ok(Task::change(|session| changes::rename(session, naming), |me, _| reports::whoami(&me)))
        })
        .taking(Words::AnyNumber),
        Command::new("link [CODE]", "get a code, or use one, to make a second key the same player", |given| {
            Ok(match given.word(0).map(LinkCode::typed) {
                None => Task::change(changes::issue_link, |code, arcade| reports::link(&code, &arcade.address)),
                Some(code) => Task::change(|session| changes::link(session, code), |me, _| reports::whoami(&me)),
            })
        }),
        Command::new("keys", "your keys", |_| Ok(Task::ask(questions::keys, |keys, _| reports::keys(&keys)))),
        Command::new("unlink FINGERPRINT", "remove one of your keys", |given| {
            let key = given.words[0].clone();
            let removed = Printout::new("The key is removed.", &json!({"removed": key}));
            Ok(Task::change(|session| changes::unlink(session, key), |(), _| removed))
        }),
        Command::new("say TEXT", "chat", say).taking(Words::Text),
        Command::new("ignore NAME", "see no chat or challenges from someone", |given| Ok(ignore(given, true))),
        Command::new("unignore NAME", "undo that", |given| Ok(ignore(given, false))),
        Command::new("program --yes", "mark this key as a program's, for good", |given| {
            if !given.has("--yes") {
                return refuse(
                    Code::Usage,
                    format!("{WHAT_A_PROGRAM_IS} It cannot be undone. To do it: program --yes"),
                );
            }
            Ok(Task::change(changes::become_program, |me, _| {
                let Printout { text, json } = reports::whoami(&me);
                Printout { text: format!("{text}\n{WHAT_A_PROGRAM_IS}"), json }
            }))
        }),
        Command::new("erase-me --yes", "delete your name, keys and scores for good", |given| {
            if !given.has("--yes") {
                return refuse(
                    Code::Usage,
                    "This deletes your name, keys and scores for good. To do it: erase-me --yes",
                );
            }
            let erased = Printout::new("Your name, keys and scores are erased.", &json!({"erased": true}));
            Ok(Task::change(changes::erase_self, |(), _| erased))
        }),
        Command::new("admin COMMAND...", "for moderators; admin help lists the commands", |given| {
            let (line, json) = (given.words.concat(), given.json);
            Ok(Task::change(move |session| moderate(session, line, json), |text, _| Printout::same(text)))
        })
        .taking(Words::Unparsed),
        Command::new("help", "this list", |given| {
            let usages: Vec<_> = given.commands.iter().map(|command| (command.usage, command.summary)).collect();
            Ok(Task::tell(move |_| reports::help(&usages)))
        })
        .taking(Words::AnyNumber),
    ]
}

fn opponent(given: &Given) -> Result<Opponent> {
    let chosen = [
        given.value("--bot").map(|level| Opponent::Bot(Level::named(level).unwrap_or(Level::Normal))),
        given.has("--solo").then_some(Opponent::Nobody),
        given.has("--invite").then_some(Opponent::Invited),
        given.value("--with").map(str::parse).transpose()?.map(Opponent::Companion),
    ];
    let mut chosen = chosen.into_iter().flatten();
    match (chosen.next(), chosen.next()) {
        (only, None) => Ok(only.unwrap_or(Opponent::Anyone)),
        _ => refuse(Code::Usage, "Choose one of --bot, --solo, --invite and --with."),
    }
}

fn play(given: &Given, variant: Variant, opponent: Opponent) -> Result<Task> {
    let opponent = opponent.offered_in(variant)?;
    Ok(Task::Enter(Entrance::Play { variant, opponent, ranked: !given.has("--unranked"), name: given.name()? }))
}

fn say(given: &Given) -> Result<Task> {
    let text = given.words.concat();
    let said = Printout::new("Said.", &json!({"said": true}));
    Ok(Task::Print(Box::new(|visitor| Box::pin(async move { visitor.say(&text).await.map(|()| said) }))))
}

fn ignore(given: &Given, ignored: bool) -> Task {
    let name = given.words[0].clone();
    Task::change(
        move |session| changes::ignore(session, name, ignored),
        move |name, _| reports::ignoring(&name, ignored),
    )
}
