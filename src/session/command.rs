//! What follows `ssh HOST`, or is typed at the prompt.
//!
//! Parsed by hand because flags stand anywhere, and `--bot` takes the next word only if that is a level.

use crate::calendar::Day;
use crate::code::{InviteCode, LinkCode, MatchId, ResumeCode};
use crate::game::{About, Catalog, Discipline, Level};
use crate::player::{Name, PlayerId};
use crate::refusal::{Refusal, refuse};
use crate::store::{Board, TOP_FIVE};
use crate::text::quoted;

pub const MAX_LINE_BYTES: usize = 1024;
const MAX_LIMIT: u32 = 100;
const DEFAULT_LIMIT: u32 = 20;

/// Each command's usage, which also says what flags it takes, and what it does.
pub const COMMANDS: &[(&str, &str)] = &[
    (
        "play GAME [VARIANT] [--bot [easy|normal|hard] | --solo | --daily | --invite | --with NAME] [--unranked] [--name NAME]",
        "play the next person who wants to, a bot, alone, a friend by invite, or a friend at your keyboard",
    ),
    ("join CODE [--name NAME]", "take up an invite"),
    ("challenge NAME GAME [VARIANT] [--unranked] [--name NAME]", "ask someone who is online for a match"),
    ("resume [CODE]", "return to your match; a guest needs their code"),
    ("watch MATCH", "follow a live match"),
    ("replay MATCH", "go through a finished match"),
    ("top [GAME [VARIANT]] [--limit N] [--daily]", "a leaderboard"),
    ("ratings GAME [--limit N]", "the strongest players"),
    ("live", "the matches being played"),
    ("who", "who is online"),
    ("profile [NAME]", "ratings, best scores, wins and losses"),
    ("history [NAME] [--limit N]", "finished matches"),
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
    ("help", "this list"),
];

#[derive(Clone)]
pub enum Opponent {
    Anyone,
    Bot(Level),
    Nobody,
    Daily,
    Invited,
    Companion(Name),
    Challenged(String),
}

/// A way into a match.
#[derive(Clone)]
pub enum Entrance {
    Play { discipline: Discipline, opponent: Opponent, ranked: bool },
    Join(InviteCode),
    Accept(PlayerId),
    Resume(Option<ResumeCode>),
    Watch(MatchId),
    Replay(MatchId),
}

impl Entrance {
    pub fn play(discipline: Discipline, opponent: Opponent) -> Self {
        Self::Play { discipline, opponent, ranked: true }
    }

    pub fn takes_a_new_seat(&self) -> bool {
        matches!(self, Self::Play { .. } | Self::Join(_) | Self::Accept(_))
    }
}

