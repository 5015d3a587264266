//! The dungeon's sprites, each drawn for tiles of 4, 6, 8 and 10 pixels.

use crate::term::Sprite;

/// The belly bears the bend.
pub const MONSTERS: [Sprite; 4] = [
    Sprite::new(
        "R..R
         cccc
         cccc
         c..c",
    ),
    Sprite::new(
        "w....w
         cyccyc
         cccccc
         cccccc
         cwccwc
         .R..R.",
    ),
    Sprite::new(
        ".w....w.
         .cccccc.
         cykccykc
         cccccccc
         cccccccc
         cccccccc
         .cwccwc.
         .RR..RR.",
    ),
    Sprite::new(
        "w........w
         ww.cccc.ww
         .cccccccc.
         ccykcckycc
         cccccccccc
         cccccccccc
         cccccccccc
         .cwkwwkwc.
         .cccccccc.
         RRR....RRR",
    ),
];

/// Of dull wood, with an iron chain and lock.
pub const SEALED_CASES: [Sprite; 4] = [
    Sprite::new(
        ".hh.
         dggd
         hhhh
         hhhh",
    ),
    Sprite::new(
        "......
         .hggh.
         dhddhd
         hdggdh
         hhhhhh
         hhhhhh",
    ),
    Sprite::new(
        "........
         .dhgghd.
         hhdggdhh
         DDDggDDD
         hhhhhhhh
         hhhhhhhh
         hdhhhhdh
         ........",
    ),
    Sprite::new(
        "..........
         ..dhgghd..
         .hhdhhdhh.
         hhhgggghhh
         DDDgkkgDDD
         hhdggggdhh
         hhhhhhhhhh
         hhhhhhhhhh
         dhhhhhhhhd
         ..........",
    ),
];

pub const EXITS: [Sprite; 4] = [
    Sprite::new(
        ".tt.
         tppt
         tmmt
         tmmt",
    ),
    Sprite::new(
        ".tttt.
         tppppt
         tppppt
         tmmmmt
         tmmmmt
         tmmmmt",
    ),
    Sprite::new(
        "..tttt..
         .tppppt.
         tppwwppt
         tppwwppt
         tmmmmmmt
         tmmmmmmt
         tttttttt
         TTTTTTTT",
    ),
    Sprite::new(
        "...tttt...
         .ttpppptt.
         .tppwwppt.
         tppwwwwppt
         tppwwwwppt
         tppwwwwppt
         tmmmmmmmmt
         tmmmmmmmmt
         tttttttttt
         TTTTTTTTTT",
    ),
];

/// For the poster.
pub const TORCHES: [Sprite; 2] = [
    Sprite::new(
        ".y.
         yoy
         .h.
         .H.",
    ),
    Sprite::new(
        "..y..
         .yy..
         .ypy.
         oypyo
         .oyo.
         .hhh.
         ..H..
         ..H..",
    ),
];
