//! A match's review: the verdict, how it swung, and the moves that mattered, each of which opens its position.

use super::graph;
use crate::features::coach::commands::{Reviewed, review_of};
use crate::fronts::screen::{
    Action, Areas, Asked, Asking, BACK, CHOOSE, Context, HELP, Menu, Page, Picture, Pressed, Route, Shape, dialog,
};
use crate::fronts::shared::sentences;
use crate::games::seats::seat_badge;
use crate::model::MatchId;
use crate::rules::{Marks, Note, Seat};
use crate::term::palette::{ACCENT, MUTED, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Hint, Key, Margin, Rect, Style, below, centred, rows};

const MOST_COLUMNS: u16 = 150;

pub struct ReviewPage {
    id: MatchId,
    reviewed: Asked<Reviewed>,
    /// Whose play is judged.
    seat: Seat,
    menu: Menu,
    /// Set while the chosen note's position is on show.
    position: Option<Picture>,
}

impl ReviewPage {
    pub fn new(id: MatchId) -> Self {
        Self { id, reviewed: Asked::default(), seat: Seat::FIRST, menu: Menu::default(), position: None }
    }

    /// This seat's mistakes and everyone's luck, each with its place among all the notes.
    fn notes(&self) -> Vec<(usize, &Note)> {
        let notes = self.reviewed.answer.iter().flat_map(|reviewed| reviewed.review.notes.iter().enumerate());
        notes.filter(|(_, note)| note.seat == self.seat || note.better.is_none()).collect()
    }

    fn chosen(&self) -> Option<(usize, &Note)> {
        self.notes().get(self.menu.selected).copied()
    }

    fn is_duel(&self) -> bool {
        self.reviewed.answer.as_ref().is_some_and(|reviewed| reviewed.fixture.seats.len() > 1)
    }

    fn show_position(&mut self, context: &Context) {
        self.position = self.chosen().zip(self.reviewed.answer.as_ref()).map(|((index, note), reviewed)| {
            let marks = Marks { seat: note.seat, chosen: Some(note.chosen.clone()), better: note.better.clone() };
            Picture::marked(reviewed.positions[index].clone(), marks, context)
        });
    }

    fn draw_notes(&self, canvas: &mut Canvas, area: Rect) {
        let notes = self.notes();
        let heading = if notes.is_empty() { "No move made much difference." } else { "The moves that mattered" };
        canvas.line(area, 0).put(heading, PRIZE);
        let list = below(area, 1);
        for (row, index) in (0..).zip(self.menu.visible(notes.len(), list.height)) {
            let (_, note) = notes[index];
            let whose = if self.is_duel() { format!("{} ", note.seat.letter()) } else { String::new() };
            self.menu.item(canvas, list, row, index, &format!("{whose}{}", note.text));
        }
    }
}

impl Page for ReviewPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        if let Some(position) = &self.position {
            position.draw_header(canvas, areas, [format!("note {} of {}", self.menu.selected + 1, self.notes().len())]);
            return position.draw(context, canvas, areas.body);
        }
        let Some(reviewed) = &self.reviewed.answer else {
            canvas.line(areas.header, 0).put("Review", ACCENT);
            return;
        };
        let title = format!("Review: {}", reviewed.fixture.variant.title());
        canvas.line(areas.header, 0).put(&title, ACCENT).end(&sentences::line_up(&reviewed.fixture), MUTED);
        let body = areas.body.inner(Margin::new((!areas.is_narrow).into(), 0));
        let body = below(centred(body, MOST_COLUMNS, body.height), (!areas.is_narrow).into());
        let appraisal = &reviewed.review.seats[self.seat];
        seat_badge(canvas, body, 0, self.seat).put(reviewed.fixture.seats[self.seat].name(), STRONG);
        let rest = below(body, canvas.paragraph(body, 1, &appraisal.summary, STRONG) + u16::from(!areas.is_narrow));
        let at = self.chosen().map(|(_, note)| note.seq);
        let note_rows = self.notes().len() as u16 + 1;
        if areas.is_narrow {
            let [findings, rest] = rows(rest, appraisal.findings.len() as u16);
            let [picture, notes] = rows(rest, rest.height.saturating_sub(note_rows).clamp(4, 10));
            graph::draw_findings(canvas, findings, reviewed, self.seat);
            graph::draw(canvas, picture, reviewed, self.seat, at);
            self.draw_notes(canvas, notes);
        } else {
            let [picture, notes] = rows(rest, rest.height.saturating_sub(note_rows + 1).clamp(7, rest.width / 5));
            graph::draw_with_findings(canvas, picture, reviewed, self.seat, at);
            self.draw_notes(canvas, below(notes, 1));
        }
    }

    fn message(&self, _context: &Context, _canvas: &mut Canvas) -> Option<(String, Style)> {
        let (_, note) = self.chosen().filter(|_| self.position.is_some())?;
        let key = if note.better.is_some() { " × was played, ★ is better." } else { "" };
        Some((format!("{}{key}", note.text), if note.better.is_some() { PRIZE } else { PLAIN }))
    }

    fn hints(&self, _context: &Context) -> Vec<Hint> {
        if self.position.is_some() {
            return vec![Hint::new("←→", "other notes"), BACK];
        }
        let mut hints = if self.notes().is_empty() { Vec::new() } else { vec![CHOOSE, Hint::new("enter", "show")] };
        hints.extend(self.is_duel().then_some(Hint::new("o", "other player")));
        hints.extend([HELP, BACK]);
        hints
    }

    fn help(&self, _context: &Context) -> Option<Route> {
        dialog::help(
            "A move is judged only by what its player could know at the time, so bad luck is never a mistake.\n\
             On the graph, up is good for the player who is shown. Choose a move to see its position, with what was \
             played and what was better.\n\
             Your profile shows whether you are improving.",
        )
    }

    fn key(&mut self, key: &Key, context: &Context) -> Action {
        let length = self.notes().len();
        if self.position.is_some() {
            match key {
                Key::Left => drop(self.menu.key(&Key::Up, length)),
                Key::Right | Key::Enter | Key::Char(' ') => drop(self.menu.key(&Key::Down, length)),
                Key::Esc => {
                    self.position = None;
                    return Action::Stay;
                }
                _ if matches!(self.menu.key(key, length), Pressed::Moved) => {}
                _ => return Action::Pass,
            }
            self.show_position(context);
            return Action::Stay;
        }
        match (self.menu.key(key, length), key) {
            (Pressed::Chose(_), _) => self.show_position(context),
            (_, Key::Char('o')) if self.is_duel() => {
                self.seat = self.seat.other();
                self.menu = Menu::default();
            }
            _ => return Action::Pass,
        }
        Action::Stay
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, _context: &Context) {
        asking.slowly(&mut self.reviewed, |session| review_of(session, self.id.clone()));
    }

    fn answered(&mut self) {
        self.seat = self.reviewed.answer.as_ref().and_then(|reviewed| reviewed.own).unwrap_or(Seat::FIRST);
    }

    fn shape(&self) -> Shape {
        Shape::Painted
    }
}
