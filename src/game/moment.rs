//! Time within a game.

use crate::physics::Sixteenth;

/// A time in a game, in sixteenths of a tick since it began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub u64);

impl Moment {
    /// The start of a tick.
    pub fn at_tick(tick: u64) -> Self {
        Self(tick.saturating_mul(Sixteenth::COUNT.into()))
    }

    /// The tick that it falls in.
    pub fn tick(self) -> u64 {
        Sixteenth::split(self.0).0
    }

    /// Its place within that tick.
    pub fn sixteenth(self) -> Sixteenth {
        Sixteenth::split(self.0).1
    }

    /// The seconds from the start of its tick.
    pub fn delay(self) -> f64 {
        (self.0 - Self::at_tick(self.tick()).0) as f64 * Sixteenth::SECONDS
    }
}
