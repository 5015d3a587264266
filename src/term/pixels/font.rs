//! Big letters, five pixels high.

use super::sprite::Sprite;

pub const LETTER_HEIGHT: i32 = 5;

pub fn glyph(letter: char) -> Option<Sprite> {
    Some(Sprite::new(match letter.to_ascii_uppercase() {
        'A' => ".c. c.c ccc c.c c.c",
        'B' => "cc. c.c cc. c.c cc.",
        'C' => ".cc c.. c.. c.. .cc",
        'D' => "cc. c.c c.c c.c cc.",
        'E' => "ccc c.. cc. c.. ccc",
        'F' => "ccc c.. cc. c.. c..",
        'G' => ".ccc c... c.cc c..c .cc.",
        'H' => "c.c c.c ccc c.c c.c",
        'I' => "ccc .c. .c. .c. ccc",
        'J' => "..c ..c ..c c.c .c.",
        'K' => "c..c c.c. cc.. c.c. c..c",
        'L' => "c.. c.. c.. c.. ccc",
        'M' => "c...c cc.cc c.c.c c...c c...c",
        'N' => "c..c cc.c c.cc c..c c..c",
        'O' => ".cc. c..c c..c c..c .cc.",
        'P' => "cc. c.c cc. c.. c..",
        'Q' => ".cc. c..c c..c c.c. .c.c",
        'R' => "cc. c.c cc. c.c c.c",
        'S' => ".cc c.. .c. ..c cc.",
        'T' => "ccc .c. .c. .c. .c.",
        'U' => "c.c c.c c.c c.c ccc",
        'V' => "c...c c...c .c.c. .c.c. ..c..",
        'W' => "c...c c...c c.c.c c.c.c .c.c.",
        'X' => "c.c c.c .c. c.c c.c",
        'Y' => "c.c c.c .c. .c. .c.",
        'Z' => "cccc ...c .cc. c... cccc",
        '0' => "ccc c.c c.c c.c ccc",
        '1' => ".c. cc. .c. .c. ccc",
        '2' => "ccc ..c ccc c.. ccc",
        '3' => "ccc ..c .cc ..c ccc",
        '4' => "c.c c.c ccc ..c ..c",
        '5' => "ccc c.. ccc ..c ccc",
        '6' => "ccc c.. ccc c.c ccc",
        '7' => "ccc ..c .c. .c. .c.",
        '8' => "ccc c.c ccc c.c ccc",
        '9' => "ccc c.c ccc ..c ccc",
        ' ' => ". . . . .",
        '!' => "c c c . c",
        '#' => ".c.c. ccccc .c.c. ccccc .c.c.",
        '$' => ".cccc c.c.. .ccc. ..c.c cccc.",
        '%' => "cc..c cc.c. ..c.. .c.cc c..cc",
        '&' => ".cc.. .cc.. cc..c c.cc. .cc.c",
        '*' => "c.c.c .ccc. ccccc .ccc. c.c.c",
        '+' => "... .c. ccc .c. ...",
        '-' => "... ... ccc ... ...",
        '/' => "..c ..c .c. c.. c..",
        ':' => ". c . c .",
        '<' => "..c .c. c.. .c. ..c",
        '=' => "... ccc ... ccc ...",
        '>' => "c.. .c. ..c .c. c..",
        '?' => "cc. ..c .c. ... .c.",
        '@' => ".ccc. c...c c.ccc c.cc. .cc..",
        '^' => "..c.. .c.c. c...c ..... .....",
        '~' => "..... .c... c.c.c ...c. .....",
        _ => return None,
    }))
}

/// The width of some words at the smallest scale. None if the font lacks one of their letters.
pub fn big_width(words: &str) -> Option<i32> {
    let widths = words.chars().map(|letter| Some(glyph(letter)?.width() + 1));
    Some(widths.sum::<Option<i32>>()? - 1)
}

/// The largest scale at which some words fit a box. None if they cannot be shown there at all.
pub fn big_scale(words: &str, width: i32, height: i32) -> Option<i32> {
    Some((width / big_width(words)?.max(1)).min(height / LETTER_HEIGHT)).filter(|&scale| scale > 0)
}
