//! Waiting for an opponent, with ways out of the wait.

use async_trait::async_trait;

use super::page::{Frame, Nav, Outcome, Page};
use super::{routes, widgets};
use crate::game::{Discipline, Level};
use crate::lobby::{INVITE_LIFE, Wish};
use crate::player::Player;
use crate::session::command::{Entrance, Opponent};
use crate::session::visitor::Visitor;
use crate::term::palette::{ACCENT, GOOD, MUTED, PLAIN, STRONG};
use crate::term::{Canvas, Hint, Key, Rect, centred, width};
use crate::text::listed;

pub struct Waiting;

/// Somebody who is waiting for another game.
fn other_offer(visitor: &Visitor) -> Option<(Discipline, Player)> {
    let own = visitor.player().map(|player| player.id);
    visitor.bulletin().waiting.iter().find(|(_, player)| Some(player.id) != own).cloned()
}

fn is_invite(visitor: &Visitor) -> bool {
    matches!(visitor.waiting, Some((_, Wish::Invite(_))))
}

#[async_trait]
impl Page for Waiting {
    fn draw(&self, visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        let Some((discipline, wish)) = &visitor.waiting else { return };
        widgets::header(canvas, frame, &discipline.title(), visitor);
        let (upper, lower) = widgets::rows(centred(frame.body, 78, 19), 11);
        let inside = canvas.panel(upper, "Waiting");
        match wish {
            Wish::Invite(code) => {
                let note = format!(
                    "Send your friend this line. It works once, within {} minutes.",
                    INVITE_LIFE.as_secs() / 60
                );
                canvas.centre(inside, 1, &note, PLAIN);
                let line = visitor.invite_line(code);
                canvas.paragraph(centred(inside, width(&line), inside.height), 3, &line, ACCENT);
            }
            Wish::Challenge(_) => canvas.centre(inside, 2, "Your challenge is sent. Waiting for an answer…", STRONG),
            _ => {
                canvas.centre(inside, 1, "Looking for an opponent…", STRONG);
                canvas.centre(inside, 3, "The match starts as soon as somebody else picks this game.", MUTED);
            }
        }
        let offer = other_offer(visitor)
            .map(|(wanted, player)| ('j', format!("Join {} at {}", player.name, wanted.title()), GOOD));
        let invite = (!is_invite(visitor)).then(|| ('i', "Invite a friend".into(), PLAIN));
        for (row, (key, label, style)) in
            (5..).zip([('b', "Play the bot now".into(), PLAIN)].into_iter().chain(invite).chain(offer))
        {
            let line = Rect::new(inside.x + 26, inside.y + row, inside.width - 26, 1);
            canvas.line(line, 0).put(&key.to_string(), ACCENT).skip(2).put(&label, style);
            canvas.clickable(line, Key::Char(key));
        }
        let (here, top_five) = widgets::columns(lower, 45);
        let (inside, bulletin) = (canvas.panel(here, "Also here"), visitor.bulletin());
        let others =
            listed(bulletin.people.iter().filter(|&other| Some(other) != visitor.player()).map(|other| &other.name));
        match others.is_empty() {
            true => canvas.paragraph(inside, 1, "Nobody else just now.", MUTED),
            false => canvas.paragraph(inside, 1, &others, PLAIN),
        };
        super::home::draw_top_five(canvas, top_five, visitor);
    }

    fn hints(&self, visitor: &Visitor) -> Vec<Hint> {
        let invite = (!is_invite(visitor)).then_some(Hint::new("i", "invite"));
        [Hint::new("b", "bot")]
            .into_iter()
            .chain(invite)
            .chain([Hint::new("?", "rules"), Hint::new("esc", "stop waiting")])
            .collect()
    }

    fn help(&self, visitor: &Visitor) -> Option<String> {
        visitor.waiting.as_ref().map(|&(discipline, _)| super::table::rules_and_keys(discipline))
    }

    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome {
        let Some((discipline, _)) = visitor.waiting else { return Ok(Nav::Home) };
        let entrance = match (key, other_offer(visitor)) {
            (Key::Char('b'), _) => Entrance::play(discipline, Opponent::Bot(Level::Normal)),
            (Key::Char('i'), _) if !is_invite(visitor) => Entrance::play(discipline, Opponent::Invited),
            (Key::Char('j'), Some((wanted, _))) => Entrance::play(wanted, Opponent::Anyone),
            _ => return Ok(Nav::Pass),
        };
        routes::go(visitor, entrance).await
    }

    fn has_text_to_copy(&self, visitor: &Visitor) -> bool {
        is_invite(visitor)
    }
}
