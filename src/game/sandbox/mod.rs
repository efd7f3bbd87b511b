//! Balls to throw about, with the laws of physics on keys.

mod control;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::DVec2;

pub use control::{Control, show_off};

use crate::game::stage::Stage;
use crate::game::{Event, EventKind, Random};
use crate::physics::{Ball, BallId, Medium};
use crate::table::{Part, Table};

/// No more balls than this can be added.
const MOST_BALLS: usize = 40;

/// A throw's velocity is this many times the distance that it moves the ball.
const THROW: f64 = 2.0;

/// One step of the crosshair, as a share of the table's width.
const AIM_STEP: f64 = 0.04;

/// What each dial steps through. The first setting is the table's own.
const GRAVITIES: [f64; 5] = [1.0, 3.0, 0.0, 0.2, -1.0];
const BOUNCES: [Option<f64>; 4] = [None, Some(1.0), Some(0.6), Some(0.2)];
const SPINS: [f64; 3] = [0.0, 25.0, -25.0];

/// What makes spin tell, on a table that names none of it.
const SPIN_FRICTION: f64 = 0.25;
const SPIN_MAGNUS: f64 = 0.045;
const SPIN_DRAG: f64 = 0.997;

/// Where the crosshair and the dials stand, for a view to show.
#[derive(Clone, Copy, Debug)]
pub struct SandboxScene {
    pub aim: Option<DVec2>,
    /// In rad/s, clockwise.
    pub spin: f64,
    pub gravity: f64,
    pub bounce: f64,
    /// Whether they are on; unset if the table has none.
    pub wind: Option<bool>,
    pub magnet: Option<bool>,
    pub is_frozen: bool,
}

/// A few settings, which one key steps through round and round.
#[derive(Clone, Copy, Debug)]
struct Dial<T: 'static> {
    settings: &'static [T],
    place: usize,
}

impl<T: Copy> Dial<T> {
    fn new(settings: &'static [T]) -> Self {
        Self { settings, place: 0 }
    }

    fn turn(&mut self) {
        self.place = (self.place + 1) % self.settings.len();
    }

    fn setting(&self) -> T {
        self.settings[self.place]
    }
}

#[derive(Clone, Debug)]
pub struct Sandbox {
    stage: Stage,
    rng: Random,
    /// Whether the balls were given from outside, and so are not replaced.
    loose: bool,
    /// The first balls as they began, by [`BallId`]. Any later one is like the table's own.
    originals: Vec<Ball>,
    aim: Option<DVec2>,
    frozen: bool,
    /// A multiple of the table's own.
    gravity: Dial<f64>,
    /// A restitution in place of the ball's own.
    bounce: Dial<Option<f64>>,
    /// In rad/s, clockwise.
    spin: Dial<f64>,
}

