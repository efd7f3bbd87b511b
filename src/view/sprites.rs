//! The dots of everything that moves: trails, marks, velocity arrows and balls.

use glam::{DVec2, IVec2};

use super::board::Board;
use super::color::{Color, WHITE, blend, in_cube};
use super::frame::Look;
use super::picture::{BallView, Picture};
use super::raster::{Raster, floor};
use crate::game::stage::TRAIL_TICKS;
use crate::profile::Effects;

/// What a dot belongs to, from back to front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    #[default]
    Decor,
    Trail,
    Table,
    Ball,
}

/// A ball is drawn at least this many dots across, however small it really is.
const SMALLEST_BALL: i32 = 4;

/// The arrow reaches as far as the ball would go in this many seconds.
const ARROW_SECONDS: f64 = 0.1;
const ARROW_COLOR: Color = [95, 215, 95];

/// A trail is a line for this many ticks. After that it is dimmer, and only the place at each tick
/// is left. In a game, only a lone ball has that part, up to the second age.
const LINE_TICKS: u64 = 12;
const LONE_TRAIL_TICKS: u64 = 36;
const FADE: f64 = 0.3;

/// Trails and arrows move every so many ticks. A ball runs along its arrow meanwhile, and changes to
/// neighbouring cells go out together, which takes fewer bytes.
const WAKE_TICKS: u64 = 3;

/// The dots of the trails and the arrows.
#[derive(Debug, Default)]
pub struct Wake {
    dots: Vec<(IVec2, Color)>,
    /// What they were traced for: the grid, whether with arrows, the number of balls, and when.
    setting: (Raster, bool, usize, u64),
}

impl Wake {
    fn follow(&mut self, raster: &Raster, look: Look, picture: &Picture) {
        // The sandbox is there to be watched tick by tick.
        let is_exact = matches!(picture.board, Board::Sandbox(_));
        let setting =
            (*raster, look.velocity_arrow, picture.balls.len(), picture.tick / WAKE_TICKS);
        if std::mem::replace(&mut self.setting, setting) == setting && !is_exact {
            return;
        }
        self.dots.clear();
        // In a multiball only the ball nearest to the drain has an arrow, and is sure of a trail.
        let moving = || picture.balls.iter().filter(|ball| !ball.trail.is_empty());
        let lowest = moving().map(|ball| ball.position.y).fold(f64::MIN, f64::max);
        let (is_alone, has_all) = (moving().count() <= 1, look.effects == Effects::All);
        let lifetime = match (is_alone, has_all) {
            _ if is_exact => TRAIL_TICKS,
            (true, true) => LONE_TRAIL_TICKS,
            (true, false) | (false, true) => LINE_TICKS,
            (false, false) => WAKE_TICKS,
        };
        let leads = |ball: &&BallView| is_exact || ball.position.y == lowest;
        for ball in moving().filter(|ball| has_all || leads(ball)) {
            trail(raster, ball, picture, lifetime, &mut |dot, color| self.dots.push((dot, color)));
        }
        for ball in picture.balls.iter().filter(leads).filter(|_| look.velocity_arrow) {
            arrow(raster, ball, &mut |dot| self.dots.push((dot, ARROW_COLOR)));
        }
    }
}

/// Calls `plot` for each dot, back to front. Some may be off the grid.
pub fn trace(
    raster: &Raster,
    look: Look,
    picture: &Picture,
    wake: &mut Wake,
    mut plot: impl FnMut(IVec2, Color, Depth),
) {
    wake.follow(raster, look, picture);
    wake.dots.iter().for_each(|&(dot, color)| plot(dot, color, Depth::Trail));
    for mark in picture.marks.iter().filter(|mark| !mark.is_flash || look.has_flashes()) {
        let depth = if mark.role.is_for_show() { Depth::Trail } else { Depth::Table };
        raster.trace(mark, |dot| plot(dot, mark.color, depth));
    }
    for ball in &picture.balls {
        let depth = if ball.is_captive { Depth::Table } else { Depth::Ball };
        disc(raster, ball, &mut |dot, color| plot(dot, color, depth));
    }
}

