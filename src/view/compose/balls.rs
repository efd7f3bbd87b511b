//! The balls, their trails and their paths ahead.

use glam::DVec2;

use crate::game::stage::{BallScene, StageScene};
use crate::physics::{DT, Layer};
use crate::view::color::{Color, blend};
use crate::view::light::{Light, Source};
use crate::view::picture::{BallView, Figure, Mark, Picture};

/// Only the newest balls leave a trail or show their path. More would hide the table.
const MOST_TRAILS: usize = 6;

const PATH_COLOR: Color = [215, 215, 135];
const CAPTIVE_DIMMING: f64 = 0.2;

/// How far a ball lights the floor, in shares of the table's height, and the most balls that do.
const GLOW_REACH: f64 = 0.055;
const MOST_GLOWS: usize = 3;

/// A ball on a ramp is nearer to the eye, and so this much larger.
const RAISED_SCALE: f64 = 1.3;

/// It takes the trails out of the scene, which saves copying them.
pub fn draw(stage: &mut StageScene) -> Vec<BallView> {
    let (table, untrailed) = (&stage.table, stage.balls.len().saturating_sub(MOST_TRAILS));
    let view = |(index, ball): (usize, &mut BallScene)| {
        let is_followed = index >= untrailed && ball.captive.is_none();
        BallView {
            position: ball.position,
            velocity: if is_followed { ball.velocity } else { DVec2::ZERO },
            radius: ball.radius * if ball.layer == Layer::Raised { RAISED_SCALE } else { 1.0 },
            color: ball.captive.map_or(table.colors.ball, |part| {
                blend(table.part(part).color, table.colors.floor, CAPTIVE_DIMMING)
            }),
            is_captive: ball.captive.is_some(),
            spot: ball.angle.map(DVec2::from_angle),
            trail: if is_followed { std::mem::take(&mut ball.trail) } else { Vec::new() },
        }
    };
    stage.balls.iter_mut().enumerate().map(view).collect()
}

/// The newest balls light the floor around them.
pub fn light(picture: &mut Picture) {
    let live = picture.balls.iter().rev().filter(|ball| !ball.is_captive).take(MOST_GLOWS);
    picture.lighting.lights.extend(live.map(|ball| Light {
        // Light moves only every few ticks, so it starts a little ahead.
        center: ball.position + ball.velocity * DT,
        radius: (GLOW_REACH * picture.art.size.y).max(2.0 * ball.radius),
        color: blend(ball.color, picture.art.trail, 0.75),
        source: Source::Ball,
    }));
}

pub fn draw_paths(stage: &StageScene, marks: &mut Vec<Mark>) {
    for path in &stage.paths[stage.paths.len().saturating_sub(MOST_TRAILS)..] {
        // Every other tick, counted from the game's start so that the dots stand still.
        let dots = path.iter().skip((stage.tick % 2) as usize).step_by(2);
        marks.extend(dots.map(|&point| Mark::new(Figure::Dot(point), PATH_COLOR)));
    }
}
