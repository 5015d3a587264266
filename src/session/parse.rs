//! What follows `ssh HOST`, or is typed at the prompt.
//!
//! Parsed by hand because flags stand anywhere, and `--bot` and `--month` take the next word only if it suits them.

use super::boards::{BoardWords, daily_of, offered};
use super::command::{Change, Command, Entrance, Moderation, Opponent, Query, Whom};
use crate::base::calendar::Day;
use crate::base::command_line::{self, Word};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::text::quoted;
use crate::features::boards::TOP_FIVE;
use crate::features::tournaments::TournamentId;
use crate::model::{InviteCode, LinkCode, MatchId, Name, Naming, ResumeCode};
use crate::rules::{Catalog, Level};

pub const MAX_LINE_BYTES: usize = 1024;
const MAX_LIMIT: u32 = 100;
const DEFAULT_LIMIT: u32 = 20;
const FORMAT_FLAGS: [&str; 2] = ["--json", "--text"];

/// Each command's usage, which also says what flags it takes, and what it does.
pub const COMMANDS: &[(&str, &str)] = &[
    (
        "play GAME [VARIANT] [--bot [easy|normal|hard] | --solo | --daily | --invite | --dare [--invite] | --with NAME] [--unranked] [--name NAME]",
        "play the next person who wants to, a bot, alone, a friend by invite, someone who is not here, \
         or a friend at your keyboard",
    ),
    ("join CODE [--name NAME]", "take up an invite, or answer a dare"),
    ("dare NAME GAME [VARIANT] [--unranked] [--name NAME]", "play a deal now, for someone to play after you"),
    ("dares", "the dares that you have left, answered or been sent"),
    ("decline CODE", "turn a dare down"),
    ("news", "what has happened to you lately"),
    ("dailies", "today's deals, your streak, and yesterday's winners"),
    ("challenge NAME GAME [VARIANT] [--unranked] [--name NAME]", "ask someone who is online for a match"),
    ("resume [CODE]", "return to your match; a guest needs their code"),
    ("tournaments", "those that are coming, running or lately over"),
    ("enter TOURNAMENT [--name NAME]", "play in a tournament, match after match"),
    ("standings TOURNAMENT", "how a tournament stands, or ended"),
    ("watch MATCH|TOURNAMENT", "follow a live match, or with ssh -t put a tournament on a projector"),
    ("replay MATCH", "go through a finished match"),
    ("review MATCH", "what was luck, what was skill, and what would have been better"),
    ("learn [GAME]", "a short guided game"),
    (
        "top [GAME [VARIANT]] [--limit N] [--daily [--day 2026-12-24]] [--month [2026-12]] [--best]",
        "a leaderboard; --best gives each player one row",
    ),
    ("ratings GAME [--limit N]", "the strongest players"),
    ("live", "the matches being played, and the latest results"),
    ("who", "who is online"),
    ("profile [NAME]", "ratings, best scores, wins and losses, dailies, bots beaten, and whether you are improving"),
    ("history [NAME] [--limit N] [--skip N]", "finished matches, newest first"),
    ("record MATCH", "a finished match as JSON, for arcade verify"),
    ("games", "what there is to play"),
    ("rules GAME", "how to play it"),
    ("whoami", "your name and key"),
    ("name NAME", "change your name"),
    ("link [CODE]", "get a code, or use one, to make a second key the same player"),
    ("keys", "your keys"),
    ("unlink FINGERPRINT", "remove one of your keys"),
    ("say TEXT", "chat"),
    ("ignore NAME", "see no chat or challenges from someone"),
    ("unignore NAME", "undo that"),
    ("erase-me --yes", "delete your name, keys and scores for good"),
    ("admin COMMAND...", "for moderators; admin help lists the commands"),
    ("help", "this list"),
];

/// `json` is known even when the command is bad, so that the error can be JSON too.
pub struct Invocation {
    pub json: bool,
    pub text: bool,
    pub command: Result<Command, Refusal>,
}

#[derive(Default)]
struct Parts {
    words: Vec<String>,
    flags: Vec<String>,
    opponent: Option<Opponent>,
    name: Option<Name>,
    limit: Option<u32>,
    skip: u32,
    day: Option<String>,
    /// Empty for this month.
    month: Option<String>,
}

