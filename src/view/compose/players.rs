//! The players on a court. Seen from the side they would run through each other, so the one who
//! waits is drawn giving way.

use super::athlete::{self, Attention, COLORS, WAITING};
use super::body::Body;
use super::court::THICKNESS;
use super::effects::Effects;
use super::scoreboard::badge;
use crate::game::squash::{Arm, FOLLOW_THROUGH, Phase, Seat, SquashScene};
use crate::view::picture::{Label, LabelStyle, Picture};

/// Half of the seconds that one takes to slip behind the other.
const PASSING: f64 = 0.04;

pub fn draw(scene: &SquashScene, effects: &Effects, picture: &mut Picture) {
    let (court, turn) = (&scene.court, scene.turn);
    if scene.solo.is_some() {
        return body(scene, turn, effects, picture).draw(COLORS[0], [&[]; 2], &mut picture.marks);
    }
    let seats = [turn, turn.other()];
    let mut bodies = seats.map(|seat| body(scene, seat, effects, picture));
    let shifts = shifts(scene, &bodies);
    for ((seat, body), shift) in seats.into_iter().zip(&mut bodies).zip(shifts) {
        body.shift(shift);
        let at = court.place(scene.runners[seat as usize].depth + shift, -THICKNESS / 2.0);
        let sign = badge(seat).to_string();
        picture.labels.push(Label::new(at, &sign, COLORS[seat as usize], LabelStyle::Plain));
    }
    // Whoever has just struck the ball, or else is to play, stands in front.
    let front = usize::from(follow_through(scene) > 0.0);
    let (near, far) = (&bodies[front], &bodies[1 - front]);
    far.draw(WAITING[seats[1 - front] as usize], [&near.trunk; 2], &mut picture.marks);
    near.draw(COLORS[seats[front] as usize], [&[], &far.trunk], &mut picture.marks);
}

fn body(scene: &SquashScene, seat: Seat, effects: &Effects, picture: &Picture) -> Body {
    let has_turn = seat == scene.turn;
    let attention = match (scene.phase, picture.balls.first()) {
        (Phase::Serve, _) if has_turn => Attention::Serving,
        (Phase::Rally(flight), Some(ball)) if has_turn && flight.has_reached_front => {
            Attention::Awaiting(ball.position)
        }
        _ => effects
            .strike
            .filter(|it| it.seat == seat)
            .map_or(Attention::None, |it| Attention::Struck(it.place)),
    };
    athlete::body(&scene.court, seat, &scene.runners[seat as usize], attention)
}

/// How much is left of the last shot's follow-through, from 1 down to 0.
fn follow_through(scene: &SquashScene) -> f64 {
    match scene.runners[scene.turn.other() as usize].arm {
        Arm::Struck { age, .. } => (1.0 - age / FOLLOW_THROUGH).clamp(0.0, 1.0),
        _ => 0.0,
    }
}

/// How far from their places to draw the player whose turn it is, and the other. A striker hands the
/// ground over while following through, and nobody gives way into a wall.
fn shifts(scene: &SquashScene, bodies: &[Body; 2]) -> [f64; 2] {
    let [first, second] = &scene.runners;
    let way = bodies[1].way_round(&bodies[0], (first.velocity - second.velocity).abs() * PASSING);
    let share = follow_through(scene);
    let shifts = [-way * share, way * (1.0 - share)];
    let overrun = |(seat, shift): (Seat, f64)| {
        let depth = scene.runners[seat as usize].depth;
        let within = [THICKNESS.min(depth), (scene.court.length() - THICKNESS).max(depth)];
        depth + shift - (depth + shift).clamp(within[0], within[1])
    };
    let back: f64 = [scene.turn, scene.turn.other()].into_iter().zip(shifts).map(overrun).sum();
    shifts.map(|shift| shift - back)
}
