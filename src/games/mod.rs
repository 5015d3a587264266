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

use screen::{AnyScreen, Drawn, Legend, Occasion, Together};

use crate::rules::{About, AnyView, Catalog, Erased, Game, Scene, Variant};
use crate::term::Painter;

macro_rules! register {
    ($($(#[$condition:meta])? $game:ty,)*) => {
        pub const CATALOG: Catalog = Catalog(&[$($(#[$condition])? Erased::<$game>::GAME),*]);

        pub fn open_screen(variant: Variant, view: &AnyView, scene: &Scene) -> Box<dyn AnyScreen> {
            $($(#[$condition])? if variant.about().id == <$game>::ABOUT.id {
                return screen::open::<$game>(view, scene);
            })*
            unreachable!("every variant is from the catalog")
        }

        pub fn legend(game: &About) -> &'static [Legend] {
            $($(#[$condition])? if game.id == <$game>::ABOUT.id {
                return <$game>::LEGEND;
            })*
            &[]
        }

        /// What paints many runs of one deal on its board, if the game can show that.
        pub fn together(game: &About) -> Option<Together<AnyView>> {
            $($(#[$condition])? if game.id == <$game>::ABOUT.id {
                return screen::together::<$game>();
            })*
            None
        }

        pub fn paint_poster(game: &About, painter: &mut Painter, occasion: Occasion) {
            $($(#[$condition])? if game.id == <$game>::ABOUT.id {
                <$game>::poster(painter, occasion);
            })*
        }
    };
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
