//! The broad phase between balls: sort and sweep along x.
//!
//! Each ball claims a box for the tick, and balls whose claims overlap are neighbours. A claim
//! only grows, when a contact sends its ball somewhere new.

use super::Aabb;

/// Neighbours to make room for with each ball, so that a steady tick does not allocate.
const TYPICAL_NEIGHBOURS: usize = 32;

const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Claim {
    bounds: Aabb,
    ball: u32,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    ball: u32,
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Crowd {
    /// Sorted by left edge. The order is kept between ticks, where it changes little.
    claims: Vec<Claim>,
    /// Each ball's place in `claims`.
    places: Vec<u32>,
    /// Each ball's neighbours, as a linked list in `links`.
    heads: Vec<u32>,
    links: Vec<Link>,
    widest: f64,
}

impl Crowd {
    pub fn resize(&mut self, balls: usize) {
        self.claims.clear();
        self.claims.extend((0..balls as u32).map(|ball| Claim { bounds: Aabb::default(), ball }));
        self.places.resize(balls, 0);
        self.heads.clear();
        self.heads.resize(balls, END);
        self.links.clear();
        self.links.reserve(balls * TYPICAL_NEIGHBOURS);
    }

    /// Starts a tick with the claim that `bounds` gives for each ball.
    pub fn gather(&mut self, bounds: impl Fn(usize) -> Aabb) {
        self.heads.fill(END);
        self.links.clear();
        self.widest = 0.0;
        for place in 0..self.claims.len() {
            self.file(place, bounds(self.claims[place].ball as usize));
        }
        for place in 0..self.claims.len() {
            let claim = self.claims[place];
            for later in place + 1..self.claims.len() {
                let other = self.claims[later];
                if other.bounds.min.x > claim.bounds.max.x {
                    break;
                }
                if other.bounds.overlaps(claim.bounds) {
                    self.link(claim.ball, other.ball);
                }
            }
        }
    }

    /// Grows a ball's claim to hold `bounds`.
    #[inline]
    pub fn extend(&mut self, ball: usize, bounds: Aabb) {
        let old = self.claims[self.places[ball] as usize].bounds;
        if !old.encloses(bounds) {
            self.grow(ball, old, old.union(bounds));
        }
    }

    fn grow(&mut self, ball: usize, old: Aabb, new: Aabb) {
        let place = self.places[ball] as usize;
        self.file(place, new);
        let first =
            self.claims.partition_point(|claim| claim.bounds.min.x < new.min.x - self.widest);
        for place in first..self.claims.len() {
            let other = self.claims[place];
            if other.bounds.min.x > new.max.x {
                break;
            }
            if other.bounds.overlaps(new) && !other.bounds.overlaps(old) {
                self.link(ball as u32, other.ball);
            }
        }
    }

    pub fn neighbours(&self, ball: usize) -> impl Iterator<Item = usize> {
        let link = |index: u32| self.links.get(index as usize);
        std::iter::successors(link(self.heads[ball]), move |current| link(current.next))
            .map(|current| current.ball as usize)
    }

    /// Sets the claim at `place`, and moves it left to where it belongs.
    #[inline]
    fn file(&mut self, mut place: usize, bounds: Aabb) {
        let ball = self.claims[place].ball;
        while place > 0 && self.claims[place - 1].bounds.min.x > bounds.min.x {
            self.claims[place] = self.claims[place - 1];
            self.places[self.claims[place].ball as usize] = place as u32;
            place -= 1;
        }
        self.claims[place] = Claim { bounds, ball };
        self.places[ball as usize] = place as u32;
        self.widest = self.widest.max(bounds.max.x - bounds.min.x);
    }

    fn link(&mut self, a: u32, b: u32) {
        for (owner, ball) in [(a, b), (b, a)] {
            let next = std::mem::replace(&mut self.heads[owner as usize], self.links.len() as u32);
            self.links.push(Link { ball, next });
        }
    }
}
