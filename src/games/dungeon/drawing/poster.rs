//! A torchlit hall: the hero, a monster, and the case that it guards.

use super::art::{MONSTERS, TORCHES};
use crate::games::screen::Occasion;
use crate::games::seats::seat_colour;
use crate::games::underground::{CASES, HEROES};
use crate::term::palette::{BARK, BLACK, BLOOD, FLOOR, GLOOM, GROUT, SHADOW, WOOD};
use crate::term::{Painter, Patch, Sprite, between};

pub fn paint(painter: &mut Painter, Occasion { star, is_gloomy, progress }: Occasion) {
    let whole = painter.whole();
    let floor = whole.height * 4 / 5;
    let size = (whole.height * 2 / 3).min(whole.width / 6 - 1).max(4);
    let [hero, monster, case] = [HEROES, MONSTERS, CASES].map(|drawings| Sprite::fitting(&drawings, size, size));
    let pitch = hero.width() * 5 / 4;
    let torch_x = whole.width - pitch * 5 / 2;
    paint_wall(painter, floor, torch_x, if is_gloomy { 0 } else { whole.height.min(whole.width / 5) });
    painter.fill(Patch { y: floor, ..whole }, if is_gloomy { GROUT } else { GLOOM });
    if !is_gloomy {
        painter.oval(Patch::new(torch_x - 2 * pitch, floor, 4 * pitch, 2 * (whole.height - floor)), FLOOR);
        let torch = Sprite::fitting(&TORCHES, size, whole.height / 3);
        painter.sprite(torch_x - torch.width() / 2, whole.height / 12, torch);
    }
    let feet = floor + (whole.height - floor) / 2;
    let mut stand = |x: i32, sprite: Sprite| painter.sprite(x, feet - sprite.height(), sprite);
    stand(whole.width - pitch, case);
    stand(whole.width - 2 * pitch, monster.coloured(BLOOD));
    let mark = whole.width - 3 * pitch - pitch * whole.height.min(24) / 48;
    let x =
        if is_gloomy { between(mark + pitch / 2, mark, progress) } else { between(mark - pitch / 2, mark, progress) };
    stand(x, hero.coloured(seat_colour(star)).mirrored(is_gloomy));
}

/// Bricks, which glow within `reach` of the torch.
fn paint_wall(painter: &mut Painter, height: i32, torch_x: i32, reach: i32) {
    let whole = painter.whole();
    painter.fill(whole, BLACK);
    let course = (height / 10 * 2).max(4);
    let length = course * 5 / 2;
    for (row, y) in (0..height).step_by(course as usize).enumerate() {
        for x in (-(row as i32 % 2) * length / 2..whole.width).step_by(length as usize) {
            let distance = (x + length / 2 - torch_x).abs() + (y - height / 4).abs();
            let colour = match distance {
                _ if distance < reach * 2 / 3 => WOOD,
                _ if distance < reach * 4 / 3 => BARK,
                _ => SHADOW,
            };
            painter.detail(Patch::new(x, y, length - 1, course - 1), colour);
        }
    }
}