pub fn too_long() -> Refusal {
    Refusal::new(Code::LineTooLong, format!("A line is at most {MAX_LINE_BYTES} bytes."))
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
    pub fn parse(line: &str, catalog: Catalog, today: Day) -> Self {
        let words: Vec<_> = command_line::words(line).collect();
        let verb_at = words.iter().take_while(|word| is_format(word)).count();
        let verb = words.get(verb_at).map(|verb| verb.text.to_lowercase());
        let arguments = trim_formats(words.get(verb_at + 1..).unwrap_or_default());
        let rest = command_line::as_typed(arguments);
        let is_chat = verb.as_deref() == Some("say") && !matches!(rest, "" | "--help");
        // Within chat, a flag is only text.
        let chat = if is_chat { arguments } else { &[] };
        let times = |words: &[Word], flag| words.iter().filter(|word| word.is_flag() && word.text == flag).count();
        let [json, text] = FORMAT_FLAGS.map(|flag| times(&words, flag) > times(chat, flag));
        let command = match verb.as_deref() {
            _ if line.len() > MAX_LINE_BYTES => Err(too_long()),
            _ if is_chat => Ok(Command::Do(Change::Say(rest.into()))),
            // Its words are an operator's, and are parsed as theirs are.
            Some("admin") => Ok(Command::Do(Change::Moderate(Moderation { line: rest.into(), json }))),
            _ => {
                let words = words.iter().filter(|word| !is_format(word)).map(|word| word.text.to_owned());
                Parts::of(words).and_then(|parts| parts.command(catalog, today))
            }
        };
        Self { json, text, command }
    }
}

impl Parts {
    fn of(words: impl Iterator<Item = String>) -> Result<Self, Refusal> {
        let mut parts = Self::default();
        let mut words = words.peekable();
        while let Some(word) = words.next() {
            if !word.starts_with("--") {
                parts.words.push(word);
                continue;
            }
            let mut value = || words.next().ok_or_else(|| Refusal::new(Code::Usage, format!("{word} needs a value.")));
            match word.as_str() {
                "--help" => return Ok(Self { words: vec!["help".into()], ..Self::default() }),
                "--name" => parts.name = Some(value()?.parse()?),
                "--limit" => {
                    let limit = value()?.parse::<u32>().ok().filter(|&limit| limit > 0);
                    let limit = limit.ok_or_else(|| Refusal::new(Code::Usage, "--limit takes a number, 1 or more."))?;
                    parts.limit = Some(limit.min(MAX_LIMIT));
                }
                "--skip" => {
                    let skip = value()?.parse();
                    parts.skip = skip.map_err(|_| Refusal::new(Code::Usage, "--skip takes a number, 0 or more."))?;
                }
                "--day" => parts.day = Some(value()?),
                "--month" => {
                    let is_month =
                        |word: &String| word.starts_with(|first: char| first.is_ascii_digit()) && word.len() > 2;
                    parts.month = Some(words.next_if(is_month).unwrap_or_default());
                }
                "--dare" => parts.oppose(Opponent::Dared(Whom::Anyone))?,
                "--with" => parts.oppose(Opponent::Companion(value()?.parse()?))?,
                "--solo" => parts.oppose(Opponent::Nobody)?,
                "--daily" => parts.oppose(Opponent::Daily)?,
                "--invite" => parts.oppose(Opponent::Invited)?,
                "--bot" => {
                    let level = words.next_if(|word| Level::named(word).is_some()).and_then(|word| Level::named(&word));
                    parts.oppose(Opponent::Bot(level.unwrap_or(Level::Normal)))?;
                }
                _ => {}
            }
            parts.flags.push(word);
        }
        Ok(parts)
    }

