//! Trophies and medals.

use crate::term::Sprite;

/// For a narrow shelf.
pub const SMALL_CUP: Sprite = Sprite::new(
    "...
     ccc
     ccc
     .c.
     ccc",
);

/// They take turns along a shelf: a cup, a star, a shield and a crown.
pub const TROPHIES: [Sprite; 4] = [
    Sprite::new(
        "ccccc
         ccccc
         .ccc.
         ..c..
         .ccc.",
    ),
    Sprite::new(
        "..c..
         ccccc
         .ccc.
         .ccc.
         .c.c.",
    ),
    Sprite::new(
        "c.c.c
         ccccc
         ccccc
         .ccc.
         ..c..",
    ),
    Sprite::new(
        ".....
         c.c.c
         c.c.c
         ccccc
         ccccc",
    ),
];

/// Its middle row of cells bears the count.
pub const MEDAL: Sprite = Sprite::new(
    ".b.b.
     .ccc.
     ccccc
     ccccc
     .ccc.
     .....",
);
