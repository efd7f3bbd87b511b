//! One tick, from start to finish.

use glam::DVec2;

use super::agenda::{Event, Meeting};
use super::tolerance::{CONTACT_BUDGET, REST_TICKS};
use super::{Body, ColliderId, Contact, ContactKind, DT, Layer, MAX_SPEED};
use super::{Sixteenth, World};

impl World {
    /// Advances by [`DT`]. [`Self::contacts`] then tells what the balls touched.
    pub fn tick(&mut self) {
        self.contacts.clear();
        self.effort = 0;
        if self.is_asleep() {
            return;
        }
        self.accelerate();
        let mut swinging = false;
        for paddle in self.paddles.iter_mut().filter(|paddle| !paddle.is_still()) {
            swinging |= paddle.is_swinging();
            paddle.drive(Sixteenth::FIRST);
        }
        if self.jolt.ticks > 0 {
            self.shake();
        }
        self.settle();
        self.plan_all();
        if let Err(now) = self.sweep(swinging) {
            self.cut_short(now);
        }
        self.finish();
        self.watch_for_calm();
    }

    /// Applies gravity, fields and the Magnus effect for the whole tick.
    fn accelerate(&mut self) {
        let gravity = DVec2::new(0.0, self.medium.gravity);
        for ball in &mut self.balls {
            let mut pull = gravity.y.abs();
            let mut acceleration = if ball.layer == Layer::Parked { DVec2::ZERO } else { gravity };
            if !self.fields.is_empty() {
                acceleration +=
                    self.fields.iter().map(|field| field.acceleration(ball)).sum::<DVec2>();
                pull = pull.max(acceleration.length());
            }
            // The Magnus force does no work, so it is applied as a turn.
            let turn = self.medium.magnus * ball.spin * DT;
            if turn != 0.0 {
                ball.velocity = DVec2::from_angle(turn).rotate(ball.velocity);
            }
            ball.velocity =
                (ball.velocity + acceleration * (DT - ball.track.idle)).clamp_length_max(MAX_SPEED);
            ball.track.rest_speed = (REST_TICKS * pull * DT).max(self.still);
            ball.track.pull = acceleration;
            ball.track.budget = CONTACT_BUDGET;
            ball.track.effort = 0;
        }
    }

    /// Resolves the contacts that were left resting, before anything moves.
    fn settle(&mut self) {
        if self.balls.len() > 1 {
            let balls = &self.balls;
            self.crowd.gather(|index| {
                let ball = &balls[index];
                let slack = if ball.track.resting { ball.track.rest_speed * DT } else { 0.0 };
                ball.sweep(0.0).bounds().grown(slack)
            });
            self.solve_piles();
        }
        for ball in 0..self.balls.len() {
            if !self.pile.holds(ball) && std::mem::take(&mut self.balls[ball].track.resting) {
                self.rest(ball, 0.0);
            }
        }
    }

    /// Handles the events of the whole tick. It fails with the moment at which its effort ran out.
    fn sweep(&mut self, swinging: bool) -> Result<(), f64> {
        self.go_on_from(0.0)?;
        if swinging {
            for sixteenth in Sixteenth::all().skip(1) {
                self.run_until(sixteenth.start())?;
                self.swing_flippers(sixteenth);
                self.go_on_from(sixteenth.start())?;
            }
        }
        self.run_until(f64::INFINITY)
    }

    fn go_on_from(&self, now: f64) -> Result<(), f64> {
        if self.is_exhausted() { Err(now) } else { Ok(()) }
    }

    fn swing_flippers(&mut self, sixteenth: Sixteenth) {
        for paddle in 0..self.paddles.len() {
            if self.paddles[paddle].is_swinging() {
                self.paddles[paddle].drive(sixteenth);
                self.replan_near(paddle, None, sixteenth.start());
            }
        }
    }

    /// Handles every event before `end`, earliest first.
    #[inline]
    fn run_until(&mut self, end: f64) -> Result<(), f64> {
        while let Some(event) = self.agenda.next_before(end) {
            if self.balls[event.ball].track.course == event.course {
                self.handle(event)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn handle(&mut self, Event { time: now, ball, meeting, .. }: Event) -> Result<(), f64> {
        match meeting {
            Meeting::Collider(collider) => self.hit_collider(ball, collider, now),
            Meeting::Wire { wire, forward } => self.cross(ball, wire, forward, now),
            Meeting::Blade { paddle, blade } => self.hit_blade(ball, paddle, blade, now),
            Meeting::ChordEnd => self.ride_on(ball, now),
            Meeting::Ball { other, course } if self.balls[other].track.course == course => {
                self.hit_ball(ball, other, now);
                self.plan(other, now);
            }
            // The other ball has changed course since.
            Meeting::Ball { .. } => {}
        }
        self.plan(ball, now);
        if self.is_busy() {
            self.ration(ball, now);
            self.go_on_from(now)?;
        }
        Ok(())
    }

    fn cross(&mut self, index: usize, wire: ColliderId, forward: bool, now: f64) {
        let ball = &mut self.balls[index];
        let ride = ball.track.ride.take();
        ball.interrupt(now, 1);
        ball.track.crossed = Some((wire, forward));
        match self.grid.colliders[wire.0].leads_to(ball.layer, forward) {
            Some(layer) if layer != ball.layer => ball.layer = layer,
            _ => ball.track.ride = ride.filter(|_| !ball.is_waiting()),
        }
        let speed = ball.velocity.length();
        self.report(index, Body::Collider(wire), ContactKind::Crossing { forward }, speed);
    }

    /// Lists a contact where and when the ball now is.
    pub(super) fn report(&mut self, ball: usize, with: Body, kind: ContactKind, speed: f64) {
        let ball = &self.balls[ball];
        let (time, position) = (ball.track.time, ball.position);
        self.contacts.push(Contact { ball: ball.id, with, kind, time, position, speed });
    }

    /// Brings everything to the end of the tick and applies drag.
    fn finish(&mut self) {
        for ball in &mut self.balls {
            // A ball that had to wait has not fallen, so it must not keep the speed of the fall.
            ball.track.idle = if ball.is_waiting() { DT - ball.track.waiting_since } else { 0.0 };
            ball.advance(DT);
            ball.track.time = 0.0;
            if let Some(ride) = ball.track.ride.take() {
                ride.finish(ball);
            }
            let velocity =
                (ball.velocity * self.medium.drag).clamp_length_max(self.medium.max_speed);
            ball.velocity = DVec2::select(
                velocity.abs().cmplt(DVec2::splat(self.still)),
                DVec2::ZERO,
                velocity,
            );
            let spin = ball.spin * self.medium.spin_drag;
            ball.spin = if (spin * ball.radius).abs() < self.still { 0.0 } else { spin };
        }
        for paddle in &mut self.paddles {
            paddle.finish_tick(self.still);
        }
    }
}
