//! Two clients who play each other on the full screen, by what they read there.

use std::time::{Duration, Instant};

use crate::client::Client;

/// In the lobby's order.
#[derive(Clone, Copy, PartialEq)]
pub enum Game {
    BoatRace,
    Memory,
    Dungeon,
}

impl Game {
    pub const ALL: [Self; 3] = [Self::BoatRace, Self::Memory, Self::Dungeon];

    pub fn title(self) -> &'static str {
        ["Boat Race", "Memory", "Dungeon"][self as usize]
    }
}

const CARDS_A_SIDE: u8 = 4;
/// Opposite ways are two apart. The last key braces.
const DUNGEON_KEYS: [&str; 5] = ["\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A", " "];

struct Player {
    client: Client,
    /// The rows that count the turns, or say whose it is. Reading no others keeps the clients cheap.
    telling_rows: Vec<u16>,
    /// In the Dungeon, the key to try first.
    way: usize,
}

impl Player {
    fn reads(&self, words: &str) -> bool {
        self.telling_rows.iter().any(|&row| self.client.row(row).contains(words))
    }

    fn turns(&self) -> Vec<u32> {
        let count = |&row: &u16| self.client.row(row).split_once(" turn")?.0.rsplit(' ').next()?.parse().ok();
        self.telling_rows.iter().filter_map(count).collect()
    }

    fn is_over(&self) -> bool {
        self.client.shows("rematch")
    }

    fn is_refused(&self) -> bool {
        !self.client.row(self.client.window.1 - 2).trim().is_empty()
    }

    fn has_the_move(&self, game: Game) -> bool {
        match game {
            Game::BoatRace => self.client.shows("space roll"),
            Game::Memory => ["Your turn", "Go again", "Now find"].iter().any(|words| self.reads(words)),
            Game::Dungeon => self.client.shows("j jump"),
        }
    }

    /// Returns when the frame that brought it about arrived.
    async fn until(&mut self, holds: impl Fn(&Self) -> bool) -> Instant {
        let mut arrived = Instant::now();
        while !holds(self) {
            arrived = self.client.frame().await;
        }
        arrived
    }

    async fn sit_down(&mut self) {
        self.client.until(|client| client.shows("esc menu")).await;
        self.find_telling_rows();
    }

    fn find_telling_rows(&mut self) {
        self.telling_rows =
            (0..self.client.window.1 - 1).filter(|&row| self.client.row(row).contains(" turn")).collect();
    }
}

pub struct Duel {
    game: Game,
    /// Whoever moved last is first.
    players: [Player; 2],
    /// In Memory, the cards that are left, with those never shown at the end, and the turn's first card.
    cards: Vec<String>,
    first_card: Option<String>,
}

impl Duel {
    /// From the lobby, by quick match. Nobody else may be looking for one meanwhile.
    pub async fn begin(game: Game, pair: [Client; 2]) -> Self {
        let players = pair.map(|client| Player { client, telling_rows: Vec::new(), way: 0 });
        let mut duel = Self { game, players, cards: Vec::new(), first_card: None };
        duel.start(&format!("{}m\r", "\x1b[B".repeat(game as usize))).await;
        duel
    }

    pub async fn rematch(&mut self) {
        self.start("r").await;
    }

    async fn start(&mut self, keys: &str) {
        for player in &self.players {
            player.client.press(keys).await;
        }
        for player in &mut self.players {
            player.sit_down().await;
        }
        let place = |index: u8| format!("{}{}", (b'a' + index % CARDS_A_SIDE) as char, 1 + index / CARDS_A_SIDE);
        self.cards = (0..CARDS_A_SIDE.pow(2)).map(place).collect();
    }

    pub fn is_over(&self) -> bool {
        self.players[0].is_over()
    }

    /// Returns the time from the key until the move is on the opponent's screen.
    pub async fn make_a_move(&mut self) -> Duration {
        if self.players[1].has_the_move(self.game) {
            self.players.reverse();
        }
        match self.game {
            Game::BoatRace => self.take_a_turn(" ").await,
            Game::Memory => self.turn_a_card().await,
            Game::Dungeon => self.take_a_step().await,
        }
    }

    /// Like `make_a_move`, going on to a rematch after the last.
    pub async fn play(&mut self) -> Duration {
        let latency = self.make_a_move().await;
        if self.is_over() {
            self.rematch().await;
        }
        latency
    }

    /// Returns how long its last move took.
    pub async fn finish(&mut self) -> Duration {
        loop {
            let latency = self.make_a_move().await;
            if self.is_over() {
                return latency;
            }
        }
    }

    async fn take_a_turn(&mut self, keys: &str) -> Duration {
        let before = self.players.each_ref().map(Player::turns);
        let pressed = Instant::now();
        self.players[0].client.press(keys).await;
        self.until_both_count_it(before).await - pressed
    }

    /// Returns when the opponent saw it.
    async fn until_both_count_it(&mut self, [own, theirs]: [Vec<u32>; 2]) -> Instant {
        let [mover, opponent] = &mut self.players;
        let seen = opponent.until(|player| player.is_over() || player.turns() != theirs).await;
        mover.until(|player| player.is_over() || player.turns() != own).await;
        seen
    }

    async fn turn_a_card(&mut self) -> Duration {
        let Some(first) = self.first_card.take() else {
            let card = self.cards.pop().unwrap();
            let pressed = Instant::now();
            self.players[0].client.press(&card).await;
            self.first_card = Some(card);
            // No word on the opponent's screen need change for a first card, so this is timed to the mover's own.
            return self.players[0].until(|player| player.reads("Now find")).await - pressed;
        };
        let second = self.cards.remove(rand::random_range(..self.cards.len()));
        let latency = self.take_a_turn(&second).await;
        if !self.players[0].reads("Go again") {
            self.cards.splice(..0, [first, second]);
        }
        latency
    }

    /// To and fro, until the monsters have had their way.
    async fn take_a_step(&mut self) -> Duration {
        // A new level moves the panel's rows.
        self.players.iter_mut().filter(|player| player.turns().len() < 2).for_each(Player::find_telling_rows);
        let before = self.players.each_ref().map(Player::turns);
        let mover = &mut self.players[0];
        let has_moved = |player: &Player| player.is_over() || player.turns() != before[0];
        let is_doubted = |player: &Player| player.client.shows("think again");
        loop {
            let mut pressed = Instant::now();
            mover.client.press(DUNGEON_KEYS[mover.way]).await;
            mover.until(|player| has_moved(player) || is_doubted(player) || player.is_refused()).await;
            if is_doubted(mover) {
                pressed = Instant::now();
                mover.client.press("y").await;
            } else if !has_moved(mover) {
                // Any key takes the refusal away.
                mover.client.press("z").await;
                mover.until(|player| !player.is_refused()).await;
                mover.way = (mover.way + 1) % DUNGEON_KEYS.len();
                continue;
            }
            mover.way = (mover.way + 2) % 4;
            return self.until_both_count_it(before).await - pressed;
        }
    }

    pub async fn rest_until(&mut self, end: Instant) {
        let [first, second] = &mut self.players;
        tokio::join!(first.client.rest_until(end), second.client.rest_until(end));
    }
}
