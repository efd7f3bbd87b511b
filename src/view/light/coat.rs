//! What one coat of paint does to one cell.

use glam::{DVec2, Vec3};

use crate::table::{Blend, Gradient, Paint, Pattern, Region, Spread, encloses};
use crate::view::color::Color;

/// The places in a cell at which a stencil or a pattern is tried, in shares of its size.
const SAMPLES: [[f64; 2]; 6] =
    [[-0.25, -0.33], [0.25, -0.33], [-0.25, 0.0], [0.25, 0.0], [-0.25, 0.33], [0.25, 0.33]];

pub fn vector(color: Color) -> Vec3 {
    Vec3::from_array(color.map(f32::from))
}

/// How a coat changes a colour: it keeps a share of it, and adds another.
#[derive(Clone, Copy, Debug)]
pub struct Coat {
    kept: f32,
    added: Vec3,
}

impl Coat {
    /// For the cell of this `size` whose middle is `at`, if the paint touches it.
    pub fn of(paint: &Paint, at: DVec2, size: DVec2) -> Option<Self> {
        let mut cover = coverage(paint, at, size) * paint.opacity;
        if let Some((pattern, pitch)) = paint.pattern.filter(|_| cover > 0.0) {
            cover *= sampled(at, size, |place| is_inked(pattern, place / pitch));
        }
        if cover <= 0.0 {
            return None;
        }
        let (cover, along) = (cover as f32, position(paint.gradient.spread, at));
        let color = color_at(&paint.gradient, along);
        Some(match paint.blend {
            Blend::Cover => Self { kept: 1.0 - cover, added: color * cover },
            Blend::Glow => Self { kept: 1.0, added: color * cover * (1.0 - along) * (1.0 - along) },
        })
    }

    pub fn over(self, color: Vec3) -> Vec3 {
        color * self.kept + self.added
    }
}

/// The share of a cell that lies in the paint's region.
fn coverage(paint: &Paint, at: DVec2, size: DVec2) -> f64 {
    let outside = match paint.region {
        Region::Everywhere => return 1.0,
        Region::Stencil(ref picture, [from, to]) => {
            return sampled(at, size, |place| picture.covers((place - from) / (to - from)));
        }
        Region::Disc(circle) => at.distance(circle.center) - circle.radius,
        Region::Ring(circle, width) => {
            (at.distance(circle.center) - circle.radius).abs() - width / 2.0
        }
        Region::Stroke(ref points, width) => {
            distance(points.windows(2).map(|pair| (pair[0], pair[1])), at) - width / 2.0
        }
        Region::Polygon(ref points) => {
            let edges = points.iter().copied().zip(points.iter().copied().cycle().skip(1));
            distance(edges, at) * if encloses(points, at) { -1.0 } else { 1.0 }
        }
    };
    (0.5 - outside / (paint.softness + size.x)).clamp(0.0, 1.0)
}

fn sampled(at: DVec2, size: DVec2, is_inside: impl Fn(DVec2) -> bool) -> f64 {
    let inside = SAMPLES.iter().filter(|&&sample| is_inside(at + DVec2::from(sample) * size));
    inside.count() as f64 / SAMPLES.len() as f64
}

fn distance(edges: impl Iterator<Item = (DVec2, DVec2)>, at: DVec2) -> f64 {
    let squared = edges.map(|(a, b)| {
        let share = (at - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE);
        at.distance_squared(a.lerp(b, share.clamp(0.0, 1.0)))
    });
    squared.fold(f64::INFINITY, f64::min).sqrt()
}

/// `place` is in pitches.
fn is_inked(pattern: Pattern, place: DVec2) -> bool {
    let is_even = |number: f64| number.rem_euclid(2.0) < 1.0;
    match pattern {
        Pattern::Checks => is_even(2.0 * place.x) == is_even(2.0 * place.y),
        Pattern::Stripes => is_even(2.0 * (place.x + place.y)),
        // Each course is shifted by half a brick, and two bricks in five are picked out.
        Pattern::Bricks => {
            let course = (2.0 * place.y).floor();
            let brick = (place.x + course / 2.0).floor();
            (brick * 3.0 + course * course + course).rem_euclid(5.0) < 2.0
        }
    }
}

/// How far along a gradient a place is, from 0 to 1.
fn position(spread: Spread, at: DVec2) -> f32 {
    let share = match spread {
        Spread::Along([from, to]) => {
            (at - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE)
        }
        Spread::Outwards(circle) => at.distance(circle.center) / circle.radius,
    };
    share.clamp(0.0, 1.0) as f32
}

fn color_at(Gradient { colors, .. }: &Gradient, along: f32) -> Vec3 {
    let place = along * (colors.len() - 1) as f32;
    let [before, after] = [0, 1].map(|step| colors[(place as usize + step).min(colors.len() - 1)]);
    vector(before).lerp(vector(after), place.fract())
}
