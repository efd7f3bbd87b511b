//! Colours, and mixing them.

pub use crate::table::Color;

pub const WHITE: Color = [255, 255, 255];

/// The colour a `share` of the way from `from` to `to`.
pub fn blend(from: Color, to: Color, share: f64) -> Color {
    std::array::from_fn(|i| (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share) as u8)
}
