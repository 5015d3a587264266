//! The commands that print and are done.

use serde_json::{Value, json};

use crate::game::{About, Discipline, Record};
use crate::player::Player;
use crate::refusal::Refusal;
use crate::session::command::{COMMANDS, Errand};
use crate::session::visitor::Visitor;
use crate::session::words::{self, Report, listing};
use crate::store::{Naming, Played, Profile, StoredMatch};
use crate::text::{listed, padded};

const MAX_LISTED: usize = 200;

pub async fn run(visitor: &mut Visitor, errand: Errand) -> Result<Report, Refusal> {
    let arcade = visitor.arcade.clone();
    let (store, lobby) = (&arcade.store, &arcade.lobby);
    Ok(match errand {
        Errand::Top(board, limit) => words::leaderboard(board, limit, &store.top(board, limit).await?),
        Errand::Ratings(about, limit) => {
            let entries = store.ratings(about.id, limit).await?;
            let lines =
                entries.iter().map(|entry| format!("{}. {} {}", entry.rank, padded(&entry.name, 12), entry.rating));
            let heading = format!("Ratings: {} (? is provisional)", about.title);
            Report::new(
                listing(&heading, lines, "Nobody is rated yet."),
                &json!({"game": about.id, "entries": entries}),
            )
        }
        Errand::Live => {
            let live = lobby.ask(|hall| hall.directory.watchable(MAX_LISTED)).await?;
            let lines =
                live.iter().map(|each| format!("{} {}: {}", each.id, each.discipline.title(), words::line_up(each)));
            let matches = live.iter().map(|each| {
                let (game, variant) = each.discipline.ids();
                json!({"match": each.id, "game": game, "variant": variant, "players": each.names()})
            });
            Report::new(
                listing("", lines, "No match is being played."),
                &json!({"matches": matches.collect::<Value>()}),
            )
        }
        Errand::Who => {
            let (online, people) = lobby.ask(|hall| (hall.roster.headcount(), hall.roster.people(MAX_LISTED))).await?;
            let players = people.iter().map(|player| json!({"name": player.name, "guest": player.guest}));
            let text = format!("{online} online. {}", listed(people.iter().map(|player| &player.name)));
            Report::new(text, &json!({"online": online, "players": players.collect::<Value>()}))
        }
        Errand::Profile(name) => match subject(visitor, name).await? {
            Some(player) => profile(&player.name, &store.profile(player.id).await?),
            None => profile(store.free_name(visitor.suggested_name()).await?.as_str(), &Profile::default()),
        },
        Errand::History(name, limit) => match subject(visitor, name).await? {
            Some(player) => history(&player, &store.history(player.id, 0, limit).await?),
            None => Report::new("No finished matches yet.", &json!({"matches": []})),
        },
        Errand::Record(id) => record(visitor.finished_match(id).await?),
        Errand::Games => games(arcade.catalog.disciplines().collect()),
        Errand::Rules(about) => {
            Report::new(words::rules(about), &json!({"game": about.id, "rules": about.rules, "moves": about.moves}))
        }
        Errand::Whoami => whoami(visitor).await?,
        Errand::Name(name) => {
            visitor.take_name(Naming::Chosen(name)).await?;
            whoami(visitor).await?
        }
        Errand::Link(None) => {
            let code = visitor.issue_link().await?;
            Report::new(words::link_instructions(&arcade.address, &code), &json!({"link": code}))
        }
        Errand::Link(Some(code)) => {
            visitor.redeem_link(code).await?;
            whoami(visitor).await?
        }
        Errand::Keys => {
            let keys = visitor.keys().await?;
            let lines = keys.iter().map(|key| format!("{} added {}", key.fingerprint, key.added.day()));
            Report::new(listing("", lines, "This key has not played yet."), &json!({"keys": keys}))
        }
        Errand::Unlink(key) => {
            visitor.unlink(key.clone()).await?;
            Report::new("The key is removed.", &json!({"removed": key}))
        }
        Errand::Say(text) => visitor.say(&text).await.map(|()| Report::new("Said.", &json!({"said": true})))?,
        Errand::Ignore(name, ignored) => {
            let Player { id, name, .. } = store.find_player(&name).await?;
            visitor.set_ignored(id, ignored).await?;
            let text = format!("You {} ignore {name}.", if ignored { "now" } else { "no longer" });
            Report::new(text, &json!({"name": name, "ignored": ignored}))
        }
        Errand::Help => help(),
    })
}

