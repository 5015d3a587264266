//! The offer of a match, which shows over any page until it is answered or its time is up.

use std::time::Duration;

use super::footer::Footer;
use crate::fronts::screen::page::Action;
use crate::lobby::Challenge;
use crate::session::Entrance;
use crate::term::{Canvas, Key, Rect, last_rows, palette, text_height, width};

const ANSWERS: [(char, &str); 2] = [('y', "play"), ('n', "no")];
/// With the countdown.
const ANSWERS_WIDTH: u16 = 21;

pub fn headline(Challenge { from, variant, is_from_queue, .. }: &Challenge) -> String {
    let verb = if *is_from_queue { "is here to play you" } else { "challenges you" };
    format!("{} {verb}: {}", from.name, variant.title())
}

/// `left` is the time to answer in.
pub fn draw(canvas: &mut Canvas, footer: &mut Footer, challenge: &Challenge, left: Duration) {
    let style = canvas.look.chip(palette::BLACK, palette::TREASURE);
    let headline = headline(challenge);
    let has_one_row = width(&headline) + ANSWERS_WIDTH < footer.width();
    let rows = text_height(&headline, footer.width() - 1);
    let area = footer.take(canvas, if has_one_row { 1 } else { rows + 1 });
    canvas.fill(area, ' ', style);
    canvas.paragraph(Rect { x: area.x + 1, width: area.width - 1, ..area }, 0, &headline, style);
    let line = last_rows(area, 1);
    canvas.redraw_in(Duration::from_millis(u64::from(left.subsec_millis()) + 1).max(Duration::from_millis(50)));
    let mut column = line.width.saturating_sub(ANSWERS_WIDTH);
    canvas.line(line, 0).at(column).put(&format!("{:2} s", left.as_millis().div_ceil(1000)), style);
    column += 7;
    for (key, meaning) in ANSWERS {
        let span = width(meaning) + 2;
        canvas.line(line, 0).at(column).put(&key.to_string(), style).skip(1).put(meaning, style);
        canvas.clickable(Rect { x: line.x + column, width: span, ..line }, Key::Char(key));
        column += span + 3;
    }
}

/// Accepting asks nothing, because a solo or bot match is only set aside.
pub fn answer(key: &Key, challenge: &Challenge) -> Option<Action> {
    match key {
        Key::Char('y') => Some(Action::Enter(Entrance::Accept(challenge.from.id))),
        Key::Char('n') => Some(Action::Decline(challenge.from.id)),
        _ => None,
    }
}
