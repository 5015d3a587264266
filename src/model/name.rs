//! Names, which are validated once.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;
use unicode_width::UnicodeWidthStr;

use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::text;

const MAX_NAME_COLUMNS: usize = 12;
pub const MAX_NAME_BYTES: usize = 48;
const RESERVED: [&str; 10] =
    ["admin", "arcade", "bot", "erased", "guest", "moderator", "operator", "server", "system", "you"];

/// A name that may be claimed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The nearest valid name to an SSH user name.
    pub fn salvaged(user: &str) -> Self {
        let mut kept = String::new();
        for character in user.nfc().take(MAX_NAME_BYTES) {
            kept.push(character);
            if check_form(&kept).is_err() {
                kept.pop();
            }
        }
        kept.parse().unwrap_or_else(|_| Self("player".into()))
    }

    /// This name with a number after it, shortened to make room.
    pub fn numbered(&self, number: u32) -> Self {
        let mut stem = self.0.clone();
        loop {
            match format!("{stem}{number}").parse() {
                Ok(name) => return name,
                Err(_) => stem.pop(),
            };
        }
    }
}

/// Two names clash when either of their keys is equal. One key will not do: `I` is `i` by case and `l` by look,
/// and folding both ways at once would make `mia` and `mla` the same name.
pub fn name_keys(name: &str) -> [String; 2] {
    let folded = |text: &str| skeleton(&text.to_uppercase().to_lowercase()).collect();
    let plain: String = name.nfkc().filter(|&character| !text::is_joiner(character)).collect();
    [folded(&plain), folded(&skeleton(&plain).collect::<String>())]
}

/// In any letter case.
pub fn is_same_name(one: &str, other: &str) -> bool {
    name_keys(one)[0] == name_keys(other)[0]
}

fn check_form(name: &str) -> Result<(), &'static str> {
    let Some(first) = name.chars().next() else { return Err("A name needs at least one letter or digit.") };
    let allowed = |c: char| {
        (c.is_alphanumeric() || is_combining_mark(c) || text::is_joiner(c) || "_-".contains(c))
            && !text::is_invisible(c)
            && !text::is_selector(c)
    };
    if name.contains(char::is_whitespace) {
        Err("A name is one word, with no spaces.")
    } else if !name.chars().all(allowed) || text::clean(name) != name {
        Err("A name has only letters, digits, _ and -.")
    } else if !first.is_alphanumeric() || is_combining_mark(first) || name.width() == 0 {
        Err("A name starts with a letter or a digit.")
    } else if name.width() > MAX_NAME_COLUMNS || name.len() > MAX_NAME_BYTES {
        Err("A name is at most 12 columns wide and 48 bytes long.")
    } else {
        Ok(())
    }
}

impl FromStr for Name {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let name: String = text.nfc().collect();
        check_form(&name).or_else(|cause| refuse(Code::InvalidName, cause))?;
        static RESERVED_KEYS: std::sync::LazyLock<Vec<String>> =
            std::sync::LazyLock::new(|| RESERVED.iter().flat_map(|word| name_keys(word)).collect());
        if name_keys(&name).iter().any(|key| RESERVED_KEYS.contains(key)) {
            return refuse(Code::InvalidName, format!("The name {name} is reserved. Choose another."));
        }
        Ok(Self(name))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn clash(one: &str, other: &str) -> bool {
        name_keys(one).iter().zip(name_keys(other)).any(|(one, other)| *one == other)
    }

    #[test]
    fn names_may_be_in_any_script() {
        for name in ["ann", "Zoë", "7", "a_b-c", "李小龍", "किरण", "Ярослав", "ကျော်", "علی\u{200C}رضا", "twelve_chars"]
        {
            assert_eq!(name.parse::<Name>().unwrap().as_str(), name);
        }
        assert_eq!("Zoe\u{308}".parse::<Name>().unwrap().as_str(), "Zoë");
    }

    #[test]
    fn a_bad_name_is_told_why() {
        for (name, cause) in [
            ("", "at least one"),
            ("two words", "one word"),
            ("_ann", "starts with"),
            ("a\x1b[2J", "only letters"),
            ("a\u{202E}b", "only letters"),
            ("a\u{200D}b", "only letters"),
            ("1\u{FE0F}", "only letters"),
            ("\u{3164}", "only letters"),
            ("thirteen_char", "12 columns"),
            ("一二三四五六七", "12 columns"),
            ("ADMIN", "reserved"),
            ("b0t", "reserved"),
        ] {
            assert!(name.parse::<Name>().unwrap_err().message.contains(cause), "{name:?}");
        }
    }

    #[test]
    fn case_and_look_alikes_clash() {
        for (one, other) in [("ann", "ANN"), ("ann", "аnn"), ("Bill", "BiII"), ("mira", "Мira"), ("straße", "STRASSE")]
        {
            assert!(clash(one, other), "{one} {other}");
        }
        assert!(clash("علی\u{200C}رضا", "علیرضا"));
        assert!(!clash("mia", "mla"));
    }

    #[test]
    fn user_names_are_made_valid() {
        assert_eq!(Name::salvaged("_john.smith@example").as_str(), "johnsmithexa");
        assert_eq!(Name::salvaged("guest").as_str(), "player");
        assert_eq!(Name::salvaged("twelve_chars").numbered(42).as_str(), "twelve_cha42");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]
        #[test]
        fn any_bytes_give_a_safe_name_or_none(bytes: Vec<u8>, text in "\\PC{0,8}") {
            for input in [String::from_utf8_lossy(&bytes).into_owned(), text] {
                for name in input.parse::<Name>().into_iter().chain([Name::salvaged(&input)]) {
                    prop_assert!((1..=MAX_NAME_COLUMNS).contains(&name.as_str().width()));
                    prop_assert_eq!(text::clean(name.as_str()), name.as_str());
                    prop_assert_eq!(name.as_str().parse(), Ok(name.clone()));
                }
            }
        }
    }
}
