//! The sprites, for tiles of 4, 6 and 8 pixels. No two monsters have the same outline, and each is a pixel short of its
//! tile, so that a crowd does not run together.

use crate::term::Sprite;

/// Round, and all mouth.
pub const BITERS: [Sprite; 3] = [
    Sprite::new(
        "ccc
         cwc
         c.c",
    ),
    Sprite::new(
        ".ccc.
         ckckc
         ccccc
         cwkwc
         .ccc.",
    ),
    Sprite::new(
        ".ccccc.
         ccccccc
         cwkcwkc
         ccccccc
         cwkwkwc
         ckkkkkc
         .ccccc.",
    ),
];

/// A skeleton, in the shape of the cross that it shoots along.
pub const ARCHERS: [Sprite; 3] = [
    Sprite::new(
        ".c.
         ccc
         .c.",
    ),
    Sprite::new(
        ".ccc.
         .kck.
         ycccy
         ..c..
         .c.c.",
    ),
    Sprite::new(
        ".y.ccc.
         y..kck.
         y..ccc.
         ycccccc
         y...c..
         y..c.c.
         .y.c.c.",
    ),
];

/// Square. Its shield is painted on whichever side it faces.
pub const GUARDS: [Sprite; 3] = [
    Sprite::new(
        "ccc
         ckc
         ccc",
    ),
    Sprite::new(
        "ccccc
         ckkkc
         cckcc
         ccccc
         ccccc",
    ),
    Sprite::new(
        "ccccccc
         ccccccc
         ckkkkkc
         ccckccc
         ccckccc
         ccccccc
         ccccccc",
    ),
];

/// Wide at the horns, and narrow at the nose.
pub const RAMS: [Sprite; 3] = [
    Sprite::new(
        "w.w
         ccc
         .c.",
    ),
    Sprite::new(
        "w...w
         wcccw
         .kck.
         .ccc.
         ..c..",
    ),
    Sprite::new(
        "ww...ww
         w.ccc.w
         wcccccw
         .ckckc.
         .ccccc.
         ..ccc..
         ...w...",
    ),
];

/// A pointed hood.
pub const BOMBERS: [Sprite; 3] = [
    Sprite::new(
        ".c.
         ccc
         ccc",
    ),
    Sprite::new(
        "..c..
         .ccc.
         .kck.
         ccccc
         ccccc",
    ),
    Sprite::new(
        "...c...
         ..ccc..
         ..ccc..
         .ckckc.
         .ccccc.
         ccccccc
         ccccccc",
    ),
];

pub const BOMBS: [Sprite; 3] = [
    Sprite::new(
        "..y
         cc.
         cc.",
    ),
    Sprite::new(
        "...oy
         .cc..
         cwcc.
         cccc.
         .cc..",
    ),
    Sprite::new(
        ".....oy
         ....h..
         .ccc...
         cwccc..
         ccccc..
         ccccc..
         .ccc...",
    ),
];

pub const STAIRS: [Sprite; 3] = [
    Sprite::new(
        "m...
         mm..
         tmm.
         ttmm",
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
