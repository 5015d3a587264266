//! Beside or beneath the table: each player's points and pile of pairs, and what is to be done.

use super::art;
use crate::base::text::count;
use crate::games::memory::rules::View;
use crate::games::memory::text;
use crate::games::seats::{draw_plaque, ghost_badge, lead_of, name_style, seat_badge};
use crate::rules::{Ghost, Scene, Seat};
use crate::term::palette::{ACCENT, GOOD, MUTED, PLAIN, PRIZE, SILVER, STRONG};
use crate::term::{Canvas, Margin, Painter, Patch, Rect, Style, rows, rows_from_bottom};

/// The sizes of a card in a pile, largest first.
const PILED: [(i32, i32); 5] = [(15, 15), (9, 9), (7, 7), (3, 2), (1, 2)];

pub fn draw(canvas: &mut Canvas, area: Rect, view: &View, scene: &Scene) {
    if area.height <= 4 {
        return draw_beneath(canvas, area, view, scene);
    }
    let area = Rect { width: area.width - 1, ..area.inner(Margin::new(0, 1)) };
    let [seats, notes] = rows_from_bottom(area, 5);
    let [first, second] = rows(seats, seats.height.div_ceil(2));
    let is_alone = view.points.len() == 1 && scene.ghost.is_none();
    for seat in Seat::all(view.points.len()) {
        draw_player(canvas, if is_alone { first.union(second) } else { [first, second][seat] }, view, scene, seat);
    }
    if let Some(ghost) = scene.ghost {
        draw_ghost(canvas, second, ghost, view.points[Seat::FIRST]);
    }
    let (prompt, style) = prompt(view, scene);
    let row = canvas.paragraph(notes, 0, &prompt, style);
    canvas.line(notes, row).put(&cards_left(view), MUTED).end(&par(view, scene), MUTED);
    if !view.fresh.is_empty() {
        canvas.paragraph(notes, row + 1, text::FRESH_RULE, PRIZE);
    }
}

fn draw_player(canvas: &mut Canvas, area: Rect, view: &View, scene: &Scene, seat: Seat) {
    let has_move = scene.movers.contains(&seat);
    seat_badge(canvas, area, 0, seat).put(&scene.names[seat], name_style(has_move)).end(marker(has_move), ACCENT);
    let mut line = canvas.line(area, 1);
    line.put(&count(view.points[seat], "point"), STRONG).end(&count(view.turns[seat], "turn"), MUTED);
    let rest = Rect { y: area.y + 3, height: area.height.saturating_sub(4), ..area };
    let scale = (canvas.area().height / 27).min(3);
    let taken = draw_plaque(canvas, rest, seat, view.points[seat], scale.into());
    let taken = taken + u16::from(taken > 0);
    let pile = Rect { y: rest.y + taken, height: rest.height.saturating_sub(taken), ..rest };
    draw_pile(canvas, pile, &view.taken[seat]);
}

fn marker(has_move: bool) -> &'static str {
    if has_move { "◂" } else { "" }
}

/// With cards as large as leaves room for them all.
fn draw_pile(canvas: &mut Canvas, area: Rect, faces: &str) {
    let mut painter = Painter::new(canvas, area);
    let room = painter.whole();
    let pitch = |(width, height): (i32, i32)| (width + i32::from(width > 1), height + height % 2);
    let holds_all = |&size: &(i32, i32)| {
        let (across, down) = pitch(size);
        (room.width + 1) / across * (room.height / down) >= faces.len() as i32
    };
    let size @ (width, height) = PILED.into_iter().find(holds_all).unwrap_or(PILED[PILED.len() - 1]);
    let (across, down) = pitch(size);
    let in_a_row = ((room.width + 1) / across).max(1);
    for (index, face) in (0..).zip(faces.chars()) {
        let card = Patch::new(index % in_a_row * across, index / in_a_row * down, width, height);
        if width > 1 {
            art::paint_face(&mut painter, card, face, SILVER);
        } else {
            let (ink, tint) = art::colours(face, painter.look.has_shades());
            painter.label(card.x, card.y, &face.to_string(), painter.look.chip(ink, tint));
        }
    }
}

fn draw_ghost(canvas: &mut Canvas, area: Rect, ghost: &Ghost, own_points: i64) {
    ghost_badge(canvas, area, 0).put(&ghost.name.get(), STRONG).end(if ghost.over { "done" } else { "ghost" }, MUTED);
    let points = count(ghost.view.figure("points"), "point");
    canvas.line(area, 1).put(&points, STRONG).end(&count(ghost.turns, "turn"), MUTED);
    let (lead, style) = lead_of(ghost, "points", own_points);
    canvas.line(area, 2).put(&lead, style);
}

fn draw_beneath(canvas: &mut Canvas, area: Rect, view: &View, scene: &Scene) {
    for (row, seat) in (0..).zip(Seat::all(view.points.len())) {
        let mut line = seat_badge(canvas, area, row, seat);
        line.put(&scene.names[seat], name_style(scene.movers.contains(&seat)));
        line.tab(17).put(&count(view.points[seat], "point"), STRONG).end(&count(view.turns[seat], "turn"), MUTED);
    }
    match scene.ghost {
        Some(ghost) => {
            let (lead, style) = lead_of(ghost, "points", view.points[Seat::FIRST]);
            let points = count(ghost.view.figure("points"), "point");
            ghost_badge(canvas, area, 1).put(&ghost.name.get(), STRONG).tab(17).put(&points, STRONG).end(&lead, style);
        }
        None => drop(canvas.line(area, 1).end(&par(view, scene), MUTED)),
    }
    let (prompt, style) = if view.fresh.is_empty() { prompt(view, scene) } else { ("Begin on a +".into(), PRIZE) };
    canvas.line(area, area.height - 1).fit(&prompt, style).end(&cards_left(view), MUTED);
}

fn cards_left(view: &View) -> String {
    format!("{} left", count(view.cards.len(), "card"))
}

fn par(view: &View, scene: &Scene) -> String {
    scene.variant.par.filter(|_| view.points.len() == 1).map_or(String::new(), |par| format!("par {par:.1}"))
}

fn prompt(view: &View, scene: &Scene) -> (String, Style) {
    let is_yours = scene.may_move();
    let verdict = if view.last.is_some() { text::verdict(view) } else { "" };
    match view.face_up().len() {
        1 if is_yours => ("Now find its pair.".into(), ACCENT),
        1 => (format!("{} One card to go.", scene.whose_turn()).trim().into(), PLAIN),
        0 if is_yours && view.last.is_some() => (format!("{verdict} Go again."), GOOD),
        _ => (format!("{verdict} {}", scene.whose_turn()).trim().into(), if is_yours { ACCENT } else { PLAIN }),
    }
}
