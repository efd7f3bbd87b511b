//! The dots of everything that moves: trails, marks, velocity arrows and balls.

use glam::{DVec2, IVec2};

use super::color::{Color, WHITE, blend};
use super::frame::Look;
use super::picture::{BallView, Picture};
use super::raster::{Raster, floor};
use crate::game::stage::TRAIL_TICKS;

/// What a dot belongs to, from back to front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    #[default]
    Trail,
    Table,
    Ball,
}

/// A ball is drawn at least this many dots across, however small it really is.
const SMALLEST_BALL: i32 = 4;

/// The arrow reaches as far as the ball would go in this many seconds.
const ARROW_SECONDS: f64 = 0.1;
const ARROW_COLOR: Color = [95, 215, 95];

/// A trail fades in steps: up to which age each lasts, and how much of its colour it has lost. The
/// first is a line; after that only the place at each tick is left.
const FADES: [(u64, f64); 3] = [(10, 0.0), (26, 0.35), (TRAIL_TICKS + FADE_TICKS, 0.62)];

/// Ages advance this many ticks at a time, so that neighbouring cells change in the same frame,
/// which takes fewer bytes to send. The tail needs no colour to go, and goes a tick at a time.
const FADE_TICKS: u64 = 4;

/// Calls `plot` for each dot, back to front. Some may be off the grid.
pub fn trace(
    raster: &Raster,
    look: Look,
    picture: &Picture,
    mut plot: impl FnMut(IVec2, Color, Depth),
) {
    for ball in &picture.balls {
        trail(raster, ball, picture, &mut |dot, color| plot(dot, color, Depth::Trail));
    }
    for ball in picture.balls.iter().filter(|_| look.velocity_arrow) {
        arrow(raster, ball, &mut |dot| plot(dot, ARROW_COLOR, Depth::Trail));
    }
    for mark in picture.marks.iter().filter(|mark| !(mark.is_flash && look.reduced_motion)) {
        raster.trace(mark, |dot| plot(dot, mark.color, Depth::Table));
    }
    for ball in &picture.balls {
        disc(raster, ball, &mut |dot, color| plot(dot, color, Depth::Ball));
    }
}

fn trail(raster: &Raster, ball: &BallView, picture: &Picture, plot: &mut impl FnMut(IVec2, Color)) {
    let now = picture.tick.next_multiple_of(FADE_TICKS);
    let younger_than = |age: u64| ball.trail.partition_point(|point| point.1 + age <= now);
    for pair in FADES.windows(2).rev() {
        let color = blend(picture.art.trail, picture.art.floor, pair[1].1);
        for point in &ball.trail[younger_than(pair[1].0)..younger_than(pair[0].0)] {
            plot(raster.dot(point.0), color);
        }
    }
    let newest = ball.trail[younger_than(FADES[0].0)..].iter().map(|point| point.0);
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
            if offset.length_squared() <= radius * radius && !in_spot {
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
