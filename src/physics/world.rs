//! A world of balls and parts, as its owner sees it.

use std::sync::Arc;

use glam::DVec2;

use super::agenda::Agenda;
use super::crowd::Crowd;
use super::grid::Grid;
use super::jolt::Jolt;
use super::pile::Pile;
use super::tolerance::{CONTACT_BUDGET, PUSH_OUT_FROM, still_speed};
use super::touch::Touch;
use super::{Aabb, Ball, BallId, Body, Collider, ColliderId, Contact, Field, FieldId, MAX_SPEED};
use super::{Paddle, PaddleId, Sixteenth};

/// The effort at which a prediction stops. It is made for every frame.
const MOST_PREDICTION_EFFORT: u64 = 400_000;

/// What acts on every ball, wherever it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Medium {
    /// Downward acceleration, in units/s².
    pub gravity: f64,
    /// The share of its velocity that a ball keeps each tick.
    pub drag: f64,
    /// The share of its spin that a ball keeps each tick.
    pub spin_drag: f64,
    /// The Magnus effect: a ball's course turns at `magnus × spin` rad/s.
    pub magnus: f64,
    /// A ball ends each tick no faster than this, in units/s.
    pub max_speed: f64,
}

impl Default for Medium {
    /// Empty space.
    fn default() -> Self {
        Self { gravity: 0.0, drag: 1.0, spin_drag: 1.0, magnus: 0.0, max_speed: MAX_SPEED }
    }
}

/// Balls, and the parts that they move among. A clone shares the fixed geometry, so looking
/// ahead on a copy is cheap.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) medium: Medium,
    /// The speed that counts as standing still, in units/s.
    pub(super) still: f64,
    /// The tests made in this tick, or else in the last.
    pub(super) effort: u64,
    pub(super) jolt: Jolt,
    pub(super) grid: Arc<Grid>,
    pub(super) enabled: Vec<bool>,
    pub(super) paddles: Vec<Paddle>,
    pub(super) fields: Vec<Field>,
    pub(super) balls: Vec<Ball>,
    pub(super) contacts: Vec<Contact>,
    /// Ticks for which no ball has strayed.
    pub(super) calm_ticks: u32,
    pub(super) crowd: Crowd,
    pub(super) agenda: Agenda,
    pub(super) pile: Pile,
    pub(super) touches: Vec<Touch>,
    next_ball: BallId,
}

impl World {
    /// A world with no balls yet, laid out for balls of `ball_radius`. Larger ones work too.
    pub fn new(medium: Medium, colliders: Vec<Collider>, ball_radius: f64) -> Self {
        Self {
            medium,
            still: still_speed(ball_radius, medium.gravity),
            effort: 0,
            jolt: Jolt::default(),
            enabled: vec![true; colliders.len()],
            grid: Arc::new(Grid::new(colliders, ball_radius)),
            paddles: Vec::new(),
            fields: Vec::new(),
            balls: Vec::new(),
            contacts: Vec::new(),
            calm_ticks: 0,
            crowd: Crowd::default(),
            agenda: Agenda::default(),
            pile: Pile::default(),
            touches: Vec::new(),
            next_ball: BallId(0),
        }
    }

    /// This world, with its scale taken from a ball that is smaller than those it is laid out for.
    pub fn scaled_for(self, ball_radius: f64) -> Self {
        Self { still: still_speed(ball_radius, self.medium.gravity), ..self }
    }

    /// What acts on every ball.
    pub fn medium(&self) -> Medium {
        self.medium
    }

    /// Changes what acts on every ball.
    pub fn set_medium(&mut self, medium: Medium) {
        self.wake();
        self.medium = medium;
    }

    /// The fixed parts, by [`ColliderId`].
    pub fn colliders(&self) -> &[Collider] {
        &self.grid.colliders
    }

    /// Whether balls meet this collider. All start enabled.
    pub fn is_enabled(&self, collider: ColliderId) -> bool {
        self.enabled[collider.0]
    }

    /// Takes a collider out of play, or puts it back.
    pub fn set_enabled(&mut self, collider: ColliderId, enabled: bool) {
        self.wake();
        self.enabled[collider.0] = enabled;
    }

    /// Adds a flipper or a rotor.
    pub fn add_paddle(&mut self, paddle: Paddle) -> PaddleId {
        self.wake();
        self.paddles.push(paddle);
        PaddleId(self.paddles.len() - 1)
    }

    /// The flippers and rotors, by [`PaddleId`].
    pub fn paddles(&self) -> &[Paddle] {
        &self.paddles
    }

    /// Presses or releases a flipper's button from a moment in the next tick, or switches a motor.
    /// Changes within a tick must come in order.
    pub fn power(&mut self, paddle: PaddleId, from: Sixteenth, powered: bool) {
        self.paddles[paddle.0].power(from, powered);
    }

    /// Adds a magnet or a wind.
    pub fn add_field(&mut self, field: Field) -> FieldId {
        self.wake();
        self.fields.push(field);
        FieldId(self.fields.len() - 1)
    }

    /// The magnets and winds, by [`FieldId`].
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// Switches a field.
    pub fn switch_field(&mut self, field: FieldId, on: bool) {
        self.wake();
        self.fields[field.0].on = on;
    }

