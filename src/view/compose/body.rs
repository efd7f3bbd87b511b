//! An athlete's shape, and how two keep clear of each other. Sizes are in centimetres.

use glam::{DVec2, FloatExt};

use crate::view::color::Color;
use crate::view::picture::{Figure, Mark};

/// The clear space that a figure keeps round itself, so that two never merge into one shape.
const OUTLINE: f64 = 15.0;

/// The least space between two trunks that are side by side.
const ELBOW_ROOM: f64 = 36.0;

/// A limb that is partly hidden is looked at in pieces of this length. Fewer than so many in a row
/// would be a speck, and are left out.
const PIECE: f64 = 6.0;
const FEWEST_PIECES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// Two discs and everything between them. With no radius, it is a line.
    Limb([DVec2; 2], [f64; 2]),
    Disc(DVec2, f64),
    Ring(DVec2, f64),
}

impl Part {
    /// The disc that is this `share` of the way along it.
    fn disc(self, share: f64) -> (DVec2, f64) {
        match self {
            Self::Limb([base, tip], radii) => {
                (base.lerp(tip, share), radii[0].lerp(radii[1], share))
            }
            Self::Disc(center, radius) | Self::Ring(center, radius) => (center, radius),
        }
    }

    /// How far a place is outside it.
    fn gap(self, place: DVec2) -> f64 {
        let (base, axis) = (self.disc(0.0).0, self.disc(1.0).0 - self.disc(0.0).0);
        let share = (place - base).dot(axis) / axis.length_squared().max(f64::MIN_POSITIVE);
        let (center, radius) = self.disc(share.clamp(0.0, 1.0));
        place.distance(center) - radius
    }

    /// What lies between two shares of the way along it.
    fn figure(self, shares: [f64; 2]) -> Figure {
        let [(base, base_radius), (tip, tip_radius)] = shares.map(|share| self.disc(share));
        match self {
            Self::Limb(_, [0.0, 0.0]) => Figure::Line(base, tip),
            Self::Limb(..) => Figure::Blade { base, tip, base_radius, tip_radius },
            Self::Disc(center, radius) => Figure::Disc { center, radius },
            Self::Ring(center, radius) => Figure::Ring { center, radius },
        }
    }

    /// Adds as much of it as can be seen past the `cover`. What is round shows whole or not at all.
    fn draw(self, cover: &[Self], add: &mut impl FnMut(Figure)) {
        let is_clear = |(center, radius): (DVec2, f64)| {
            cover.iter().all(|part| part.gap(center) > radius + OUTLINE)
        };
        let [(base, base_radius), (tip, tip_radius)] = [self.disc(0.0), self.disc(1.0)];
        let length = base.distance(tip);
        if is_clear((base.midpoint(tip), length / 2.0 + base_radius.max(tip_radius))) {
            return add(self.figure([0.0, 1.0]));
        }
        let (count, mut run) = ((length / PIECE) as usize + 1, 0);
        let share = |piece: usize| piece as f64 / count as f64;
        for piece in 0..=count + 1 {
            if piece <= count && is_clear(self.disc(share(piece))) {
                run += 1;
                continue;
            }
            if run >= FEWEST_PIECES.min(count + 1) {
                add(self.figure([share(piece - run), share(piece - 1)]));
            }
            run = 0;
        }
    }
}

#[derive(Clone, Debug)]
pub struct Body {
    /// The head and the shirt, by which a player is known.
    pub trunk: Vec<Part>,
    /// The legs, the arms and the racket.
    pub limbs: Vec<Part>,
}

impl Body {
    /// The left and the right edge of its trunk.
    fn span(&self) -> [f64; 2] {
        let discs = self.trunk.iter().flat_map(|part| [part.disc(0.0), part.disc(1.0)]);
        discs.fold([f64::MAX, f64::MIN], |[left, right], (center, radius)| {
            [left.min(center.x - radius), right.max(center.x + radius)]
        })
    }

    /// How far to the right it must go to stand clear of the `other`. While their middles are within
    /// `passing` of each other, it is on its way from one side to the other.
    pub fn way_round(&self, other: &Self, passing: f64) -> f64 {
        let ([left, right], [other_left, other_right]) = (self.span(), other.span());
        let apart = left.midpoint(right) - other_left.midpoint(other_right);
        let needed = (right - left).midpoint(other_right - other_left) + ELBOW_ROOM;
        let way = (needed - apart.abs()).max(0.0).copysign(apart);
        if apart.abs() < passing { way * apart.abs() / passing } else { way }
    }

    pub fn shift(&mut self, right: f64) {
        for part in self.trunk.iter_mut().chain(&mut self.limbs) {
            match part {
                Part::Limb(ends, _) => ends.iter_mut().for_each(|end| end.x += right),
                Part::Disc(center, _) | Part::Ring(center, _) => center.x += right,
            }
        }
    }

    /// Its trunk is hidden by the first of the `covers`, and its limbs by the second.
    pub fn draw(&self, color: Color, covers: [&[Part]; 2], marks: &mut Vec<Mark>) {
        let mut add = |figure| marks.push(Mark::new(figure, color));
        for (parts, cover) in [&self.trunk, &self.limbs].into_iter().zip(covers) {
            parts.iter().for_each(|part| part.draw(cover, &mut add));
        }
    }
}
