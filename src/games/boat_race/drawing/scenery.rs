//! The map of the winding river: the banks, the water, the traps and currents, and the finish.

use super::art::{CURRENTS, ROCKS, TREES};
use super::course::{Course, Reach};
use crate::games::boat_race::river::{END, Feature, River, START};
use crate::term::palette::{self, BLACK, FOAM, GRASS, LEAF, MEADOW, PLAIN, STRONG, WATER, WAVE, WHITE, on};
use crate::term::{Color, Look, Painter, Patch, Sprite, Style, scatter};

pub fn paint(painter: &mut Painter, course: Course, river: &River) {
    painter.fill(course.picture, GRASS);
    paint_banks(painter, course);
    paint_water(painter, course, 0, WAVE);
    paint_water(painter, course, 1, WATER);
    for index in 0..course.reaches {
        paint_ripples(painter, course, index);
    }
    if !painter.look.has_colour() {
        rule_banks(painter, course);
    }
    if !painter.look.has_pixels() {
        mark_columns(painter, course);
    }
    river.0.iter().for_each(|&feature| paint_feature(painter, course, feature));
    let square = (course.column_width() / 2).max(1);
    paint_finish(painter, Patch { width: 3 * square, ..course.place(END) }, square);
    label(painter, course, river);
}

/// Above its label, where a column is wide enough to hold it.
fn paint_feature(painter: &mut Painter, course: Course, feature: Feature) {
    let reach = course.reach_of(feature.column);
    let drawings = if feature.is_trap() { ROCKS } else { CURRENTS };
    let sprite = Sprite::fitting(&drawings, course.column_width() - 1, reach.midstream() - reach.water.y);
    if sprite.width() < course.column_width() {
        let x = course.place(feature.column).resized(sprite.width(), 0).x;
        let sprite = sprite.coloured(palette::LIME).mirrored(reach.flows_left && !feature.is_trap());
        painter.sprite(x, reach.midstream() - sprite.height(), sprite);
    }
}

fn paint_banks(painter: &mut Painter, course: Course) {
    let picture = course.picture;
    for index in 0..picture.width * picture.height / 40 {
        let tuft = Patch::new(scatter(index, 1, picture.width), scatter(index, 2, picture.height), 1, 1);
        if painter.look.has_shades() {
            painter.detail(tuft, if index % 3 == 0 { MEADOW } else { LEAF });
        }
    }
    for bank in (0..course.reaches).map(|index| course.reach(index).bank).filter(|bank| bank.height >= 4) {
        let tree = Sprite::fitting(&TREES, bank.height + 1, bank.height + 1);
        for x in (0..bank.width).step_by(3 * tree.width() as usize) {
            painter.sprite(x + scatter(x, bank.y, 2 * tree.width()), bank.bottom() - tree.height(), tree);
        }
    }
}

/// The whole river, less `inset` pixels at each shore.
fn paint_water(painter: &mut Painter, course: Course, inset: i32, colour: Color) {
    let width = course.picture.width;
    let breadth = course.water_height();
    // A phone's river has no room for shallows.
    let inset = if breadth > 4 && painter.look.has_pixels() { inset } else { 0 };
    let edge = course.margin / 4;
    for index in 0..course.reaches {
        let reach = course.reach(index);
        let (comes_from_afar, goes_afar) = (index == 0, index == course.reaches - 1);
        let (open_left, open_right) = if reach.flows_left { (goes_afar, false) } else { (comes_from_afar, goes_afar) };
        let left = if open_left { -width } else { edge };
        let right = if open_right { 2 * width } else { width - edge };
        let radius = course.margin.min(breadth / 2);
        painter.rounded(Patch { x: left, width: right - left, ..reach.water }.inset(inset), radius, colour);
        if !goes_afar {
            let x = if reach.flows_left { edge } else { width - edge - breadth };
            let bend = Patch::new(x, reach.water.y, breadth, course.reach(index + 1).water.bottom() - reach.water.y);
            painter.rounded(bend.inset(inset), radius, colour);
        }
    }
}

fn paint_ripples(painter: &mut Painter, course: Course, index: i32) {
    let water = course.reach(index).water.inset(2);
    let length = course.column_width() + 1;
    let clear = course.margin + 2;
    for ripple in 0..water.width * water.height / (30 * length) {
        let x = clear + scatter(ripple, 10 + index, water.width - 2 * clear - length);
        painter.detail(Patch::new(x, water.y + scatter(ripple, 20 + index, water.height), length, 1), WAVE);
    }
}

/// A line for each bank, open at the bend.
fn rule_banks(painter: &mut Painter, course: Course) {
    for index in 0..course.reaches {
        let Reach { bank, flows_left, .. } = course.reach(index);
        let gap = if index == 0 { 0 } else { course.margin + 4 };
        let shore = Patch::new(if flows_left { 0 } else { gap }, bank.bottom() - 2, bank.width - gap, 2);
        painter.hatch(shore, '─', PLAIN);
        if index > 0 {
            painter.label(if flows_left { bank.width - 3 } else { 2 }, shore.y, "↓", PLAIN);
        }
    }
}

/// A ripple for each column, so that a roll can be counted off.
fn mark_columns(painter: &mut Painter, course: Course) {
    for column in START..END {
        painter.label(course.place(column).x, course.reach_of(column).midstream(), "~", PLAIN.fg(FOAM));
    }
}

/// Chequered in squares of this size.
pub fn paint_finish(painter: &mut Painter, line: Patch, square: i32) {
    if !painter.look.has_pixels() {
        return painter.hatch(line, '|', STRONG.fg(WHITE).bg(WATER));
    }
    for (across, down) in (0..line.width / square).flat_map(|across| (0..line.height).map(move |down| (across, down))) {
        let colour = if (across + down / square) % 2 == 0 { WHITE } else { BLACK };
        painter.fill(Patch::new(line.x + across * square, line.y + down, square, 1), colour);
    }
}

fn label_banks(painter: &mut Painter, course: Course) {
    let style = on(if painter.look.has_shades() { WHITE } else { BLACK }, GRASS);
    let mut label = |column, text: &str, style| {
        let place = course.place(column);
        painter.label_across(place, place.y - 2, text, style);
    };
    for column in (10..END).step_by(10) {
        let text = if course.reach_of(column).flows_left { format!("←{column}") } else { format!("{column}→") };
        label(column, &text, style);
    }
    label(START, "Start", style.bold());
    label(END, "End", style.bold());
}

pub fn label_style(feature: Feature, look: Look) -> Style {
    match feature.is_trap() {
        true => look.chip(WHITE, palette::GORE),
        false => on(BLACK, palette::LIME).bold(),
    }
}

fn label(painter: &mut Painter, course: Course, river: &River) {
    label_banks(painter, course);
    let mut previous: Option<Patch> = None;
    for &feature in &river.0 {
        let level = Patch { y: course.reach_of(feature.column).midstream(), ..course.place(feature.column) };
        // One that would touch its neighbour steps aside.
        let would_touch = previous.is_some_and(|other| other.y == level.y && (other.x - level.x).abs() <= level.width);
        let place = if would_touch { level.moved(0, -2) } else { level };
        painter.label(place.x, place.y, &feature.label(), label_style(feature, painter.look));
        previous = Some(place);
    }
}
