//! Following a tournament to its final standings: match after match for an entrant, or only the standings.

use std::time::Duration;

use super::events::Output;
use super::listener::{Heard, Listener, first_word};
use super::stop::Stop;
use super::{follow, tournaments};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::features::tournaments::Standings;
use crate::session::{Change, Event, PAUSED, RULE, RULE_OF_FORFEITS, Role, timing, wait};

pub async fn follow(listener: &mut Listener) -> Result<(), Stop> {
    if listener.visitor.role() == Some(Role::Entrant) {
        listener.console.say(RULE);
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
            listener.visitor.leave_for_standings(Duration::ZERO).await;
            has_played = true;
        }
        listener.console.outlasts_input = listener.visitor.role() == Some(Role::Spectator);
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
    let Some(mut shown) = listener.visitor.standings().cloned() else { return Ok(()) };
    let is_spectator = listener.visitor.role() == Some(Role::Spectator);
    if has_played || is_spectator || !shown.tournament.is_open() {
        show(listener, &shown);
    }
    tell_of_wait(listener, &shown);
    while shown.tournament.is_open() {
        match listener.hear(true, None).await? {
            Heard::Event(Event::Seated) => break,
            Heard::Event(Event::Standings) => {
                let Some(latest) = listener.visitor.standings().cloned() else { break };
                let has_new_stage = latest.tournament.stage != shown.tournament.stage;
                let is_wanted = is_spectator && (has_new_stage || latest.entries != shown.entries);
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

fn show(listener: &mut Listener, standings: &Standings) {
    let now = listener.visitor.arcade().clock.time();
    let event = tournaments::event(standings, listener.visitor.identity().id(), listener.console.json, now);
    listener.console.print(&event);
}

fn tell_of_wait(listener: &mut Listener, standings: &Standings) {
    let tournament = &standings.tournament;
    let now = listener.visitor.arcade().clock.time();
    match listener.visitor.role().filter(|_| tournament.is_open()) {
        Some(Role::Entrant) => {
            let wait = wait(standings.of(listener.visitor.identity().id()), now);
            let wait = wait.as_deref().unwrap_or("Waiting for your next match.");
            let text = format!("{}: {}. {wait}", tournament.title, timing(tournament, now));
            listener.console.tell(Output::Waiting { invite: None, text });
        }
        Some(Role::Paused) => {
            listener.console.tell(Output::Paused { message: &format!("{PAUSED} Type enter to play on.") })
        }
        _ => {}
    }
}

async fn on_line(listener: &mut Listener, line: Result<String, Refusal>, standings: &Standings) -> Result<(), Stop> {
    let line = line?;
    let (word, rest) = first_word(&line);
    match word.as_str() {
        "quit" | "exit" => return Err(Stop::Left),
        "standings" => show(listener, standings),
        "say" => drop(listener.visitor.change(Change::Say(rest.into())).await?),
        "enter" if listener.visitor.role() != Some(Role::Spectator) => {
            listener.visitor.play_on();
            tell_of_wait(listener, standings);
        }
        "help" => {
            let text = format!("{RULE}\n{RULE_OF_FORFEITS}\nType standings, say TEXT or quit.");
            listener.console.tell(Output::Help { text: &text });
        }
        _ => refuse(Code::NotStarted, "You are in no match now. Type standings, say TEXT or quit.")?,
    }
    Ok(())
}
