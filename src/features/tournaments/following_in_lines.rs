//! Following a tournament to its final standings: match after match for an entrant, or only the standings.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use serde_json::json;

use super::following::{Following, Role};
use super::model::TournamentMatch;
use super::sql;
use super::standings::Standings;
use super::words::{self, PAUSED, Setting};
use crate::base::refusal::{Code, Result, refuse};
use crate::fronts::line::{Heard, LineHooks, Listener, Output, Printout, Remark, Stop, first_word, follow};
use crate::model::{Fields, Fixture, fields};
use crate::session::{Event, Session};

pub struct Hooks;

impl LineHooks for Hooks {
    fn greeting(&self, session: Arc<Session>) -> Remark {
        Box::pin(async move {
            let setting = Setting::of(&session.arcade);
            let is_program = session.identity().is_program();
            let open = session.arcade.store.read(sql::open_ones).await?;
            Ok(open
                .into_iter()
                .find(|each| each.is_for_programs == is_program)
                .map(|first| format!("{}: {}. To play in it: enter {}", first.title, setting.timing(&first), first.id)))
        })
    }

    fn fields_of_played(&self, fixture: &Fixture) -> Fields {
        fields(json!({"tournament": fixture.format.downcast::<TournamentMatch>().map(|way| &way.id)}))
    }

    fn follow_room<'a>(&self, listener: &'a mut Listener) -> BoxFuture<'a, Result<(), Stop>> {
        Box::pin(async { if role(listener).is_some() { follow_to_end(listener).await } else { Ok(()) } })
    }
}

fn role(listener: &Listener) -> Option<Role> {
    Some(Following::of(listener.visitor.room())?.role)
}

fn latest(listener: &Listener) -> Option<Arc<Standings>> {
    Some(Following::of(listener.visitor.room())?.standings.clone())
}

async fn follow_to_end(listener: &mut Listener) -> Result<(), Stop> {
    if let Some(standings) = latest(listener).filter(|_| role(listener) == Some(Role::Entrant)) {
        listener.console.say(&words::rule(&standings.tournament));
        if let Some(code) = listener.visitor.identity().resume_code() {
            listener.console.say(&format!("If you leave, come back to your points with: resume {code}"));
        }
    }
    let mut has_played = false;
    loop {
        if listener.visitor.is_at_table() {
            follow::follow(listener).await?;
            // The ending must not wait for the standings.
            listener.console.flush().await?;
            listener.visitor.return_to_room(Duration::ZERO).await;
            has_played = true;
        }
        listener.console.outlasts_input = role(listener) == Some(Role::Spectator);
        let waited = between_matches(listener, has_played).await;
        listener.console.outlasts_input = false;
        waited?;
        if !listener.visitor.is_at_table() {
            listener.visitor.step_away();
            return Ok(());
        }
    }
}

/// Returns when a match has begun, or the standings are final.
async fn between_matches(listener: &mut Listener, has_played: bool) -> Result<(), Stop> {
    let Some(mut shown) = latest(listener) else { return Ok(()) };
    let is_spectator = role(listener) == Some(Role::Spectator);
    if has_played || is_spectator || !shown.tournament.is_open() {
        show(listener, &shown);
    }
    tell_of_wait(listener, &shown);
    let mut names_shown = names(&shown);
    while shown.tournament.is_open() {
        match listener.hear(true, None).await? {
            Heard::Event(Event::Seated) => break,
            Heard::Event(Event::Unseated(why)) => return Err(why.into()),
            Heard::Event(Event::Standings) => {
                let Some(latest) = latest(listener) else { break };
                let has_new_stage = latest.tournament.stage != shown.tournament.stage;
                let has_new_name = std::mem::replace(&mut names_shown, names(&latest)) != names_shown;
                let is_wanted = is_spectator && (has_new_stage || has_new_name || latest.entries != shown.entries);
                shown = latest;
                if is_wanted || !shown.tournament.is_open() {
                    show(listener, &shown);
                }
            }
            Heard::Line(line) => match on_line(listener, line, &shown).await {
                Err(Stop::Refused(refusal)) => listener.console.tell(Output::Refused(&refusal)),
                done => done?,
            },
            Heard::Event(_) | Heard::Alarm => {}
        }
    }
    Ok(())
}

fn names(standings: &Standings) -> Vec<String> {
    standings.entries.iter().map(|entry| entry.name.get()).collect()
}

fn show(listener: &mut Listener, standings: &Standings) {
    let setting = Setting::of(listener.visitor.arcade());
    let event = words::event(standings, listener.visitor.identity().id(), listener.console.json, &setting);
    listener.console.print(&event);
}

fn tell_of_wait(listener: &mut Listener, standings: &Standings) {
    let tournament = &standings.tournament;
    let now = listener.visitor.arcade().clock.time();
    match role(listener).filter(|_| tournament.is_open()) {
        Some(Role::Entrant) => {
            let wait = words::wait(standings.of(listener.visitor.identity().id()), now);
            let wait = wait.as_deref().unwrap_or("Waiting for your next match.");
            let text =
                format!("{}: {}. {wait}", tournament.title, Setting::of(listener.visitor.arcade()).timing(tournament));
            listener.console.tell(Output::Waiting { invite: None, url: None, text });
        }
        Some(Role::Paused) => {
            let message = &format!("{PAUSED} Type enter to play on.");
            listener.console.show(Printout::new(message, &json!({"event": "paused", "message": message})));
        }
        _ => {}
    }
}

async fn on_line(listener: &mut Listener, line: Result<String>, standings: &Standings) -> Result<(), Stop> {
    let line = line?;
    let (word, rest) = first_word(&line);
    match word.as_str() {
        "quit" | "exit" => return Err(Stop::Left),
        "standings" => show(listener, standings),
        "say" => listener.visitor.say(rest).await?,
        "enter" if role(listener) != Some(Role::Spectator) => {
            listener.visitor.play_on();
            tell_of_wait(listener, standings);
        }
        "help" => {
            let text = format!("{}\nType standings, say TEXT or quit.", words::all_rules(&standings.tournament));
            listener.console.tell(Output::Help { text: &text });
        }
        _ => refuse(Code::NotStarted, "You are in no match now. Type standings, say TEXT or quit.")?,
    }
    Ok(())
}
