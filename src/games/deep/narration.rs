//! Line mode, for someone who cannot see the board. It says all that the screen shows, and never which move to make.

use super::floor::{Action, Board, Floor, Kind, Monster};
use super::moves::Move;
use super::run::Run;
use super::view::View;
use super::words::{goal, standing, state, warning, what_happened};
use crate::base::text::{count, listed};
use crate::games::underground::Tile;
use crate::rules::{Pos, Scene, Seat};

/// Monsters this close are told of after every move, and the others as a floor or a try begins.
const NEAR: u16 = 5;

/// `Guard 2 right 1 up, facing left.`
fn monster(monster: &Monster, from: Pos) -> String {
    let doing = if monster.kind == Kind::Ram { "about to charge" } else { "facing" };
    let facing = monster.facing.map_or(String::new(), |way| format!(", {doing} {}", way.name()));
    format!("{} {}{facing}", monster.kind.name(), from.bearing_of(monster.at))
}

/// Nearest first.
fn monsters(board: &Board, within: u16) -> String {
    let distance = |monster: &&Monster| monster.at.manhattan(board.player);
    let mut near: Vec<_> = board.monsters.iter().filter(|monster| distance(monster) <= within).collect();
    near.sort_by_key(distance);
    let mut told: Vec<_> = near.iter().map(|each| monster(each, board.player)).collect();
    let further = board.monsters.len() - near.len();
    told.extend((further > 0).then(|| format!("{further} further off")));
    format!("Monsters: {}.", if told.is_empty() { "none".into() } else { told.join("; ") })
}

fn places(label: &str, board: &Board, places: impl Iterator<Item = Pos>) -> Option<String> {
    let mut places: Vec<_> = places.collect();
    places.sort_by_key(|at| at.manhattan(board.player));
    let bearings: Vec<_> = places.into_iter().map(|at| board.player.bearing_of(at)).collect();
    (!bearings.is_empty()).then(|| format!("{label}: {}.", bearings.join("; ")))
}

fn goals(board: &Board) -> impl Iterator<Item = String> {
    let stairs = places("Stairs", board, board.terrain.stairs.into_iter());
    stairs.into_iter().chain(places("Case", board, board.case.into_iter()))
}

/// What each action would do at once.
fn choices(floor: &Floor) -> impl Iterator<Item = String> {
    let (mut safe, mut hurt) = (Vec::new(), Vec::new());
    for action in floor.actions() {
        let list = if floor.hurts(action) { &mut hurt } else { &mut safe };
        list.push(with_kills(action, floor.victims_of(action).len()));
    }
    let told = |(label, list): (&str, Vec<String>)| (!list.is_empty()).then(|| format!("{label}: {}.", listed(list)));
    [("Safe", safe), ("Hurt", hurt)].into_iter().filter_map(told)
}

fn with_kills(action: Action, kills: usize) -> String {
    if kills > 0 { format!("{action} (kills {kills})") } else { action.to_string() }
}

fn means(run: &Run) -> String {
    let hero = &run.floor.hero;
    let mut parts = match run.moves_left() {
        Some(left) => vec![format!("{} left", count(left, "move"))],
        None => vec![count(hero.hearts, "heart"), format!("{} gold", hero.gold)],
    };
    parts.push(count(hero.arrows, "arrow"));
    parts.extend((hero.breath > 0).then(|| format!("breath in {}", hero.breath)));
    listed(parts)
}

/// All that the next move is chosen by.
fn situation(run: &Run) -> Vec<String> {
    let Floor { board, hero, .. } = &run.floor;
    if let Some(offer) = run.offer {
        let choice = |(number, relic)| {
            let dropped = hero.dropped_for(relic).map_or(String::new(), |old| format!(" It replaces {}.", old.name()));
            format!("\ntake {number}: {}. {}{dropped}", relic.name(), relic.effect())
        };
        let takes: String = (1..).zip(offer).map(choice).collect();
        return vec![format!(
            "You are on the stairs.{takes}\nleave: Keep all {} gold. If you die, you keep half.",
            hero.gold
        )];
    }
    let mut told = Vec::from_iter(run.moves_left().filter(|_| run.last.is_none()).map(goal));
    told.extend(warning(run, 1));
    told.push(monsters(board, if board.moves == 0 { u16::MAX } else { NEAR }));
    told.extend(goals(board));
    told.extend(choices(&run.floor));
    told
}

pub fn narrate(view: &View, scene: &Scene) -> String {
    let Some(seat) = scene.last_mover.or(scene.you) else { return "The run is about to begin.".into() };
    let (who, shown) = (scene.who(seat), &view.runs[seat]);
    let is_rival = scene.you.is_some_and(|you| you != seat);
    let Some(run) = view.run(seat).filter(|_| !is_rival) else {
        // A rival's every step would drown out the listener's own run.
        let is_worth_telling = !shown.is_playing() || shown.riddle.is_none() && shown.turns.is_multiple_of(20);
        return if is_worth_telling { format!("{who}: {}.", standing(shown)) } else { String::new() };
    };
    let mut told = vec![format!("{who}:")];
    if let Some(last) = &run.last {
        told.extend([format!("{}.", last.chosen), what_happened(last)]);
    }
    let is_new_room = run.last.as_ref().is_none_or(|last| last.has_failed || matches!(last.chosen, Move::Take(_)));
    match run.is_playing() {
        true if is_new_room => told.push(format!("Now {}, with {}.", state(shown), means(run))),
        true => told.push(format!("{}.", means(run))),
        false => told.push(format!("That is the end: {}.", standing(shown))),
    }
    if run.is_playing() && scene.you.is_some() {
        told.extend(situation(run));
    }
    told.retain(|sentence| !sentence.is_empty());
    told.join(" ")
}

fn map(run: &Run) -> String {
    let Floor { board, hero, .. } = &run.floor;
    let terrain = &board.terrain;
    let glyph =
        |at| if board.is_vacant(at) && board.is_marked(at) && board.case != Some(at) { '!' } else { board.glyph(at) };
    let spaced = |row: String| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let mut lines: Vec<_> = terrain.rows(glyph).map(spaced).collect();
    let (Pos(x, y), (columns, rows)) = (board.player, terrain.size);
    lines.push(format!("Column {} of {columns}, row {} of {rows}, with {}.", x + 1, y + 1, means(run)));
    lines.extend(hero.relics.iter().map(|relic| format!("{}: {}", relic.name(), relic.effect())));
    for (label, tile) in [("Walls", Tile::Wall), ("Holes", Tile::Hole)] {
        lines.extend(places(label, board, terrain.positions().filter(|&at| terrain.tile(at) == tile)));
    }
    lines.push(monsters(board, u16::MAX));
    lines.extend(goals(board));
    lines.extend((run.is_playing() && run.offer.is_none()).then(|| choices(&run.floor).collect::<Vec<_>>().join(" ")));
    lines.extend(run.offer.iter().flat_map(|_| situation(run)));
    lines.join("\n")
}

pub fn board(view: &View, scene: &Scene) -> String {
    let mut lines = Vec::new();
    for seat in Seat::all(view.runs.len()) {
        lines.push(format!("{}: {}.", scene.names[seat], standing(&view.runs[seat])));
        lines.extend(view.run(seat).filter(|_| scene.you.is_none_or(|you| you == seat)).map(map));
    }
    lines.push(
        "@ is the hero, # a wall, O a hole, $ the case, E the stairs and ! a marked cell. b is a biter, a an archer, \
         r a ram, x a bomber, * a bomb, and ^ > v < a guard that faces that way."
            .into(),
    );
    lines.join("\n")
}
