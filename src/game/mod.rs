//! One running game: timed controls in, scenes out.
//!
//! A game is a pure function of its table, its seed and its controls. Only [`Clock`] knows about
//! real time.

mod clock;
pub mod pinball;
pub mod sandbox;
pub mod scene;
pub mod squash;
pub mod stage;

use std::collections::VecDeque;
use std::sync::Arc;

pub use clock::{Clock, Pace};

use self::pinball::{Autopilot, Pinball};
use self::sandbox::Sandbox;
use self::scene::Scene;
use self::squash::{Seat, Squash};
use self::stage::Stage;
use crate::physics::{Ball, Sixteenth};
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

/// How a game is to be played.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: u64,
    /// If there are any, these replace the table's balls, and none is served or searched for.
    pub loose_balls: Vec<Ball>,
    pub pinball: pinball::Format,
    pub squash: squash::Format,
}

/// Something that a player does. One that is meant for another kind of game does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Pinball(pinball::Control),
    Squash(Seat, squash::Control),
    Sandbox(sandbox::Control),
}

#[derive(Clone, Debug)]
pub enum Play {
    Pinball(Box<Pinball>),
    Squash(Box<Squash>),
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
        let (seed, balls) = (options.seed, &options.loose_balls);
        let play = match table.mode {
            Mode::Pinball => {
                Play::Pinball(Box::new(Pinball::new(table, options.pinball, seed, balls)))
            }
            Mode::Squash => Play::Squash(Box::new(Squash::new(table, options.squash, seed, balls))),
            Mode::Sandbox => Play::Sandbox(Box::new(Sandbox::new(table, seed, balls))),
        };
        Self { play, autopilot: None, seed, tick: 0, pending: VecDeque::new() }
    }

    /// Hands the controls to the computer, or takes them back with nothing held.
    pub fn set_autopilot(&mut self, on: bool) {
        self.autopilot = on.then(|| Autopilot::new(!self.seed, DEMO_TIMING_ERROR));
        match &mut self.play {
            Play::Pinball(pinball) => pinball.let_go(),
            Play::Squash(squash) => squash.set_autopilot(on),
            Play::Sandbox(_) => {}
        }
    }

    /// Puts a name on a squash player.
    pub fn name_player(&mut self, seat: Seat, name: &str) {
        if let Play::Squash(squash) = &mut self.play {
            squash.set_name(seat, name);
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
            let sixteenths = at.0.saturating_sub(start.0);
            match (&mut self.play, control) {
                (Play::Pinball(pinball), Control::Pinball(control)) => {
                    pinball.control(Sixteenth::split(sixteenths).1, control)
                }
                (Play::Squash(squash), Control::Squash(seat, control)) => {
                    squash.control(seat, control, sixteenths as f64 * Sixteenth::SECONDS)
                }
                _ => {}
            }
        }
        match (&mut self.play, &mut self.autopilot) {
            (Play::Pinball(pinball), autopilot) => {
                if let Some(autopilot) = autopilot {
                    autopilot.play(pinball);
                }
                pinball.tick();
            }
            (Play::Squash(squash), _) => squash.tick(),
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
            Play::Squash(squash) => squash.stage(),
            Play::Sandbox(sandbox) => sandbox.stage(),
        }
    }

    pub fn table(&self) -> &Arc<Table> {
        &self.stage().table
    }

    pub fn is_over(&self) -> bool {
        match &self.play {
            Play::Pinball(pinball) => pinball.is_over(),
            Play::Squash(squash) => squash.is_over(),
            Play::Sandbox(_) => false,
        }
    }

    /// Whether it keeps a score, has begun, and is not over.
    pub fn is_under_way(&self) -> bool {
        match &self.play {
            Play::Pinball(pinball) => pinball.is_under_way(),
            Play::Squash(squash) => squash.is_under_way(),
            Play::Sandbox(_) => false,
        }
    }

    /// Whether ticks would change nothing until a control comes.
    pub fn is_frozen(&self) -> bool {
        matches!(&self.play, Play::Sandbox(sandbox) if sandbox.is_frozen())
    }

    /// With `predict`, it shows where each ball will go.
    pub fn scene(&self, predict: bool) -> Scene {
        match &self.play {
            Play::Pinball(pinball) => pinball.scene(predict),
            Play::Squash(squash) => squash.scene(predict),
            Play::Sandbox(sandbox) => sandbox.scene(predict),
        }
    }
}
