//! Following one match, from the wait for it to its end.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::console::Typed;
use super::events::Wording;
use super::{Heard, Session, Stop, first_word};
use crate::game::Seat;
use crate::lobby::{INVITE_LIFE, Wish};
use crate::matches::{Replay, Snapshot};
use crate::metrics::METRICS;
use crate::refusal::{Refusal, refuse};
use crate::session::command::Entrance;
use crate::session::entering::Entered;
use crate::session::visitor::Event;
use crate::session::words;
use crate::store::{Board, Format, TOP_FIVE};

/// A person who has this long left to move is told so, once.
const CLOCK_WARNING: Duration = Duration::from_secs(15);

impl Session {
    pub(super) async fn enter(&mut self, entrance: Entrance) -> Result<(), Stop> {
        self.visitor.join_lobby(false).await?;
        let takes_a_seat = entrance.takes_a_new_seat();
        if let Entered::Replay(replay) = self.visitor.enter(entrance).await? {
            return self.replay(&replay).await;
        }
        if let Some(player) = self.visitor.player().filter(|_| takes_a_seat) {
            self.console.say(&format!("You are {}{}.", player.name, if player.guest { ", a guest" } else { "" }));
        }
        self.follow().await
    }

    async fn replay(&mut self, replay: &Replay) -> Result<(), Stop> {
        let mut shown = None;
        for moves in 0..=replay.moves() {
            self.console.flush_if_full().await?;
            let arcade = self.visitor.arcade.clone();
            let _turn = arcade.slow_lane.acquire().await;
            self.show(&replay.at(moves), &mut shown);
        }
        Ok(())
    }

    pub(super) async fn follow(&mut self) -> Result<(), Stop> {
        self.announce_wait();
        self.console.outlasts_input = self.visitor.table.is_some() && self.visitor.seat().is_none();
        let followed = self.follow_to_end().await;
        self.console.outlasts_input = false;
        followed
    }

    async fn follow_to_end(&mut self) -> Result<(), Stop> {
        let (mut shown, mut warn_at) = (None, None);
        loop {
            // A line is judged against a state that its writer has been shown.
            let wants_lines = shown.is_some() || self.visitor.waiting.is_some();
            match self.hear(wants_lines, warn_at).await? {
                Heard::Alarm => {
                    self.console.say(&format!("{} seconds left to move.", CLOCK_WARNING.as_secs()));
                    warn_at = None;
                }
                Heard::Line(line) => match async { self.judge(&line?, shown.as_deref()).await }.await {
                    Err(Stop::Refused(refusal)) => self.refuse_line(&refusal),
                    judged => judged?,
                },
                // The last match's table is kept while its rematch is awaited.
                Heard::Event(Event::Snapshot(_)) if self.visitor.waiting.is_some() => {}
                Heard::Event(Event::Snapshot(snapshot)) => {
                    if shown.is_none() {
                        self.show_top_five(&snapshot).await?;
                    }
                    let arcade = self.visitor.arcade.clone();
                    let _turn =
                        if self.visitor.seat().is_none() { arcade.slow_lane.acquire().await.ok() } else { None };
                    self.console.wire.note_activity();
                    self.show(&snapshot, &mut shown);
                    if snapshot.ending.is_some() {
                        return Ok(());
                    }
                    let deadline = self.visitor.seat().and_then(|seat| snapshot.attendance[seat].clock?.deadline());
                    warn_at = deadline.and_then(|end| end.checked_sub(CLOCK_WARNING)).filter(|&at| at > Instant::now());
                }
                Heard::Event(Event::Unseated(why) | Event::WaitOver(why)) => return Err(why.into()),
                Heard::Event(_) => {}
            }
        }
    }

    fn announce_wait(&mut self) {
        let Some((discipline, wish)) = &self.visitor.waiting else { return };
        let invite = if let Wish::Invite(code) = wish { Some(code) } else { None };
        let text = match wish {
            Wish::Anyone => {
                format!("Waiting for someone to play {}. For a bot, quit and add --bot.", discipline.title())
            }
            Wish::Invite(code) => {
                let minutes = INVITE_LIFE.as_secs() / 60;
                format!(
                    "Send your friend this line. It works once, within {minutes} minutes.\n{}",
                    self.visitor.invite_line(code)
                )
            }
            Wish::Challenge(_) | Wish::Rematch(..) => "Waiting for an answer.".into(),
        };
        self.console.tell(Wording::Waiting { invite, text });
    }

