//! The mechanisms under the playfield: what turns a contact into a hit, and what moves in return.

use std::sync::Arc;

use glam::DVec2;

use super::rules::Event;
use super::{Happening, Phase, Pinball, ticks};
use crate::physics::{
    Ball, BallId, Body, Contact, ContactKind, DT, Layer, Segment, Shape, Sixteenth,
};
use crate::table::{Part, PartId, PartKind, Side, Table};

/// How long a completed bank of drop targets stays down, in seconds.
const DROP_DELAY: f64 = 1.0;

/// A spinner makes one turn for every so many ball diameters a second of the ball's speed.
const SPEED_PER_TURN: f64 = 4.0;
const MOST_TURNS: u32 = 12;

/// The range over which a slingshot's kick varies: in radians, and as a share of its speed.
const SLINGSHOT_SCATTER: [f64; 2] = [0.3, 0.5];

/// Seconds between two balls that leave one saucer.
const EJECT_GAP: f64 = 0.7;

/// A part's state that belongs to the machine rather than to a player.
#[derive(Clone, Debug, Default)]
pub struct PartState {
    pub hit_at: Option<u64>,
    pub completed_at: Option<u64>,
    /// A spinner's turns still to come.
    pub turns: u32,
    /// The tick of a spinner's next turn, or of a saucer's next kick.
    due: u64,
    /// The balls in a saucer or a field, or a captive's own.
    balls: Vec<BallId>,
    /// A ball that a saucer has kicked and that has yet to get clear.
    leaving: Option<BallId>,
}

/// The part that a contact triggers, if it triggers one.
pub fn triggered(table: &Table, contact: &Contact) -> Option<PartId> {
    let id = table.owner(contact.with)?;
    let part = table.part(id);
    let counts = match (&part.kind, contact.kind) {
        (PartKind::Ramp { exit, .. }, _) => contact.with == Body::Collider(*exit),
        (PartKind::Lane { one_way, .. }, ContactKind::Crossing { forward }) => forward || !one_way,
        (PartKind::Slingshot, kind) => {
            kind == ContactKind::Impact
                && part.colliders().next().map(Body::Collider) == Some(contact.with)
        }
        (_, kind) => kind != ContactKind::Rest,
    };
    counts.then_some(id)
}

/// Whether a ball's path over the last tick led into this saucer.
pub fn falls_into(saucer: &Part, ball: &Ball) -> bool {
    let PartKind::Saucer { radius, .. } = saucer.kind else { return false };
    let step = ball.velocity * DT;
    ball.layer == saucer.layer
        && ball.position.distance_squared(saucer.center)
            <= 2.0 * (radius * radius + step.length_squared())
        && Shape::Segment(Segment::new(
            ball.position - step.clamp_length_max(2.0 * radius),
            ball.position,
        ))
        .separation(saucer.center)
        .distance
            < radius
}

impl Pinball {
    /// Turns what the balls did in the last tick into hits.
    pub(super) fn sense(&mut self) {
        if self.stage.world.contacts().is_empty() {
            return;
        }
        let table = Arc::clone(&self.stage.table);
        for index in 0..self.stage.world.contacts().len() {
            let contact = self.stage.world.contacts()[index];
            match (contact.with, self.captive_part(contact.ball)) {
                (Body::Ball(other), own) => {
                    if let (Some(part), None) | (None, Some(part)) = (own, self.captive_part(other))
                    {
                        self.hit(part);
                    }
                }
                _ => triggered(&table, &contact)
                    .into_iter()
                    .for_each(|part| self.strike(&table, part, &contact)),
            }
        }
    }

