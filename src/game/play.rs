//! The state of a game of any kind, at one tick.

use std::sync::Arc;

use super::control::{Author, Control, TimedControl};
use super::event::Event;
use super::header::Header;
use super::pinball::Pinball;
use super::sandbox::Sandbox;
use super::scene::{ModeScene, Scene};
use super::squash::Squash;
use super::stage::Stage;
use crate::table::{Mode, Table};

#[derive(Clone, Debug)]
pub enum Play {
    Pinball(Box<Pinball>),
    Squash(Box<Squash>),
    Sandbox(Box<Sandbox>),
}

/// It knows nothing of who plans its controls, so a copy of it is a whole keyframe.
#[derive(Clone, Debug)]
pub struct Game {
    play: Play,
    tick: u64,
    is_autopiloted: bool,
}

impl Game {
    pub(super) fn new(Header { table, options, seed }: &Header) -> Self {
        let (table, balls) = (Arc::clone(table), &options.loose_balls);
        let play = match table.mode {
            Mode::Pinball if options.is_traced => {
                Play::Pinball(Pinball::traced(table, options.pinball, *seed).into())
            }
            Mode::Pinball => {
                let pinball = Pinball::new(table, options.pinball, *seed, balls);
                Play::Pinball(pinball.with_twist(options.twist).into())
            }
            Mode::Squash => {
                let squash = Squash::new(table, options.squash, *seed, balls);
                Play::Squash(squash.with_handicap(options.handicap).into())
            }
            Mode::Sandbox => Play::Sandbox(Sandbox::new(table, *seed, balls).into()),
        };
        let mut game = Self { play, tick: 0, is_autopiloted: false };
        game.set_autopilot(options.autopilot);
        game
    }

    /// Takes a control that falls within the coming tick.
    pub(super) fn apply(&mut self, TimedControl { at, control, author }: TimedControl) {
        match (&mut self.play, control) {
            (_, Control::Autopilot(on)) => self.set_autopilot(on),
            (Play::Pinball(pinball), Control::Pinball(control)) => {
                pinball.control(at.sixteenth(), control);
            }
            // A person cannot work the computer's seat.
            (Play::Squash(squash), Control::Squash(seat, control))
                if author == Author::Computer || squash.is_person(seat) =>
            {
                squash.control(seat, control, at.delay());
            }
            (Play::Sandbox(sandbox), Control::Sandbox(control)) => sandbox.control(control),
            (play, Control::Throw { from, velocity }) => {
                let (from, velocity) = (from.as_dvec2(), velocity.as_dvec2());
                match play {
                    Play::Pinball(pinball) => pinball.throw_from(from, velocity),
                    Play::Squash(squash) => squash.throw_from(from, velocity),
                    Play::Sandbox(sandbox) => sandbox.throw_from(from, velocity),
                }
            }
            (Play::Pinball(pinball), Control::StartGoal(goal)) => pinball.force_goal(goal),
            _ => {}
        }
    }

    fn set_autopilot(&mut self, on: bool) {
        self.is_autopiloted = on;
        match &mut self.play {
            Play::Pinball(pinball) => pinball.let_go(),
            Play::Squash(squash) => squash.set_autopilot(on),
            Play::Sandbox(_) => {}
        }
    }

    /// Runs one tick.
    pub(super) fn tick(&mut self) {
        match &mut self.play {
            Play::Pinball(pinball) => pinball.tick(),
            Play::Squash(squash) => squash.tick(),
            Play::Sandbox(sandbox) => sandbox.tick(),
        }
        self.tick += 1;
    }

    /// What has happened since this was last asked.
    pub(super) fn take_events(&mut self) -> std::vec::Drain<'_, Event> {
        match &mut self.play {
            Play::Pinball(pinball) => pinball.take_events(),
            Play::Squash(squash) => squash.take_events(),
            Play::Sandbox(sandbox) => sandbox.take_events(),
        }
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.tick
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn pinball(&self) -> Option<&Pinball> {
        if let Play::Pinball(pinball) = &self.play { Some(pinball) } else { None }
    }

    /// One number for how it has gone: the best pinball player's points, or the first seat's.
    pub fn score(&self) -> u64 {
        match &self.play {
            Play::Pinball(it) => it.players().iter().map(|player| player.score).max().unwrap_or(0),
            Play::Squash(it) => it.points().max(it.score().points[0].into()),
            Play::Sandbox(_) => 0,
        }
    }

    pub fn squash(&self) -> Option<&Squash> {
        if let Play::Squash(squash) = &self.play { Some(squash) } else { None }
    }

    pub fn stage(&self) -> &Stage {
        match &self.play {
            Play::Pinball(pinball) => pinball.stage(),
            Play::Squash(squash) => squash.stage(),
            Play::Sandbox(sandbox) => sandbox.stage(),
        }
    }

    pub fn is_autopiloted(&self) -> bool {
        self.is_autopiloted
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

    pub fn table(&self) -> &Arc<Table> {
        &self.stage().table
    }

    /// With `predict`, it says where each ball will go.
    pub fn scene(&self, predict: bool) -> Scene {
        let mut stage = self.stage().scene(predict);
        let mode = match &self.play {
            Play::Pinball(pinball) => ModeScene::Pinball(pinball.scene(&mut stage).into()),
            Play::Squash(squash) => ModeScene::Squash(squash.scene().into()),
            Play::Sandbox(sandbox) => ModeScene::Sandbox(sandbox.scene()),
        };
        Scene { stage, mode }
    }
}
