//! Following one match, from the wait for it to its end.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::console::Typed;
use super::events::Output;
use super::listener::{Heard, Listener, first_word};
use super::stop::Stop;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::fronts::shared::{sentences, verdict};
use crate::lobby::WaitFor;
use crate::matches::Snapshot;
use crate::model::HeldMatch;
use crate::rules::Seat;
use crate::session::{Entrance, Event, questions};

/// A person who has this long left to move is told so, once.
const CLOCK_WARNING: Duration = Duration::from_secs(15);

struct Follower<'a> {
    listener: &'a mut Listener,
    /// The snapshot that was last shown.
    shown: Option<Arc<Snapshot>>,
    warn_at: Option<Instant>,
}

/// Goes in, and plays a replay through. Anything else is then to be followed.
pub async fn enter(listener: &mut Listener, entrance: Entrance) -> Result<(), Stop> {
    let takes_a_seat = entrance.takes_a_new_seat();
    if takes_a_seat {
        mention_absent_guest(listener).await?;
    }
    listener.visitor.enter(entrance).await?;
    if listener.visitor.replay().is_some() {
        return Follower { listener, shown: None, warn_at: None }.replay().await;
    }
    if let Some(player) = listener.visitor.identity().player().filter(|_| takes_a_seat) {
        listener.console.say(&format!("You are {}{}.", player.name, if player.guest { ", a guest" } else { "" }));
    }
    Ok(())
}

/// A guest who is about to be given another name may be the one who holds their own.
async fn mention_absent_guest(listener: &mut Listener) -> Result<()> {
    let identity = listener.visitor.identity();
    if identity.has_key() || identity.player().is_some() {
        return Ok(());
    }
    if let Some(name) = questions::absent_guest(listener.visitor.session(), identity.likely_name()).await? {
        let command = listener.visitor.arcade().address.ssh("", "guest@");
        let message = format!("{}: {command} resume CODE", HeldMatch::waits_for_guest(&name));
        listener.console.tell(Output::Notice { message: &message });
    }
    Ok(())
}

pub async fn follow(listener: &mut Listener) -> Result<(), Stop> {
    listener.console.outlasts_input = listener.visitor.is_at_table() && listener.visitor.seat().is_none();
    let mut follower = Follower { listener, shown: None, warn_at: None };
    follower.announce_wait();
    let followed = follower.follow_to_end().await;
    if let Err(Stop::Refused(_) | Stop::Closing(_)) = &followed {
        follower.refuse_the_rest(&Refusal::new(Code::NoMatch, "You are not in a match.")).await?;
    }
    listener.console.outlasts_input = false;
    followed
}

fn is_quit(line: &str) -> bool {
    ["quit", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word))
}

