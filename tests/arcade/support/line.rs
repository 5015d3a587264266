//! A program that plays in line mode, with --json.

use futures_util::future::BoxFuture;
use serde_json::Value;

use super::{Arcade, Channel, PATIENCE};

pub struct Line {
    pub channel: Channel,
    unread: Vec<u8>,
    /// The last `state` event.
    pub state: Value,
}

impl Line {
    pub fn new(channel: Channel) -> Self {
        Self { channel, unread: Vec::new(), state: Value::Null }
    }

    pub async fn say(&self, line: &str) {
        self.channel.send(format!("{line}\n")).await;
    }

    /// None once the session has ended.
    pub fn try_next(&mut self) -> BoxFuture<'_, Option<Value>> {
        Box::pin(async {
            loop {
                if let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') {
                    let event: Value = serde_json::from_slice(self.unread.drain(..=end).as_slice()).unwrap();
                    if event["event"] == "state" {
                        self.state = event.clone();
                    }
                    return Some(event);
                }
                let bytes = tokio::time::timeout(PATIENCE, self.channel.read()).await;
                self.unread.extend(bytes.unwrap_or_else(|_| panic!("no event came after {}", self.state))?);
            }
        })
    }

    pub async fn next(&mut self) -> Value {
        self.try_next().await.unwrap_or_else(|| panic!("the session ended after {}", self.state))
    }

    /// The next event of a kind. A refusal or an error on the way is a failure.
    pub async fn until(&mut self, kind: &str) -> Value {
        loop {
            match self.next().await {
                event if event["event"] == kind => return event,
                event => {
                    assert!(event["event"] != "error" && event["event"] != "refused", "wanted {kind}, got {event}")
                }
            }
        }
    }

    /// The code of the next refusal or error.
    pub async fn refused(&mut self) -> String {
        loop {
            if let Some(code) = self.next().await["code"].as_str() {
                return code.into();
            }
        }
    }

    pub fn id(&self) -> &str {
        self.state["match"].as_str().unwrap()
    }

    pub fn seq(&self) -> u64 {
        self.state["seq"].as_u64().unwrap()
    }

    pub fn name(&self) -> &str {
        self.state["players"][self.state["seat"].as_u64().unwrap() as usize].as_str().unwrap()
    }

    /// Some legal move, in an order that does not go round in circles.
    pub fn some_move(&self) -> Option<&str> {
        let moves = self.state["moves"].as_array()?;
        moves.get((self.seq().pow(3).wrapping_mul(0x9E37_79B9) >> 16) as usize % moves.len().max(1))?.as_str()
    }

    /// Sends a move if it has one, and says whether it had.
    pub async fn make_a_move(&self) -> bool {
        let Some(chosen) = self.some_move() else { return false };
        self.say(chosen).await;
        true
    }

    /// Plays on to the `end` event, one move at a time.
    pub async fn finish(&mut self) -> Value {
        let mut awaited = self.make_a_move().await.then(|| self.own_view());
        loop {
            let event = self.next().await;
            match event["event"].as_str().unwrap() {
                "end" => return event,
                "state" if awaited != Some(self.own_view()) => {
                    awaited = self.make_a_move().await.then(|| self.own_view())
                }
                kind => assert!(kind != "error" && kind != "refused", "{event}"),
            }
        }
    }

    /// The part of the view that only this seat's moves change, where the game has one.
    fn own_view(&self) -> Value {
        let own = self.state["view"]["runs"].get(self.state["seat"].as_u64().unwrap_or(0) as usize);
        own.unwrap_or(&self.state["seq"]).clone()
    }

    pub async fn status(self) -> u32 {
        self.channel.rest().await.status
    }
}

impl Arcade {
    pub async fn line(&self, user: &str, command: &str) -> Line {
        Line::new(self.connect(user).await.open(None, &format!("{command} --json")).await)
    }

    /// Once its first state has come.
    pub async fn seated(&self, user: &str, command: &str) -> Line {
        let mut line = self.line(user, command).await;
        line.until("state").await;
        line
    }

    pub async fn json(&self, user: &str, command: &str) -> Value {
        self.ssh(user, &format!("{command} --json")).await.json()
    }

