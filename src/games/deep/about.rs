//! What menus and help say of the game, and its variants.

use super::moves::EXAMPLES;
use crate::rules::{About, AboutVariant, Level, Unit};

pub const ABOUT: About = About {
    id: "deep",
    title: "The Deep",
    tagline: "tactics, with no dice",
    pitch: "brave the Deep",
    rules_version: 1,
    rules: "There are no dice, and nothing on a floor is hidden. After each of your moves the monsters act, oldest \
            first. One that threatens your cell takes a heart, and the others move: of equally good steps, the first of up, right, down and left. Every threatened cell is marked, \
            and an unmarked cell never costs a heart.\n\
            A step kills every monster beside where you land, so one that is beside you already is the danger. A jump \
            goes two cells, over anything but a wall. A shove pushes a monster one cell: it loses its turn, or dies in \
            a hole. Both take your breath, which is back after four other moves. An arrow kills the first monster in \
            line, 2 to 4 cells away, and you have one a floor.\n\
            A biter threatens the four cells beside it. An archer threatens 2 to 4 cells along its row and column, up \
            to a wall. A guard bites, and faces the way that it last stepped, from where no sword or arrow hurts it. A \
            ram takes aim down a lane, and then charges: over monsters, and into holes. A bomber throws a bomb beside \
            you, which blasts the 8 cells around it after your next move.\n\
            In a descent a kill pays 10 gold times the floor's number, and each floor's case is worth five kills. On the \
            stairs, leave with all your gold, or take a relic and go down. You can carry two, and a third replaces the \
            older. If you die, you keep half. After 30 moves on a floor, biters that pay nothing come in, and after 60 it \
            floods.\n\
            In a riddle, kill every monster, unhurt, in the moves given. There is exactly one way. A hurt, the last \
            move or a retry puts the room back, and you have six tries.\n\
            In a race both get the same deal, and you see your rival's floor only when you have left it.",
    moves: EXAMPLES,
    keys: &[
        ["← ↑ ↓ →", "step, or shove; or w a s d", ""],
        ["shift+→", "jump; or j then →", ""],
        ["f", "shoot the monster marked f", ""],
        ["space", "wait", ""],
        ["a tap", "go there, or hit what is there", ""],
        ["i", "what each monster does", ""],
        ["1 2 3", "take a relic, on the stairs", ""],
        ["x", "leave there, with your gold", ""],
        ["enter", "walk on, once all are dead", ""],
        ["u", "begin a riddle's next try", ""],
    ],
    variant_prompt: "A long run, or one room?",
    variants: &[DESCENT, RIDDLE],
    default_variant: 0,
    shows_top_five: false,
};

pub const DESCENT: AboutVariant = AboutVariant {
    id: "descent",
    title: "descent",
    blurb: "Ten floors, three hearts, and no dice.",
    point: "Go down ten floors for gold, with no dice. A step kills whatever it lands beside, and a marked cell costs a heart. If you die, you keep half your gold.",
    bots: Level::ALL,
    solo: true,
    one_keyboard: false,
    daily: false,
    rated: true,
    unranked_because: None,
    unit: Unit::Gold,
    par: None,
    usual_seconds: 300,
    has_difficulty: false,
    way_on: None,
};

pub const RIDDLE: AboutVariant = AboutVariant {
    id: "riddle",
    title: "riddle",
    blurb: "One room, one solution, and six tries.",
    point: "Kill every monster, unhurt, in the moves given. There is just one way, and you have six tries. A step kills whatever it lands beside.",
    daily: true,
    rated: false,
    unranked_because: Some("Riddles are for practice, and grow harder as you solve them. The daily one has a board."),
    unit: Unit::Tries,
    usual_seconds: 120,
    has_difficulty: true,
    ..DESCENT
};
