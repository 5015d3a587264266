//! The standings after a round, with its winner and who rose and fell.

use super::round::whole;
use crate::features::parties::following::Following;
use crate::features::parties::standings::{Entry, Standings};
use crate::features::parties::words;
use crate::fronts::screen::rooms::standings::{self, Ranking, Row};
use crate::fronts::screen::{Areas, Scroll, marquee};
use crate::games::screen::Occasion;
use crate::model::PlayerId;
use crate::rules::Seat;
use crate::term::palette::{BAD, GOOD, PRIZE};
use crate::term::{Canvas, below, rows, wrap};

impl Ranking for Standings {
    fn count(&self) -> usize {
        self.entries.len()
    }

    fn row(&self, index: usize) -> Row {
        let Entry { rank, member, .. } = &self.entries[index];
        let tally = member.tally;
        let mark = match tally.earlier_rank.map_or(0, |earlier| i64::from(earlier) - i64::from(*rank)) {
            0 => None,
            risen @ 1.. => Some((format!("▲{risen}"), GOOD)),
            risen => Some((format!("▼{}", -risen), BAD)),
        };
        let details = tally.last.map_or(String::new(), |last| {
            let score = last.score.map_or("-".into(), |score| score.to_string());
            format!("{score:>5} {:>5}", format!("+{}", last.points))
        });
        Row { rank: *rank, name: member.name.get(), kind: member.kind, mark, details, points: tally.points }
    }

    fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.index_of(Some(player))
    }

    fn heading(&self) -> &'static str {
        "score  gain"
    }

    fn verdict(&self) -> Option<String> {
        words::verdict(self)
    }
}

/// `progress` is that of the picture's opening motion.
pub fn draw(canvas: &mut Canvas, areas: Areas, following: &Following, scroll: &Scroll, progress: f32) {
    let all = &*following.standings;
    let area = whole(areas);
    let table_rows = all.entries.len() as u16 + 4;
    // A long table still leaves some room for the picture.
    let height = area.height.saturating_sub(table_rows).max(area.height / 4).min(marquee::most_rows(area));
    let [poster, rest] = rows(area, if canvas.look.has_pixels() { height } else { 0 });
    if !poster.is_empty() {
        let round = format!("ROUND {}", all.party.round);
        let winners = all.winners_of_round();
        let title = if let [only] = &winners[..] { only.member.name.get() } else { round.clone() };
        let occasion = Occasion { star: Seat::FIRST, is_gloomy: winners.is_empty(), progress };
        marquee::draw(canvas, poster, all.party.variant.about(), &[&title, &round], occasion);
        if !winners.is_empty() {
            marquee::throw_confetti(canvas, poster, progress);
        }
    }
    let gap = u16::from(rest.height >= table_rows);
    let verdict = words::verdict_of_round(all);
    let mut row = gap;
    for line in wrap(&verdict, rest.width) {
        canvas.centre(rest, row, &line, PRIZE);
        row += 1;
    }
    standings::draw(canvas, below(rest, row + gap), all, scroll, following.player());
}
