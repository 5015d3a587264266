//! A whole turn: the hero acts, and then the monsters, the flood and any arrival.

use super::action::Action;
use super::monster::Monster;
use super::state::{Event, Floor, Witness};

impl Floor {
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        Action::all().filter(|&action| self.objection(action).is_none())
    }

    /// For a legal action.
    pub fn after(&self, action: Action) -> Self {
        self.played(action, &mut |_| {})
    }

    pub fn hurts(&self, action: Action) -> bool {
        self.after(action).hero.hearts < self.hero.hearts
    }

    /// Like `after`, with all that happened.
    pub fn story_of(&self, action: Action) -> (Self, Vec<Event>) {
        let mut events = Vec::new();
        (self.played(action, &mut |event| events.push(event)), events)
    }

    /// The monsters that would be dead after an action, each where it stands now.
    pub fn victims_of(&self, action: Action) -> Vec<Monster> {
        let (_, events) = self.story_of(action);
        let falls = |monster: &Monster| {
            events.iter().any(|event| matches!(event, Event::Killed(dead) if dead.id == monster.id))
        };
        self.board.monsters.iter().copied().filter(falls).collect()
    }

    fn played(mut self, action: Action, witness: Witness) -> Self {
        self.hero_acts(action, witness);
        // Nothing follows the hero onto the stairs.
        if self.board.is_on_stairs() {
            return self;
        }
        self.monsters_act(witness);
        if self.board.is_flooded() {
            self.hurt(None, witness);
        }
        self.board.moves += 1;
        self.board.admit_arrival();
        self.board.monsters.iter_mut().for_each(|monster| monster.is_stunned = false);
        self
    }

    /// Towards the case, and then towards the stairs.
    pub fn step_on_the_way(&self) -> Option<Action> {
        let distances = self.board.terrain.distances(self.board.case.or(self.board.terrain.stairs)?);
        let steps = self.actions().filter(|action| matches!(action, Action::Step(_)));
        steps.min_by_key(|&step| distances.of(self.target(step)).unwrap_or(u8::MAX))
    }

    /// Each action that costs no heart, with where it leads.
    pub fn safe_actions(&self) -> impl Iterator<Item = (Action, Self)> {
        let outcomes = self.actions().map(|action| (action, self.after(action)));
        outcomes.filter(|(_, next)| next.hero.hearts == self.hero.hearts)
    }
}
