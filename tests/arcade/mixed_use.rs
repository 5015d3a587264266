//! Every feature, mixed at random with every chore. A chore changes only what it names, and strands nothing.

use std::collections::{BTreeSet, HashSet};

use nix::sys::signal::Signal;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rusqlite::OptionalExtension;

use crate::support::{Arcade, Line, eventually, finish, key_of, play_out};
use crate::tournaments::create;

const SEEDS: u64 = 3;
const ROUNDS: usize = 4;
const USERS: [&str; 4] = ["ann", "bo", "cy", "di"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Duel,
    OpenDare,
    NamedDare,
    Daily,
    Tournament,
    NextDay,
    Ban,
    Unban,
    Ignore,
    Mute,
    Rename,
    Erase,
    Link,
    Prune,
    Restore,
}

use Step::*;

const STEPS: [Step; 15] = [
    Duel, OpenDare, NamedDare, Daily, Tournament, NextDay, Ban, Unban, Ignore, Mute, Rename, Erase, Link, Prune,
    Restore,
];

/// For each kind of fact: whose it is, who else it concerns, and what it says.
const FACTS: [(&str, &str); 11] = [
    ("name", "SELECT player_id, 0, name FROM keys JOIN players ON players.id = player_id"),
    ("key", "SELECT player_id, 0, fingerprint FROM keys"),
    ("score", "SELECT player_id, 0, json_array(id, score) FROM scores"),
    ("rating", "SELECT player_id, 0, json_array(game, rating) FROM ratings"),
    ("streak", "SELECT player_id, 0, json_array(last_day, length) FROM streaks"),
    ("news", "SELECT player_id, 0, json_array(id, detail) FROM news"),
    ("ignore", "SELECT player_id, ignored_id, '' FROM ignores"),
    ("sanction", "SELECT player_id, 0, kind FROM sanctions"),
    ("dare", "SELECT from_id, coalesce(to_id, 0), code FROM dares WHERE state = 'waiting'"),
    (
        "entry",
        "SELECT player_id, 0, code FROM entrants JOIN tournaments ON tournaments.id = tournament_id
               WHERE closed_at IS NULL",
    ),
    ("match", "SELECT player_id, 0, json_array(match_id, verdict) FROM seats"),
];

/// Each of these finds something that must never be.
const FAULTS: [(&str, &str); 6] = [
    ("a broken foreign key", "SELECT 1 FROM pragma_foreign_key_check"),
    (
        "a dare that waits for, or from, nobody",
        "SELECT 1 FROM dares WHERE state IN ('running', 'waiting', 'taken')
      AND (from_id NOT IN able OR to_id NOT IN able OR from_id = to_id OR state != 'waiting')",
    ),
    (
        "an entry that nobody can use",
        "SELECT 1 FROM entrants JOIN tournaments ON tournaments.id = tournament_id
      WHERE closed_at IS NULL AND player_id NOT IN able",
    ),
    (
        "half a dare",
        "SELECT 1 FROM matches JOIN seats ON match_id = id WHERE format = 'dare' AND verdict IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM dares WHERE id IN (first_run, second_run))",
    ),
    ("a deal without a run", "SELECT 1 FROM deals WHERE NOT EXISTS (SELECT 1 FROM matches WHERE deal_id = deals.id)"),
    ("a rating without a key", "SELECT 1 FROM ratings WHERE player_id NOT IN (SELECT player_id FROM keys)"),
];
const ABLE: &str =
    "WITH able AS (SELECT player_id FROM keys EXCEPT SELECT player_id FROM sanctions WHERE kind = 'ban')";

type Fact = (&'static str, [i64; 2], String);

impl Step {
    /// The kinds of fact that a chore may change, of the players whom it names. None for a feature.
    fn may_change(self) -> Option<&'static [&'static str]> {
        Some(match self {
            Duel | OpenDare | NamedDare | Daily | Tournament | NextDay => return None,
            Ban => &["sanction", "dare", "entry"],
            Unban | Mute => &["sanction"],
            Ignore => &["ignore"],
            Rename => &["name"],
            Erase => {
                &["name", "key", "score", "rating", "streak", "news", "ignore", "sanction", "dare", "entry", "record"]
            }
            Link => &["name", "key", "news", "ignore", "dare", "entry", "record"],
            Prune => &["match"],
            Restore => &[],
        })
    }
}

