//! What a pinball player can do.

use crate::table::Side;

/// Something that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Flipper {
        side: Side,
        down: bool,
    },
    Plunger(Plunge),
    Nudge(Nudge),
    /// A rival in a match has sent this.
    Suffer(Hazard),
}

/// Something that makes play harder for a few seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    Gust,
    Magnet,
    LightsOut,
}

impl Hazard {
    pub const ALL: [Self; 3] = [Self::Gust, Self::Magnet, Self::LightsOut];

    pub fn name(self) -> &'static str {
        match self {
            Self::Gust => "gust",
            Self::Magnet => "magnet",
            Self::LightsOut => "lights out",
        }
    }
}

/// What the hand on the plunger does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plunge {
    Pull,
    /// Keeps it where it is.
    Hold,
    /// Lets it fly.
    Release,
    /// Lets it back gently.
    #[default]
    Ease,
}

/// The way that a nudge moves the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nudge {
    Left,
    Right,
    Up,
}
