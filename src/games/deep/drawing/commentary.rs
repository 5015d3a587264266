//! The sentence beneath the map.

use crate::games::deep::run::Run;
use crate::games::deep::words::{goal, warning, what_happened};
use crate::term::Style;
use crate::term::palette::{ACCENT, BAD, GOOD, MUTED, PRIZE};

/// A line about a new monster stays this long, in case it is not read at once.
const MOVES_EXPLAINED: u8 = 3;

/// What has just happened, or else what is new, or else what the run is for.
pub fn commentary(run: &Run) -> (String, Style) {
    let last = run.last.as_ref();
    let happened = last.map_or(String::new(), what_happened);
    match (warning(run, MOVES_EXPLAINED), run.moves_left()) {
        _ if last.is_some_and(|last| last.has_failed) && run.is_playing() => {
            (format!("{happened} The room is back as it began.").trim_start().into(), BAD)
        }
        _ if last.is_some_and(|last| last.hurts() > 0) => (happened, BAD),
        _ if run.offer.is_some() => {
            ("You can carry two relics. Deeper floors pay more, but if you die you keep half.".into(), PRIZE)
        }
        (Some(warning), Some(left)) if last.is_none() => (format!("{} {warning}", goal(left)), PRIZE),
        (Some(warning), _) if run.is_playing() => (warning, PRIZE),
        _ if !happened.is_empty() || !run.is_playing() => (happened, GOOD),
        _ if last.is_some() && run.floor.board.is_marked(run.floor.board.player) => {
            ("You are on a marked cell. Get off it, or stop what marks it.".into(), ACCENT)
        }
        (_, Some(left)) => (goal(left), MUTED),
        _ if run.floor.board.monsters.is_empty() => {
            ("All clear. Hold Enter to walk to the case, and on to the stairs.".into(), MUTED)
        }
        _ => ("A step kills what it lands beside. A marked cell costs a heart.".into(), MUTED),
    }
}
