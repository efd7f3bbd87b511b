//! The motor that carries a blade to and fro along a straight track.

use glam::DVec2;

use super::DT;

/// A blade that is nearer to the end of its track than this share of a tick's travel has arrived.
const ARRIVED: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Slide {
    /// The ends of the pivot's track. It is heading for the second.
    pub ends: [DVec2; 2],
    /// In units/s.
    pub speed: f64,
    pub on: bool,
}

impl Slide {
    /// The velocity for the coming tick of a pivot that is now `at` a place on the track. It turns
    /// round only between ticks, so its path within each is straight.
    pub fn velocity(&mut self, at: DVec2) -> DVec2 {
        if !self.on {
            return DVec2::ZERO;
        }
        if at.distance(self.ends[1]) <= ARRIVED * self.speed * DT {
            self.turn_back();
        }
        ((self.ends[1] - at) / DT).clamp_length_max(self.speed)
    }

    pub fn turn_back(&mut self) {
        self.ends.reverse();
    }
}
