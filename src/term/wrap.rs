//! Breaking text into lines.

use std::borrow::Cow;

use textwrap::{Options, WordSplitter};

/// A hyphen in a date, a name, a command or a code is no place to break.
pub fn wrap(text: &str, columns: u16) -> Vec<Cow<'_, str>> {
    textwrap::wrap(text, Options::new(columns.max(1).into()).word_splitter(WordSplitter::NoHyphenation))
}

/// How many rows a text takes.
pub fn text_height(text: &str, columns: u16) -> u16 {
    u16::try_from(wrap(text, columns).len()).unwrap_or(u16::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_stays_in_one_piece() {
        assert_eq!(wrap("It starts at 2027-01-08 15:00", 21), ["It starts at", "2027-01-08 15:00"]);
    }
}
