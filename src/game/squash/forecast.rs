//! Where the ball will go, by the real physics on a copy of the world, and where to meet it.

use glam::DVec2;

use super::racket::{Racket, SWEET_TIME};
use super::referee::{Call, Flight, LONGEST_FLIGHT};
use super::runner::{RUN_UP, within};
use crate::physics::{DT, World};
use crate::table::Court;

/// What each second of waiting for the ball counts for, against distance from the sweet spot.
/// Taking it early leaves the other player less time.
const HASTE: f64 = 0.12;

/// A place and a time at which the ball may be struck.
#[derive(Clone, Copy, Debug)]
pub struct Chance {
    /// Seconds from now.
    pub time: f64,
    pub ball: DVec2,
    pub is_volley: bool,
}

#[derive(Clone, Debug)]
pub struct Forecast {
    chances: Vec<Chance>,
    /// How the rally ends if nobody strikes the ball.
    pub call: Call,
}

/// The best that a runner can do about a ball.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub chance: Chance,
    /// Where to stand.
    pub depth: f64,
    /// The ball's distance from the racket's sweet spot. Much over 1 is out of reach.
    pub distance: f64,
}

impl Forecast {
    /// Plays out `world`, whose one ball is in `flight`.
    pub fn new(mut world: World, court: &Court, mut flight: Flight) -> Self {
        let mut chances = Vec::new();
        for tick in 1..=LONGEST_FLIGHT {
            world.tick();
            let Some(ball) = world.balls().first() else { break };
            let mut contacts = world.contacts().iter();
            if let Some(call) = contacts.find_map(|each| flight.judge(court, ball.radius, each)) {
                return Self { chances, call };
            }
            let is_allowed = |least| court.depth(ball.position) >= least;
            if flight.playable_from(court).is_some_and(is_allowed)
                && court.height(ball.position) <= court.reach.y
            {
                let (time, is_volley) = (f64::from(tick) * DT, !flight.has_bounced);
                chances.push(Chance { time, ball: ball.position, is_volley });
            }
        }
        Self { chances, call: flight.give_up() }
    }

    /// For a runner at `depth` who can set off at `speed` in `delay` seconds. They would stretch
    /// by `volleys` more for the sake of a volley.
    pub fn meeting(
        &self,
        court: &Court,
        depth: f64,
        speed: f64,
        delay: f64,
        volleys: f64,
    ) -> Option<Meeting> {
        let meet = |&chance: &Chance| {
            let range = speed * (chance.time - delay - SWEET_TIME - RUN_UP / 2.0).max(0.0);
            let wanted = within(court, court.depth(chance.ball));
            let depth = wanted.clamp(depth - range, depth + range);
            Meeting { chance, depth, distance: Racket::at(court, depth).distance(chance.ball) }
        };
        let cost = |meeting: &Meeting| {
            let is_good_volley = meeting.chance.is_volley && meeting.distance < 1.0;
            meeting.distance + HASTE * meeting.chance.time
                - if is_good_volley { volleys } else { 0.0 }
        };
        self.chances.iter().map(meet).min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }
}
