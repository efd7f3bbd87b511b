//! Games for one player: practice, the longest rally, and targets on the front wall.

use glam::FloatExt;

use super::Shot;
use crate::game::Random;
use crate::physics::TICK_RATE;
use crate::table::Court;

/// How many rallies a player gets to make their longest.
const TRIES: u32 = 3;

/// How long they get to hit targets, from their first serve.
const TARGET_TICKS: u32 = 60 * TICK_RATE;

/// From the middle of a target to its edge, and to the edge of its bull's-eye.
pub const TARGET_REACH: f64 = 50.0;
pub const BULL_REACH: f64 = 15.0;

/// A hit is worth this for each hit in a row, up to a limit, and twice that in the bull's-eye.
const HIT_POINTS: u64 = 100;
const LONGEST_STREAK: u64 = 5;

/// Where a drop, a drive and a lob meet the wall, as shares of the way from the tin to the out line.
const TARGET_PLACES: [(f64, Shot); 3] = [(0.11, Shot::Drop), (0.33, Shot::Drive), (0.8, Shot::Lob)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solo {
    Practice,
    /// The ball quickens with every shot.
    Rally,
    Targets,
}

/// How a solo game stands.
#[derive(Clone, Debug)]
pub struct SoloGame {
    pub kind: Solo,
    pub points: u64,
    pub tries_left: u32,
    pub ticks_left: u32,
    /// Which of the targets' places is lit, and how many have been hit in a row.
    place: usize,
    pub streak: u64,
    /// What the last shot at a target was worth, and the tick at which it met the wall.
    pub last_hit: Option<(u64, u64)>,
    random: Random,
}

impl SoloGame {
    pub fn new(kind: Solo, seed: u64) -> Self {
        Self {
            kind,
            points: 0,
            tries_left: TRIES,
            ticks_left: TARGET_TICKS,
            place: 1,
            streak: 0,
            last_hit: None,
            random: Random::new(seed),
        }
    }

    /// The height of the middle of the target, if there is one, and the shot that goes there.
    pub fn target(&self, court: &Court) -> Option<(f64, Shot)> {
        let (share, shot) = TARGET_PLACES[self.place];
        (self.kind == Solo::Targets).then(|| (court.tin.lerp(court.out_line, share), shot))
    }

    /// Takes note of a good shot that has met the front wall at this height. A target stays until
    /// it is hit, and then moves to another shot's place.
    pub fn meet_wall(&mut self, court: &Court, height: f64, tick: u64) {
        let Some(miss) = self.target(court).map(|target| (height - target.0).abs()) else { return };
        self.streak = if miss <= TARGET_REACH { (self.streak + 1).min(LONGEST_STREAK) } else { 0 };
        let points = HIT_POINTS * self.streak * if miss <= BULL_REACH { 2 } else { 1 };
        self.points += points;
        self.last_hit = Some((points, tick));
        if points > 0 {
            self.place = (self.place + self.random.pick(&[1, 2])) % TARGET_PLACES.len();
        }
    }

    /// Takes note of a rally's length so far.
    pub fn count(&mut self, rally: u32) {
        if self.kind == Solo::Rally {
            self.points = self.points.max(rally.into());
        }
    }

    pub fn end_rally(&mut self) {
        self.streak = 0;
        self.tries_left -= u32::from(self.kind == Solo::Rally);
    }

    pub fn tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(u32::from(self.kind == Solo::Targets));
    }

    pub fn is_decided(&self) -> bool {
        self.tries_left == 0 || self.ticks_left == 0
    }
}
