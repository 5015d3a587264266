//! Whose board is on show, in a race on two boards.

use crate::games::screen::Response;
use crate::rules::{Scene, Seat};
use crate::term::{Hint, Key};

/// The board that a viewer with no run of their own has chosen.
#[derive(Default)]
pub struct Followed(Option<Seat>);

impl Followed {
    /// Your own board while you run; otherwise the one chosen, or one that is still being played and may be seen.
    pub fn shown(&self, scene: &Scene, is_visible: impl Fn(Seat) -> bool, is_playing: impl Fn(Seat) -> bool) -> Seat {
        let preference = |&seat: &Seat| {
            let is_own = scene.seat == Some(seat);
            (!is_visible(seat), !(is_own && is_playing(seat)), self.0 != Some(seat), !is_playing(seat), !is_own)
        };
        let preferred = Seat::all(scene.names.len()).min_by_key(preference);
        scene.marks.map(|marks| marks.seat).or(preferred).unwrap_or(Seat::FIRST)
    }

    pub fn key<Move>(&mut self, key: &Key, shown: Seat, scene: &Scene) -> Response<Move> {
        if *key != Key::Char('o') || scene.names.len() == 1 {
            return Response::Ignored;
        }
        self.0 = Some(shown.other());
        Response::Handled
    }

    pub fn hints(scene: &Scene) -> Vec<Hint> {
        Vec::from_iter((scene.names.len() > 1).then_some(Hint::new("o", "other board")))
    }
}
