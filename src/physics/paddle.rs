//! Tapered blades that turn about a pivot or slide: flippers, rotors and moving targets.

use std::f64::consts::TAU;

use glam::DVec2;

use super::flipper::Stroke;
use super::shape::Separation;
use super::slide::Slide;
use super::sweep::Sweep;
use super::tolerance::BLADE_STEPS;
use super::{Aabb, Ball, Blade, DT, Layer, Material, Sixteenth};

/// A free rotor turns no faster than this, in rad/s, which bounds the search for contacts.
const MAX_TURN_RATE: f64 = 200.0;

/// The least lift, as a share of what the worst case would need. It keeps the search for the next
/// contact moving.
const LEAST_LIFT: f64 = 0.05;

/// How far a blade turns before its known direction is renewed, in radians.
const STALE_TURN: f64 = 0.15;

#[derive(Clone, Copy, Debug)]
enum Drive {
    Flipper(Stroke),
    Motor { rate: f64, on: bool },
    Free { inertia: f64, drag: f64 },
    Slide(Slide),
}

/// One or more blades on a pivot, and what turns them.
#[derive(Clone, Copy, Debug)]
pub struct Paddle {
    /// What it turns about.
    pub pivot: DVec2,
    /// The outline of each blade.
    pub blade: Blade,
    /// Its surface.
    pub material: Material,
    /// The level that it is on.
    pub layer: Layer,
    blades: u8,
    drive: Drive,
    /// The angle of the first blade at `time` within the tick.
    angle: f64,
    time: f64,
    /// A recent angle and its unit vector. Trigonometry is most of a stroke's cost, so while the
    /// blade turns this is only renewed now and then.
    known_angle: f64,
    known_direction: DVec2,
    /// The rate of turn, which holds until the moment `until`, when the angle is `goal`.
    rate: f64,
    until: f64,
    goal: f64,
    /// Of the pivot, to the end of the tick. A blade that slides does not turn.
    velocity: DVec2,
    bounds: Aabb,
}

impl Paddle {
    /// A flipper, at its angle of `rest`.
    pub fn flipper(pivot: DVec2, blade: Blade, material: Material, rest: f64, raised: f64) -> Self {
        Self::new(pivot, blade, material, 1, rest, Drive::Flipper(Stroke::new(rest, raised)))
    }

    /// This flipper, rising `strength` times as fast as usual.
    pub fn with_strength(mut self, strength: f64) -> Self {
        if let Drive::Flipper(stroke) = &mut self.drive {
            stroke.strength = strength;
        }
        self
    }

    /// A blade that a motor carries as far as `travel` and back, at `speed`.
    pub fn slider(end: DVec2, blade: Blade, material: Material, travel: DVec2, speed: f64) -> Self {
        let slide = Slide { ends: [end, end + travel], speed, on: true };
        Self::new(end, blade, material, 1, 0.0, Drive::Slide(slide))
    }

    /// A rotor with evenly spaced blades that a motor turns at `rate`, in rad/s.
    pub fn motor(pivot: DVec2, blade: Blade, material: Material, blades: u8, rate: f64) -> Self {
        Self::new(pivot, blade, material, blades, 0.0, Drive::Motor { rate, on: true })
    }

    /// This rotor without its motor. Balls turn it, and it keeps the share `drag` of its rate of
    /// turn each tick.
    pub fn freewheeling(self, inertia: f64, drag: f64) -> Self {
        Self { drive: Drive::Free { inertia, drag }, ..self }
    }

    /// This rotor with its first blade at `angle`.
    pub fn turned_to(mut self, angle: f64) -> Self {
        self.angle = angle;
        self.steer(self.rate, DT);
        self
    }

    /// A motor's rate or speed, or how far a flipper's strength is above the usual; then a free
    /// rotor's inertia and drag. Each is zero where it does not apply.
    pub fn drive_figures(&self) -> [f64; 3] {
        match self.drive {
            Drive::Flipper(stroke) => [stroke.strength - 1.0, 0.0, 0.0],
            Drive::Slide(slide) => [slide.speed, 0.0, 0.0],
            Drive::Motor { rate, .. } => [rate, 0.0, 0.0],
            Drive::Free { inertia, drag } => [0.0, inertia, drag],
        }
    }

    fn new(
        pivot: DVec2,
        blade: Blade,
        material: Material,
        blades: u8,
        at: f64,
        drive: Drive,
    ) -> Self {
        Self {
            pivot,
            blade,
            material,
            layer: Layer::Floor,
            blades,
            drive,
            angle: 0.0,
            time: 0.0,
            known_angle: 0.0,
            known_direction: DVec2::X,
            rate: 0.0,
            until: DT,
            goal: 0.0,
            velocity: DVec2::ZERO,
            bounds: Aabb::default(),
        }
        .turned_to(at)
    }

