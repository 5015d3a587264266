//! A live match, for its players and its spectators: the game's own screen, and all that surrounds it.

use std::time::{Duration, Instant};

use super::rules::RulesPage;
use super::setup::Setup;
use crate::base::text::span;
use crate::fronts::screen::asking::Asking;
use crate::fronts::screen::context::Context;
use crate::fronts::screen::hooks::{ResultPanel, way_to_learn, way_to_report};
use crate::fronts::screen::page::{Action, Page, Route};
use crate::fronts::screen::parts::areas::{Areas, Shape};
use crate::fronts::screen::parts::dialog::Question;
use crate::fronts::screen::parts::dice;
use crate::fronts::screen::parts::picture::Picture;
use crate::fronts::screen::parts::result::{self, Finale};
use crate::fronts::screen::rooms::rivals;
use crate::fronts::screen::share_texts::share_text;
use crate::fronts::shared::sentences;
use crate::games::screen::Response;
use crate::lobby::WaitFor;
use crate::matches::{Countdown, Snapshot};
use crate::model::{Expiry, Way};
use crate::rules::{Level, Seat, Variant};
use crate::session::{Entrance, Event, Hearer, Opponent, Room, changes};
use crate::term::palette::{BAD, MUTED, PRIZE};
use crate::term::{Canvas, Hint, Key, Style};

/// A clock ticks on screen only this near its end.
const COUNTDOWN_FROM: Duration = Duration::from_secs(15);
const LAST_MOVE_SHOWN: Duration = Duration::from_millis(800);

#[derive(Default)]
pub struct TablePage {
    /// None until the first snapshot comes.
    picture: Option<Picture>,
    has_had_key: bool,
    result_hidden: bool,
    /// When the ending gives way to a room's standings.
    moves_on_at: Option<Instant>,
    panel: Option<Box<dyn ResultPanel>>,
}

fn tick(canvas: &mut Canvas, countdown: Countdown, now: Instant) -> u64 {
    match countdown {
        Countdown::Standing(left) => left.as_millis().div_ceil(1000) as u64,
        Countdown::RunningUntil(_) => canvas.count_down(countdown.left(now)),
    }
}

/// What a seat's clocks have to say, if anything.
fn clock_message(snapshot: &Snapshot, seat: Seat, context: &Context, canvas: &mut Canvas) -> Option<(String, Style)> {
    let attendance = snapshot.attendance[seat];
    let name = &snapshot.name(seat);
    if let Some(grace) = attendance.grace {
        return Some((format!("{name} is away: {} s to come back.", tick(canvas, grace, context.now)), PRIZE));
    }
    let clock = attendance.clock.filter(|clock| clock.deadline().is_some())?;
    if clock.left(context.now) > COUNTDOWN_FROM {
        canvas.redraw_in(clock.left(context.now) - COUNTDOWN_FROM);
        return None;
    }
    let seconds = tick(canvas, clock, context.now);
    if context.seat == Some(seat) {
        return Some((format!("You have {seconds} s to move!"), BAD));
    }
    Some((format!("{name} has {seconds} s to move."), MUTED))
}

fn menu(snapshot: &Snapshot, seat: Seat, context: &Context) -> Question {
    let fixture = &snapshot.fixture;
    let code = context.me.resume_code().map_or(String::new(), |code| format!(" Your resume code is {code}."));
    let text = format!("Match {}.{code}", fixture.id);
    let resigner = snapshot.acting(Some(seat)).filter(|_| fixture.terms.host.is_some());
    let resign = resigner.map_or("Resign".into(), |seat| format!("{} resigns", snapshot.name(seat)));
    let leave = if fixture.terms.clocked {
        format!("Step out, for {} s at most", context.config.reconnect_seconds)
    } else if let Expiry::At(expiry) = fixture.terms.expiry {
        format!("Leave, and finish it within {}, before any other match", span(expiry.since(context.time)))
    } else if fixture.terms.shares_deal {
        "Leave, while the clock runs on".into()
    } else {
        "Leave, and finish it later".into()
    };
    let resigning = match fixture.terms.day {
        Some(_) => Question::new("Resign?", "This is your only run of today's deal.")
            .choice("No, back to the menu", Action::Back)
            .choice("Yes, give it up", Action::Resign)
            .ask(),
        None => Action::Resign,
    };
    let menu = Question::new("Menu", text)
        .choice("Keep playing", Action::Back)
        .choice(resign, resigning)
        .choice(leave, Action::Home)
        .choice("Check the dice", dice::explain(snapshot, context).ask());
    let Hearer::Rival(rival) = context.hearer else { return menu };
    let name = snapshot.name(seat.other());
    let ignored = !context.me.ignores(rival);
    let verb = if ignored { "Ignore" } else { "Stop ignoring" };
    let report = way_to_report(&name, context).map(|report| (format!("Report {name}"), report));
    let menu = menu.choice(
        format!("{verb} {name}"),
        Action::change(move |session| changes::ignore(session, name, ignored), |_| Action::Back),
    );
    report.into_iter().fold(menu, |menu, (label, report)| menu.choice(label, report))
}

