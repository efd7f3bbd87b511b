//! The paint on a playfield: fills, gradients, glows and emblems.

use std::sync::Arc;

use glam::DVec2;

use super::bitmap::{Bitmap, Pictures};
use crate::document::{Section, Within};
use crate::physics::{Aabb, Circle};
use crate::table::color::{self, Color};
use crate::table::shapes::{read_circle, rounded, trace_or_reject};

/// The straight pieces that stand for a rounded corner.
const ARC_PIECES: u32 = 6;

/// One coat, which goes over those before it.
#[derive(Clone, Debug)]
pub struct Paint {
    pub region: Region,
    pub gradient: Gradient,
    /// With the length after which it repeats.
    pub pattern: Option<(Pattern, f64)>,
    pub opacity: f64,
    /// The width over which its edge fades.
    pub softness: f64,
    pub blend: Blend,
    pub surface: Surface,
}

#[derive(Clone, Debug)]
pub enum Region {
    Everywhere,
    Disc(Circle),
    /// A band of this width along the circle.
    Ring(Circle, f64),
    Polygon(Vec<DVec2>),
    /// A band of this width through the points.
    Stroke(Vec<DVec2>, f64),
    /// A picture, stretched from its top left corner to its bottom right one.
    Stencil(Arc<Bitmap>, [DVec2; 2]),
}

/// Evenly spaced colours. There is at least one.
#[derive(Clone, Debug)]
pub struct Gradient {
    pub colors: Vec<Color>,
    pub spread: Spread,
}

/// Where a gradient's first colour is, and its last.
#[derive(Clone, Copy, Debug)]
pub enum Spread {
    Along([DVec2; 2]),
    Outwards(Circle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Checks,
    Stripes,
    Bricks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// It hides what is under it.
    Cover,
    /// It adds its light, which fades along its gradient.
    Glow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Wherever a ball can roll.
    Floor,
    /// Whatever the walls shut off from the ball.
    Cabinet,
    Both,
}

/// Decoration that is finer than paint.
#[derive(Clone, Debug)]
pub enum Emblem {
    /// A picture in dots, between two corners as for [`Region::Stencil`].
    Dots(Arc<Bitmap>, [DVec2; 2], Color),
    /// The same text at each place.
    Text(String, Vec<DVec2>, Color),
}

impl Paint {
    /// One colour, with a sharp edge, on both surfaces.
    pub fn flat(region: Region, color: Color) -> Self {
        let gradient =
            Gradient { colors: vec![color], spread: Spread::Along([DVec2::ZERO, DVec2::Y]) };
        let (blend, surface) = (Blend::Cover, Surface::Both);
        Self { region, gradient, pattern: None, opacity: 1.0, softness: 0.0, blend, surface }
    }

    /// A pool of light.
    pub fn glow(circle: Circle, color: Color, strength: f64) -> Self {
        let gradient = Gradient { colors: vec![color], spread: Spread::Outwards(circle) };
        let flat = Self::flat(Region::Disc(circle), color);
        Self { gradient, opacity: strength, blend: Blend::Glow, ..flat }
    }

    /// Reads a `[[paint]]` on a table of this size.
    pub(super) fn read(keys: &mut Section<'_>, size: DVec2) -> Self {
        let region = read_region(keys, size);
        let patterns = [
            ("checks", Pattern::Checks),
            ("stripes", Pattern::Stripes),
            ("bricks", Pattern::Bricks),
        ];
        let pattern = keys.choice("pattern", &patterns);
        if pattern.is_none() && keys.get("pitch").is_some() {
            keys.reject("pitch", "needs `pattern`");
        }
        Self {
            pattern: pattern.map(|pattern| (pattern, keys.required("pitch", Section::length))),
            softness: keys.number("soft", Within::NOT_NEGATIVE).unwrap_or(0.0),
            ..read_coat(keys, region, size, Surface::Floor)
        }
    }

