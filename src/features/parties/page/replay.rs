//! A round replayed for everyone at once, turn by turn: on one board if its game can show that, and as bars.

use std::cmp::Reverse;

use super::bars::{self, Bar, colour_of};
use super::round::whole;
use crate::features::parties::following::Following;
use crate::features::parties::model::Member;
use crate::features::parties::scoring::Placing;
use crate::features::parties::standings::Replay;
use crate::fronts::screen::Areas;
use crate::fronts::screen::rooms::wall::{self, Banner};
use crate::games::art_of;
use crate::games::screen::Racer;
use crate::rules::{Trace, Unit};
use crate::term::{Canvas, Margin, Painter, Rect, below, columns, rows_from_bottom};

/// Of its time, the part after which everything stands still, so that the finish can be seen.
const LAST_TURN_AT: f32 = 0.85;
/// At least this part of the moving is kept for the turns until half of the runs are over.
const PART_FOR_THE_RACE: f32 = 0.75;
/// So many are named on a board, besides the viewer.
const NAMED: usize = 5;

/// One run, part of the way through.
struct Runner<'a> {
    member: &'a Member,
    placing: Placing,
    trace: &'a Trace,
    figure: f32,
    /// The length of its bar, from 0 to 1.
    part: f32,
    is_over: bool,
    is_own: bool,
    /// Its place in the standings, as a part of their length.
    lane: f32,
}

/// The turn that is on show, with a fraction. A straggler's last turns go by quickly.
fn turn_at(part: f32, replay: &Replay) -> f32 {
    let [middle, last] = [replay.middle_turn, replay.last_turn].map(|turn| turn as f32);
    let part = (part / LAST_TURN_AT).clamp(0.0, 1.0);
    let race = PART_FOR_THE_RACE.max(middle / last);
    if part >= 1.0 {
        return last;
    }
    if part <= race { middle * part / race } else { middle + (last - middle) * (part - race) / (1.0 - race) }
}

/// Part of the way from one turn's figure to the next one's.
fn between_turns(turn: f32, figure_after: impl Fn(u32) -> f32) -> f32 {
    let [from, to] = [turn.floor(), turn.ceil()].map(|turn| figure_after(turn as u32));
    from + (to - from) * turn.fract()
}

/// The foremost first.
fn runners<'a>(following: &'a Following, replay: &'a Replay, turn: f32) -> Vec<Runner<'a>> {
    let entries = &following.standings.entries;
    let counts_turns = following.standings.party.variant.unit == Unit::Turns;
    let mut runners = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let member = &entry.member;
        let runner = replay.runs.get(&member.id).and_then(|run| {
            let figure = between_turns(turn, |turn| run.trail.at(turn).map_or(0, Trace::main_figure) as f32);
            // A purse of points goes up and down, and is no measure of the way that has been come.
            let part = match counts_turns {
                true => figure / replay.greatest_figure as f32,
                false => between_turns(turn, |turn| run.tenths_at(turn).into()) / 10.0,
            };
            Some(Runner {
                member,
                placing: member.tally.last?,
                trace: run.trail.at(turn as u32)?,
                figure,
                part,
                is_over: turn >= run.turns as f32,
                is_own: member.player.is_some() && member.player == following.player(),
                lane: index as f32 / (entries.len() - 1).max(1) as f32,
            })
        });
        runners.extend(runner);
    }
    if runners.iter().all(|runner| runner.is_over) {
        runners.sort_by_key(|runner| runner.placing.place);
    } else {
        // Where turns count, the order in which runs finish is that of their places.
        runners.sort_by_cached_key(|runner| {
            let has_finished = counts_turns && runner.is_over && runner.placing.score.is_some();
            let place = if has_finished { runner.placing.place } else { u32::MAX };
            (place, Reverse((runner.part * 1000.0) as u32), Reverse(runner.trace.main_figure()))
        });
    }
    runners
}

/// `part` is how far the replay has come, from 0 to 1.
pub fn draw(canvas: &mut Canvas, areas: Areas, following: &Following, replay: &Replay, part: f32) {
    let party = &following.standings.party;
    let turn = turn_at(part, replay);
    let figure = (turn as u32).to_string();
    let title = format!("Round {}: the replay", party.round);
    let banner = Banner { title: &title, figure: &figure, caption: "turn", in_brief: &format!("turn {figure}") };
    let rest = wall::draw_banner(canvas, whole(areas), banner);
    let runners = runners(following, replay, turn);

    let list = match art_of(party.variant.about()).together.filter(|_| canvas.look.has_pixels()) {
        Some(paint) => {
            let [board, list] = split(rest, runners.len());
            paint(&replay.opening, &racers(&runners), &mut Painter::new(canvas, board));
            list
        }
        None => below(rest, 1),
    };
    let is_settled = runners.iter().all(|runner| runner.is_over);
    let bar = |index: usize| {
        let Runner { member, placing, trace, figure, part, is_over, .. } = runners[index];
        let figure = match placing.score {
            _ if !is_over && party.variant.unit == Unit::Turns => figure.round().to_string(),
            _ if !is_over => trace.in_brief(),
            Some(score) => format!("★ {score}"),
            None => "out".into(),
        };
        let place = if is_settled { placing.place as usize } else { index + 1 };
        Bar { member, place: place.to_string(), part, figure, is_done: is_over && placing.score.is_some() }
    };
    let own = runners.iter().position(|runner| runner.is_own);
    bars::draw(canvas, list.inner(Margin::new((!areas.is_narrow).into(), 0)), runners.len(), own, bar);
}

/// The board, and beside or beneath it the room for the foremost.
fn split(area: Rect, runners: usize) -> [Rect; 2] {
    const LIST_WIDTH: u16 = 36;
    const LEAST_BOARD: (u16, u16) = (110, 15);
    if area.width >= LEAST_BOARD.0 + LIST_WIDTH {
        return columns(area, area.width - LIST_WIDTH);
    }
    let list_rows = (area.height / 5).min(area.height.saturating_sub(LEAST_BOARD.1)).min(runners as u16);
    rows_from_bottom(area, list_rows)
}

/// The foremost go on top, and the viewer's own over all.
fn racers(runners: &[Runner]) -> Vec<Racer> {
    let mut order: Vec<_> = runners.iter().enumerate().rev().collect();
    order.sort_by_key(|(_, runner)| runner.is_own);
    let racer = |(index, runner): (usize, &Runner)| Racer {
        name: (index < NAMED || runner.is_own).then(|| runner.member.name.get()),
        colour: colour_of(runner.member),
        lane: runner.lane,
        figure: runner.figure,
    };
    order.into_iter().map(racer).collect()
}