/// For a match that is not only what it looks like.
fn introduction(snapshot: &Snapshot, context: &Context) -> Option<String> {
    match (&snapshot.ghost, snapshot.fixture.format.way().and_then(Way::introduction)) {
        (Some(ghost), _) => Some(format!("{} has played this same deal. Their ghost moves when you do.", ghost.name)),
        (None, Some(introduction)) => Some(introduction.into()),
        _ => Some(match context.wait?.whom {
            WaitFor::Anyone => "You are in the queue too. If somebody comes, you will be asked.".into(),
            _ => "When the person you asked comes, this game is set aside for you.".into(),
        }),
    }
}

/// Another variant begins at once, as Enter in the lobby would begin it. Another game may need its lessons first.
fn go_on_to(next: Variant, last: &Snapshot, context: &Context) -> Action {
    if next.about() == last.fixture.variant.about() {
        return Action::Meanwhile(next, Entrance::play(next, Opponent::Bot(Level::Normal)));
    }
    let mut question = Question::new(next.about().title, next.point);
    if let Some(learn) = way_to_learn(next.game, context) {
        question = question.choice("Learn it", learn);
    }
    question.choice("Choose how to play it", Action::open(move |context| Setup::new(next, context))).ask()
}

fn can_chat(context: &Context) -> bool {
    matches!(context.hearer, Hearer::Rival(_) | Hearer::Room)
}

fn draw_header(
    picture @ Picture { snapshot, seat, .. }: &Picture,
    context: &Context,
    canvas: &mut Canvas,
    areas: Areas,
) {
    let watching = (snapshot.watchers > 0).then(|| format!("{} watching", snapshot.watchers));
    let has_a_rival = snapshot.seats() > 1 && snapshot.fixture.terms.host.is_none();
    let own_seat =
        seat.filter(|_| has_a_rival && snapshot.ending.is_none()).map(|seat| format!("you are {}", seat.letter()));
    let place = context.room.and_then(Room::own_place);
    let in_queue = context.wait.filter(|_| !context.awaits_rematch).map(|_| "waiting for a person".into());
    let code = context.me.resume_code().filter(|_| context.is_playing).map(|code| format!("resume code {code}"));
    picture.draw_header(
        canvas,
        areas,
        [own_seat, place, sentences::series(snapshot), watching, in_queue, code].into_iter().flatten(),
    );
}

impl TablePage {
    /// When the ending takes the board's place, if the last move is given time to be seen first.
    fn curtain(&self) -> Option<Instant> {
        Some(self.picture.as_ref()?.motion_since()? + LAST_MOVE_SHOWN)
    }

    fn hints_when_over(&self, snapshot: &Snapshot, context: &Context) -> Vec<Hint> {
        if context.room.is_some() {
            return vec![Hint::new("enter", "standings")];
        }
        let terms = snapshot.fixture.terms;
        let mut hints = Vec::new();
        if context.seat.is_some_and(|seat| terms.repeatable && !snapshot.attendance[seat.other()].absent) {
            let again = match (snapshot.fixture.format.way(), snapshot.seats()) {
                (Some(way), _) => way.next_called(),
                (_, 1) => "play again",
                _ => "rematch",
            };
            hints.push(Hint::new("r", again));
        }
        hints.extend(result::way_on(snapshot, context).map(|(_, way)| Hint::new("n", way.name)));
        hints.extend(self.panel.as_ref().filter(|_| snapshot.was_played()).map(|panel| panel.hint()));
        hints.push(Hint::new("b", if self.result_hidden { "result" } else { "board" }));
        hints.push(Hint::new("i", "check the dice"));
        hints
    }
}

