//! The words that a host has blocked. Only whole words count, so that blocking `ass` leaves `class` and `Hassan`.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::{GeneralSecurityProfile, MixedScript};
use unicode_segmentation::UnicodeSegmentation;

use super::name::name_keys;
use crate::base::text::{clean, is_joiner, is_selector};

const COMMAS: [char; 6] = [',', ';', '\t', '，', '、', '،'];
const QUOTES: [char; 4] = ['"', '\'', '“', '”'];
const SKIN_TONES: RangeInclusive<char> = '\u{1F3FB}'..='\u{1F3FF}';
const APOSTROPHES: [char; 2] = ['\'', '’'];

#[derive(Default, PartialEq)]
pub struct Blocklist(Vec<Entry>);

/// A word or a phrase.
#[derive(PartialEq)]
struct Entry {
    words: Vec<Word>,
    /// Written `*word`: it may be the end of a longer word.
    is_open_before: bool,
    /// Written `word*`.
    is_open_after: bool,
}

#[derive(PartialEq)]
struct Word {
    lower_case: String,
    /// What it looks like. Empty for an ordinary word that was typed, which stands only for itself.
    looks: Vec<String>,
}

impl Blocklist {
    /// From entries on lines of their own or between commas. A `#` that starts a word starts a comment.
    pub fn of(text: &str) -> Self {
        let entries = text.split(['\n', '\r']).flat_map(|line| without_comment(line).split(COMMAS));
        Self(entries.filter_map(Entry::of).collect())
    }

    pub fn words(&self) -> usize {
        self.0.len()
    }

    /// For a name or a line of chat.
    pub fn blocks(&self, text: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let words = words_of(text);
        let whole: Vec<_> = words.iter().map(|word| Word::typed(word)).collect();
        let parts: Vec<_> = words.iter().flat_map(|word| parts_of(word)).map(|part| Word::typed(&part)).collect();
        self.0.iter().any(|entry| entry.is_in(&whole) || entry.is_in(&parts))
    }
}

impl Entry {
    fn of(text: &str) -> Option<Self> {
        let text = clean(text);
        let text = text.trim_matches(QUOTES);
        let bare = text.strip_prefix('*').unwrap_or(text);
        let bare = bare.strip_suffix('*').unwrap_or(bare);
        let words: Vec<_> = words_of(bare).iter().map(|word| Word::listed(word)).collect();
        (!words.is_empty()).then(|| Self {
            words,
            is_open_before: text.starts_with('*'),
            is_open_after: text.ends_with('*'),
        })
    }

    fn is_in(&self, typed: &[Word]) -> bool {
        let is_at = |run: &[Word]| run.iter().enumerate().all(|(index, word)| self.has_at(index, word));
        typed.windows(self.words.len()).any(is_at)
    }

    fn has_at(&self, index: usize, typed: &Word) -> bool {
        let listed = &self.words[index];
        let open_ends = (self.is_open_before && index == 0, self.is_open_after && index + 1 == self.words.len());
        let fits = |typed: &str, listed: &str| match open_ends {
            (true, true) => typed.contains(listed),
            (true, false) => typed.ends_with(listed),
            (false, true) => typed.starts_with(listed),
            (false, false) => typed == listed,
        };
        fits(&typed.lower_case, &listed.lower_case)
            || typed.looks.iter().any(|typed| listed.looks.iter().any(|listed| fits(typed, listed)))
    }
}

impl Word {
    /// A look-alike may stand for a small letter or for its capital, as `1` does for `I`.
    fn listed(word: &str) -> Self {
        let lower_case = word.to_lowercase();
        Self { looks: [name_keys(&lower_case), name_keys(&word.to_uppercase())].concat(), lower_case }
    }

    fn typed(word: &str) -> Self {
        Self {
            lower_case: word.to_lowercase(),
            looks: if is_ordinary(word) { Vec::new() } else { name_keys(word).into() },
        }
    }
}

fn without_comment(line: &str) -> &str {
    let starts_a_word = |&at: &usize| !line[..at].ends_with(char::is_alphanumeric);
    &line[..line.match_indices('#').map(|(at, _)| at).find(starts_a_word).unwrap_or(line.len())]
}

