//! Figures, gathered over runs and printed as a table of medians.

use std::fmt::Write;
use std::time::Duration;

struct Row {
    name: String,
    unit: &'static str,
    target: String,
    /// Each run's figure, and what it is compared with.
    runs: Vec<(f64, Option<f64>)>,
}

#[derive(Default)]
pub struct Report(Vec<Row>);

pub fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent / 100).min(values.len() - 1)]
}

pub fn ms(span: Duration) -> f64 {
    span.as_secs_f64() * 1000.0
}

impl Report {
    pub fn figure(&mut self, name: &str, unit: &'static str, value: f64, target: &str) {
        self.add(name, unit, (value, None), target);
    }

    pub fn ratio(&mut self, name: &str, unit: &'static str, value: f64, against: f64, target: &str) {
        self.add(name, unit, (value, Some(against)), target);
    }

    fn add(&mut self, name: &str, unit: &'static str, run: (f64, Option<f64>), target: &str) {
        eprintln!(
            "           {name}: {:.3} {unit}{}",
            run.0,
            run.1.map_or(String::new(), |other| format!(" against {other:.3}"))
        );
        match self.0.iter_mut().find(|row| row.name == name) {
            Some(row) => row.runs.push(run),
            None => self.0.push(Row { name: name.into(), unit, target: target.into(), runs: vec![run] }),
        }
    }

    pub fn table(&self) -> String {
        let mut table = "| | Measured | Against | Ratio | Target |\n|---|---|---|---|---|\n".to_owned();
        for Row { name, unit, target, runs } in &self.0 {
            let median = |of: fn(&(f64, Option<f64>)) -> Option<f64>| {
                runs.iter().map(of).collect::<Option<Vec<_>>>().map(|values| percentile(values, 50))
            };
            let shown = |value: Option<f64>, unit: &str| {
                value.map_or(String::new(), |value| {
                    let decimals = if value >= 100.0 || value.fract() == 0.0 {
                        0
                    } else if value >= 10.0 {
                        1
                    } else if value >= 1.0 {
                        2
                    } else {
                        3
                    };
                    format!("{value:.decimals$} {unit}").trim_end().to_owned()
                })
            };
            let ratio = median(|&(value, against)| Some(value / against?).filter(|ratio| ratio.is_finite()));
            let value = shown(median(|run| Some(run.0)), unit);
            let against = shown(median(|run| run.1), unit);
            writeln!(table, "| {name} | {value} | {against} | {} | {target} |", shown(ratio, "")).unwrap();
        }
        table
    }
}
