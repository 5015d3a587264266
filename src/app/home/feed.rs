//! What is going on in the arcade, for the lobby. A part that has nothing to say takes no room.

use crate::fronts::screen::{Context, widgets};
use crate::fronts::shared::sentences;
use crate::model::Played;
use crate::rules::Variant;
use crate::term::palette::{GOOD, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Key, Rect, Style, below, rows};

/// Clicks on recent results are numbered from here, after those on the menu.
pub const RESULT_PICKS: usize = 100;

struct Happening {
    heading: &'static str,
    who: String,
    variant: Variant,
    style: Style,
    click: Key,
}

/// Who waits and who plays, or with nothing live the latest results.
fn happenings(recent: &[Played], context: &Context) -> Vec<Happening> {
    let live = |who, variant, style| Happening { heading: "Live", who, variant, style, click: Key::Char('w') };
    let waiting =
        context.others_waiting().map(|(wanted, player)| live(format!("{} is waiting", player.name), wanted, GOOD));
    let playing = context.bulletin.live.iter().map(|fixture| live(sentences::line_up(fixture), fixture.variant, PLAIN));
    let happenings: Vec<_> = waiting.chain(playing).collect();
    if !happenings.is_empty() {
        return happenings;
    }
    let result = |(index, played): (usize, &Played)| Happening {
        heading: "Latest",
        click: Key::Pick(RESULT_PICKS + index),
        ..live(sentences::gist(&played.fixture, &played.ending), played.fixture.variant, PLAIN)
    };
    recent.iter().enumerate().map(result).collect()
}

/// Matches, and then chat, sharing the rows that there are. Returns the room that is left.
pub fn draw(canvas: &mut Canvas, area: Rect, recent: &[Played], context: &Context) -> Rect {
    let happenings = happenings(recent, context);
    let chat_rows: usize = context.lobby_chat().map(|line| widgets::wrap_chat(line, area.width).len()).sum();
    let chat_rows = chat_rows.min(area.height.into()) as u16;
    let share = (area.height - chat_rows).max(area.height / 2).min(area.height.div_ceil(2).max(3));
    let [matches, rest] = rows(area, share.min(happenings.len() as u16));
    for (line, Happening { heading, who, variant, style, click }) in matches.rows().zip(happenings) {
        let mut pen = canvas.line(line, 0);
        pen.put(if line.y == area.y { heading } else { "" }, PRIZE).at(7).fit(&who, style);
        pen.skip(2).fit(&variant.title(), MUTED);
        canvas.clickable(line, click);
    }
    let rest = below(rest, u16::from(matches.height > 0 && rest.height > chat_rows));
    let [chat, rest] = rows(rest, chat_rows);
    widgets::chat(canvas, chat, context.lobby_chat(), context);
    canvas.clickable(chat, Key::Char('t'));
    below(rest, u16::from(chat_rows > 0))
}
