//! Plain ASCII stand-ins, so that screens are drawn once for every kind of terminal.

use unicode_normalization::UnicodeNormalization;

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
        '█' | '▒' | '▀' | '▄' => '#',
        '░' | '…' => '.',
        '●' | '°' => 'o',
        '○' => '.',
        '★' | '✦' | '♣' => '*',
        '×' => 'x',
        '≈' => '~',
        // An accented letter keeps its base.
        other => other.nfd().next().filter(char::is_ascii).unwrap_or('?'),
    }
}