struct World {
    arcade: Arcade,
    chance: ChaCha8Rng,
    days: i64,
    /// How far the date has been set ahead of that day's noon, so that a restart does not set it back.
    minutes: u32,
    tournament: String,
    /// Counts the names and keys that have been made up.
    made: u32,
}

impl World {
    fn new(seed: u64) -> Self {
        let arcade = Arcade::at_noon("");
        let tournament = create(&arcade, "boat-race --for 12h");
        Self { arcade, chance: ChaCha8Rng::seed_from_u64(seed), days: 1, minutes: 0, tournament, made: 0 }
    }

    /// The id and name of a user's player, who is made if there is none.
    async fn player(&self, user: &str) -> (i64, String) {
        let key = key_of(user).public_key().fingerprint(Default::default()).to_string();
        let sql = "SELECT players.id, name FROM keys JOIN players ON players.id = player_id WHERE fingerprint = ?";
        loop {
            match self.arcade.database().query_row(sql, [&key], |row| row.try_into()).optional().unwrap() {
                Some(player) => return player,
                None => drop(self.arcade.ssh(user, &format!("name {user}")).await.ok()),
            }
        }
    }

    fn facts(&self) -> BTreeSet<Fact> {
        let database = self.arcade.database();
        let mut facts = BTreeSet::new();
        for (kind, sql) in FACTS {
            let read = |row: &rusqlite::Row| Ok((kind, [row.get(0)?, row.get(1)?], row.get(2)?));
            facts.extend(database.prepare(sql).unwrap().query_map([], read).unwrap().map(Result::unwrap));
        }
        for mut player in self.arcade.admin("player list --json").json()["players"].as_array().unwrap().clone() {
            let name = player["name"].take();
            let id = self.arcade.query(&format!("SELECT id FROM players WHERE name = '{}'", name.as_str().unwrap()));
            facts.insert(("record", [id, 0], player.to_string()));
        }
        facts
    }

    /// None if it is refused, as for a banned player.
    async fn begin(&self, user: &str, command: &str) -> Option<Line> {
        let mut line = self.arcade.line(user, command).await;
        loop {
            match line.next().await["event"].as_str().unwrap() {
                "error" => return None,
                "state" | "waiting" => return Some(line),
                _ => {}
            }
        }
    }

    async fn run_alone(&mut self, user: &str, command: &str) -> Option<()> {
        let mut line = self.begin(user, command).await?;
        if self.chance.random_ratio(1, 5) {
            line.say("resign").await;
            line.until("end").await;
        } else {
            line.finish().await;
        }
        Some(())
    }

    async fn duel(&mut self, [one, other]: [&str; 2]) -> Option<()> {
        let mut host = self.arcade.line(one, "play boat-race --invite").await;
        let waiting = Some(host.next().await).filter(|event| event["event"] == "waiting")?;
        let guest = self.begin(other, &format!("join {}", waiting["invite"].as_str().unwrap())).await?;
        host.until("state").await;
        finish(&mut [host, guest]).await;
        Some(())
    }

    async fn tournament_match(&mut self, users: [&str; 2]) -> Option<()> {
        let enter = format!("enter {}", self.tournament);
        let mut pair = [self.begin(users[0], &enter).await?, self.begin(users[1], &enter).await?];
        // Past any wait for an earlier forfeit.
        self.arcade.admin("skip-time 5min --wall-only").ok();
        self.minutes += 5;
        for line in pair.iter_mut().filter(|line| line.state.is_null()) {
            line.until("state").await;
        }
        play_out(&mut pair, self.chance.random_range(0..8)).await;
        pair[1].say("resign").await;
        pair[0].until("end").await;
        Some(())
    }

    async fn next_day(&mut self) {
        self.days += 1;
        self.minutes = 0;
        self.arcade.skip_to_noon(1);
        let is_closed = async || self.arcade.query::<bool>("SELECT min(closed_at IS NOT NULL) FROM tournaments");
        eventually("the tournament has ended", is_closed).await;
        self.arcade.json("onlooker", "news").await;
        self.tournament = create(&self.arcade, "boat-race --for 12h");
    }

    /// A second key that has a name, a place in the tournament and perhaps a dare waiting, but no match.
    async fn new_key(&mut self, darer: &str) -> String {
        self.made += 1;
        let user = format!("spare{}", self.made);
        self.begin(&user, &format!("enter {}", self.tournament)).await;
        self.arcade.until_metric("sessions", 0).await;
        self.run_alone(darer, &format!("dare {user} boat-race oars")).await;
        user
    }

