//! The mechanisms under the playfield: what turns a contact into a hit, and what moves in return.

use std::sync::Arc;

use glam::DVec2;

use super::state::{Phase, Pinball, Signal};
use crate::game::EventKind;
use crate::physics::{Ball, BallId, Body, Contact, ContactKind, FieldId, Sixteenth, ticks};
use crate::table::{Part, PartId, PartKind, Side, Table};

/// How long a completed bank of drop targets stays down, in seconds.
const DROP_DELAY: f64 = 1.0;

/// A spinner makes one turn for every so many ball diameters a second of the ball's speed.
const SPEED_PER_TURN: f64 = 4.0;
const MOST_TURNS: u32 = 12;

/// The ranges over which a slingshot's kick varies: in radians, and as a share of its speed.
const SLINGSHOT_TURN: f64 = 0.3;
const SLINGSHOT_PACE: f64 = 0.5;

/// So many parts or balls are passed over for the effort of one test in the physics.
pub const GLANCES_PER_TEST: u64 = 4;

/// The part that a contact triggers, if it triggers one.
pub fn triggered(table: &Table, contact: &Contact) -> Option<PartId> {
    let id = table.owner(contact.with)?;
    let part = table.part(id);
    let counts = match (&part.kind, contact.kind) {
        (PartKind::Ramp { exit, .. } | PartKind::Deck { exit, .. }, _) => {
            contact.with == Body::Collider(*exit)
        }
        (PartKind::Lane { one_way, .. }, ContactKind::Crossing { forward }) => forward || !one_way,
        (PartKind::Sensor { is_closed, .. }, ContactKind::Crossing { forward }) => {
            forward || !is_closed
        }
        (PartKind::Slingshot, kind) => {
            kind == ContactKind::Impact
                && part.colliders().next().map(Body::Collider) == Some(contact.with)
        }
        (_, kind) => kind != ContactKind::Rest,
    };
    counts.then_some(id)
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
            if let Body::Ball(other) = contact.with {
                // A captive is hit by a player's ball, and not by another captive.
                let captives = (self.captive_part(contact.ball), self.captive_part(other));
                if let (Some(part), None) | (None, Some(part)) = captives {
                    self.hit(part, contact.speed);
                }
            } else if let Some(part) = triggered(&table, &contact) {
                self.strike(&table, part, &contact);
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
                        ball.velocity = kick;
                        ball.spin = 0.0;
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
                    let turn = (self.rng.fraction() - 0.5) * SLINGSHOT_TURN;
                    let pace = (self.rng.fraction() - 0.5) * SLINGSHOT_PACE;
                    ball.velocity = DVec2::from_angle(turn).rotate(ball.velocity) * (1.0 + pace);
                }
            }
            // One bounce in a corner can be several contacts.
            _ if self.parts[id.0].touched_at == Some(self.stage.tick) => return,
            _ => self.parts[id.0].touched_at = Some(self.stage.tick),
        }
        self.hit(id, contact.speed);
    }

    /// `speed` is that of the impact, where there was one.
    pub(super) fn hit(&mut self, part: PartId, speed: f64) {
        self.stage.report_at(EventKind::Hit(part), self.stage.table.part(part).center, speed);
        if !self.tilt.tilted && self.phase == Phase::Playing {
            self.signals.push_back(Signal::Hit(part));
        }
    }

    /// Works each mechanism, and makes the world match the player's lamps and switches.
    pub(super) fn work_parts(&mut self) {
        let (table, tick) = (Arc::clone(&self.stage.table), self.stage.tick);
        self.effort += table.parts.len() as u64 / GLANCES_PER_TEST;
        for &id in &table.mechanisms {
            let (part, on) = (table.part(id), self.player().on[id.0]);
            match part.kind {
                PartKind::Spinner if self.parts[id.0].turns > 0 && tick >= self.parts[id.0].due => {
                    let state = &mut self.parts[id.0];
                    state.turns -= 1;
                    state.due = tick + 3 + u64::from(MOST_TURNS / (state.turns + 2));
                    self.hit(id, 0.0);
                }
                PartKind::Saucer { hold, subway, .. } => {
                    self.catch_ball(id, part, hold);
                    match subway {
                        Some(exit) => self.run_subway(&table, id, exit),
                        None => self.eject_ball(id, part),
                    }
                }
                PartKind::Field { field, .. } => {
                    self.stage.switch_field(part, on);
                    self.watch_field(id, field);
                }
                PartKind::Captive { ref ball } if !self.loose => self.tend_captive(id, ball, on),
                _ if let Some(paddle) = part.motor() => {
                    self.stage.world.power(paddle, Sixteenth::FIRST, on)
                }
                _ => {}
            }
            if part.is_switched {
                self.stage.on[id.0] = on;
                let resetting =
                    self.parts[id.0].completed_at.is_some_and(|at| tick < at + ticks(DROP_DELAY));
                let dropped = part.drops() && (self.player().lit[id.0] || resetting);
                self.raise_part(part, on && !dropped);
            }
        }
    }

    /// A ball that comes into a field hits it.
    fn watch_field(&mut self, id: PartId, field: FieldId) {
        let world = &self.stage.world;
        self.effort += world.balls().len() as u64;
        let (field, inside) = (world.fields()[field.0], &mut self.parts[id.0].balls);
        inside.retain(|&ball| world.ball(ball).is_some_and(|ball| field.reaches(ball)));
        let is_new = |ball: &&Ball| field.reaches(ball) && inside.binary_search(&ball.id).is_err();
        if let Some(ball) = world.balls().iter().find(is_new) {
            inside.insert(inside.partition_point(|&other| other < ball.id), ball.id);
            self.hit(id, 0.0);
        }
    }

    /// Keeps a captive's ball on the table for as long as it is switched on.
    fn tend_captive(&mut self, id: PartId, ball: &Ball, on: bool) {
        let (world, own) = (&mut self.stage.world, &mut self.parts[id.0].balls);
        if let Some(gone) = own.pop_if(|ball| !on || world.ball(*ball).is_none()) {
            world.remove_ball(gone);
            self.captives.retain(|captive| captive.0 != gone);
        }
        if on && own.is_empty() && world.obstacle(ball).is_none() {
            let ball = world.add_ball(*ball);
            own.push(ball);
            self.captives.push((ball, id));
        }
    }

    /// Puts a part in play or takes it out. It does not come up under a ball.
    fn raise_part(&mut self, part: &Part, up: bool) {
        let world = &mut self.stage.world;
        for collider in part.colliders() {
            if world.is_enabled(collider) != up {
                let shape = world.colliders()[collider.0].shape;
                let covers = |ball: &Ball| shape.separation(ball.position).distance < ball.radius;
                self.effort += world.balls().len() as u64;
                if !(up && world.balls().iter().any(covers)) {
                    world.set_enabled(collider, up);
                }
            }
        }
    }

    pub(super) fn captive_part(&self, ball: BallId) -> Option<PartId> {
        let index = self.captives.binary_search_by_key(&ball, |captive| captive.0).ok()?;
        Some(self.captives[index].1)
    }

    /// Moves the lit lamps of each row of lanes one step towards the button that was pressed.
    pub(super) fn change_lanes(&mut self, side: Side) {
        if self.tilt.tilted {
            return;
        }
        let table = &self.stage.table;
        let changes =
            |part: &PartId| matches!(table.part(*part).kind, PartKind::Lane { changes: true, .. });
        let lit = &mut self.players[self.turn].lit;
        for group in table.groups.iter().filter(|group| group.parts.iter().all(changes)) {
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
