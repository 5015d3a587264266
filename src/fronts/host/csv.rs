//! Tables for a spreadsheet, in which a player's text stays text.

use serde::Serialize;
use serde_json::{Value, json};

const MONTHS: &str = "january february march april may june july august september october november december";
/// The columns that a player writes.
const PLAYERS_TEXT: [&str; 4] = ["name", "first", "second", "winner"];

/// Each column is a field of the rows' JSON.
pub fn table(columns: &[&str], rows: &[impl Serialize]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns).expect("writing to memory cannot fail");
    for row in rows.iter().map(|row| json!(row)) {
        let cells = columns.iter().map(|&column| match &row[column] {
            Value::String(text) if PLAYERS_TEXT.contains(&column) && needs_guard(text) => format!("'{text}"),
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            other => other.to_string(),
        });
        writer.write_record(cells).expect("writing to memory cannot fail");
    }
    let text = String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into_owned();
    // Without a byte order mark Excel misreads anything but ASCII.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// A spreadsheet would take it for a formula, a number, a truth or a date.
fn needs_guard(text: &str) -> bool {
    let text = text.to_lowercase();
    let word = text.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
    let is_date = word.len() >= 3 && word != text && MONTHS.split(' ').any(|month| month.starts_with(word));
    !text.starts_with(char::is_alphabetic) || is_date || ["true", "false"].contains(&text.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_a_spreadsheet_would_change_gets_an_apostrophe() {
        let names = ["ann", "may", "mark1", "007", "1e5", "1-2", "TRUE", "Sept-3", "=1+1", "a,\"b"];
        let rows = names.map(|name| json!({"name": name, "score": -1}));
        let expected = "name,score ann,-1 may,-1 mark1,-1 '007,-1 '1e5,-1 '1-2,-1 'TRUE,-1 'Sept-3,-1 '=1+1,-1 \
                        \"a,\"\"b\",-1 ";
        assert_eq!(table(&["name", "score"], &rows).replace('\n', " "), expected);
        assert_eq!(table(&["name"], &[json!({"name": "Zoë"})]), "\u{feff}name\nZoë\n");
    }
}