    /// The code and message of the error that a command ends with.
    pub async fn error(&self, user: &str, command: &str) -> String {
        let ran = self.ssh(user, &format!("{command} --json")).await;
        let error: Value = serde_json::from_str(ran.out.lines().last().unwrap_or(&ran.err)).unwrap();
        assert_ne!(ran.status, 0, "{ran:?}");
        format!("{}: {}", error["code"].as_str().unwrap(), error["message"].as_str().unwrap())
    }

    /// A Memory run alone that looks at the stored cards, and so takes as many turns as there are pairs and `misses`.
    pub async fn clear_memory(&self, user: &str, command: &str, misses: usize) -> Value {
        self.clear(&mut self.seated(user, command).await, misses).await
    }

    /// The same, for a run that has had its first state and no move.
    pub async fn clear(&self, line: &mut Line, misses: usize) -> Value {
        let setup: String = self.query(&format!("SELECT setup FROM matches WHERE code = '{}'", line.id()));
        let setup: Value = serde_json::from_str(&setup).unwrap();
        let cards = setup["cards"].as_str().unwrap();
        let size = cards.len().isqrt();
        let flips = if setup["by_discovery"] == true { flips_from_memory } else { flips_by_peeking };
        for index in flips(cards, misses) {
            line.say(&format!("flip {}{}", (b'a' + (index % size) as u8) as char, index / size + 1)).await;
        }
        line.until("end").await
    }

    /// Races the bot until the user wins, and returns the `end` event.
    pub async fn score(&self, user: &str) -> Value {
        loop {
            let mut line = self.seated(user, "play boat-race --bot").await;
            let end = line.finish().await;
            if end["winner"] == line.state["seat"] {
                return end;
            }
        }
    }
}

/// Two users in a quick match, in the order of their seats.
pub async fn duel(arcade: &Arcade, users: [&str; 2], game: &str) -> [Line; 2] {
    let mut first = arcade.line(users[0], &format!("play {game}")).await;
    first.until("waiting").await;
    let second = arcade.seated(users[1], &format!("play {game}")).await;
    first.until("state").await;
    if first.state["seat"] == 0 { [first, second] } else { [second, first] }
}

/// So many moves, by each in turn where both have one.
pub async fn play_out(pair: &mut [Line; 2], moves: usize) {
    for turn in 0..moves {
        assert!(pair[turn % 2].make_a_move().await || pair[1 - turn % 2].make_a_move().await);
        for line in pair.iter_mut() {
            line.until("state").await;
        }
    }
}

pub async fn finish([first, second]: &mut [Line; 2]) -> Value {
    let (end, mut same) = tokio::join!(first.finish(), second.finish());
    // Each is told of their own.
    same["feats"] = end["feats"].clone();
    assert_eq!(end, same);
    end
}

/// Places in reading order. The misses are among new cards, so that none is a stale turn.
fn flips_by_peeking(cards: &str, misses: usize) -> Vec<usize> {
    let mut places: Vec<_> = (0..cards.len()).collect();
    places.sort_by_key(|&place| cards.as_bytes()[place]);
    let missed = (0..misses).flat_map(|miss| [places[2 * miss + 1], places[2 * miss + 2]]);
    missed.chain(places.iter().copied()).collect()
}

/// Perfect play that turns new cards in reading order, but for repeating its first miss up to four times.
fn flips_from_memory(cards: &str, mut misses: usize) -> Vec<usize> {
    let earlier_twin = |place: usize| cards[..place].find(&cards[place..=place]);
    let mut new_cards = 0..cards.len();
    let mut flips = Vec::new();
    while let Some(first) = new_cards.next() {
        if let Some(twin) = earlier_twin(first) {
            flips.extend([first, twin]);
            continue;
        }
        let second = new_cards.next().unwrap();
        flips.extend([first, second]);
        match earlier_twin(second) {
            Some(twin) if twin == first => {}
            Some(twin) => flips.extend([second, twin]),
            None => flips.extend([first, second].repeat(std::mem::take(&mut misses))),
        }
    }
    flips
}
