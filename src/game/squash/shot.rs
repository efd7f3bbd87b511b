//! What each shot does to the ball.

use glam::{DVec2, FloatExt};

use super::racket::Touch;
use crate::physics::{Ball, DT, Medium};
use crate::table::Court;

/// The share of its speed that a player expects the ball to keep off the front wall.
const REBOUND: f64 = 0.55;

/// No racket sends the ball towards the wall faster than it falls in this many seconds.
const HARDEST: f64 = 2.8;

/// A ball that is nearer the front wall than this is struck as if from here, since from against
/// the wall no angle would do.
const NEAREST: f64 = 30.0;

/// A drive rises no more steeply than this.
const DRIVE_SLOPE: f64 = 0.22;

/// A shot that has lost this much of what was meant is loose, and can be killed.
const LOOSE: f64 = 0.25;

/// A kill is aimed this far over the tin, and gets there in the time that a ball takes to fall as
/// far as the second.
const KILL_MARGIN: f64 = 22.0;
const KILL_FALL: f64 = 40.0;

/// How far a kill strays at worst from mid-court, off a loose ball and off any other.
const KILL_STRAY: [f64; 2] = [60.0, 130.0];

/// A kill that is earlier than this sits up, and is itself a loose ball.
const KILL_EARLIEST: f64 = 0.4;

/// The restitution of a ball that has been killed.
const DEAD: f64 = 0.2;

/// The share of a stretch that weakens a volley, since the ball still has its own pace.
const VOLLEY_STRETCH: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    /// Sliced, just over the tin.
    Drop,
    /// Hard and deep, with topspin.
    Drive,
    /// Over the other player's head.
    Lob,
    /// Flat, just over the tin. A loose ball then dies at the front, and any other comes back.
    Kill,
}

/// The kind of ball that a shot is played from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    Toss,
    Tight,
    Loose,
}

/// What a shot is meant to do.
#[derive(Clone, Copy, Debug)]
struct Aim {
    /// The height at which it meets the front wall.
    wall: f64,
    /// The depth of its first bounce.
    length: f64,
    /// In rad/s. Slice is positive and topspin negative.
    spin: f64,
    /// How much lower it meets the wall when it is as late as can be, and higher when as early.
    late: f64,
    early: f64,
}

impl Shot {
    /// Those that can be played from any ball.
    pub const USUAL: [Self; 3] = [Self::Drop, Self::Drive, Self::Lob];

    fn aim(self, court: &Court, is_serve: bool) -> Aim {
        let up = |share: f64| court.tin.lerp(court.out_line, share);
        let back = |share: f64| court.short_line.lerp(court.length(), share);
        let (wall, length, spin, late, early) = match (self, is_serve) {
            (Self::Drop, false) => (up(0.07), court.short_line * 0.17, 22.0, 72.0, 70.0),
            (Self::Drive | Self::Kill, false) => (up(0.27), back(0.05), -18.0, 60.0, 60.0),
            (Self::Lob, false) => (up(0.85), back(0.7), 6.0, 90.0, 92.0),
            (Self::Drop, true) => (up(0.45), back(0.2), 10.0, 70.0, 40.0),
            (Self::Drive | Self::Kill, true) => (up(0.6), back(0.35), -8.0, 25.0, 25.0),
            (Self::Lob, true) => (up(0.88), back(0.72), 6.0, 60.0, 70.0),
        };
        Aim { wall, length, spin, late, early }
    }

    /// Whether it leaves the other player a ball that they can kill.
    pub fn is_loose(self, touch: Touch) -> bool {
        touch.weakness() >= LOOSE || (self == Self::Kill && touch.timing > KILL_EARLIEST)
    }

