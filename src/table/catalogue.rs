//! Reads each kind of element, and lays its parts on the table.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::element::{Element, SubwayRequest, WALL_RESTITUTION, middle, read_ball};
use super::group::Tag;
use super::{PartId, PartKind, Side, toys};
use crate::document::{Section, Within};
use crate::physics::{Aabb, Arc, Circle, Collider, ColliderId, Force, Layer, MAX_SPEED, Material};
use crate::physics::{Paddle, Response, Segment, Shape};

/// A kind of element.
#[derive(Clone, Copy)]
pub struct Entry {
    pub word: &'static str,
    /// The points for a hit, unless the file says otherwise.
    pub score: u32,
    pub read: fn(&mut Element<'_, '_>),
}

pub const ELEMENTS: [Entry; 23] = [
    Entry { word: "art", score: 0, read: art },
    Entry { word: "wall", score: 0, read: wall },
    Entry { word: "arc", score: 0, read: arc },
    Entry { word: "post", score: 0, read: post },
    Entry { word: "gate", score: 0, read: gate },
    Entry { word: "bumper", score: 100, read: bumper },
    Entry { word: "slingshot", score: 10, read: slingshot },
    Entry { word: "flipper", score: 0, read: flipper },
    Entry { word: "lane", score: 250, read: lane },
    Entry { word: "target", score: 500, read: target },
    Entry { word: "spinner", score: 50, read: spinner },
    Entry { word: "saucer", score: 1000, read: saucer },
    Entry { word: "kickback", score: 250, read: kickback },
    Entry { word: "ramp", score: 2000, read: ramp },
    Entry { word: "rotor", score: 50, read: rotor },
    Entry { word: "magnet", score: 0, read: magnet },
    Entry { word: "wind", score: 0, read: wind },
    Entry { word: "captive", score: 500, read: captive },
    Entry { word: "lamp", score: 0, read: lamp },
    Entry { word: "ellipse", score: 0, read: ellipse },
    Entry { word: "diverter", score: 0, read: toys::diverter },
    Entry { word: "sensor", score: 0, read: toys::sensor },
    Entry { word: "deck", score: 0, read: toys::deck },
];

/// Whether a section of this word puts parts on the table.
pub fn is_element(word: &str) -> bool {
    ELEMENTS.iter().any(|entry| entry.word == word)
}

const FLIPPER_RESTITUTION: f64 = 0.95;

/// Dead enough for a cradled ball to settle quickly.
const INLANE_RESTITUTION: f64 = 0.15;

fn wall(element: &mut Element<'_, '_>) {
    let (shapes, response) = (element.line(), element.rubber());
    element.add_shapes(PartKind::Wall, shapes, response);
}

fn arc(element: &mut Element<'_, '_>) {
    let Circle { center, radius } = element.circle();
    let ([from, to], response) = (element.span(), element.rubber());
    element.add_shapes(
        PartKind::Wall,
        vec![Shape::Arc(Arc::new(center, radius, from, to))],
        response,
    );
}

fn ellipse(element: &mut Element<'_, '_>) {
    /// Less of one than this, in radians, is too nearly straight to be cut into arcs.
    const LEAST_SPAN: f64 = PI / 181.0;
    let is_whole = ["from", "to"].map(|key| element.keys.get(key).is_none()) == [true; 2];
    let [from, to] = if is_whole { [0.0, TAU] } else { element.span() };
    if (to - from).abs() < LEAST_SPAN {
        element.keys.reject("to", "must differ from `from` by at least 1");
    }
    let (shapes, response) = (element.ellipse().arcs(from, to), element.rubber());
    element.add_shapes(PartKind::Wall, shapes, response);
}

fn post(element: &mut Element<'_, '_>) {
    let (circle, response) = (element.circle(), element.rubber());
    element.add_shapes(PartKind::Post, vec![Shape::Circle(circle)], response);
}

fn gate(element: &mut Element<'_, '_>) {
    let (ends, way) = (element.keys.points("points"), element.way());
    element.keys.require("way");
    let segment = element.segment(ends, way);
    let material = element.material(WALL_RESTITUTION);
    element.add_shapes(PartKind::Gate, vec![Shape::Segment(segment)], Response::OneWay(material));
}

fn bumper(element: &mut Element<'_, '_>) {
    let circle = element.circle();
    let boost = element.keys.number("boost", Within(-1.0, 100.0)).unwrap_or(0.0);
    let material = Material { boost, kick: element.kick(), ..element.material(1.0) };
    element.add_shapes(PartKind::Bumper, vec![Shape::Circle(circle)], Response::Solid(material));
}

fn slingshot(element: &mut Element<'_, '_>) {
    let [a, b, c] = element.keys.points("points");
    element.keys.require("kick");
    let material = element.material(WALL_RESTITUTION);
    let face = Material { kick: element.kick(), ..material };
    let shapes =
        [(a, b), (b, c), (c, a)].map(|(start, end)| Shape::Segment(Segment::new(start, end)));
    let colliders = shapes
        .iter()
        .zip([face, material, material])
        .map(|(&shape, material)| Collider::solid(shape, material));
    element.add(PartKind::Slingshot, a.midpoint(b), shapes.to_vec(), colliders.collect());
}

