//! Following a party in line mode: each change to it, and each of one's own runs.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;

use super::following::Following;
use super::model::Status;
use super::standings::Standings;
use super::words::{self, ORDERS, RULE};
use crate::base::refusal::{Code, Result, refuse};
use crate::fronts::line::{Heard, LineHooks, Listener, Output, Stop, first_word, follow};
use crate::fronts::shared::sentences;
use crate::model::PlayerId;
use crate::session::{Event, Room};

pub struct Hooks;

impl LineHooks for Hooks {
    fn follow_room<'a>(&self, listener: &'a mut Listener) -> BoxFuture<'a, Result<(), Stop>> {
        Box::pin(async {
            let Some(first) = latest(listener) else { return Ok(()) };
            introduce(listener, &first);
            let followed = follow_party(listener).await;
            listener.console.outlasts_input = false;
            match followed {
                // That is how it is meant to end.
                Err(Stop::Left) if latest(listener).is_some_and(|last| last.party.status == Status::Finished) => {
                    listener.visitor.step_away();
                    Ok(())
                }
                followed => followed,
            }
        })
    }
}

fn latest(listener: &Listener) -> Option<Arc<Standings>> {
    Some(Following::of(listener.visitor.room())?.standings.clone())
}

fn introduce(Listener { visitor, console, .. }: &mut Listener, Standings { party, .. }: &Standings) {
    let address = &visitor.arcade().address;
    console.say(&format!("Party {}: {}. {RULE}", party.code, words::plan(party.plan)));
    let link = sentences::invite_url(address, &party.code).map_or(String::new(), |url| url + " or ");
    console.say(&format!("Others join with: {link}{}", sentences::join_line(address, &party.code)));
    if let Some(code) = visitor.identity().resume_code().filter(|_| !visitor.room().is_some_and(Room::is_spectator)) {
        console.say(&format!("If you drop out, come back with: resume {code}"));
    }
}

async fn follow_party(listener: &mut Listener) -> Result<(), Stop> {
    let is_spectator = listener.visitor.room().is_some_and(Room::is_spectator);
    let mut shown: Option<Arc<Standings>> = None;
    let mut names_shown = Vec::new();
    while let Some(now) = latest(listener) {
        let names: Vec<_> = now.entries.iter().map(|entry| entry.member.name.get()).collect();
        if names != names_shown || shown.as_ref().is_none_or(|shown| now.has_news_since(shown)) {
            names_shown = names;
            show(listener, &now, |reader| words::news(shown.as_deref(), &now, reader));
        }
        listener.console.outlasts_input = is_spectator && now.party.status != Status::Finished;
        match listener.hear(true, None).await? {
            Heard::Event(Event::Seated) => {
                follow::follow(listener).await?;
                listener.visitor.return_to_room(Duration::ZERO).await;
            }
            Heard::Event(Event::Unseated(why)) => return Err(why.into()),
            Heard::Line(line) => match on_line(listener, line, &now).await {
                Err(Stop::Refused(refusal)) => listener.console.tell(Output::Refused(&refusal)),
                done => done?,
            },
            Heard::Event(_) | Heard::Alarm => {}
        }
        shown = Some(now);
    }
    Ok(())
}

/// A program gets the whole party each time, and a person the `text`.
fn show(listener: &mut Listener, standings: &Standings, text: impl FnOnce(Option<PlayerId>) -> String) {
    let Listener { visitor, console, .. } = listener;
    let reader = Following::of(visitor.room()).and_then(Following::player);
    console.print(&if console.json { words::json(standings, &visitor.arcade().address) } else { text(reader) });
}

async fn on_line(listener: &mut Listener, line: Result<String>, standings: &Standings) -> Result<(), Stop> {
    listener.visitor.room().into_iter().for_each(Room::note_key);
    let line = line?;
    let (word, rest) = first_word(&line);
    if let Some(obeying) = listener.visitor.room().and_then(|room| room.obey(&word, rest)) {
        return Ok(obeying.await?);
    }
    match word.as_str() {
        "quit" | "exit" => return Err(Stop::Left),
        "standings" => show(listener, standings, |reader| words::text(standings, usize::MAX, reader)),
        "say" => listener.visitor.say(rest).await?,
        "help" => {
            let text = format!("{RULE}\nType standings, say TEXT or quit. {ORDERS}");
            listener.console.tell(Output::Help { text: &text });
        }
        _ => refuse(Code::NotStarted, "You have no run just now. Type standings, say TEXT, help or quit.")?,
    }
    Ok(())
}
