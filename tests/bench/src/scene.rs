//! Scenes, described once for every engine.

use std::f64::consts::TAU;

use carom::bench::Ball;
use carom::bench::{
    Aabb, Circle, Collider, Library, Material, Medium, Paddle, Response, Segment, Shape, World,
};
use glam::DVec2;

pub const RADIUS: f64 = 8.0;
pub const RESTITUTION: f64 = 0.85;

#[derive(Clone, Default)]
pub struct Scene {
    pub medium: Medium,
    pub colliders: Vec<Collider>,
    pub flippers: Vec<Paddle>,
    /// Positions and velocities.
    pub balls: Vec<(DVec2, DVec2)>,
}

pub fn ball(position: DVec2, velocity: DVec2) -> Ball {
    let mut ball = Ball::new(position, RADIUS).launched(position, velocity);
    ball.restitution = RESTITUTION;
    ball
}

pub fn wall(from: DVec2, to: DVec2, restitution: f64) -> Collider {
    Collider::solid(Shape::Segment(Segment::new(from, to)), Material::passive(restitution))
}

pub fn disc(center: DVec2, radius: f64) -> Collider {
    Collider::solid(Shape::Circle(Circle { center, radius }), Material::passive(1.0))
}

impl Scene {
    /// `classic`, closed at the bottom. Its bumpers have no boost, since rapier has none.
    pub fn classic() -> Self {
        let library = Library::built_in().expect("the built-in tables load");
        let world = &library.get("classic").expect("classic is built in").world;
        let mut colliders = world.colliders().to_vec();
        for collider in &mut colliders {
            if let Response::Solid(material) = &mut collider.response {
                material.boost = 0.0;
            }
        }
        colliders.push(wall(DVec2::new(50.0, 600.0), DVec2::new(750.0, 600.0), 0.8));
        Self {
            medium: world.medium(),
            colliders,
            flippers: world.paddles().to_vec(),
            balls: Vec::new(),
        }
    }

    /// An empty, weightless box with perfectly elastic walls.
    pub fn square(side: f64) -> Self {
        let corners =
            [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y, DVec2::ZERO].map(|corner| corner * side);
        Self {
            colliders: corners.windows(2).map(|ends| wall(ends[0], ends[1], 1.0)).collect(),
            ..Self::default()
        }
    }

    /// With each wall cut into so many pieces.
    pub fn cut(mut self, pieces: u32) -> Self {
        let cut = |collider: &Collider| match collider.shape {
            Shape::Segment(segment) => {
                let point = |piece: u32| {
                    segment.ends()[0].lerp(segment.ends()[1], f64::from(piece) / f64::from(pieces))
                };
                (0..pieces)
                    .map(|piece| Collider {
                        shape: Shape::Segment(Segment::new(point(piece), point(piece + 1))),
                        ..*collider
                    })
                    .collect()
            }
            _ => vec![*collider],
        };
        self.colliders = self.colliders.iter().flat_map(cut).collect();
        self
    }

    /// With balls at free places in `area`, all at `speed` in random directions.
    pub fn scatter(mut self, count: usize, area: Aabb, speed: f64, seed: u64) -> Self {
        let (mut rng, mut world) = (fastrand::Rng::with_seed(seed), self.world());
        while self.balls.len() < count {
            let position = area.min + (area.max - area.min) * DVec2::new(rng.f64(), rng.f64());
            let velocity = DVec2::from_angle(rng.f64() * TAU) * speed;
            if world.deepest_overlap(&ball(position, velocity), None).is_none() {
                world.add_ball(ball(position, velocity));
                self.balls.push((position, velocity));
            }
        }
        self
    }

    pub fn world(&self) -> World {
        let mut world = World::new(self.medium, self.colliders.clone(), RADIUS);
        for &flipper in &self.flippers {
            world.add_paddle(flipper);
        }
        for &(position, velocity) in &self.balls {
            world.add_ball(ball(position, velocity));
        }
        world
    }
}

/// The open middle of `classic`.
pub const PLAYFIELD: Aabb = Aabb { min: DVec2::new(60.0, 60.0), max: DVec2::new(740.0, 420.0) };
