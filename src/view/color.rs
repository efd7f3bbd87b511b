//! Colours, and mixing them.

pub use crate::table::Color;

pub const WHITE: Color = [255, 255, 255];
pub const BLACK: Color = [0, 0, 0];

/// The colour a `share` of the way from `from` to `to`.
pub fn blend(from: Color, to: Color, share: f64) -> Color {
    std::array::from_fn(|i| (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share) as u8)
}

/// The strongest of red, green and blue.
pub fn peak(color: Color) -> u8 {
    color[0].max(color[1]).max(color[2])
}

/// The same hue, with its strongest part at `level`.
pub fn with_peak(color: Color, level: u8) -> Color {
    let peak = u16::from(peak(color).max(1));
    color.map(|part| (u16::from(part) * u16::from(level) / peak) as u8)
}

/// A colour darkened to `level` as a flame is. Darkened evenly, orange, yellow and lime
/// would turn to mud.
pub fn ember(color: Color, level: u8) -> Color {
    let [red, green, blue] = with_peak(color, level);
    let faded = |part: u8| (u16::from(part) * (u16::from(level).min(200) + 55) / 255) as u8;
    match red.min(green) > blue {
        true if red >= green => [red, faded(green), blue],
        true => [faded(red), green, blue],
        false => [red, green, blue],
    }
}

/// The nearest colour in the cube of the 256-colour palette, which takes fewer bytes to send.
pub fn in_cube(color: Color) -> Color {
    color.map(|part| if part < 48 { 0 } else { 55 + (part.max(75) - 35) / 40 * 40 })
}

/// A colour with most of its grey taken out, as a lamp behind it would make it.
pub fn vivid(color: Color) -> Color {
    let grey = color[0].min(color[1]).min(color[2]);
    with_peak(color.map(|part| part - grey / 4 * 3), 255)
}

/// How bright it looks, from 0 to 255.
pub fn brightness(color: Color) -> u8 {
    let [red, green, blue] = color.map(u16::from);
    ((5 * red + 9 * green + 2 * blue) / 16) as u8
}

/// An ink, made lighter if that is needed to read it on `ground`.
pub fn legible(ink: Color, ground: Color) -> Color {
    const CONTRAST: u8 = 84;
    match brightness(ground).saturating_add(CONTRAST).saturating_sub(brightness(ink)) {
        0 => ink,
        // Only the ball is white.
        lack => in_cube(ink.map(|part| part.saturating_add(lack).min(part.max(215)))),
    }
}