fn flipper(element: &mut Element<'_, '_>) {
    let sides = [("left", Side::Left), ("right", Side::Right)];
    let side = element.keys.required("side", |keys, key| keys.choice(key, &sides));
    let side = if element.keys.mirror.is_some() { side.other() } else { side };
    let pivot = element.keys.required("pivot", Section::point);
    let blade = element.blade(0.8, 0.5);
    let [rest, raised] = element.stops();
    let strength = element.keys.number("strength", Within(0.25, 3.0)).unwrap_or(1.0);
    let paddle = Paddle::flipper(pivot, blade, element.material(FLIPPER_RESTITUTION), rest, raised);
    let paddle = paddle.with_strength(strength);
    if let Some(top) = element.keys.point("inlane") {
        inlane(element, &paddle, top);
    }
    element.add_paddle(paddle, |paddle| PartKind::Flipper { side, paddle, rest, raised });
}

/// A wall that runs down from `top` and bends into line with the flipper's upper face, so that a
/// ball rolls on without a hop.
fn inlane(element: &mut Element<'_, '_>, flipper: &Paddle, top: DVec2) {
    let (blade, axis) = (flipper.blade, DVec2::from_angle(flipper.angle()));
    let normal =
        blade.separation(axis, axis * blade.length / 2.0 - DVec2::Y * blade.base_radius).normal;
    // A hair above the face, so that rounding leaves no lip to catch on.
    let joint = flipper.pivot + normal * blade.base_radius * (1.0 + 1e-7);
    let bend = DVec2::new(top.x, joint.y - (top.x - joint.x) * normal.x / normal.y);
    if !((joint.x - top.x) * axis.x > 0.0 && bend.y >= top.y && bend.y <= joint.y) {
        return element.keys.reject(
            "inlane",
            "must be behind the pivot, and above the line of the flipper at rest",
        );
    }
    let radius = (2.7 * element.ball_size()).min(bend.distance(top)).min(bend.distance(joint));
    let shapes = element.trace(&[(top, 0.0), (bend, radius), (joint, 0.0)], false, 0.0);
    // The name, the colour, the score and the switch are the flipper's, not this wall's.
    let color = element.layout.colors.wall;
    let name = std::mem::replace(&mut element.tag, Tag::Section(element.keys.span.start));
    let response = Response::Solid(Material::passive(INLANE_RESTITUTION));
    let wall = element.add_shapes(PartKind::Wall, shapes, response);
    wall.element = "inlane";
    wall.color = color;
    wall.score = 0;
    wall.on = true;
    element.tag = name;
}

fn lane(element: &mut Element<'_, '_>) {
    let way = element.way();
    let changes = element.keys.flag("change").unwrap_or(false);
    element.add_row(DVec2::ZERO, |element, ends| {
        let shapes = vec![Shape::Segment(element.segment(ends, way))];
        let kind = PartKind::Lane { one_way: way.is_some(), changes };
        element.add_shapes(kind, shapes, Response::Tripwire)
    });
}

fn target(element: &mut Element<'_, '_>) {
    if let Some(travel) = element.keys.vector("travel") {
        return toys::moving_target(element, travel);
    }
    let (drops, response) = (element.keys.flag("drop").unwrap_or(false), element.solid());
    element.add_row(DVec2::Y * element.ball_size(), |element, [a, b]| {
        let shapes = vec![Shape::Segment(Segment::new(a, b))];
        element.add_shapes(PartKind::Target { drops }, shapes, response)
    });
}

fn spinner(element: &mut Element<'_, '_>) {
    let shapes = element.wire();
    element.add_shapes(PartKind::Spinner, shapes, Response::Tripwire);
}

fn saucer(element: &mut Element<'_, '_>) {
    let circle = element.circle();
    let eject = element.keys.vector("eject");
    if let Some(exit) = element.keys.text("to") {
        let (entrance, span) = (PartId(element.layout.parts.len()), element.keys.span_of("to"));
        let request =
            SubwayRequest { entrance, exit: exit.into(), has_eject: eject.is_some(), span };
        element.layout.subways.push(request);
    } else {
        element.keys.require("eject");
    }
    let eject = eject.unwrap_or_default();
    let hold = element.keys.number("hold", Within(0.0, 10.0)).unwrap_or(0.8);
    let kind = PartKind::Saucer { radius: circle.radius, eject, hold, subway: None };
    element.add(kind, circle.center, vec![Shape::Circle(circle)], Vec::new());
}

fn kickback(element: &mut Element<'_, '_>) {
    let (shapes, kick) = (element.wire(), element.keys.required("velocity", Section::vector));
    element.add_shapes(PartKind::Kickback { kick }, shapes, Response::Tripwire);
}

