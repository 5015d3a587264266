//! What menus and help say of the game, and its variants.

use crate::rules::{About, AboutVariant, Level, Unit, WayOn};

const CLASSIC: AboutVariant = AboutVariant {
    id: "classic",
    title: "classic",
    blurb: "Pure luck: roll, and hope for a current.",
    point: "Be the first to the end of the river. Roll the die, and hope to land on a current and not on a trap.",
    bots: &[Level::Normal],
    solo: false,
    one_keyboard: true,
    daily: false,
    rated: false,
    unranked_because: None,
    unit: Unit::Turns,
    par: None,
    usual_seconds: 60,
    has_difficulty: false,
    way_on: Some(WayOn {
        game: "boat-race",
        variant: "oars",
        name: "oars",
        lure: "That was all luck. With oars, you choose.",
        must_be_earned: false,
    }),
};

pub const OARS: AboutVariant = AboutVariant {
    id: "oars",
    title: "oars",
    blurb: "Three oars each, to change a roll by 1.",
    point: "Reach the end of the river in the fewest turns. Each of your three oars changes one roll by 1: save them to miss a bad trap or catch a strong current.",
    bots: Level::ALL,
    solo: true,
    daily: true,
    rated: true,
    way_on: None,
    ..CLASSIC
};

pub const ABOUT: About = About {
    id: "boat-race",
    title: "Boat Race",
    tagline: "roll to the sea",
    pitch: "race boats",
    rules_version: 1,
    rules: "Take turns to roll a die, and sail that far down a river of 100 columns. The first boat to reach the \
            end wins.\n\
            Land on a current (C) and it carries you forward by its number. Land on a trap (#) and it sends you \
            back. Passing over one does nothing.\n\
            The winner's count of turns is the score, and fewer is better.\n\
            With oars, each boat has 3 for the race. After a roll you may spend one to go a column more or less. \
            That race can also be sailed alone.",
    moves: "roll; with oars, then row -1, row 0 or row +1",
    keys: &[
        ["space", "roll, or tap the die", ""],
        ["← →", "with oars, choose a landing", ""],
        ["space", "sail to it", "1 oar to row"],
        ["m", "the map of the whole river", ""],
    ],
    variant_prompt: "Which race?",
    variants: &[CLASSIC, OARS],
    default_variant: 0,
    shows_top_five: true,
};
