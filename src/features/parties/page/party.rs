//! The party's page: which of its scenes is on, what is said beneath it, and its keys.

use std::time::{Duration, Instant};

use super::{gathering, leading, replay, results, round};
use crate::features::parties::following::Following;
use crate::features::parties::model::Status;
use crate::features::parties::standings::{Phase, REPLAY, Replay, Standings};
use crate::features::parties::words;
use crate::fronts::screen::rooms::podium;
use crate::fronts::screen::{
    Action, Areas, Context, Page, Question, Route, RulesPage, ScreenHooks, Scroll, Shape, dialog, marquee,
};
use crate::fronts::shared::sentences;
use crate::session::Room;
use crate::term::palette::{GOOD, MUTED, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Hint, Key, Style};

const PODIUM_RISES: Duration = Duration::from_millis(4500);

/// Without motion, a replay goes in steps so long.
const STEP: Duration = Duration::from_secs(1);

pub struct Hooks;

impl ScreenHooks for Hooks {
    fn room_page(&self, room: &dyn Room) -> Option<Route> {
        Following::of(Some(room)).map(|_| Route::to(|_| PartyPage::default()))
    }
}

#[derive(Default)]
struct PartyPage {
    scroll: Scroll,
    /// For the results that begin at this time: whether they are shown in motion.
    motion: Option<(Instant, bool)>,
}

enum Scene<'a> {
    Gathering,
    Count(Instant),
    Progress(Instant),
    /// With when it ends.
    Replay(&'a Replay, Instant),
    /// With when they began, and when the next round does.
    Standings(Instant, Instant),
    Podium(Instant),
}

fn scene(standings: &Standings, now: Instant) -> Scene<'_> {
    match (standings.phase, &standings.replay) {
        (Phase::Gathering, _) => Scene::Gathering,
        (Phase::Count { until }, _) => Scene::Count(until),
        (Phase::Round { until }, _) => Scene::Progress(until),
        (Phase::Results { from, .. }, Some(replay)) if now < from => Scene::Replay(replay, from),
        (Phase::Results { from, .. }, _) if standings.party.status == Status::Finished => Scene::Podium(from),
        (Phase::Results { from, until }, _) => Scene::Standings(from, until),
    }
}

fn can_start(standings: &Standings, now: Instant) -> bool {
    match scene(standings, now) {
        Scene::Gathering | Scene::Standings(..) => true,
        Scene::Podium(from) => now >= from + PODIUM_RISES || standings.replay.is_none(),
        Scene::Count(_) | Scene::Progress(_) | Scene::Replay(..) => false,
    }
}

impl PartyPage {
    fn has_motion(&self) -> bool {
        self.motion.is_some_and(|(_, has_motion)| has_motion)
    }

    /// How far the replay has come, from 0 to 1. It asks for the next frame.
    fn part_of_replay(&self, canvas: &mut Canvas, ends: Instant, now: Instant) -> f32 {
        let left = ends - now;
        if left > REPLAY {
            canvas.redraw_in(left - REPLAY);
        } else if self.has_motion() {
            canvas.animate(canvas.area());
        } else {
            canvas.redraw_in(left.min(STEP));
        }
        1.0 - left.div_duration_f32(REPLAY).min(1.0)
    }

    fn rise_of_podium(&self, canvas: &mut Canvas, from: Instant, now: Instant) -> f32 {
        let left = (from + PODIUM_RISES).saturating_duration_since(now);
        match self.has_motion() {
            _ if left.is_zero() => {}
            true => canvas.animate(canvas.area()),
            // The leader's key comes then.
            false => canvas.redraw_in(left),
        }
        if self.has_motion() { 1.0 - left.div_duration_f32(PODIUM_RISES).min(1.0) } else { 1.0 }
    }
}

/// For someone who can only wait, or who comes late.
fn while_others_play(following: &Following) -> (String, Style) {
    let standings = &following.standings;
    let (done, runs) = standings.runs_done();
    match standings.of(following.player()) {
        Some(own) if own.is_done => (format!("{done} of {runs} are done. The replay follows."), GOOD),
        Some(own) if own.member.is_dealt_in => ("Your run begins when no other match holds you.".into(), PLAIN),
        Some(_) if standings.party.round < standings.party.plan.rounds => {
            ("You are in from the next round.".into(), GOOD)
        }
        Some(_) => ("This is the last round. You are in the next game.".into(), GOOD),
        None => (format!("To join in, the code is {}.", standings.party.code), MUTED),
    }
}