    pub(super) fn read_glow(keys: &mut Section<'_>) -> Self {
        let (circle, color) = (read_circle(keys), keys.required("color", color::read));
        let strength = keys.number("strength", Within::SHARE).unwrap_or(0.5);
        Self { surface: read_surface(keys, Surface::Both), ..Self::glow(circle, color, strength) }
    }
}

impl Region {
    /// A box around it, if it has an edge.
    pub fn bounds(&self) -> Option<Aabb> {
        let around = |points: &[DVec2]| {
            points.iter().map(|&point| Aabb::around(point, 0.0)).reduce(Aabb::union)
        };
        match *self {
            Self::Everywhere => None,
            Self::Disc(circle) => Some(Aabb::around(circle.center, circle.radius)),
            Self::Ring(circle, width) => {
                Some(Aabb::around(circle.center, circle.radius + width / 2.0))
            }
            Self::Polygon(ref points) => around(points),
            Self::Stroke(ref points, width) => Some(around(points)?.grown(width / 2.0)),
            Self::Stencil(_, corners) => around(&corners),
        }
    }

    /// How many points it takes to describe.
    pub(super) fn points(&self) -> usize {
        match self {
            Self::Polygon(points) | Self::Stroke(points, _) => points.len(),
            _ => 1,
        }
    }
}

/// Reads an `[[emblem]]`, which is a coat of paint unless it is made of dots or of text.
pub(super) fn read_emblem(
    keys: &mut Section<'_>,
    pictures: &Pictures,
    size: DVec2,
    (paints, emblems): (&mut Vec<Paint>, &mut Vec<Emblem>),
) {
    if let Some(text) = keys.text("text") {
        let places = match keys.corners("points", size.max_element()) {
            Some(corners) if corners.iter().any(|corner| corner.1.is_some()) => {
                return keys.reject("points", "must have two numbers in each point");
            }
            Some(corners) => corners.into_iter().map(|corner| corner.0).collect(),
            None => vec![keys.required("center", Section::point)],
        };
        return emblems.push(Emblem::Text(
            text.into(),
            places,
            keys.required("color", color::read),
        ));
    }
    let picture = match &pictures.named(keys, "picture")[..] {
        [picture] => Arc::clone(picture),
        _ => {
            keys.reject("picture", "must name one picture, unless there is `text`");
            Arc::default()
        }
    };
    let (center, dots) = (keys.required("center", Section::point), picture.size().as_dvec2());
    let half = keys.required("width", Section::length) / dots.x.max(1.0) * dots / 2.0;
    let corners = [center - keys.direct(half), center + keys.direct(half)];
    if keys.flag("dots").unwrap_or(false) {
        emblems.push(Emblem::Dots(picture, corners, keys.required("color", color::read)));
    } else {
        paints.push(read_coat(keys, Region::Stencil(picture, corners), size, Surface::Both));
    }
}

/// The keys that paint and painted emblems share.
fn read_coat(keys: &mut Section<'_>, region: Region, size: DVec2, usual: Surface) -> Paint {
    let bounds = region.bounds().unwrap_or(Aabb::spanning(DVec2::ZERO, size));
    let spread = match region {
        _ if keys.get("along").is_some() => Spread::Along(keys.points("along")),
        Region::Disc(circle) => Spread::Outwards(circle),
        _ => Spread::Along([bounds.min, bounds.min.with_y(bounds.max.y)]),
    };
    let colors = color::read_list(keys, "color");
    let first = keys.required("color", |_, _| colors.first().copied());
    Paint {
        gradient: Gradient { colors, spread },
        opacity: keys.number("opacity", Within::SHARE).unwrap_or(1.0),
        surface: read_surface(keys, usual),
        ..Paint::flat(region, first)
    }
}

fn read_surface(keys: &mut Section<'_>, usual: Surface) -> Surface {
    let surfaces =
        [("floor", Surface::Floor), ("cabinet", Surface::Cabinet), ("both", Surface::Both)];
    keys.choice("surface", &surfaces).unwrap_or(usual)
}

fn read_region(keys: &mut Section<'_>, size: DVec2) -> Region {
    if keys.get("center").is_some() || keys.get("radius").is_some() {
        let circle = read_circle(keys);
        return keys.length("width").map_or(Region::Disc(circle), |it| Region::Ring(circle, it));
    }
    let Some(corners) = keys.corners("points", size.max_element()) else {
        return Region::Everywhere;
    };
    let corners = rounded(keys, corners, 0.0);
    let width = keys.length("width");
    if width.is_none() && corners.len() < 3 {
        keys.reject("points", "must be three or more to fill a shape; a line needs `width`");
    }
    let shapes = trace_or_reject(keys, &corners, width.is_none(), 0.0);
    let points = crate::table::outline::points(&shapes, corners[0].0, ARC_PIECES);
    match width {
        Some(width) => Region::Stroke(points, width),
        None => Region::Polygon(points),
    }
}
