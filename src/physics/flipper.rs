//! The spring and damper that swing a flipper between its stops.
//!
//! The stroke is stepped in sixteenths of a tick, so it has the same shape whichever sixteenth it
//! starts on.

use super::DT;

/// One of the sixteen moments in a tick at which a control can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sixteenth(u8);

impl Sixteenth {
    /// How many there are in a tick.
    pub const COUNT: u8 = 16;
    /// The start of a tick.
    pub const FIRST: Self = Self(0);
    /// The length of one, in seconds.
    pub const SECONDS: f64 = DT / Self::COUNT as f64;

    /// Splits a count of sixteenths into whole ticks and the rest.
    pub fn split(count: u64) -> (u64, Self) {
        let per_tick = u64::from(Self::COUNT);
        (count / per_tick, Self((count % per_tick) as u8))
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub(super) fn start(self) -> f64 {
        f64::from(self.0) * Self::SECONDS
    }

    pub(super) fn end(self) -> f64 {
        f64::from(self.0 + 1) * Self::SECONDS
    }
}

/// A damped spring on the lift, which is 0 at rest and 1 when raised.
struct Spring {
    /// Where it would settle. That lies beyond the stop, so the flipper arrives at speed.
    target: f64,
    /// In 1/s².
    stiffness: f64,
    /// In 1/s.
    damping: f64,
}

impl Spring {
    /// The spring that makes the same motion `factor` times as fast.
    fn quickened(self, factor: f64) -> Self {
        Self { stiffness: self.stiffness * factor * factor, damping: self.damping * factor, ..self }
    }
}

/// Raises a flipper in 47 ms.
const COIL: Spring = Spring { target: 6.0, stiffness: 450.0, damping: 75.0 };

/// Lowers it in 95 ms.
const RETURN: Spring = Spring { target: -0.6, stiffness: 430.0, damping: 32.0 };

#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub rest: f64,
    pub raised: f64,
    /// How many times faster than usual it rises.
    pub strength: f64,
    /// The lift's rate of change, in 1/s.
    rate: f64,
    /// One bit for each sixteenth of the coming tick, set while the button is down.
    held: u16,
}

impl Stroke {
    pub fn new(rest: f64, raised: f64) -> Self {
        Self { rest, raised, strength: 1.0, rate: 0.0, held: 0 }
    }

    pub fn hold(&mut self, from: Sixteenth, down: bool) {
        let later = u16::MAX << from.0;
        self.held = if down { self.held | later } else { self.held & !later };
    }

    /// Whether the button is down at the end of the coming tick.
    pub fn is_held(&self) -> bool {
        self.held >> (Sixteenth::COUNT - 1) == 1
    }

    pub fn finish_tick(&mut self) {
        self.hold(Sixteenth::FIRST, self.is_held());
    }

    pub fn stall(&mut self) {
        self.rate = 0.0;
    }

    /// Whether it stays against a stop for the whole tick.
    pub fn is_idle(&self, angle: f64) -> bool {
        (self.held == 0 && angle == self.rest) || (self.held == u16::MAX && angle == self.raised)
    }

    /// The angle that it reaches by the end of `sixteenth`, from `angle` at its start.
    pub fn step(&mut self, angle: f64, sixteenth: Sixteenth) -> f64 {
        let travel = self.raised - self.rest;
        if travel == 0.0 {
            return self.rest;
        }
        let spring =
            if self.held >> sixteenth.0 & 1 == 1 { COIL.quickened(self.strength) } else { RETURN };
        let lift = (angle - self.rest) / travel;
        let pull = spring.stiffness * (spring.target - lift) - spring.damping * self.rate;
        self.rate += pull * Sixteenth::SECONDS;
        let lift = lift + self.rate * Sixteenth::SECONDS;
        if (0.0..1.0).contains(&lift) {
            return self.rest + lift * travel;
        }
        self.stall();
        if lift < 0.0 { self.rest } else { self.raised }
    }
}
