//! What a viewer is shown of each run. The JSON is a promise: fields may only be added.

use serde::{Serialize, Serializer};

use super::floor::{Board, Event, Kind, Monster, Relic};
use super::run::{MOST_TRIES, Receipt, Riddle, Run, Status};
use crate::rules::{Pos, Seat};

#[derive(Debug, PartialEq, Serialize)]
pub struct View {
    pub runs: Vec<RunView>,
}

impl View {
    pub fn run(&self, seat: Seat) -> Option<&Run> {
        self.runs[seat].whole.as_ref()
    }
}

/// The figures are for anyone.
#[derive(Debug, PartialEq)]
pub struct RunView {
    pub status: Status,
    pub floor: u8,
    pub hearts: u8,
    pub gold: u32,
    pub turns: u32,
    pub riddle: Option<Riddle>,
    /// None where it would help a rival who has the same floor still to play.
    pub whole: Option<Run>,
}

impl RunView {
    pub fn of(run: &Run, is_visible: bool) -> Self {
        Self {
            status: run.status,
            floor: run.floor.number,
            hearts: run.floor.hero.hearts,
            gold: run.floor.hero.gold,
            turns: run.turns,
            riddle: run.riddle.clone(),
            whole: is_visible.then(|| run.clone()),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.status == Status::Playing
    }

    /// Of a riddle: the one being made, or else the last, from 1.
    pub fn current_try(&self) -> u32 {
        (self.turns + u32::from(self.is_playing())).clamp(1, MOST_TRIES as u32)
    }
}

#[derive(Serialize)]
struct RunJson<'a> {
    status: Status,
    floor: u8,
    hearts: u8,
    gold: u32,
    turns: u32,
    arrows: Option<u8>,
    breath: Option<u8>,
    relics: &'a [Relic],
    offer: &'a [Relic],
    #[serde(flatten)]
    riddle: Option<RiddleJson<'a>>,
    last: Option<LastJson>,
    board: Option<BoardJson<'a>>,
}

#[derive(Serialize)]
struct RiddleJson<'a> {
    par: u8,
    r#try: u32,
    moves_left: Option<u8>,
    fallen: &'a [u8],
}

#[derive(Serialize)]
struct LastJson {
    r#move: String,
    killed: Vec<Kind>,
    hurt: usize,
    gained: u32,
}

#[derive(Serialize)]
struct BoardJson<'a> {
    terrain: Vec<String>,
    player: Pos,
    monsters: &'a [Monster],
    cases: &'a [Pos],
    danger: Vec<Pos>,
    entrance: Pos,
    moves: u8,
}

impl Serialize for RunView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let run = self.whole.as_ref();
        let hero = run.map(|run| &run.floor.hero);
        let riddle = self.riddle.as_ref().map(|Riddle { par, fallen, .. }| RiddleJson {
            par: *par,
            r#try: self.current_try(),
            moves_left: run.and_then(Run::moves_left),
            fallen,
        });
        let json = RunJson {
            status: self.status,
            floor: self.floor,
            hearts: self.hearts,
            gold: self.gold,
            turns: self.turns,
            arrows: hero.map(|hero| hero.arrows),
            breath: hero.map(|hero| hero.breath),
            relics: hero.map_or(&[], |hero| &hero.relics),
            offer: run.and_then(|run| run.offer.as_ref()).map_or(&[], |offer| offer),
            riddle,
            last: run.and_then(|run| run.last.as_ref()).map(last_json),
            board: run.map(|run| board_json(&run.floor.board)),
        };
        json.serialize(serializer)
    }
}

fn last_json(receipt: &Receipt) -> LastJson {
    let victim = |event: &Event| if let Event::Killed(monster) = event { Some(monster.kind) } else { None };
    let killed = receipt.events.iter().filter_map(victim).collect();
    LastJson { r#move: receipt.chosen.to_string(), killed, hurt: receipt.hurts(), gained: receipt.gained }
}

fn board_json(board: &Board) -> BoardJson<'_> {
    BoardJson {
        terrain: board.terrain.rows(|at| board.terrain.tile(at).glyph()).collect(),
        player: board.player,
        monsters: &board.monsters,
        cases: board.case.as_slice(),
        danger: board.terrain.positions().filter(|&at| board.is_marked(at)).collect(),
        entrance: board.entrance,
        moves: board.moves,
    }
}
