//! What menus and help say of the game, and its variants.

use crate::rules::{About, AboutVariant, Level, Unit, WayOn};

pub const ABOUT: About = About {
    id: "dungeon",
    title: "Dungeon",
    tagline: "three levels of loot",
    pitch: "raid a dungeon",
    rules_version: 2,
    rules: "Cross three levels from the top left to the exit at the bottom right, and leave with as many points as \
            you can. You start with 100. Every action costs some, and at 0 the run is lost.\n\
            A step costs 1 and a jump of two cells 5. From level 2 you may jump a hole for 10, or hop on the spot \
            for 5.\n\
            A kill pays 30. From two cells away, lunge beside a monster (1) and then strike (5). It bites first if \
            it bends toward you. From level 2 you have 5 arrows, to shoot (10) a monster exactly two cells away.\n\
            Monsters move when you do. One that is beside you bites: 15 on level 1, then 30, then 45.\n\
            On level 3, open the case that you stand on for 5 plus a tenth of its amount, and keep what is in it.\n\
            In a race both get the same levels, and play at their own pace. More points at the end win.",
    moves: "step up, jump right, hop, lunge down, strike left, shoot up, open, brace",
    keys: &[
        ["← ↑ ↓ →", "step; or w a s d, or a tap", "-1"],
        ["j then →", "jump two cells, any way", "-5"],
        ["j then →", "jump a hole, from level 2", "-10"],
        ["j twice", "hop in place, from level 2", "-5"],
        ["x then →", "lunge beside a monster", "-1"],
        ["then →", "strike it", "-5 +30"],
        ["f then →", "shoot, from level 2", "-10 +30"],
        ["k", "open a case", "-5, -10% of it"],
        ["space", "brace, if you cannot step", "-1"],
    ],
    variant_prompt: "",
    variants: &[AboutVariant {
        id: "classic",
        title: "classic",
        blurb: "Hunt monsters, jump holes, and open the cases on level 3.",
        point: "Get out of three levels with the most points. Every move costs some, a kill pays 30, and the cases on level 3 hold hundreds. At 0 you lose.",
        bots: Level::ALL,
        solo: true,
        one_keyboard: false,
        daily: true,
        rated: true,
        unranked_because: None,
        unit: Unit::Points,
        par: None,
        usual_seconds: 150,
        has_difficulty: false,
        way_on: Some(WayOn {
            game: "deep",
            variant: "descent",
            name: "the Deep",
            lure: "Behind the exit, stairs lead further down.",
            must_be_earned: true,
        }),
    }],
    default_variant: 0,
    shows_top_five: false,
};
