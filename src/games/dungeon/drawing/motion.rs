//! One move in motion: the hero acts, the monsters follow, and the points float up.

use std::time::{Duration, Instant};

use super::{level, miniature};
use crate::games::dungeon::map::Map;
use crate::games::dungeon::moves::Move;
use crate::games::dungeon::run::Run;
use crate::games::dungeon::tally::{LAST_LEVEL, Receipt};
use crate::games::underground::Tiles;
use crate::rules::{Direction, Pos, Seat};
use crate::term::palette::{BLACK, BLOOD, TREASURE, WHITE};
use crate::term::{Painter, Patch, between};

/// Each of these is a stretch of milliseconds.
const HERO: (u16, u16) = (0, 80);
const ARROW: (u16, u16) = (0, 150);
const MONSTERS: (u16, u16) = (70, 170);
const BITE: (u16, u16) = (120, 320);
const POINTS: (u16, u16) = (120, 460);

/// What a board was like before its last move.
pub struct Motion {
    began: Instant,
    receipt: Receipt,
    hero_from: Pos,
    /// For the monsters that are still there, in their order. Any after these have just arrived.
    monsters_from: Vec<Pos>,
}

/// A board at one instant.
pub struct Moment<'a> {
    pub run: &'a Run,
    pub seat: Seat,
    pub faces_left: bool,
    /// With how long it has been going on.
    pub motion: Option<(&'a Motion, Duration)>,
}

impl Motion {
    /// None if the move has led to another level.
    pub fn between(before: &Run, after: &Run, now: Instant) -> Option<Self> {
        let receipt = after.tally.last.filter(|_| before.tally.level == after.tally.level)?;
        let slain = receipt.action.target(before.board.player).filter(|_| after.tally.kills > before.tally.kills);
        let monsters_from = before.board.monsters.iter().map(|monster| monster.at).filter(|&at| Some(at) != slain);
        Some(Self { began: now, receipt, hero_from: before.board.player, monsters_from: monsters_from.collect() })
    }

    /// None once it is over.
    pub fn elapsed(&self, now: Instant) -> Option<Duration> {
        let is_eventful = self.receipt.gained > 0 || self.receipt.bitten > 0;
        let length = if is_eventful { POINTS.1 } else { MONSTERS.1 };
        Some(now - self.began).filter(|elapsed| elapsed.as_millis() < length.into())
    }
}

impl Moment<'_> {
    fn progress(&self, (from, to): (u16, u16)) -> f32 {
        let elapsed = self.motion.map_or(f32::MAX, |(_, elapsed)| elapsed.as_secs_f32() * 1000.0);
        ((elapsed - f32::from(from)) / f32::from(to - from)).clamp(0.0, 1.0)
    }

    fn is_during(&self, stretch: (u16, u16)) -> bool {
        self.progress(stretch) > 0.0 && self.progress(stretch) < 1.0
    }

    pub fn paint(&self, painter: &mut Painter, tiles: Tiles) {
        let Map { player, monsters, cases, .. } = &self.run.board;
        let motion = self.motion.map(|(motion, _)| motion);
        let sliding = |from: Option<Pos>, to: Pos, stretch| {
            tiles.tile(from.unwrap_or(to)).towards(tiles.tile(to), self.progress(stretch))
        };
        level::paint_ground(painter, tiles, &self.run.board);
        for &case in cases {
            level::paint_case(painter, tiles, case, self.run.tally.level == LAST_LEVEL);
        }
        for (index, monster) in monsters.iter().enumerate() {
            let from = motion.and_then(|motion| motion.monsters_from.get(index).copied());
            // Half way is one frame more, where a slide would be several for every monster.
            let part = (self.progress(MONSTERS) * 2.0).ceil() / 2.0;
            let tile = tiles.tile(from.unwrap_or(monster.at)).towards(tiles.tile(monster.at), part);
            level::paint_monster(painter, tiles, tile, monster);
        }
        let hero = sliding(motion.map(|motion| motion.hero_from), *player, HERO);
        let is_bitten = motion.is_some_and(|motion| motion.receipt.bitten > 0) && self.is_during(BITE);
        if tiles.is_miniature(painter.look) {
            miniature::hero(painter, hero, self.seat, is_bitten);
        } else {
            tiles.paint_hero(painter, hero, self.seat, self.faces_left, is_bitten);
        }
        if let Some(motion) = motion {
            self.paint_effects(painter, tiles, motion.receipt, hero);
        }
    }

    fn paint_effects(&self, painter: &mut Painter, tiles: Tiles, receipt: Receipt, hero: Patch) {
        let target = receipt.action.target(self.run.board.player).map_or(hero, |at| tiles.tile(at));
        match receipt.action {
            Move::Shoot(way) if self.progress(ARROW) < 1.0 => {
                let is_level = matches!(way, Direction::Left | Direction::Right);
                let flying = hero.towards(target, self.progress(ARROW));
                painter
                    .fill(if is_level { flying.resized(hero.width, 1) } else { flying.resized(1, hero.height) }, WHITE);
            }
            Move::Strike(_) if self.progress(ARROW) < 1.0 => {
                for step in 0..between(1, target.width.min(target.height), self.progress(HERO)) {
                    painter.detail(Patch::new(target.right() - 2 - step, target.y + step, 2, 1), WHITE);
                    painter.detail(Patch::new(target.right() - 1 - step, target.y + step + 1, 1, 1), BLOOD);
                }
            }
            _ => {}
        }
        if !self.is_during(POINTS) {
            return;
        }
        let rise = between(0, hero.height.max(4), self.progress(POINTS));
        if receipt.gained > 0 {
            let from = if matches!(receipt.action, Move::Open) { hero } else { target };
            let style = painter.look.chip(BLACK, TREASURE);
            painter.label_across(from, (from.y - rise).max(0), &format!("+{}", receipt.gained), style);
        }
        if receipt.bitten > 0 {
            let style = painter.look.chip(WHITE, BLOOD);
            painter.label_across(hero, (hero.y - rise).max(0), &format!("-{}", receipt.bitten), style);
        }
    }
}