impl Follower<'_> {
    async fn replay(&mut self) -> Result<(), Stop> {
        for moves in 0.. {
            self.listener.console.flush_if_full().await?;
            let Some(replay) = self.listener.visitor.replay().filter(|replay| moves <= replay.moves()) else { break };
            let snapshot = replay.at(moves);
            self.show(&snapshot);
            self.show_ending(&snapshot);
        }
        self.listener.visitor.step_away();
        Ok(())
    }

    async fn follow_to_end(&mut self) -> Result<(), Stop> {
        loop {
            let is_waiting = self.listener.visitor.wait().is_some();
            // A line is judged against a state that its writer has been shown.
            let wants_lines = self.shown.is_some() || is_waiting;
            match self.listener.hear(wants_lines, self.warn_at).await? {
                Heard::Alarm => {
                    self.listener.console.say(&format!("{} seconds left to move.", CLOCK_WARNING.as_secs()));
                    self.warn_at = None;
                }
                Heard::Line(Err(refusal)) => self.refuse_line(&refusal),
                Heard::Line(Ok(line)) => match self.judge(&line).await {
                    Err(Stop::Refused(refusal)) => self.refuse_line(&refusal),
                    judged => judged?,
                },
                Heard::Event(Event::Seated) => self.shown = None,
                // The last match's table is kept while its rematch is awaited.
                Heard::Event(Event::Snapshot(_)) if is_waiting => {}
                Heard::Event(Event::Snapshot(snapshot)) => {
                    self.on_snapshot(&snapshot).await?;
                    if snapshot.ending.is_some() {
                        // No line is dropped silently, and `end` is the last word.
                        self.refuse_the_rest(&Refusal::new(Code::MatchOver, "The match is over.")).await?;
                        self.show_ending(&snapshot);
                        return self.remark_on_ending(&snapshot).await;
                    }
                }
                Heard::Event(Event::Unseated(why) | Event::WaitOver(why)) => return Err(why.into()),
                Heard::Event(_) => {}
            }
        }
    }

    async fn on_snapshot(&mut self, snapshot: &Arc<Snapshot>) -> Result<()> {
        if self.shown.is_none() && snapshot.state.seq == 0 && self.listener.visitor.is_playing() {
            self.listener.remark(|hook, session| hook.before_match(session, snapshot.fixture.variant)).await?;
        }
        let seat = self.listener.visitor.seat();
        let arcade = self.listener.visitor.arcade().clone();
        let _lane = if seat.is_none() { arcade.slow_lane.acquire().await.ok() } else { None };
        self.listener.console.wire.note_activity();
        self.show(snapshot);
        let deadline = seat.and_then(|seat| snapshot.attendance[seat].clock?.deadline());
        self.warn_at = deadline.and_then(|end| end.checked_sub(CLOCK_WARNING)).filter(|&at| at > arcade.clock.now());
        Ok(())
    }

    /// Answers the lines that have come, when the session is about to end. At a prompt they are the next commands.
    async fn refuse_the_rest(&mut self, why: &Refusal) -> Result<(), Stop> {
        if self.listener.has_prompt {
            return Ok(());
        }
        for typed in self.listener.console.take_arrived() {
            match typed {
                // A room goes on after this match, so there is still something to quit.
                Typed::Line(Ok(line)) if is_quit(&line) && self.listener.visitor.room().is_some() => {
                    self.listener.console.quit_next();
                }
                Typed::Line(line) => self.refuse_line(line.as_ref().err().unwrap_or(why)),
                Typed::Quit => self.listener.console.quit_next(),
            }
            self.listener.console.flush_if_full().await?;
        }
        Ok(())
    }

    fn announce_wait(&mut self) {
        let Listener { visitor, console, hooks, .. } = &mut *self.listener;
        let Some(wait) = visitor.wait() else { return };
        let address = &visitor.arcade().address;
        let mut invite = None;
        let text = match &wait.whom {
            WaitFor::Anyone => {
                let game = wait.variant.title();
                let ways = hooks.iter().filter_map(|hook| hook.way_to_play()).filter(|way| (way.suits)(&wait.variant));
                let others: String =
                    ways.filter_map(|way| Some(format!("; for {}, {}", way.is_for?, way.flag))).collect();
                format!("Waiting for someone to play {game}. For a bot, quit and add --bot{others}.")
            }
            WaitFor::Invite(code) => {
                invite = Some(code);
                format!("{}\n{}", sentences::invite_instructions(address), sentences::invite_lines(address, code))
            }
            WaitFor::Challenge(_) | WaitFor::Rematch(_) => "Waiting for an answer.".into(),
        };
        let url = invite.and_then(|code| sentences::invite_url(address, code));
        console.tell(Output::Waiting { invite, url, text });
    }

    /// Tells what has changed since the snapshot that was last shown.
    fn show(&mut self, snapshot: &Arc<Snapshot>) {
        let before = self.shown.replace(snapshot.clone());
        if before.is_none() {
            self.introduce(snapshot);
        }
        if before.as_ref().is_none_or(|before| before.state.seq != snapshot.state.seq) {
            self.tell_state(snapshot);
        }
        if !snapshot.fixture.terms.clocked {
            return;
        }
        let seat = self.listener.visitor.seat();
        for other in Seat::all(2).filter(|&other| Some(other) != seat && snapshot.state.in_play(other)) {
            let was_absent = before.as_ref().is_some_and(|before| before.attendance[other].absent);
            if snapshot.attendance[other].absent != was_absent {
                self.listener.console.tell(Output::presence(snapshot, other, self.listener.now()));
            }
        }
    }

    fn tell_state(&mut self, snapshot: &Snapshot) {
        let visitor = &self.listener.visitor;
        let identity = visitor.identity();
        let rivals = visitor.room().and_then(|room| room.rivals_at(snapshot));
        let state =
            Output::state(snapshot, visitor.seat(), identity.resume_code(), rivals.as_ref(), self.listener.now());
        self.listener.console.tell(state);
    }

    fn show_ending(&mut self, snapshot: &Snapshot) {
        let Some(ending) = &snapshot.ending else { return };
        let seat = self.listener.visitor.seat();
        let arcade = self.listener.visitor.arcade();
        let end = Output::end(snapshot, ending, seat, &arcade.address, self.listener.hooks, arcade.clock.now());
        self.listener.console.tell(end);
        if self.listener.has_prompt && seat.is_some() && snapshot.fixture.terms.repeatable {
            self.listener.console.say("Type rematch to play again.");
        }
    }

    /// For a person who played. The ending goes out first, as a remark may have to wait its turn.
    async fn remark_on_ending(&mut self, snapshot: &Snapshot) -> Result<(), Stop> {
        let visitor = &self.listener.visitor;
        let Some(seat) = visitor.seat().filter(|_| snapshot.was_played() && visitor.room().is_none()) else {
            return Ok(());
        };
        if let Some((next, way)) = verdict::way_on(snapshot, seat, visitor.arcade().house().offered) {
            self.listener.console.say(&format!("{} Try: play {}", way.lure, next.words()));
        }
        self.listener.console.flush().await?;
        // The match has ended well, whatever becomes of a remark.
        drop(self.listener.remark(|hook, session| hook.after_match(session, snapshot.fixture.clone(), seat)).await);
        Ok(())
    }

    fn introduce(&mut self, Snapshot { fixture, commitment, .. }: &Snapshot) {
        let Listener { visitor, console, .. } = &mut *self.listener;
        console.say(&format!("{}: {}.", fixture.title(), sentences::line_up(fixture)));
        console.say(&format!("Match {}, commitment {commitment}.", fixture.id));
        if visitor.is_playing() {
            if let Some(code) = visitor.identity().resume_code() {
                console.say(&format!("Your resume code is {code}."));
            }
            console.say(&format!("Moves: {}. Type board to see the board, or help.", fixture.variant.about().moves));
        }
    }

    fn refuse_line(&mut self, refusal: &Refusal) {
        self.listener.console.tell(Output::Refused(refusal));
    }

    async fn judge(&mut self, line: &str) -> Result<(), Stop> {
        let (word, rest) = first_word(line);
        if is_quit(line) {
            return Err(Stop::Left);
        }
        let Some(shown) = self.shown.clone() else {
            if word != "help" {
                refuse(Code::NotStarted, "The match has not begun: you are waiting for an opponent.")?;
            }
            self.listener.console.tell(Output::Help { text: "You are waiting for an opponent. Type quit to stop." });
            return Ok(());
        };
        if let Some(obeying) = self.listener.visitor.room().and_then(|room| room.obey(&word, rest)) {
            return Ok(obeying.await?);
        }
        match (word.as_str(), rest) {
            ("help", _) => {
                let rules = sentences::rules(shown.fixture.variant);
                let text = rules + "\nAlso: board, say TEXT, resign, and quit, which keeps your seat for a while.";
                self.listener.console.tell(Output::Help { text: &text });
            }
            ("board", "") => self.show_board(&shown),
            ("say", _) => self.listener.visitor.say(rest).await?,
            ("resign", "") => self.listener.visitor.resign().await?,
            _ => self.listener.visitor.play(line).await?,
        }
        Ok(())
    }

    fn show_board(&mut self, shown: &Snapshot) {
        if self.listener.console.json {
            return self.tell_state(shown);
        }
        let seat = self.listener.visitor.seat();
        let board = shown.fixture.variant.game.board(shown.view(seat), &shown.scene(seat, self.listener.now()));
        self.listener.console.say(&board);
        if let Some(ghost) = &shown.ghost {
            self.listener.console.say(&ghost.to_string());
        }
    }
}
