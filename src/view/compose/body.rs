//! An athlete's limbs, and how one figure hides another. Sizes are in centimetres.

use glam::{DVec2, FloatExt};

use crate::view::color::Color;
use crate::view::picture::{Figure, Mark, Texture};

/// The clear space that a figure keeps round itself, so that two never merge into one shape.
const OUTLINE: f64 = 13.0;

/// A limb that is partly hidden is drawn in pieces of this length.
const PIECE: f64 = 5.0;

/// Two discs and everything between them.
#[derive(Clone, Copy, Debug)]
pub struct Limb {
    pub ends: [DVec2; 2],
    pub radii: [f64; 2],
    pub texture: Texture,
}

impl Limb {
    fn disc(&self, share: f64) -> (DVec2, f64) {
        (self.ends[0].lerp(self.ends[1], share), self.radii[0].lerp(self.radii[1], share))
    }

    /// How far a place is outside it.
    fn gap(&self, place: DVec2) -> f64 {
        let axis = self.ends[1] - self.ends[0];
        let share = (place - self.ends[0]).dot(axis) / axis.length_squared().max(f64::MIN_POSITIVE);
        let (center, radius) = self.disc(share.clamp(0.0, 1.0));
        place.distance(center) - radius
    }
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub limbs: Vec<Limb>,
    /// The centre and radius of what is drawn open: a racket's head, and one player's own.
    pub rings: Vec<(DVec2, f64)>,
}

impl Body {
    fn gap(&self, place: DVec2) -> f64 {
        let rings = self.rings.iter().map(|ring| place.distance(ring.0) - ring.1);
        self.limbs.iter().map(|limb| limb.gap(place)).chain(rings).fold(f64::MAX, f64::min)
    }

    /// Draws as much of it as can be seen past the body in `front`.
    pub fn draw(&self, color: Color, front: Option<&Self>, marks: &mut Vec<Mark>) {
        let shows = |&(center, radius): &(DVec2, f64)| {
            front.is_none_or(|front| front.gap(center) > radius + OUTLINE)
        };
        for limb in &self.limbs {
            let Limb { ends: [base, tip], radii: [base_radius, tip_radius], texture } = *limb;
            let mut add = |figure| marks.push(Mark::new(figure, color).textured(texture));
            let length = base.distance(tip);
            if shows(&(base.midpoint(tip), length / 2.0 + base_radius.max(tip_radius))) {
                add(Figure::Blade { base, tip, base_radius, tip_radius });
                continue;
            }
            let count = (length / PIECE) as u32 + 1;
            for (center, radius) in
                (0..=count).map(|it| limb.disc(f64::from(it) / f64::from(count)))
            {
                // What is left of it shrinks away from the figure in front.
                let room = front.map_or(radius, |front| front.gap(center) - OUTLINE);
                if room > 0.0 {
                    add(Figure::Disc { center, radius: radius.min(room) });
                }
            }
        }
        for &(center, radius) in &self.rings {
            if shows(&(center, radius)) {
                marks.push(Mark::new(Figure::Ring { center, radius }, color));
                continue;
            }
            let count = (radius * std::f64::consts::TAU / PIECE) as u32;
            let step = DVec2::from_angle(std::f64::consts::TAU / f64::from(count));
            let spokes =
                std::iter::successors(Some(DVec2::X * radius), |it| Some(step.rotate(*it)));
            let dots = spokes.take(count as usize).map(|spoke| (center + spoke, 0.0)).filter(shows);
            marks.extend(dots.map(|dot| Mark::new(Figure::Dot(dot.0), color)));
        }
    }
}
