//! The cards on the table.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::rules::{Grid, Pos, Seed};

/// A table takes the shortest run of these that is enough: letters, then digits, then signs.
const FACES: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ23456789!#$%&*+/:<=>?@^~";
const FACE_RUNS: [usize; 3] = [26, 34, 50];

/// A card's place, written as a column letter and a row number.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub struct Place(pub Pos);

#[derive(Debug, Clone, Copy)]
pub struct Card {
    pub face: char,
    /// It has been shown at least once.
    pub seen: bool,
}

#[derive(Clone)]
pub struct Board {
    pub size: i16,
    cards: Grid<Option<Card>>,
}

impl Board {
    /// The faces of a fresh table, in reading order.
    pub fn deal(size: i16, seed: &Seed) -> String {
        let pairs = (size * size / 2) as usize;
        let run = FACE_RUNS.into_iter().find(|&run| run >= pairs).unwrap_or(FACES.len());
        let mut chance = seed.stream("deal", 0);
        let faces = chance.shuffled(FACES[..run].chars().collect());
        chance.shuffled(faces[..pairs].repeat(2)).into_iter().collect()
    }

    pub fn new(size: i16, faces: &str) -> Option<Self> {
        let paired = |face| FACES.contains(face) && faces.matches(face).count() == 2;
        (faces.len() == (size * size) as usize && faces.chars().all(paired)).then(|| {
            let mut faces = faces.chars();
            Self { size, cards: Grid::from_fn(size, size, |_| faces.next().map(|face| Card { face, seen: false })) }
        })
    }

    pub fn contains(&self, place: Place) -> bool {
        self.cards.get(place.0).is_some()
    }

    /// None once it is taken.
    pub fn card(&self, place: Place) -> Option<Card> {
        *self.cards.get(place.0)?
    }

    pub fn left(&self) -> impl Iterator<Item = (Place, Card)> {
        self.cards.positions().filter_map(|at| Some((Place(at), self.cards[at]?)))
    }

    /// Brings the first face that has never been shown to a card that has never been turned. The rest keep their order.
    pub fn discover(&mut self, place: Place) {
        let (mut places, cards): (Vec<_>, Vec<_>) = self.left().filter(|(_, card)| !card.seen).unzip();
        let Some(index) = places.iter().position(|&each| each == place) else { return };
        places[..=index].rotate_right(1);
        for (place, card) in places.into_iter().zip(cards) {
            self.cards[place.0] = Some(card);
        }
    }

    /// Returns its face.
    pub fn show(&mut self, place: Place) -> Option<char> {
        let card = self.cards[place.0].as_mut()?;
        card.seen = true;
        Some(card.face)
    }

    #[cfg(test)]
    pub fn shuffled_but_for(&self, kept: &[Place], seed: &Seed) -> Self {
        let others: Vec<_> = self.left().filter(|(place, _)| !kept.contains(place)).collect();
        let faces = seed.stream("deal", 0).shuffled(others.iter().map(|(_, card)| card.face).collect());
        let mut shuffled = self.clone();
        for ((place, card), face) in others.into_iter().zip(faces) {
            shuffled.cards[place.0] = Some(Card { face, ..card });
        }
        shuffled
    }

    pub fn take(&mut self, place: Place) {
        self.cards[place.0] = None;
    }
}

/// Its place among all faces.
pub fn face_number(face: char) -> usize {
    FACES.find(face).unwrap_or(0)
}

pub fn column_letter(column: i16) -> char {
    (b'a' + column as u8).into()
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.as_bytes() {
            [letter @ b'a'..=b'z', b'1'..=b'9', ..] => text[1..].parse::<u8>().ok().map(|row| (letter - b'a', row - 1)),
            _ => None,
        }
        .map(|(column, row)| Self(Pos(column.into(), row.into())))
        .ok_or("not a place")
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", column_letter(self.0.0), self.0.1 + 1)
    }
}

impl From<Place> for String {
    fn from(place: Place) -> Self {
        place.to_string()
    }
}
