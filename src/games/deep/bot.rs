//! The bots: how far each looks ahead, and what it does on the stairs.

use super::floor::{Floor, Relic};
use super::lookahead::best_action;
use super::moves::Move;
use super::rules::Deep;
use super::view::View;
use crate::rules::{Bot, Chance, Level, Seat};

/// Of the relics that change how the hero moves, the best first.
const LIKED: [Relic; 7] =
    [Relic::Scythe, Relic::Harpoon, Relic::Feather, Relic::Boots, Relic::Quiver, Relic::Spurs, Relic::Gauntlet];

pub struct Diver {
    pub(super) moves_ahead: u8,
    /// It leaves on these stairs, if it has only one heart. None if it always goes on.
    pub(super) wary_from: Option<u8>,
    seat: Seat,
}

impl Diver {
    fn on_the_stairs(&self, Floor { number, hero, .. }: &Floor, offer: [Relic; 3]) -> Option<Move> {
        if hero.hearts == 1 && !offer.contains(&Relic::Heart) && self.wary_from.is_some_and(|floor| *number >= floor) {
            return Some(Move::Leave);
        }
        let distaste = |relic: Relic| match relic {
            Relic::Heart if hero.hearts < 3 => 0,
            Relic::Idol if hero.hearts >= 3 => 1,
            Relic::Heart => 10,
            Relic::Idol => 30,
            _ if hero.has(relic) => 20,
            _ => 2 + LIKED.iter().take_while(|&&liked| liked != relic).count(),
        };
        (0..offer.len())
            .filter(|&index| hero.can_take(offer[index]))
            .min_by_key(|&index| distaste(offer[index]))
            .map(Move::Take)
    }
}

impl Bot<Deep> for Diver {
    fn new(level: Level, seat: Seat) -> Self {
        let (moves_ahead, wary_from) = match level {
            Level::Easy => (1, None),
            Level::Normal => (2, Some(6)),
            Level::Hard => (5, Some(8)),
        };
        Self { moves_ahead, wary_from, seat }
    }

    fn choose(&mut self, view: &View, chance: &mut Chance) -> Option<Move> {
        let run = view.run(self.seat)?;
        if let Some(offer) = run.offer {
            return self.on_the_stairs(&run.floor, offer).or(Some(Move::Leave));
        }
        let moves_ahead = run.moves_left().map_or(self.moves_ahead, |left| left.min(self.moves_ahead));
        best_action(&run.floor, moves_ahead, chance).map(Move::Act)
    }
}
