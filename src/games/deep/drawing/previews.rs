//! What each move would do at once, written on the cell that a tap would choose it by. It never says which to make.

use super::controls::{Controls, bow_targets};
use crate::games::deep::floor::{Action, Floor};
use crate::games::underground::Tiles;
use crate::term::palette::{BLACK, CORAL, LEAF, MIST, PLAIN, TREASURE};
use crate::term::{Painter, Patch};

pub fn paint(painter: &mut Painter, tiles: Tiles, floor: &Floor, controls: &Controls) {
    let is_offered = |action: &Action| match action {
        Action::Jump(_) => true,
        Action::Step(_) | Action::Shove(_) => !controls.is_jumping(),
        Action::Shoot(_) | Action::Wait => false,
    };
    for action in floor.actions().filter(is_offered) {
        paint_outcome(painter, tiles, floor, action, controls.is_jumping());
    }
    for victim in floor.actions().filter(is_offered).flat_map(|action| floor.victims_of(action)) {
        // Along the two edges that its sprite leaves free.
        let tile = tiles.tile(victim.at);
        painter.detail(Patch { x: tile.right() - 1, width: 1, ..tile }, TREASURE);
        painter.detail(Patch { y: tile.bottom() - 1, height: 1, ..tile }, TREASURE);
    }
    for (key, shot) in bow_targets(floor).filter(|_| !controls.is_jumping()) {
        let tile = tiles.tile(floor.target(shot));
        let (text, ground) = if floor.hurts(shot) { (format!("{key}!"), CORAL) } else { (key.into(), TREASURE) };
        painter.label(tile.x, tile.y, &text, painter.look.chip(BLACK, ground));
    }
    // The hero hides the mark beneath.
    if floor.hurts(Action::Wait) {
        let tile = tiles.tile(floor.board.player);
        painter.label(tile.right() - 1, tile.y, "!", painter.look.chip(BLACK, CORAL));
    }
}

fn paint_outcome(painter: &mut Painter, tiles: Tiles, floor: &Floor, action: Action, is_jumping: bool) {
    let target = floor.target(action);
    let tile = tiles.tile(target);
    let victims = floor.victims_of(action);
    // A monster that is about to be shoved keeps most of its outline.
    let y = if matches!(action, Action::Shove(_)) { tile.y } else { tile.y + (tile.height - 2) / 4 * 2 };
    let is_bare = floor.board.is_vacant(target) && floor.board.case != Some(target);
    // A jump is painted only when it is asked for or kills, as the cell may also be walked to later.
    if is_bare && (is_jumping || !victims.is_empty()) && floor.board.is_marked(target) && !floor.hurts(action) {
        // This move stops all that marks the cell.
        painter.hatch(tile, ' ', PLAIN);
        painter.fill(tile, LEAF);
    }
    if !victims.is_empty() {
        let words =
            if victims.len() > 1 && tile.width >= 6 { format!("kill {}", victims.len()) } else { "kill".into() };
        painter.label_across(tile, y, &words, painter.look.chip(BLACK, TREASURE));
    } else if is_jumping {
        painter.label_across(tile, y, "jump", painter.look.chip(BLACK, MIST));
    }
    // On any other cell, the mark says it.
    if floor.hurts(action) && (!victims.is_empty() || is_jumping) {
        painter.label_across(tile, y + 2, "hurt", painter.look.chip(BLACK, CORAL));
    }
}
