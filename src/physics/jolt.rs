//! How the table moves while it is shoved.

use glam::DVec2;

use super::impulse::Motion;

#[derive(Clone, Copy, Debug, Default)]
pub struct Jolt {
    /// Zero while the table stands still.
    pub velocity: DVec2,
    /// The ticks that it has lasted, and will last in all. Zero while the table stands still.
    pub age: u32,
    pub ticks: u32,
}

impl Jolt {
    /// `surface` as it moves with the table, if its `normal` faces the shove.
    #[inline]
    pub fn carry(&self, mut surface: Motion, normal: DVec2) -> Motion {
        if self.velocity.dot(normal) > 0.0 {
            surface.velocity += self.velocity;
        }
        surface
    }
}
