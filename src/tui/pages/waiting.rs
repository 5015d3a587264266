//! Waiting for an opponent, with ways out of the wait.

use crate::base::text::listed;
use crate::game::{Discipline, Level};
use crate::lobby::{Offer, Wish};
use crate::model::Player;
use crate::session::{Entrance, Opponent, words};
use crate::term::palette::{ACCENT, GOOD, MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key, centred, width};
use crate::tui::action::Action;
use crate::tui::areas::{Areas, below, columns, rows};
use crate::tui::context::Context;
use crate::tui::page::Page;
use crate::tui::widgets;

pub struct Waiting;

/// Somebody who is waiting for another game.
fn other_offer(context: &Context) -> Option<(Discipline, Player)> {
    let own = context.me.id();
    context.bulletin.waiting.iter().find(|(_, player)| Some(player.id) != own).cloned()
}

fn is_invite(context: &Context) -> bool {
    context.offer.is_some_and(|offer| matches!(offer.wish, Wish::Invite(_)))
}

impl Page for Waiting {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let Some(Offer { discipline, wish, .. }) = context.offer else { return };
        widgets::header(canvas, areas, &discipline.title(), context);
        let [upper, lower] = rows(centred(areas.body, 78, 19), 11);
        let inside = canvas.panel(upper, "Waiting");
        match wish {
            Wish::Invite(code) => {
                canvas.centre(inside, 1, &words::invite_instructions(), PLAIN);
                let line = words::invite_line(context.address, code);
                canvas.paragraph(centred(inside, width(&line), inside.height), 3, &line, ACCENT);
            }
            Wish::Challenge(_) => canvas.centre(inside, 2, "Your challenge is sent. Waiting for an answer…", STRONG),
            _ => {
                canvas.centre(inside, 1, "Looking for an opponent…", STRONG);
                canvas.centre(inside, 3, "The match starts as soon as somebody else picks this game.", MUTED);
            }
        }
        let mut ways_out = vec![('b', "Play the bot now".to_owned(), PLAIN)];
        if !is_invite(context) {
            ways_out.push(('i', "Invite a friend".into(), PLAIN));
        }
        if let Some((wanted, player)) = other_offer(context) {
            ways_out.push(('j', format!("Join {} at {}", player.name, wanted.title()), GOOD));
        }
        let [_, list] = columns(below(inside, 5), 25);
        for (line, (key, label, style)) in list.rows().zip(ways_out) {
            canvas.line(line, 0).put(&key.to_string(), ACCENT).skip(2).put(&label, style);
            canvas.clickable(line, Key::Char(key));
        }
        let [here, top_five] = columns(lower, 45);
        let inside = canvas.panel(here, "Also here");
        let others = context.bulletin.people.iter().filter(|other| Some(other.id) != context.me.id());
        let names = listed(others.map(|other| &other.name));
        if names.is_empty() {
            canvas.paragraph(inside, 1, "Nobody else just now.", MUTED);
        } else {
            canvas.paragraph(inside, 1, &names, PLAIN);
        }
        widgets::top_five(canvas, top_five, context);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let invite = (!is_invite(context)).then_some(Hint::new("i", "invite"));
        [Hint::new("b", "bot")]
            .into_iter()
            .chain(invite)
            .chain([Hint::new("?", "rules"), Hint::new("esc", "stop waiting")])
            .collect()
    }

    fn help(&self, context: &Context) -> Option<String> {
        context.offer.map(|offer| widgets::rules_and_keys(offer.discipline))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        let Some(&Offer { discipline, .. }) = context.offer else { return Action::Home };
        let entrance = match (key, other_offer(context)) {
            (Key::Char('b'), _) => Entrance::play(discipline, Opponent::Bot(Level::Normal)),
            (Key::Char('i'), _) if !is_invite(context) => Entrance::play(discipline, Opponent::Invited),
            (Key::Char('j'), Some((wanted, _))) => Entrance::play(wanted, Opponent::Anyone),
            _ => return Action::Pass,
        };
        Action::Go(entrance)
    }

    fn has_text_to_copy(&self, context: &Context) -> bool {
        is_invite(context)
    }
}