    fn oppose(&mut self, opponent: Opponent) -> Result<(), Refusal> {
        self.opponent = Some(match (self.opponent.take(), opponent) {
            (None, opponent) => opponent,
            (Some(Opponent::Dared(Whom::Anyone)), Opponent::Invited)
            | (Some(Opponent::Invited), Opponent::Dared(_)) => Opponent::Dared(Whom::Invited),
            _ => return refuse(Code::Usage, "Choose one of --bot, --solo, --daily, --invite, --dare and --with."),
        });
        Ok(())
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|given| given == flag)
    }

    /// The usage of the command that the first word names, once the flags are known to belong to it.
    fn usage(&self, verb: Option<&str>) -> Result<&'static str, Refusal> {
        let mut usages = COMMANDS.iter().map(|&(usage, _)| usage);
        let usage = match verb {
            None => "[--name NAME]",
            Some(verb) => usages.find(|usage| usage.split(' ').next() == Some(verb)).ok_or_else(|| {
                let message = format!("There is no command {}, and no shell here. Try: help.", quoted(verb));
                Refusal::new(Code::UnknownCommand, message)
            })?,
        };
        match self.flags.iter().find(|flag| !usage.split([' ', '[', ']']).any(|known| known == *flag)) {
            Some(flag) => refuse(Code::Usage, format!("{} does not belong here. Usage: {usage}", quoted(flag))),
            None => Ok(usage),
        }
    }

    fn command(&self, catalog: Catalog, today: Day) -> Result<Command, Refusal> {
        let verb = self.words.first().map(|verb| verb.to_lowercase());
        let usage = self.usage(verb.as_deref())?;
        let Some(verb) = verb else { return Ok(Command::Arcade(self.name.clone())) };
        let words: Vec<&str> = self.words[1..].iter().map(String::as_str).collect();
        if let ("learn", [] | [_]) = (verb.as_str(), &words[..]) {
            Ok(Command::Learn(words.first().map(|game| catalog.game(game)).transpose()?))
        } else if verb == "erase-me" && words.is_empty() {
            if !self.has("--yes") {
                return refuse(
                    Code::Usage,
                    "This deletes your name, keys and scores for good. To do it: erase-me --yes",
                );
            }
            Ok(Command::Do(Change::EraseSelf))
        } else if let Some(entrance) = self.entrance(&verb, &words, catalog)? {
            Ok(Command::Enter(entrance))
        } else if let Some(query) = self.query(&verb, &words, catalog, today)? {
            Ok(Command::Ask(query))
        } else if let Some(change) = change(&verb, &words)? {
            Ok(Command::Do(change))
        } else {
            refuse(Code::Usage, format!("Usage: {usage}"))
        }
    }

    fn entrance(&self, verb: &str, words: &[&str], catalog: Catalog) -> Result<Option<Entrance>, Refusal> {
        let play = |game, variant: &[&str], opponent| {
            let discipline = match opponent {
                Opponent::Daily => daily_of(catalog, game, variant.first().copied())?,
                _ => catalog.find(game, variant.first().copied())?,
            };
            let ranked = !self.has("--unranked");
            let opponent = offered(discipline, opponent, ranked)?;
            Ok::<_, Refusal>(Entrance::Play { discipline, opponent, ranked, name: self.name.clone() })
        };
        Ok(Some(match (verb, words) {
            ("play", [game, variant @ ..]) if variant.len() < 2 => {
                play(game, variant, self.opponent.clone().unwrap_or(Opponent::Anyone))?
            }
            ("challenge", [name, game, variant @ ..]) if variant.len() < 2 => {
                play(game, variant, Opponent::Challenged(name.to_string()))?
            }
            ("dare", [name, game, variant @ ..]) if variant.len() < 2 => {
                play(game, variant, Opponent::Dared(Whom::Named(name.to_string())))?
            }
            ("join", [code]) => Entrance::Join { code: InviteCode::typed(code), name: self.name.clone() },
            ("resume", []) => Entrance::Resume(None),
            ("resume", [code]) => Entrance::Resume(Some(ResumeCode::typed(code))),
            ("enter", [id]) => Entrance::Tournament { id: TournamentId::typed(id), name: self.name.clone() },
            ("watch", [id]) => Entrance::Watch(MatchId::typed(id)),
            ("replay", [id]) => Entrance::Replay(MatchId::typed(id)),
            _ => return Ok(None),
        }))
    }

    fn query(&self, verb: &str, words: &[&str], catalog: Catalog, today: Day) -> Result<Option<Query>, Refusal> {
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT);
        let name = words.first().map(|name| name.to_string());
        Ok(Some(match (verb, words) {
            ("top", [] | [_] | [_, _]) => {
                let named = BoardWords {
                    game: words.first().copied(),
                    variant: words.get(1).copied(),
                    daily: self.has("--daily"),
                    day: self.day.as_deref(),
                    month: self.month.as_deref(),
                    best: self.has("--best"),
                };
                let (board, filter) = named.find(catalog, today)?;
                Query::Top { board, filter, limit: self.limit.unwrap_or(TOP_FIVE) }
            }
            ("ratings", [game]) => Query::Ratings { game: catalog.game(game)?.about(), limit },
            ("live", []) => Query::Live,
            ("dares", []) => Query::Dares,
            ("tournaments", []) => Query::Tournaments,
            ("standings", [id]) => Query::Standings(TournamentId::typed(id)),
            ("news", []) => Query::News,
            ("dailies", []) => Query::Dailies(today),
            ("who", []) => Query::Who,
            ("profile", [] | [_]) => Query::Profile(name),
            ("history", [] | [_]) => Query::History { name, skip: self.skip, limit },
            ("record", [id]) => Query::Record(MatchId::typed(id)),
            ("review", [id]) => Query::Review(MatchId::typed(id)),
            ("games", []) => Query::Games,
            ("rules", [game]) => Query::Rules(catalog.find(game, None)?),
            ("whoami", []) => Query::Whoami,
            ("keys", []) => Query::Keys,
            ("help", _) => Query::Help,
            _ => return Ok(None),
        }))
    }
}

