//! The same scenes in rapier2d.

use std::f64::consts::TAU;

use carom::bench::{Blade, DT, Response, Shape};
use glam::DVec2;
use rapier2d::prelude::*;

use crate::engine::Engine;
use crate::scene::{RADIUS, RESTITUTION, Scene};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tuning {
    /// The defaults, with CCD on for the balls.
    Stock,
    /// Four steps a tick, four CCD substeps, a length unit of 10, and no contact recycling or
    /// speed cap.
    Tuned,
}

/// A kinematic body that turns between two stops at a steady rate.
struct Flipper {
    body: RigidBodyHandle,
    angle: f64,
    rest: f64,
    raised: f64,
}

/// Ticks that a flipper takes to rise and to fall, as in carom.
const STROKE_TICKS: [f64; 2] = [3.0, 6.0];

pub struct Rapier {
    world: PhysicsWorld,
    steps: u32,
    balls: Vec<RigidBodyHandle>,
    flippers: Vec<Flipper>,
}

fn vector(v: DVec2) -> Vector {
    Vector::new(v.x as f32, v.y as f32)
}

fn surface(collider: ColliderBuilder, restitution: f64) -> ColliderBuilder {
    collider
        .friction(0.0)
        .restitution(restitution as f32)
        .restitution_combine_rule(CoefficientCombineRule::Min)
}

fn outline(blade: Blade) -> ColliderBuilder {
    let ring = |center: f64, radius: f64| {
        (0..12).map(move |step| {
            vector(DVec2::X * center + DVec2::from_angle(TAU * f64::from(step) / 12.0) * radius)
        })
    };
    let points: Vec<Vector> =
        ring(0.0, blade.base_radius).chain(ring(blade.length, blade.tip_radius)).collect();
    ColliderBuilder::convex_hull(&points).expect("a blade is convex")
}

impl Rapier {
    pub fn new(scene: &Scene, tuning: Tuning) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(DVec2::Y * scene.medium.gravity);
        let steps = if tuning == Tuning::Tuned { 4 } else { 1 };
        if tuning == Tuning::Tuned {
            let parameters = &mut world.integration_parameters;
            parameters.dt /= steps as f32;
            (parameters.max_ccd_substeps, parameters.length_unit) = (4, 10.0);
            (parameters.contact_recycling, parameters.normalized_max_linear_velocity) =
                (false, f32::MAX);
        }
        for collider in &scene.colliders {
            let (Response::Solid(material), shape) = (collider.response, collider.shape) else {
                continue;
            };
            let builder = match shape {
                Shape::Segment(segment) => {
                    ColliderBuilder::segment(vector(segment.ends()[0]), vector(segment.ends()[1]))
                }
                Shape::Circle(circle) => {
                    ColliderBuilder::ball(circle.radius as f32).translation(vector(circle.center))
                }
                Shape::Arc(_) => panic!("rapier has no arcs"),
            };
            world.insert_collider(surface(builder, material.restitution), None);
        }
        let flippers = (scene.flippers.iter())
            .map(|&paddle| {
                let body = RigidBodyBuilder::kinematic_position_based()
                    .translation(vector(paddle.pivot))
                    .rotation(paddle.angle() as f32);
                let body = world
                    .insert(body, surface(outline(paddle.blade), paddle.material.restitution))
                    .0;
                let mut trial = Scene { flippers: vec![paddle], ..Scene::default() }.world();
                (0..5).for_each(|_| trial.step(true));
                Flipper {
                    body,
                    angle: paddle.angle(),
                    rest: paddle.angle(),
                    raised: trial.flipper_angle(),
                }
            })
            .collect();
        let damping = ((1.0 / scene.medium.drag - 1.0) / DT) as f32;
        let balls = (scene.balls.iter())
            .map(|&(position, velocity)| {
                let body = RigidBodyBuilder::dynamic()
                    .translation(vector(position))
                    .linvel(vector(velocity));
                world
                    .insert(
                        body.linear_damping(damping).ccd_enabled(true),
                        surface(ColliderBuilder::ball(RADIUS as f32), RESTITUTION),
                    )
                    .0
            })
            .collect();
        Self { world, steps, balls, flippers }
    }
}

impl Engine for Rapier {
    fn step(&mut self, flippers_up: bool) {
        for _ in 0..self.steps {
            for flipper in &mut self.flippers {
                let (stop, ticks) = if flippers_up {
                    (flipper.raised, STROKE_TICKS[0])
                } else {
                    (flipper.rest, STROKE_TICKS[1])
                };
                // A flipper at its stop is left alone, so that it costs rapier nothing.
                if flipper.angle != stop {
                    let most =
                        (flipper.raised - flipper.rest).abs() / ticks / f64::from(self.steps);
                    flipper.angle = stop.clamp(flipper.angle - most, flipper.angle + most);
                    self.world.bodies[flipper.body]
                        .set_next_kinematic_rotation(Rotation::new(flipper.angle as f32));
                }
            }
            self.world.step();
        }
    }

    fn ball(&self) -> (DVec2, DVec2) {
        let body = &self.world.bodies[self.balls[0]];
        let widen = |v: Vector| DVec2::new(v.x.into(), v.y.into());
        (widen(body.translation()), widen(body.linvel()))
    }

    fn flipper_angle(&self) -> f64 {
        self.flippers[0].angle
    }
}