impl Page for TablePage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let Some(picture @ Picture { snapshot, seat, .. }) = &self.picture else { return };
        if canvas.needs(areas.header) {
            draw_header(picture, context, canvas, areas);
        }
        let is_result_due = snapshot.ending.is_some() && !self.result_hidden;
        match self.curtain().filter(|&curtain| curtain > context.now) {
            None if is_result_due => {
                let finale = Finale { snapshot, own: *seat, began: self.curtain(), panel: self.panel.as_deref() };
                return result::draw(canvas, areas.body, finale, context);
            }
            Some(curtain) if is_result_due => canvas.redraw_in(curtain - context.now),
            _ => {}
        }
        let Some(rivals) = context.room.and_then(|room| room.rivals_at(snapshot)) else {
            return picture.draw(context, canvas, areas.body);
        };
        let board = rivals::draw(canvas, areas.body, &rivals, snapshot, context.now);
        picture.draw_among(&rivals.ghosts, context, canvas, board);
    }

    /// The most pressing thing that there is to say beneath the board.
    fn message(&self, context: &Context, canvas: &mut Canvas) -> Option<(String, Style)> {
        let snapshot = &self.picture.as_ref()?.snapshot;
        let mut seats: Vec<_> = Seat::all(snapshot.seats()).collect();
        seats.sort_by_key(|&seat| context.seat != Some(seat));
        let urgent = seats.into_iter().find_map(|seat| clock_message(snapshot, seat, context, canvas));
        if urgent.is_some() || snapshot.ending.is_some() {
            return urgent;
        }
        if context.seat.is_some() && !context.is_playing {
            return Some(("Your run is over. Watch the rest, or leave: your result stands.".into(), PRIZE));
        }
        let is_new = snapshot.state.seq < 2 && !self.has_had_key;
        introduction(snapshot, context).filter(|_| is_new).map(|text| (text, PRIZE))
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let Some(picture) = &self.picture else { return Vec::new() };
        let mut hints = match picture.snapshot.ending {
            Some(_) => self.hints_when_over(&picture.snapshot, context),
            None => picture.hints(context),
        };
        hints.extend(can_chat(context).then_some(Hint::new("t", "chat")));
        hints.extend(picture.snapshot.ending.is_none().then_some(Hint::new("?", "rules")));
        hints.push(Hint::new("esc", if context.is_playing { "menu" } else { "lobby" }));
        hints
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        self.picture.as_ref().map(|picture| RulesPage::route(picture.snapshot.fixture.variant))
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        let Some(picture) = &mut self.picture else { return Action::Stay };
        self.has_had_key = true;
        let is_over = picture.snapshot.ending.is_some();
        match picture.key(key, context) {
            Response::Play(text) if context.is_playing => return Action::Play(text),
            Response::Handled if !is_over => return Action::Stay,
            _ => {}
        }
        match (key, context.seat) {
            (Key::Char('t'), _) if can_chat(context) => Action::Chat,
            (Key::Enter, _) if is_over && context.room.is_some() => Action::ToRoom,
            _ if let Some(action) =
                self.panel.as_ref().filter(|_| picture.snapshot.was_played()).and_then(|panel| panel.key(key)) =>
            {
                action
            }
            (Key::Char('n'), _) if is_over && let Some((next, _)) = result::way_on(&picture.snapshot, context) => {
                go_on_to(next, &picture.snapshot, context)
            }
            (Key::Char('i'), _) if is_over => dice::explain(&picture.snapshot, context).ask(),
            (Key::Tab | Key::Char('b'), _) if is_over => {
                self.result_hidden = !self.result_hidden;
                Action::Stay
            }
            (Key::Char('r'), Some(_)) if is_over && !context.awaits_rematch => {
                self.result_hidden = false;
                Action::Enter(Entrance::Rematch)
            }
            (Key::Esc, Some(seat)) if context.is_playing => menu(&picture.snapshot, seat, context).ask(),
            _ => Action::Pass,
        }
    }

    fn hear(&mut self, _event: &Event, context: &Context) {
        let Some(snapshot) = context.snapshot.cloned() else { return };
        if let Some(room) = context.room.filter(|_| snapshot.ending.is_some()) {
            self.moves_on_at.get_or_insert(context.now + room.ending_shown());
        }
        match &mut self.picture {
            Some(picture) => picture.show(snapshot, context),
            None => {
                self.panel = context.result_panel(&snapshot.fixture);
                self.picture = Some(Picture::new(snapshot, context.seat, context));
            }
        }
    }

    fn alarm(&self, _context: &Context) -> Option<Instant> {
        self.moves_on_at
    }

    fn ring(&mut self, _context: &Context) -> Action {
        Action::ToRoom
    }

    fn has_text_to_copy(&self, context: &Context) -> bool {
        let invitation = context.snapshot.and_then(|snapshot| snapshot.ending.as_ref()?.invitation.as_ref());
        invitation.is_some_and(|invitation| invitation.must_be_sent)
    }

    fn share(&self, context: &Context) -> Option<String> {
        let snapshot = context.snapshot.filter(|snapshot| snapshot.ending.is_some())?;
        let link = sentences::match_url(context.address, &snapshot.fixture.id);
        let own = context.seat.and_then(|_| share_text(snapshot, context.address, true));
        own.or(link.filter(|_| !snapshot.fixture.terms.shares_deal))
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, context: &Context) {
        if let Some(panel) =
            self.panel.as_mut().filter(|_| context.snapshot.is_some_and(|snapshot| snapshot.was_played()))
        {
            panel.ask(asking);
        }
    }

    fn shape(&self) -> Shape {
        Shape::Match
    }
}
