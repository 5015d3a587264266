//! The page: the shelves, a word on the chosen feat, and the other honours beside them or a key away.

use super::{honours, shelves};
use crate::features::cabinet::commands::look_up;
use crate::features::cabinet::model::{Cabinet, Trophy, tally};
use crate::features::cabinet::words;
use crate::fronts::screen::{
    Action, Areas, Asked, Asking, BACK, Context, HELP, HistoryPage, Keys, Page, Route, dialog, is_narrow,
};
use crate::fronts::shared::sentences;
use crate::model::MatchId;
use crate::session::Entrance;
use crate::term::palette::{ACCENT, GOOD, MUTED, PLAIN, PRIZE};
use crate::term::{Canvas, Hint, Key, Rect, Style, columns, last_columns, rows};

const CAPTION_ROWS: u16 = 3;

#[derive(Default)]
pub struct CabinetPage {
    cabinet: Asked<Cabinet>,
    /// Until one is chosen, the next within reach is on show.
    chosen: Option<usize>,
    /// In a narrow window the honours take the shelves' place.
    shows_honours: bool,
}

impl CabinetPage {
    fn chosen(&self, cabinet: &Cabinet) -> usize {
        self.chosen.or(cabinet.next).unwrap_or(0)
    }

    /// The match that earned the chosen feat.
    fn replay(&self) -> Option<MatchId> {
        let cabinet = self.cabinet.answer.as_ref()?;
        let earned = cabinet.trophies[self.chosen(cabinet)].earned.as_ref()?;
        earned.can_be_replayed.then(|| earned.by.clone())
    }

    fn link(&self, context: &Context) -> Option<String> {
        context.address.url(&self.cabinet.answer.as_ref()?.path()?)
    }

    fn draw_feats(&self, canvas: &mut Canvas, area: Rect, cabinet: &Cabinet) {
        let least = shelves::height(cabinet);
        let [upper, caption] = rows(area, area.height.saturating_sub(CAPTION_ROWS + 1).clamp(least, least * 4 / 3));
        let chosen = self.chosen(cabinet);
        shelves::draw(canvas, upper, cabinet, chosen);
        let trophy @ Trophy { feat, earned, .. } = &cabinet.trophies[chosen];
        let (state, style) = match earned {
            None if cabinet.next == Some(chosen) => ("Next within reach".into(), GOOD),
            None => (words::state(trophy), MUTED),
            Some(_) => (words::state(trophy), PRIZE),
        };
        canvas.line(caption, 0).put(feat.title, ACCENT).end(state.trim_end_matches('.'), style);
        canvas.paragraph(caption, 1, feat.text, PLAIN);
    }

    /// Along a shelf, or to the same place on the next.
    fn moved(&self, cabinet: &Cabinet, key: &Key) -> Option<usize> {
        let count = cabinet.trophies.len();
        let chosen = self.chosen(cabinet);
        let lengths: Vec<_> = cabinet.shelves().map(<[_]>::len).collect();
        let start_of = |shelf: usize| lengths[..shelf].iter().sum::<usize>();
        let shelf = (0..lengths.len()).rfind(|&shelf| start_of(shelf) <= chosen)?;
        let on_shelf = |other: usize| start_of(other) + (chosen - start_of(shelf)).min(lengths[other] - 1);
        match *key {
            Key::Left => Some((chosen + count - 1) % count),
            Key::Right => Some((chosen + 1) % count),
            Key::Up => Some(on_shelf((shelf + lengths.len() - 1) % lengths.len())),
            Key::Down => Some(on_shelf((shelf + 1) % lengths.len())),
            Key::Pick(index) => Some(index).filter(|&index| index < count),
            _ => None,
        }
    }
}

impl Page for CabinetPage {
    fn draw(&self, context: &Context, canvas: &mut Canvas, areas: Areas) {
        let Some((player, cabinet)) = context.me.player().zip(self.cabinet.answer.as_ref()) else { return };
        let mut header = canvas.line(areas.header, 0);
        header.put(&player.name.get(), ACCENT).put(&format!("  {} feats", tally(&cabinet.trophies)), PRIZE);
        if !areas.is_narrow {
            header.end(&sentences::record_of(&cabinet.results), MUTED);
            let [feats, rest] = columns(areas.body, areas.body.width - honours::WIDTH - 1);
            self.draw_feats(canvas, feats, cabinet);
            honours::draw(canvas, last_columns(rest, honours::WIDTH), cabinet);
        } else if self.shows_honours {
            honours::draw(canvas, areas.body, cabinet);
        } else {
            self.draw_feats(canvas, Rect { height: areas.body.height + 1, ..areas.body }, cabinet);
        }
    }

    fn message(&self, context: &Context, _canvas: &mut Canvas) -> Option<(String, Style)> {
        if !context.me.has_key() {
            return Some((words::ONLY_FOR_KEYS.into(), PRIZE));
        }
        self.link(context).filter(|_| !is_narrow(context.window)).map(|link| (link, MUTED))
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let other_side = Hint::new("m", if self.shows_honours { "feats" } else { "medals" });
        let hints = [
            Some(if is_narrow(context.window) { other_side } else { Hint::new("←↑↓→", "choose") }),
            self.replay().map(|_| Hint::new("enter", "replay")),
            Some(Hint::new("h", "history")),
            context.me.has_key().then_some(Hint::new("k", "keys")),
        ];
        hints.into_iter().flatten().chain([HELP, BACK]).collect()
    }

    fn help(&self, context: &Context) -> Option<Route> {
        let link = self.link(context).map_or(String::new(), |link| format!("\nAnyone can see this page at {link}"));
        dialog::help(&format!(
            "A feat is a different way to play, or a proof of skill. Choose one to read what it takes, and replay the \
             match that earned it. Only ranked play counts.\n\
             Medals are won in the Dungeon, against what three bots make of the same deal.\n\
             The calendar marks each day on which you played a daily to its end.\n\
             Your history has your matches, ratings, ranks and form.{link}"
        ))
    }

    fn key(&mut self, key: &Key, _context: &Context) -> Action {
        match key {
            Key::Char('h') => return Action::open(|_| HistoryPage::default()),
            Key::Char('k') => return Action::open(|_| Keys::default()),
            Key::Char('m') => self.shows_honours = !self.shows_honours,
            _ if key.acts() => return self.replay().map_or(Action::Stay, |id| Action::Go(Entrance::Replay(id))),
            _ => match self.cabinet.answer.as_ref().and_then(|cabinet| self.moved(cabinet, key)) {
                Some(index) => self.chosen = Some(index),
                None => return Action::Pass,
            },
        }
        Action::Stay
    }

    fn ask<'a>(&'a mut self, asking: &mut Asking<'a>, _context: &Context) {
        asking.own(&mut self.cabinet, (), |session| look_up(session, None));
    }

    fn share(&self, context: &Context) -> Option<String> {
        self.link(context)
    }
}
