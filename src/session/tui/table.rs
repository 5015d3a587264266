//! A live match, for its players and its spectators: the game's own screen, and all that surrounds it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;

use super::dialog::{Deed, Dialog};
use super::page::{Frame, Nav, Outcome, Page, Shape};
use super::picture::Picture;
use super::result;
use super::widgets::{self, CHAT_HINTS, ChatBox};
use crate::game::{Discipline, Response, Seat};
use crate::matches::{ChatLine, Countdown, Snapshot};
use crate::session::entering::Entered;
use crate::session::visitor::{Event, Visitor};
use crate::session::words;
use crate::store::Format;
use crate::term::palette::{BAD, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Hint, Key, Rect};

/// A clock ticks on screen only this near its end.
const COUNTDOWN_FROM: Duration = Duration::from_secs(15);
const CHAT_SHOWN: Duration = Duration::from_secs(20);

pub fn rules_and_keys(discipline: Discipline) -> String {
    format!("{}\n{}", discipline.about().rules, discipline.about().keys)
}

#[derive(Default)]
pub struct TablePage {
    /// None until the first snapshot comes.
    picture: Option<Picture>,
    chat: ChatBox,
    last_remark: Option<(Arc<ChatLine>, Instant)>,
    result_hidden: bool,
}

/// Whole seconds left, asking for a frame when that changes.
fn tick(canvas: &mut Canvas, countdown: Countdown) -> u128 {
    let left = countdown.left(Instant::now()).as_millis();
    if countdown.deadline().is_some() && left > 0 {
        canvas.redraw_in(Duration::from_millis((left % 1000) as u64 + 1));
    }
    left.div_ceil(1000)
}

impl TablePage {
    /// The most pressing thing that there is to say beneath the board.
    fn draw_message(&self, snapshot: &Snapshot, own: Option<Seat>, canvas: &mut Canvas, area: Rect) {
        let now = Instant::now();
        let mut urgent = None;
        for seat in Seat::all(snapshot.names.len()) {
            let (attendance, name) = (snapshot.attendance[seat], &snapshot.names[seat]);
            let running = attendance.clock.filter(|clock| clock.deadline().is_some());
            match (attendance.grace, running) {
                (Some(grace), _) => {
                    urgent =
                        urgent.or(Some((format!("{name} is away: {} s to come back.", tick(canvas, grace)), PRIZE)))
                }
                (_, Some(clock)) if clock.left(now) > COUNTDOWN_FROM => {
                    canvas.redraw_in(clock.left(now) - COUNTDOWN_FROM)
                }
                (_, Some(clock)) if own == Some(seat) => {
                    urgent = Some((format!("You have {} s to move!", tick(canvas, clock)), BAD))
                }
                (_, Some(clock)) => {
                    urgent = urgent.or(Some((format!("{name} has {} s to move.", tick(canvas, clock)), MUTED)))
                }
                (None, None) => {}
            }
        }
        let remark = self.last_remark.as_ref().filter(|(_, at)| now < *at + CHAT_SHOWN);
        if let Some((text, style)) = urgent {
            canvas.line(area, 0).put(&text, style);
        } else if let Some((line, at)) = remark {
            canvas.redraw_in(*at + CHAT_SHOWN - now);
            let height =
                textwrap::wrap(&format!("{} {}", line.from.name, line.text), usize::from(area.width - 2)).len() as u16;
            let area = Rect { y: area.bottom().saturating_sub(height), height, ..area };
            canvas.fill(area, ' ', PLAIN);
            widgets::chat(canvas, area, [&**line].into_iter());
        } else if snapshot.ending.is_none() && own.is_some_and(|seat| !snapshot.state.in_play(seat)) {
            canvas.line(area, 0).put("Your run is over. Watch the rest, or leave with Esc: your result stands.", PRIZE);
        } else if snapshot.state.seq < 2 && snapshot.ending.is_none() {
            canvas.line(area, 0).put(&format!("commitment {}", snapshot.commitment), MUTED);
        }
    }

    fn menu(snapshot: &Snapshot, seat: Seat, visitor: &Visitor) -> Dialog {
        let fixture = &snapshot.fixture;
        let code = visitor.resume_code().map_or(String::new(), |code| format!(" Your resume code is {code}."));
        let text = format!("Match {}.{code} Its commitment:\n{}", fixture.id, snapshot.commitment);
        let resigner = snapshot.acting(Some(seat)).filter(|_| fixture.format.host().is_some());
        let resign = resigner.map_or("Resign".into(), |seat| format!("{} resigns", snapshot.names[seat]));
        let leave = match fixture.format {
            Format::Duel => format!("Step out, for {} s at most", visitor.arcade.config.reconnect_seconds),
            _ => "Leave, and finish it later".into(),
        };
        let menu = Dialog::new("Menu", text)
            .wide()
            .choice("Keep playing", Deed::Back)
            .choice(resign, Deed::Resign)
            .choice(leave, Deed::Home);
        match fixture.holders().find(|&(other, _)| other != seat) {
            Some((other, rival)) => {
                let verb = if visitor.ignores(rival) { "Stop ignoring" } else { "Ignore" };
                menu.choice(format!("{verb} {}", snapshot.names[other]), Deed::Ignore(rival, !visitor.ignores(rival)))
            }
            None => menu,
        }
    }

