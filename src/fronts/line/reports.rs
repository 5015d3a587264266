//! The answers to the core's commands, as text and as JSON. The JSON is a promise: fields may only be added.

use serde_json::{Value, json};

use super::hooks::{LineHooks, WayToPlay};
use super::printout::{Printout, listing};
use crate::base::text::listed;
use crate::config::PublicAddress;
use crate::fronts::shared::sentences;
use crate::lobby::{Activity, OnlinePlayer};
use crate::model::{LinkCode, Played, Player, Side, fields, label};
use crate::players::LinkedKey;
use crate::rules::{About, Catalog, Record, Variant};
use crate::session::{History, Live, Profile, Who, Whoami};

pub fn record(record: &Record) -> Printout {
    Printout::same(Printout::new("", record).json)
}

pub fn rules(variant: Variant) -> Printout {
    let About { id, rules, moves, .. } = variant.about();
    let json = json!({"game": id, "point": variant.point, "rules": rules, "moves": moves});
    Printout::new(sentences::rules(variant), &json)
}

pub fn whoami(Whoami { name, key, program }: &Whoami) -> Printout {
    let how = key.as_ref().map_or("a guest".into(), |key| format!("by the key {key}"));
    let json = json!({"name": name, "guest": key.is_none(), "program": program, "fingerprint": key});
    Printout::new(format!("You are {}, {how}.", label(name, *program)), &json)
}

pub fn keys(keys: &[LinkedKey]) -> Printout {
    let lines = keys.iter().map(|key| format!("{} added {}", key.fingerprint, key.added.day()));
    Printout::new(listing("", lines, "This key has not played yet."), &json!({"keys": keys}))
}

pub fn link(code: &LinkCode, address: &PublicAddress) -> Printout {
    Printout::new(sentences::link_instructions(address, code), &json!({"link": code}))
}

pub fn ignoring(name: &str, ignored: bool) -> Printout {
    let text = format!("You {} ignore {name}.", if ignored { "now" } else { "no longer" });
    Printout::new(text, &json!({"name": name, "ignored": ignored}))
}

pub fn live(Live { matches, recent }: &Live, hooks: &[&dyn LineHooks]) -> Printout {
    let lines =
        matches.iter().map(|each| format!("{} {}: {}", each.id, each.variant.title(), sentences::line_up(each)));
    let entries = matches.iter().map(|each| {
        let (game, variant) = each.variant.ids();
        json!({"match": each.id, "game": game, "variant": variant, "players": each.names()})
    });
    let mut text = listing("", lines, "No match is being played.");
    if matches.is_empty() && !recent.is_empty() {
        let line = |each: &Played| {
            format!(
                "{} {}: {}",
                each.fixture.id,
                each.fixture.variant.title(),
                sentences::gist(&each.fixture, &each.ending)
            )
        };
        text += &format!("\n{}", listing("The latest results, for replay:", recent.iter().map(line), ""));
    }
    let recent: Value = recent.iter().map(|played| played_json(played, hooks)).collect();
    Printout::new(text, &json!({"matches": entries.collect::<Value>(), "recent": recent}))
}

pub fn who(Who { online, people }: &Who) -> Printout {
    let is_busy = |person: &OnlinePlayer| person.activity == Activity::Playing;
    let players = people.iter().map(|each| {
        let Player { name, guest, program, .. } = &each.player;
        json!({"name": name, "guest": guest, "program": program, "busy": is_busy(each)})
    });
    let in_words = |each: &OnlinePlayer| each.player.label() + if is_busy(each) { " (busy)" } else { "" };
    let text = format!("{online} online. {}", listed(people.iter().map(in_words)));
    Printout::new(text, &json!({"online": online, "players": players.collect::<Value>()}))
}

pub fn profile(Profile { name, program, results, sections }: &Profile) -> Printout {
    let mut lines = vec![format!("{}: {}.", label(name, *program), sentences::record_of(results))];
    let mut json =
        fields(json!({"name": name, "wins": results.wins, "losses": results.losses, "draws": results.draws}));
    json.insert("program".into(), (*program).into());
    for section in sections {
        lines.extend(section.sentences.clone());
        json.extend(section.fields.clone());
    }
    Printout::new(lines.join("\n"), &json)
}

pub fn played_json(Played { fixture, ending, at }: &Played, hooks: &[&dyn LineHooks]) -> Value {
    let (game, variant) = fixture.variant.ids();
    let result = &ending.result;
    let kinds: Vec<_> = fixture.seats.iter().map(Side::kind).collect();
    let mut json = fields(json!({
        "match": fixture.id, "game": game, "variant": variant, "players": fixture.names(), "kinds": kinds, "at": at,
        "reason": result.reason, "winner": result.winner, "scores": result.scores, "turns": result.turns,
    }));
    json.extend(hooks.iter().flat_map(|hook| hook.fields_of_played(fixture)));
    json.into()
}

pub fn history(History { player, matches }: &History, hooks: &[&dyn LineHooks]) -> Printout {
    let Some(player) = player else { return Printout::new("No finished matches yet.", &json!({"matches": []})) };
    let lines = matches.iter().map(|played| {
        let (word, detail) = sentences::played(played, player.id);
        format!("{} {} {}: {word}, {detail}", played.fixture.id, played.at.day(), played.fixture.variant.title())
    });
    let entries = matches.iter().map(|played| played_json(played, hooks));
    Printout::new(
        listing("", lines, "No finished matches yet."),
        &json!({"name": player.name, "matches": entries.collect::<Value>()}),
    )
}

pub fn games(catalog: Catalog, ways: &[WayToPlay]) -> Printout {
    let variants: Vec<_> = catalog.variants().collect();
    let mut lines = Vec::new();
    let mut games = Vec::new();
    for variants in variants.chunk_by(|one, other| one.about().id == other.about().id) {
        let About { id, title, tagline, .. } = variants[0].about();
        lines.push(format!("{id}: {title}, {tagline}"));
        let describe = |variant: &Variant| {
            let mut modes = vec![("--bot", !variant.bots.is_empty()), ("--solo", variant.solo)];
            modes.extend(ways.iter().map(|way| (way.flag, (way.suits)(variant))));
            modes.push(("--with", variant.one_keyboard));
            let flags = listed(modes.iter().filter(|(_, offered)| *offered).map(|(flag, _)| flag));
            lines.push(format!("  {}: {} Also {flags}.", variant.id, variant.blurb));
            let mut json =
                json!({"variant": variant.id, "bots": variant.bots, "solo": variant.solo, "rated": variant.rated});
            for way in ways {
                json[way.field] = (way.suits)(variant).into();
            }
            json
        };
        let default = Variant::default_of(variants[0].game).id;
        games.push(json!({"game": id, "title": title, "default": default,
                          "variants": variants.iter().map(describe).collect::<Value>()}));
    }
    Printout::new(lines.join("\n"), &json!({"games": games}))
}

/// Each is a usage and a summary.
pub fn help(commands: &[(&str, &str)]) -> Printout {
    let lines = commands.iter().map(|(usage, summary)| format!("{usage}\n    {summary}"));
    let footer = "Add --json to any command for JSON, or --text for line mode in a terminal. \
                  ssh -t opens the full screen.\n\
                  ssh -T HOST gives a prompt, which also takes accept, decline, rematch and quit. For JSON there: \
                  ssh -T HOST -- --json";
    let commands = commands.iter().map(|(usage, summary)| json!({"usage": usage, "summary": summary}));
    Printout::new(format!("{}\n{footer}", listing("", lines, "")), &json!({"commands": commands.collect::<Value>()}))
}
