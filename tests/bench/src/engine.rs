//! What the benchmarks need of a physics engine.

use carom::bench::{PaddleId, Sixteenth, World};
use glam::DVec2;

use crate::rapier::{Rapier, Tuning};
use crate::scene::Scene;

pub trait Engine {
    /// Runs one tick with the flippers' button down or up.
    fn step(&mut self, flippers_up: bool);
    /// The first ball's position and velocity.
    fn ball(&self) -> (DVec2, DVec2);
    /// The first flipper's angle.
    fn flipper_angle(&self) -> f64;
}

pub type Maker = fn(&Scene) -> Box<dyn Engine>;

pub const ENGINES: [(&str, Maker); 3] = [
    ("carom", |scene| Box::new(scene.world())),
    ("rapier, stock", |scene| Box::new(Rapier::new(scene, Tuning::Stock))),
    ("rapier, tuned", |scene| Box::new(Rapier::new(scene, Tuning::Tuned))),
];

impl Engine for World {
    fn step(&mut self, flippers_up: bool) {
        for paddle in 0..self.paddles().len() {
            self.power(PaddleId(paddle), Sixteenth::FIRST, flippers_up);
        }
        self.tick();
    }

    fn ball(&self) -> (DVec2, DVec2) {
        (self.balls()[0].position, self.balls()[0].velocity)
    }

    fn flipper_angle(&self) -> f64 {
        self.paddles()[0].angle()
    }
}
