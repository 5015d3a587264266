//! How the arcade looks and sounds for one player.

use crate::fronts::screen::context::Context;
use crate::fronts::screen::page::{Action, Page, Route};
use crate::fronts::screen::parts::areas::Areas;
use crate::fronts::screen::parts::dialog;
use crate::fronts::screen::parts::prompt::{NAME_RULE, Prompt};
use crate::fronts::screen::parts::widgets::{self, BACK, CHOOSE, HELP, Menu, Pressed};
use crate::games::seats::seat_badge;
use crate::model::{MAX_NAME_BYTES, Naming};
use crate::rules::Seat;
use crate::session::changes;
use crate::term::palette::{BAD, GOOD, MUTED, PRIZE, STRONG};
use crate::term::{Canvas, Field, Glyphs, Hint, Key, Preferences, Theme, below, centred, columns};

const THEMES: [(Theme, &str); 3] =
    [(Theme::Arcade, "arcade"), (Theme::ColourBlind, "colour-blind"), (Theme::Monochrome, "monochrome")];
const GLYPHS: [(Glyphs, &str); 3] =
    [(Glyphs::Auto, "automatic"), (Glyphs::Unicode, "Unicode"), (Glyphs::Ascii, "plain ASCII")];
const SWITCH: [(bool, &str); 2] = [(true, "on"), (false, "off")];

/// A label, what it is for, and a way to turn it by some steps that returns its new value.
type Dial = (&'static str, &'static str, fn(&mut Preferences, isize) -> &'static str);

const DIALS: [Dial; 6] = [
    ("Theme", "the colours", |chosen, steps| turn(&mut chosen.theme, &THEMES, steps)),
    ("Glyphs", "ASCII if boxes look wrong", |chosen, steps| turn(&mut chosen.glyphs, &GLYPHS, steps)),
    ("Motion", "dice tumble, boats sail", |chosen, steps| turn(&mut chosen.motion, &SWITCH, steps)),
    ("Bell", "a match, or your turn", |chosen, steps| turn(&mut chosen.bell, &SWITCH, steps)),
    ("Alerts", "title and notification, too", |chosen, steps| turn(&mut chosen.alerts, &SWITCH, steps)),
    ("Mouse", "click menus and cards", |chosen, steps| turn(&mut chosen.mouse, &SWITCH, steps)),
];

fn turn<T: Copy + PartialEq>(value: &mut T, options: &[(T, &'static str)], steps: isize) -> &'static str {
    let current = options.iter().position(|(option, _)| option == value).unwrap_or(0);
    let (option, label) = options[(current as isize + steps).rem_euclid(options.len() as isize) as usize];
    *value = option;
    label
}

#[derive(Default)]
pub struct Settings {
    menu: Menu,
}

fn rename(context: &Context) -> Prompt {
    let field = Field::suggesting(context.me.likely_name().as_str(), MAX_NAME_BYTES);
    Prompt::new("Your new name", NAME_RULE, field, |text| {
        let naming = Naming::Chosen(text.parse()?);
        Ok(Action::change(|session| changes::rename(session, naming), |_| Action::Back))
    })
}

impl Page for Settings {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        widgets::header(canvas, areas, "Settings", context);
        let inside = canvas.panel(centred(areas.body, 60, 19), "");
        let top = u16::from(inside.height > 15);
        let dials = DIALS.map(|(label, note, turn)| (label, note, turn(&mut { context.preferences }, 0)));
        let own_name = context.me.player().map(|player| player.name.get()).unwrap_or_default();
        let name = ("Name", "how others see you", own_name.as_str());
        for (index, (label, note, value)) in dials.into_iter().chain([name]).enumerate() {
            let mut line = self.menu.item(canvas, inside, top + 2 * index as u16, index, label);
            line.at(12).put(value, STRONG).at(29).put(if areas.is_narrow { "" } else { note }, MUTED);
        }
        let [first, second] = columns(below(inside, top + 14), 3);
        seat_badge(canvas, first, 0, Seat::FIRST);
        let mut sample = seat_badge(canvas, second, 0, Seat::SECOND);
        sample.put("+30 kill ", GOOD).put("-15 bite ", BAD).put("★ Top 5", PRIZE);
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        vec![CHOOSE, Hint::new("enter", "change"), HELP, BACK]
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        dialog::help(
            "Changes show at once, and are remembered for your SSH key or your browser.\n\
             The number of colours follows what your terminal reports.",
        )
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        let steps = match (self.menu.key(key, DIALS.len() + 1), key) {
            (Pressed::Chose(_), _) | (_, Key::Right) => 1,
            (_, Key::Left) => -1,
            _ => return Action::Pass,
        };
        let Some((_, _, turn)) = DIALS.get(self.menu.selected) else { return Action::open(rename) };
        let mut preferences = context.preferences;
        turn(&mut preferences, steps);
        Action::Prefer(preferences)
    }
}