    fn strike(&mut self, table: &Table, id: PartId, contact: &Contact) {
        match table.part(id).kind {
            PartKind::Spinner => {
                let turns = (contact.speed / table.ball_size() / SPEED_PER_TURN) as u32;
                self.parts[id.0].turns = self.parts[id.0].turns.max(turns.clamp(1, MOST_TURNS));
                return;
            }
            PartKind::Kickback { kick } => {
                let armed = self.players[self.turn].lit[id.0] && !self.tilt.tilted;
                match self.stage.world.ball_mut(contact.ball) {
                    Some(ball) if armed && ball.velocity.dot(kick) < 0.0 => {
                        (ball.velocity, ball.spin) = (kick, 0.0)
                    }
                    _ => return,
                }
                self.player_mut().lit[id.0] = false;
            }
            PartKind::Ramp { exit_speed, .. } => {
                if let Some(ball) = self.stage.world.ball_mut(contact.ball) {
                    ball.velocity = ball.velocity.clamp_length_max(exit_speed);
                }
            }
            // Two perfect slingshots could pass a ball back and forth for ever.
            PartKind::Slingshot => {
                if let Some(ball) = self.stage.world.ball_mut(contact.ball) {
                    let [turn, pace] =
                        SLINGSHOT_SCATTER.map(|range| (self.rng.f64() - 0.5) * range);
                    ball.velocity = DVec2::from_angle(turn).rotate(ball.velocity) * (1.0 + pace);
                }
            }
            // One bounce in a corner can be several contacts.
            _ if self.happenings.contains(&Happening::Hit(id)) => return,
            _ => {}
        }
        self.hit(id);
    }

    fn hit(&mut self, part: PartId) {
        self.happenings.push(Happening::Hit(part));
        if !self.tilt.tilted && self.phase == Phase::Playing {
            self.events.push_back(Event::Hit(part));
        }
    }

    /// Works each mechanism, and makes the world match the player's lamps and switches.
    pub(super) fn work_parts(&mut self) {
        let (table, tick) = (Arc::clone(&self.stage.table), self.stage.tick);
        for (id, part) in table.each_part() {
            let on = self.player().on[id.0];
            match part.kind {
                PartKind::Spinner if self.parts[id.0].turns > 0 && tick >= self.parts[id.0].due => {
                    let state = &mut self.parts[id.0];
                    state.turns -= 1;
                    state.due = tick + 3 + u64::from(MOST_TURNS / (state.turns + 2));
                    self.hit(id);
                }
                PartKind::Saucer { eject, hold, .. } => self.work_saucer(id, part, eject, hold),
                PartKind::Rotor { paddle } => self.stage.world.power(paddle, Sixteenth::FIRST, on),
                PartKind::Field { field, .. } => {
                    self.stage.switch_field(part, on);
                    let (field, world) = (self.stage.world.fields()[field.0], &self.stage.world);
                    let inside = &mut self.parts[id.0].balls;
                    inside.retain(|&ball| world.ball(ball).is_some_and(|ball| field.reaches(ball)));
                    if let Some(ball) = world
                        .balls()
                        .iter()
                        .find(|ball| field.reaches(ball) && !inside.contains(&ball.id))
                    {
                        inside.push(ball.id);
                        self.hit(id);
                    }
                }
                PartKind::Captive { ref ball } if !self.loose => {
                    let world = &mut self.stage.world;
                    let state = &mut self.parts[id.0];
                    if state.balls.iter().all(|&own| world.ball(own).is_none())
                        && world.obstacle(ball).is_none()
                    {
                        state.balls = vec![world.add_ball(**ball)];
                    }
                }
                _ => {}
            }
            if part.is_switched {
                let resetting =
                    self.parts[id.0].completed_at.is_some_and(|at| tick < at + ticks(DROP_DELAY));
                self.raise_part(
                    part,
                    on && !(part.drops() && (self.player().lit[id.0] || resetting)),
                );
            }
        }
    }

    /// Puts a part in play or takes it out. It does not come up under a ball.
    fn raise_part(&mut self, part: &Part, up: bool) {
        let world = &mut self.stage.world;
        for collider in part.colliders() {
            if world.is_enabled(collider) != up {
                let shape = world.colliders()[collider.0].shape;
                let covered = world
                    .balls()
                    .iter()
                    .any(|ball| shape.separation(ball.position).distance < ball.radius);
                if !(up && covered) {
                    world.set_enabled(collider, up);
                }
            }
        }
    }

