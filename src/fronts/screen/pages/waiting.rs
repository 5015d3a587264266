//! Waiting for an opponent: what there is to do meanwhile, who waits for something else, chat and the scores to beat.

use super::rules::RulesPage;
use crate::fronts::screen::asking::Asking;
use crate::fronts::screen::context::Context;
use crate::fronts::screen::hooks::{Choice, GamePanel};
use crate::fronts::screen::page::{Action, Page, Route};
use crate::fronts::screen::parts::areas::Areas;
use crate::fronts::screen::parts::dialog::Question;
use crate::fronts::screen::parts::{marquee, widgets};
use crate::fronts::shared::sentences;
use crate::games::screen::Occasion;
use crate::lobby::{Wait, WaitFor};
use crate::model::{InviteCode, Player};
use crate::rules::{Level, Variant};
use crate::session::{Entrance, Opponent};
use crate::term::palette::{ACCENT, GOOD, MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key, Margin, Rect, Style, below, rows};

const PANEL_WIDTH: u16 = 27;
const JOIN_KEYS: [char; 3] = ['j', 'k', 'l'];

pub struct Waiting {
    panel: Box<dyn GamePanel>,
}

impl Waiting {
    pub fn new(context: &Context) -> Self {
        Self { panel: context.game_panel() }
    }
}

struct Shortcut {
    key: char,
    label: String,
    action: Action,
}

fn invite<'a>(context: &Context<'a>) -> Option<&'a InviteCode> {
    if let WaitFor::Invite(code) = &context.wait?.whom { Some(code) } else { None }
}

fn is_invite(context: &Context) -> bool {
    invite(context).is_some()
}

fn own_ways(&Wait { variant, .. }: &Wait, context: &Context) -> Vec<Shortcut> {
    let play = |opponent| Action::Go(Entrance::play(variant, opponent));
    let way = |key, label: &str, action| Shortcut { key, label: label.into(), action };
    let mut ways = vec![way('b', "Play the bot meanwhile", play(Opponent::Bot(Level::Normal)))];
    if variant.solo {
        ways.push(way('s', "Play alone meanwhile", play(Opponent::Nobody)));
    }
    for Choice { instead: (key, label), action, .. } in
        context.hooks.iter().filter_map(|hook| hook.way_to_play(variant))
    {
        ways.push(way(key, label, action));
    }
    if !is_invite(context) {
        ways.push(way('i', "Invite a friend", play(Opponent::Invited)));
    }
    ways
}

fn ways_to_join(wait: &Wait, context: &Context) -> Vec<Shortcut> {
    let others = context.others_waiting().filter(|(wanted, _)| *wanted != wait.variant || wait.whom != WaitFor::Anyone);
    let way = |(key, (wanted, player)): (char, (Variant, &Player))| Shortcut {
        key,
        label: format!("Join {} at {}", player.name, wanted.title()),
        action: Action::Go(Entrance::play(wanted, Opponent::Anyone)),
    };
    JOIN_KEYS.into_iter().zip(others).map(way).collect()
}

/// Returns the room that is left.
fn draw_ways(canvas: &mut Canvas, area: Rect, ways: Vec<Shortcut>, style: Style) -> Rect {
    let rest = below(area, ways.len() as u16);
    for (line, Shortcut { key, label, .. }) in area.rows().zip(ways) {
        canvas.line(line, 0).put(&key.to_string(), ACCENT).skip(2).fit(&label, style);
        canvas.clickable(line, Key::Char(key));
    }
    rest
}

/// Returns the row after it.
fn draw_state(canvas: &mut Canvas, area: Rect, wait: &Wait, context: &Context) -> u16 {
    let being_asked = context.others_waiting().find(|(wanted, _)| *wanted == wait.variant && wait.ranked);
    let (headline, note, style) = match (&wait.whom, being_asked) {
        (WaitFor::Invite(code), _) => {
            (sentences::invite_instructions(context.address), sentences::invite_lines(context.address, code), ACCENT)
        }
        (WaitFor::Challenge(_), _) => ("Your challenge is sent. Waiting for an answer…".into(), String::new(), MUTED),
        (_, Some((_, player))) => {
            let note = "They are playing while they wait, and have a few seconds to answer.";
            (format!("Asking {}…", player.name), note.into(), MUTED)
        }
        (_, None) => {
            ("Looking for an opponent…".into(), "You keep your place while you play the bot or alone.".into(), MUTED)
        }
    };
    let row = canvas.paragraph(area, 0, &headline, STRONG);
    canvas.paragraph(area, row, &note, style)
}

impl Page for Waiting {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let Some(wait) = context.wait else { return };
        widgets::header(canvas, areas, &wait.variant.title(), context);
        let code = invite(context).filter(|_| context.address.web.is_some());
        // The picture has what the words and any QR code leave.
        let kept = if code.is_none() {
            14
        } else if areas.is_narrow {
            30
        } else {
            18
        };
        let mut body = areas.body;
        if canvas.look.has_pixels() && body.height >= kept + 6 {
            let poster;
            [poster, body] = rows(body, (body.height - kept).min(marquee::most_rows(body.inner(Margin::new(1, 0)))));
            marquee::draw(canvas, poster, wait.variant.about(), &[wait.variant.about().title], Occasion::ORDINARY);
        }
        let rest = code.map_or(body, |code| widgets::beside_invite(canvas, body, 10, code, context));
        let has_qr_code = rest != body;
        let mut free = rest.inner(Margin::new((code.is_none() || !areas.is_narrow).into(), 0));
        free = below(free, 1);
        free = below(free, draw_state(canvas, free, wait, context) + 1);
        let [ways, panel] = if has_qr_code {
            rows(free, free.height)
        } else {
            areas.pair(free, free.width.saturating_sub(PANEL_WIDTH + 1), free.height.saturating_sub(4).max(7))
        };
        let rest = draw_ways(canvas, ways, own_ways(wait, context), PLAIN);
        let rest = below(draw_ways(canvas, rest, ways_to_join(wait, context), GOOD), 1);
        widgets::chat(canvas, rest, context.lobby_chat(), context);
        canvas.clickable(rest, Key::Char('t'));
        self.panel.draw(canvas, panel, wait.variant, context);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints = vec![Hint::new("b", "bot")];
        hints.extend((!is_invite(context)).then_some(Hint::new("i", "invite")));
        hints.extend([Hint::new("t", "chat"), Hint::new("?", "rules"), Hint::new("esc", "stop waiting")]);
        hints
    }

    fn help(&self, context: &Context) -> Option<Route> {
        context.wait.map(|wait| RulesPage::route(wait.variant))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        let Some(wait) = context.wait else { return Action::Home };
        if *key == Key::Char('t') {
            return Action::Chat;
        }
        if let Some(replay) = self.panel.clicked(key) {
            let question = Question::new("Replay", "To watch that run you have to stop waiting.");
            return question.choice("Keep waiting", Action::Back).choice("Watch it", replay).ask();
        }
        let mut ways = own_ways(wait, context).into_iter().chain(ways_to_join(wait, context));
        ways.find(|way| *key == Key::Char(way.key)).map_or(Action::Pass, |way| way.action)
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, context: &Context) {
        if let Some(wait) = context.wait {
            self.panel.ask(asking, wait.variant);
        }
    }

    fn share(&self, context: &Context) -> Option<String> {
        sentences::invite_url(context.address, invite(context)?)
    }

    fn has_text_to_copy(&self, context: &Context) -> bool {
        is_invite(context)
    }
}
