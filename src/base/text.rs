//! Making outside text safe to show, and small helpers for our own sentences.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_width::UnicodeWidthChar;

/// Marks on one letter: enough for any living script, too few to smear across the lines above and below.
const MAX_STACKED_MARKS: usize = 5;
/// Arabic is the first script in Unicode whose spelling needs joiners.
const FIRST_JOINING_SCRIPT: char = '\u{600}';
/// How much of a client's own input an error repeats.
const MAX_QUOTED_CHARS: usize = 32;

/// Characters that draw nothing, or that move or reorder what is drawn around them. Joiners are judged apart.
pub fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}'
            | '\u{180B}'..='\u{180F}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
            | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFFB}'
            | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

/// They join or part letters, and are part of the spelling of Persian, Sinhala and other scripts.
pub fn is_joiner(character: char) -> bool {
    matches!(character, '\u{200C}' | '\u{200D}')
}

/// A mark that stands beside its letter, as many Indic vowel signs do.
pub fn is_spacing_mark(character: char) -> bool {
    character.general_category() == GeneralCategory::SpacingMark
}

fn is_stacked_mark(character: char) -> bool {
    matches!(character.general_category(), GeneralCategory::NonspacingMark | GeneralCategory::EnclosingMark)
}

/// Most terminals give every spacing mark a cell, though unicode-width counts some of them as nothing.
pub fn char_columns(character: char) -> usize {
    match character.width() {
        Some(0) | None => usize::from(is_spacing_mark(character)),
        Some(columns) => columns.min(2),
    }
}

pub fn columns(text: &str) -> usize {
    text.chars().map(char_columns).sum()
}

/// One line of text that can only be text: no control, direction or invisible characters.
pub fn clean(text: &str) -> String {
    let spaced = text.chars().map(|character| if character.is_whitespace() { ' ' } else { character });
    let mut kept = String::new();
    let mut marks = 0;
    for character in spaced.filter(|&character| !is_invisible(character)).nfc() {
        if is_joiner(character) {
            let is_spelling =
                |last: char| last >= FIRST_JOINING_SCRIPT && (last.is_alphabetic() || is_stacked_mark(last));
            kept.extend(kept.ends_with(is_spelling).then_some(character));
            continue;
        }
        marks = if is_stacked_mark(character) { marks + 1 } else { 0 };
        if marks <= MAX_STACKED_MARKS {
            kept.push(character);
        }
    }
    kept.trim().to_owned()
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
    match noun {
        _ if number == "1" => format!("{number} {noun}"),
        "person" => format!("{number} people"),
        _ if noun.ends_with("ch") => format!("{number} {noun}es"),
        _ => format!("{number} {noun}s"),
    }
}

pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Pads to a number of terminal columns, which `format!` cannot do for wide characters.
pub fn padded(text: &str, columns: usize) -> String {
    let gap = columns.saturating_sub(self::columns(text));
    format!("{text}{}", " ".repeat(gap))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleaning_leaves_only_text() {
        assert_eq!(clean(" a\x1b[2Jb\u{202E}c\u{9b}\td\r\n"), "a[2Jbc d");
        assert_eq!(clean("Zoe\u{308} 世界"), "Zoë 世界");
        assert_eq!(clean(&format!("x{}", "\u{35B}".repeat(50))).chars().count(), 1 + MAX_STACKED_MARKS);
    }

    #[test]
    fn cleaning_keeps_what_spelling_needs() {
        for word in ["ကျော်", "ကြွှော့်", "علی\u{200C}رضا", "ශ්\u{200D}රී", "അവന്\u{200D}", "བསྒྲུབས"]
        {
            assert_eq!(clean(word), word.nfc().collect::<String>());
        }
        assert_eq!(clean("a\u{200D}b \u{200C}علی\u{200C}\u{200C}\u{202E}رضا"), "ab علی\u{200C}رضا");
        assert_eq!(["আমার", "世界", "e\u{35B}"].map(columns), [4, 4, 1]);
    }

    #[test]
    fn quoting_cuts_between_characters() {
        assert_eq!(quoted(&"é".repeat(99)), format!("{}...", "é".repeat(MAX_QUOTED_CHARS)));
    }
}
