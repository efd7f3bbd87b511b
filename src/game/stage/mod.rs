//! A table in motion, with what every game shows of it: the parts, the balls and their trails.

mod art;
mod moving;

use std::collections::VecDeque;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;

pub use art::{faded, figure};

use crate::game::scene::{Art, BallView, Board, Figure, Mark, Readout, Scene, TRAIL_TICKS};
use crate::physics::{Ball, BallId, ContactKind, DT, Layer, World};
use crate::table::{Part, PartKind, Table};

/// Ticks in one bar of the speed history.
const HISTORY_TICKS: u64 = 30;

/// How far ahead the predicted path runs, in ticks.
const PREDICTION_TICKS: u32 = 90;

/// Only the newest balls leave a trail or show their path. More would hide the table.
const MOST_TRAILS: usize = 6;

const PATH_COLOR: [u8; 3] = [215, 215, 135];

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
    /// Whether each part is in play. One that is not is not drawn.
    pub on: Vec<bool>,
    art: Arc<Art>,
    trails: Vec<Trail>,
    readout: Readout,
}

impl Stage {
    pub fn new(table: Arc<Table>) -> Self {
        let (world, art) = (table.world.clone(), Arc::new(art::draw(&table)));
        let on = table.parts.iter().map(|part| part.on).collect();
        Self { table, world, tick: 0, on, art, trails: Vec::new(), readout: Readout::default() }
    }

    /// Adds to the picture of what never moves. The marks must follow from the table alone, since
    /// they do not change the art's revision.
    pub fn decorate(&mut self, marks: Vec<Mark>) {
        Arc::make_mut(&mut self.art).marks.extend(marks);
    }

    /// Runs one tick. The readouts follow the ball `watched`.
    pub fn step(&mut self, watched: Option<BallId>) {
        self.world.tick();
        self.tick += 1;
        self.extend_trails();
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

    /// The scene as far as every game shares it. `predict` adds each ball's path ahead.
    pub fn scene(&self, board: Board, predict: bool) -> Scene {
        let mut marks = Vec::with_capacity(32);
        let untrailed = self.world.balls().len().saturating_sub(MOST_TRAILS);
        if predict {
            let paths = self.world.predict(PREDICTION_TICKS, self.table.area());
            for path in &paths[untrailed..] {
                // Every other tick, counted from the game's start so that the dots stand still.
                let dots = path.iter().skip((self.tick % 2) as usize).step_by(2);
                marks.extend(dots.map(|&point| Mark::new(Figure::Dot(point), PATH_COLOR)));
            }
        }
        moving::draw(self, &mut marks);
        let view = |(index, ball): (usize, &Ball)| {
            let trail = self.trails.iter().find(|trail| trail.ball == ball.id);
            let shown = trail.filter(|_| index >= untrailed);
            BallView {
                position: ball.position,
                velocity: if index >= untrailed { ball.velocity } else { DVec2::ZERO },
                radius: ball.radius * if ball.layer == Layer::Raised { 1.3 } else { 1.0 },
                color: self.table.colors.ball,
                spot: trail
                    .filter(|_| ball.spin != 0.0)
                    .map(|trail| DVec2::from_angle(trail.angle)),
                trail: shown
                    .map(|trail| trail.points.iter().copied().collect())
                    .unwrap_or_default(),
            }
        };
        let balls = self.world.balls().iter().enumerate().map(view).collect();
        let (art, labels) = (Arc::clone(&self.art), Vec::with_capacity(32));
        Scene {
            art,
            marks,
            labels,
            balls,
            tick: self.tick,
            jolt: (0, 0),
            readout: self.readout,
            board,
        }
    }
}