    /// The angle of the first blade.
    pub fn angle(&self) -> f64 {
        self.angle
    }

    /// Its rate of turn, in rad/s.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    pub(super) fn velocity(&self) -> DVec2 {
        self.velocity
    }

    pub(super) fn is_moving(&self) -> bool {
        self.rate != 0.0 || self.velocity != DVec2::ZERO
    }

    /// Whether a flipper's button is down, or a motor is on.
    pub fn is_powered(&self) -> bool {
        match self.drive {
            Drive::Flipper(stroke) => stroke.is_held(),
            Drive::Motor { on, .. } | Drive::Slide(Slide { on, .. }) => on,
            Drive::Free { .. } => false,
        }
    }

    /// A unit vector along each blade.
    pub fn directions(&self) -> impl Iterator<Item = DVec2> {
        (0..self.blades).map(|blade| self.direction_at(blade, self.time))
    }

    pub(super) fn blades(&self) -> std::ops::Range<u8> {
        0..self.blades
    }

    /// A box that holds it until its rate of turn next changes.
    pub(super) fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Zero unless balls can turn it.
    pub(super) fn inverse_inertia(&self) -> f64 {
        if let Drive::Free { inertia, .. } = self.drive { inertia.recip() } else { 0.0 }
    }

    pub(super) fn power(&mut self, from: Sixteenth, powered: bool) {
        match &mut self.drive {
            Drive::Flipper(stroke) => stroke.hold(from, powered),
            Drive::Motor { on, .. } | Drive::Slide(Slide { on, .. }) => *on = powered,
            Drive::Free { .. } => {}
        }
    }

    /// Whether its rate of turn must be set anew for each sixteenth of this tick.
    pub(super) fn is_swinging(&self) -> bool {
        let Drive::Flipper(stroke) = &self.drive else { return false };
        self.rate != 0.0 || !stroke.is_idle(self.angle)
    }

    /// Whether it stays where it is for the whole tick.
    pub(super) fn is_still(&self) -> bool {
        self.rate == 0.0
            && match &self.drive {
                Drive::Flipper(stroke) => stroke.is_idle(self.angle),
                &Drive::Motor { rate, on } => !on || rate == 0.0,
                Drive::Free { .. } => true,
                Drive::Slide(slide) => !slide.on && self.velocity == DVec2::ZERO,
            }
    }

    /// Sets its rate of turn for the start of `sixteenth`.
    pub(super) fn drive(&mut self, sixteenth: Sixteenth) {
        self.advance(sixteenth.start());
        match &mut self.drive {
            Drive::Flipper(stroke) => {
                let goal = stroke.step(self.angle, sixteenth);
                let until = if goal == self.angle { DT } else { sixteenth.end() };
                self.steer((goal - self.angle) / Sixteenth::SECONDS, until);
                self.goal = goal;
            }
            &mut Drive::Motor { rate, on } => self.steer(if on { rate } else { 0.0 }, DT),
            Drive::Free { .. } => self.steer(self.rate, DT),
            Drive::Slide(slide) => {
                self.velocity = slide.velocity(self.pivot);
                self.steer(0.0, DT);
            }
        }
    }

    /// Gives a free rotor a new rate of turn from `now` on.
    pub(super) fn set_rate(&mut self, now: f64, rate: f64) {
        self.advance(now);
        self.steer(rate.clamp(-MAX_TURN_RATE, MAX_TURN_RATE), DT);
    }

    /// Stops it against a ball that has nowhere to go, until its drive next acts. One that
    /// slides then backs away.
    pub(super) fn stall(&mut self, now: f64) {
        self.set_rate(now, 0.0);
        self.velocity = DVec2::ZERO;
        match &mut self.drive {
            Drive::Flipper(stroke) => stroke.stall(),
            Drive::Slide(slide) => slide.turn_back(),
            _ => {}
        }
    }

    /// A free rotor stops once its tip is slower than `still`.
    pub(super) fn finish_tick(&mut self, still: f64) {
        self.advance(DT);
        self.time = 0.0;
        match &mut self.drive {
            Drive::Flipper(stroke) => {
                stroke.finish_tick();
                if stroke.is_idle(self.angle) && self.rate != 0.0 {
                    self.steer(0.0, DT);
                }
                return;
            }
            Drive::Motor { .. } | Drive::Slide(_) => {}
            Drive::Free { drag, .. } => {
                let rate = self.rate * *drag;
                self.rate = if rate.abs() * self.blade.length < still { 0.0 } else { rate };
            }
        }
        self.angle %= TAU;
        self.steer(self.rate, DT);
    }

    fn advance(&mut self, now: f64) {
        if self.rate != 0.0 && now > self.time {
            let turned = self.angle + self.rate * (now - self.time);
            self.angle = if now >= self.until { self.goal } else { turned };
        } else if self.velocity != DVec2::ZERO {
            self.pivot = self.pivot_at(now);
        }
        self.time = now;
    }

    fn pivot_at(&self, now: f64) -> DVec2 {
        self.pivot + self.velocity * (now - self.time)
    }

    fn steer(&mut self, rate: f64, until: f64) {
        (self.rate, self.until) = (rate, until);
        self.goal = self.angle + rate * (until - self.time);
        let stale = if rate == 0.0 { 0.0 } else { STALE_TURN };
        if (self.angle - self.known_angle).abs() > stale {
            self.known_angle = self.angle;
            self.known_direction = DVec2::from_angle(self.angle);
        }
        self.bounds = if self.blades == 1 {
            let tip = self.pivot + self.known_direction * self.blade.length;
            let turn =
                (self.angle - self.known_angle).abs().max((self.goal - self.known_angle).abs());
            let swing = turn.min(2.0) * self.blade.length;
            Aabb::around(self.pivot, self.blade.base_radius)
                .union(Aabb::around(tip, self.blade.tip_radius + swing))
        } else {
            Aabb::around(self.pivot, self.blade.reach())
        };
        if self.velocity != DVec2::ZERO {
            self.bounds = self.bounds.grown(self.velocity.length() * DT);
        }
    }

    fn direction_at(&self, blade: u8, now: f64) -> DVec2 {
        let spacing = TAU * f64::from(blade) / f64::from(self.blades);
        let angle = self.angle + self.rate * (now - self.time) + spacing;
        if angle == self.known_angle { self.known_direction } else { DVec2::from_angle(angle) }
    }

    pub(super) fn separation(&self, blade: u8, point: DVec2, now: f64) -> Separation {
        self.blade.separation(self.direction_at(blade, now), point - self.pivot_at(now))
    }

    /// How fast a straight path at `speed` can bend as seen from the turning blade, within
    /// `distance` of the pivot, in units/s². These are the Coriolis and centrifugal terms.
    fn bend(&self, speed: f64, distance: f64) -> f64 {
        self.rate.abs() * (2.0 * speed + self.rate.abs() * distance)
    }

    /// The speed at which a ball that it carries must leave its surface along `normal` to stay
    /// clear for a sixteenth of a tick. With none, the blade would turn into the ball again at
    /// once; with more, the ball would skip along it and the shot would scatter.
    pub(super) fn lift(&self, ball: &Ball, normal: DVec2) -> f64 {
        if self.rate == 0.0 {
            return 0.0;
        }
        let arm = ball.position - self.pivot;
        let closing =
            normal.dot(2.0 * self.rate * ball.velocity.perp() + self.rate * self.rate * arm);
        let least = LEAST_LIFT * self.bend(ball.velocity.length(), arm.length());
        closing.max(least) * Sixteenth::SECONDS / 2.0
    }

    /// When a sweep that starts at `now` meets a blade.
    ///
    /// A blade is convex, so the gap to it can close no faster than its present rate and the
    /// path's [`Self::bend`] allow. Each step goes as far as that bound proves safe: it never
    /// passes a contact, and it converges on one as Newton's method does.
    pub(super) fn meets(&self, blade: u8, sweep: &Sweep, now: f64) -> Option<f64> {
        let duration = sweep.duration.min(self.until - now);
        let near = self.bounds.grown(sweep.radius * 1.5);
        let (mut time, end) = near.clip(sweep.from, sweep.velocity, duration)?;
        let bend = if self.rate == 0.0 {
            0.0
        } else {
            let farthest =
                sweep.at(time).distance(self.pivot).max(sweep.at(end).distance(self.pivot));
            self.bend(sweep.velocity.length(), farthest)
        };
        for _ in 0..BLADE_STEPS {
            let point = sweep.at(time);
            let Separation { normal, distance } = self.separation(blade, point, now + time);
            let gap = distance - sweep.radius;
            let surface = self.velocity + (point - self.pivot).perp() * self.rate;
            let opening = normal.dot(sweep.velocity - surface);
            let room = gap.max(0.0) + sweep.graze();
            let root = (opening * opening + 2.0 * bend * room).sqrt();
            let step =
                if opening < 0.0 { 2.0 * room / (root - opening) } else { (root + opening) / bend };
            // With no bend and no approach the step is infinite, or 0/0.
            if step.is_nan() || time + step > end {
                return None;
            }
            if gap <= sweep.graze() && opening <= 0.0 {
                break;
            }
            time += step;
        }
        Some(time)
    }
}
