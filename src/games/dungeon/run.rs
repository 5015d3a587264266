//! One runner's purse and board, and what each action costs and does.
//!
//! None of it needs the seed, so bots and the screen try moves out with the very rules that judge them.

use super::map::Map;
use super::monsters::{self, Bends};
use super::moves::Move;
use super::prices::{HOLE_JUMP_PRICE, JUMP_PRICE, KILL_REWARD, SHOT_PRICE, STEP_PRICE, STRIKE_PRICE, opening_price};
use super::tally::{LAST_LEVEL, Receipt, Tally};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::games::underground::Tile;
use crate::rules::{Direction, Pos};

#[derive(Debug, Clone, PartialEq)]
pub struct Run {
    pub tally: Tally,
    pub board: Map,
}

/// Why an action is illegal: two halves of a sentence, so that a search pays for no formatting.
type Objection = (&'static str, &'static str);

impl Run {
    /// The price of an action, if it is legal.
    pub fn price(&self, action: Move) -> Option<i64> {
        self.judge(action).ok()
    }

    pub fn actions(&self) -> impl Iterator<Item = Move> {
        Move::all().filter(|&action| self.price(action).is_some())
    }

    fn judge(&self, action: Move) -> Result<i64, Objection> {
        let board = &self.board;
        let level = self.tally.level;
        let ahead = |direction| board.player.towards(direction);
        let only_if = |legal: bool, objection| if legal { Ok(()) } else { Err((objection, "")) };
        let clear = |at, lead| board.obstacle(at).map_or(Ok(()), |obstacle| Err((lead, obstacle)));
        let striking = matches!(action, Move::Strike(_));
        only_if(striking || !board.is_mid_sword(), "After a lunge you must strike")?;
        match action {
            Move::Step(direction) => clear(ahead(direction), "The way is blocked by ").map(|()| STEP_PRICE),
            Move::Jump(direction) => self.judge_jump(direction),
            Move::Hop => only_if(level > 1, "You can hop from level 2").map(|()| JUMP_PRICE),
            Move::Lunge(direction) => {
                clear(ahead(direction), "The lunge is blocked by ")?;
                only_if(board.terrain.is_floor(ahead(direction)), "You cannot lunge onto the exit")?;
                only_if(board.has_monster_beside(ahead(direction)), "A lunge has to end beside a monster")?;
                Ok(STEP_PRICE)
            }
            Move::Strike(direction) => {
                only_if(board.is_mid_sword(), "Lunge first, from two cells away")?;
                only_if(board.monster(ahead(direction)).is_some_and(|m| m.held), "No monster is held on that side")?;
                Ok(STRIKE_PRICE)
            }
            Move::Shoot(direction) => {
                only_if(level > 1, "You get a bow and arrows on level 2")?;
                only_if(self.tally.arrows > 0, "Your quiver is empty")?;
                let target = ahead(direction).towards(direction);
                only_if(board.monster(target).is_some(), "An arrow needs a monster exactly two cells away")?;
                if board.terrain.tile(ahead(direction)) != Some(Tile::Hole) {
                    clear(ahead(direction), "The shot is blocked by ")?;
                }
                Ok(SHOT_PRICE)
            }
            Move::Open => {
                only_if(level == LAST_LEVEL, "Cases are sealed until level 3")?;
                board
                    .case(board.player)
                    .map(|case| opening_price(case.amount))
                    .ok_or(("Stand on a case to open it", ""))
            }
            Move::Brace => {
                let cornered = Direction::ALL.into_iter().all(|direction| board.obstacle(ahead(direction)).is_some());
                only_if(cornered, "You may brace only when you cannot step").map(|()| STEP_PRICE)
            }
        }
    }

    fn judge_jump(&self, direction: Direction) -> Result<i64, Objection> {
        let over = self.board.player.towards(direction);
        let hole = self.board.terrain.tile(over) == Some(Tile::Hole);
        if let Some(obstacle) = self.board.obstacle(over).filter(|_| !hole) {
            Err(("You cannot jump over ", obstacle))
        } else if self.tally.level == 1 && (hole || self.board.case(over).is_some()) {
            Err(("On level 1 you can jump only over plain floor", ""))
        } else if let Some(obstacle) = self.board.obstacle(over.towards(direction)) {
            Err(("The landing is blocked by ", obstacle))
        } else {
            Ok(if hole { HOLE_JUMP_PRICE } else { JUMP_PRICE })
        }
    }

    /// Pay, apply the effect, stop if on the exit, and let the monsters act.
    pub fn act(&mut self, action: Move, bends: Bends) -> Result<(), Refusal> {
        let paid = self.judge(action).or_else(|(lead, end)| refuse(Code::IllegalMove, format!("{lead}{end}.")))?;
        self.act_at_price(action, paid, bends);
        Ok(())
    }

    fn act_at_price(&mut self, action: Move, paid: i64, bends: Bends) {
        let mut receipt = Receipt { action, paid, gained: 0, bitten: 0 };
        self.tally.turns += 1;
        if self.tally.pay(paid) {
            receipt.gained = self.apply(action);
            self.tally.points += receipt.gained;
            if !self.is_on_exit() {
                receipt.bitten = monsters::act(&mut self.tally, &mut self.board, bends);
            }
        }
        self.tally.last = Some(receipt);
    }

    /// The run after an action, as far as a view can tell: monsters keep their bends, and nothing arrives.
    pub fn after(&self, action: Move) -> Option<Self> {
        let price = self.price(action)?;
        let mut next = self.clone();
        next.act_at_price(action, price, &|_, monster| monster.bend);
        Some(next)
    }

    pub fn is_on_exit(&self) -> bool {
        self.board.terrain.tile(self.board.player) == Some(Tile::Exit)
    }

    /// Returns the points gained.
    fn apply(&mut self, action: Move) -> i64 {
        let player = self.board.player;
        let board = &mut self.board;
        match action {
            Move::Step(direction) => board.player = player.towards(direction),
            Move::Jump(direction) => board.player = player.towards(direction).towards(direction),
            Move::Lunge(direction) => {
                let to = player.towards(direction);
                board.player = to;
                board.monsters.iter_mut().for_each(|monster| monster.held = monster.at.manhattan(to) == 1);
            }
            Move::Strike(direction) => return self.kill(player.towards(direction)),
            Move::Shoot(direction) => {
                self.tally.arrows -= 1;
                return self.kill(player.towards(direction).towards(direction));
            }
            Move::Open => {
                return board.cases.extract_if(.., |case| case.at == player).map(|c| i64::from(c.amount)).sum();
            }
            Move::Hop | Move::Brace => {}
        }
        0
    }

    fn kill(&mut self, at: Pos) -> i64 {
        self.board.monsters.retain(|monster| monster.at != at);
        self.board.monsters.iter_mut().for_each(|monster| monster.held = false);
        self.tally.kills += 1;
        KILL_REWARD
    }
}
