//! A stair that leads down into a blue cavern, with the hero on it and what waits below.

use super::figures::sprite_of;
use crate::games::deep::floor::Kind;
use crate::games::screen::Occasion;
use crate::games::seats::seat_colour;
use crate::games::underground::HEROES;
use crate::term::palette::{BLACK, CAVE, DEEP, EMBER, FOAM, NIGHT, SLATE, STONE};
use crate::term::{LETTER_HEIGHT, Painter, Patch, Sprite, between, scatter};

const WAITING: [Kind; 3] = [Kind::Biter, Kind::Archer, Kind::Ram];

pub fn paint(painter: &mut Painter, Occasion { star, is_gloomy, progress }: Occasion) {
    let whole = painter.whole();
    let size = (whole.height / 2).min(whole.width / 8).max(4);
    let pitch = size + (size / 4).max(1);
    // In a narrow window the title reaches over the top step.
    let headroom = if whole.width < 60 { LETTER_HEIGHT + 3 } else { 2 };
    let rise = ((whole.height - size - headroom) / 4).max(0);
    paint_cavern(painter, is_gloomy);
    // From the bottom step, at the right edge, upwards.
    let step = |number: i32| Patch {
        x: whole.width - (number + 1) * pitch,
        y: whole.height - 1 - number * rise,
        width: pitch,
        ..whole
    };
    for number in 0..=WAITING.len() as i32 {
        painter.fill(step(number), CAVE);
        painter.fill(Patch { height: 1, ..step(number) }, if is_gloomy { SLATE } else { STONE });
    }
    let mut stand = |step: Patch, sprite: Sprite| {
        painter.sprite(step.x + (step.width - sprite.width()) / 2, step.y - sprite.height(), sprite);
    };
    for (number, kind) in (0..).zip(WAITING.into_iter().rev()) {
        stand(step(number), sprite_of(kind, size, size));
    }
    let hero = Sprite::fitting(&HEROES, size, size).coloured(seat_colour(star)).mirrored(is_gloomy);
    let lead = between(pitch / 3, 0, progress);
    stand(step(WAITING.len() as i32).moved(if is_gloomy { lead } else { -lead }, 0), hero);
}

/// Dark above, with a glow from below, stalactites and a few sparks.
fn paint_cavern(painter: &mut Painter, is_gloomy: bool) {
    let whole = painter.whole();
    painter.fill(whole, BLACK);
    let glow = Patch::new(whole.width / 6, whole.height / 3, whole.width * 3 / 2, whole.height * 2);
    painter.oval(glow, if is_gloomy { EMBER } else { NIGHT });
    if !is_gloomy {
        painter.oval(glow.inset(whole.height / 4).moved(whole.width / 8, 0), DEEP);
    }
    for index in 0..whole.width / 7 {
        let x = index * 7 + scatter(index, 1, 5);
        let length = 1 + scatter(index, 2, whole.height / 5 + 1);
        painter.detail(Patch::new(x, 0, 3, length / 2), CAVE);
        painter.detail(Patch::new(x + 1, 0, 1, length + 1), CAVE);
        if index % 2 == 0 && !is_gloomy {
            painter.detail(Patch::new(x, whole.height * 2 / 3 + scatter(index, 3, whole.height / 3), 1, 1), FOAM);
        }
    }
}
