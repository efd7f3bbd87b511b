//! What a table file says about its looks: paint, emblems, light shows and scenes for the display.
//! None of it affects play.

mod bitmap;
mod paint;
mod sections;
mod show;

#[cfg(test)]
mod tests;

pub use bitmap::Bitmap;
pub use paint::{Blend, Emblem, Gradient, Paint, Pattern, Region, Spread, Surface};
pub use sections::{Decor, DecorSections};
pub use show::{Cue, Motion, SceneId, ShowId, ShowPattern};
