//! Feats: different ways to play a game, and proofs of skill at it.

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Feat {
    /// As it is stored, so never to be changed. No two games may share one.
    pub id: &'static str,
    pub title: &'static str,
    /// What to do, in a sentence.
    pub text: &'static str,
    pub condition: Option<Condition>,
}

/// What a feat may ask for besides, which a game's rules cannot know.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Condition {
    BeatingTheHardBot,
    /// Each on the deal of the day.
    SevenDaysInARow,
}

impl Feat {
    pub const fn new(id: &'static str, title: &'static str, text: &'static str) -> Self {
        Self { id, title, text, condition: None }
    }

    pub const fn only_by(self, condition: Condition) -> Self {
        Self { condition: Some(condition), ..self }
    }
}

/// A game's feats, easiest first. Each is told from one seat's `Deeds`, which the rules note move by move.
pub struct Feats<Deeds: 'static>(pub &'static [(Feat, Proof<Deeds>)]);

type Proof<Deeds> = fn(&Deeds) -> bool;

impl<Deeds> Feats<Deeds> {
    pub fn all(&self) -> Vec<Feat> {
        self.0.iter().map(|&(feat, _)| feat).collect()
    }

    pub fn shown_by(&self, deeds: &Deeds) -> Vec<Feat> {
        self.0.iter().filter(|(_, is_shown_by)| is_shown_by(deeds)).map(|&(feat, _)| feat).collect()
    }
}