/// By Unicode's word boundaries. In a script without spaces each letter is a word, so a listed one is found anywhere.
fn words_of(text: &str) -> Vec<String> {
    let is_only_form = |character| is_joiner(character) || is_selector(character) || SKIN_TONES.contains(&character);
    let plain: String = text.nfkc().filter(|&character| !is_only_form(character)).collect();
    let pieces = plain.split(|character: char| character.is_whitespace() || matches!(character, '_' | '-'));
    pieces.flat_map(str::split_word_bounds).map(String::from).collect()
}

/// `MrAss99` is `Mr` and `Ass`.
fn parts_of(word: &str) -> Vec<String> {
    let characters: Vec<_> = word.chars().collect();
    let mut spaced = String::new();
    for (index, &character) in characters.iter().enumerate() {
        let follows_small = characters[..index].last().is_some_and(|before| before.is_lowercase());
        let leads_small = characters.get(index + 1).is_some_and(|next| next.is_lowercase());
        if character.is_uppercase() && (follows_small || leads_small) {
            spaced.push(' ');
        }
        spaced.push(if is_spelling(character) { character } else { ' ' });
    }
    let parts: Vec<_> = spaced.split_whitespace().map(String::from).collect();
    // A sign stays, to keep apart the words on either side of it.
    if parts.is_empty() && !word.contains(char::is_numeric) { vec![word.into()] } else { parts }
}

fn is_spelling(character: char) -> bool {
    character.is_alphabetic() || is_combining_mark(character) || APOSTROPHES.contains(&character)
}

/// A number, or everyday letters of one script. `burn` looks like `bum`, but is a word of its own.
fn is_ordinary(word: &str) -> bool {
    let is_everyday = |character: char| is_spelling(character) && character.identifier_allowed();
    let has_capital_i_for_l = word.trim_start_matches(char::is_uppercase).contains('I');
    word.chars().all(|character| character.is_ascii_digit())
        || word.chars().all(is_everyday) && word.is_single_script() && !has_capital_i_for_l
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIST: &str = "# mild\n\n  Poop \n笨蛋\nass\rbum\r\nculo\nlol\nsik\ncop\nควาย\ntwo words\na$$\n🖕\nscheiße\n\
                        fudge # mild\nblast, drat\n\"gosh darn\"\n*heck*\nfrak*\nc#\ntwit";

    #[test]
    fn a_listed_word_is_found_in_any_case_in_look_alikes_and_as_part_of_a_name() {
        let list = Blocklist::of(LIST);
        let guilty = "poop|oh POOP!|p00p|рооp|ｐｏｏｐ|a_poop_2|poop99|ok.poop|MrAss|BIG-ASS|xPOOPFace|big_PoOp|cuIo|ɑss|tw1t|\
                      你是笨蛋吗|ไอ้ควายตัวนี้|two_words|two_2_words|TwoWords|so two  words|a$$|🖕🏽|SCHEIßE|fudge|blast|drat|\
                      gosh-darn|checkmate|chеck|frakking|c#";
        for text in guilty.split('|') {
            assert!(list.blocks(text), "{text}");
        }
    }

    #[test]
    fn an_ordinary_word_is_never_taken_for_another() {
        let list = Blocklist::of(LIST);
        let innocent = "Hassan|Cassie|HASSAN|nincompoop|burn|BURN|burn's|artículo|101|aß|sık|сор|mild|pop|two|two, words|\
                        unfrak|c|a";
        for text in innocent.split('|') {
            assert!(!list.blocks(text), "{text}");
        }
    }

    #[test]
    #[ignore = "needs Debian's wamerican, wspanish and wfrench"]
    fn no_dictionary_word_is_refused_unless_it_is_listed() {
        let listed = "ass bum tit cum fag anal hell crap poo sex culo puta ano pis teta pene cul con pute bite";
        let list = Blocklist::of(&listed.replace(' ', "\n"));
        for language in ["american-english", "spanish", "french"] {
            let dictionary = std::fs::read_to_string(format!("/usr/share/dict/{language}")).unwrap();
            // A hyphen parts words, so cul-de-sac does hold one that is listed.
            let is_listed =
                |word: &str| word.split('-').any(|part| listed.split(' ').any(|each| each == part.to_lowercase()));
            let wrong: Vec<_> = dictionary.lines().filter(|word| list.blocks(word) != is_listed(word)).collect();
            assert!(wrong.is_empty(), "{language}: {wrong:?}");
        }
    }
}
