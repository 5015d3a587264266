//! What the three bots get out with on a deal, as the marks for bronze, silver and gold.

use serde_json::json;

use super::review::Ledger;
use crate::base::text::listed;
use crate::games::dungeon::bot::Delver;
use crate::games::dungeon::rules::Dungeon;
use crate::rules::{Bot, Level, Medal, Review, Rules, Seat, Seed};

/// The bots' own whims are always the same, so that a deal's marks never change.
const WHIMS: Seed = Seed([0; 32]);

/// A bot that dies has up to so many runs. The easy one finishes three in five.
const MOST_RUNS: u64 = 12;

/// A lost run would be a mark of 0, which is no target.
fn finished_run(solo: &Dungeon, level: Level) -> Option<Ledger> {
    (0..MOST_RUNS).map(|run| play_out(solo.clone(), level, run)).find(|run| run.is_finished)
}

/// Every move costs points and there are only so many to win, so a run always ends.
fn play_out(mut dungeon: Dungeon, level: Level, run: u64) -> Ledger {
    let mut bot = Delver::new(level, Seat::FIRST);
    let mut chance = WHIMS.stream("bot", run);
    let mut ledger = Ledger::new();
    let mut view = dungeon.view(Some(Seat::FIRST));
    while view.runs[Seat::FIRST].tally.is_playing() {
        bot.observe(&view);
        if bot.choose(&view, &mut chance).is_none_or(|action| dungeon.play(Seat::FIRST, action).is_err()) {
            break;
        }
        view = dungeon.view(Some(Seat::FIRST));
        let tally = view.runs[Seat::FIRST].tally;
        tally.last.into_iter().for_each(|receipt| ledger.enter(receipt, tally.status));
    }
    ledger
}

pub fn award(solo: &Dungeon, review: &mut Review) {
    let mut marks: Vec<_> = Level::ALL.iter().filter_map(|&level| Some((level, finished_run(solo, level)?))).collect();
    // On one deal a weaker bot may well do better.
    marks.sort_by_key(|(_, run)| run.points);
    let as_json = |(medal, (level, run)): (Medal, &(Level, Ledger))| json!({"medal": medal, "bot": level, "score": run.points, "skill": run.skill()});
    let bots: Vec<_> = Medal::ALL.into_iter().zip(&marks).map(as_json).collect();
    for (seat, medal) in review.seats.iter_mut().zip(&mut review.medals) {
        let points = seat.figures["points"].as_i64().filter(|_| seat.figures["finished"] == true);
        let reached = marks.iter().rposition(|(_, run)| points >= Some(run.points)).map(|index| Medal::ALL[index]);
        // A careless bite costs too little, beside the cases, for the score alone to show it.
        *medal = match reached {
            Some(Medal::Gold) if seat.figures["avoidable"] != 0 => Some(Medal::Silver),
            reached => reached,
        };
        seat.summary.insert_str(0, &format!("{}. ", medal.map_or("No medal", Medal::title)));
        if let Some(medal) = medal {
            seat.gist.insert_str(0, &format!("A {} medal. ", medal.name()));
        }
        seat.figures["medal"] = json!(medal);
        seat.figures["bots"] = json!(bots);
        let scores =
            Medal::ALL.iter().zip(&marks).rev().map(|(medal, (_, run))| format!("{} {}", medal.name(), run.points));
        let skills = marks.iter().rev().map(|(_, run)| format!("{:+}", run.skill()));
        let own = seat.figures["skill"].as_i64().unwrap_or_default();
        seat.findings
            .splice(0..0, [("Bots", listed(scores)), ("Play", format!("{own:+}; the bots {}", listed(skills)))]);
    }
}
