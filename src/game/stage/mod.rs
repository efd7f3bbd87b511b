//! A table in motion, with what every game has of it: the parts, the balls and where they have been.

mod scene;

use std::collections::VecDeque;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;

pub use scene::{BallScene, PartScene, PartState, Readout, StageScene, TRAIL_TICKS};

use super::event::{Event, EventKind};
use crate::physics::{Ball, BallId, ContactKind, DT, MAX_SPEED, World};
use crate::table::{Part, PartKind, Table};

/// Ticks in one bar of the speed history.
const HISTORY_TICKS: u64 = 30;

/// How far ahead the predicted path runs, in ticks.
const PREDICTION_TICKS: u32 = 90;

/// The most bounces that are reported in one tick. A pile of balls makes hundreds.
const MOST_BOUNCES: usize = 4;

#[derive(Clone, Debug)]
struct Trail {
    ball: BallId,
    points: VecDeque<(DVec2, u64)>,
    /// How far the ball has turned.
    angle: f64,
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub table: Arc<Table>,
    pub world: World,
    /// How many ticks have run.
    pub tick: u64,
    /// Whether each part is in play.
    pub on: Vec<bool>,
    events: Vec<Event>,
    trails: Vec<Trail>,
    readout: Readout,
}

impl Stage {
    pub fn new(table: Arc<Table>) -> Self {
        let (world, (events, trails, readout)) = (table.world.clone(), Default::default());
        let on = table.parts.iter().map(|part| part.on).collect();
        Self { table, world, tick: 0, on, events, trails, readout }
    }

    /// Runs one tick. The readouts follow the ball `watched`.
    pub fn step(&mut self, watched: Option<BallId>) {
        self.world.tick();
        self.tick += 1;
        self.extend_trails();
        self.report_bounces();
        let history = &mut self.readout.history;
        if self.tick.is_multiple_of(HISTORY_TICKS) {
            history.copy_within(1.., 0);
            history[history.len() - 1] = 0.0;
        }
        self.read(watched);
    }

    /// Brings the readouts up to date now.
    pub fn read(&mut self, watched: Option<BallId>) {
        let Some(ball) = watched.and_then(|id| self.world.ball(id)) else {
            return (self.readout.speed, self.readout.spin) = (0.0, 0.0);
        };
        let readout = &mut self.readout;
        (readout.speed, readout.position, readout.spin) =
            (ball.velocity.length(), ball.position, ball.spin / TAU);
        if let Some(latest) = readout.history.last_mut() {
            *latest = latest.max(readout.speed as f32);
        }
    }

    pub fn clear_trail(&mut self, ball: BallId) {
        self.trails.retain(|trail| trail.ball != ball);
    }

    /// Adds a ball where it says, or else at the nearest place where it is inside nothing.
    pub fn place(&mut self, ball: Ball) -> Option<BallId> {
        let position = self.world.free_spot(&ball, self.table.area())?;
        Some(self.world.add_ball(ball.launched(position, ball.velocity)))
    }

    /// Takes a ball to a place, or as near as there is room, and sends it off. With none to take it
    /// adds one. Tells whether there was room.
    pub fn throw(&mut self, ball: Option<BallId>, from: DVec2, velocity: DVec2) -> bool {
        let (area, old) = (self.table.area(), ball.and_then(|id| self.world.ball(id)).copied());
        let from = from.clamp(area.min, area.max);
        let mut thrown = old.unwrap_or(self.table.ball).launched(from, velocity);
        (thrown.layer, thrown.spin) = (self.table.floor_at(from), 0.0);
        let Some(position) = self.room_for(&thrown, ball) else { return false };
        let thrown = thrown.launched(position, velocity.clamp_length_max(MAX_SPEED));
        match ball.and_then(|id| self.world.ball_mut(id)) {
            Some(ball) => *ball = thrown,
            None => _ = self.world.add_ball(thrown),
        }
        ball.into_iter().for_each(|id| self.clear_trail(id));
        self.report_at(EventKind::Thrown, position, velocity.length());
        true
    }

    /// The nearest place to a ball at which it is inside nothing. One that is being `moved` does not
    /// stand in its own way.
    pub fn room_for(&self, ball: &Ball, moved: Option<BallId>) -> Option<DVec2> {
        let mut others = self.world.clone();
        moved.into_iter().for_each(|id| _ = others.remove_ball(id));
        others.free_spot(ball, self.table.area())
    }

    /// Takes away one ball that has left the table, if any has.
    pub fn take_lost_ball(&mut self) -> Option<Ball> {
        let area = self.table.area();
        let id = self.world.balls().iter().find(|ball| !area.contains(ball.position))?.id;
        self.world.remove_ball(id)
    }

