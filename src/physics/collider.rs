//! The fixed parts of a world.

use super::sweep::Sweep;
use super::tolerance::{PILE_SINK, SHALLOW};
use super::{Ball, Layer, Material, Shape};

/// What a collider does to a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response {
    /// Stops it from every side.
    Solid(Material),
    /// A segment that lets it through from back to front and stops it the other way.
    OneWay(Material),
    /// A segment that only reports when its centre crosses.
    Tripwire,
    /// A tripwire with the floor behind it and the raised layer in front: a ramp's mouth.
    Portal,
    /// A portal that only leads down: a ramp's far end.
    Drop,
    /// A ramp's far end that leads onto a deck.
    Landing,
    /// The open side of a deck, over which a ball falls to the floor.
    Edge,
}

/// A shape with a response.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collider {
    /// Where it is.
    pub shape: Shape,
    /// What it does.
    pub response: Response,
    /// The level that it is on. A portal is on both.
    pub layer: Layer,
}

impl Collider {
    /// A solid shape on the floor.
    pub fn solid(shape: Shape, material: Material) -> Self {
        Self { shape, response: Response::Solid(material), layer: Layer::Floor }
    }

    /// Its material, if it would stop the ball that is at the start of `sweep` on `layer`.
    pub(super) fn blocks(&self, sweep: &Sweep, layer: Layer) -> Option<&Material> {
        match (&self.response, &self.shape) {
            _ if layer != self.layer => None,
            (Response::Solid(material), _) => Some(material),
            (Response::OneWay(material), Shape::Segment(gate)) => {
                // The gate closes only once the ball is clear of it.
                let in_front = (sweep.from - gate.start).dot(gate.front()) > 0.0;
                let distance = self.shape.separation(sweep.from).distance;
                (in_front && distance > sweep.radius * (1.0 - PILE_SINK)).then_some(material)
            }
            _ => None,
        }
    }

    /// The fastest approach at which `ball` rests on it rather than bounces.
    pub(super) fn rest_speed(&self, ball: &Ball) -> f64 {
        match &self.shape {
            Shape::Arc(arc)
                if ball.position.distance_squared(arc.center) < arc.radius * arc.radius =>
            {
                ball.track.rest_speed.max(ball.velocity.length() * SHALLOW)
            }
            _ => ball.track.rest_speed,
        }
    }

    /// The layer that a ball is on after crossing it, if it notices that crossing.
    pub(super) fn leads_to(&self, layer: Layer, forward: bool) -> Option<Layer> {
        match (self.response, layer, forward) {
            (Response::Tripwire, ..) if layer == self.layer => Some(layer),
            (Response::Portal, Layer::Floor, true) => Some(Layer::Raised),
            (Response::Portal | Response::Drop, Layer::Raised, false) => Some(Layer::Floor),
            (Response::Landing, Layer::Raised, false) => Some(Layer::Deck),
            (Response::Edge, Layer::Deck, _) => Some(Layer::Floor),
            _ => None,
        }
    }
}
