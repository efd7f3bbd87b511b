//! Everything about how things look. It only writes to a buffer.
//!
//! A [`Composer`] turns a game's scene and events into a [`Picture`] of shapes and words. A [`View`]
//! draws that as dots and cells, with whatever stands around it and on top of it.

pub mod backbox;
mod banner;
mod beside;
mod blocks;
mod board;
mod camera;
mod card;
mod catch_up;
mod color;
mod compose;
mod digits;
mod display;
mod frame;
pub mod gauges;
mod glyphs;
pub mod layout;
pub mod lettering;
mod light;
mod notice;
mod panels;
mod patches;
pub mod pen;
mod picture;
pub mod playfield;
mod preview;
pub mod raster;
mod scoreboard;
pub mod sprites;
pub mod still;
mod strips;
mod title;
mod window;
pub mod workbench;

pub use card::{Card, Item, Row};
pub use catch_up::CatchUp;
pub use compose::{Composer, Remarks, badge, call_word, match_result, overlays};
pub use frame::{Extent, Frame, Hud, Look, Standings, Surround, fits};
pub use picture::Picture;
pub use preview::preview;
pub use window::View;
