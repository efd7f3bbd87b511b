//! The ball in play: from a racket, by way of the walls, to the next racket or to a call.

use glam::{DVec2, FloatExt};

use super::attempt::Attempt;
use super::contest::{BALL, Contest, Phase};
use super::forecast::{Forecast, Meeting};
use super::racket::{ARMED, Leg, Racket, Touch};
use super::referee::{Call, Flight, LONGEST_FLIGHT};
use super::runner::Arm;
use super::shot::Feed;
use super::{Seat, Shot, Solo};
use crate::game::EventKind;
use crate::physics::{DT, Layer, Medium, World};

/// How many times faster than the court's gravity would have it the serve flies, and how much each
/// shot adds to that. Legs get no quicker, so the pressure builds until a ball is out of reach.
const SERVE_TEMPO: f64 = 1.15;
const MATCH_QUICKENING: f64 = 0.07;
const SOLO_QUICKENING: f64 = 0.04;
const FASTEST: f64 = 8.0;

/// A volley is this much quicker, which takes time from the other player.
const VOLLEY_TEMPO: f64 = 1.15;

/// The mark is put where a person can reach who takes this many seconds to see it.
const MARK_REACTION: f64 = 0.5;

impl Contest {
    /// How much the ball has quickened in this rally.
    fn tempo(&self) -> f64 {
        let quickening = match self.solo.as_ref().map(|solo| solo.kind) {
            None => MATCH_QUICKENING,
            Some(Solo::Rally) => SOLO_QUICKENING,
            Some(Solo::Practice | Solo::Targets) => 0.0,
        };
        (SERVE_TEMPO + quickening * f64::from(self.rally)).min(FASTEST)
    }

    /// The world just after the player whose turn it is has struck the ball at a place.
    ///
    /// A quicker shot takes the same path in less time, so its gravity grows with the square.
    pub fn after(&self, shot: Shot, at: DVec2, touch: Touch) -> World {
        let (table, mut world) = (&self.stage.table, self.stage.world.clone());
        let (medium, power) = (table.world.medium(), self.runner(self.turn).power);
        let tempo = self.tempo() * power * if touch.is_volley { VOLLEY_TEMPO } else { 1.0 };
        world.set_medium(Medium { gravity: medium.gravity * tempo * tempo, ..medium });
        if let Some(ball) = world.ball_mut(BALL) {
            (ball.position, ball.layer) = (at, Layer::Floor);
            ball.restitution = table.ball.restitution;
            *ball = shot.play(&self.court, medium, *ball, touch, self.feed);
            ball.velocity *= tempo;
            ball.spin *= tempo;
        }
        world
    }

    /// Goes through the tick leg by leg, so that the racket and the referee each get the ball in
    /// the order in which things happened.
    pub(super) fn follow(&mut self, mut flight: Flight, mut from: DVec2) {
        let Some(&ball) = self.stage.world.ball(BALL) else { return };
        let (mut since, mut is_in_reach) = (0.0, false);
        for index in 0..=self.stage.world.contacts().len() {
            let contact = self.stage.world.contacts().get(index);
            let (to, until) = contact.map_or((ball.position, DT), |at| (at.position, at.time));
            let before = flight;
            let call = contact.and_then(|at| flight.judge(&self.court, ball.radius, at));
            let leg = Leg { from, to, is_last: call.is_some() };
            if let Some((shot, at, touch)) = self.meet(before, leg, [since, until], ball.radius) {
                return self.hit(shot, at, touch);
            }
            is_in_reach |= self.racket(before).is_some_and(|(racket, least_x)| {
                racket.meets(Leg { is_last: true, ..leg }, ball.radius, least_x).is_some()
            });
            if let Some(call) = call {
                return self.end_rally(call, to);
            }
            if let Some(solo) = &mut self.solo
                && flight.has_reached_front != before.has_reached_front
            {
                if !flight.is_serve {
                    solo.meet_wall(&self.court, self.court.height(to), self.stage.tick);
                }
                solo.count(self.rally);
            }
            (from, since) = (to, until);
        }
        self.phase = Phase::Rally(flight);
        self.attempt.watch(self.runner(self.turn).arm, is_in_reach);
        if !self.court.bounds.contains(ball.position) {
            self.end_rally(Call::Out, ball.position);
        } else if self.age >= LONGEST_FLIGHT {
            self.end_rally(flight.give_up(), ball.position);
        }
    }

    /// The shot, if any, that is made on a leg that lasts between two `times` within the tick.
    fn meet(
        &self,
        flight: Flight,
        leg: Leg,
        times: [f64; 2],
        radius: f64,
    ) -> Option<(Shot, DVec2, Touch)> {
        let Arm::Armed { shot, age } = self.runner(self.turn).arm else { return None };
        let [since, until] = times.map(|time| age + time);
        if until <= 0.0 {
            return None;
        }
        // Only the part of the leg that comes after the key counts.
        let from = leg.from.lerp(leg.to, if since < 0.0 { since / (since - until) } else { 0.0 });
        let leg = Leg { from, to: leg.to, is_last: leg.is_last || until >= ARMED };
        let (racket, least_x) = self.racket(flight)?;
        let share = racket.meets(leg, radius, least_x)?;
        let at = from.lerp(leg.to, share);
        Some((shot, at, racket.touch(at, since.max(0.0).lerp(until, share), !flight.has_bounced)))
    }

    /// The racket of the player whose turn it is, and the least x at which it may strike.
    fn racket(&self, flight: Flight) -> Option<(Racket, f64)> {
        let least_x = self.court.place(flight.playable_from(&self.court)?, 0.0).x;
        Some((Racket::at(&self.court, self.runner(self.turn).depth), least_x))
    }

    pub(super) fn hit(&mut self, shot: Shot, at: DVec2, touch: Touch) {
        let (seat, is_serve) = (self.turn, self.phase == Phase::Serve);
        self.stage.world = self.after(shot, at, touch);
        self.runners[seat as usize].arm = Arm::Struck { shot, age: 0.0 };
        (self.last_shot, self.struck_at) = (Some((seat, shot)), self.stage.tick);
        self.feed = if !is_serve && shot.is_loose(touch) { Feed::Loose } else { Feed::Tight };
        let speed = self.stage.world.ball(BALL).map_or(0.0, |ball| ball.velocity.length());
        self.stage.report_at(EventKind::Struck { seat, shot, touch }, at, speed);
        let flight = Flight { is_serve, ..Flight::default() };
        self.enter(Phase::Rally(flight));
        self.shots += 1;
        self.rally += 1;
        self.turn = if self.solo.is_some() { seat } else { seat.other() };
        (self.mark, self.attempt) = (self.mark_for(flight), Attempt::default());
    }

    /// Where the first seat should meet the shot just played, if they are to be shown.
    fn mark_for(&self, flight: Flight) -> Option<Meeting> {
        if !self.is_guided || self.turn != Seat::First {
            return None;
        }
        let runner = self.runner(Seat::First);
        let forecast = Forecast::new(self.stage.world.clone(), &self.court, flight);
        forecast.meeting(&self.court, runner.depth, runner.speed(), MARK_REACTION, 0.0)
    }
}