    /// `ball` as it leaves the racket.
    pub fn play(self, court: &Court, medium: Medium, ball: Ball, touch: Touch, feed: Feed) -> Ball {
        let is_serve = feed == Feed::Toss;
        let aim = self.aim(court, is_serve);
        let distance = (court.depth(ball.position) - ball.radius).max(NEAREST);
        let from = DVec2::new(distance, court.height(ball.position));
        if self == Self::Kill && !is_serve {
            return kill(court, medium, ball, from, touch, feed);
        }
        // A stretched or mistimed shot floats up into the middle of the court, whatever was meant.
        let weakness = if is_serve { 0.0 } else { touch.weakness() };
        let wall = match self {
            // From near the wall, only a flat shot is a fast one.
            Self::Drive if !is_serve => {
                aim.wall.min(from.y.max(court.tin * 1.5) + from.x * DRIVE_SLOPE)
            }
            _ => aim.wall,
        };
        let wall = wall.lerp(court.tin.lerp(court.out_line, 0.5), weakness);
        let length = aim.length.lerp(court.short_line * 0.7, weakness);
        let (speed, wall) = arc(court, medium.gravity, from, wall, length);
        // Small errors of timing cost little. They count for more the farther the wall is.
        let error = touch.timing * touch.timing.abs() * (0.25 + 1.3 * from.x / court.length());
        let wall = wall + error * if error < 0.0 { aim.late } else { aim.early };
        let mut struck = ball.launched(ball.position, DVec2::new(-speed, 0.0));
        struck.spin = aim.spin * (1.0 - weakness);
        struck.velocity.y = lift(medium, &struck, distance, wall - from.y);
        struck
    }
}

impl Touch {
    /// How much of the shot that was meant is lost, from 0 to 1.
    fn weakness(self) -> f64 {
        let stretch = self.stretch * if self.is_volley { VOLLEY_STRETCH } else { 1.0 };
        (stretch * stretch + 0.35 * self.timing * self.timing).min(1.0)
    }
}

/// A kill from the distance and height `from`. Lateness and a stretch both drag it down.
fn kill(court: &Court, medium: Medium, ball: Ball, from: DVec2, touch: Touch, feed: Feed) -> Ball {
    let stray = KILL_STRAY[usize::from(feed != Feed::Loose)] * (0.5 + from.x / court.length());
    let wall = court.tin + KILL_MARGIN + stray * (touch.timing - 0.4 * touch.stretch);
    let time = (2.0 * KILL_FALL / medium.gravity).sqrt();
    let speed = from.x.max(court.short_line / 2.0) / time;
    let mut struck = ball.launched(ball.position, DVec2::new(-speed, 0.0));
    struck.spin = 0.0;
    struck.velocity.y = lift(medium, &struck, from.x, wall - from.y);
    if feed == Feed::Loose && !Shot::Kill.is_loose(touch) {
        struck.restitution = struck.restitution.min(DEAD);
    }
    struck
}

/// The speed towards the wall, and the height there, of a shot from the distance and height `from`
/// that lands at `length`. It meets the wall at `wall`, or as near as the ceiling and the
/// player's strength allow.
///
/// Unfolded at the wall, the flight is one parabola: a straight line from the racket to the
/// bounce, plus a bulge.
fn arc(court: &Court, gravity: f64, from: DVec2, wall: f64, length: f64) -> (f64, f64) {
    let (before, after) = (from.x, length / REBOUND);
    let range = before + after;
    let straight = from.y * after / range;
    let highest = 4.0 * (court.ceiling() * 0.84 - from.y / 2.0) / (range * range);
    let flattest = 1.0 / (2.0 * HARDEST * HARDEST * gravity);
    let bulge = ((wall - straight) / (before * after)).min(highest).max(flattest);
    ((gravity / (2.0 * bulge)).sqrt(), (straight + bulge * before * after).min(wall))
}

/// The vertical velocity with which `ball` has risen by `rise` when it has gone `distance`,
/// allowing for the curve that its spin gives it.
fn lift(medium: Medium, ball: &Ball, distance: f64, rise: f64) -> f64 {
    let speed = -ball.velocity.x;
    let time = distance / speed;
    let gravity = medium.gravity - medium.magnus * ball.spin * speed;
    -(rise / time + gravity * (time + DT) / 2.0)
}
