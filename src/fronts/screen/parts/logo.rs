//! The arcade's name in letters, for a terminal that cannot show a picture.

use crate::term::palette::ACCENT;
use crate::term::{Canvas, Rect, width};

const SMALL: &[&str] = &["▄▀█ █▀█ █▀▀ ▄▀█ █▀▄ █▀▀", "█▀█ █▀▄ █▄▄ █▀█ █▄▀ ██▄"];
const LARGE: &[&str] = &[
    "▄█▀▀▀█▄ ██▀▀▀█▄ ▄█▀▀▀█▄ ▄█▀▀▀█▄ ██▀▀▀█▄ ██▀▀▀▀▀",
    "██▄▄▄██ ██▄▄▄█▀ ██      ██▄▄▄██ ██   ██ ██▄▄▄▄ ",
    "██   ██ ██  ▀█▄ ██   ▄▄ ██   ██ ██   ██ ██     ",
    "▀▀   ▀▀ ▀▀   ▀▀  ▀▀▀▀▀  ▀▀   ▀▀ ▀▀▀▀▀▀  ▀▀▀▀▀▀▀",
];
const ASCII: &[&str] = &[r" /\   |~)  /~~   /\   |~\  |=~", r"/--\  |~\  \__  /--\  |_/  |__"];

pub fn draw(canvas: &mut Canvas, area: Rect, name: &str) {
    let lines = match canvas.look.unicode {
        _ if !name.eq_ignore_ascii_case("arcade") => &[name][..],
        false => ASCII,
        true if area.width > width(LARGE[0]) + 20 => LARGE,
        true => SMALL,
    };
    for (row, line) in (area.height.saturating_sub(lines.len() as u16).div_ceil(2)..).zip(lines) {
        canvas.line(area, row).at(1).put(line, ACCENT);
    }
}
