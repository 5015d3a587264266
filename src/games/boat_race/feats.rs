//! The feats of a race with oars. A classic race is all luck, and has none.

use super::river::{self, Column, END, River};
use crate::rules::{Condition, Feat, Feats};

const STRONG_STROKE: Column = 7;

pub const FEATS: Feats<Deeds> = Feats(&[
    (Feat::new("clear-water", "Clear water", "Finish a race with oars without landing on a trap."), |deeds| {
        deeds.is_home && deeds.traps == 0
    }),
    (Feat::new("last-stroke", "Last stroke", "Reach the end by rowing on with your last oar."), |deeds| {
        deeds.is_home && deeds.has_just_rowed_on && deeds.oars_spent == 3
    }),
    (Feat::new("dry-oars", "Dry oars", "Win a race of two with all three oars unspent."), |deeds| {
        deeds.is_home && deeds.has_rival && deeds.oars_spent == 0
    }),
    (
        Feat::new("river-master", "River master", "Beat the hard bot with oars.").only_by(Condition::BeatingTheHardBot),
        |deeds| deeds.is_home,
    ),
    (Feat::new("comeback", "Comeback", "Win a race with oars from 15 columns behind."), |deeds| {
        deeds.is_home && deeds.furthest_behind >= 15
    }),
    (Feat::new("three-strokes", "Three strokes", "Gain 7 columns or more with each oar, and finish."), |deeds| {
        deeds.is_home && deeds.strong_strokes == 3
    }),
]);

#[derive(Clone, Copy, Default)]
pub struct Deeds {
    is_home: bool,
    has_rival: bool,
    has_just_rowed_on: bool,
    traps: u16,
    oars_spent: u8,
    strong_strokes: u8,
    furthest_behind: Column,
}

impl Deeds {
    /// One turn. `row` is 0 where no oar was spent, and `rival` is where the other boat lies.
    pub fn note(&mut self, river: &River, from: Column, roll: i16, row: i16, rival: Option<Column>) {
        let [kept, to] = [roll, roll + row].map(|distance| river.sail(from, distance));
        self.is_home = to == END;
        self.has_rival = rival.is_some();
        self.has_just_rowed_on = to > kept && row == 1;
        self.traps += u16::from(to < river::landing(from, roll + row));
        self.oars_spent += u8::from(row != 0);
        self.strong_strokes += u8::from(to - kept >= STRONG_STROKE);
        self.furthest_behind = self.furthest_behind.max(rival.unwrap_or(0) - from.min(to));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::boat_race::river::Feature;

    /// Each turn is where it begins, the roll and the oar.
    fn shown(turns: &[(Column, i16, i16)], rival: Option<Column>) -> String {
        let river = River(vec![Feature { column: 10, push: -6 }, Feature { column: 21, push: 6 }]);
        let mut deeds = Deeds::default();
        turns.iter().for_each(|&(from, roll, row)| deeds.note(&river, from, roll, row, rival));
        let feats = FEATS.shown_by(&deeds).into_iter().filter(|feat| feat.condition.is_none());
        Vec::from_iter(feats.map(|feat| feat.id)).join(" ")
    }

    #[test]
    fn each_feat_takes_just_what_it_says() {
        let (trapped, dodged, caught, home) = ((8, 2, 0), (8, 2, 1), (18, 2, 1), (97, 3, 0));
        assert_eq!(shown(&[dodged, caught, caught], None), "");
        assert_eq!(shown(&[trapped, home], None), "");
        assert_eq!(shown(&[home], None), "clear-water");
        assert_eq!(shown(&[trapped, home], Some(18)), "dry-oars");
        assert_eq!(shown(&[trapped, dodged, home], Some(19)), "comeback");
        assert_eq!(shown(&[trapped, dodged, caught, caught, home], None), "three-strokes");
        assert_eq!(shown(&[trapped, dodged, caught, (97, 2, 1)], None), "last-stroke");
        assert_eq!(shown(&[trapped, dodged, caught, (97, 3, 1)], None), "");
    }
}
