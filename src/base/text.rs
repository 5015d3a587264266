//! Making outside text safe to show, and small helpers for our own sentences.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Enough for any living script, too few to smear across the lines above and below.
pub const MAX_MARKS_IN_A_ROW: usize = 3;
/// How much of a client's own input an error repeats.
const MAX_QUOTED_CHARS: usize = 32;

/// Characters that draw nothing, or that move or reorder what is drawn around them.
pub fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}'
            | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
            | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFFB}'
            | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

/// One line of text that can only be text: no control, direction or invisible characters.
pub fn clean(text: &str) -> String {
    let mut marks = 0;
    let spaced = text.chars().map(|character| if character.is_whitespace() { ' ' } else { character });
    let kept = spaced.filter(|&character| !is_invisible(character)).nfc().filter(|&character| {
        marks = if is_combining_mark(character) { marks + 1 } else { 0 };
        marks <= MAX_MARKS_IN_A_ROW
    });
    kept.collect::<String>().trim().to_owned()
}

/// A client's input, made safe and short enough to repeat in a message.
pub fn quoted(text: &str) -> String {
    let text = clean(text);
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// `1 turn`, `2 turns`, `2 matches`.
pub fn count<N: std::fmt::Display>(number: N, noun: &str) -> String {
    let number = number.to_string();
    let ending = match (number.as_str(), noun.ends_with("ch")) {
        ("1", _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{number} {noun}{ending}")
}

pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Pads to a number of terminal columns, which `format!` cannot do for wide characters.
pub fn padded(text: &str, columns: usize) -> String {
    let gap = columns.saturating_sub(unicode_width::UnicodeWidthStr::width(text));
    format!("{text}{}", " ".repeat(gap))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleaning_leaves_only_text() {
        assert_eq!(clean(" a\x1b[2Jb\u{202E}c\u{9b}\td\r\n"), "a[2Jbc d");
        assert_eq!(clean("Zoe\u{308} 世界"), "Zoë 世界");
        assert_eq!(clean(&format!("x{}", "\u{35B}".repeat(50))).chars().count(), 1 + MAX_MARKS_IN_A_ROW);
    }

    #[test]
    fn quoting_cuts_between_characters() {
        assert_eq!(quoted(&"é".repeat(99)), format!("{}...", "é".repeat(MAX_QUOTED_CHARS)));
    }
}
