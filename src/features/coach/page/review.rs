//! A match's review: the verdict, how it swung, and the moves that mattered, each of which opens its position.

use std::time::Instant;

use super::graph;
use super::position::{Item, Position};
use crate::features::coach::commands::{Reviewed, review_of};
use crate::fronts::screen::{
    Action, Areas, Asked, Asking, BACK, CHOOSE, Context, HELP, Menu, Page, Pressed, Route, Shape, dialog, is_narrow,
};
use crate::fronts::shared::sentences;
use crate::games::seats::seat_badge;
use crate::model::MatchId;
use crate::rules::Seat;
use crate::term::palette::{ACCENT, MUTED, PLAIN, PRIZE, STRONG};
use crate::term::{Canvas, Hint, Key, Margin, Rect, Style, below, centred, rows, wrap};

const MOST_COLUMNS: u16 = 150;

pub struct ReviewPage {
    id: MatchId,
    reviewed: Asked<Reviewed>,
    /// Whose play is judged.
    seat: Seat,
    menu: Menu,
    /// Set while the chosen note's position is on show.
    position: Option<Position>,
    /// In a narrow window they take the place of the graph and the notes.
    shows_findings: bool,
}

impl ReviewPage {
    pub fn new(id: MatchId) -> Self {
        Self {
            id,
            reviewed: Asked::default(),
            seat: Seat::FIRST,
            menu: Menu::default(),
            position: None,
            shows_findings: false,
        }
    }

    fn notes(&self) -> Vec<Item<'_>> {
        self.reviewed.answer.as_ref().map_or(Vec::new(), |reviewed| Item::all_for(self.seat, reviewed))
    }

    fn chosen(&self) -> Option<Item<'_>> {
        self.notes().into_iter().nth(self.menu.selected)
    }

    fn is_duel(&self) -> bool {
        self.reviewed.answer.as_ref().is_some_and(|reviewed| reviewed.fixture.seats.len() > 1)
    }

    fn show_position(&mut self, context: &Context) {
        self.position = self.chosen().map(|item| Position::of(&item, context));
    }

    fn play_on(&mut self, context: &Context) -> Action {
        let mut position = self.position.take();
        if let Some((position, item)) = position.as_mut().zip(self.chosen()) {
            position.play_on(&item, context);
        }
        self.position = position;
        Action::Stay
    }

    /// Each note's lines, in a list so wide.
    fn wrapped_notes(&self, width: u16) -> Vec<Vec<String>> {
        let wrapped = |note: &Item| {
            let whose = if self.is_duel() { format!("{}: ", note.seat.letter()) } else { String::new() };
            let text = whose + &note.text;
            wrap(&text, width.saturating_sub(2)).into_iter().map(String::from).collect()
        };
        self.notes().iter().map(wrapped).collect()
    }

    fn draw_notes(&self, canvas: &mut Canvas, area: Rect, notes: &[Vec<String>]) {
        let heading = if notes.is_empty() { "No move made much difference." } else { "The moves that mattered" };
        canvas.line(area, 0).put(heading, PRIZE);
        let mut free = below(area, 1);
        let selected = self.menu.selected.min(notes.len().saturating_sub(1));
        let shows_selected = |first: &usize| notes[*first..=selected].concat().len() <= free.height.into();
        let first = (0..selected).find(shows_selected).unwrap_or(selected);
        for (index, lines) in notes.iter().enumerate().skip(first) {
            if lines.len() > free.height.into() && index != selected {
                break;
            }
            let [place, rest] = rows(free, lines.len() as u16);
            canvas.clickable(place, Key::Pick(index));
            self.menu.item(canvas, place, 0, index, &lines[0]);
            for (row, line) in (1..).zip(&lines[1..]) {
                canvas.line(place, row).at(2).put(line, if index == selected { ACCENT } else { PLAIN });
            }
            free = rest;
        }
    }
}

impl Page for ReviewPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        if let Some(Position { picture, .. }) = &self.position {
            picture.draw_header(canvas, areas, [format!("note {} of {}", self.menu.selected + 1, self.notes().len())]);
            return picture.draw(context, canvas, areas.body);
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
        seat_badge(canvas, body, 0, self.seat).put(&reviewed.fixture.seats[self.seat].name(), STRONG);
        let rest = below(body, canvas.paragraph(body, 1, &appraisal.summary, STRONG) + u16::from(!areas.is_narrow));
        let at = self.chosen().map(|note| note.seq);
        let wrapped = self.wrapped_notes(rest.width);
        let note_rows = wrapped.concat().len() as u16 + 1;
        if areas.is_narrow && self.shows_findings {
            graph::draw_findings(canvas, below(rest, 1), reviewed, self.seat);
        } else if areas.is_narrow {
            let [picture, notes] = rows(rest, rest.height.saturating_sub(note_rows).clamp(6, 12));
            graph::draw(canvas, picture, reviewed, self.seat, at);
            self.draw_notes(canvas, notes, &wrapped);
        } else {
            let [picture, notes] = rows(rest, rest.height.saturating_sub(note_rows + 1).clamp(8, rest.width / 5));
            graph::draw_with_findings(canvas, picture, reviewed, self.seat, at);
            self.draw_notes(canvas, below(notes, 1), &wrapped);
        }
    }

    fn message(&self, _context: &Context, _canvas: &mut Canvas) -> Option<(String, Style)> {
        let (note, position) = self.chosen().zip(self.position.as_ref())?;
        let key = if note.is_mistake() && position.is_at_start() { " (× played, ★ better)" } else { "" };
        Some((format!("{}{key}", note.text), if note.is_mistake() { PRIZE } else { PLAIN }))
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.position.is_some() {
            let play = self.chosen().filter(Item::has_moves).map(|_| Hint::new("enter", "play it"));
            return play.into_iter().chain([Hint::new("←→", "other notes"), BACK]).collect();
        }
        let mut hints = if self.notes().is_empty() { Vec::new() } else { vec![CHOOSE, Hint::new("enter", "show")] };
        hints.extend(self.is_duel().then_some(Hint::new("o", "other player")));
        let other_side = Hint::new("f", if self.shows_findings { "graph" } else { "figures" });
        hints.extend(is_narrow(context.window).then_some(other_side));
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
                _ if key.acts() && self.chosen().is_some_and(|note| note.has_moves()) => return self.play_on(context),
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
            (_, Key::Char('f')) => self.shows_findings = !self.shows_findings,
            (_, Key::Char('o')) if self.is_duel() => {
                self.seat = self.seat.other();
                self.menu = Menu::default();
            }
            _ => return Action::Pass,
        }
        Action::Stay
    }

    fn alarm(&self, _context: &Context) -> Option<Instant> {
        self.position.as_ref()?.next_at
    }

    fn ring(&mut self, context: &Context) -> Action {
        self.play_on(context)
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