/// The player who is named, or else the visitor's own.
async fn subject(visitor: &Visitor, name: Option<String>) -> Result<Option<Player>, Refusal> {
    match name {
        Some(name) => visitor.arcade.store.find_player(&name).await.map(Some),
        None => Ok(visitor.player().cloned()),
    }
}

async fn whoami(visitor: &Visitor) -> Result<Report, Refusal> {
    let name = match visitor.player() {
        Some(player) => player.name.clone(),
        None => visitor.arcade.store.free_name(visitor.suggested_name()).await?.to_string(),
    };
    let key = visitor.key().ok();
    let text = format!("You are {name}, {}.", key.as_ref().map_or("a guest".into(), |key| format!("by the key {key}")));
    Ok(Report::new(text, &json!({"name": name, "guest": key.is_none(), "fingerprint": key})))
}

fn profile(name: &str, profile: &Profile) -> Report {
    let mut lines = vec![format!("{name}: {}.", words::record_of(profile))];
    let (mut ratings, mut bests) = (Vec::new(), Vec::new());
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
    let Profile { wins, losses, draws, .. } = profile;
    let json =
        json!({"name": name, "wins": wins, "losses": losses, "draws": draws, "ratings": ratings, "bests": bests});
    Report::new(lines.join("\n"), &json)
}

fn history(player: &Player, matches: &[Played]) -> Report {
    let lines = matches.iter().map(|played| {
        let (word, detail) = words::played(played, player.id);
        format!("{} {} {}: {word}, {detail}", played.fixture.id, played.at.day(), played.fixture.discipline.title())
    });
    let entries = matches.iter().map(|Played { fixture, ending, at }| {
        let ((game, variant), result) = (fixture.discipline.ids(), &ending.result);
        json!({"match": fixture.id, "game": game, "variant": variant, "players": fixture.names(), "at": at,
               "reason": result.reason, "winner": result.winner, "scores": result.scores, "turns": result.turns})
    });
    Report::new(
        listing("", lines, "No finished matches yet."),
        &json!({"name": player.name, "matches": entries.collect::<Value>()}),
    )
}

fn record(StoredMatch { fixture, header, entries, ending }: StoredMatch) -> Report {
    let record =
        ending.map(|end| Record::new(fixture.id.as_str(), &header, fixture.names(), entries, (end.result, end.digest)));
    let json = Report::new("", &record).json;
    Report { text: json.clone(), json }
}

fn games(disciplines: Vec<Discipline>) -> Report {
    let (mut lines, mut games) = (Vec::new(), Vec::new());
    for variants in disciplines.chunk_by(|one, other| one.about().id == other.about().id) {
        let About { id, title, tagline, .. } = variants[0].about();
        lines.push(format!("{id}: {title}, {tagline}"));
        let describe = |&Discipline { variant, .. }: &Discipline| {
            let modes = [
                ("--bot", !variant.bots.is_empty()),
                ("--solo", variant.solo),
                ("--daily", variant.daily),
                ("--with", variant.one_keyboard),
            ];
            let flags = listed(modes.iter().filter(|(_, offered)| *offered).map(|(flag, _)| flag));
            lines.push(format!("  {}: {} Also {flags}.", variant.id, variant.blurb));
            json!({"variant": variant.id, "bots": variant.bots, "solo": variant.solo, "daily": variant.daily, "rated": variant.rated})
        };
        let default = Discipline::default_of(variants[0].game).variant.id;
        games.push(json!({"game": id, "title": title, "default": default, "variants": variants.iter().map(describe).collect::<Value>()}));
    }
    Report::new(lines.join("\n"), &json!({"games": games}))
}

fn help() -> Report {
    let lines = COMMANDS.iter().map(|(usage, summary)| format!("{usage}\n    {summary}"));
    let footer = "Add --json to any command for JSON, or --text for line mode in a terminal. ssh -t opens the full screen.\n\
                  ssh -T HOST gives a prompt, which also takes accept, decline, rematch and quit. For JSON there: ssh -T HOST -- --json";
    let commands = COMMANDS.iter().map(|(usage, summary)| json!({"usage": usage, "summary": summary}));
    Report::new(format!("{}\n{footer}", listing("", lines, "")), &json!({"commands": commands.collect::<Value>()}))
}
