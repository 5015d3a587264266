//! One move in motion: the hero acts, the dead burst, the monsters follow, and any of them strike.

use std::time::{Duration, Instant};

use super::figures::{colour_of, paint_monster, sprite_of};
use super::ground;
use crate::games::deep::floor::{Action, Board, Event, Floor, Kind, Monster};
use crate::games::deep::moves::Move;
use crate::games::deep::run::Run;
use crate::games::underground::Tiles;
use crate::rules::{Pos, Seat};
use crate::term::palette::{AMBER, BLACK, BLOOD, TREASURE, WHITE};
use crate::term::{Color, Painter, Patch, between};

/// Each of these is a stretch of milliseconds.
const HERO: (u16, u16) = (0, 90);
const BURST: (u16, u16) = (90, 330);
const MONSTERS: (u16, u16) = (90, 170);
const STRIKE: (u16, u16) = (130, 260);
const HURT: (u16, u16) = (220, 480);
const GOLD: (u16, u16) = (120, 480);

pub struct Motion {
    began: Instant,
    before: Floor,
    action: Action,
    /// A riddle's room is not yet put back in this.
    after: Floor,
    events: Vec<Event>,
}

impl Motion {
    /// None for a move that is not made on the floor.
    pub fn between(before: &Run, after: &Run, now: Instant) -> Option<Self> {
        let Move::Act(action) = after.last.as_ref()?.chosen else { return None };
        let (after, events) = before.floor.story_of(action);
        Some(Self { began: now, before: before.floor, action, after, events })
    }

    /// None once it is over.
    pub fn elapsed(&self, now: Instant) -> Option<Duration> {
        let length = if self.events.is_empty() { MONSTERS.1 } else { HURT.1 };
        Some(now - self.began).filter(|elapsed| elapsed.as_millis() < length.into())
    }
}

/// A board at one instant.
pub struct Moment<'a> {
    pub board: &'a Board,
    pub seat: Seat,
    pub faces_left: bool,
    /// With how long it has been going on.
    pub motion: Option<(&'a Motion, Duration)>,
}

