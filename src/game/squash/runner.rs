//! A player's legs and arm.

use super::racket::ARMED;
use super::{Control, Shot, Way};
use crate::physics::DT;
use crate::table::Court;

/// How long a player is rooted after a swing that missed, and after one that hit.
const MISS: f64 = 0.4;
pub const FOLLOW_THROUGH: f64 = 0.25;

/// Seconds from standing to top speed. Stopping is at once, since a key is too blunt to allow for
/// a slide.
pub const RUN_UP: f64 = 0.2;

/// A player is fresh for this much running in one rally, and spent after this much. So whoever
/// makes the other do the running wins a long rally.
const FRESH: f64 = 800.0;
const SPENT: f64 = 4000.0;

/// The share of their speed that a spent player has lost.
const FATIGUE: f64 = 0.5;

/// Nobody stands closer to a wall than this.
pub const ELBOW_ROOM: f64 = 35.0;

/// What the racket arm is doing. Ages are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arm {
    Ready,
    Armed { shot: Shot, age: f64 },
    Missed { shot: Shot, age: f64 },
    Struck { shot: Shot, age: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Runner {
    pub depth: f64,
    /// Towards the back wall, in units/s.
    pub velocity: f64,
    /// When fresh.
    pub top_speed: f64,
    /// The pace of its shots, as a share of a person's.
    pub power: f64,
    /// How far it has run in this rally.
    pub covered: f64,
    pub arm: Arm,
    /// The depth that it is making for.
    goal: Option<f64>,
    held: Option<Way>,
    /// Which way it was running when it braked at the mark.
    braked: Option<Way>,
}

impl Runner {
    pub fn new(depth: f64, top_speed: f64) -> Self {
        Self {
            depth,
            velocity: 0.0,
            top_speed,
            power: 1.0,
            covered: 0.0,
            arm: Arm::Ready,
            goal: None,
            held: None,
            braked: None,
        }
    }

    /// From 0, when fresh, to 1.
    pub fn tiredness(&self) -> f64 {
        ((self.covered - FRESH) / (SPENT - FRESH)).clamp(0.0, 1.0)
    }

    /// The share of its top speed that it has left.
    pub fn vigour(&self) -> f64 {
        1.0 - FATIGUE * self.tiredness()
    }

    /// How fast it can run now.
    pub fn speed(&self) -> f64 {
        self.top_speed * self.vigour()
    }

    /// Takes a control that comes `delay` seconds into the next tick.
    pub fn control(&mut self, court: &Court, control: Control, delay: f64) {
        match control {
            Control::Left => self.head(court, Way::Left),
            Control::Right => self.head(court, Way::Right),
            Control::Hold(way) => (self.held, self.goal, self.braked) = (way, None, None),
            Control::RunTo(depth) if depth.is_finite() => {
                (self.held, self.goal) = (None, Some(within(court, depth)));
            }
            Control::Stop | Control::RunTo(_) => (self.held, self.goal) = (None, None),
            Control::Swing(shot) if self.arm == Arm::Ready => {
                self.arm = Arm::Armed { shot, age: -delay };
                self.goal = None;
            }
            Control::Swing(_) => {}
        }
    }

    /// Runs for one tick. It brakes if that takes it over `mark`.
    pub fn run(&mut self, court: &Court, mark: Option<f64>) {
        self.braked = self.braked.filter(|_| mark == Some(self.depth));
        self.held.into_iter().for_each(|way| self.head(court, way));
        let Some(goal) = self.goal.filter(|&it| self.arm == Arm::Ready && it != self.depth) else {
            self.velocity = 0.0;
            return;
        };
        let heading = (goal - self.depth).signum();
        let speed = (self.velocity * heading).max(0.0) + self.top_speed * DT / RUN_UP;
        self.velocity = heading * speed.min(self.speed());
        let (from, stride) = (self.depth, self.velocity.abs() * DT);
        let reaches = |depth: f64| (depth - from) * heading <= stride;
        if let Some(mark) = mark.filter(|&mark| (mark - from) * heading > 0.0 && reaches(mark)) {
            self.stop_at(mark);
            self.braked = Some(if heading < 0.0 { Way::Left } else { Way::Right });
        } else if reaches(goal) {
            self.stop_at(goal);
        } else {
            self.depth += self.velocity * DT;
        }
        self.covered += (self.depth - from).abs();
    }

    /// A key that is still held must not carry the runner off the mark.
    fn head(&mut self, court: &Court, way: Way) {
        if self.braked != Some(way) {
            self.goal = Some(within(court, if way == Way::Left { 0.0 } else { court.length() }));
        }
    }

    pub fn stop_at(&mut self, depth: f64) {
        self.depth = depth;
        self.goal = None;
    }

    /// Walks to `depth` so as to be there in `ticks`, whatever the controls said.
    pub fn walk(&mut self, depth: f64, ticks: u32) {
        let left = depth - self.depth;
        let stride = (left.abs() / f64::from(ticks.max(1))).max(self.top_speed * DT);
        self.velocity = left.clamp(-stride, stride) / DT;
        self.depth += self.velocity * DT;
        self.goal = None;
    }

    /// Lets one tick pass for the arm.
    pub fn age_swing(&mut self) {
        self.arm = match self.arm {
            Arm::Armed { shot, age } if age + DT < ARMED => Arm::Armed { shot, age: age + DT },
            Arm::Armed { shot, .. } => Arm::Missed { shot, age: 0.0 },
            Arm::Missed { shot, age } if age + DT < MISS => Arm::Missed { shot, age: age + DT },
            Arm::Struck { shot, age } if age + DT < FOLLOW_THROUGH => {
                Arm::Struck { shot, age: age + DT }
            }
            _ => Arm::Ready,
        };
    }
}

/// The nearest depth at which a player can stand.
pub fn within(court: &Court, depth: f64) -> f64 {
    depth.clamp(ELBOW_ROOM, court.length() - ELBOW_ROOM)
}
