//! Hashes numbers, shapes and parts, in a way that no platform and no release changes.

use glam::DVec2;

use crate::physics::{Ball, Collider, Force, Material, Paddle, Response, Shape};
use crate::table::{Amount, Court, Part, PartKind, Reading, Table};

/// FNV-1a.
#[derive(Clone, Copy)]
pub struct Hasher(pub u64);

impl Hasher {
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    pub fn bytes(self, bytes: impl IntoIterator<Item = u8>) -> Self {
        let add = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(bytes.into_iter().fold(self.0, add))
    }

    pub fn word(self, word: &str) -> Self {
        self.bytes(word.bytes().chain([0]))
    }

    pub fn whole(self, number: u64) -> Self {
        self.bytes(number.to_le_bytes())
    }

    pub fn flag(self, flag: bool) -> Self {
        self.bytes([flag.into()])
    }

    /// Adding zero turns -0 into 0.
    pub fn numbers(self, numbers: impl IntoIterator<Item = f64>) -> Self {
        numbers.into_iter().fold(self, |hash, number| hash.whole((number + 0.0).to_bits()))
    }

    pub fn optional(self, number: Option<f64>) -> Self {
        self.flag(number.is_some()).numbers(number)
    }

    pub fn points(self, points: impl IntoIterator<Item = DVec2>) -> Self {
        self.numbers(points.into_iter().flat_map(|point| point.to_array()))
    }

    pub fn ball(self, ball: &Ball) -> Self {
        let Ball { spin, radius, mass, restitution, damping, falloff, friction, .. } = *ball;
        let numbers = [spin, radius, mass, restitution, damping, falloff, friction];
        self.points([ball.position, ball.velocity]).numbers(numbers)
    }

    pub fn material(self, material: Material) -> Self {
        let Material { restitution, falloff, friction, boost, kick } = material;
        self.numbers([restitution, boost, kick]).optional(falloff).optional(friction)
    }

    pub fn collider(self, collider: Collider) -> Self {
        let Collider { shape, response, layer } = collider;
        let hash = match shape {
            Shape::Segment(segment) => self.word("segment").points(segment.ends()),
            Shape::Circle(it) => self.word("circle").points([it.center]).numbers([it.radius]),
            Shape::Arc(arc) => self.word("arc").points([0.0, 0.5, 1.0].map(|at| arc.point(at))),
        };
        let hash = match response {
            Response::Solid(material) => hash.word("solid").material(material),
            Response::OneWay(material) => hash.word("one way").material(material),
            Response::Tripwire => hash.word("tripwire"),
            Response::Portal => hash.word("portal"),
            Response::Drop => hash.word("drop"),
            Response::Landing => hash.word("landing"),
            Response::Edge => hash.word("edge"),
        };
        hash.whole(layer as u64)
    }

    pub fn paddle(self, paddle: &Paddle) -> Self {
        let blade = [paddle.blade.length, paddle.blade.base_radius, paddle.blade.tip_radius];
        let hash = self.points([paddle.pivot]).numbers(blade).material(paddle.material);
        hash.points(paddle.directions()).numbers(paddle.drive_figures())
    }

    pub fn force(self, force: Force) -> Self {
        match force {
            Force::Wind { region, acceleration } => {
                self.word("wind").points([region.min, region.max, acceleration])
            }
            Force::Magnet { region, strength, grip } => {
                self.word("magnet").points([region.center]).numbers([region.radius, strength, grip])
            }
        }
    }

    pub fn part(self, part: &Part, table: &Table) -> Self {
        let world = &table.world;
        let hash = match part.kind {
            PartKind::Wall | PartKind::Post | PartKind::Gate | PartKind::Bumper => {
                self.word("solid")
            }
            PartKind::Slingshot => self.word("slingshot"),
            PartKind::Spinner => self.word("spinner"),
            PartKind::Lamp { .. } | PartKind::Art => self.word("lamp"),
            PartKind::Flipper { side, paddle, rest, raised } => {
                let hash = self.word("flipper").whole(side as u64).numbers([rest, raised]);
                hash.paddle(&world.paddles()[paddle.0])
            }
            PartKind::Lane { one_way, changes } => self.word("lane").flag(one_way).flag(changes),
            PartKind::Target { drops } => self.word("target").flag(drops),
            PartKind::Saucer { radius, eject, hold, subway } => {
                let hash = self.word("saucer").points([part.center, eject]).numbers([radius, hold]);
                let exit = subway.map(|exit| table.part(exit));
                exit.map_or(hash, |exit| hash.points([exit.center]).whole(exit.layer as u64))
            }
            PartKind::MovingTarget { paddle, travel } => {
                self.word("moving target").points([travel]).paddle(&world.paddles()[paddle.0])
            }
            PartKind::Diverter { paddle, rest, raised } => {
                self.word("diverter").numbers([rest, raised]).paddle(&world.paddles()[paddle.0])
            }
            PartKind::Sensor { is_closed, .. } => self.word("sensor").flag(is_closed),
            PartKind::Deck { .. } => self.word("deck"),
            PartKind::Kickback { kick } => self.word("kickback").points([kick]),
            PartKind::Ramp { exit_speed, .. } => self.word("ramp").numbers([exit_speed]),
            PartKind::Rotor { paddle } => self.word("rotor").paddle(&world.paddles()[paddle.0]),
            PartKind::Field { field, pulse } => {
                self.force(world.fields()[field.0].force).numbers(pulse.unwrap_or_default())
            }
            PartKind::Captive { ref ball } => self.word("captive").ball(ball),
        };
        let hash = hash.whole(part.score.into()).whole(part.layer as u64);
        let colliders = part.colliders().map(|collider| world.colliders()[collider.0]);
        colliders.fold(hash.flag(part.on).flag(part.lights_itself()), Self::collider)
    }

    pub fn amount(self, amount: &Amount) -> Self {
        match *amount {
            Amount::Number(number) => self.whole(number as u64),
            Amount::Counter(counter) => self.word("counter").whole(counter.0 as u64),
            Amount::Reading(Reading::Score) => self.word("the score"),
            Amount::Reading(Reading::Ball) => self.word("the ball"),
            Amount::Reading(Reading::Balls) => self.word("the balls"),
            Amount::Reading(Reading::Value(goal)) => self.word("the value").whole(goal.0 as u64),
            Amount::Sum(sign, ref terms) => {
                terms.iter().fold(self.word("a sum of").whole(sign as u64), Self::amount)
            }
        }
    }

    pub fn court(self, court: Court) -> Self {
        let Court { bounds, tin, service_line, out_line, back_out_line, .. } = court;
        let numbers =
            [tin, service_line, out_line, back_out_line, court.short_line, court.run_speed];
        self.word("court").points([bounds.min, bounds.max, court.reach]).numbers(numbers)
    }
}
