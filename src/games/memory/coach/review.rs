//! Each flip, judged against what had been shown until then.

use serde_json::json;

use crate::base::text::count;
use crate::games::memory::board::Place;
use crate::games::memory::par::Par;
use crate::games::memory::rules::{Flip, Memory, POINTS_FOR_A_PAIR, View};
use crate::rules::{AboutVariant, Appraisal, Graph, Measure, Note, Review, Seat, Step, Steps};

/// A turn shows two cards, so alone a flip that shows nothing new wastes about half of one.
const IDLE_FLIP_TURNS: f64 = 0.5;

#[derive(Default, Clone, Copy)]
struct Tally {
    /// Pairs that had been seen, and were not taken.
    missed: u32,
    /// Flips of a card already seen, that could make no pair.
    idle: u32,
    /// Second cards turned with no idea where the twin was, how many were it, and how many should have been.
    blind_tries: u32,
    blind_pairs: u32,
    blind_expected: f64,
}

/// What a perfect memory would hold.
struct Coach {
    is_solo: bool,
    /// The cards on the table that have been shown.
    seen: Vec<(Place, char)>,
    /// In a duel: a pair that was there for the taking as this turn began, noted against its first flip.
    passed_over: Option<Note>,
    tallies: [Tally; 2],
    notes: Vec<Note>,
}

impl Coach {
    fn face_at(&self, place: Place) -> Option<char> {
        self.seen.iter().find(|&&(at, _)| at == place).map(|&(_, face)| face)
    }

    fn twin_of(&self, (place, face): (Place, char)) -> Option<Place> {
        self.seen.iter().find(|&&(at, same)| same == face && at != place).map(|&(at, _)| at)
    }

    fn known_pairs(&self) -> impl Iterator<Item = (Place, Place)> {
        let later_twin = |(index, &(at, face)): (usize, &(Place, char))| {
            self.seen[index + 1..].iter().find(|&&(_, same)| same == face).map(|&(twin, _)| (at, twin))
        };
        self.seen.iter().enumerate().filter_map(later_twin)
    }

    fn unseen(&self, view: &View) -> Vec<Place> {
        view.cards.iter().map(|card| card.at).filter(|&at| self.face_at(at).is_none()).collect()
    }

    fn judge(&mut self, step: &Step<Memory>, flipped: Place) {
        let turn = step.before.turns[step.seat] + 1;
        let note =
            |better: Place, cost, text: String| step.note(Some(Flip(better)), cost, format!("Turn {turn}: {text}"));
        let pair_cost = if self.is_solo { 1.0 } else { POINTS_FOR_A_PAIR as f64 };
        let known_face = self.face_at(flipped);
        let first = Some(step.before.face_up()).filter(|up| up.len() == 1).map(|up| up[0]);
        let twin = first.or(known_face.map(|face| (flipped, face))).and_then(|card| self.twin_of(card));
        let unseen = if twin.is_none() { self.unseen(&step.before) } else { Vec::new() };
        let is_miss = step.after.face_up().len() == 2;
        let mut tally = self.tallies[step.seat];
        match (first, twin, unseen.first()) {
            (Some((_, face)), Some(twin), _) if twin != flipped => {
                tally.missed += 1;
                self.passed_over = None;
                self.notes.push(note(twin, pair_cost, format!("the other {face} had been seen at {twin}.")));
            }
            (_, None, Some(&new)) if known_face.is_some() => {
                tally.idle += 1;
                // In a duel it keeps a new card from the rival, which may be wise.
                if self.is_solo {
                    self.notes.push(note(
                        new,
                        IDLE_FLIP_TURNS,
                        format!("{flipped} had been seen, and could teach nothing."),
                    ));
                }
            }
            (Some(_), None, _) => {
                tally.blind_tries += 1;
                tally.blind_pairs += u32::from(!is_miss);
                tally.blind_expected += 1.0 / unseen.len() as f64;
            }
            _ => {}
        }
        if first.is_some() {
            let passed_over = self.passed_over.take().filter(|_| is_miss);
            tally.missed += u32::from(passed_over.is_some());
            self.notes.extend(passed_over);
        } else if !self.is_solo && twin.is_none() && step.before.fresh.is_empty() {
            let pair = self.known_pairs().next();
            self.passed_over =
                pair.map(|(one, other)| note(one, pair_cost, format!("{one} and {other} had been seen to be a pair.")));
        }
        self.tallies[step.seat] = tally;
    }