/// It lasts for `lifetime` ticks.
fn trail(
    raster: &Raster,
    ball: &BallView,
    picture: &Picture,
    lifetime: u64,
    plot: &mut impl FnMut(IVec2, Color),
) {
    // The far end changes only at every other step.
    let now = picture.tick - picture.tick % (2 * WAKE_TICKS);
    let younger_than = |age: u64| ball.trail.partition_point(|point| point.1 + age <= now);
    let (first, fresh) = (younger_than(lifetime), younger_than(lifetime.min(LINE_TICKS)));
    let faded = in_cube(blend(picture.art.trail, picture.art.floor, FADE));
    ball.trail[first..fresh].iter().for_each(|point| plot(raster.dot(point.0), faded));
    let newest = ball.trail[fresh..].iter().map(|point| point.0);
    raster.path(newest, &mut |dot| plot(dot, picture.art.trail));
}

fn arrow(raster: &Raster, ball: &BallView, plot: &mut impl FnMut(IVec2)) {
    let shaft = ball.velocity * ARROW_SECONDS;
    let dots = shaft.length() * raster.scale.x;
    if dots < f64::from(ball_box(raster, ball).1.x) {
        return;
    }
    let tip = ball.position + shaft;
    raster.path([ball.position, tip].into_iter(), plot);
    let barb = shaft / dots * 1.6;
    for side in [barb.perp(), -barb.perp()] {
        plot(raster.dot(tip - barb + side * 0.75));
    }
}

/// A ball's top left dot, and how many dots it is across and down.
pub fn ball_box(raster: &Raster, ball: &BallView) -> (IVec2, IVec2) {
    let largest = IVec2::splat(2 * raster.size.max_element().max(2));
    let dots = (2.0 * ball.radius * raster.scale + 0.7)
        .as_ivec2()
        .clamp(IVec2::splat(SMALLEST_BALL), largest);
    (floor(ball.position * raster.scale - (dots - 1).as_dvec2() / 2.0), dots)
}

/// The ball keeps one shape wherever it is, lit from the top left, with a spot if it spins.
fn disc(raster: &Raster, ball: &BallView, plot: &mut impl FnMut(IVec2, Color)) {
    let (corner, dots) = ball_box(raster, ball);
    let (radius, radii) = (f64::from(dots.x) / 2.0, dots.as_dvec2() / 2.0);
    let roomy = dots.min_element() > SMALLEST_BALL;
    let spot = ball.spot.filter(|_| roomy).map(|direction| direction * radius * 0.55);
    let shades = [blend(ball.color, WHITE, 0.5), ball.color, blend(ball.color, [0; 3], 0.2)];
    let (first, end) = (corner.max(IVec2::ZERO), (corner + dots).min(raster.size));
    for y in first.y..end.y {
        for x in first.x..end.x {
            let offset = ((IVec2::new(x, y) - corner).as_dvec2() + 0.5 - radii) * (radius / radii);
            let in_spot = spot.is_some_and(|spot| offset.distance(spot) < (radius * 0.3).max(0.8));
            let in_hollow = ball.is_captive && offset.length() < radius * 0.6;
            if offset.length_squared() <= radius * radius && !in_spot && !in_hollow {
                // A whole cell has one colour, so the shade goes by the cell's middle.
                let middle =
                    (IVec2::new(x & !1, y & !3) - corner).as_dvec2() + DVec2::new(1.0, 2.0) - radii;
                let slant = middle.element_sum() / radius;
                let shade = if ball.color == WHITE {
                    1
                } else {
                    usize::from(slant > -0.4) + usize::from(slant > 0.6)
                };
                plot(IVec2::new(x, y), shades[shade]);
            }
        }
    }
}
