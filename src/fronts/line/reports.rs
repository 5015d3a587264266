//! Each report as text and as JSON. The JSON is a promise: fields may only be added.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::printout::{Printout, listing};
use super::{deals, reviews, tournaments};
use crate::base::text::{count, listed, padded};
use crate::features::agenda::Profile;
use crate::features::boards::Score;
use crate::features::dailies::Streak;
use crate::features::ratings::Rated;
use crate::lobby::{Activity, Person};
use crate::model::{Fixture, Played, Player};
use crate::rules::{About, Discipline, Unit, Variant};
use crate::session::{Arcade, COMMANDS, Leaderboard, Report, words};

/// None for those that only the full screen asks for, or that have nothing to tell.
pub fn printout(report: &Report, arcade: &Arcade) -> Option<Printout> {
    Some(match report {
        Report::Done | Report::OwnBest(_) | Report::FreeName(_) | Report::Agenda(_) | Report::AbsentGuest(_) => {
            return None;
        }
        Report::Dailies(dailies) => deals::dailies(dailies, arcade.clock.time()),
        Report::Dares(dares) => deals::dares(dares, arcade.clock.time()),
        Report::Declined(dare) => {
            Printout::new(format!("You have declined {}'s dare.", dare.from), &deals::dare_json(dare))
        }
        Report::News(items) => deals::news(items),
        Report::Leaderboard(board) => leaderboard(board),
        Report::Ratings { game, entries } => ratings(game, entries),
        Report::Live { matches, recent } => live(matches, recent),
        Report::Who { online, people } => who(*online, people),
        Report::Profile { name, profile: found } => profile(name, found),
        Report::History { player: Some(player), matches } => history(player, matches),
        Report::History { player: None, .. } => Printout::new("No finished matches yet.", &json!({"matches": []})),
        Report::Record(record) => {
            let json = Printout::new("", record).json;
            Printout { text: json.clone(), json }
        }
        Report::Games(catalog) => games(catalog.disciplines().collect()),
        Report::Rules(discipline) => {
            let About { id, rules, moves, .. } = discipline.about();
            let json = json!({"game": id, "point": discipline.variant.point, "rules": rules, "moves": moves});
            Printout::new(words::rules(*discipline), &json)
        }
        Report::Review(reviewed) => reviews::printout(reviewed),
        Report::Whoami { name, key } => {
            let how = key.as_ref().map_or("a guest".into(), |key| format!("by the key {key}"));
            let json = json!({"name": name, "guest": key.is_none(), "fingerprint": key});
            Printout::new(format!("You are {name}, {how}."), &json)
        }
        Report::Keys(keys) => {
            let lines = keys.iter().map(|key| format!("{} added {}", key.fingerprint, key.added.day()));
            Printout::new(listing("", lines, "This key has not played yet."), &json!({"keys": keys}))
        }
        Report::Tournaments(all) => tournaments::list(all, arcade.clock.time()),
        Report::Standings(standings) => tournaments::standings(standings, arcade.clock.time()),
        Report::Erased => Printout::new("Your name, keys and scores are erased.", &json!({"erased": true})),
        Report::Moderated(output) => Printout { text: output.clone(), json: output.clone() },
        Report::Help => help(),
        Report::Said => Printout::new("Said.", &json!({"said": true})),
        Report::Ignoring { name, ignored } => {
            let text = format!("You {} ignore {name}.", if *ignored { "now" } else { "no longer" });
            Printout::new(text, &json!({"name": name, "ignored": ignored}))
        }
        Report::Link(code) => Printout::new(words::link_instructions(&arcade.address, code), &json!({"link": code})),
        Report::Unlinked(key) => Printout::new("The key is removed.", &json!({"removed": key})),
    })
}

