//! A player's form.

use crate::rules::About;

/// Whether a player is getting better at a game: the mean lapse of their latest matches, and of those before.
pub struct Form {
    pub game: &'static About,
    /// What a lapse counts.
    pub unit: &'static str,
    pub recent: f64,
    /// None until there are two matches to compare.
    pub earlier: Option<f64>,
    /// How many each of the two is the mean of.
    pub matches: usize,
}

impl Form {
    /// On either side of the comparison.
    pub const MOST_MATCHES: usize = 5;

    /// `lapses` are newest first. None if there are none.
    pub fn of(game: &'static About, unit: &'static str, lapses: &[f64]) -> Option<Self> {
        let matches = (lapses.len() / 2).clamp(1, Self::MOST_MATCHES);
        let mut means = lapses.chunks_exact(matches).map(|chunk| chunk.iter().sum::<f64>() / matches as f64);
        Some(Self { game, unit, recent: means.next()?, earlier: means.next(), matches })
    }

    /// A change by less than a tenth is no trend.
    pub fn trend(&self) -> &'static str {
        match self.earlier {
            None => "new",
            Some(earlier) if self.recent < earlier * 0.9 => "improving",
            Some(earlier) if self.recent * 0.9 > earlier => "slipping",
            Some(_) => "steady",
        }
    }

    /// `1.4 → 0.6 improving`
    pub fn in_short(&self) -> String {
        let figure = |lapse: f64| format!("{lapse:.*}", usize::from(lapse < 20.0));
        match self.earlier {
            Some(earlier) => format!("{} → {} {}", figure(earlier), figure(self.recent), self.trend()),
            None => figure(self.recent),
        }
    }

    /// `0.6 turns lost a race, from 1.4: improving`
    pub fn in_words(&self) -> String {
        let change = self.earlier.map_or(String::new(), |earlier| format!(", from {earlier:.1}: {}", self.trend()));
        format!("{:.1} {}{change}", self.recent, self.unit)
    }
}
