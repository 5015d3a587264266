//! Splitting a typed command into words.
//!
//! The player's own shell has already taken one layer of quotes, so this is no shell: `#`, `\` and the apostrophe in
//! `it's` are plain text.

#[derive(Clone, Copy)]
pub struct Word<'a> {
    /// Without any quotes around it.
    pub text: &'a str,
    pub is_quoted: bool,
    /// The rest of the line from its start, as it was typed.
    onwards: &'a str,
    /// And from its end.
    pub after: &'a str,
}

impl Word<'_> {
    pub fn is_flag(&self) -> bool {
        !self.is_quoted && self.text.starts_with("--") && self.text != "--"
    }
}

/// A word ends at a space, or at the `=` of a flag. Quotes around several words make them one.
pub fn words(line: &str) -> impl Iterator<Item = Word<'_>> {
    std::iter::successors(first_word(line), |word| first_word(word.after))
}

pub fn first_word(line: &str) -> Option<Word<'_>> {
    let onwards = Some(line.trim_start()).filter(|rest| !rest.is_empty())?;
    if let Some((text, after)) = in_quotes(onwards) {
        return Some(Word { text, is_quoted: true, onwards, after });
    }
    let ends = |character: char| character.is_whitespace() || character == '=' && onwards.starts_with("--");
    let (text, after) = onwards.split_once(ends).unwrap_or((onwards, ""));
    Some(Word { text, is_quoted: false, onwards, after })
}

/// What is inside the quotes that a line starts with, and what follows them.
fn in_quotes(line: &str) -> Option<(&str, &str)> {
    let quote = line.chars().next().filter(|first| matches!(first, '"' | '\''))?;
    let inside = &line[1..];
    let mut splits = inside.match_indices(quote).map(|(end, _)| (&inside[..end], &inside[end + 1..]));
    splits.find(|(_, after)| after.is_empty() || after.starts_with(char::is_whitespace))
}

/// A run of one line's words, with the spaces and quotes that were typed.
pub fn as_typed<'a>(words: &[Word<'a>]) -> &'a str {
    let Some((first, last)) = words.first().zip(words.last()) else { return "" };
    first.onwards[..first.onwards.len() - last.after.len()].trim_end()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_quotes_around_whole_words_join_them() {
        for (line, expected) in [
            (" we  are #1 a\\b=c ", &["we", "are", "#1", "a\\b=c"][..]),
            ("it's Bo's turn", &["it's", "Bo's", "turn"]),
            ("'tis Bo's", &["'tis", "Bo's"]),
            ("--title='Bo's Cup' \"a 'b' c\" ''", &["--title", "Bo's Cup", "a 'b' c", ""]),
        ] {
            assert_eq!(words(line).map(|word| word.text).collect::<Vec<_>>(), expected);
        }
    }
}
