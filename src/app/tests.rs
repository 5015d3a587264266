//! Sessions at random, with no front and no SSH between them and a real store.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use serde_json::Value;

use super::wiring::{fronts, session_hooks, sql_hooks};
use crate::base::clock::Clock;
use crate::base::refusal::{Code, Result};
use crate::config::Config;
use crate::db::{DATABASE_FILE, Store};
use crate::fronts::{Command, Invocation, Task};
use crate::games::CATALOG;
use crate::house::House;
use crate::lobby::{Front, WaitFor};
use crate::model::Connection;
use crate::rules::Chance;
use crate::session::{Arcade, Entrance, Event, Visitor, changes};
use crate::testing::test_seed;

const KEYS: [Option<&str>; 8] = [Some("ann"), Some("ann"), Some("bo"), Some("bo"), Some("cy"), Some("cy"), None, None];
const NAMES: [&str; 5] = ["ann", "bo", "cy", "zed", "kit"];
const LINES: [&str; 30] = [
    "play memory 2",
    "play memory 2 --name NAME",
    "play memory 2 --solo",
    "play memory 2 --solo --name NAME",
    "play memory 2 --bot --name NAME",
    "play memory 2 --invite --name NAME",
    "play memory 2 --with NAME --name NAME",
    "play dungeon --daily --name NAME",
    "play memory --dare --name NAME",
    "play memory --dare --invite",
    "dare NAME memory --name NAME",
    "decline CODE",
    "play chess --name NAME",
    "challenge NAME memory 2",
    "challenge NAME memory 2 --name NAME",
    "join CODE",
    "join CODE --name NAME",
    "resume",
    "resume CODE",
    "watch CODE",
    "name NAME",
    "say hello",
    "ignore NAME",
    "unignore NAME",
    "link",
    "link CODE",
    "unlink NAME",
    "accept",
    "rematch",
    "resign",
];

struct World {
    arcade: Arc<Arcade>,
    commands: &'static [Command],
    directory: tempfile::TempDir,
    /// Invites, link codes, resume codes and match ids that have been seen.
    codes: Vec<String>,
}

impl World {
    /// Nothing happens in it by itself: no bot moves, and no clock runs out.
    fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        let config =
            Config { bot_delay_ms: u32::MAX, turn_seconds: 0, reconnect_seconds: u32::MAX, ..Config::default() };
        let store = Arc::new(Store::open(directory.path(), CATALOG, Clock::movable(), sql_hooks()).unwrap());
        let address = config.listen[0].into();
        let arcade = Arc::new(Arcade::new(House::new(config, CATALOG).unwrap(), store, address, session_hooks()));
        Self { arcade, commands: &fronts().commands, directory, codes: vec!["WRONG".into()] }
    }

    async fn connect(&self, key: Option<&str>) -> Visitor {
        let probe = Arc::new(|| async {}.boxed());

        Visitor::admit(self.arcade.clone(), Connection::for_tests(key), Front::Prompt, probe, None).await.unwrap()
    }

    fn describe(&self) -> String {
        format!("{}\n{}", dump(&self.directory.path().join(DATABASE_FILE)), self.arcade.lobby.describe())
    }

    fn line(&self, chance: &mut Chance) -> String {
        let recent = &self.codes[self.codes.len().saturating_sub(3)..];
        let words = chance.pick(&LINES).unwrap().split(' ').map(|word| match word {
            "NAME" => chance.pick(&NAMES).unwrap().into(),
            "CODE" => chance.pick(recent).unwrap(),
            word => word.to_owned(),
        });
        words.collect::<Vec<_>>().join(" ")
    }

    fn read(&self, line: &str) -> Result<Task> {
        Invocation::parse(line, self.commands, CATALOG, self.arcade.clock.today()).task
    }

    async fn run(&mut self, visitor: &mut Visitor, line: &str) -> Result<()> {
        let challenger = visitor.challenges().first().map(|challenge| challenge.from.id);
        let task = match (line, challenger) {
            ("accept", Some(challenger)) => Task::Enter(Entrance::Accept(challenger)),
            ("rematch", _) => Task::Enter(Entrance::Rematch),
            ("resign", _) => {
                // A dare stands only after a move.
                drop(visitor.play("flip a1").await);
                visitor.resign().await?;
                self.read("whoami")?
            }
            _ => self.read(line)?,
        };
        for task in [task, self.read("dares")?] {
            match task {
                Task::Enter(entrance) => visitor.enter(entrance).await?,
                Task::Print(answer) => {
                    let json: Value = serde_json::from_str(&answer(visitor).await?.json).unwrap();
                    self.codes.extend(json["link"].as_str().or(json["dares"][0]["code"].as_str()).map(String::from));
                }
                Task::Arcade(_) | Task::Interact(_) => unreachable!("{line}"),
            }
        }
        if let Some(WaitFor::Invite(code)) = visitor.wait().map(|wait| &wait.whom) {
            self.codes.push(code.to_string());
        } else if let Some(code) = visitor.identity().resume_code().filter(|_| visitor.is_at_table()) {
            self.codes.push(code.to_string());
        }
        Ok(())
    }
}

