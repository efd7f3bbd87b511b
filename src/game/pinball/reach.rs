//! Where the flippers can get at a ball.

use glam::DVec2;

use super::state::Pinball;
use crate::physics::{Ball, Layer, PaddleId, Sixteenth, World};
use crate::table::{PartId, PartKind, Side};

/// The region that a flipper sweeps.
#[derive(Clone, Copy)]
struct Reach {
    side: Side,
    paddle: PaddleId,
    pivot: DVec2,
    length: f64,
    layer: Layer,
    /// Unit vectors along it at rest and when raised.
    stops: [DVec2; 2],
}

impl Reach {
    fn of(game: &Pinball, id: PartId) -> Option<Self> {
        let PartKind::Flipper { side, paddle, rest, raised } = game.stage.table.part(id).kind
        else {
            return None;
        };
        let flipper = &game.stage.world.paddles()[paddle.0];
        let (pivot, length, layer) = (flipper.pivot, flipper.blade.reach(), flipper.layer);
        Some(Self {
            side,
            paddle,
            pivot,
            length,
            layer,
            stops: [rest, raised].map(DVec2::from_angle),
        })
    }

    fn is_within(&self, distance: f64, ball: &Ball) -> bool {
        ball.position.distance_squared(self.pivot) < distance * distance
    }

    fn holds(&self, ball: &Ball) -> bool {
        if ball.layer != self.layer || !self.is_within(self.length + ball.radius, ball) {
            return false;
        }
        let (offset, [rest, raised]) = (ball.position - self.pivot, self.stops);
        let upwards = rest.perp_dot(raised).signum();
        offset.dot(rest + raised) > -ball.radius
            && rest.perp_dot(offset) * upwards > 0.0
            && raised.perp_dot(offset) * upwards < 2.0 * ball.radius
    }
}

/// The reach of every flipper that works.
pub struct Reaches(Vec<Reach>);

impl Reaches {
    pub fn new(game: &Pinball) -> Self {
        let working = game.stage.table.flippers.iter().filter(|id| game.player().on[id.0]);
        Self(working.filter_map(|&id| Reach::of(game, id)).collect())
    }

    /// Whether a ball is no farther than `range` beyond some flipper's length from its pivot.
    pub fn is_near(&self, ball: &Ball, range: f64) -> bool {
        self.0.iter().any(|reach| reach.is_within(reach.length + range, ball))
    }

    /// Whether a ball is so near to a flipper of this side that it may yet come to rest on it.
    pub fn may_cradle(&self, side: Side, ball: &Ball) -> bool {
        self.0.iter().any(|reach| reach.side == side && reach.is_within(2.5 * reach.length, ball))
    }

    /// Whether each [`Side`] can reach a ball.
    pub fn sides(&self, ball: &Ball) -> [bool; 2] {
        let mut sides = [false; 2];
        for reach in self.0.iter().filter(|reach| reach.holds(ball)) {
            sides[reach.side as usize] = true;
        }
        sides
    }

    pub fn press(&self, world: &mut World, side: Side, at: Sixteenth, down: bool) {
        for reach in self.0.iter().filter(|reach| reach.side == side) {
            world.power(reach.paddle, at, down);
        }
    }
}
