//! Comparing a run with a ghost. Purses jump by hundreds on the last level, so they are compared only at the same stage.

use crate::base::text::count;
use crate::games::dungeon::tally::{LAST_LEVEL, Tally};
use crate::games::seats::{lead_in_words, lead_of};
use crate::rules::Ghost;
use crate::term::Style;
use crate::term::palette::{BAD, GOOD, MUTED};

/// The points with which one run has left each level, as far as this screen has seen that.
#[derive(Default)]
struct Exits {
    level: Option<i64>,
    points: [Option<i64>; LAST_LEVEL as usize - 1],
}

impl Exits {
    fn note(&mut self, level: i64, points: i64) {
        if self.level.replace(level) == Some(level - 1) {
            self.points[level as usize - 2] = Some(points);
        }
    }
}

#[derive(Default)]
pub struct Comparison {
    own: Exits,
    ghosts: Exits,
}

impl Comparison {
    /// With each new position. `is_next` says that just one move lies between it and the last.
    pub fn note(&mut self, own: &Tally, ghost: &Ghost, is_next: bool) {
        if !is_next {
            *self = Self::default();
        }
        self.own.note(own.level.into(), own.points);
        self.ghosts.note(ghost.view.figure("level"), ghost.view.figure("points"));
    }

    /// Said of the ghost.
    pub fn in_words(&self, own: &Tally, ghost: &Ghost) -> (String, Style) {
        let lead_after = |level: usize| Some((level, self.ghosts.points[level - 1]? - self.own.points[level - 1]?));
        if let Some((level, lead)) = (1..usize::from(LAST_LEVEL)).rev().find_map(lead_after) {
            let (words, style) = lead_in_words(lead);
            return (format!("{words} after L{level}"), style);
        }
        match ghost.view.figure("level") - i64::from(own.level) {
            0 if own.level == 1 => lead_of(ghost, "points", own.points),
            0 => (String::new(), MUTED),
            levels @ 1.. => (format!("{} ahead", count(levels, "level")), BAD),
            levels => (format!("{} behind", count(-levels, "level")), GOOD),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Trace;

    #[test]
    fn purses_are_compared_only_as_each_left_the_same_level() {
        let mut comparison = Comparison::default();
        let mut said = |(level, points), (ghosts_level, ghosts_points)| {
            let own = Tally { level, points, ..Tally::NEW };
            let view = Trace(vec![("level", ghosts_level), ("points", ghosts_points)]);
            let ghost = Ghost { name: Default::default(), turns: 0, over: false, view };
            comparison.note(&own, &ghost, true);
            comparison.in_words(&own, &ghost).0
        };
        assert_eq!(said((1, 100), (1, 104)), "4 ahead");
        assert_eq!(said((1, 90), (2, 150)), "1 level ahead");
        assert_eq!(said((2, 170), (2, 120)), "20 behind after L1");
        assert_eq!(said((3, 200), (2, 110)), "20 behind after L1");
        assert_eq!(said((3, 900), (3, 215)), "15 ahead after L2");
        assert_eq!(said((3, 1900), (3, 1594)), "15 ahead after L2");
    }
}
