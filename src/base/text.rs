//! Making outside text safe to show, and small helpers for our own sentences.

use std::time::Duration;

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeEmoji, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

/// Marks on one letter: enough for any living script, too few to smear across the lines above and below.
const MAX_STACKED_MARKS: usize = 5;
/// Arabic is the first script in Unicode whose spelling needs joiners.
const FIRST_JOINING_SCRIPT: char = '\u{600}';
/// Asks for the emoji form of the sign before it.
const AS_EMOJI: char = '\u{FE0F}';
const EMOJI_JOINER: char = '\u{200D}';
/// With tags after it, it is the flag of a region such as Wales.
const BLACK_FLAG: char = '🏴';
/// A region's code and the tag that ends it. More could only hide text.
const MAX_TAGS: usize = 7;
/// How much of a client's own input an error repeats.
const MAX_QUOTED_CHARS: usize = 32;

/// Characters that draw nothing, or that move or reorder what is drawn around them. Joiners and selectors are judged apart.
pub fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}'
            | '\u{180B}'..='\u{180F}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
            | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFFB}'
            | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
            && !is_selector(character)
}

/// They choose the form of the character before them: a red heart, a variant of a Chinese letter, a region's flag.
pub fn is_selector(character: char) -> bool {
    matches!(character, '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}') || is_tag(character)
}

fn is_tag(character: char) -> bool {
    matches!(character, '\u{E0020}'..='\u{E007F}')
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
/// Many also make a narrow sign wide when it is asked for as an emoji.
pub fn char_columns(character: char) -> usize {
    match character.width() {
        Some(0) | None => usize::from(is_spacing_mark(character) || character == AS_EMOJI),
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
        if is_joiner(character) || is_selector(character) {
            if has_effect(character, &kept) {
                kept.push(character);
            }
            continue;
        }
        marks = if is_stacked_mark(character) { marks + 1 } else { 0 };
        if marks <= MAX_STACKED_MARKS {
            kept.push(character);
        }
    }
    kept.trim().to_owned()
}

/// Whether a joiner or a selector does anything after this text. Anywhere else it could only hide something.
fn has_effect(character: char, before: &str) -> bool {
    let Some(last) = before.chars().next_back() else { return false };
    if is_tag(character) {
        let tags = before.chars().rev().take_while(|&each| is_tag(each)).count();
        return tags < MAX_TAGS && before.trim_end_matches(is_tag).ends_with(BLACK_FLAG);
    }
    let is_spelling = last >= FIRST_JOINING_SCRIPT && (last.is_alphabetic() || is_stacked_mark(last));
    if is_selector(character) {
        return last.is_emoji_char() || is_spelling && !is_selector(last);
    }
    is_spelling || character == EMOJI_JOINER && last.is_emoji_char() && !last.is_ascii()
}

/// As much of its start as has at most so many characters, without cutting a letter or an emoji apart.
pub fn at_most(text: &str, chars: usize) -> &str {
    let Some((limit, _)) = text.char_indices().nth(chars) else { return text };
    let starts = text.grapheme_indices(true).map(|(start, _)| start);
    &text[..starts.take_while(|&start| start <= limit).last().unwrap_or(0)]
}

/// A client's input, made safe and short enough to repeat in a message.
pub fn quoted(text: &str) -> String {
    let text = clean(text);
    let start = at_most(&text, MAX_QUOTED_CHARS);
    if start == text { text } else { format!("{start}...") }
}

/// `1 turn`, `2 turns`, `2 matches`.
pub fn count<N: std::fmt::Display>(number: N, noun: &str) -> String {
    let number = number.to_string();
    match noun {
        _ if number == "1" => format!("{number} {noun}"),
        "person" => format!("{number} people"),
        "try" => format!("{number} tries"),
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

/// `6 days`, `3 h 20 min` or `12 min`, rounded up to the minute.
pub fn span(span: Duration) -> String {
    let minutes = span.as_secs().div_ceil(60);
    match minutes {
        ..60 => format!("{minutes} min"),
        60..2880 => format!("{} h {} min", minutes / 60, minutes % 60),
        2880.. => count((minutes + 720) / 1440, "day"),
    }
}

/// `4:59` or `1:04:59`
pub fn clock_face(seconds: u64) -> String {
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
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
    fn cleaning_keeps_emoji_whole_and_drops_selectors_that_select_nothing() {
        let wales = "🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}";
        let emoji = ["👩🏽\u{200D}🔬", "❤\u{FE0F}\u{200D}🔥", "#\u{FE0F}\u{20E3}", "☺\u{FE0E}", "葛\u{E0100}", wales];
        assert_eq!(emoji.map(clean), emoji);
        assert_eq!(clean("a\u{FE0F}\u{E0067} \u{FE0F}❤\u{FE0F}\u{FE0F}1\u{200D}"), "a ❤\u{FE0F}1");
        assert_eq!(clean(&format!("🏴{}", "\u{E0067}".repeat(50))).chars().count(), 1 + MAX_TAGS);
        assert_eq!([3, 4].map(|chars| at_most("a👩\u{200D}🔬b", chars)), ["a", "a👩\u{200D}🔬"]);
    }

    #[test]
    fn quoting_cuts_between_characters() {
        assert_eq!(quoted(&"é".repeat(99)), format!("{}...", "é".repeat(MAX_QUOTED_CHARS)));
    }
}