    fn can_chat(snapshot: &Snapshot, visitor: &Visitor) -> bool {
        snapshot.fixture.format == Format::Duel && visitor.seat().is_some()
    }
}

#[async_trait]
impl Page for TablePage {
    fn draw(&self, visitor: &Visitor, canvas: &mut Canvas, frame: Frame) {
        let Some(picture @ Picture { snapshot, seat, .. }) = &self.picture else { return };
        let watching = (snapshot.watchers > 0).then(|| format!("{} watching", snapshot.watchers));
        picture.draw(canvas, frame, words::series(snapshot).into_iter().chain(watching));
        if let Some(code) = visitor.resume_code().filter(|_| visitor.is_playing()) {
            canvas.right(frame.subheader, 0, &format!("resume code {code}"), MUTED);
        }
        if !self.result_hidden && !canvas.is_animating() {
            result::draw(canvas, frame.body, snapshot, *seat);
        }
        self.draw_message(snapshot, *seat, canvas, frame.message);
        self.chat.draw(canvas, frame);
    }

    fn hints(&self, visitor: &Visitor) -> Vec<Hint> {
        let Some(picture @ Picture { snapshot, seat, .. }) = &self.picture else { return Vec::new() };
        if self.chat.is_open() {
            return CHAT_HINTS.into();
        }
        let mut hints = match snapshot.ending {
            Some(_) => {
                let again = seat.filter(|&seat| {
                    !snapshot.attendance[seat.other()].absent || snapshot.fixture.format != Format::Duel
                });
                let label = if snapshot.names.len() > 1 { "rematch" } else { "play again" };
                let again = again.filter(|_| snapshot.fixture.format.day().is_none()).map(|_| Hint::new("r", label));
                again
                    .into_iter()
                    .chain([Hint::new("tab", if self.result_hidden { "result" } else { "board" })])
                    .collect()
            }
            None => picture.hints(),
        };
        hints.extend(Self::can_chat(snapshot, visitor).then_some(Hint::new("t", "chat")));
        hints.extend([Hint::new("?", "rules"), Hint::new("esc", if visitor.is_playing() { "menu" } else { "lobby" })]);
        hints
    }

    fn help(&self, _visitor: &Visitor) -> Option<String> {
        self.picture.as_ref().map(|picture| rules_and_keys(picture.snapshot.fixture.discipline))
    }

    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome {
        if self.chat.is_open() {
            return self.chat.key(key, visitor).await;
        }
        let Some(picture) = &mut self.picture else { return Ok(Nav::Stay) };
        let (response, snapshot) = (picture.key(key), picture.snapshot.clone());
        let is_over = snapshot.ending.is_some();
        match (response, key, visitor.seat().filter(|_| visitor.is_playing())) {
            (Response::Play(text), _, Some(_)) => visitor.table()?.play(&text).await?,
            (Response::Handled, ..) if !is_over => {}
            (_, Key::Char('t'), _) if Self::can_chat(&snapshot, visitor) => self.chat.open(),
            (_, Key::Tab, _) if is_over => self.result_hidden ^= true,
            (_, Key::Char('r'), _) if is_over && visitor.seat().is_some() && visitor.waiting.is_none() => {
                match visitor.rematch().await? {
                    Entered::AtTable => return Ok(Nav::Switch(Box::new(Self::default()))),
                    _ => self.result_hidden = false,
                }
            }
            (_, Key::Esc, Some(seat)) => return Ok(Nav::open(Self::menu(&snapshot, seat, visitor))),
            _ => return Ok(Nav::Pass),
        }
        Ok(Nav::Stay)
    }

    async fn hear(&mut self, event: &Event, visitor: &mut Visitor) -> Outcome {
        match (event, &mut self.picture, &visitor.snapshot) {
            (Event::Chat(line), ..) => self.last_remark = Some((line.clone(), Instant::now())),
            (_, Some(picture), Some(snapshot)) => picture.show(snapshot.clone(), visitor),
            (_, None, Some(snapshot)) => self.picture = Some(Picture::new(snapshot.clone(), visitor.seat())),
            _ => {}
        }
        Ok(Nav::Stay)
    }

    fn shape(&self) -> Shape {
        Shape::Match
    }
}