    /// Adds a ball. See [`Self::free_spot`] for one that might start inside something.
    pub fn add_ball(&mut self, ball: Ball) -> BallId {
        if ball.radius > self.grid.ball_radius {
            self.grid = Arc::new(Grid::new(self.grid.colliders.clone(), ball.radius));
        }
        let id = self.next_ball;
        self.next_ball.0 += 1;
        self.balls.push(Ball { id, track: Default::default(), ..ball });
        self.recount();
        id
    }

    /// Takes a ball out of the world.
    pub fn remove_ball(&mut self, id: BallId) -> Option<Ball> {
        let ball = self.balls.remove(self.index_of(id)?);
        self.recount();
        Some(ball)
    }

    /// The balls, oldest first.
    pub fn balls(&self) -> &[Ball] {
        &self.balls
    }

    /// The balls, to move or push between ticks. Their ids and radii must stay.
    pub fn balls_mut(&mut self) -> &mut [Ball] {
        self.wake();
        &mut self.balls
    }

    /// One ball, if it is still here.
    pub fn ball(&self, id: BallId) -> Option<&Ball> {
        Some(&self.balls[self.index_of(id)?])
    }

    /// One ball, as for [`Self::balls_mut`].
    pub fn ball_mut(&mut self, id: BallId) -> Option<&mut Ball> {
        let index = self.index_of(id)?;
        Some(&mut self.balls_mut()[index])
    }

    /// What the balls touched in the last tick.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// The part, or ball other than `except`, that `ball` is deepest inside, and how deep.
    pub fn deepest_overlap(&self, ball: &Ball, except: Option<BallId>) -> Option<(Body, f64)> {
        let (sweep, bounds) = (ball.still(), Aabb::around(ball.position, ball.radius));
        let fixed = self
            .grid
            .near(ball.position, bounds)
            .filter(|(id, collider)| {
                self.enabled[id.0] && collider.blocks(&sweep, ball.layer).is_some()
            })
            .map(|(id, collider)| {
                (Body::Collider(id), collider.shape.separation(ball.position).distance)
            });
        let paddles =
            self.paddles.iter().enumerate().filter(|(_, paddle)| {
                paddle.layer == ball.layer && paddle.bounds().overlaps(bounds)
            });
        let turning = paddles.flat_map(|(index, paddle)| {
            let distance = move |blade| paddle.separation(blade, ball.position, 0.0).distance;
            paddle.blades().map(move |blade| (Body::Paddle(PaddleId(index)), distance(blade)))
        });
        let others =
            self.balls.iter().filter(|other| Some(other.id) != except && ball.can_meet(other));
        let loose = others.map(|other| {
            (Body::Ball(other.id), other.position.distance(ball.position) - other.radius)
        });
        (fixed.chain(turning).chain(loose))
            .map(|(body, distance)| (body, ball.radius - distance))
            .filter(|&(_, depth)| depth > 0.0)
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// What a new `ball` would start inside. Touching does not count.
    pub fn obstacle(&self, ball: &Ball) -> Option<Body> {
        let (body, depth) = self.deepest_overlap(ball, None)?;
        (depth > ball.radius * PUSH_OUT_FROM).then_some(body)
    }

    /// The place nearest to a new `ball`, within `area`, where it is inside nothing.
    pub fn free_spot(&self, ball: &Ball, area: Aabb) -> Option<DVec2> {
        /// Rings of places to try, a quarter of a radius apart, and places on each ring.
        const RINGS: u32 = 200;
        const SPOKES: u32 = 24;
        let offsets = (1..=RINGS).flat_map(|ring| {
            (0..SPOKES).map(move |spoke| {
                let turn = std::f64::consts::TAU * f64::from(spoke) / f64::from(SPOKES);
                DVec2::from_angle(turn).rotate(DVec2::NEG_Y) * f64::from(ring) / 4.0
            })
        });
        std::iter::once(DVec2::ZERO)
            .chain(offsets)
            .map(|offset| ball.position + offset * ball.radius)
            .find(|&position| {
                area.contains(position) && self.obstacle(&Ball { position, ..*ball }).is_none()
            })
    }

    /// Where each ball will be after each of the next `ticks`, if no control changes. It runs the
    /// same physics on a copy. A path ends where its ball leaves `area`, or early in a crush.
    pub fn predict(&self, ticks: u32, area: Aabb) -> Vec<Vec<DVec2>> {
        let mut future = self.clone();
        let mut paths = vec![Vec::new(); self.balls.len()];
        let mut effort = 0;
        for _ in 0..ticks {
            if effort > MOST_PREDICTION_EFFORT {
                break;
            }
            future.tick();
            effort += future.effort();
            for (ball, path) in self.balls.iter().zip(&mut paths) {
                match future.ball(ball.id) {
                    Some(ahead) if area.contains(ahead.position) => path.push(ahead.position),
                    _ => _ = future.remove_ball(ball.id),
                }
            }
        }
        paths
    }

    fn index_of(&self, id: BallId) -> Option<usize> {
        self.balls.binary_search_by_key(&id, |ball| ball.id).ok()
    }

    /// Makes room for the balls now in the world, so that a steady tick does not allocate.
    fn recount(&mut self) {
        let count = self.balls.len();
        self.wake();
        self.crowd.resize(count);
        self.pile.resize(count);
        self.agenda.reserve(count);
        self.touches.reserve(16);
        let contacts = CONTACT_BUDGET as usize + 16 * count;
        self.contacts.reserve(contacts.saturating_sub(self.contacts.len()));
    }
}