pub fn leaderboard(&Leaderboard { board, filter, limit, ref entries }: &Leaderboard) -> Printout {
    #[derive(Serialize)]
    struct Json<'a> {
        game: &'a str,
        variant: &'a str,
        unit: Unit,
        #[serde(skip_serializing_if = "Option::is_none")]
        day: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        month: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        par: Option<f64>,
        entries: &'a [Score],
    }
    let (game, variant) = board.discipline.ids();
    let &Variant { unit, par, .. } = board.discipline.variant;
    let line = |entry: &Score| {
        let guest = if entry.guest { " (guest)" } else { "" };
        format!("{}. {} {}{guest}", entry.rank, padded(&entry.name, 12), unit.of(entry.score))
    };
    let mut heading = format!("Top {limit}: {}{}", board.title(), filter.label());
    heading.extend(par.map(|par| format!(" (par {par:.1})")));
    let month = filter.month.map(|month| month.to_string());
    let json = Json { game, variant, unit, day: board.day.map(|day| day.to_string()), month, par, entries };
    Printout::new(listing(&heading, entries.iter().map(line), "No scores yet."), &json)
}

fn ratings(game: &About, entries: &[Rated]) -> Printout {
    let lines = entries.iter().map(|entry| format!("{}. {} {}", entry.rank, padded(&entry.name, 12), entry.rating));
    let heading = format!("Ratings: {} (? is provisional)", game.title);
    Printout::new(listing(&heading, lines, "Nobody is rated yet."), &json!({"game": game.id, "entries": entries}))
}

fn live(matches: &[Arc<Fixture>], recent: &[Played]) -> Printout {
    let lines = matches.iter().map(|each| format!("{} {}: {}", each.id, each.discipline.title(), words::line_up(each)));
    let entries = matches.iter().map(|each| {
        let (game, variant) = each.discipline.ids();
        json!({"match": each.id, "game": game, "variant": variant, "players": each.names()})
    });
    let mut text = listing("", lines, "No match is being played.");
    if matches.is_empty() && !recent.is_empty() {
        let line =
            |each: &Played| format!("{} {}: {}", each.fixture.id, each.fixture.discipline.title(), words::gist(each));
        text += &format!("\n{}", listing("The latest results, for replay:", recent.iter().map(line), ""));
    }
    let recent: Value = recent.iter().map(played_json).collect();
    Printout::new(text, &json!({"matches": entries.collect::<Value>(), "recent": recent}))
}

fn who(online: usize, people: &[Person]) -> Printout {
    let is_busy = |person: &Person| person.activity == Activity::Playing;
    let players =
        people.iter().map(|each| json!({"name": each.player.name, "guest": each.player.guest, "busy": is_busy(each)}));
    let label = |each: &Person| format!("{}{}", each.player.name, if is_busy(each) { " (busy)" } else { "" });
    let text = format!("{online} online. {}", listed(people.iter().map(label)));
    Printout::new(text, &json!({"online": online, "players": players.collect::<Value>()}))
}

pub fn profile(name: &str, profile: &Profile) -> Printout {
    let mut lines = vec![format!("{name}: {}.", words::record_of(profile))];
    let mut ratings = Vec::new();
    let mut bests = Vec::new();
    for (about, rating) in &profile.ratings {
        lines.push(format!("{} rating: {rating}", about.title));
        ratings.push(json!({"game": about.id, "rating": rating.rating, "provisional": rating.provisional}));
    }
    for (discipline, best) in &profile.bests {
        let (game, variant) = discipline.ids();
        lines.push(format!(
            "Best at {}: {}, ranked {}.",
            discipline.title(),
            discipline.variant.unit.of(best.score),
            best.rank
        ));
        bests.push(json!({"game": game, "variant": variant, "score": best.score, "rank": best.rank}));
    }
    let mut bots_beaten = Vec::new();
    for (about, levels) in profile.bots_beaten.iter().filter(|(_, levels)| !levels.is_empty()) {
        lines.push(format!("Bots beaten at {}: {}.", about.title, listed(levels.iter().map(|level| level.name()))));
        bots_beaten.push(json!({"game": about.id, "levels": levels}));
    }
    let mut form = Vec::new();
    for each in &profile.form {
        lines.push(format!("Form at {}: {}.", each.game.title, words::form(each)));
        form.push(json!({"game": each.game.id, "unit": each.unit, "recent": each.recent,
                         "earlier": each.earlier, "matches": each.matches, "trend": each.trend()}));
    }
    let Profile { wins, losses, draws, dailies, .. } = profile;
    let Streak { runs, longest, .. } = dailies.streak;
    let streak = dailies.days_in_a_row();
    if runs > 0 {
        lines.push(format!(
            "{} played. Streak: {}, and at best {longest}.",
            count(runs, "daily run"),
            count(streak, "day")
        ));
    }
    let json = json!({"name": name, "wins": wins, "losses": losses, "draws": draws, "ratings": ratings, "bests": bests,
                      "streak": streak, "longest_streak": longest, "daily_runs": runs, "bots_beaten": bots_beaten,
                      "form": form,
                      "dailies": dailies.games.iter().map(deals::daily_json).collect::<Value>()});
    Printout::new(lines.join("\n"), &json)
}

