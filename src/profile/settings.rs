//! How the game looks and sounds, and which keys work it.

use super::{Correction, Keymap, SoundSettings};

/// The characters that draw the playfield.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Glyphs {
    /// Two by four dots to a cell.
    #[default]
    Braille,
    /// The same grid in solid blocks. Few fonts have them.
    Octant,
    HalfBlock,
    Ascii,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorDepth {
    #[default]
    True,
    Palette256,
    Palette16,
    None,
}

/// Whether the view closes in and follows the ball.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zoom {
    /// Only in a window too small to show the whole table well.
    #[default]
    Auto,
    On,
    Off,
}

/// Whose game a player races, and whether its ball is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Race {
    Off,
    Best,
    BestBall,
    Leader,
    LeaderBall,
}

impl Choice for Race {
    const NAMED: &[(&str, Self)] = &[
        ("off", Self::Off),
        ("best", Self::Best),
        ("best-ball", Self::BestBall),
        ("leader", Self::Leader),
        ("leader-ball", Self::LeaderBall),
    ];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Unset to go by what the terminal says of itself.
    pub glyphs: Option<Glyphs>,
    pub color: Option<ColorDepth>,
    pub zoom: Zoom,
    /// No flashes, blinking or shake.
    pub reduced_motion: bool,
    pub velocity_arrow: bool,
    pub lag: Correction,
    pub sound: SoundSettings,
    pub ghost: Race,
    pub keys: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            glyphs: None,
            color: None,
            zoom: Zoom::Auto,
            reduced_motion: false,
            velocity_arrow: true,
            lag: Correction::Auto,
            sound: SoundSettings::default(),
            ghost: Race::Best,
            keys: Keymap::default(),
        }
    }
}

/// A setting with a few values, each with a name for files, flags and menus.
pub trait Choice: Copy + PartialEq + 'static {
    const NAMED: &'static [(&'static str, Self)];

    fn name(self) -> &'static str {
        Self::NAMED.iter().find(|named| named.1 == self).map_or("", |named| named.0)
    }

    /// The next value, or the one before.
    fn stepped(self, forwards: bool) -> Self {
        let index = Self::NAMED.iter().position(|named| named.1 == self).unwrap_or(0);
        Self::NAMED[step(index, Self::NAMED.len(), forwards)].1
    }
}

/// The next index below `count` or the one before, round and round.
pub fn step(index: usize, count: usize, forwards: bool) -> usize {
    (index + if forwards { 1 } else { count - 1 }) % count
}

impl Choice for Option<Glyphs> {
    const NAMED: &'static [(&'static str, Self)] = &[
        ("auto", None),
        ("braille", Some(Glyphs::Braille)),
        ("octant", Some(Glyphs::Octant)),
        ("half-block", Some(Glyphs::HalfBlock)),
        ("ascii", Some(Glyphs::Ascii)),
    ];
}

impl Choice for Option<ColorDepth> {
    const NAMED: &'static [(&'static str, Self)] = &[
        ("auto", None),
        ("true", Some(ColorDepth::True)),
        ("256", Some(ColorDepth::Palette256)),
        ("16", Some(ColorDepth::Palette16)),
        ("none", Some(ColorDepth::None)),
    ];
}

impl Choice for Zoom {
    const NAMED: &'static [(&'static str, Self)] =
        &[("auto", Self::Auto), ("on", Self::On), ("off", Self::Off)];
}
