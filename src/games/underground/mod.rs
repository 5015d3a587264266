//! What the Dungeon and the Deep share: the hero, the tiles, and how a board is laid out and steered.

mod art;
mod followed;
mod keys;
mod layout;
mod tile;
mod tiles;

pub use art::{CASES, HEROES};
pub use followed::Followed;
pub use keys::way_of;
pub use layout::Layout;
pub use tile::Tile;
pub use tiles::{Letters, Tiles};
