//! Beside or beneath the map: what the hero has, and how any rival or ghost stands.

use super::figures::sprite_of;
use crate::base::text::{count, listed};
use crate::games::deep::dealing::FLOORS;
use crate::games::deep::floor::{Board, Hero, Kind};
use crate::games::deep::run::{MOST_TRIES, Run};
use crate::games::deep::view::{RunView, View};
use crate::games::deep::words;
use crate::games::seats::{draw_plaque, ghost_badge, seat_badge};
use crate::rules::{Scene, Seat};
use crate::term::palette::{ACCENT, BAD, BLACK, GOOD, MUTED, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Painter, Pen, Rect, Style, below};

fn hearts(run: &RunView) -> String {
    "♥".repeat(run.hearts.into())
}

fn put_breath(line: &mut Pen, hero: &Hero) {
    match hero.breath {
        0 => line.put("Breath ready", GOOD),
        moves => line.put(&format!("Breath in {moves}"), MUTED),
    };
}

fn arrow_style(hero: &Hero) -> Style {
    if hero.arrows > 0 { GOOD } else { MUTED }
}

/// `●●●○○ 3 left`
fn put_moves_left(line: &mut Pen, run: &Run) {
    let Some(left) = run.moves_left() else { return };
    let made = run.floor.board.moves;
    line.repeat('●', left.into(), ACCENT)
        .repeat('○', made.into(), MUTED)
        .put(&format!(" {}", count(left, "move")), STRONG);
}

fn heading(run: &RunView) -> String {
    match run.riddle {
        Some(_) => format!("Try {} of {MOST_TRIES}", run.current_try()),
        None => format!("Floor {} of {FLOORS}", run.floor),
    }
}

/// The rival or the ghost: its badge and its name on the first row, and its figures after them or on the next.
fn draw_other(canvas: &mut Canvas, area: Rect, view: &View, scene: &Scene, seat: Seat) -> u16 {
    let (mut line, name, figures) = match (view.runs.get(usize::from(seat.other().number())), scene.ghost) {
        (Some(rival), _) => {
            let figures = match rival.riddle {
                None if rival.is_playing() => format!("F{} {} {} gold", rival.floor, hearts(rival), rival.gold),
                None => format!("done, {} gold", rival.gold),
                Some(_) => words::state(rival),
            };
            (seat_badge(canvas, area, 0, seat.other()), scene.names[seat.other()].clone(), figures)
        }
        (_, Some(ghost)) => {
            let place = if ghost.over { "done,".into() } else { format!("F{}", ghost.view.figure("floor")) };
            (ghost_badge(canvas, area, 0), ghost.name.get(), format!("{place} {} gold", ghost.view.figure("gold")))
        }
        _ => return 0,
    };
    line.put(&name, STRONG);
    if area.width >= 40 {
        line.skip(1).put(&figures, PLAIN);
        return 1;
    }
    canvas.line(area, 1).put(&figures, PLAIN);
    3
}

pub fn draw_beside(canvas: &mut Canvas, area: Rect, view: &View, scene: &Scene, seat: Seat) {
    let shown = &view.runs[seat];
    seat_badge(canvas, area, 0, seat).fit(&scene.names[seat], STRONG);
    let scale = if shown.riddle.is_some() { 0 } else { i32::from(area.width / 19).min(i32::from(area.height / 32)) };
    let plaque = draw_plaque(canvas, below(area, 2), seat, shown.gold.into(), scale);
    let mut free = below(area, if plaque > 0 { plaque + 3 } else { 1 });
    canvas.line(free, 0).put(&heading(shown), PLAIN);
    if shown.riddle.is_none() {
        canvas.line(free, 1).put(&hearts(shown), BAD).end(&format!("{} gold", shown.gold), PRIZE);
    }
    if let Some(run) = &shown.whole {
        let hero = &run.floor.hero;
        put_moves_left(&mut canvas.line(free, 1), run);
        put_breath(&mut canvas.line(free, 2), hero);
        canvas.line(free, 3).put(&count(hero.arrows, "arrow"), arrow_style(hero));
        canvas.line(free, 4).fit(&listed(hero.relics.iter().map(|relic| relic.name())), PRIZE);
        free = below(free, 3 + u16::from(!hero.relics.is_empty()));
    }
    free = below(free, 2);
    let taken = draw_other(canvas, free, view, scene, seat);
    if let Some(run) = &shown.whole {
        draw_names(canvas, below(free, taken), &run.floor.board);
    }
}

/// The kinds of monster that are on the floor, the latest first, for as many as there is room.
fn draw_names(canvas: &mut Canvas, area: Rect, board: &Board) {
    if !canvas.look.has_pixels() {
        return;
    }
    let is_here = |kind: &Kind| board.monsters.iter().any(|monster| monster.kind == *kind);
    let kinds: Vec<_> = Kind::LIVING.into_iter().rev().filter(is_here).collect();
    let rows = if usize::from(area.height) >= 3 * kinds.len() { 3 } else { 2 };
    for (index, kind) in (0..area.height / rows).zip(kinds) {
        let icon = Rect { y: area.y + index * rows, width: 2 * rows + 1, height: rows, ..area };
        let mut painter = Painter::new(canvas, icon);
        let whole = painter.whole();
        painter.fill(whole, BLACK);
        painter.sprite_in(whole, sprite_of(kind, whole.height, whole.height));
        canvas.line(area, index * rows + (rows - 1) / 2).at(icon.width + 1).put(kind.name(), MUTED);
    }
}

/// Like `draw_beside`, on a few rows. Returns the room that is left.
pub fn draw_beneath(canvas: &mut Canvas, area: Rect, view: &View, scene: &Scene, seat: Seat) -> Rect {
    let shown = &view.runs[seat];
    let mut line = seat_badge(canvas, area, 0, seat);
    line.put(&heading(shown), PLAIN).skip(2);
    match &shown.whole {
        _ if shown.riddle.is_none() => drop(line.put(&hearts(shown), BAD).end(&format!("{} gold", shown.gold), PRIZE)),
        Some(run) => put_moves_left(&mut line, run),
        None => {}
    }
    if let Some(Run { floor, .. }) = &shown.whole {
        let mut line = canvas.line(area, 1);
        put_breath(&mut line, &floor.hero);
        line.at(14).put(&format!("↑{}", floor.hero.arrows), arrow_style(&floor.hero));
        line.end(&floor.hero.relics.iter().map(|relic| relic.name()).collect::<Vec<_>>().join(" "), PRIZE);
    }
    let taken = draw_other(canvas, below(area, 2), view, scene, seat);
    below(area, 2 + taken)
}
