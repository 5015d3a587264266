//! A place at a match. Lists with one element for each seat are indexed by it.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Seat(u8);

impl Seat {
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);

    /// The seats of a match for `players`.
    pub fn all(players: usize) -> impl Iterator<Item = Self> + Clone {
        [Self::FIRST, Self::SECOND].into_iter().take(players)
    }

    pub fn by_coin() -> Self {
        Self(rand::random::<bool>().into())
    }

    pub fn other(self) -> Self {
        Self(1 - self.0)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn letter(self) -> &'static str {
        ["A", "B"][self]
    }
}

impl TryFrom<u8> for Seat {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        if number < 2 { Ok(Self(number)) } else { Err(format!("there is no seat {number}")) }
    }
}

macro_rules! indexed_by_seat {
    ($list:ty) => {
        impl<T> Index<Seat> for $list {
            type Output = T;

            fn index(&self, seat: Seat) -> &T {
                &self[usize::from(seat.0)]
            }
        }

        impl<T> IndexMut<Seat> for $list {
            fn index_mut(&mut self, seat: Seat) -> &mut T {
                &mut self[usize::from(seat.0)]
            }
        }
    };
}

indexed_by_seat!([T]);
indexed_by_seat!(Vec<T>);
