//! What has happened in a run, as the panel tells it.

use std::collections::VecDeque;

use crate::base::text::count;
use crate::games::dungeon::moves::Move;
use crate::games::dungeon::prices::HOLE_JUMP_PRICE;
use crate::games::dungeon::run::Run;
use crate::games::dungeon::tally::{Receipt, Status};

const KEPT: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Walked(u32),
    Other(&'static str),
}

#[derive(Clone, Copy)]
pub struct Line {
    deed: Deed,
    /// What it did to the purse.
    pub points: i64,
    /// It is the monsters' doing.
    pub is_bad: bool,
}

impl Line {
    pub fn words(self) -> String {
        match self.deed {
            Deed::Walked(steps) => format!("Walked {}", count(steps, "step")),
            Deed::Other(words) => words.into(),
        }
    }
}

/// Newest first.
#[derive(Default)]
pub struct Log(pub VecDeque<Line>);

impl Log {
    /// `before` is the run one move earlier, if that is known.
    pub fn note(&mut self, before: Option<&Run>, run: &Run) {
        let Some(receipt) = run.tally.last else { return };
        self.note_deed(receipt);
        if receipt.bitten > 0 {
            self.push(Line { deed: Deed::Other("Bitten!"), points: -receipt.bitten, is_bad: true });
        }
        let Some(before) = before else { return };
        let slain = (run.tally.kills - before.tally.kills) as usize;
        let is_same_level = run.tally.level == before.tally.level;
        let news = [
            (is_same_level && run.board.monsters.len() + slain > before.board.monsters.len(), "A monster comes"),
            (is_same_level && run.board.cases.len() > before.board.cases.len(), "A case appears"),
            (!is_same_level, "Down the stairs"),
            (run.tally.status == Status::Finished, "Out alive"),
            (run.tally.status == Status::Lost, "Out of points"),
        ];
        for (_, words) in news.into_iter().filter(|&(has_happened, _)| has_happened) {
            self.push(Line { deed: Deed::Other(words), points: 0, is_bad: false });
        }
    }

    fn note_deed(&mut self, Receipt { action, paid, gained, .. }: Receipt) {
        let words = match (action, self.0.front_mut()) {
            (Move::Step(_), Some(Line { deed: Deed::Walked(steps), points, .. })) => {
                *steps += 1;
                *points -= paid;
                return;
            }
            (Move::Step(_), _) => return self.push(Line { deed: Deed::Walked(1), points: -paid, is_bad: false }),
            (Move::Jump(_), _) if paid == HOLE_JUMP_PRICE => "Jumped a hole",
            (Move::Jump(_), _) => "Jumped",
            (Move::Hop, _) => "Hopped",
            (Move::Lunge(_), _) => "Lunged",
            (Move::Strike(_), _) => "Slew a monster",
            (Move::Shoot(_), _) => "Shot a monster",
            (Move::Open, _) => "Opened a case",
            (Move::Brace, _) => "Braced",
        };
        self.push(Line { deed: Deed::Other(words), points: gained - paid, is_bad: false });
    }

    fn push(&mut self, line: Line) {
        self.0.truncate(KEPT - 1);
        self.0.push_front(line);
    }
}
