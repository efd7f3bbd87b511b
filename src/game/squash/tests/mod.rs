mod balance;
mod play;
mod players;
mod rules;
mod strokes;
mod tally;

use glam::DVec2;

use super::contest::{BALL, Contest, Phase};
use super::referee::{Call, Flight};
use super::{Control, Seat, Touch};
use crate::game::{Event, EventKind};
use crate::physics::{Ball, Layer};
use crate::testing::built_in;

const STRUCK: Flight = Flight { is_serve: false, has_reached_front: false, has_bounced: false };
const SERVED: Flight = Flight { is_serve: true, ..STRUCK };
const REBOUNDED: Flight = Flight { has_reached_front: true, ..STRUCK };
const BOUNCED: Flight = Flight { has_bounced: true, ..REBOUNDED };

/// A match of one game that waits for the first seat's serve.
fn contest() -> Contest {
    Contest::new(built_in("squash"), 1, Seat::First, &[])
}

/// A rally in which the second seat has struck the ball. It is at a depth and a height, and moves
/// so fast towards the back wall and upwards.
fn rally(flight: Flight, [depth, height]: [f64; 2], [back, up]: [f64; 2]) -> Contest {
    let mut contest = contest();
    let place = contest.court.place(depth, height);
    let ball = contest.stage.world.ball_mut(BALL).unwrap();
    (ball.position, ball.velocity, ball.layer) = (place, DVec2::new(back, -up), Layer::Floor);
    (contest.phase, contest.rally) = (Phase::Rally(flight), 1);
    contest
}

impl Contest {
    fn ball(&self) -> Ball {
        *self.stage.world.ball(BALL).unwrap()
    }

    fn last_touch(&mut self) -> Touch {
        let touch = |event: Event| match event.kind {
            EventKind::Struck { touch, .. } => Some(touch),
            _ => None,
        };
        self.stage.take_events().rev().find_map(touch).unwrap()
    }

    fn press(&mut self, control: Control) {
        self.control(Seat::First, control, 0.0);
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..100_000 {
            if is_done(self) {
                return;
            }
            self.tick();
        }
        panic!("it never happened; the match is at {:?}", self.phase);
    }

    /// Lets the rally end, and gives the call and the winner.
    fn outcome(&mut self) -> (Call, Seat) {
        self.wait_until(|contest| matches!(contest.phase, Phase::Called(..)));
        let Phase::Called(call, _) = self.phase else { unreachable!() };
        (call, self.turn)
    }
}