/// A command that prints and is done.
pub enum Errand {
    Top(Board, u32),
    Ratings(&'static About, u32),
    Live,
    Who,
    Profile(Option<String>),
    History(Option<String>, u32),
    Record(MatchId),
    Games,
    Rules(&'static About),
    Whoami,
    Name(Name),
    Link(Option<LinkCode>),
    Keys,
    Unlink(String),
    Say(String),
    Ignore(String, bool),
    Help,
}

pub enum Command {
    Arcade,
    Enter(Entrance),
    Run(Errand),
}

/// `json` is known even when the command is bad, so that the error can be JSON too.
pub struct Invocation {
    pub json: bool,
    pub text: bool,
    pub name: Option<Name>,
    pub command: Result<Command, Refusal>,
}

#[derive(Default)]
struct Parts {
    words: Vec<String>,
    flags: Vec<String>,
    opponent: Option<Opponent>,
    name: Option<Name>,
    limit: Option<u32>,
}

pub fn too_long() -> Refusal {
    Refusal::new("line_too_long", format!("A line is at most {MAX_LINE_BYTES} bytes."))
}

impl Invocation {
    pub fn parse(line: &str, catalog: Catalog) -> Self {
        let mut words = shlex::split(line).unwrap_or_else(|| line.split_whitespace().map(Into::into).collect());
        let [json, text] = ["--json", "--text"].map(|flag| words.extract_if(.., |word| word == flag).count() > 0);
        let parts = if line.len() > MAX_LINE_BYTES { Err(too_long()) } else { Parts::of(words) };
        let name = parts.as_ref().ok().and_then(|parts| parts.name.clone());
        Self { json, text, name, command: parts.and_then(|parts| parts.command(catalog)) }
    }
}

impl Parts {
    fn of(words: Vec<String>) -> Result<Self, Refusal> {
        let split = |word: String| match word.split_once('=').filter(|_| word.starts_with("--")) {
            Some((flag, value)) => vec![flag.to_owned(), value.to_owned()],
            None => vec![word],
        };
        let (mut parts, mut words) = (Self::default(), words.into_iter().flat_map(split).peekable());
        while let Some(word) = words.next() {
            if !word.starts_with("--") {
                parts.words.push(word);
                continue;
            }
            let mut value = || words.next().ok_or_else(|| Refusal::new("usage", format!("{word} needs a value.")));
            match word.as_str() {
                "--help" => return Ok(Self { words: vec!["help".into()], ..Self::default() }),
                "--name" => parts.name = Some(value()?.parse()?),
                "--limit" => {
                    let limit = value()?.parse::<u32>().ok().filter(|&limit| limit > 0);
                    let limit = limit.ok_or_else(|| Refusal::new("usage", "--limit takes a number, 1 or more."))?;
                    parts.limit = Some(limit.min(MAX_LIMIT));
                }
                "--with" => parts.oppose(Opponent::Companion(value()?.parse()?))?,
                "--solo" => parts.oppose(Opponent::Nobody)?,
                "--daily" => parts.oppose(Opponent::Daily)?,
                "--invite" => parts.oppose(Opponent::Invited)?,
                "--bot" => {
                    let level = Level::ALL
                        .iter()
                        .find(|level| words.next_if(|word| word.eq_ignore_ascii_case(level.name())).is_some());
                    parts.oppose(Opponent::Bot(level.copied().unwrap_or(Level::Normal)))?;
                }
                _ => {}
            }
            parts.flags.push(word);
        }
        Ok(parts)
    }

    fn oppose(&mut self, opponent: Opponent) -> Result<(), Refusal> {
        match self.opponent.replace(opponent) {
            Some(_) => refuse("usage", "Choose one of --bot, --solo, --daily, --invite and --with."),
            None => Ok(()),
        }
    }

    fn command(self, catalog: Catalog) -> Result<Command, Refusal> {
        let words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        let verb = words.first().map(|verb| verb.to_lowercase());
        let usage = match &verb {
            None => "[--name NAME]",
            Some(verb) => COMMANDS
                .iter()
                .map(|&(usage, _)| usage)
                .find(|usage| usage.split(' ').next() == Some(verb))
                .ok_or_else(|| {
                    Refusal::new(
                        "unknown_command",
                        format!("There is no command {}, and no shell here. Try: help.", quoted(verb)),
                    )
                })?,
        };
        if let Some(flag) = self.flags.iter().find(|flag| !usage.split([' ', '[', ']']).any(|known| known == *flag)) {
            return refuse("usage", format!("{} does not belong here. Usage: {usage}", quoted(flag)));
        }
        let Some(verb) = verb else { return Ok(Command::Arcade) };
        let ranked = !self.flags.iter().any(|flag| flag == "--unranked");
        let (limit, owned) = (self.limit.unwrap_or(DEFAULT_LIMIT), |word: &&str| word.to_string());
        let find = |game, variant: &[&str]| catalog.find(game, variant.first().copied());
        let enter = |entrance| Ok(Command::Enter(entrance));
        Ok(Command::Run(match (verb.as_str(), &words[1..]) {
            ("play", [game, variant @ ..]) if variant.len() < 2 => {
                return enter(play(find(game, variant)?, self.opponent.unwrap_or(Opponent::Anyone), ranked)?);
            }
            ("challenge", [name, game, variant @ ..]) if variant.len() < 2 => {
                return enter(play(find(game, variant)?, Opponent::Challenged(owned(name)), ranked)?);
            }
            ("join", [code]) => return enter(Entrance::Join(InviteCode::typed(code))),
            ("resume", code @ ([] | [_])) => {
                return enter(Entrance::Resume(code.first().map(|code| ResumeCode::typed(code))));
            }
            ("watch", [id]) => return enter(Entrance::Watch(MatchId::typed(id))),
            ("replay", [id]) => return enter(Entrance::Replay(MatchId::typed(id))),
            ("top", names @ ([] | [_] | [_, _])) => {
                let board = board(catalog, names.first().copied(), names.get(1).copied(), self.opponent.is_some())?;
                Errand::Top(board, self.limit.unwrap_or(TOP_FIVE))
            }
            ("ratings", [game]) => Errand::Ratings(catalog.game(game)?.about(), limit),
            ("live", []) => Errand::Live,
            ("who", []) => Errand::Who,
            ("profile", name @ ([] | [_])) => Errand::Profile(name.first().map(owned)),
            ("history", name @ ([] | [_])) => Errand::History(name.first().map(owned), limit),
            ("record", [id]) => Errand::Record(MatchId::typed(id)),
            ("games", []) => Errand::Games,
            ("rules", [game]) => Errand::Rules(catalog.game(game)?.about()),
            ("whoami", []) => Errand::Whoami,
            ("name", name @ [_, ..]) => Errand::Name(name.join(" ").parse()?),
            ("link", code @ ([] | [_])) => Errand::Link(code.first().map(|code| LinkCode::typed(code))),
            ("keys", []) => Errand::Keys,
            ("unlink", [key]) => Errand::Unlink(owned(key)),
            ("say", text @ [_, ..]) => Errand::Say(text.join(" ")),
            ("ignore" | "unignore", [name]) => Errand::Ignore(owned(name), verb == "ignore"),
            ("help", _) => Errand::Help,
            _ => return refuse("usage", format!("Usage: {usage}")),
        }))
    }
}

fn play(discipline: Discipline, opponent: Opponent, ranked: bool) -> Result<Entrance, Refusal> {
    let variant = discipline.variant;
    let lacks = |what| refuse("unsupported_mode", format!("{} has no {what}.", discipline.title()));
    let opponent = match opponent {
        Opponent::Nobody if !variant.solo => return lacks("solo game"),
        Opponent::Daily if !variant.daily => return lacks("daily challenge"),
        Opponent::Daily if !ranked => return refuse("usage", "A daily run is never unranked."),
        Opponent::Companion(_) if !variant.one_keyboard => return lacks("game for two at one keyboard"),
        // Where luck decides, one bot is as hard as another.
        Opponent::Bot(level) if !variant.bots.contains(&level) => match variant.bots {
            [only, ..] => Opponent::Bot(*only),
            [] => return lacks("bot"),
        },
        opponent => opponent,
    };
    Ok(Entrance::Play { discipline, opponent, ranked })
}

/// The leaderboard that some words name.
pub fn board(catalog: Catalog, game: Option<&str>, variant: Option<&str>, daily: bool) -> Result<Board, Refusal> {
    let discipline = match game {
        Some(game) => catalog.find(game, variant)?,
        None => catalog.daily().filter(|_| daily).unwrap_or(catalog.featured()),
    };
    match discipline.variant {
        variant if daily && !variant.daily => {
            refuse("unsupported_mode", format!("{} has no daily challenge.", discipline.title()))
        }
        variant if !variant.leaderboard => {
            refuse("unsupported_mode", format!("{} has no leaderboard.", discipline.title()))
        }
        _ => Ok(Board { discipline, day: daily.then(Day::today) }),
    }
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
            let invocation = Invocation::parse(line, CATALOG);
            assert!(invocation.json);
            let Ok(Command::Enter(Entrance::Play { discipline, opponent: Opponent::Bot(level), ranked })) =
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
            ("play chess", "unknown_game", "boat-race, memory, dungeon"),
            ("play memory 3", "unknown_variant", "2, 4, 6, 8, 10"),
            ("play memory 12", "unknown_variant", "no variant 12"),
            ("play boat-race --solo", "unsupported_mode", "no solo game"),
            ("play dungeon --with bo", "unsupported_mode", "one keyboard"),
            ("play dungeon --solo --bot", "usage", "Choose one"),
            ("play dungeon --daily --unranked", "usage", "never unranked"),
            ("top --solo", "usage", "--solo does not belong"),
            ("top --limit x", "usage", "a number"),
            ("join", "usage", "join CODE"),
            ("name two words", "invalid_name", "one word"),
            (&"x".repeat(2000), "line_too_long", "1024"),
        ] {
            let refusal = Invocation::parse(line, CATALOG).command.err().unwrap();
            assert!(refusal.code == code && refusal.message.contains(cause), "{line}: {refusal:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]
        #[test]
        fn any_line_parses_or_is_refused_in_clean_text(
            bytes: Vec<u8>,
            start in "(play|top|join|name|rules|challenge|) (memory|--bot|--name|--limit|--|) ?",
        ) {
            if let Err(refusal) = Invocation::parse(&(start + &String::from_utf8_lossy(&bytes)), CATALOG).command {
                prop_assert!(!refusal.message.contains(crate::text::is_invisible) && refusal.message.len() < 400);
            }
        }
    }
}