    fn observe(&mut self, view: &View) {
        let Some(last) = view.last else { return };
        if self.face_at(last.at).is_none() {
            self.seen.push((last.at, last.face));
        }
        if view.face_up().is_empty() {
            self.seen.retain(|&(_, face)| face != last.face);
        }
    }

    /// Between turns.
    fn turns_left(&self, par: &Par, view: &View) -> f64 {
        let whole = self.known_pairs().count();
        par.turns_left(view.cards.len() / 2, whole, self.seen.len() - 2 * whole)
    }
}

pub fn review(variant: &AboutVariant, opening: View, steps: &mut Steps<Memory>) -> Review {
    let is_solo = opening.points.len() == 1;
    let pairs = opening.cards.len() / 2;
    let table = Par::up_to(pairs);
    let par = variant.par.unwrap_or_default();
    let mut coach =
        Coach { is_solo, seen: Vec::new(), passed_over: None, tallies: Default::default(), notes: Vec::new() };
    let mut points = vec![0.0];
    let mut last = opening;
    for step in steps {
        if let Some(Flip(place)) = step.chosen {
            coach.judge(&step, place);
        }
        last = step.after;
        coach.observe(&last);
        points.push(match last.face_up().len() {
            1 => points[points.len() - 1],
            _ if is_solo => par - f64::from(last.turns[Seat::FIRST]) - coach.turns_left(&table, &last),
            _ => (last.points[Seat::FIRST] - last.points[Seat::SECOND]) as f64,
        });
    }
    let (unit, title) =
        if is_solo { (Measure::Turns, "Turns ahead of par") } else { (Measure::Points, "Lead in points") };
    let seats = Seat::all(last.points.len()).map(|seat| appraise(coach.tallies[seat], &last, seat, pairs, par));
    Review::new(Graph::by_position(unit, title, points), seats.collect(), coach.notes)
}

fn appraise(tally: Tally, last: &View, seat: Seat, pairs: usize, par: f64) -> Appraisal {
    let Tally { missed, idle, blind_tries, blind_pairs, blind_expected } = tally;
    let is_solo = last.points.len() == 1;
    let turns = last.turns[seat];
    let luck = match f64::from(blind_pairs) - blind_expected {
        0.7.. => "good",
        ..-0.7 => "poor",
        _ => "ordinary",
    };
    let slips = missed + if is_solo { idle } else { 0 };
    let gist = match (slips, missed) {
        (0, _) => "A perfect memory".into(),
        (_, 0) => format!("No seen pair was missed, but {} taught nothing", count(idle, "flip")),
        _ => format!("Missed {} that had been seen", count(missed, "pair")),
    };
    let summary = format!("{gist}, {} {luck} luck.", if slips == 0 { "and" } else { "with" });
    let mut findings = vec![
        ("Missed", format!("{} already seen", count(missed, "pair"))),
        ("Idle", format!("{} that taught nothing", count(idle, "flip"))),
        ("Blind", format!("{blind_pairs} of {blind_tries} hit, {blind_expected:.1} expected")),
    ];
    findings.extend(is_solo.then(|| ("Turns", format!("{turns}, against a par of {par:.1}"))));
    let figures = json!({"missed": missed, "idle": idle, "blind_tries": blind_tries, "blind_pairs": blind_pairs,
                         "blind_expected": blind_expected, "turns": turns, "par": is_solo.then_some(par)});
    Appraisal { summary, gist: gist + ".", figures, findings, lapse: f64::from(slips) * 10.0 / pairs as f64 }
}
