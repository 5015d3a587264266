//! The sprites that both games have, each drawn for tiles of 4, 6, 8 and 10 pixels.

use crate::term::Sprite;

/// Facing right. The tunic bears the letter of the seat.
pub const HEROES: [Sprite; 4] = [
    Sprite::new(
        ".bb.
         bssb
         cccc
         .cc.",
    ),
    Sprite::new(
        ".bbb.w
         .bsk.w
         ccccsH
         cccc..
         .HHH..
         .D.D..",
    ),
    Sprite::new(
        "..rbb..w
         .bbbbb.w
         .bsksk.w
         ..sss.yy
         bccccccs
         bcccccc.
         ..HHHH..
         ..D..D..",
    ),
    Sprite::new(
        "...rrb...w
         ..bbbbb..w
         ..bsksk..w
         ..bssss..w
         .bcccccyyy
         bgccccccs.
         bgcccccc..
         .bHHyHH...
         ..DD.DD...
         ..HH.HH...",
    ),
];

/// Of the kind that can be opened. The front has room for an amount.
pub const CASES: [Sprite; 4] = [
    Sprite::new(
        ".yy.
         yhhy
         yyyy
         yyyy",
    ),
    Sprite::new(
        ".w..y.
         .yyyy.
         yhyyhy
         hhhhhh
         yyyyyy
         yyyyyy",
    ),
    Sprite::new(
        "......w.
         .yhyyhy.
         yyhyyhyy
         hhhwwhhh
         yyyyyyyy
         yyyyyyyy
         hhhhhhhh
         ........",
    ),
    Sprite::new(
        "........w.
         ..yhyyhy..
         .yyhyyhyy.
         yyyhyyhyyy
         hhhhwwhhhh
         yyyhkkhyyy
         yyyyyyyyyy
         yyyyyyyyyy
         hhhhhhhhhh
         ..........",
    ),
];