fn change(verb: &str, words: &[&str]) -> Result<Option<Change>, Refusal> {
    Ok(Some(match (verb, words) {
        ("name", [_, ..]) => Change::Rename(Naming::Chosen(words.join(" ").parse()?)),
        ("link", []) => Change::IssueLink,
        ("link", [code]) => Change::Link(LinkCode::typed(code)),
        ("decline", [code]) => Change::DeclineDare(InviteCode::typed(code)),
        ("unlink", [key]) => Change::Unlink(key.to_string()),
        ("ignore" | "unignore", [name]) => Change::Ignore { name: name.to_string(), ignored: verb == "ignore" },
        _ => return Ok(None),
    }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::CATALOG;

    #[test]
    fn flags_stand_anywhere() {
        for (line, expected) in [
            ("play memory 6 --bot hard --unranked --json", Level::Hard),
            ("--json --unranked --bot=easy PLAY Memory 6", Level::Easy),
            ("play --bot memory --json --unranked 6", Level::Normal),
        ] {
            let invocation = Invocation::parse(line, CATALOG, Day(0));
            assert!(invocation.json);
            let Ok(Command::Enter(Entrance::Play { discipline, opponent: Opponent::Bot(level), ranked, .. })) =
                invocation.command
            else {
                panic!("{line}");
            };
            assert_eq!((discipline.ids(), level, ranked), (("memory", "6"), expected, false));
        }
    }

    #[test]
    fn bad_commands_name_their_cause() {
        for (line, code, cause) in [
            ("bash -i", "unknown_command", "no command bash"),
            ("play chess", "unknown_game", "boat-race"),
            ("play memory 3", "unknown_variant", "2, 4, 6, 8, 10"),
            ("play memory 12", "unknown_variant", "no variant 12"),
            ("play boat-race --solo", "unsupported_mode", "no solo game"),
            ("play dungeon --with bo", "unsupported_mode", "one keyboard"),
            ("play dungeon --solo --bot", "usage", "Choose one"),
            ("play dungeon --daily --unranked", "usage", "never unranked"),
            ("play boat-race --dare", "unsupported_mode", "Try: boat-race oars"),
            ("dare bo memory 2", "unsupported_mode", "Try: memory 4"),
            ("play memory 4 --daily", "unsupported_mode", "Try: memory 6"),
            ("play memory --dare --solo", "usage", "Choose one"),
            ("top --daily --day tomorrow", "usage", "not a day"),
            ("top memory --month 2026-13", "usage", "not a month"),
            ("top --daily --month", "usage", "Choose one"),
            ("top --solo", "usage", "--solo does not belong"),
            ("top --limit x", "usage", "a number"),
            ("join", "usage", "join CODE"),
            ("name two words", "invalid_name", "one word"),
            (&"x".repeat(2000), "line_too_long", "1024"),
        ] {
            let refusal = Invocation::parse(line, CATALOG, Day(0)).command.err().unwrap();
            assert!(refusal.code.name() == code && refusal.message.contains(cause), "{line}: {refusal:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::base::testing::seeded())]
        #[test]
        fn any_line_parses_or_is_refused_in_clean_text(
            bytes: Vec<u8>,
            start in "(play|top|join|name|rules|challenge|) (memory|--bot|--name|--limit|--|) ?",
        ) {
            if let Err(refusal) = Invocation::parse(&(start + &String::from_utf8_lossy(&bytes)), CATALOG, Day(0)).command {
                prop_assert!(!refusal.message.contains(crate::base::text::is_invisible) && refusal.message.len() < 400);
            }
        }
    }
}