    /// Sets a magnet or a wind for the coming tick. One that pulses is off between its pulses.
    pub fn switch_field(&mut self, part: &Part, on: bool) {
        let PartKind::Field { field, pulse } = part.kind else { return };
        let on = on
            && pulse.is_none_or(|[acts, pauses]| (self.tick as f64 * DT) % (acts + pauses) < acts);
        if self.world.fields()[field.0].on != on {
            self.world.switch_field(field, on);
        }
    }

    fn extend_trails(&mut self) {
        let (world, tick) = (&self.world, self.tick);
        self.trails.retain(|trail| world.ball(trail.ball).is_some());
        for ball in world.balls() {
            let index = self
                .trails
                .binary_search_by_key(&ball.id, |trail| trail.ball)
                .unwrap_or_else(|index| {
                    self.trails.insert(
                        index,
                        Trail { ball: ball.id, points: VecDeque::new(), angle: 0.0 },
                    );
                    index
                });
            let trail = &mut self.trails[index];
            while trail.points.front().is_some_and(|point| point.1 + TRAIL_TICKS <= tick) {
                trail.points.pop_front();
            }
            // The bounces within the tick give the trail its sharp corners.
            let bounces = world
                .contacts()
                .iter()
                .filter(|c| c.ball == ball.id && c.kind == ContactKind::Impact);
            trail.points.extend(bounces.take(4).map(|contact| (contact.position, tick)));
            trail.points.push_back((ball.position, tick));
            trail.angle = (trail.angle + ball.spin * DT) % TAU;
        }
    }

    /// Reports something that happened at a place, with the speed of its impact.
    pub fn report_at(&mut self, kind: EventKind, place: DVec2, strength: f64) {
        self.events.push(Event { tick: self.tick, place, strength, kind });
    }

    /// Reports something that has no place of its own.
    pub fn report(&mut self, kind: EventKind) {
        self.report_at(kind, self.table.size / 2.0, 0.0);
    }

    /// What has happened since this was last asked.
    pub fn take_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.events.drain(..)
    }

    fn report_bounces(&mut self) {
        let impacts = self.world.contacts().iter().filter(|it| it.kind == ContactKind::Impact);
        self.events.extend(impacts.take(MOST_BOUNCES).map(|contact| Event {
            tick: self.tick,
            place: contact.position,
            strength: contact.speed,
            kind: EventKind::Bounce(self.table.owner(contact.with)),
        }));
    }

    /// The scene as far as every game shares it. `predict` adds each ball's path ahead.
    pub fn scene(&self, predict: bool) -> StageScene {
        let ball = |ball: &Ball| {
            let trail = self.trails.iter().find(|trail| trail.ball == ball.id);
            BallScene {
                id: ball.id,
                position: ball.position,
                velocity: ball.velocity,
                radius: ball.radius,
                layer: ball.layer,
                angle: trail.filter(|_| ball.spin != 0.0).map(|trail| trail.angle),
                captive: None,
                trail: trail.map_or(Vec::new(), |trail| trail.points.iter().copied().collect()),
            }
        };
        let part = |(part, &is_on)| PartScene { is_on, is_lit: false, state: self.state_of(part) };
        let paths = predict.then(|| self.world.predict(PREDICTION_TICKS, self.table.area()));
        StageScene {
            table: Arc::clone(&self.table),
            tick: self.tick,
            balls: self.world.balls().iter().map(ball).collect(),
            parts: self.table.parts.iter().zip(&self.on).map(part).collect(),
            paths: paths.unwrap_or_default(),
            readout: self.readout,
        }
    }

    fn state_of(&self, part: &Part) -> PartState {
        let world = &self.world;
        match part.kind {
            PartKind::Flipper { paddle, .. } | PartKind::Diverter { paddle, .. } => {
                let paddle = &world.paddles()[paddle.0];
                PartState::Flipper { angle: paddle.angle(), is_held: paddle.is_powered() }
            }
            PartKind::Rotor { paddle } => {
                PartState::Rotor { blades: world.paddles()[paddle.0].directions().collect() }
            }
            PartKind::MovingTarget { paddle, .. } => {
                PartState::Slider { end: world.paddles()[paddle.0].pivot }
            }
            PartKind::Field { field, .. } => PartState::Field { acts: world.fields()[field.0].on },
            _ if part.is_switched && !part.colliders().all(|it| world.is_enabled(it)) => {
                PartState::Down
            }
            _ => PartState::Still,
        }
    }
}
