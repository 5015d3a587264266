//! Luck and skill in a race, exactly, in turns.

use serde_json::json;

use crate::games::boat_race::chart::{Chart, Odds, berth};
use crate::games::boat_race::river::{self, START};
use crate::games::boat_race::rules::{BoatRace, Move, View};
use crate::rules::{AboutVariant, Appraisal, Graph, Measure, Note, Review, Seat, Step, Steps};

/// Less than this many turns is not worth a word.
const TRIFLE: f64 = 0.05;
/// A swing of the graph by less is no turning point.
const LEAST_SWING: f64 = 0.08;

pub fn review(_variant: &AboutVariant, opening: View, steps: &mut Steps<BoatRace>) -> Review {
    let chart = Chart::of(&opening.river);
    let odds = (!opening.is_solo()).then(|| Odds::of(&opening.river, &chart));
    let par = chart.turns_left(START, opening.oars(Seat::FIRST));
    let point = |view: &View| match &odds {
        Some(odds) => odds.in_view(&chart, view),
        None => par - f64::from(view.turns[Seat::FIRST]) - chart.turns_left_in(view, Seat::FIRST),
    };
    let (unit, title) =
        if opening.is_solo() { (Measure::Turns, "Turns ahead of par") } else { (Measure::Chance, "Chance to win") };
    let mut points = vec![point(&opening)];
    let mut lost = [0.0; 2];
    let mut notes = Vec::new();
    let mut last = opening;
    for step in steps {
        let [before, after] = [points[points.len() - 1], point(&step.after)];
        points.push(after);
        if let Some(Move::Row(row)) = step.chosen {
            let note = judge(&chart, &step, row);
            lost[step.seat] += note.cost;
            notes.extend(Some(note).filter(|note| note.cost >= TRIFLE));
        } else {
            notes.extend(stroke_of_luck(&step, unit, before, after));
        }
        last = step.after;
    }
    let seats = Seat::all(last.boats.len()).map(|seat| appraise(&chart, &last, seat, par, lost[seat])).collect();
    Review::new(Graph::by_position(unit, title, points), seats, notes)
}

/// What a choice cost against the best one, which may be nothing.
fn judge(chart: &Chart, step @ Step { seat, before, after, .. }: &Step<BoatRace>, row: i16) -> Note {
    let roll = before.waiting_roll().unwrap_or(0);
    let (best, (column, oars)) = chart.best(&before.river, berth(before, *seat), roll);
    let cost = chart.turns_left_in(after, *seat) - chart.turns_left(column, oars);
    let way = |row: i16| {
        let landing = river::landing(before.boats[*seat], roll + row);
        let by = before.river.at(landing).map_or(String::new(), |feature| format!("{}, ", feature.label()));
        let verb = if row == 0 { "keep".into() } else { format!("row {row:+}") };
        format!("{verb} ({by}to {})", before.river.sail(landing, 0))
    };
    let turn = after.turns[*seat];
    let text = format!("Turn {turn}: {} cost {cost:.1} turns. Better: {}.", way(row), way(best));
    step.note(Some(Move::Row(best)), cost, text)
}

fn stroke_of_luck(step: &Step<BoatRace>, unit: Measure, before: f64, after: f64) -> Option<Note> {
    let swing = (after - before).abs();
    let is_turning_point = swing >= if unit == Measure::Chance { LEAST_SWING } else { 1.0 };
    let turn = step.before.turns[step.seat] + 1;
    let roll = step.after.waiting_roll().or(step.after.last.map(|last| last.roll))?;
    let kind = if (after > before) == (step.seat == Seat::FIRST) { "a lucky" } else { "an unlucky" };
    let what = if unit == Measure::Chance { "its chance" } else { "the lead over par" };
    let own = |point: f64| unit.show(if step.seat == Seat::FIRST { point } else { 1.0 - point });
    let text = format!("Turn {turn}: {kind} {roll} took {what} from {} to {}.", own(before), own(after));
    is_turning_point.then(|| step.note(None, swing, text))
}

fn appraise(chart: &Chart, last: &View, seat: Seat, par: f64, lost: f64) -> Appraisal {
    let left = chart.turns_left_in(last, seat);
    let luck = par + lost - f64::from(last.turns[seat]) - left;
    let dice = format!("{:.1} turns {} than average", luck.abs(), if luck < 0.0 { "worse" } else { "better" });
    let skill = match last.rowing {
        None => "none needed: there is no choice".into(),
        Some(_) if lost < TRIFLE => "every choice was the best".into(),
        Some(_) => format!("{lost:.1} turns lost to best play"),
    };
    let summary = match last.rowing {
        None => format!("A classic race is all luck, and these dice were {dice}."),
        Some(_) if lost < TRIFLE => format!("Flawless rowing, with dice {dice}."),
        Some(_) => format!("The dice were {dice}. Choices of oar cost {lost:.1} turns."),
    };
    let gist = match last.rowing {
        None if luck < 0.0 => "The dice were unkind.".into(),
        None => "The dice were kind.".into(),
        Some(_) if lost < TRIFLE => "Flawless rowing.".into(),
        Some(_) => format!("Choices of oar cost {lost:.1} turns."),
    };
    Appraisal {
        summary,
        gist,
        figures: json!({"par": par, "luck": luck, "lost": lost, "left": left}),
        findings: vec![("Luck", dice), ("Skill", skill), ("Par", format!("{par:.1} turns on this river"))],
        lapse: lost,
    }
}
