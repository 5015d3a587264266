//! Two boats come out to sea at sunset.

use super::art::BOATS;
use crate::games::screen::Occasion;
use crate::games::seats::seat_colour;
use crate::term::palette::{BLUSH, DEEP, DUSK, GRAPE, HILL, MIST, NIGHT, PEACH, TREASURE, WATER, WHITE};
use crate::term::{Color, Painter, Patch, Sprite, between, scatter};

const SUNSET: [Color; 5] = [NIGHT, DUSK, GRAPE, BLUSH, PEACH];
const NIGHTFALL: [Color; 5] = [NIGHT, NIGHT, NIGHT, DUSK, GRAPE];

pub fn paint(painter: &mut Painter, Occasion { star, is_gloomy, progress }: Occasion) {
    let whole = painter.whole();
    let horizon = whole.height * 3 / 4;
    let unit = (whole.height / 14).max(1);
    paint_sky(painter, horizon, if is_gloomy { NIGHTFALL } else { SUNSET });

    let (diameter, light) = if is_gloomy { (horizon / 3, MIST) } else { (horizon * 3 / 4, TREASURE) };
    let y = if is_gloomy { unit } else { horizon - diameter * 2 / 3 };
    let sun = Patch::new(whole.width * 9 / 10 - diameter / 2, y, diameter, diameter);
    painter.oval(sun, light);
    for x in 0..whole.width {
        let along = x as f32 / unit as f32;
        let rise = ((0.9 + 1.3 * (along / 7.0).sin() + 0.8 * (along / 3.1).sin()) * unit as f32) as i32;
        if !(sun.x..sun.right()).contains(&x) || is_gloomy {
            painter.detail(Patch::new(x, horizon - rise, 1, rise), HILL);
        }
    }

    let sea = Patch { y: horizon, height: whole.height - horizon, ..whole };
    painter.fill(sea, DEEP);
    for index in 0..sea.width * sea.height / (22 * unit) {
        let wave = Patch::new(scatter(index, 3, sea.width), sea.y + scatter(index, 4, sea.height), 2 + 2 * unit, 1);
        painter.detail(wave, WATER);
    }
    for y in (sea.y..sea.bottom()).step_by(2) {
        let width = diameter * (sea.bottom() - y) / (sea.height + 1);
        painter.detail(Patch::new(sun.middle().0 - width / 2 + scatter(y, 5, 3) - 1, y, width, 1), light);
    }

    let leader = Sprite::fitting(&BOATS, whole.width / 4, whole.height * 2 / 3).coloured(seat_colour(star));
    let follower = Sprite::fitting(&BOATS, whole.width / 6, whole.height * 2 / 5).coloured(seat_colour(star.other()));
    let berth = sun.x - leader.width() - unit;
    let x = between(berth - 5 * unit, berth, progress);
    // On a phone it would sail into the title.
    if whole.width >= 60 || whole.height > 12 {
        painter.sprite(x - follower.width() - 2 * unit, sea.y + sea.height / 2 + 1 - follower.height(), follower);
    }
    painter.sprite(x, sea.y + sea.height * 3 / 4 + 1 - leader.height(), leader);
}

fn paint_sky(painter: &mut Painter, horizon: i32, bands: [Color; 5]) {
    let width = painter.whole().width;
    // The upper bands are the deeper, and hold the title.
    let edges = [0, 3, 6, 8, 10, 12].map(|twelfths| horizon * twelfths / 12);
    for (band, colour) in bands.into_iter().enumerate() {
        painter.fill(Patch::new(0, edges[band], width, edges[band + 1] - edges[band]), colour);
        // Streaks of cloud soften the edge.
        for streak in (0..width / 16).filter(|_| band > 0 && horizon > 12) {
            let x = scatter(streak, band as i32, width);
            painter.detail(Patch::new(x, edges[band] - 1, 4 + scatter(streak, 9, 12), 1), colour);
        }
    }
    for star in 0..width / 10 * i32::from(horizon > 10) {
        painter.detail(Patch::new(width - star * 4 - scatter(star, 6, 4), scatter(star, 7, edges[2]), 1, 1), WHITE);
    }
}