impl Sandbox {
    /// If there are any `loose_balls`, they replace the table's.
    pub fn new(table: Arc<Table>, seed: u64, loose_balls: &[Ball]) -> Self {
        let captives = table.parts.iter().filter(|part| part.on).filter_map(Part::captive);
        let own = std::iter::once(table.ball).chain(captives);
        let loose = !loose_balls.is_empty();
        let originals: Vec<Ball> = if loose { loose_balls.to_vec() } else { own.collect() };
        let mut stage = Stage::new(table);
        for &ball in &originals {
            stage.world.add_ball(ball);
        }
        stage.read(Some(BallId(0)));
        Self {
            stage,
            rng: Random::new(seed),
            loose,
            originals,
            aim: None,
            frozen: false,
            gravity: Dial::new(&GRAVITIES),
            bounce: Dial::new(&BOUNCES),
            spin: Dial::new(&SPINS),
        }
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn is_frozen(&self) -> bool {
        self.frozen
    }

    fn first_ball(&self) -> Option<BallId> {
        self.stage.world.balls().first().map(|ball| ball.id)
    }

    pub fn tick(&mut self) {
        if !self.frozen {
            self.step();
        }
    }

    fn step(&mut self) {
        self.stage.step(self.first_ball());
        self.work_fields();
        while self.stage.take_lost_ball().is_some() {}
        if self.first_ball().is_none() && !self.loose {
            self.stage.place(self.stage.table.ball);
            self.apply_dials();
        }
    }

    pub fn control(&mut self, control: Control) {
        let size = self.stage.table.size;
        let aim = self.aim.unwrap_or(size * DVec2::new(0.5, 0.25));
        match control {
            Control::Throw(to) => self.throw(to),
            Control::Aim(steps) => {
                self.aim = Some((aim + steps * size.x * AIM_STEP).clamp(DVec2::ZERO, size))
            }
            Control::ThrowAtAim => {
                self.aim = Some(aim);
                self.throw(aim);
            }
            Control::ThrowAnywhere => {
                let to = DVec2::new(self.rng.fraction(), self.rng.fraction() * 0.6) * size;
                self.throw(to);
            }
            Control::AddBall => self.add_ball(aim),
            Control::Reset => {
                *self = Self::new(Arc::clone(&self.stage.table), self.rng.bits(), &[])
            }
            Control::Spin => {
                self.spin.turn();
                let spin = self.spin.setting();
                self.stage.world.balls_mut().iter_mut().for_each(|ball| ball.spin = spin);
            }
            Control::Gravity => self.gravity.turn(),
            Control::Bounce => self.bounce.turn(),
            Control::Wind => self.switch_fields("wind"),
            Control::Magnet => self.switch_fields("magnet"),
            Control::Freeze => self.frozen = !self.frozen,
            Control::Step => {
                self.frozen = true;
                self.step();
            }
        }
        if matches!(control, Control::Spin | Control::Gravity | Control::Bounce | Control::AddBall)
        {
            self.apply_dials();
        }
        self.stage.read(self.first_ball());
    }

    /// Throws the first ball as a table's author does.
    pub fn throw_from(&mut self, from: DVec2, velocity: DVec2) {
        self.stage.throw(self.first_ball(), from, velocity);
    }

    fn throw(&mut self, to: DVec2) {
        let Some(&ball) = self.stage.world.balls().first() else { return };
        let area = self.stage.table.area();
        let to = to.clamp(area.min, area.max);
        let Some(position) = self.stage.room_for(&ball.launched(to, DVec2::ZERO), Some(ball.id))
        else {
            return;
        };
        let thrown = &mut self.stage.world.balls_mut()[0];
        *thrown = ball.launched(position, (to - ball.position) * THROW);
        thrown.spin = self.spin.setting();
        let speed = thrown.velocity.length();
        self.stage.clear_trail(ball.id);
        self.stage.report_at(EventKind::Thrown, position, speed);
    }

    /// The new ball has a size of its own, and a mass in proportion to its area.
    fn add_ball(&mut self, at: DVec2) {
        if self.stage.world.balls().len() >= MOST_BALLS {
            return;
        }
        let table = &self.stage.table;
        let scale = 0.8 + self.rng.fraction();
        let velocity =
            DVec2::from_angle(self.rng.fraction() * std::f64::consts::TAU) * table.size.x * 0.3;
        let mut ball = table.ball.launched(at, velocity);
        (ball.radius, ball.mass) = (ball.radius * scale, ball.mass * scale * scale);
        ball.spin = self.spin.setting();
        if self.stage.place(ball).is_some() {
            self.stage.report_at(EventKind::BallAdded, at, velocity.length());
        }
    }

    fn apply_dials(&mut self) {
        let own = self.stage.table.world.medium();
        let spinning = self.spin.setting() != 0.0;
        let gravity = own.gravity * self.gravity.setting();
        self.stage.world.set_medium(if spinning && own.magnus == 0.0 {
            Medium { gravity, magnus: SPIN_MAGNUS, spin_drag: SPIN_DRAG, ..own }
        } else {
            Medium { gravity, ..own }
        });
        let bounce = self.bounce.setting();
        for each in self.stage.world.balls_mut() {
            let ball = self.originals.get(each.id.0 as usize).unwrap_or(&self.stage.table.ball);
            each.friction =
                if spinning && ball.friction == 0.0 { SPIN_FRICTION } else { ball.friction };
            each.restitution = bounce.unwrap_or(ball.restitution);
            each.damping = if bounce.is_some() { 1.0 } else { ball.damping };
        }
    }

    /// Whether the fields that are this `element` are switched on, if there are any.
    fn fields_on(&self, element: &str) -> Option<bool> {
        let switches = self
            .stage
            .table
            .parts
            .iter()
            .zip(&self.stage.on)
            .filter(|(part, _)| part.element == element);
        switches.map(|(_, &on)| on).reduce(|a, b| a || b)
    }

    fn switch_fields(&mut self, element: &str) {
        let on = self.fields_on(element) != Some(true);
        for (part, switch) in self.stage.table.parts.iter().zip(&mut self.stage.on) {
            if part.element == element {
                *switch = on;
            }
        }
        self.work_fields();
    }

    fn work_fields(&mut self) {
        for (id, part) in Arc::clone(&self.stage.table).each_part() {
            self.stage.switch_field(part, self.stage.on[id.0]);
        }
    }

    pub fn take_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.stage.take_events()
    }

    pub fn scene(&self) -> SandboxScene {
        let world = &self.stage.world;
        SandboxScene {
            aim: self.aim,
            spin: self.spin.setting(),
            gravity: world.medium().gravity,
            bounce: world.balls().first().map_or(0.0, |ball| ball.restitution * ball.damping),
            wind: self.fields_on("wind"),
            magnet: self.fields_on("magnet"),
            is_frozen: self.frozen,
        }
    }
}
