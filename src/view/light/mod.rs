//! The colour behind each cell of the table. Dots give a picture its shape, and this gives it light.

mod coat;
mod floor;
mod ground;
mod palette;
mod show;
mod source;

#[cfg(test)]
mod tests;

pub use floor::Floor;
pub use palette::{Tile, background};
pub use source::{Light, Lighting, Mood, Source, Wave};
