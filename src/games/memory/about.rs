//! What menus and help say of the game, and its variants.

use crate::rules::{About, AboutVariant, Level, Unit};

/// A person needs nearly twice the turns of a perfect memory, and over two seconds for each.
const SECONDS_A_TURN_OF_PAR: f64 = 4.0;

/// `par` is the exact mean of turns for a perfect memory.
const fn size(id: &'static str, title: &'static str, blurb: &'static str, par: f64) -> AboutVariant {
    AboutVariant {
        id,
        title,
        blurb,
        point: "Find the pairs. Turn two cards: a pair is yours and you go again, and a miss is turned back, so remember what you saw.",
        bots: Level::ALL,
        solo: true,
        one_keyboard: true,
        daily: false,
        rated: true,
        unranked_because: None,
        unit: Unit::Turns,
        par: Some(par),
        usual_seconds: (par * SECONDS_A_TURN_OF_PAR) as u32,
        has_difficulty: false,
        way_on: None,
    }
}

pub const ABOUT: About = About {
    id: "memory",
    title: "Memory",
    tagline: "find the pairs",
    pitch: "find pairs",
    rules_version: 2,
    rules: "Cards lie face down, n by n, and each face is on two of them. Turn two cards, one after the other.\n\
            A pair leaves the table, scores 2 points, and you go again. A miss is turned back, and the other \
            player is on. When the table is clear, more points win.\n\
            Alone, clear the table in as few turns as you can. Par is the average for a perfect memory.\n\
            After four misses in a row on cards already seen, the next turn must begin with a new card.",
    moves: "flip b3, which is column b of row 3",
    keys: &[
        ["← ↑ ↓ →", "choose a card", ""],
        ["enter", "turn it, or tap it", ""],
        ["b3", "turn the card at that place", ""],
    ],
    variant_prompt: "How many cards a side (n)?",
    variants: &[
        AboutVariant {
            rated: false,
            unranked_because: Some("Too small to be ranked."),
            ..size("2", "2x2", "2 pairs: over in a moment.", 2.666667)
        },
        size("4", "4x4", "8 pairs: a minute or two.", 12.392985),
        AboutVariant { daily: true, ..size("6", "6x6", "18 pairs: a proper game.", 28.533182) },
        size("8", "8x8", "32 pairs: letters and digits.", 51.126048),
        size("10", "10x10", "50 pairs: for elephants.", 80.173199),
    ],
    default_variant: 1,
    shows_top_five: false,
};
