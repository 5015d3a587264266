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
        // In the column that a sprite leaves free.
        painter.label(tile.right() - text.len() as i32, Tiles::foot(tile), &text, painter.look.chip(BLACK, ground));
    }
    // The hero hides the mark beneath.
    if floor.hurts(Action::Wait) {
        let tile = tiles.tile(floor.board.player);
        painter.label(tile.right() - 1, tile.y, "!", painter.look.chip(BLACK, CORAL));
    }
}

fn paint_outcome(painter: &mut Painter, tiles: Tiles, floor: &Floor, action: Action, is_jumping: bool) {
    let (board, target) = (&floor.board, floor.target(action));
    let tile = tiles.tile(target);
    let (words, ground) = match floor.victims_of(action).len() {
        0 if is_jumping => ("jump".into(), MIST),
        // The cell's mark says all that there is to say.
        0 => return,
        kills @ 2.. if tile.width >= 6 => (format!("kill {kills}"), TREASURE),
        _ => ("kill".into(), TREASURE),
    };
    let is_hurt = floor.hurts(action);
    let [chip, hurt_chip] = [ground, CORAL].map(|ground| painter.look.chip(BLACK, ground));
    if board.monster(target).is_some() {
        // One row is all that can go over a monster.
        let (words, chip) = if is_hurt { ("hurt", hurt_chip) } else { (&*words, chip) };
        return painter.label_across(tile, tile.y, words, chip);
    }
    if !is_hurt && board.is_marked(target) && board.case != Some(target) {
        // This move stops all that marks the cell.
        painter.hatch(tile, ' ', PLAIN);
        painter.fill(tile, LEAF);
    }
    let y = tile.y + (tile.height - 2) / 4 * 2;
    painter.label_across(tile, y, &words, chip);
    if is_hurt {
        painter.label_across(tile, y + 2, "hurt", hurt_chip);
    }
}