impl Page for PartyPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let Some(following) = Following::of(context.room) else { return };
        let standings = &*following.standings;
        let now = context.now;
        match scene(standings, now) {
            Scene::Gathering => gathering::draw(canvas, areas, following, context),
            Scene::Count(until) => round::draw_count(canvas, areas, &standings.party, until, now),
            Scene::Progress(until) => round::draw_progress(canvas, areas, following, until, context),
            Scene::Replay(runs, ends) => {
                let part = self.part_of_replay(canvas, ends, now);
                replay::draw(canvas, areas, following, runs, part);
            }
            Scene::Standings(from, _) => {
                let progress = marquee::progress(canvas, self.has_motion().then_some(from), now);
                results::draw(canvas, areas, following, &self.scroll, progress);
            }
            Scene::Podium(from) => {
                let progress = self.rise_of_podium(canvas, from, now);
                podium::draw(canvas, round::whole(areas), standings, &self.scroll, following.player(), progress);
            }
        }
    }

    fn advance(&mut self, context: &Context) {
        let Some(following) = Following::of(context.room) else { return };
        if let Phase::Results { from, .. } = following.standings.phase
            && self.motion.is_none_or(|(known, _)| known != from)
        {
            self.motion = Some((from, following.standings.replay.is_some() && context.start_of_motion().is_some()));
        }
    }

    fn message(&self, context: &Context, canvas: &mut Canvas) -> Option<(String, Style)> {
        let following = Following::of(context.room)?;
        let standings = &following.standings;
        Some(match scene(standings, context.now) {
            Scene::Gathering if following.leads() => ("Start when everyone is here.".into(), PRIZE),
            Scene::Gathering if following.is_spectator() => return None,
            Scene::Gathering => (format!("You are in. {} will start it.", standings.leader.as_ref()?.name), GOOD),
            Scene::Progress(_) => while_others_play(following),
            Scene::Standings(_, until) => match canvas.count_down(until.saturating_duration_since(context.now)) {
                0 => ("The next round waits for a player.".into(), PLAIN),
                seconds => (format!("Next: {}, in {seconds} s.", standings.next?.title()), STRONG),
            },
            Scene::Podium(_) if can_start(standings, context.now) => {
                (words::own_place(standings.of(following.player())?, standings), STRONG)
            }
            Scene::Count(_) | Scene::Replay(..) | Scene::Podium(_) => return None,
        })
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let Some(following) = Following::of(context.room) else { return Vec::new() };
        let can_start = can_start(&following.standings, context.now);
        let mut hints = if following.leads() { leading::hints(following, can_start) } else { Vec::new() };
        if can_start && following.standings.party.round > 0 {
            hints.extend(self.scroll.hints());
        }
        if !following.is_spectator() {
            hints.extend([Hint::new("t", "chat"), Hint::new("?", "rules")]);
        }
        hints.push(Hint::new("esc", "leave"));
        hints
    }

    /// Those of the party while it gathers, and later those of the next game.
    fn help(&self, context: &Context) -> Option<Route> {
        let standings = &Following::of(context.room)?.standings;
        match standings.party.status {
            Status::Playing => Some(RulesPage::route(standings.party.variant)),
            Status::Between => standings.next.map(RulesPage::route),
            Status::Gathering | Status::Finished => {
                let code =
                    context.me.resume_code().map(|code| format!("\nIf you drop out, your resume code is {code}."));
                dialog::help(&format!("{}{}", words::RULE, code.unwrap_or_default()))
            }
        }
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        let Some(following) = Following::of(context.room) else { return Action::Pass };
        match key {
            Key::Char('t') if !following.is_spectator() => Action::Chat,
            Key::Esc if !following.is_spectator() && following.standings.party.status != Status::Finished => {
                let question =
                    Question::new("Leave the party?", "You keep your points, and can come back by its code.");
                question.choice("Stay", Action::Back).choice("Leave", Action::Home).ask()
            }
            _ if self.scroll.key(key) => Action::Stay,
            _ if following.leads() => {
                leading::key(key, following, can_start(&following.standings, context.now), context)
            }
            _ => Action::Pass,
        }
    }

    fn share(&self, context: &Context) -> Option<String> {
        let party = &Following::of(context.room)?.standings.party;
        sentences::invite_url(context.address, &party.code).filter(|_| party.status == Status::Gathering)
    }

    fn has_text_to_copy(&self, context: &Context) -> bool {
        Following::of(context.room).is_some_and(|party| party.leads() && party.standings.phase == Phase::Gathering)
    }

    /// It has chat, as a match does.
    fn shape(&self) -> Shape {
        Shape::Match
    }

    fn takes_moves(&self) -> bool {
        false
    }
}
