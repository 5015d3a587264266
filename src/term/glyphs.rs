//! The characters that screens are made of, and plain ASCII stand-ins, so that screens are drawn once for every kind of terminal.

use unicode_normalization::UnicodeNormalization;

/// Printable ASCII, and the arrows, lines and blocks that screens are made of: one column each, never combining.
pub fn stands_alone(glyph: char) -> bool {
    matches!(glyph, ' '..='~' | '·' | '←'..='↓' | '─'..='◥')
}

pub fn ascii_for(glyph: char) -> char {
    match glyph {
        '╭' | '╮' | '╰' | '╯' => '+',
        '─' | '·' => '-',
        '━' => '=',
        '│' => '|',
        '▸' | '→' | '»' | '►' => '>',
        '◂' | '←' | '◄' => '<',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '◥' => '\\',
        '◤' => '/',
        '█' | '▒' | '▀' | '▄' | '▆' | '■' => '#',
        '░' | '…' => '.',
        '●' | '°' => 'o',
        '○' => '.',
        '★' | '✦' | '♣' | '♥' => '*',
        '×' => 'x',
        '≈' => '~',
        // An accented letter keeps its base.
        other => other.nfd().next().filter(char::is_ascii).unwrap_or('?'),
    }
}