    fn work_saucer(&mut self, id: PartId, saucer: &Part, eject: DVec2, hold: f64) {
        let tick = self.stage.tick;
        let leaving = self.parts[id.0].leaving.filter(|&ball| {
            self.stage.world.ball(ball).is_some_and(|ball| falls_into(saucer, ball))
        });
        self.parts[id.0].leaving = leaving;
        let caught = self
            .stage
            .world
            .balls()
            .iter()
            .find(|ball| falls_into(saucer, ball) && Some(ball.id) != leaving);
        if let Some(ball) = caught
            .map(|ball| ball.id)
            .filter(|&ball| self.player().on[id.0] && self.captive_part(ball).is_none())
        {
            self.park(id, ball, tick + ticks(hold));
            self.hit(id);
            self.run_rules();
        }
        let state = &mut self.parts[id.0];
        let Some(ball) = state
            .balls
            .first()
            .and_then(|&ball| self.stage.world.ball(ball))
            .filter(|_| tick >= state.due)
        else {
            return;
        };
        // No two kicks are quite alike, so none repeats for ever.
        let scatter =
            DVec2::from_angle((self.rng.f64() - 0.5) * 0.04) * (0.98 + self.rng.f64() * 0.04);
        let mut kicked = ball.launched(saucer.center, scatter.rotate(eject));
        kicked.layer = saucer.layer;
        if self.stage.world.obstacle(&kicked).is_none()
            && let Some(ball) = self.stage.world.ball_mut(kicked.id)
        {
            *ball = kicked;
            (state.leaving, state.due) = (Some(state.balls.remove(0)), tick + ticks(EJECT_GAP));
        }
    }

    fn park(&mut self, saucer: PartId, id: BallId, until: u64) {
        let center = self.stage.table.part(saucer).center;
        if let Some(ball) = self.stage.world.ball_mut(id) {
            (ball.position, ball.velocity, ball.spin, ball.layer) =
                (center, DVec2::ZERO, 0.0, Layer::Parked);
        }
        let state = &mut self.parts[saucer.0];
        state.balls.push(id);
        state.due = state.due.max(until);
    }

    /// Locks belong to the player, so the ball leaves the table and is only counted.
    pub(super) fn lock_ball(&mut self, saucer: PartId) {
        let is_saucer = matches!(self.stage.table.part(saucer).kind, PartKind::Saucer { .. });
        if is_saucer
            && !self.loose
            && let Some(ball) = self.parts[saucer.0].balls.pop()
        {
            self.stage.world.remove_ball(ball);
            self.player_mut().locked[saucer.0] += 1;
            self.replace_locked_ball();
        }
    }

    pub(super) fn release_balls(&mut self, saucer: PartId) {
        let locked = std::mem::take(&mut self.player_mut().locked[saucer.0]);
        for _ in 0..locked.min(self.room_for_balls()) {
            let ball = self.stage.world.add_ball(self.stage.table.ball);
            self.park(saucer, ball, self.stage.tick + ticks(EJECT_GAP));
        }
    }

    pub(super) fn captive_part(&self, ball: BallId) -> Option<PartId> {
        self.stage
            .table
            .captives
            .iter()
            .copied()
            .find(|part| self.parts[part.0].balls.contains(&ball))
    }

    /// Moves the lit lamps of each row of lanes one step towards the button that was pressed.
    pub(super) fn change_lanes(&mut self, side: Side) {
        let table = &self.stage.table;
        let changes =
            |part: &PartId| matches!(table.part(*part).kind, PartKind::Lane { changes: true, .. });
        let lit = &mut self.players[self.turn].lit;
        for group in
            table.groups.iter().filter(|group| !self.tilt.tilted && group.parts.iter().all(changes))
        {
            let mut row = group.parts.clone();
            row.sort_by(|&a, &b| table.part(a).center.x.total_cmp(&table.part(b).center.x));
            if side == Side::Right {
                row.reverse();
            }
            for pair in row.windows(2) {
                lit.swap(pair[0].0, pair[1].0);
            }
        }
    }
}
