//! One running game: timed controls in, scenes out.
//!
//! A game is a pure function of its table, its seed and its controls. Only [`Clock`] knows about
//! real time.

mod clock;

use std::collections::VecDeque;
use std::sync::Arc;

pub use clock::{Clock, Pace};

use crate::physics::Sixteenth;
pub use crate::pinball::Options;
use crate::pinball::{self, Autopilot, Pinball};
use crate::sandbox::{self, Sandbox};
use crate::scene::Scene;
use crate::stage::Stage;
use crate::table::{Mode, Table};

/// The timing error of the autopilot in a demo, in seconds: a very good player's.
const DEMO_TIMING_ERROR: f64 = 0.008;

/// A time in a game, in sixteenths of a tick since it began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub u64);

impl Moment {
    pub fn at_tick(tick: u64) -> Self {
        Self(tick.saturating_mul(Sixteenth::COUNT.into()))
    }
}

/// Something that a player does. One that is meant for another kind of game does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Pinball(pinball::Control),
    Sandbox(sandbox::Control),
}

#[derive(Clone, Debug)]
pub enum Play {
    Pinball(Box<Pinball>),
    Sandbox(Box<Sandbox>),
}

#[derive(Clone, Debug)]
pub struct Game {
    play: Play,
    /// Set while the computer plays.
    autopilot: Option<Autopilot>,
    seed: u64,
    tick: u64,
    /// In order of time.
    pending: VecDeque<(Moment, Control)>,
}

impl Game {
    pub fn new(table: Arc<Table>, options: &Options) -> Self {
        let play = match table.mode {
            Mode::Pinball => Play::Pinball(Box::new(Pinball::new(table, options))),
            Mode::Sandbox => {
                Play::Sandbox(Box::new(Sandbox::new(table, options.seed, &options.loose_balls)))
            }
        };
        Self { play, autopilot: None, seed: options.seed, tick: 0, pending: VecDeque::new() }
    }

    /// Hands the controls to the computer, or takes them back with nothing held.
    pub fn set_autopilot(&mut self, on: bool) {
        self.autopilot = on.then(|| Autopilot::new(!self.seed, DEMO_TIMING_ERROR));
        if let Play::Pinball(pinball) = &mut self.play {
            pinball.let_go();
        }
    }

    /// Books a control. One whose moment has passed acts at the start of the next tick.
    pub fn control(&mut self, at: Moment, control: Control) {
        if let (Play::Sandbox(sandbox), Control::Sandbox(control)) = (&mut self.play, control) {
            // Nothing in the sandbox is finer than a tick, and a frozen one runs none.
            return sandbox.control(control);
        }
        let place = self.pending.partition_point(|booked| booked.0 <= at);
        self.pending.insert(place, (at, control));
    }

    pub fn tick(&mut self) {
        let (start, end) = (Moment::at_tick(self.tick), Moment::at_tick(self.tick + 1));
        while let Some((at, control)) = self.pending.pop_front_if(|booked| booked.0 < end) {
            let sixteenth = Sixteenth::split(at.max(start).0).1;
            if let (Play::Pinball(pinball), Control::Pinball(control)) = (&mut self.play, control) {
                pinball.control(sixteenth, control);
            }
        }
        match (&mut self.play, &mut self.autopilot) {
            (Play::Pinball(pinball), autopilot) => {
                if let Some(autopilot) = autopilot {
                    autopilot.play(pinball);
                }
                pinball.tick();
            }
            (Play::Sandbox(sandbox), autopilot) => {
                if autopilot.is_some() {
                    sandbox.play_by_itself();
                }
                sandbox.tick();
            }
        }
        self.tick += 1;
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.tick
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn stage(&self) -> &Stage {
        match &self.play {
            Play::Pinball(pinball) => pinball.stage(),
            Play::Sandbox(sandbox) => sandbox.stage(),
        }
    }

    pub fn table(&self) -> &Arc<Table> {
        &self.stage().table
    }

    pub fn is_over(&self) -> bool {
        matches!(&self.play, Play::Pinball(pinball) if pinball.is_over())
    }

    /// Whether it keeps a score, has begun, and is not over.
    pub fn is_under_way(&self) -> bool {
        matches!(&self.play, Play::Pinball(pinball) if pinball.is_under_way())
    }

    /// Whether ticks would change nothing until a control comes.
    pub fn is_frozen(&self) -> bool {
        matches!(&self.play, Play::Sandbox(sandbox) if sandbox.is_frozen())
    }

    /// With `predict`, it shows where each ball will go.
    pub fn scene(&self, predict: bool) -> Scene {
        match &self.play {
            Play::Pinball(pinball) => pinball.scene(predict),
            Play::Sandbox(sandbox) => sandbox.scene(predict),
        }
    }
}
