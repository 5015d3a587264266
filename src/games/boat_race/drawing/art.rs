//! The race's sprites, each drawn at several sizes. Boats face right.

use crate::term::Sprite;

pub const BOATS: [Sprite; 4] = [
    Sprite::new(
        ".w..
         .ww.
         cccc
         .cc.",
    ),
    Sprite::new(
        "..w...
         ..ww..
         ..www.
         cccccc
         .cccc.",
    ),
    Sprite::new(
        "....Hc....
         ....Hw....
         ...pHww...
         ..ppHwww..
         .pppHwwww.
         ....H.....
         cccccccccc
         .cccccccc.",
    ),
    Sprite::new(
        ".......Hcc......
         .......Hc.......
         .......Hw.......
         ......pHww......
         .....ppHwww.....
         .....ppHwwww....
         ....pppHccccc...
         ...ppppHwwwwww..
         ..pppppHwwwwwww.
         .......H........
         hhhhhhhhhhhhhhhh
         .cccccccccccccc.
         ..cccccccccccc..
         f.fhhhhhhhhhhf..",
    ),
];

/// For a column of the close-up, which is narrow and high.
pub const TALL_BOATS: [Sprite; 2] = [
    Sprite::new(
        ".w..
         .ww.
         .www
         .H..
         cccc
         .cc.",
    ),
    Sprite::new(
        "..w...
         ..ww..
         .pww..
         .pwww.
         ppwwww
         ..H...
         cccccc
         .cccc.",
    ),
];

pub const ROCKS: [Sprite; 4] = [
    Sprite::new(
        ".g.
         .gG
         ggd
         gGd",
    ),
    Sprite::new(
        ".g..
         .gG.
         ggGd
         gGdd",
    ),
    Sprite::new(
        "...g..
         ..ggG.
         ..gGG.
         .ggGGd
         .gGGGd
         gGGGdd
         GGGddd
         ff..ff",
    ),
    Sprite::new(
        "....g....
         ...ggG...
         ...ggGd..
         ..ggGGd..
         ..ggGGd.g
         .gggGGddG
         .ggGGGddG
         .ggGGGddd
         ggGGGGddd
         gGGGGdddd
         GGGGddddd
         fGGdddddf
         .fff.fff.",
    ),
];

/// They point downstream.
pub const CURRENTS: [Sprite; 4] = [
    Sprite::new(
        "c..
         cc.
         c..
         ...",
    ),
    Sprite::new(
        "f.cc.
         .f.cc
         f.cc.
         .....",
    ),
    Sprite::new(
        "f.cc...
         .f.cc..
         ..f.cc.
         ...f.cc
         ...f.cc
         ..f.cc.
         .f.cc..
         f.cc...",
    ),
    Sprite::new(
        "f..cc.....
         ff.ccc....
         .ff.ccc...
         ..ff.ccc..
         ...ff.ccc.
         ....ff.ccc
         ....ff.ccc
         ...ff.ccc.
         ..ff.ccc..
         .ff.ccc...
         ff.ccc....
         f..cc.....",
    ),
];

pub const TREES: [Sprite; 2] = [
    Sprite::new(
        ".mT.
         mTTT
         TTTT
         .H..",
    ),
    Sprite::new(
        "..mmT..
         .mmTTT.
         mmTTTTT
         mTTTTTT
         .TTTTT.
         ...H...
         ...H...",
    ),
];

pub const DIE_SIZE: i32 = 7;

/// For each face, its pips on a grid of three by three.
pub const PIPS: [[&str; 3]; 6] = [
    ["   ", " ● ", "   "],
    ["●  ", "   ", "  ●"],
    ["●  ", " ● ", "  ●"],
    ["● ●", "   ", "● ●"],
    ["● ●", " ● ", "● ●"],
    ["● ●", "● ●", "● ●"],
];
