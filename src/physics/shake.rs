//! A shove of the whole table.
//!
//! For a few ticks every surface that faces the shove moves into the balls. The table goes so
//! short a way that its shapes stay where they are: a surface strikes a ball across the gap that it
//! would have closed by then. It eases back too slowly to matter. A ball that meets nothing keeps
//! its path.

use glam::DVec2;

use super::impact::bounce;
use super::impulse::Motion;
use super::jolt::Jolt;
use super::{Body, ContactKind, DT, World};

impl World {
    /// Moves the table at `velocity` for the next `ticks`. It must go no farther than a ball's
    /// radius in that time.
    pub fn jolt(&mut self, velocity: DVec2, ticks: u32) {
        self.wake();
        self.jolt = Jolt { velocity, age: 0, ticks };
    }

    /// Moves the table on by a tick, and strikes the balls that are in its way.
    #[cold]
    pub(super) fn shake(&mut self) {
        if self.jolt.age == self.jolt.ticks {
            self.jolt = Jolt::default();
            return;
        }
        self.jolt.age += 1;
        let travel = self.jolt.velocity * f64::from(self.jolt.age) * DT;
        for index in 0..self.balls.len() {
            self.find_touches(index, travel.length(), 0.0);
            for touch in 0..self.touches.len() {
                let touch = self.touches[touch];
                let (ball, normal) = (&mut self.balls[index], touch.joint.normal);
                let mut surface = self.jolt.carry(touch.surface, normal);
                let approach = -touch.joint.opening(&Motion::of_ball(ball), &surface);
                let reach = travel.dot(normal);
                if reach <= touch.gap.max(0.0) || approach <= ball.track.rest_speed {
                    continue;
                }
                let material = match touch.body {
                    Body::Collider(id) => {
                        self.grid.colliders[id.0].blocks(&ball.still(), ball.layer)
                    }
                    Body::Paddle(id) => Some(&self.paddles[id.0].material),
                    Body::Ball(_) => None,
                };
                let Some(material) = material else { continue };
                bounce(ball, &mut surface, &touch.joint, material, self.medium.gravity);
                self.report(index, touch.body, ContactKind::Impact, approach);
            }
        }
    }
}
