//! The sprites, each drawn for tiles of 4, 6 and 8 pixels. No two monsters have the same outline.

use crate::term::Sprite;

/// Round, and all mouth.
pub const BITERS: [Sprite; 3] = [
    Sprite::new(
        ".cc.
         kcck
         cccc
         w..w",
    ),
    Sprite::new(
        ".cccc.
         ckcckc
         cccccc
         cwkkwc
         .cccc.
         ......",
    ),
    Sprite::new(
        "..cccc..
         .cccccc.
         cwkccwkc
         cccccccc
         cwkwwkwc
         ckkkkkkc
         .cwccwc.
         ..cccc..",
    ),
];

/// Thin, behind a bow that points left.
pub const ARCHERS: [Sprite; 3] = [
    Sprite::new(
        ".y.c
         y.cc
         y..c
         .y.c",
    ),
    Sprite::new(
        ".y.cc.
         y..kc.
         yccc..
         y..c..
         .y.cc.
         ..c..c",
    ),
    Sprite::new(
        "..y.ccc.
         .y..kck.
         y...ccc.
         y....c..
         ycccccc.
         .y...c..
         ..y.c.c.
         ....c.c.",
    ),
];

/// Square. Its shield is painted on whichever side it faces.
pub const GUARDS: [Sprite; 3] = [
    Sprite::new(
        "cccc
         ckkc
         cccc
         c..c",
    ),
    Sprite::new(
        "......
         .cccc.
         .kkkk.
         .cccc.
         .cccc.
         .c..c.",
    ),
    Sprite::new(
        "........
         .cccccc.
         .ckkkkc.
         .cckkcc.
         .cccccc.
         .cccccc.
         .cc..cc.
         .cc..cc.",
    ),
];

/// Wide at the horns, and narrow at the nose.
pub const RAMS: [Sprite; 3] = [
    Sprite::new(
        "w..w
         wccw
         .cc.
         .kk.",
    ),
    Sprite::new(
        "ww..ww
         w.cc.w
         .kcck.
         .cccc.
         ..cc..
         ..ww..",
    ),
    Sprite::new(
        ".ww..ww.
         w..cc..w
         w.cccc.w
         .wkcckw.
         ..cccc..
         ..cccc..
         ...cc...
         ...ww...",
    ),
];

/// A pointed hood.
pub const BOMBERS: [Sprite; 3] = [
    Sprite::new(
        ".c..
         .cc.
         cyyc
         cccc",
    ),
    Sprite::new(
        "..c...
         ..cc..
         .cccc.
         .ykyc.
         cccccc
         cccccc",
    ),
    Sprite::new(
        "...c....
         ...cc...
         ..cccc..
         ..ykyk..
         .cckkcc.
         .cccccc.
         cccccccc
         cccccccc",
    ),
];

pub const BOMBS: [Sprite; 3] = [
    Sprite::new(
        "...y
         .gg.
         gkkg
         .gg.",
    ),
    Sprite::new(
        "....y.
         ...o..
         .ggg..
         gwkkg.
         gkkkg.
         .ggg..",
    ),
    Sprite::new(
        "......y.
         .....oyo
         ....h...
         ..ggg...
         .gwkkg..
         .gkkkg..
         .gkkkg..
         ..ggg...",
    ),
];

pub const STAIRS: [Sprite; 3] = [
    Sprite::new(
        "m...
         mm..
         mmtt
         mmtt",
    ),
    Sprite::new(
        "mm....
         mm....
         mmmm..
         ttmm..
         ttmmmm
         tttttt",
    ),
    Sprite::new(
        "mm......
         mm......
         mmmm....
         ttmm....
         ttmmmm..
         ttttmm..
         ttttmmmm
         tttttttt",
    ),
];