fn played_json(Played { fixture, ending, at }: &Played) -> Value {
    let (game, variant) = fixture.discipline.ids();
    let result = &ending.result;
    json!({"match": fixture.id, "game": game, "variant": variant, "players": fixture.names(), "at": at,
           "reason": result.reason, "winner": result.winner, "scores": result.scores, "turns": result.turns})
}

fn history(player: &Player, matches: &[Played]) -> Printout {
    let lines = matches.iter().map(|played| {
        let (word, detail) = words::played(played, player.id);
        format!("{} {} {}: {word}, {detail}", played.fixture.id, played.at.day(), played.fixture.discipline.title())
    });
    let entries = matches.iter().map(played_json);
    Printout::new(
        listing("", lines, "No finished matches yet."),
        &json!({"name": player.name, "matches": entries.collect::<Value>()}),
    )
}

fn games(disciplines: Vec<Discipline>) -> Printout {
    let mut lines = Vec::new();
    let mut games = Vec::new();
    for variants in disciplines.chunk_by(|one, other| one.about().id == other.about().id) {
        let About { id, title, tagline, .. } = variants[0].about();
        lines.push(format!("{id}: {title}, {tagline}"));
        let describe = |&Discipline { variant, .. }: &Discipline| {
            let modes = [
                ("--bot", !variant.bots.is_empty()),
                ("--solo", variant.solo),
                ("--daily", variant.daily),
                ("--dare", variant.has_dares()),
                ("--with", variant.one_keyboard),
            ];
            let flags = listed(modes.iter().filter(|(_, offered)| *offered).map(|(flag, _)| flag));
            lines.push(format!("  {}: {} Also {flags}.", variant.id, variant.blurb));
            json!({"variant": variant.id, "bots": variant.bots, "solo": variant.solo, "daily": variant.daily,
                   "rated": variant.rated,
                   "dares": variant.has_dares()})
        };
        let default = Discipline::default_of(variants[0].game).variant.id;
        games.push(json!({"game": id, "title": title, "default": default,
                          "variants": variants.iter().map(describe).collect::<Value>()}));
    }
    Printout::new(lines.join("\n"), &json!({"games": games}))
}

fn help() -> Printout {
    let lines = COMMANDS.iter().map(|(usage, summary)| format!("{usage}\n    {summary}"));
    let footer = "Add --json to any command for JSON, or --text for line mode in a terminal. \
                  ssh -t opens the full screen.\n\
                  ssh -T HOST gives a prompt, which also takes accept, decline, rematch and quit. For JSON there: \
                  ssh -T HOST -- --json";
    let commands = COMMANDS.iter().map(|(usage, summary)| json!({"usage": usage, "summary": summary}));
    Printout::new(format!("{}\n{footer}", listing("", lines, "")), &json!({"commands": commands.collect::<Value>()}))
}
