//! A bot that remembers only so many cards, and forgets the one shown longest ago.

use std::collections::VecDeque;

use super::board::Place;
use super::rules::{Flip, Memory, View};
use crate::rules::{Bot, Chance, Level, Seat};

pub struct Recall {
    level: Level,
    /// Oldest first.
    remembered: VecDeque<(Place, char)>,
    /// Recognised as the last card was turned, before that could crowd it out.
    partner_of_last: Option<Place>,
}

impl Recall {
    fn capacity(&self, view: &View) -> usize {
        let pairs = (view.size * view.size / 2) as usize;
        match self.level {
            Level::Easy => (pairs / 4).max(2),
            Level::Normal => (pairs / 2).max(3),
            Level::Hard => pairs * 2,
        }
    }

    fn partner(&self, (place, face): (Place, char)) -> Option<Place> {
        self.remembered.iter().find(|&&(other, same)| same == face && other != place).map(|&(other, _)| other)
    }
}

impl Bot<Memory> for Recall {
    fn new(level: Level, _seat: Seat) -> Self {
        Self { level, remembered: VecDeque::new(), partner_of_last: None }
    }

    fn observe(&mut self, view: &View) {
        let Some(last) = view.last else { return };
        self.remembered.retain(|&(place, _)| place != last.at);
        self.remembered.push_back((last.at, last.face));
        self.partner_of_last = self.partner((last.at, last.face));
        self.remembered.drain(..self.remembered.len().saturating_sub(self.capacity(view)));
        self.remembered.retain(|&(place, _)| view.holds(place));
    }

    fn choose(&mut self, view: &View, chance: &mut Chance) -> Option<Flip> {
        let known = if view.face_up().len() == 1 {
            self.partner_of_last
        } else if view.fresh.is_empty() {
            self.remembered.iter().find_map(|&card| self.partner(card))
        } else {
            chance.pick(&view.fresh)
        };
        let places = view.cards.iter().map(|card| card.at);
        let unknown: Vec<_> = places.filter(|&place| self.remembered.iter().all(|&(at, _)| at != place)).collect();
        known.or_else(|| chance.pick(&unknown)).map(Flip)
    }
}
