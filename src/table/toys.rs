//! Reads the elements that steer a ball or watch for it: diverters, moving targets, sensors and
//! decks.

use std::f64::consts::TAU;

use glam::DVec2;

use super::PartKind;
use super::element::{Element, WALL_RESTITUTION, middle};
use super::outline::points;
use crate::document::{Section, Within};
use crate::physics::{Blade, Collider, ColliderId, Layer, Paddle, Response, Segment, Shape};

/// A diverter is a flipper this weak: it takes an eighth of a second to swing.
const DIVERTER_STRENGTH: f64 = 0.4;

/// Half the thickness of a moving target, as a share of the ball's radius.
const TARGET_THICKNESS: f64 = 0.55;

/// The fastest moving target, in ball diameters a second. That is a radius in each tick.
const FASTEST_TARGET: f64 = 30.0;

/// A sensor's curves are cut into straight wires: so many for a circle or for each rounded corner.
const WIRES_IN_A_CIRCLE: u32 = 48;
const WIRES_IN_A_CORNER: u32 = 12;

/// Each wire is longer by this share at both ends, so that rounding leaves no gap between two.
const WIRE_OVERLAP: f64 = 1e-9;

/// The most points in a deck's rim, and the straight pieces that stand for each rounded corner when
/// asking what is on the deck.
const MOST_RIM_POINTS: usize = 200;
const RIM_PIECES: u32 = 6;

pub fn diverter(element: &mut Element<'_, '_>) {
    let pivot = element.keys.required("pivot", Section::point);
    let (blade, [rest, raised]) = (element.blade(0.3, 0.3), element.stops());
    let paddle = Paddle::flipper(pivot, blade, element.material(WALL_RESTITUTION), rest, raised);
    let on = element.keys.flag("on").unwrap_or(false);
    let paddle = paddle.with_strength(DIVERTER_STRENGTH);
    element.add_paddle(paddle, |paddle| PartKind::Diverter { paddle, rest, raised }).on = on;
}

/// A target that has a `travel`.
pub fn moving_target(element: &mut Element<'_, '_>, travel: DVec2) {
    for key in ["letters", "drop"] {
        if element.keys.get(key).is_some() {
            element.keys.reject(key, "cannot go with `travel`: a moving target is one fixed face");
        }
    }
    if travel == DVec2::ZERO {
        element.keys.reject("travel", "must lead somewhere; leave it out for a target that stands");
    }
    let ([a, b], size) = (element.keys.points("points"), element.ball_size());
    let speeds = Within(size / 100.0, size * FASTEST_TARGET);
    let speed = element.keys.required("speed", |keys, key| keys.number(key, speeds));
    let radius = TARGET_THICKNESS * element.layout.ball.radius;
    let blade = Blade { length: a.distance(b), base_radius: radius, tip_radius: radius };
    let paddle = Paddle::slider(a, blade, element.material(WALL_RESTITUTION), travel, speed);
    let paddle = paddle.turned_to((b - a).to_angle());
    let part = element.add_paddle(paddle, |paddle| PartKind::MovingTarget { paddle, travel });
    part.center = a.midpoint(b) + travel / 2.0;
    part.lamp = part.center;
}

pub fn sensor(element: &mut Element<'_, '_>) {
    let (shapes, mut corners, is_closed) = sensor_outline(element);
    // A wire's front is on its left, and must face inwards.
    if is_closed && corners.windows(2).map(|ends| ends[0].perp_dot(ends[1])).sum::<f64>() > 0.0 {
        corners.reverse();
    }
    let wires = corners.windows(2).filter(|ends| ends[0] != ends[1]).map(|ends| {
        let [a, b] = [-WIRE_OVERLAP, 1.0 + WIRE_OVERLAP].map(|share| ends[0].lerp(ends[1], share));
        let shape = Shape::Segment(Segment::new(a, b));
        Collider { shape, response: Response::Tripwire, layer: Layer::Floor }
    });
    let is_hidden = element.keys.flag("hidden").unwrap_or(false);
    let kind = PartKind::Sensor { is_closed, is_hidden };
    element.add(kind, middle(&shapes), shapes, wires.collect());
}

/// What is drawn, the points along it, and whether it encloses an area.
fn sensor_outline(element: &mut Element<'_, '_>) -> (Vec<Shape>, Vec<DVec2>, bool) {
    if element.keys.get("radii").is_some() {
        let shapes = element.ellipse().arcs(0.0, TAU);
        let corners = chain(&shapes, 1);
        (shapes, corners, true)
    } else if element.keys.get("center").is_some() {
        let circle = element.circle();
        let corners = (0..=WIRES_IN_A_CIRCLE).map(|corner| {
            let angle = TAU * f64::from(corner) / f64::from(WIRES_IN_A_CIRCLE);
            circle.center + DVec2::from_angle(angle) * circle.radius
        });
        (vec![Shape::Circle(circle)], corners.collect(), true)
    } else {
        let shapes = element.line();
        let is_closed = element.keys.flag("closed").unwrap_or(false);
        let corners = chain(&shapes, WIRES_IN_A_CORNER);
        (shapes, corners, is_closed)
    }
}

/// The points along shapes that follow on from each other.
fn chain(shapes: &[Shape], pieces: u32) -> Vec<DVec2> {
    let start = match shapes {
        [Shape::Segment(first), ..] => first.ends()[0],
        // An arc does not say which way it is walked, but it starts away from the next shape.
        [Shape::Arc(first), next, ..] => {
            let [a, b] = [first.point(0.0), first.point(1.0)];
            if next.separation(a).distance > next.separation(b).distance { a } else { b }
        }
        _ => DVec2::ZERO,
    };
    points(shapes, start, pieces)
}

pub fn deck(element: &mut Element<'_, '_>) {
    let (corners, response) = (element.corners(0.0), element.solid());
    let rim = element.trace(&corners, false, 0.0);
    let [first, last] =
        [corners.first(), corners.last()].map(|it| it.map_or(DVec2::ZERO, |it| it.0));
    if !(3..=MOST_RIM_POINTS).contains(&corners.len()) {
        element.keys.reject("points", format!("must be from 3 to {MOST_RIM_POINTS} points"));
    } else if first.distance(last) <= element.ball_size() {
        element.keys.reject(
            "points",
            "must end more than a ball's width from where they start: a ball leaves by that gap",
        );
    }
    let on_deck = |shape, response| Collider { shape, response, layer: Layer::Deck };
    let mut colliders = vec![on_deck(Shape::Segment(Segment::new(last, first)), Response::Edge)];
    colliders.extend(rim.iter().map(|&shape| on_deck(shape, response)));
    let exit = ColliderId(element.layout.colliders.len());
    let kind = PartKind::Deck { exit, outline: chain(&rim, RIM_PIECES) };
    if !element.add(kind, first.midpoint(last), rim, colliders).on {
        element.keys.reject("on", "cannot be false: a deck is always there");
    }
}
