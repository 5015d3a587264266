//! A league's rules and its cross table, in words.

use super::table::CrossTable;
use crate::base::text::padded;
use crate::features::tournaments::model::League;
use crate::features::tournaments::scoring::Placing;

pub const RULE_OF_FORFEITS: &str = "If you run out of time or stay away three games in a row, you lose all the rest. \
                                    So you do if only your games are left, and you stay away for a minute.";

pub fn rule(League { games, .. }: League) -> String {
    let times = if games == 2 { "twice".into() } else { format!("{games} times") };
    format!(
        "Everyone plays everyone {times}, from each seat in turn. A win is 2 points and a draw 1, so speed earns \
         nothing. Entries close at the start. Your next game begins as soon as a rival is free."
    )
}

/// Each row has one entrant's points against each column's.
pub fn cross_table(table: &CrossTable, entries: &[Placing]) -> String {
    let cells = |cell: &dyn Fn(usize) -> String| {
        (0..entries.len()).map(|column| format!("{:>4}", cell(column))).collect::<String>()
    };
    let mut lines = vec![format!("Points against each:\n{:16}{}", "", cells(&|column| (column + 1).to_string()))];
    for (row, (entry, records)) in entries.iter().zip(&table.records).enumerate() {
        let cell = |column: usize| match records[column] {
            _ if column == row => "x".into(),
            record if record.played() == 0 => ".".into(),
            record => record.points().to_string(),
        };
        lines.push(format!("{:>2}. {}{}", entry.rank, padded(&entry.name.get(), 12), cells(&cell)));
    }
    lines.push(String::new());
    for neighbours in entries.windows(2) {
        let [one, next] = [&neighbours[0], &neighbours[1]];
        let verdict = match one.in_league.is_some_and(|in_league| in_league.is_clear_of_next) {
            true => "more than luck would give",
            false => "which could be luck",
        };
        lines.push(format!("{} leads {} by {}, {verdict}.", one.name, next.name, one.score.points - next.score.points));
    }
    lines.join("\n")
}