/// Every row of every table. A match's expiry is left out: it moves on a moment after its player has left.
fn dump(file: &Path) -> String {
    let database = rusqlite::Connection::open(file).unwrap();
    let mut tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    let mut text = String::new();
    for table in tables.query_map([], |row| row.get::<_, String>(0)).unwrap() {
        let mut select = database.prepare(&format!("SELECT * FROM {}", table.unwrap())).unwrap();
        let mut columns: Vec<String> = select.column_names().map(Into::into).collect();
        columns.retain(|column| !["expires_at", "setup"].contains(&column.as_str()));
        let mut rows = select.raw_query();
        while let Some(row) = rows.next().unwrap() {
            text.extend(columns.iter().map(|column| format!("{:?} ", row.get_ref_unwrap(column.as_str()))));
        }
    }
    text
}

/// False if the session has been dismissed.
fn catch_up(visitor: &mut Visitor) -> bool {
    while let Some(event) = visitor.next_event(false).now_or_never() {
        if matches!(event, Event::Dismissed(_)) {
            return false;
        }
    }
    true
}

#[tokio::test(flavor = "multi_thread")]
async fn a_refusal_changes_nothing_and_the_sessions_of_a_key_agree() {
    let mut refusals = BTreeSet::new();
    for number in 0..10 {
        let mut world = World::new();
        let mut chance = test_seed(number).stream("commands", 0);
        let mut visitors = Vec::new();
        for key in KEYS {
            visitors.push(world.connect(key).await);
        }
        for _ in 0..150 {
            let index = chance.below(KEYS.len());
            if !catch_up(&mut visitors[index]) || chance.below(20) == 0 {
                visitors[index] = world.connect(KEYS[index]).await;
            }
            world.arcade.clock.skip(Duration::from_millis(300), false);
            let line = world.line(&mut chance);
            let before = world.describe();
            if let Err(refusal) = world.run(&mut visitors[index], &line).await {
                assert_eq!(world.describe(), before, "seed {number}: {line}: {refusal}");
                refusals.insert(refusal.code.name());
            }
            let mut players = HashMap::new();
            for visitor in &mut visitors {
                let identity = visitor.identity();
                let Some(key) = identity.key().filter(|_| catch_up(visitor)) else { continue };
                let player = identity.player().cloned();
                assert_eq!(players.entry(key.to_owned()).or_insert(player.clone()), &player, "seed {number}: {line}");
                assert_eq!(world.arcade.store.find_key_owner(key.into()).await.unwrap(), identity.id());
            }
        }
    }
    for code in [Code::NameTaken, Code::AlreadyPlaying, Code::OwnMatch, Code::OpponentLeft, Code::KeyHasMatches] {
        assert!(refusals.contains(code.name()), "{code:?} was never tried: {refusals:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_command_is_finished_though_its_session_is_cut_off() {
    let mut world = World::new();
    let mut ann = world.connect(Some("ann")).await;
    let mut laptop = world.connect(Some("laptop")).await;
    world.run(&mut ann, "link").await.unwrap();
    let link = format!("link {}", world.codes[1]);
    world.run(&mut laptop, &link).await.unwrap();
    // Polled once and dropped, as when its channel closes.
    let _ = ann.change(changes::unlink(ann.session(), "laptop".into())).now_or_never();
    drop(ann);
    while !matches!(laptop.next_event(false).await, Event::Dismissed(_)) {}
    assert_eq!(world.arcade.store.find_key_owner("laptop".into()).await, Ok(None));
}

#[tokio::test(flavor = "multi_thread")]
async fn no_flood_of_other_news_loses_a_seat_or_reorders_a_departure() {
    let mut world = World::new();
    let mut ann = world.connect(Some("ann")).await;
    let mut bo = world.connect(Some("bo")).await;
    for _ in 0..3000 {
        world.run(&mut ann, "play memory").await.unwrap();
        ann.step_away();
        world.arcade.lobby.announce("hello");
    }
    world.run(&mut ann, "play memory").await.unwrap();
    world.run(&mut bo, "play memory").await.unwrap();
    catch_up(&mut ann);
    assert!(ann.is_playing() && bo.is_playing());
}
