//! The rules and the mechanisms, on a bare table where the test moves the ball itself.

mod autopilot;
mod clocks;
mod hazards;
mod limits;
mod modes;
mod nudges;
mod parts;
mod rules;
mod toys;
mod turns;

use glam::DVec2;

use super::*;
use crate::game::EventKind;
use crate::physics::{Ball, Sixteenth, ticks};
use crate::table::Side;
use crate::testing::table;

/// No gravity, so the ball stays where it is put. Workers `a`, `b` and `c` lie along y = 100.
const BARE: &str = r#"
name = "Bare"
size = [1000, 1000]
[ball]
radius = 10
start = [500, 900]
[[lane]]
name = "a"
points = [[0, 100], [100, 100]]
score = 1
[[lane]]
name = "b"
points = [[100, 100], [200, 100]]
score = 10
[[lane]]
name = "c"
points = [[200, 100], [500, 100]]
letters = "XYZ"
change = true
score = 0
[[flipper]]
side = "left"
pivot = [800, 800]
length = 80
rest = 30
raised = -25
"#;

const A: f64 = 50.0;
const B: f64 = 150.0;
const XYZ: [f64; 3] = [250.0, 350.0, 450.0];

fn game_for(players: usize, more: &str) -> Pinball {
    Pinball::new(table(&format!("{BARE}{more}")), Format { players, ..Format::default() }, 0, &[])
}

fn game(more: &str) -> Pinball {
    game_for(1, more)
}

fn rule(when: &str, conditions: &[&str], actions: &[&str]) -> String {
    format!("[[rule]]\nwhen = {when:?}\nif = {conditions:?}\ndo = {actions:?}\n")
}

impl Pinball {
    /// Gives what happened in that time.
    fn run(&mut self, seconds: f64) -> Vec<EventKind> {
        self.take_events();
        (0..ticks(seconds)).for_each(|_| self.tick());
        self.events()
    }

    fn events(&mut self) -> Vec<EventKind> {
        self.take_events().map(|event| event.kind).collect()
    }

    /// Puts the first live ball somewhere, and runs one tick.
    fn throw(&mut self, from: [f64; 2], velocity: [f64; 2]) {
        let id = self.live_balls().next().unwrap().id;
        let ball = self.stage.world.ball_mut(id).unwrap();
        (ball.position, ball.velocity) = (from.into(), velocity.into());
        self.tick();
    }

    /// Sends the ball over the lanes' line at `x`, and stops it.
    fn cross(&mut self, x: f64) {
        self.throw([x, 105.0], [0.0, -600.0]);
        self.throw([600.0, 600.0], [0.0, 0.0]);
    }

    fn drain(&mut self) {
        self.throw([500.0, 999.0], [0.0, 600.0]);
    }

    fn lose_ball(&mut self) {
        self.drain();
        self.run(2.1);
    }

    fn score(&self) -> u64 {
        self.player().score
    }

    fn ball(&self) -> Ball {
        *self.live_balls().next().unwrap()
    }

    fn board(&self) -> PinballScene {
        self.scene(&mut self.stage.scene(false))
    }

    fn flip(&mut self, side: Side, down: bool) {
        self.control(Sixteenth::FIRST, Control::Flipper { side, down });
    }

    fn plunge(&mut self, seconds: f64) {
        self.control(Sixteenth::FIRST, Control::Plunger(Plunge::Pull));
        self.run(seconds);
        self.control(Sixteenth::FIRST, Control::Plunger(Plunge::Release));
    }
}
