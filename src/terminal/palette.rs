//! Fits colours to what a terminal has.

use std::io::Write;

use ratatui::style::Color;

use crate::profile::ColorDepth;

/// The levels of each of red, green and blue in the 256-colour palette's cube.
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// A colour as a terminal is told it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    #[default]
    Default,
    /// One of the first 16.
    Basic(u8),
    Indexed(u8),
    Rgb([u8; 3]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Fore,
    Back,
}

impl Paint {
    pub fn fit(color: Color, depth: ColorDepth, ground: Ground) -> Self {
        let Color::Rgb(red, green, blue) = color else { return Self::Default };
        let rgb = [red, green, blue];
        match depth {
            ColorDepth::None => Self::Default,
            ColorDepth::Palette16 => Self::Basic(basic(rgb, ground)),
            ColorDepth::Palette256 | ColorDepth::True => match indexed(rgb) {
                // An index takes fewer bytes, so it is used whenever it is exact.
                (index, error) if error == 0 || depth == ColorDepth::Palette256 => {
                    Self::Indexed(index)
                }
                _ => Self::Rgb(rgb),
            },
        }
    }

    /// Writes its parameters for a graphics sequence.
    pub fn write(self, ground: Ground, out: &mut Vec<u8>) {
        let base = if ground == Ground::Fore { 30 } else { 40 };
        // Writing to a vector cannot fail.
        _ = match self {
            Self::Default => write!(out, "{}", base + 9),
            Self::Basic(index @ 0..8) => write!(out, "{}", base + index),
            Self::Basic(index) => write!(out, "{}", base + 52 + index),
            Self::Indexed(index) => write!(out, "{};5;{index}", base + 8),
            Self::Rgb([red, green, blue]) => write!(out, "{};2;{red};{green};{blue}", base + 8),
        };
    }
}

/// The nearest entry of the cube or the grey ramp, and its squared distance.
fn indexed(rgb: [u8; 3]) -> (u8, u32) {
    let error = |other: [u8; 3]| {
        rgb.iter().zip(other).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    let steps = rgb.map(|value| if value < 48 { 0 } else { (value.max(75) - 35) / 40 });
    let cube = (
        16 + 36 * steps[0] + 6 * steps[1] + steps[2],
        error(steps.map(|step| LEVELS[usize::from(step)])),
    );
    let mean = rgb.iter().map(|&value| u32::from(value)).sum::<u32>() / 3;
    let step = (mean.saturating_sub(3) / 10).min(23) as u8;
    let grey = (232 + step, error([8 + 10 * step; 3]));
    if grey.1 < cube.1 { grey } else { cube }
}

/// The basic colour of the same hue. Ink never becomes black, and only the ball is bright white.
fn basic(rgb: [u8; 3], ground: Ground) -> u8 {
    const RED: u8 = 1;
    const GREEN: u8 = 2;
    const YELLOW: u8 = 3;
    const BLUE: u8 = 4;
    const MAGENTA: u8 = 5;
    const CYAN: u8 = 6;
    const BRIGHT: u8 = 8;
    let (high, low) = (rgb.into_iter().fold(0, u8::max), rgb.into_iter().fold(255, u8::min));
    // Cyan and yellow are the most glaring of the six, so they get the narrowest shares.
    let hue = match degrees(rgb) {
        24..70 => YELLOW,
        70..165 => GREEN,
        165..205 => CYAN,
        205..255 => BLUE,
        255..345 => MAGENTA,
        _ => RED,
    };
    match (ground, high) {
        (Ground::Back, ..128) => 0,
        (_, ..128) if high - low < 40 => BRIGHT,
        _ if low >= 250 => 7 + BRIGHT,
        _ if high - low < high / 3 => 7,
        (Ground::Back, _) | (_, ..=135) if low == 0 => hue,
        // Dark blue cannot be read on black.
        _ if hue == BLUE => BLUE + BRIGHT,
        // Orange is told from gold by being darker.
        _ if high < 200 || (24..40).contains(&degrees(rgb)) => hue,
        _ => hue + BRIGHT,
    }
}

/// A colour's place on the wheel, from red through green and blue.
fn degrees(rgb: [u8; 3]) -> i32 {
    let [red, green, blue] = rgb.map(i32::from);
    let (high, low) = (red.max(green).max(blue), red.min(green).min(blue));
    let (start, lead) = match high {
        _ if high == red => (0, green - blue),
        _ if high == green => (120, blue - red),
        _ => (240, red - green),
    };
    (start + 60 * lead / (high - low).max(1)).rem_euclid(360)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_depth_gets_the_nearest_colour_that_it_has() {
        let fit = |[r, g, b]: [u8; 3], depth| Paint::fit(Color::Rgb(r, g, b), depth, Ground::Fore);
        assert_eq!(fit([255, 215, 0], ColorDepth::True), Paint::Indexed(220));
        assert_eq!(fit([250, 210, 9], ColorDepth::True), Paint::Rgb([250, 210, 9]));
        assert_eq!(fit([250, 210, 9], ColorDepth::Palette256), Paint::Indexed(220));
        assert_eq!(fit([20, 18, 19], ColorDepth::Palette256), Paint::Indexed(233));
        assert_eq!(fit([250, 210, 9], ColorDepth::Palette16), Paint::Basic(11));
        assert_eq!(fit([20, 18, 19], ColorDepth::Palette16), Paint::Basic(8));
        assert_eq!(fit([250, 210, 9], ColorDepth::None), Paint::Default);
    }
}
