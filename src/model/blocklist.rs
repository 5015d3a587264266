//! The words that a host has blocked, in any case and in look-alike letters.

use super::name::name_keys;
use crate::base::text::{char_columns, clean};

/// Each word under both of its keys.
#[derive(Default, PartialEq)]
pub struct Blocklist(Vec<[String; 2]>);

impl Blocklist {
    /// From a word on each line. Lines that start with # are comments.
    pub fn of(text: &str) -> Self {
        let words = text.lines().map(clean).filter(|word| !word.is_empty() && !word.starts_with('#'));
        Self(words.map(|word| name_keys(&word)).collect())
    }

    pub fn words(&self) -> usize {
        self.0.len()
    }

    /// A name has no spaces, so a word counts anywhere in it.
    pub fn is_in_name(&self, name: &str) -> bool {
        self.is_in(name, |text, word| text.contains(word))
    }

    /// Only a whole word counts, so that blocking `ass` leaves `class`.
    pub fn is_in_chat(&self, line: &str) -> bool {
        // Scripts with wide letters put no spaces between words.
        let goes_on = |letter: char| letter.is_alphabetic() && char_columns(letter) == 1;
        self.is_in(line, |text, word| {
            text.match_indices(word)
                .any(|(at, _)| !text[..at].ends_with(goes_on) && !text[at + word.len()..].starts_with(goes_on))
        })
    }

    fn is_in(&self, text: &str, has: impl Fn(&str, &str) -> bool) -> bool {
        let keys = name_keys(text);
        self.0.iter().any(|word| keys.iter().zip(word).any(|(text, word)| has(text, word)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_in_any_case_and_in_look_alikes_but_not_inside_another_in_chat() {
        let list = Blocklist::of("# mild\n\n  Poop \n笨蛋\n");
        for line in ["poop", "oh POOP!", "p00p", "рооp", "ｐｏｏｐ", "a_poop_2", "你是笨蛋吗"] {
            assert!(list.is_in_chat(line) && list.is_in_name(line), "{line}");
        }
        assert!(list.is_in_name("nincompoop") && !list.is_in_chat("nincompoop"));
        assert!(!list.is_in_name("mild") && !list.is_in_chat("pop"));
    }
}