impl Moment<'_> {
    fn progress(&self, (from, to): (u16, u16)) -> f32 {
        let elapsed = self.motion.map_or(f32::MAX, |(_, elapsed)| elapsed.as_secs_f32() * 1000.0);
        ((elapsed - f32::from(from)) / f32::from(to - from)).clamp(0.0, 1.0)
    }

    /// How far a stretch has come, while it lasts.
    fn during(&self, stretch: (u16, u16)) -> Option<f32> {
        Some(self.progress(stretch)).filter(|&part| part > 0.0 && part < 1.0)
    }

    pub fn paint(&self, painter: &mut Painter, tiles: Tiles) {
        let motion = self.motion.map(|(motion, _)| motion);
        let [before, after] = motion.map_or([self.board; 2], |motion| [&motion.before.board, &motion.after.board]);
        // The marks that the move was chosen by stay until the monsters have moved.
        ground::paint(painter, tiles, if self.progress(MONSTERS) < 1.0 { before } else { after });
        for monster in &after.monsters {
            // Half way is one frame more, where a slide would be several for every monster.
            let tile = self.sliding(tiles, monster, (self.progress(MONSTERS) * 2.0).ceil() / 2.0);
            paint_monster(painter, tiles, tile, monster, monster.at.0 < after.player.0);
        }
        let hero = tiles.tile(before.player).towards(tiles.tile(after.player), self.progress(HERO));
        let is_leaping =
            motion.is_some_and(|motion| matches!(motion.action, Action::Jump(_))) && self.during(HERO).is_some();
        let hero = hero.moved(0, if is_leaping { -2 } else { 0 });
        let is_hurt = motion.is_some_and(|motion| motion.after.hero.hearts < motion.before.hero.hearts);
        tiles.paint_hero(painter, hero, self.seat, self.faces_left, is_hurt && self.during(HURT).is_some());
        if let Some(motion) = motion {
            self.paint_effects(painter, tiles, motion, hero);
        }
    }

    /// Part of the way from where a monster was to where it is.
    fn sliding(&self, tiles: Tiles, monster: &Monster, part: f32) -> Patch {
        let mut earlier = self.motion.iter().flat_map(|(motion, _)| &motion.before.board.monsters);
        let was = earlier.find(|earlier| (earlier.id, earlier.kind) == (monster.id, monster.kind)).unwrap_or(monster);
        tiles.tile(was.at).towards(tiles.tile(monster.at), part)
    }

    fn paint_effects(&self, painter: &mut Painter, tiles: Tiles, motion: &Motion, hero: Patch) {
        if let (Action::Shoot(_), Some(part)) = (motion.action, self.during(HERO)) {
            paint_arrow(painter, hero, tiles.tile(motion.before.target(motion.action)), part);
        }
        for event in &motion.events {
            match *event {
                Event::Killed(monster) => self.paint_death(painter, tiles, &monster),
                Event::Blast(at) => self.paint_blast(painter, tiles, at),
                Event::Hurt(Some(monster)) if let Some(part) = self.during(STRIKE) => {
                    paint_strike(painter, tiles, &monster, hero, part);
                }
                Event::Hurt(_) | Event::OpenedCase => {}
            }
        }
        let mut float = |stretch, text: String, ink, ground| {
            if let Some(part) = self.during(stretch) {
                let y = (hero.y - between(0, hero.height.max(4), part)).max(0);
                painter.label_across(hero, y, &text, painter.look.chip(ink, ground));
            }
        };
        let [before, after] = [&motion.before.hero, &motion.after.hero];
        if after.hearts < before.hearts {
            float(HURT, format!("-{}", "♥".repeat((before.hearts - after.hearts).into())), WHITE, BLOOD);
        } else if after.gold > before.gold {
            float(GOLD, format!("+{}", after.gold - before.gold), BLACK, TREASURE);
        }
    }

    /// It flashes white, and flies apart.
    fn paint_death(&self, painter: &mut Painter, tiles: Tiles, monster: &Monster) {
        let tile = self.sliding(tiles, monster, self.progress(HERO));
        if self.progress(HERO) < 1.0 {
            painter.sprite_in(tile, sprite_of(monster.kind, tile.width, tile.height).coloured(WHITE));
        } else if let Some(part) = self.during(BURST) {
            paint_shards(painter, tile, part, colour_of(monster.kind));
        }
    }

    fn paint_blast(&self, painter: &mut Painter, tiles: Tiles, at: Pos) {
        let Some(part) = self.during(BURST) else { return };
        let tile = tiles.tile(at);
        let blast =
            tile.resized(between(tile.width, 3 * tile.width, part), between(tile.height, 3 * tile.height, part));
        painter.oval(blast, AMBER);
        painter.oval(blast.inset(blast.height / 4), if part < 0.5 { WHITE } else { TREASURE });
    }
}

fn paint_arrow(painter: &mut Painter, from: Patch, to: Patch, part: f32) {
    let flying = from.towards(to, part);
    let is_level = (from.x - to.x).abs() > (from.y - to.y).abs();
    painter.fill(if is_level { flying.resized(from.width, 1) } else { flying.resized(1, from.height) }, WHITE);
}

/// An archer's arrow flies, and a bite leans in. A charge and a blast show themselves.
fn paint_strike(painter: &mut Painter, tiles: Tiles, monster: &Monster, hero: Patch, part: f32) {
    let tile = tiles.tile(monster.at);
    match monster.kind {
        Kind::Archer => paint_arrow(painter, tile, hero, part),
        Kind::Biter | Kind::Guard => paint_monster(painter, tiles, tile.towards(hero, 0.4), monster, tile.x < hero.x),
        Kind::Ram | Kind::Bomber | Kind::Bomb => {}
    }
}

fn paint_shards(painter: &mut Painter, tile: Patch, part: f32, colour: Color) {
    if !painter.look.has_pixels() {
        return painter.label_across(
            tile,
            tile.middle().1,
            if part < 0.5 { "***" } else { ". ." },
            painter.look.chip(BLACK, colour),
        );
    }
    let size = if part < 0.6 { (tile.height / 3).max(1) } else { 1 };
    let reach = between(1, tile.height, part);
    for (across, down) in [(-3, 0), (-2, -2), (0, -3), (2, -2), (3, 0), (2, 2), (0, 3), (-2, 2)] {
        let shard = tile.resized(size, size).moved(across * reach / 3, down * reach / 3);
        painter.fill(shard, if across == 0 || down == 0 { colour } else { WHITE });
    }
}