fn ramp(element: &mut Element<'_, '_>) {
    let size = element.ball_size();
    let half =
        element.keys.number("width", Within(size * 1.05, size * 100.0)).unwrap_or(1.6 * size) / 2.0;
    let exit_speed = element.keys.length("exit_speed").unwrap_or(MAX_SPEED);
    let (corners, material) = (element.corners(2.0 * half), element.material(WALL_RESTITUTION));
    let rails = [half, -half].map(|offset| element.trace(&corners, false, offset)).concat();
    let inner = corners.get(1..corners.len().saturating_sub(1)).unwrap_or_default();
    if inner.iter().any(|corner| corner.1 <= half)
        || corners.windows(2).any(|pair| pair[0].0 == pair[1].0)
    {
        element.keys.reject(
            "points",
            format!("must differ, and turn with a radius over half the width, {half}"),
        );
    }
    let point = |index: usize| corners.get(index).map_or(DVec2::ZERO, |corner| corner.0);
    // Each end is a line across the ramp, with the ramp in front of it.
    let across = |end: DVec2, next: DVec2| {
        let side = (next - end).normalize_or_zero().perp() * half;
        Segment::new(end - side, end + side)
    };
    let last = corners.len().max(2) - 1;
    let (mouth, far_end) = (across(point(0), point(1)), across(point(last), point(last - 1)));
    let raised = |shape, response| Collider { shape, response, layer: Layer::Raised };
    let landing =
        element.keys.choice("to", &[("floor", Response::Drop), ("deck", Response::Landing)]);
    let mut colliders = vec![
        raised(Shape::Segment(far_end), landing.unwrap_or(Response::Drop)),
        raised(Shape::Segment(mouth), Response::Portal),
    ];
    colliders.extend(rails.iter().map(|&rail| raised(rail, Response::Solid(material))));
    // The rails start on the floor, so that no ball comes up half inside one.
    colliders.extend(
        mouth
            .ends()
            .map(|center| Collider::solid(Shape::Circle(Circle { center, radius: 0.0 }), material)),
    );
    let exit = ColliderId(element.layout.colliders.len());
    element.add(PartKind::Ramp { exit, exit_speed }, point(0), rails, colliders);
}

fn rotor(element: &mut Element<'_, '_>) {
    let center = element.keys.required("center", Section::point);
    let (blade, material) = (element.blade(0.5, 0.5), element.material(WALL_RESTITUTION));
    let blades = element.keys.whole("blades", 1, 8).unwrap_or(2) as u8;
    let rate = element.keys.turn_rate("speed", 7200.0);
    let inertia = element.keys.number("inertia", Within(1e-12, 1e12));
    let drag = element.keys.number("drag", Within::SHARE);
    let motor = Paddle::motor(center, blade, material, blades, rate.unwrap_or(0.0));
    let paddle = match (rate, inertia, drag) {
        (Some(_), None, None) => motor,
        (None, Some(inertia), _) => motor.freewheeling(inertia, drag.unwrap_or(1.0)),
        _ => {
            element.keys.reject(
                "speed",
                "makes a motor; `inertia` and `drag` make a free rotor: give one or the other",
            );
            motor
        }
    };
    let angle =
        element.keys.angle("angle").unwrap_or(if element.keys.mirror.is_some() { PI } else { 0.0 });
    element.add_paddle(paddle.turned_to(angle), |paddle| PartKind::Rotor { paddle });
}

fn magnet(element: &mut Element<'_, '_>) {
    let region = element.circle();
    let strength = element.keys.required("strength", |keys, key| keys.number(key, Within::ANY));
    let grip = element.keys.number("grip", Within(0.0, 60.0)).unwrap_or(0.0);
    element.add_field(Force::Magnet { region, strength, grip }, region.center);
}

fn wind(element: &mut Element<'_, '_>) {
    let [a, b] = element.keys.points("region");
    let acceleration = element.keys.required("acceleration", Section::vector);
    element.add_field(Force::Wind { region: Aabb::spanning(a, b), acceleration }, a.midpoint(b));
}

fn captive(element: &mut Element<'_, '_>) {
    let ball = read_ball(element.keys, element.layout.ball);
    let part = element.add(
        PartKind::Captive { ball: Box::new(ball) },
        ball.position,
        Vec::new(),
        Vec::new(),
    );
    if let PartKind::Captive { ball } = &mut part.kind {
        ball.layer = part.layer;
    }
}

fn lamp(element: &mut Element<'_, '_>) {
    if element.keys.get("points").is_some() {
        element.keys.require("letters");
        return element.add_row(DVec2::ZERO, |element, [a, b]| {
            let kind = PartKind::Lamp { text: String::new() };
            element.add(kind, a.midpoint(b), Vec::new(), Vec::new())
        });
    }
    let at = element.keys.required("at", Section::point);
    let text = element.keys.text("text").unwrap_or_default().to_owned();
    element.add(PartKind::Lamp { text }, at, Vec::new(), Vec::new());
}

fn art(element: &mut Element<'_, '_>) {
    let shapes = if element.keys.get("radii").is_some() {
        element.ellipse().arcs(0.0, TAU)
    } else if element.keys.get("center").is_some() {
        vec![Shape::Circle(element.circle())]
    } else {
        element.line()
    };
    element.add(PartKind::Art, middle(&shapes), shapes, Vec::new());
}