    async fn show_top_five(&mut self, first: &Snapshot) -> Result<(), Refusal> {
        let (arcade, board) = (&self.visitor.arcade, Board::of(first.fixture.discipline));
        let is_a_new_race = first.state.seq == 0 && board.discipline.about().id == arcade.catalog.featured().about().id;
        if is_a_new_race && !self.console.json && self.visitor.is_playing() {
            self.console.say(&words::leaderboard(board, TOP_FIVE, &arcade.store.top(board, TOP_FIVE).await?).text);
        }
        Ok(())
    }

    /// Tells what has changed since the snapshot that was last shown.
    fn show(&mut self, snapshot: &Arc<Snapshot>, shown: &mut Option<Arc<Snapshot>>) {
        let (before, seat) = (shown.replace(snapshot.clone()), self.visitor.seat());
        if before.is_none() {
            self.introduce(snapshot);
        }
        if before.as_ref().is_none_or(|before| before.state.seq != snapshot.state.seq) {
            self.console.tell(Wording::state(snapshot, seat, self.visitor.resume_code()));
        }
        let has_clocks = snapshot.fixture.format == Format::Duel;
        for other in Seat::all(2).filter(|&other| has_clocks && Some(other) != seat && snapshot.state.in_play(other)) {
            if snapshot.attendance[other].absent
                != before.as_ref().is_some_and(|before| before.attendance[other].absent)
            {
                self.console.tell(Wording::presence(snapshot, other));
            }
        }
        let Some(ending) = &snapshot.ending else { return };
        // No line is dropped silently, and `end` is the last word.
        while !self.at_prompt && seat.is_some() && matches!(self.console.take(), Some(Typed::Line(_))) {
            self.refuse_line(&Refusal::new("match_over", "The match is over."));
        }
        self.console.tell(Wording::end(snapshot, ending, seat));
        if self.at_prompt && seat.is_some() && snapshot.fixture.format.day().is_none() {
            self.console.say("Type rematch to play again.");
        }
    }

    fn introduce(&mut self, Snapshot { fixture, commitment, .. }: &Snapshot) {
        self.console.say(&format!("{}: {}.", words::match_title(fixture), words::line_up(fixture)));
        self.console.say(&format!("Match {}, commitment {commitment}.", fixture.id));
        if self.visitor.is_playing() {
            if let Some(code) = self.visitor.resume_code() {
                self.console.say(&format!("Your resume code is {code}."));
            }
            self.console
                .say(&format!("Moves: {}. Type board to see the board, or help.", fixture.discipline.about().moves));
        }
    }

    fn refuse_line(&mut self, refusal: &Refusal) {
        METRICS.count_refusal(refusal.code);
        self.console.tell(Wording::Refused(refusal));
    }

    async fn judge(&mut self, line: &str, shown: Option<&Snapshot>) -> Result<(), Stop> {
        let ((word, rest), seat) = (first_word(line), self.visitor.seat());
        match (word.as_str(), rest, shown) {
            ("quit" | "exit", "", _) => return Err(Stop::Left),
            ("help", _, None) => {
                self.console.tell(Wording::Help { text: "You are waiting for an opponent. Type quit to stop." })
            }
            ("help", _, Some(shown)) => {
                let rules = words::rules(shown.fixture.discipline.about());
                let text = rules + "\nAlso: board, say TEXT, resign, and quit, which keeps your seat for a while.";
                self.console.tell(Wording::Help { text: &text });
            }
            (_, _, None) => refuse("not_started", "The match has not begun: you are waiting for an opponent.")?,
            ("board", "", Some(shown)) if self.console.json => {
                self.console.tell(Wording::state(shown, seat, self.visitor.resume_code()))
            }
            ("board", "", Some(shown)) => {
                self.console.say(&shown.fixture.discipline.game.board(shown.view(seat), &shown.scene(seat, None)))
            }
            ("say", ..) => self.visitor.say(rest).await?,
            ("resign", "", _) => self.visitor.table()?.resign().await?,
            _ => self.visitor.table()?.play(line).await?,
        }
        Ok(())
    }
}