    async fn link(&self, user: &str, spare: &str) -> Option<()> {
        let issued = self.arcade.line(user, "link").await.next().await;
        let code = issued["link"].as_str()?;
        self.arcade.ssh(spare, &format!("link {code}")).await.ok();
        Some(())
    }

    async fn back_up_and_restore(&mut self) {
        self.arcade.admin("backup saved.tar").ok();
        self.arcade.stop(Signal::SIGTERM).await;
        std::fs::remove_dir_all(self.arcade.path("")).unwrap();
        self.arcade.admin("restore saved.tar").ok();
        self.arcade.boot();
        self.arcade.skip_to_noon(self.days);
        self.minutes += 10;
        self.arcade.skip(&format!("{}min", self.minutes));
    }

    /// Says whether it was carried out, and not refused.
    async fn take(&mut self, step: Step) -> bool {
        let users: [&str; 2] = USERS.sample_array(&mut self.chance).unwrap();
        let [user, other] = users;
        let (id, name) = self.player(user).await;
        let (_, others_name) = self.player(other).await;
        let mut named = vec![id];
        let mut spare = String::new();
        if step == Link {
            spare = self.new_key(other).await;
            named.push(self.player(&spare).await.0);
        }
        let before = self.facts();
        let order = |line: String| (self.arcade.admin(&line).status == 0).then_some(());
        let done = match step {
            Duel => self.duel(users).await,
            OpenDare => self.run_alone(user, "play boat-race oars --dare").await,
            NamedDare => self.run_alone(user, &format!("dare {others_name} boat-race oars")).await,
            Daily => self.run_alone(user, "play boat-race --daily").await,
            Tournament => self.tournament_match(users).await,
            Ban => order(format!("ban {name}")),
            Unban => {
                let banned = before.iter().filter(|(kind, _, text)| (*kind, text.as_str()) == ("sanction", "ban"));
                named = banned.map(|(_, [player, _], _)| *player).collect();
                let name_of = |id| self.arcade.query::<String>(&format!("SELECT name FROM players WHERE id = {id}"));
                let lifted = named.iter().filter_map(|id| order(format!("unban {}", name_of(id)))).count();
                (lifted > 0).then_some(())
            }
            Ignore => (self.arcade.ssh(user, &format!("ignore {others_name}")).await.status == 0).then_some(()),
            Mute => order(format!("mute {name}")),
            Rename => {
                self.made += 1;
                order(format!("player rename {name} name{}", self.made))
            }
            Erase => order(format!("player erase {name} --yes")),
            Link => self.link(user, &spare).await,
            Prune => {
                named = before.iter().map(|(_, [player, _], _)| *player).collect();
                order("prune --older-than 0s --yes".into())
            }
            NextDay => {
                self.next_day().await;
                Some(())
            }
            Restore => {
                self.back_up_and_restore().await;
                Some(())
            }
        };
        self.arcade.until_metric("sessions", 0).await;
        self.check(step, &named, &before);
        done.is_some()
    }

    fn check(&self, step: Step, named: &[i64], before: &BTreeSet<Fact>) {
        for (fault, sql) in FAULTS {
            let is_found: bool = self.arcade.query(&format!("{ABLE} SELECT EXISTS ({sql})"));
            assert!(!is_found, "{step:?} left {fault}");
        }
        assert!(!self.arcade.log().contains("ERROR"), "{step:?}: {}", self.arcade.log());
        let Some(kinds) = step.may_change() else { return };
        let is_named = |(kind, players, _): &&Fact| kinds.contains(kind) && players.iter().any(|id| named.contains(id));
        let after = self.facts();
        let strays: Vec<_> = before.symmetric_difference(&after).filter(|fact| !is_named(fact)).collect();
        assert!(strays.is_empty(), "{step:?} changed {strays:?}");
    }
}

#[tokio::test]
async fn a_chore_changes_only_what_it_names_and_strands_nothing() {
    let mut carried_out = HashSet::new();
    for seed in 0..SEEDS {
        let mut world = World::new(seed);
        // People play more than hosts do chores.
        let features = STEPS.into_iter().filter(|step| step.may_change().is_none() && *step != NextDay);
        let mut steps = features.chain(STEPS).collect::<Vec<_>>().repeat(ROUNDS);
        steps.shuffle(&mut world.chance);
        for step in steps {
            println!("seed {seed}: {step:?}");
            if world.take(step).await {
                carried_out.insert(step);
            }
        }
    }
    assert_eq!(carried_out, STEPS.into());
}
