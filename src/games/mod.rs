//! The registry. A new game is one folder, declared and registered here.

mod boat_race;
#[cfg(test)]
mod conformance;
mod deep;
mod dungeon;
mod memory;
pub mod screen;
pub mod seats;
#[cfg(test)]
mod sticks;
mod underground;

use screen::{AnyScreen, Art};

use crate::rules::{About, AnyView, Catalog, Erased, Game, Scene, Variant};

macro_rules! register {
    ($($(#[$condition:meta])? $game:ty,)*) => {
        pub static CATALOG: Catalog = Catalog(&[$($(#[$condition])? Erased::<$game>::GAME),*]);

        pub fn art_of(game: &About) -> Art {
            $($(#[$condition])? if game.id == <$game>::ABOUT.id {
                return Art::of::<$game>();
            })*
            unreachable!("every game is from the catalog")
        }
    };
}

pub fn open_screen(variant: Variant, view: &AnyView, scene: &Scene) -> Box<dyn AnyScreen> {
    (art_of(variant.about()).open_screen)(view, scene)
}

// In menu order. The first game's default variant is the one in TopScore.txt.
register! {
    boat_race::BoatRace,
    memory::Memory,
    dungeon::Dungeon,
    deep::Deep,
    #[cfg(test)]
    sticks::Sticks,
}
